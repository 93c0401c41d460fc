"""Puzzles, and where they come from: a seed for practice, and the bank for rated and daily ones.

scripts/make_puzzles.py writes the bank. A line is taken apart only when its puzzle is opened.
Only practice needs the solver and a strategy, so they are imported when it asks for them.
"""

import datetime
import re
from bisect import bisect
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hackenbush.messages import Phrase
from hackenbush.positions.notation.writer import ASCII_GLYPHS
from hackenbush.positions.seeded import StableRandom, random_position
from hackenbush.rules import Edge, Player, Position, Stone, assemble, shape_of

if TYPE_CHECKING:
    from hackenbush.plugins.runner import StrategyRunner

BANK = Path(__file__).with_name("rated.txt")
START_RATING = 1000
MAX_RATING = 4000

# The daily puzzles are the first this many. Changing it would change every date's puzzle.
_DAILY_PUZZLES = 2156
_NEAR = 50  # Points of rating.
_COLORS = {letter: color for color, letter in ASCII_GLYPHS.items()}


@dataclass(frozen=True)
class Puzzle:
    """A position in which `player` has to find each of their moves along `line`, to win."""

    position: Position
    player: Player
    line: tuple[Stone, ...]
    """The player's move, the reply, the player's move, and so on. It ends on the player's."""
    id: str = ""
    """Its name in the bank, which stays the same when the bank grows. Practice has none."""
    rating: int = 0
    """In the bank, an estimate from which bots fail."""
    other_solutions: tuple[Stone, ...] = ()
    """The moves that win as well. Only the hard exam and turning points, of one move, have any."""
    unproved: tuple[Stone, ...] = ()
    """The moves of a turning point that the solver could not judge."""
    is_from_game: bool = False
    """It is a turning point, so its values may be out of the solver's reach."""

    @property
    def solution(self) -> Stone:
        """The winning first move."""
        return self.line[0]

    @property
    def solutions(self) -> tuple[Stone, ...]:
        """All the winning first moves."""
        return (self.solution, *self.other_solutions)


# Practice


class Level(NamedTuple):
    """What the practice puzzles of one level are made of."""

    advice: Phrase
    kinds: tuple[str, ...]
    stones: range
    min_moves: int


LEVELS = {
    1: Level(Phrase("A few short rows."), ("rows",), range(5, 9), 3),
    2: Level(Phrase("Rows in which counting stones misleads."), ("rows",), range(8, 12), 4),
    3: Level(Phrase("Longer rows. Work out each fraction."), ("rows",), range(15, 21), 7),
    4: Level(Phrase("Trees. Work from the tips down."), ("trees",), range(12, 17), 6),
    5: Level(Phrase("Cycles, or {neutral} stones."), ("graphs", "neutral"), range(10, 13), 6),
}


