"""What one terminal cell of a picture holds. The app chooses the colours."""

from enum import Enum, auto
from typing import NamedTuple

from hackenbush.rules import Color, Stone

ASCII_STONES = {Color.WHITE: "o", Color.BLACK: "x", Color.NEUTRAL: "e"}
# Indexed by the quarters that are filled: 1 and 2 above, 4 and 8 below, each from the left.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
QUARTERS = {text: quarters for quarters, text in enumerate(QUADRANTS)}
UPPER_HALF, LOWER_HALF, WHOLE = 3, 12, 15


class Ink(Enum):
    """What a cell shows."""

    BLANK = auto()
    GROUND = auto()
    JOINT = auto()
    TEXT = auto()
    LINE = auto()
    MARKER = auto()
    """The one cell of a stone that is its alone, by which it is pointed at."""


class Cell(NamedTuple):
    """One character, one column wide, and the stone that it belongs to."""

    text: str
    ink: Ink
    stone: Stone | None
    behind: Stone | Ink = Ink.BLANK
    """What fills the rest of the cell."""


BLANK = Cell(" ", Ink.BLANK, None)
