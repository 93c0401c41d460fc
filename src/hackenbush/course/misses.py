"""Missed puzzles and the turning points of lost games, and when each comes back as practice."""

import json
import zlib
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from hackenbush.course.puzzles import Puzzle, bank_puzzle, make_puzzle
from hackenbush.messages import Phrase, excerpt
from hackenbush.positions.notation import parse
from hackenbush.rules import Player, Stone

INTERVALS = (1, 3, 7)
"""The days until a miss comes back, by how often in a row it has been solved since."""


class BankPuzzle(NamedTuple):
    """A rated or daily puzzle."""

    number: str

    @property
    def id(self) -> str:
        return f"puzzle-{self.number}"

    def puzzle(self) -> Puzzle:
        return bank_puzzle(self.number)

    def origin(self) -> Phrase:
        return Phrase("Puzzle {id}", id=self.number)


class PracticePuzzle(NamedTuple):
    """A puzzle of practice, which takes the solver a moment to make."""

    level: int
    seed: int

    @property
    def id(self) -> str:
        return f"level-{self.level}-{self.seed}"

    def puzzle(self) -> Puzzle:
        return make_puzzle(self.level, self.seed)

    def origin(self) -> Phrase:
        return Phrase("Level {level}, puzzle {seed}", level=self.level, seed=self.seed)


class TurningPoint(NamedTuple):
    """The last position in which a lost game could have been won, as the record spells it.

    It stays text until it is opened, so that a record with many is quick to load.
    """

    position: str
    player: str
    winning: str
    """The names of the moves that are proved to win, with spaces between them."""
    unproved: str
    """Those of the moves that the solver could not judge. All the others are proved to lose."""
    played: str
    """The name of the move that was made, or "" if the player resigned or ran out of time."""

    @property
    def id(self) -> str:
        """A checksum of the question and its answer, by which a damaged line is known too."""
        text = json.dumps([self.position, self.player, self.winning, self.unproved])
        return f"game-{zlib.crc32(text.encode()):08x}"

    def puzzle(self) -> Puzzle:
        position = parse(self.position)

        def stones(names: str) -> tuple[Stone, ...]:
            return tuple(map(position.stone, names.split()))

        solution, *others = stones(self.winning)
        return Puzzle(
            position,
            Player(self.player),
            (solution,),
            other_solutions=tuple(others),
            unproved=stones(self.unproved),
            is_from_game=True,
        )

    def origin(self) -> Phrase:
        if self.played:
            return Phrase("Here you took {name}, and lost the game.", name=excerpt(self.played))
        return Phrase("Your game ended here, though you had a win.")


Source = BankPuzzle | PracticePuzzle | TurningPoint


@dataclass(frozen=True)
class Miss:
    """Something that was missed, and has not been learned yet."""

    source: Source
    last_tried: date | None
    """It is None if the record's line has no date."""
    solved: int = 0
    """How often in a row it has been solved since."""

    def due(self, today: date) -> date:
        """Return the day on which it comes back, which may have passed."""
        # A try in the future was dated by a wrong clock, and must not put it off for years.
        if self.last_tried is None or self.last_tried > today:
            return today
        return self.last_tried + timedelta(INTERVALS[self.solved])

    def is_due(self, today: date) -> bool:
        return self.due(today) <= today


class Misses:
    """A player's misses. The record tells it of each of its lines in turn."""

    def __init__(self) -> None:
        self.waiting: dict[str, Miss] = {}
        """Those that are still to learn, by their source's id."""
        self.sources: dict[str, Source] = {}
        """All that were ever missed."""

    def by_date(self, today: date) -> list[Miss]:
        """List them all in the order in which they come back."""
        return sorted(self.waiting.values(), key=lambda miss: miss.due(today))

    def due(self, today: date) -> list[Miss]:
        return [miss for miss in self.by_date(today) if miss.is_due(today)]

    def add(self, source: Source, day: date | None) -> None:
        self.waiting[source.id] = Miss(source, day)
        self.sources[source.id] = source

    def retry(self, miss_id: str, solved: bool, day: date) -> None:
        """Note a try at a miss. Only the first on or after the day that it is due counts."""
        miss = self.waiting.get(miss_id)
        if miss is None or not miss.is_due(day):
            return
        in_a_row = miss.solved + 1 if solved else 0
        if in_a_row == len(INTERVALS):
            del self.waiting[miss_id]
        else:
            self.waiting[miss_id] = replace(miss, last_tried=day, solved=in_a_row)


def when(day: date, today: date) -> Phrase:
    """Name a later day, for the end of a sentence."""
    days = (day - today).days
    return Phrase("tomorrow") if days == 1 else Phrase("in {days} days", days=days)