def make_puzzle(level: int, seed: int) -> Puzzle:
    """Return the first of the seed's random positions that is a puzzle, on any machine."""
    rule = LEVELS[level]
    player = Player.WHITE if seed % 2 else Player.BLACK
    kind = rule.kinds[seed // 2 % len(rule.kinds)]
    for attempt in count():
        stones = rule.stones[(seed + attempt) % len(rule.stones)]
        position = random_position(kind, stones, (seed * 5 + level) * 100_000 + attempt)
        if len(position.moves(player)) < rule.min_moves:
            continue
        if kind not in (shape_of(position), "neutral"):
            continue
        solution = _only_close_win(position, player)
        if solution and (level == 1 or solution not in _greedy_moves(position, player)):
            return Puzzle(position, player, (solution,))
    raise AssertionError("count() has no end")


def _only_close_win(position: Position, player: Player) -> Stone | None:
    """Return the winning move, if there is just one and neither side is a whole move ahead."""
    from hackenbush.solver import evaluate, winning_moves

    # With a whole move in hand there is nothing to find, and the value costs less to check.
    if not -1 < evaluate(position) < 1:
        return None
    wins = winning_moves(position, player)
    return wins[0] if len(wins) == 1 else None


def _greedy_moves(position: Position, player: Player) -> set[Stone]:
    return {greedy.choose_first(position, player, 0).stone for greedy in _greedies()}


@cache
def _greedies() -> list["StrategyRunner"]:
    """Load `greedy` itself, with and without its pair rule."""
    from hackenbush.plugins.loading import import_strategy
    from hackenbush.plugins.names import bundled_bot
    from hackenbush.plugins.runner import InProcessRunner

    greedy = bundled_bot("greedy", seconds=5)
    bots = [replace(greedy, options={"pair_rule": on}) for on in (True, False)]
    return [InProcessRunner(import_strategy(bot), bot, Path()) for bot in bots]


# The bank


def all_puzzles() -> Iterator[Puzzle]:
    """Yield the whole bank, in the order of its ids."""
    return map(_read_bank_line, _bank())


def is_in_bank(puzzle_id: str) -> bool:
    """Tell whether this release has the puzzle. A record may name one that it has not."""
    return puzzle_id in _lines_by_id()


def bank_puzzle(puzzle_id: str) -> Puzzle:
    return _read_bank_line(_lines_by_id()[puzzle_id])


def puzzle_near(rating: int, seed: int, skip: Container[str] = ()) -> Puzzle:
    """Return one of the puzzles close to `rating`. A seed chooses the same one on every Python.

    A puzzle whose id is in `skip` is given only if no other is left.
    """
    ratings = _bank()
    lines = [line for line in ratings if line.partition(" ")[0] not in skip] or list(ratings)
    reach = min(abs(ratings[line] - rating) for line in lines) + _NEAR
    near = [line for line in lines if abs(ratings[line] - rating) <= reach]
    return _read_bank_line(StableRandom(f"rated {seed:x}").pick(near))


def daily_puzzle(day: datetime.date) -> Puzzle:
    return bank_puzzle(daily_id(day))


def daily_id(day: datetime.date) -> str:
    """Return the id of a date's puzzle, which is the same for everyone and for ever.

    Mondays go through the easiest seventh of the puzzles, and Sundays through the hardest.
    """
    week, weekday = divmod(day.toordinal() - 1, 7)  # Day 1 of the calendar was a Monday.
    ids = _ids_of_weekday(weekday)
    return ids[week % len(ids)]


@cache
def _ids_of_weekday(weekday: int) -> list[str]:
    ratings = _bank()
    lines = sorted(list(ratings)[:_DAILY_PUZZLES], key=ratings.__getitem__)
    weeks = _DAILY_PUZZLES // 7
    seventh = lines[weekday * weeks : (weekday + 1) * weeks]
    shuffled = StableRandom(f"daily {weekday}").shuffled(seventh)
    return [line.partition(" ")[0] for line in shuffled]


def bank_line(puzzle: Puzzle) -> str:
    """Spell a puzzle as the bank does: `7 640 white 0o1,0x2,2o3 b2`."""
    stones = spell_edges((*stone.ends, stone.color) for stone in puzzle.position.stones)
    moves = ",".join(stone.name for stone in puzzle.line)
    return f"{puzzle.id} {puzzle.rating} {puzzle.player.value} {stones} {moves}"


def spell_edges(edges: Iterable[Edge]) -> str:
    return ",".join(f"{one}{ASCII_GLYPHS[color]}{other}" for one, other, color in edges)


def read_edges(text: str) -> list[Edge]:
    edges = re.findall(r"(\d+)([oxe])(\d+)", text)
    return [(int(one), int(other), _COLORS[letter]) for one, letter, other in edges]


def _read_bank_line(line: str) -> Puzzle:
    puzzle_id, rating, player, stones, moves = line.split()
    position = assemble(read_edges(stones))
    solution = tuple(position.stone(name) for name in moves.split(","))
    return Puzzle(position, Player(player), solution, puzzle_id, int(rating))


@cache
def _bank() -> dict[str, int]:
    """Return each line of the bank, with its puzzle's rating."""
    lines = BANK.read_text(encoding="ascii").splitlines()
    return {line: int(line.split()[1]) for line in lines}


@cache
def _lines_by_id() -> dict[str, str]:
    return {line.partition(" ")[0]: line for line in _bank()}


# Ratings


def next_rating(rating: float, tries: int, puzzle_rating: int, solved: bool) -> float:
    """Return a player's Elo rating after a puzzle, when they had tried `tries` before it.

    It moves faster over the first tries, to find the player's level, and by at least a point.
    """
    k_factor = max(32, 160 - 8 * tries)
    surprise = abs(solved - chance(rating, puzzle_rating))
    change = max(1, k_factor * surprise)
    return rating + change if solved else rating - change


def performance_rating(puzzle_ratings: Sequence[int], solved: int) -> int:
    """Return the rating of a player who would be expected to solve so many of these puzzles.

    No rating expects them all, so a perfect score counts as half a puzzle less. The lowest is 0.
    """
    score = min(solved, len(puzzle_ratings) - 0.5)

    def expected_score(rating: float) -> float:
        return sum(chance(rating, puzzle_rating) for puzzle_rating in puzzle_ratings)

    return bisect(range(MAX_RATING), score, key=lambda rating: expected_score(rating + 0.5))


def chance(rating: float, puzzle_rating: int) -> float:
    """Return a player's chance of solving a puzzle, by Elo's formula."""
    return 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
