"""The parts that no rule values, by the definition of a value: each side's best options."""

from collections.abc import Mapping

from hackenbush.analysis.advice import values_are_too_long
from hackenbush.analysis.explain.principles import ONE_COLOR
from hackenbush.analysis.explain.text import by_definition, is_number, listed, shown
from hackenbush.messages import Phrase
from hackenbush.rules import Player, Position, Stone
from hackenbush.solver import OutOfTimeError, evaluate, move_values, unbeaten
from hackenbush.values import Value
from hackenbush.values.deadline import Deadline


def explain_by_options(part: Position, deadline: Deadline) -> list[Phrase]:
    """Explain a part by its best moves. `OutOfTimeError` if not even its value is found."""
    value = evaluate(part, seconds=deadline.left())
    try:
        white, black = (_best_moves(part, player, deadline) for player in Player)
    except OutOfTimeError:
        return [
            Phrase("This part is worth {value}.", value=shown(value)),
            Phrase("What each stone leaves could not be worked out in time."),
        ]
    return [
        by_definition(white, black, value),
        Phrase("Best for White: {moves}.", moves=_moves(white))
        if white
        else Phrase("White has no move here."),
        Phrase("Best for Black: {moves}.", moves=_moves(black))
        if black
        else Phrase("Black has no move here."),
        _conclusion(value, [*white, *black]) if white and black else ONE_COLOR,
    ]


def _best_moves(part: Position, player: Player, deadline: Deadline) -> dict[Value, Stone]:
    """Each value that no other move's value beats, with the first move that leaves it."""
    if values_are_too_long(part):
        raise OutOfTimeError
    moves: dict[Value, Stone] = {}
    for stone, value in move_values(part, player, seconds=deadline.left()).items():
        moves.setdefault(value, stone)
    return {value: moves[value] for value in unbeaten(moves, player, seconds=deadline.left())}


def _moves(best: Mapping[Value, Stone]) -> str:
    return listed(f"{stone.name} ({shown(value)})" for value, stone in best.items())


def _conclusion(value: Value, options: list[Value]) -> Phrase:
    facts = {"value": shown(value)}
    if not is_number(value):
        return Phrase(
            "No number lies between them, so this is no number. Its simplest form is {value}.",
            **facts,
        )
    if not all(map(is_number, options)):
        return Phrase(
            "{value} is the simplest number that neither side's best move reaches.", **facts
        )
    if value.denominator == 1:
        return Phrase(
            "The simplest number between them is {value}: the whole number nearest to 0.", **facts
        )
    return Phrase(
        "The simplest number between them is {value}: it has the fewest binary places.", **facts
    )
