"""What a terminal's cells hold, and the characters for a line, a disc or a term's label.

A point here is a column and a height in lines, whole at a cell's centre. The app chooses colours.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from rich.cells import cell_len

from hackenbush.drawing.routes import Point, Route
from hackenbush.messages import to_ascii
from hackenbush.positions.notation.writer import ASCII_GLYPHS
from hackenbush.rules import Stone
from hackenbush.rules.alphabet import STONES

GridPoint = tuple[int, int]

# Indexed by the quarters that are filled: 1 and 2 above, 4 and 8 below, each from the left.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
QUARTERS = {text: quarters for quarters, text in enumerate(QUADRANTS)}
UPPER_HALF = QUARTERS["▀"]
LOWER_HALF = QUARTERS["▄"]
WHOLE = QUARTERS["█"]
MAX_TERM_LENGTH = 30

_BEAD = ("▗▄▖", "███", "▝▀▘")
# For a disc, a cell is sampled at 8 by 8 points. Each is a bit, counted from the top left.
_ALL_SAMPLES = (1 << 64) - 1
_QUARTER_SAMPLES = (0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32)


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


class Window(NamedTuple):
    """The rectangle of cells to draw, edges included. A stroke may run a little beyond it."""

    left: float
    right: float
    bottom: float
    top: float


EVERYWHERE = Window(-1e15, 1e15, -1e15, 1e15)


def cell_of(point: Point) -> GridPoint:
    return floor(point[0] + 0.5), floor(point[1] + 0.5)


def solid_stroke(polyline: Route, window: Window, thick: bool = True) -> dict[GridPoint, str]:
    """Draw a polyline in quadrant characters, a column thick or else half of one."""
    filled: dict[GridPoint, int] = {}
    # From here on a unit is a quarter of a cell: half a column across, and half a line up.
    left, right, bottom, top = (int(2 * edge) for edge in window)
    for start, end in pairwise([(2 * y + 1, 2 * x + 1) for x, y in polyline]):
        (y0, x0), (y1, x1) = sorted((start, end))
        for row in range(max(floor(y0), bottom), min(floor(y1), top + 1) + 1):
            if y1 > y0:
                slope = (x1 - x0) / (y1 - y0)
                enters = x0 + (max(row, y0) - y0) * slope
                leaves = x0 + (min(row + 1, y1) - y0) * slope
            else:
                enters = x0
                leaves = x1
            middle = (enters + leaves) / 2
            width = _stroke_width(abs(leaves - enters), thick)
            first = floor(middle - width / 2 + 0.501)
            stop = floor(middle + width / 2 + 0.501)
            left_quarter = 1 if row & 1 else 4
            for column in range(max(first, left), min(stop, right + 2)):
                cell = column >> 1, row >> 1
                filled[cell] = filled.get(cell, 0) | left_quarter << (column & 1)
    return {cell: QUADRANTS[quarters] for cell, quarters in filled.items()}


def _stroke_width(run: float, thick: bool) -> float:
    """Return the quarters to fill in a row through which a line runs this far sideways."""
    if not thick:
        return max(run, 1)
    # The steps of a slope overlap, or they would touch only at their corners.
    return 2 if run < 1.2 else run + 1


def solid_cell(strokes: Sequence[tuple[Stone, str]], ink: Ink, joint: int = 0) -> Cell:
    """Come as near as a cell's two colours can to these strokes and a joint's quarters.

    A marker's cell shows the first stone, and any other the stone that fills most of it.
    """
    if len(strokes) == 1 and not joint:
        stone, text = strokes[0]
        return Cell(text, ink, stone)
    shares = [(stone, QUARTERS[text] & ~joint) for stone, text in strokes]
    if ink is not Ink.MARKER:
        shares.sort(key=lambda share: -share[1].bit_count())
        if not shares or not shares[0][1]:
            return Cell(QUADRANTS[joint], Ink.JOINT, None)
    stone, own = shares[0]
    if joint:
        return Cell(QUADRANTS[WHOLE ^ joint], ink, stone, Ink.JOINT)

    filled = own
    rival = stone
    rival_count = 0
    for other, quarters in shares[1:]:
        filled |= quarters
        count = (quarters & ~own).bit_count()
        if count > rival_count:
            rival = other
            rival_count = count
    empty_count = (WHOLE ^ filled).bit_count()
    if not empty_count or (rival.color is not stone.color and rival_count > empty_count):
        return Cell(QUADRANTS[own], ink, stone, rival)
    return Cell(QUADRANTS[filled], ink, stone)


def thin_stroke(polyline: Route, window: Window) -> dict[GridPoint, str]:
    """Draw a polyline in ASCII characters, one cell thick."""
    cells = {}
    turned = Window(window.bottom, window.top, window.left, window.right)
    for start, end in pairwise(polyline):
        across = end[0] - start[0]
        up = end[1] - start[1]
        if abs(across) <= 1.5 * abs(up):
            slant = "/" if across * up > 0 else "\\"
            text = "|" if abs(across) < 0.45 * abs(up) else slant
            for line, x in _at_each_column(start[::-1], end[::-1], turned):
                cells[floor(x + 0.5), line] = text
        else:
            for column, y in _at_each_column(start, end, window):
                line = floor(y + 0.5)
                height = bisect_left((-0.4, -0.15, 0.15), y - line)  # Within the cell.
                cells.setdefault((column, line), "_.-'"[height])
    return cells


def _at_each_column(start: Point, end: Point, window: Window) -> Iterator[tuple[int, float]]:
    """Yield the segment's point at each whole x, as far as it is in the window."""
    left, right, bottom, top = window
    (x0, y0), (x1, y1) = sorted((start, end))
    if x0 == x1 or min(y0, y1) > top + 1 or max(y0, y1) < bottom - 1:
        return
    slope = (y1 - y0) / (x1 - x0)
    first = max(x0, left)
    last = min(x1, right)
    if slope:
        at_bottom = x0 + (bottom - 1 - y0) / slope
        at_top = x0 + (top + 1 - y0) / slope
        first = max(first, min(at_bottom, at_top))
        last = min(last, max(at_bottom, at_top))
    for x in range(ceil(first), floor(last) + 1):
        yield x, y0 + (x - x0) * slope


