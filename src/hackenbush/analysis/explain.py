"""Where a value comes from, in sentences that read alike on a screen and on paper.

A part's colours and shape choose the method. The methods that may need a search are here, and the
others are in `explain_formulas` and `explain_cycles`.
"""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

from hackenbush.analysis.explain_cycles import explain_by_counts, winner_by_count
from hackenbush.analysis.explain_formulas import explain_neutral, explain_row, explain_tree
from hackenbush.analysis.explain_text import (
    DOWN,
    FLOWER,
    MAX_TERMS,
    ONE_COLOR,
    STEM,
    UP,
    by_definition,
    equation,
    leader,
    listed,
    names,
    paragraph_of,
    shown,
    stated_once,
)
from hackenbush.analysis.words import VERDICTS
from hackenbush.messages import Phrase
from hackenbush.rules import (
    GROUND,
    Color,
    Player,
    Position,
    Stone,
    has_neutral,
    shape_of,
    unchecked_position,
    walk_of,
)
from hackenbush.solver import OutOfTimeError, TimedSolver, needs_search, outcome_of
from hackenbush.solver.edges import edges_of
from hackenbush.solver.splitting import MountainFinder
from hackenbush.values import Value, is_number, number_part
from hackenbush.values.deadline import NEVER

UNSOLVED = Phrase("This part could not be solved in the time allowed.")

_MAX_PARTS = 6
# The value of a garden can take hours. It is not worth a long wait once the winner is explained.
_SECONDS_IF_DECIDED = 2.0
_ARROWS = {"↑": UP, "↑*": UP, "↓": DOWN, "↓*": DOWN}


def explain(part: Position, seconds: float) -> list[Phrase]:
    """Explain a part's value. The first sentence gives the result, and the others the way to it.

    Out of time the first is `UNSOLVED`, and the others say what was proved even so.
    """
    solver = TimedSolver(seconds)
    colors = {stone.color for stone in part.stones}
    if colors == {Color.NEUTRAL}:
        return explain_neutral(part)
    if Color.NEUTRAL in colors:
        return _explain_three_colors(part, solver)
    shape = shape_of(part)
    if shape == "rows":
        return explain_row(part)
    if shape == "trees":
        return explain_tree(part)
    counted = explain_by_counts(part)
    try:
        return [*counted, *_explain_by_options(part, solver)]
    except OutOfTimeError:
        return counted or [UNSOLVED]


def _explain_three_colors(part: Position, solver: TimedSolver) -> list[Phrase]:
    mountain, jungle = _mountain_and_jungle(part)
    if not mountain.stones:
        return _explain_jungle(part, solver)
    try:
        value = solver.share(0.7).value(part)
        result = Phrase(
            "This part is worth {value}: {mountain} for its mountain, and {jungle} for its jungle.",
            value=shown(value),
            mountain=shown(number_part(value)),
            jungle=shown(value.infinitesimal),
        )
    except OutOfTimeError:
        result = UNSOLVED
    steps = [
        result,
        Phrase(
            "The mountain is what {white} and {black} stones alone join to the ground: {names}.",
            names=names(mountain.stones),
        ),
        *_explain_each(mountain, solver.share(0.5)),
        Phrase(
            "The jungle is the rest: {names}. It may slide down to the ground, which keeps the "
            "value.",
            names=names(jungle.stones),
        ),
        *_explain_each(jungle, solver),
    ]
    return stated_once(steps)


def _explain_each(position: Position, solver: TimedSolver) -> list[Phrase]:
    steps = []
    for part in position.parts[:_MAX_PARTS]:
        result, *way = explain(part, solver.seconds_left)
        steps += [Phrase("{names}: {result}", names=names(part.stones), result=result), *way]
    if len(position.parts) > _MAX_PARTS:
        steps.append(Phrase("…and so on, for {count} parts in all.", count=len(position.parts)))
    return steps


