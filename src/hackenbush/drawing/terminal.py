"""A position drawn in terminal cells: the ground along the bottom, and stones growing from it."""

from collections.abc import Container, Sequence
from functools import cached_property
from itertools import pairwise
from weakref import finalize

from hackenbush.drawing.cells import (
    ASCII_STONES,
    BLANK,
    LOWER_HALF,
    QUADRANTS,
    QUARTERS,
    UPPER_HALF,
    WHOLE,
    Cell,
    Ink,
)
from hackenbush.drawing.line_chars import GridPoint, cell_of, solid_stroke, thin_stroke
from hackenbush.drawing.plot import Fitter
from hackenbush.drawing.tiles import bounding_box
from hackenbush.rules import Position, Stone

# Keyed by the position's identity, since equal positions may place their joints differently.
_fitters: dict[int, Fitter] = {}


class Picture:
    """The picture of a game's start in a viewport. Stones keep their places as others fall.

    `size` is in columns and lines, and larger than the viewport only if the picture must scroll.
    Columns count from the left, and lines from the top. A `wide` picture may be stretched
    sideways, to make room for labels.
    """

    def __init__(
        self,
        start: Position,
        width: int,
        height: int,
        *,
        ascii_only: bool = False,
        wide: bool = False,
    ):
        self._stones = start.stones
        self._plot = plot = _fitter_of(start).fit(width, height, solid=not ascii_only, wide=wide)
        self._stroke = thin_stroke if ascii_only else solid_stroke
        self._ascii_only = ascii_only
        self._ground = Cell("=", Ink.TEXT, None) if ascii_only else Cell("█", Ink.GROUND, None)

        columns = plot.right - plot.left + 1
        self.size = max(width, columns), max(height, plot.top + 1)
        self._margin = (self.size[0] - columns) // 2 - plot.left
        self._ground_line = self.size[1] - 1
        self._captions = self._caption_cells() if plot.captions else {}

    def line(self, y: int, left: int, right: int, standing: Container[Stone]) -> list[Cell]:
        """The cells of line `y` from column `left` up to `right`. Outside the picture is blank."""
        height, margin = self._ground_line - y, self._margin
        if height < 0:
            return [BLANK] * (right - left)
        if height == 0:
            return [self._captions.get(x, self._ground) for x in range(left, right)]
        return [self._cell((x - margin, height), standing) for x in range(left, right)]

    def marker(self, stone: Stone) -> tuple[int, int]:
        """The column and line of the stone's marker."""
        x, height = self._plot.markers[self._indexes[stone.name]]
        return x + self._margin, self._ground_line - height

    @property
    def joints(self) -> set[tuple[int, int]]:
        """The column and line of every joint."""
        return {(x + self._margin, self._ground_line - height) for x, height in self._plot.joints}

    def extent(self, stone: Stone) -> range:
        """The lines to redraw when the stone falls or changes its look."""
        _, _, bottom, top = bounding_box(self._plot.routes[self._indexes[stone.name]])
        return range(max(0, self._ground_line - top), self._ground_line - max(0, bottom) + 1)

    def stone_at(self, x: int, y: int, standing: Container[Stone]) -> Stone | None:
        """The stone that a click means: the one drawn there, or else one just beside it."""
        left, here, right = self.line(y, x - 1, x + 2, standing)
        if here.ink is not Ink.BLANK:
            return here.stone
        return (right if right.ink is Ink.MARKER or left.stone is None else left).stone

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {stone.name: index for index, stone in enumerate(self._stones)}

    def _caption_cells(self) -> dict[int, Cell]:
        """By column, a break in the ground between each two terms, and their labels on it."""
        from hackenbush.drawing.captions import MAX_CAPTION_LENGTH, borders, in_columns

        captions, margin = self._plot.captions, self._margin
        breaks = [round(x) + margin for x in borders(captions)]
        cells = dict.fromkeys(breaks, BLANK)
        behind = Ink.BLANK if self._ascii_only else Ink.GROUND
        stretches = pairwise([-1, *breaks, self.size[0]])
        for caption, (before, after) in zip(captions, stretches, strict=True):
            room = after - before - 1
            text = in_columns(
                caption.label, min(room, MAX_CAPTION_LENGTH), ascii_only=self._ascii_only
            )
            text = f" {text} " if len(text) + 2 <= room else text
            centred = round((caption.left + caption.right) / 2) + margin - len(text) // 2
            start = max(before + 1, min(centred, after - len(text)))
            cells |= {x: Cell(sign, Ink.TEXT, None, behind) for x, sign in enumerate(text, start)}
        return cells

    def _cell(self, cell: GridPoint, standing: Container[Stone]) -> Cell:
        plot, stones = self._plot, self._stones
        found, marked = plot.tiles.stones_at(cell, self._stroke), plot.marked.get(cell)
        if not found and marked is None:
            return BLANK
        strokes, joint = [], 0
        for index, text in found:
            if stones[index] in standing:
                if text:
                    strokes.append((stones[index], text))
                else:
                    route = plot.routes[index]
                    _, y = route[0] if cell_of(route[0]) == cell else route[-1]
                    joint = UPPER_HALF if y > cell[1] else LOWER_HALF

        if marked is not None and (stone := stones[marked]) in standing:
            if self._ascii_only:
                return Cell(ASCII_STONES[stone.color], Ink.MARKER, stone)
            own = next((text for other, text in strokes if other is stone), "▀")
            return solid_cell([(stone, own), *strokes], Ink.MARKER, joint)
        if not strokes and not joint:
            return BLANK
        if not self._ascii_only:
            return solid_cell(strokes, Ink.LINE, joint)
        return Cell("+", Ink.JOINT, None) if joint else Cell(strokes[0][1], Ink.LINE, strokes[0][0])


def solid_cell(strokes: Sequence[tuple[Stone, str]], ink: Ink, joint: int = 0) -> Cell:
    """The nearest that a cell's two colours come to these strokes and a joint's quarters.

    A marker's cell shows the first stone, and any other the stone that fills most of it.
    """
    if len(strokes) == 1 and not joint:
        return Cell(strokes[0][1], ink, strokes[0][0])
    shares = [(stone, QUARTERS[text] & ~joint) for stone, text in strokes]
    if ink is not Ink.MARKER:
        shares.sort(key=lambda share: -share[1].bit_count())
        if not shares or not shares[0][1]:
            return Cell(QUADRANTS[joint], Ink.JOINT, None)
    stone, own = shares[0]
    if joint:
        return Cell(QUADRANTS[WHOLE ^ joint], ink, stone, Ink.JOINT)
    other, most, filled = stone, 0, own
    for rival, quarters in shares[1:]:
        filled |= quarters
        if (count := (quarters & ~own).bit_count()) > most:
            other, most = rival, count
    if filled == WHOLE or (other.color is not stone.color and most > (WHOLE ^ filled).bit_count()):
        return Cell(QUADRANTS[own], ink, stone, other)
    return Cell(QUADRANTS[filled], ink, stone)


def _fitter_of(start: Position) -> Fitter:
    """The position's fitter, kept while the position lives, since each resize makes a picture."""
    key = id(start)
    if key not in _fitters:
        _fitters[key] = Fitter(start)
        finalize(start, _fitters.pop, key)
    return _fitters[key]
