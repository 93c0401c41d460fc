"""A position drawn in terminal cells: the ground along the bottom, and stones growing from it."""

from collections import defaultdict
from collections.abc import Container
from functools import cached_property
from itertools import pairwise
from weakref import finalize

from hackenbush.drawing.cells import (
    BLANK,
    EVERYWHERE,
    LOWER_HALF,
    MAX_TERM_LENGTH,
    UPPER_HALF,
    Cell,
    GridPoint,
    Ink,
    cell_of,
    solid_cell,
    solid_stroke,
    term_in_cells,
    thin_stroke,
)
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.plot import Fitter, bounding_box, scaled
from hackenbush.drawing.routes import Route, outline
from hackenbush.positions.notation.writer import ASCII_GLYPHS
from hackenbush.rules import Position, Stone

# In a smaller thumbnail, thick lines would run together.
_MIN_THICK_WIDTH = 28
_MIN_THICK_HEIGHT = 10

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
        plot = _fitter_of(start).fit(width, height, solid=not ascii_only, wide=wide)
        self._plot = plot
        self._stones = start.stones
        self._ascii_only = ascii_only
        self._stroke = thin_stroke if ascii_only else solid_stroke
        self._ground = Cell("=", Ink.TEXT, None) if ascii_only else Cell("█", Ink.GROUND, None)

        columns = plot.right - plot.left + 1
        self.size = max(width, columns), max(height, plot.top + 1)
        self._margin = (self.size[0] - columns) // 2 - plot.left
        self._ground_line = self.size[1] - 1
        self._terms = self._term_cells() if plot.terms else {}

    def line(self, y: int, left: int, right: int, standing: Container[Stone]) -> list[Cell]:
        """Return the cells of line `y` from column `left` up to `right`. Outside is blank."""
        height = self._ground_line - y
        if height < 0:
            return [BLANK] * (right - left)
        if height == 0:
            return [self._terms.get(x, self._ground) for x in range(left, right)]
        columns = range(left - self._margin, right - self._margin)
        return [self._cell((x, height), standing) for x in columns]

    def marker(self, stone: Stone) -> tuple[int, int]:
        """Return the column and line of the stone's marker."""
        x, height = self._plot.markers[self._indexes[stone.name]]
        return x + self._margin, self._ground_line - height

    @property
    def joints(self) -> set[tuple[int, int]]:
        """The column and line of every joint."""
        return {(x + self._margin, self._ground_line - height) for x, height in self._plot.joints}

    def extent(self, stone: Stone) -> range:
        """Return the lines to redraw when the stone falls or changes its look."""
        _, _, bottom, top = bounding_box(self._plot.routes[self._indexes[stone.name]])
        return range(max(0, self._ground_line - top), self._ground_line - max(0, bottom) + 1)

    def stone_at(self, x: int, y: int, standing: Container[Stone]) -> Stone | None:
        """Return the stone that a click means: the one drawn there, or else one just beside it."""
        left, here, right = self.line(y, x - 1, x + 2, standing)
        if here.ink is not Ink.BLANK:
            return here.stone
        if right.ink is Ink.MARKER or left.stone is None:
            return right.stone
        return left.stone

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {stone.name: index for index, stone in enumerate(self._stones)}

    def _term_cells(self) -> dict[int, Cell]:
        """Break the ground between each two terms, and write their labels on it, by column."""
        terms = self._plot.terms
        breaks = [
            round((one.right + other.left) / 2) + self._margin for one, other in pairwise(terms)
        ]
        cells = dict.fromkeys(breaks, BLANK)
        behind = Ink.BLANK if self._ascii_only else Ink.GROUND
        stretches = pairwise([-1, *breaks, self.size[0]])
        for term, (before, after) in zip(terms, stretches, strict=True):
            room = after - before - 1
            columns = min(room, MAX_TERM_LENGTH)
            text = term_in_cells(term.label, columns, ascii_only=self._ascii_only)
            if len(text) + 2 <= room:
                text = f" {text} "
            centred = round((term.left + term.right) / 2) + self._margin - len(text) // 2
            start = max(before + 1, min(centred, after - len(text)))
            for x, sign in enumerate(text, start):
                cells[x] = Cell(sign, Ink.TEXT, None, behind)
        return cells

    def _cell(self, cell: GridPoint, standing: Container[Stone]) -> Cell:
        found = self._plot.tiles.stones_at(cell, self._stroke)
        marked = self._plot.marked.get(cell)
        if not found and marked is None:
            return BLANK
        strokes = []
        joint = 0
        for index, text in found:
            stone = self._stones[index]
            if stone not in standing:
                continue
            if text:
                strokes.append((stone, text))
            else:
                joint = _half_with_joint(cell, self._plot.routes[index])

        if marked is not None and self._stones[marked] in standing:
            return self._marker_cell(self._stones[marked], strokes, joint)
        if not strokes and not joint:
            return BLANK
        if not self._ascii_only:
            return solid_cell(strokes, Ink.LINE, joint)
        if joint:
            return Cell("+", Ink.JOINT, None)
        stone, text = strokes[0]
        return Cell(text, Ink.LINE, stone)

    def _marker_cell(self, stone: Stone, strokes: list[tuple[Stone, str]], joint: int) -> Cell:
        if self._ascii_only:
            return Cell(ASCII_GLYPHS[stone.color], Ink.MARKER, stone)
        own = next((text for other, text in strokes if other is stone), "▀")
        return solid_cell([(stone, own), *strokes], Ink.MARKER, joint)


def _half_with_joint(cell: GridPoint, route: Route) -> int:
    """Return the quarters of `cell` in which the route ends."""
    _, y = route[0] if cell_of(route[0]) == cell else route[-1]
    return UPPER_HALF if y > cell[1] else LOWER_HALF


def _fitter_of(start: Position) -> Fitter:
    """Return the position's fitter. It is kept while the position lives, for every resize."""
    key = id(start)
    if key not in _fitters:
        _fitters[key] = Fitter(start)
        finalize(start, _fitters.pop, key)
    return _fitters[key]


def thumbnail(position: Position, width: int, height: int, *, ascii_only: bool) -> list[list[Cell]]:
    """Draw a small picture that stands on the bottom edge, without joints or markers."""
    layout = lay_out(position)
    most_across = (width - 3) / max(layout.width, 0.01)
    most_up = (height - 0.5) / max(layout.height, 0.01)
    across = min(most_across, most_up * 2.6)
    up = min(most_up, most_across * 0.6)
    margin = round((width - 1 - layout.width * across) / 2)
    thick = width >= _MIN_THICK_WIDTH and height >= _MIN_THICK_HEIGHT

    strokes: defaultdict[GridPoint, list[tuple[Stone, str]]] = defaultdict(list)
    for stone, route in zip(position.stones, layout.routes, strict=True):
        polyline = outline(scaled(route, across, up, solid=not ascii_only))
        if ascii_only:
            stroke = thin_stroke(polyline, EVERYWHERE)
        else:
            stroke = solid_stroke(polyline, EVERYWHERE, thick)
        for (x, y), text in stroke.items():
            strokes[x + margin, y].append((stone, text))

    cells = {}
    for cell, found in strokes.items():
        # Two ASCII characters cannot share a cell.
        cells[cell] = solid_cell(found[:1] if ascii_only else found, Ink.LINE)
    return [[cells.get((x, y), BLANK) for x in range(width)] for y in range(height, 0, -1)]