def _explain_by_options(part: Position, solver: TimedSolver) -> list[Phrase]:
    """Explain a part by its best moves. `OutOfTimeError` if not even its value is found."""
    value = solver.value(part)
    try:
        white = _best_moves(part, Player.WHITE, solver)
        black = _best_moves(part, Player.BLACK, solver)
    except OutOfTimeError:
        return [
            Phrase("This part is worth {value}.", value=shown(value)),
            Phrase("What each stone leaves could not be worked out in time."),
        ]
    steps = [by_definition(white, black, value)]
    if white:
        steps.append(Phrase("Best for {White}: {moves}.", moves=_moves(white)))
    else:
        steps.append(Phrase("{White} has no move here."))
    if black:
        steps.append(Phrase("Best for {Black}: {moves}.", moves=_moves(black)))
    else:
        steps.append(Phrase("{Black} has no move here."))
    steps.append(_conclusion(value, [*white, *black]) if white and black else ONE_COLOR)
    return steps


def _best_moves(part: Position, player: Player, solver: TimedSolver) -> dict[Value, Stone]:
    """Return each value that no other move's value beats, with the first move that leaves it."""
    moves: dict[Value, Stone] = {}
    for stone, result in solver.move_results(part, player).items():
        moves.setdefault(result.value, stone)
    return {value: moves[value] for value in solver.unbeaten(moves, player)}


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


def _explain_jungle(part: Position, solver: TimedSolver) -> list[Phrase]:
    """Explain a part that has coloured stones, but only neutral ones on the ground."""
    stem, load = _stem_and_load(part)
    # The weight is tried first, since it is often found where the value is out of reach.
    weight = []
    with suppress(OutOfTimeError):
        weight = _explain_weight(part, stem, load, solver.share(0.5))
    try:
        value = solver.value(part)
        if has_neutral(load):
            steps = _explain_by_options(part, solver)
        else:
            # On a stem, the canonical form already has the moves that matter.
            white, black = map(value.options, Player)
            steps = [by_definition(white, black, value)]
    except OutOfTimeError:
        return [UNSOLVED, *weight]
    arrow = _ARROWS.get(shown(value))
    return [*steps, *weight, arrow] if arrow else [*steps, *weight]


def _explain_weight(
    part: Position, stem: list[Stone], load: Position, solver: TimedSolver
) -> list[Phrase]:
    petals, beyond = _mountain_and_jungle(load)
    lead = solver.value(petals)
    facts = {"stem": names(stem), "names": names(petals.stones), "value": shown(lead)}
    if beyond.stones:
        carries = Phrase("The stem {stem} carries the mountain {names}, worth {value}.", **facts)
    else:
        carries = Phrase("The stem {stem} carries {names}, worth {value}.", **facts)
    if lead:
        flower = Phrase(
            "{side} leads there, so this is a flower for {side}, of atomic weight {weight}.",
            side=leader(lead),
            weight=1 if lead > 0 else -1,
        )
        return [carries, STEM, flower, FLOWER]
    weight = shown(solver.weight(part))
    weighs = Phrase("Its atomic weight, or worth in ups, is {weight}.", weight=weight)
    return [weighs] if beyond.stones else [carries, STEM, weighs]


def _stem_and_load(part: Position) -> tuple[list[Stone], Position]:
    """Return the neutral row on which all else stands, if any, and all else set on the ground."""
    walk = walk_of(part)
    stem = []
    top = GROUND
    for index in walk.order:
        carries_all = walk.bridge[index] and walk.last[index] == len(walk.order)
        if not carries_all or part.stones[index].color is not Color.NEUTRAL:
            break
        stem.append(part.stones[index])
        top = walk.top[index]
    above = sorted(walk.order[len(stem) :])
    return stem, _grounded([part.stones[index] for index in above], {top})


