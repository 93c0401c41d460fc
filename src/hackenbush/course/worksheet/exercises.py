"""A worksheet's exercises, and their worked answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from hackenbush.analysis.explain import UNSOLVED, explain, explain_whole
from hackenbush.analysis.explain.principles import stated_once
from hackenbush.analysis.explain.text import is_number
from hackenbush.analysis.words import SIDES, VERDICTS, wins_by_leaving
from hackenbush.course.puzzles import make_puzzle, puzzle_near
from hackenbush.messages import Phrase
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import Player, Position, Stone, part_letter
from hackenbush.solver import evaluate, move_values, outcome_of
from hackenbush.values import Value, pretty
from hackenbush.values.deadline import Deadline

MAX_EXERCISES = 100  # Level 1 has only about 150 different puzzles.

_VALUE_WIDTH, _LISTED_WIDTH = 48, 20


@dataclass(frozen=True)
class Exercise:
    """A position in which to find `player`'s only winning move, or, without a player, the value."""

    position: Position
    player: Player | None = None

    @property
    def question(self) -> Phrase:
        if self.player:
            return Phrase(
                "{side} is to move. Find the only move that wins.", side=SIDES[self.player]
            )
        return Phrase("Find the value. Who wins, and with which first move?")


@dataclass(frozen=True)
class WorkedAnswer:
    """What the key says of an exercise."""

    result: Phrase
    winning: Sequence[Stone]
    parts: Mapping[str, Sequence[Phrase]]
    """The working for each part, by its letter."""
    conclusion: Sequence[Phrase]

    @property
    def is_complete(self) -> bool:
        """Whether there was time for all the working. The result is always proved."""
        steps = (str(step) for steps in self.parts.values() for step in steps)
        return not any(str(UNSOLVED) in step for step in steps)


def of_level(level: int, seed: int) -> Iterator[Exercise]:
    """Yield `MAX_EXERCISES` different practice puzzles."""
    numbers = count(random_for(seed).between(1, 10**6))
    seen: set[object] = set()
    while len(seen) < MAX_EXERCISES:
        puzzle = make_puzzle(level, next(numbers))
        if puzzle.position.key not in seen:
            seen.add(puzzle.position.key)
            yield Exercise(puzzle.position, puzzle.player)


def near_rating(rating: int, seed: int) -> Iterator[Exercise]:
    """Yield `MAX_EXERCISES` different rated puzzles."""
    choices = random_for(seed)
    seen: set[str] = set()
    while len(seen) < MAX_EXERCISES:
        puzzle = puzzle_near(rating, choices.between(1, 10**6), skip=seen)
        seen.add(puzzle.id)
        yield Exercise(puzzle.position, puzzle.player)


def random_for(seed: int) -> StableRandom:
    """The random choices of a worksheet. Neighbouring seeds give unrelated sheets."""
    return StableRandom(f"worksheet {seed:x}")


def answer(exercise: Exercise, seconds: float) -> WorkedAnswer:
    """Solve an exercise, or raise `OutOfTimeError`. The working gets the time that is left."""
    position, deadline = exercise.position, Deadline(seconds)

    def left() -> float:
        return max(0, deadline.left())

    value = evaluate(position, seconds=left())
    players = [exercise.player] if exercise.player else list(Player)
    moves = {player: move_values(position, player, seconds=left()) for player in players}
    winning = {
        player: {stone: rest for stone, rest in values.items() if wins_by_leaving(rest, player)}
        for player, values in moves.items()
    }
    conclusion = [explain_whole(position, left())] if len(position.parts) > 1 else []
    if player := exercise.player:
        ((stone, rest),) = winning[player].items()
        result = Phrase(
            "{side} takes {name}, which leaves {value}.",
            side=SIDES[player],
            name=stone.name,
            value=pretty(rest, _VALUE_WIDTH),
        )
        others = {other: rest for other, rest in moves[player].items() if other != stone}
        conclusion.append(Phrase("Every other move loses: {moves}.", moves=_listed(others)))
    else:
        result = Phrase(
            "The value is {value}. {verdict}.",
            value=pretty(value, _VALUE_WIDTH),
            verdict=VERDICTS[outcome_of(value)],
        )
        conclusion += [_first_moves(player, winning[player]) for player in players]
    parts: dict[str, list[Phrase]] = {}
    for part in position.parts:
        before = [step for steps in parts.values() for step in steps]
        steps = stated_once([*before, *explain(part, left())])
        parts[part_letter(part.stones[0])] = steps[len(before) :]
    return WorkedAnswer(result, [s for side in winning.values() for s in side], parts, conclusion)


def _first_moves(player: Player, winning: Mapping[Stone, Value]) -> Phrase:
    side = SIDES[player]
    if not winning:
        return Phrase("{side} has no first move that wins.", side=side)
    return Phrase("{side}'s first moves that win: {moves}.", side=side, moves=_listed(winning))


def _listed(moves: Mapping[Stone, Value]) -> str:
    """Each move with what it leaves. Long braces are left out, which would swamp the list."""

    def shown(value: Value) -> str:
        return pretty(value, _VALUE_WIDTH if is_number(value) else _LISTED_WIDTH)

    return ", ".join(f"{stone.name}\xa0({shown(rest)})" for stone, rest in moves.items())
