"""Choosing a worksheet's exercises, and working out their answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from hackenbush.analysis.explain import UNSOLVED, explain, explain_whole
from hackenbush.analysis.explain_text import stated_once
from hackenbush.analysis.words import SIDES, VERDICTS
from hackenbush.course.puzzles import make_puzzle, puzzle_near
from hackenbush.messages import Phrase
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import Player, Position, Stone, part_letter
from hackenbush.solver import MoveResult, TimedSolver, outcome_of
from hackenbush.values import is_number, pretty

MAX_EXERCISES = 100  # Level 1 has only about 150 different puzzles.

_VALUE_WIDTH = 48
_LISTED_WIDTH = 20

_Moves = Mapping[Stone, MoveResult]


@dataclass(frozen=True)
class Exercise:
    """A position in which to find `player`'s only winning move, or, without a player, the value."""

    position: Position
    player: Player | None = None
    name: str = ""
    """What an error calls it: by its line in the teacher's file, or else by its number."""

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
        steps = [str(step) for steps in self.parts.values() for step in steps]
        return not any(str(UNSOLVED) in step for step in steps)


def of_level(level: int, seed: int) -> Iterator[Exercise]:
    """Yield `MAX_EXERCISES` different practice puzzles."""
    numbers = count(_random_for(seed).between(1, 10**6))
    seen: set[object] = set()
    while len(seen) < MAX_EXERCISES:
        puzzle = make_puzzle(level, next(numbers))
        if puzzle.position.key not in seen:
            seen.add(puzzle.position.key)
            yield Exercise(puzzle.position, puzzle.player, f"exercise {len(seen)}")


def near_rating(rating: int, seed: int) -> Iterator[Exercise]:
    """Yield `MAX_EXERCISES` different rated puzzles."""
    choices = _random_for(seed)
    seen: set[str] = set()
    while len(seen) < MAX_EXERCISES:
        puzzle = puzzle_near(rating, choices.between(1, 10**6), skip=seen)
        seen.add(puzzle.id)
        yield Exercise(puzzle.position, puzzle.player, f"exercise {len(seen)}")


def of_lines(positions: Mapping[int, Position], seed: int | None) -> list[Exercise]:
    """Return an exercise for the position on each line of a file. A seed shuffles them."""
    exercises = [Exercise(position, name=f"line {line}") for line, position in positions.items()]
    return exercises if seed is None else _random_for(seed).shuffled(exercises)


def _random_for(seed: int) -> StableRandom:
    """Return the random choices of a worksheet. Neighbouring seeds give unrelated sheets."""
    return StableRandom(f"worksheet {seed:x}")


def answer(exercise: Exercise, seconds: float) -> WorkedAnswer:
    """Solve an exercise, or raise `OutOfTimeError`. The working gets the time that is left."""
    position = exercise.position
    solver = TimedSolver(seconds)
    value = solver.value(position)
    players = [exercise.player] if exercise.player else list(Player)
    moves = {player: solver.move_results(position, player) for player in players}
    winning = [stone for player in players for stone in _winning(moves[player])]

    conclusion = []
    if len(position.parts) > 1:
        conclusion.append(explain_whole(position, solver.seconds_left))
    if exercise.player:
        (stone,) = winning
        others = dict(moves[exercise.player])
        only_move = others.pop(stone)
        result = Phrase(
            "{side} takes {name}, which leaves {value}.",
            side=SIDES[exercise.player],
            name=stone.name,
            value=pretty(only_move.value, _VALUE_WIDTH),
        )
        conclusion.append(Phrase("Every other move loses: {moves}.", moves=_listed(others)))
    else:
        result = Phrase(
            "The value is {value}. {verdict}.",
            value=pretty(value, _VALUE_WIDTH),
            verdict=VERDICTS[outcome_of(value)],
        )
        conclusion += [_first_moves(player, moves[player]) for player in players]
    return WorkedAnswer(result, winning, _working(position, solver), conclusion)


def _working(position: Position, solver: TimedSolver) -> dict[str, list[Phrase]]:
    """Explain each part. A principle is stated only for the first part that needs it."""
    working = {}
    earlier: list[Phrase] = []
    for part in position.parts:
        all_steps = stated_once([*earlier, *explain(part, solver.seconds_left)])
        steps = all_steps[len(earlier) :]
        working[part_letter(part.stones[0])] = steps
        earlier += steps
    return working


def _winning(moves: _Moves) -> _Moves:
    return {stone: result for stone, result in moves.items() if result.wins}


def _first_moves(player: Player, moves: _Moves) -> Phrase:
    side = SIDES[player]
    winning = _winning(moves)
    if not winning:
        return Phrase("{side} has no first move that wins.", side=side)
    return Phrase("{side}'s first moves that win: {moves}.", side=side, moves=_listed(winning))


def _listed(moves: _Moves) -> str:
    """List each move with what it leaves. Long braces are left out, which would swamp the list."""
    entries = []
    for stone, result in moves.items():
        width = _VALUE_WIDTH if is_number(result.value) else _LISTED_WIDTH
        entries.append(f"{stone.name}\xa0({pretty(result.value, width)})")
    return ", ".join(entries)