def _mountain_and_jungle(position: Position) -> tuple[Position, Position]:
    """Split a position in two, whose values add up to its own. The stones keep their names."""
    if all(stone.color is Color.NEUTRAL for stone in position.stones if GROUND in stone.ends):
        return Position(), position
    finder = MountainFinder(edges_of(position.stones, NEVER), NEVER)
    found, _ = finder.next_mountain(GROUND)
    indexes = set(found)
    mountain = [stone for index, stone in enumerate(position.stones) if index in indexes]
    jungle = [stone for index, stone in enumerate(position.stones) if index not in indexes]
    return unchecked_position(mountain), _grounded(jungle, finder.joints)


def _grounded(stones: Iterable[Stone], joints: Container[int]) -> Position:
    """Return these stones, with `joints` as the ground."""

    def lowered(stone: Stone) -> Stone:
        one, other = (GROUND if end in joints else end for end in stone.ends)
        ends = one, other
        return stone if ends == stone.ends else Stone(stone.name, stone.color, ends)

    return unchecked_position(map(lowered, stones))


def explain_whole(position: Position, seconds: float) -> Phrase:
    """Say how the parts add up, who wins, and with neutral stones or cycles why."""
    if not position.stones:
        return Phrase("No stone is left. That is worth 0, and whoever starts loses.")
    solver = TimedSolver(seconds)
    reasons, decided = winner_by_count(position)
    if has_neutral(position):
        with suppress(OutOfTimeError):
            reasons, decided = _reasons(position, solver.share(0.5))
    if decided:
        solver = solver.share(at_most=_SECONDS_IF_DECIDED)
    try:
        total = solver.value(position)
        result = Phrase(
            "All parts: {sum}. {verdict}.",
            sum=_sum_of_parts(position, total, solver),
            verdict=VERDICTS[outcome_of(total)],
        )
    except OutOfTimeError:
        if decided:
            result = Phrase("The whole value is slow to find, but the winner is clear without it.")
        else:
            result = Phrase("The whole position could not be solved in the time allowed.")
    return paragraph_of([result, *reasons])


def _sum_of_parts(position: Position, total: Value, solver: TimedSolver) -> Phrase | str:
    parts = position.parts[: MAX_TERMS + 1] if len(position.parts) > 1 else ()
    return equation([solver.value(part) for part in parts], total)


def _reasons(position: Position, solver: TimedSolver) -> tuple[list[Phrase], bool]:
    """Return what bears on the winner, and whether that names one who wins whoever starts."""
    mountain, jungle = _mountain_and_jungle(position)
    lead = solver.value(mountain)
    if lead:
        reason = Phrase(
            "The mountain is worth {value}. A jungle is too small to outweigh any number but 0, so "
            "{side} wins.",
            value=shown(lead),
            side=leader(lead),
        )
        return [reason], True
    reasons = []
    if mountain.stones:
        reasons.append(Phrase("The mountain is worth 0, so the jungle decides."))
    if needs_search(jungle):
        weights, decided = _by_weight(jungle, solver)
        return reasons + weights, decided
    total = solver.value(jungle)
    if mountain.stones:
        nim = Phrase("That is a game of nim: {sum}.", sum=_sum_of_parts(jungle, total, solver))
    elif total:
        nim = Phrase("The winning moves are those that leave a nim-sum of 0.")
    else:
        nim = Phrase("Every move spoils a nim-sum of 0, and a reply can restore it.")
    return [*reasons, nim], False


def _by_weight(jungle: Position, solver: TimedSolver) -> tuple[list[Phrase], bool]:
    weight = solver.weight(jungle)
    terms = [solver.weight(part) for part in jungle.parts[: MAX_TERMS + 1]]
    if len(terms) > 1:
        total = Phrase("Atomic weights add: {sum}.", sum=equation(terms, weight))
    else:
        total = Phrase("The atomic weight is {weight}.", weight=shown(weight))
    decided = weight >= 2 or weight <= -2
    if decided:
        rule = Phrase("{side} is at least two ahead, which always wins.", side=leader(weight))
    elif weight >= 1 or weight <= -1:
        rule = Phrase("{side} is at least one ahead, which wins moving first.", side=leader(weight))
    else:
        rule = Phrase("Neither side is one ahead, so it takes the exact value to name the winner.")
    return [total, rule], decided
