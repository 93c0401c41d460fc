"""What the puzzles of each level are made of."""

from typing import NamedTuple

from hackenbush.messages import Phrase


class Level(NamedTuple):
    advice: Phrase
    kinds: tuple[str, ...]
    stones: range
    moves: int
    """The fewest moves to choose from."""


LEVELS = {
    1: Level(Phrase("A few short rows."), ("rows",), range(5, 9), 3),
    2: Level(Phrase("Rows in which counting stones misleads."), ("rows",), range(8, 12), 4),
    3: Level(Phrase("Longer rows. Work out each fraction."), ("rows",), range(15, 21), 7),
    4: Level(Phrase("Trees. Work from the tips down."), ("trees",), range(12, 17), 6),
    5: Level(Phrase("Cycles, or neutral stones."), ("graphs", "neutral"), range(10, 13), 6),
}