@cache
def disc(width: int, height: int, *, ascii_only: bool) -> list[list[tuple[str, bool]]]:
    """Draw a round stone: each cell's character, and whether the stone is the cell's background."""
    if width == 3 and not ascii_only:
        # A true circle this small comes out as a square with two bumps.
        return [[(" ", True) if text == "█" else (text, False) for text in line] for line in _BEAD]
    radius = min(width / 2, height)  # A cell is about twice as tall as it is wide.
    blocks = {" ": 0} if ascii_only else _block_samples()
    choices = {(text, False): samples for text, samples in blocks.items()}
    choices |= {(text, True): samples ^ _ALL_SAMPLES for text, samples in blocks.items()}

    def nearest_block(x: int, y: int) -> tuple[str, bool]:
        first_sample = complex(x - width / 2 + 1 / 16, 2 * y - height + 1 / 8)
        inside = 0
        for bit in range(64):
            row, column = divmod(bit, 8)
            if abs(first_sample + complex(column / 8, row / 4)) <= radius:
                inside |= 1 << bit
        return min(choices, key=lambda choice: (inside ^ choices[choice]).bit_count())

    return [[nearest_block(x, y) for x in range(width)] for y in range(height)]


def _block_samples() -> dict[str, int]:
    """Return the samples that each block character covers. Their inverses are left out."""
    blocks = {}
    for quarters, text in enumerate(QUADRANTS[:8]):
        blocks[text] = sum(_QUARTER_SAMPLES[bit] for bit in range(4) if quarters >> bit & 1)
    for eighths, text in enumerate("▁▂▃▄▅▆▇", 1):
        blocks[text] = _ALL_SAMPLES ^ (_ALL_SAMPLES >> 8 * eighths)
    return blocks


def shortened_term(label: str, length: int = MAX_TERM_LENGTH) -> str:
    """Return a term's label with a true minus sign, in at most `length` printable characters."""
    if length <= 0:
        return ""
    text = "−" + label[1:] if label.startswith("- ") else label
    if len(text) > length:
        text = text[: length - 1] + "…"
    return "".join(sign if sign.isprintable() else "?" for sign in text)


def term_in_cells(label: str, columns: int, *, ascii_only: bool) -> str:
    """Return a term's label for a terminal, shortened, and with each character one column wide."""
    # In the light colour of text, a ● would look like a white stone.
    text = stones_as_letters(shortened_term(label, columns))
    if ascii_only:
        return to_ascii(text).encode("ascii", "replace").decode()
    return "".join(sign if cell_len(sign) == 1 else "?" for sign in text)


def stones_as_letters(text: str) -> str:
    return "".join(ASCII_GLYPHS[STONES[sign]] if sign in STONES else sign for sign in text)
