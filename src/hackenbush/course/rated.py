"""The bank of rated puzzles, the daily puzzle, and the player's rating.

scripts/make_puzzles.py writes the bank. A line is taken apart only when its puzzle is opened.
"""

import datetime
import re
from bisect import bisect
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import Color, Player, Position, Stone, assemble

BANK = Path(__file__).with_name("rated.txt")
START_RATING = 1000

# The daily puzzles are the first this many. Changing it would change every date's puzzle.
_DAILY_PUZZLES = 2156
_NEAR = 50  # Points of rating.
_HIGHEST_RATING = 4000
_COLORS = {"o": Color.WHITE, "x": Color.BLACK, "e": Color.NEUTRAL}


@dataclass(frozen=True)
class RatedPuzzle:
    """A position in which each of `player`'s moves along `line` is the only one that wins."""

    id: str
    """It stays the same when the bank grows."""
    rating: int
    """An estimate, from which bots fail."""
    position: Position
    player: Player
    line: tuple[Stone, ...]
    """The player's move, the reply, the player's move, and so on. It ends on the player's."""


class _BankLine(NamedTuple):
    """A line of the bank, read only as far as is needed to choose it."""

    id: str
    rating: int
    rest: str

    def puzzle(self) -> RatedPuzzle:
        player, stones, line = self.rest.split()
        edges = re.findall(r"(\d+)([oxe])(\d+)", stones)
        position = assemble([(int(one), int(other), _COLORS[c]) for one, c, other in edges])
        moves = tuple(map(position.stone, line.split(",")))
        return RatedPuzzle(self.id, self.rating, position, Player(player), moves)


def puzzle_near(rating: int, seed: int, skip: Container[str] = ()) -> RatedPuzzle:
    """Return one of the puzzles close to `rating`. A seed chooses the same one on every Python.

    A puzzle whose id is in `skip` is given only if no other is left.
    """
    entries = [entry for entry in _entries() if entry.id not in skip] or _entries()
    reach = min(abs(entry.rating - rating) for entry in entries) + _NEAR
    near = [entry for entry in entries if abs(entry.rating - rating) <= reach]
    return StableRandom(f"rated {seed:x}").pick(near).puzzle()


def daily_puzzle(day: datetime.date) -> RatedPuzzle:
    """Return the puzzle of a date, which is the same for everyone and for ever.

    Mondays go through the easiest seventh of the puzzles, and Sundays through the hardest.
    """
    entries = sorted(_entries()[:_DAILY_PUZZLES], key=lambda entry: entry.rating)
    weeks = _DAILY_PUZZLES // 7
    week, weekday = divmod(day.toordinal() - 1, 7)  # Day 1 of the calendar was a Monday.
    seventh = entries[weekday * weeks : (weekday + 1) * weeks]
    return StableRandom(f"daily {weekday}").shuffled(seventh)[week % weeks].puzzle()


def all_puzzles() -> Iterator[RatedPuzzle]:
    """Yield the whole bank, in the order of its ids."""
    return (entry.puzzle() for entry in _entries())


def next_rating(rating: float, tries: int, puzzle_rating: int, solved: bool) -> float:
    """Return a player's Elo rating after a puzzle, when they had tried `tries` before it.

    It moves faster over the first tries, to find the player's level, and by at least a point.
    """
    change = max(1, max(32, 160 - 8 * tries) * abs(solved - _chance(rating, puzzle_rating)))
    return rating + change if solved else rating - change


def performance_rating(puzzle_ratings: Sequence[int], solved: int) -> int:
    """Return the rating of a player who would be expected to solve so many of these puzzles.

    No rating expects them all, so a perfect score counts as half a puzzle less. The lowest is 0.
    """
    score = min(solved, len(puzzle_ratings) - 0.5)

    def expected_score(rating: float) -> float:
        return sum(_chance(rating, puzzle_rating) for puzzle_rating in puzzle_ratings)

    return bisect(range(_HIGHEST_RATING), score, key=lambda rating: expected_score(rating + 0.5))


def bank_line(puzzle: RatedPuzzle) -> str:
    """Spell a puzzle as the bank does: `7 640 white 0o1,0x2,2o3 b2`."""
    letters = {color: letter for letter, color in _COLORS.items()}
    stones = ",".join(f"{s.ends[0]}{letters[s.color]}{s.ends[1]}" for s in puzzle.position.stones)
    line = ",".join(stone.name for stone in puzzle.line)
    return f"{puzzle.id} {puzzle.rating} {puzzle.player.value} {stones} {line}"


def _chance(rating: float, puzzle_rating: int) -> float:
    """Return a player's chance of solving a puzzle, by Elo's formula."""
    return 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))


@cache
def _entries() -> list[_BankLine]:
    lines = (line.split(" ", 2) for line in BANK.read_text(encoding="ascii").splitlines())
    return [_BankLine(id_, int(rating), rest) for id_, rating, rest in lines]
