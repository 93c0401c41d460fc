"""The picture view: a layout fitted to a terminal's cells, with the ground along the bottom."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice, product
from math import ceil, dist, floor
from typing import NamedTuple
from weakref import finalize

from hackenbush.drawing.cells import (
    BLANK,
    EVERYWHERE,
    LOWER_HALF,
    UPPER_HALF,
    Cell,
    GridPoint,
    Ink,
    Window,
    cell_of,
    solid_cell,
    solid_stroke,
    thin_stroke,
)
from hackenbush.drawing.ground import Ground, ground_depth
from hackenbush.drawing.layout import MIN_JOINT_GAP, Layout, Term, lay_out
from hackenbush.drawing.routes import Point, Route, outline, point_on
from hackenbush.positions.notation.writer import ASCII_GLYPHS
from hackenbush.rules import GROUND, Position, Shape, Stone, shape_of

_Scale = tuple[float, float]  # Columns and lines to a unit.
# For each cell, the stones that pass through it and their characters, or "" if they end there.
_Tile = dict[GridPoint, list[tuple[int, str]]]

_MAX_POLISHED_STONES = 300  # Beyond this, a marker takes the first cell that is free.
# How far along its stone a marker may stand, the best first.
_SHARES = (0.5, 0.56, 0.44, 0.62, 0.38, 0.68, 0.32, 0.75, 0.25, 0.85, 0.15)
_MAX_LINES_PER_UNIT = 12  # A lone stone as tall as the screen would look absurd.
_GROWTH = ((1.34, 1), (1, 1.5), (1.34, 1.5), (2, 1.5), (2, 2))  # Tried on a crowded plot.
_SQUEEZES = (0.7, 0.8, 0.9, 1, 1.1)  # Lines to a column. A picture in proportion has 0.5.
# Scales that keep all joints in different cells and leave room between them.
_ROOMY: dict[str, _Scale] = {"rows": (3, 2), "trees": (4, 2), "graphs": (8, 4)}
_LATTICE_COLUMNS = 8  # A stone's name then fits between two upright stones.
_ROOMY_PLACED: _Scale = (ceil(1 / MIN_JOINT_GAP) * 2, ceil(1 / MIN_JOINT_GAP))

# A tile is 64 columns by 16 lines.
_TILE_COLUMN_BITS = 6
_TILE_LINE_BITS = 4
_MAX_TILES_KEPT = 128
# Where thousands of long stones meet, a tile is full long before they are all drawn.
_MAX_TILE_STONES = 1500
_MAX_TILE_CHARACTERS = 6000

# In a smaller thumbnail, thick lines would run together.
_MIN_THICK_WIDTH = 28
_MIN_THICK_HEIGHT = 10

# Keyed by the position's identity, since equal positions may place their joints differently.
_fitters: dict[int, "_Fitter"] = {}


class Frame(NamedTuple):
    """A picture's size, with the column of its plot's x = 0 and the line of its ground."""

    size: tuple[int, int]
    margin: int
    ground_line: int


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
        self._solid = not ascii_only
        self._plot, self._frame = self._fit(start, width, height, wide)
        self.size = self._frame.size

    def line(self, y: int, left: int, right: int, standing: Container[Stone]) -> list[Cell]:
        """Return the cells of line `y` from column `left` up to `right`. Outside is blank."""
        _, margin, ground_line = self._frame
        if y >= self.size[1]:
            return [BLANK] * (right - left)
        if y >= ground_line:
            return self._ground.line(y - ground_line, left, right, standing)
        columns = range(left - margin, right - margin)
        return [self._cell((x, ground_line - y), standing) for x in columns]

    def marker(self, stone: Stone) -> tuple[int, int]:
        """Return the column and line of the stone's marker."""
        return self._on_screen(self._plot.markers[self._indexes[stone.name]])

    @property
    def joints(self) -> set[tuple[int, int]]:
        """The column and line of every joint."""
        return set(map(self._on_screen, self._plot.joints))

    def extent(self, stone: Stone) -> range:
        """Return the lines to redraw when the stone falls or changes its look."""
        _, _, bottom, top = _bounding_box(self._plot.routes[self._indexes[stone.name]])
        ground_line = self._frame.ground_line
        return range(max(0, ground_line - top), ground_line - max(0, bottom) + 1)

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

    @cached_property
    def _ground(self) -> Ground:
        margin = self._frame.margin
        feet = []
        for stone, route in zip(self._stones, self._plot.routes, strict=True):
            if GROUND in stone.ends:
                feet.append((cell_of(route[0])[0] + margin, stone))
        terms = [
            Term(text, left + margin, right + margin) for text, left, right in self._plot.terms
        ]
        return Ground(feet, terms, self.size[0], ascii_only=not self._solid)

    def _fit(self, start: Position, width: int, height: int, wide: bool) -> tuple["Plot", Frame]:
        plot = fit(start, width, height, solid=self._solid, wide=wide)
        return plot, frame_around(plot, width, height)

    def _on_screen(self, cell: GridPoint) -> tuple[int, int]:
        x, height = cell
        return x + self._frame.margin, self._frame.ground_line - height

    def _cell(self, cell: GridPoint, standing: Container[Stone]) -> Cell:
        found = self._plot.tiles.stones_at(cell)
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
        if self._solid:
            return solid_cell(strokes, Ink.LINE, joint)
        if joint:
            return Cell("+", Ink.JOINT, None)
        stone, text = strokes[0]
        return Cell(text, Ink.LINE, stone)

    def _marker_cell(self, stone: Stone, strokes: list[tuple[Stone, str]], joint: int) -> Cell:
        if not self._solid:
            return Cell(ASCII_GLYPHS[stone.color], Ink.MARKER, stone)
        own = next((text for other, text in strokes if other is stone), "▀")
        return solid_cell([(stone, own), *strokes], Ink.MARKER, joint)


def _half_with_joint(cell: GridPoint, route: Route) -> int:
    """Return the quarters of `cell` in which the route ends."""
    _, y = route[0] if cell_of(route[0]) == cell else route[-1]
    return UPPER_HALF if y > cell[1] else LOWER_HALF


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
        polyline = outline(_scaled(route, across, up, solid=not ascii_only))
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


class Plot:
    """A layout at `across` columns and `up` lines to a unit, with a cell for each stone's marker.

    No marker is in the cell left or right of another, where the cursor's brackets go. Joints
    stand at the centres of cells, or for `solid` lines at the centres of their halves.
    """

    def __init__(self, layout: Layout, across: float, up: float, solid: bool) -> None:
        self.layout = layout
        self.across = across
        self.up = up
        self._solid = solid
        self.routes = [_scaled(route, across, up, solid=solid) for route in layout.routes]
        self.terms = [
            Term(label, left * across, right * across) for label, left, right in layout.terms
        ]
        self.markers: list[GridPoint] = [(0, 0)] * len(self.routes)
        self.marked: dict[GridPoint, int] = {}
        self.joints = {cell_of(route[end]) for route in self.routes for end in (0, -1)}
        self.displaced = 0  # Markers that found no room on their own stones.
        self.crossed = 0  # Markers that another stone runs through.
        self._skips: dict[GridPoint, int] = {}  # Where the last search from a cell ended.

        if up == 1 and not layout.placed:
            for stone, route in enumerate(self.routes):
                self._mark(stone, cell_of(route[-1]))
        elif len(self.routes) <= _MAX_POLISHED_STONES:
            self._mark_best_cells()
        else:
            self._mark_first_free_cells()

        columns = [x for x, _ in self.marked] or [0]
        lines = [y for _, y in self.marked] or [0]
        self.left = min(0, min(columns) - 1)
        self.right = max(ceil(layout.width * across - 0.5), max(columns) + 1)
        self.top = max(floor(layout.height * up + 0.5 + solid / 4), max(lines))

    @cached_property
    def tiles(self) -> "_Tiles":
        return _Tiles(self.routes, self.marked, self._solid)

    @property
    def is_clear(self) -> bool:
        """Whether every joint and marker has a cell of its own, and few markers are crossed."""
        joints = {route[end] for route in self.layout.routes for end in (0, -1)}
        seldom_crossed = self.crossed * 8 <= len(self.routes)
        return len(self.joints) == len(joints) and not self.displaced and seldom_crossed

    def plotted(self, point: Point) -> Point:
        """Return the column and height at which a joint at `point` is drawn."""
        return _scaled((point, point), self.across, self.up, solid=self._solid)[0]

    def _mark_best_cells(self) -> None:
        """Prefer the middle of a stone, a cell squarely on it, and one that it has to itself."""
        strokes = [thin_stroke(outline(route), EVERYWHERE) for route in self.routes]
        stones_through = Counter(cell for stroke in strokes for cell in stroke)
        # Short stones have the fewest cells to choose from.
        for stone in sorted(range(len(strokes)), key=lambda stone: len(strokes[stone])):
            route = self.routes[stone]
            choices = []
            for rank, share in enumerate(_SHARES):
                cell = cell_of(point_on(route, share))
                if self._is_free(cell):
                    x, y = cell
                    own = 1 if cell in strokes[stone] else 0
                    crossed = stones_through[cell] > own
                    cramped = (x - 1, y) in self.joints or (x + 1, y) in self.joints
                    cost = rank / 6 + _off_line(cell, route, share) + cramped / 3
                    choices.append((crossed, cost, cell))
            if choices:
                crossed, _, cell = min(choices)
                self.crossed += crossed
                self._mark(stone, cell)
            else:
                self._displace(stone)

    def _mark_first_free_cells(self) -> None:
        for stone, route in enumerate(self.routes):
            for share in _SHARES[::2]:
                cell = cell_of(point_on(route, share))
                if self._is_free(cell):
                    self._mark(stone, cell)
                    break
            else:
                self._displace(stone)

    def _displace(self, stone: int) -> None:
        """Take the next free cell to the right, and bend the stone through it."""
        route = self.routes[stone]
        x, y = cell_of(point_on(route, 0.5))
        y = max(1, y)
        passed = []
        while not self._is_free((x, y)):
            passed.append((x, y))
            x = self._skips.get((x, y), x + 1)
        self._skips.update(dict.fromkeys(passed, x))
        self.routes[stone] = (route[0], (x, y), route[-1])
        self.displaced += 1
        self._mark(stone, (x, y))

    def _is_free(self, cell: GridPoint) -> bool:
        x, y = cell
        taken = cell in self.marked or (x - 1, y) in self.marked or (x + 1, y) in self.marked
        return y > 0 and not taken and cell not in self.joints

    def _mark(self, stone: int, cell: GridPoint) -> None:
        self.markers[stone] = cell
        self.marked[cell] = stone


def _scaled(route: Route, across: float, up: float, *, solid: bool) -> Route:
    """Return the route in cells. Only an end on the ground is in the ground's line."""
    step = 0.5 if solid else 1
    lift = 0.25 if solid else 0  # A solid ground is the upper half of its line.
    ends: list[Point] = []
    for x, y in (route[0], route[-1]):
        steps = floor(y * up / step + 0.5)
        if y > 0 and not steps:
            steps = 1
        ends.append((floor(x * across + 0.5), steps * step + lift))
    if len(route) == 2:
        return tuple(ends)
    controls = [(x * across, y * up + lift) for x, y in route[1:3]]
    return ends[0], *controls, ends[1]


def _off_line(cell: GridPoint, route: Route, share: float) -> float:
    """Return how far the cell's centre is from the route's tangent, in columns."""
    x0, y0 = point_on(route, share)
    x1, y1 = point_on(route, share + 0.01)
    area = abs((x1 - x0) * (cell[1] - y0) - (y1 - y0) * (cell[0] - x0)) * 2
    return area / (dist((x0, y0 * 2), (x1, y1 * 2)) or 1)


class _Fitter:
    """Fits a position to viewports. It keeps the last plot, since most resizes change nothing."""

    def __init__(self, position: Position) -> None:
        self._layout = lay_out(position)
        self._shape = shape_of(position)
        self._plot = lru_cache(maxsize=1)(partial(Plot, self._layout))

    def fit(self, width: int, height: int, *, solid: bool, wide: bool) -> Plot:
        """Return the plot that fills the viewport, and overflows it only to stay readable."""
        layout = self._layout
        # A column on each side is kept for the cursor's brackets.
        columns = width - 3 - width // 40 * 2
        lines = height - ground_depth(layout.terms) - (height + 2) // 20
        filling = columns / max(layout.width, 0.01), lines / max(layout.height, 0.01)
        if layout.placed:
            across, up = _in_proportion(*filling, wide)
            if _is_lattice(layout):
                across = max(floor(across), min(floor(filling[0]), _LATTICE_COLUMNS))
            least_across, least_up = _ROOMY_PLACED
        else:
            across, up = _on_grid(*filling, self._shape)
            least_across, least_up = _ROOMY[self._shape]

        if len(layout.routes) <= _MAX_POLISHED_STONES:
            for scale in [(across, up), *self._larger_scales(across, up, filling)]:
                plot = self._plot(*scale, solid)
                if plot.is_clear:
                    return plot
        return self._plot(max(across, least_across), max(up, least_up), solid)

    def _larger_scales(self, across: float, up: float, filling: _Scale) -> list[_Scale]:
        """Return the scales to try on a crowded plot, those that overflow least first."""

        def overflow(scale: _Scale) -> float:
            sideways = scale[0] / max(filling[0], 0.01)
            upward = scale[1] / max(filling[1], 0.01)
            return max(1, sideways) * max(1, upward)

        scales: list[_Scale] = [(round(across * wider), up * taller) for wider, taller in _GROWTH]
        if self._layout.terms and self._layout.placed:
            # Seeing all the terms of a sum at once matters more than their proportions.
            scales += [(across, min(filling[1], across * share)) for share in _SQUEEZES]
        return sorted(scales, key=overflow)


def fit(start: Position, width: int, height: int, *, solid: bool, wide: bool) -> Plot:
    """Fit a position to a viewport. Its fitter is kept while it lives, for every resize."""
    key = id(start)
    if key not in _fitters:
        _fitters[key] = _Fitter(start)
        finalize(start, _fitters.pop, key)
    return _fitters[key].fit(width, height, solid=solid, wide=wide)


def frame_around(plot: Plot, width: int, height: int) -> Frame:
    """Stand a plot in the middle of a viewport's ground. The frame grows if it must."""
    columns = plot.right - plot.left + 1
    depth = ground_depth(plot.terms)
    width = max(width, columns)
    height = max(height, plot.top + depth)
    return Frame((width, height), (width - columns) // 2 - plot.left, height - depth)


def _is_lattice(layout: Layout) -> bool:
    """Tell whether every stone is level or upright, and one unit long, so that it may stretch."""
    for route in layout.routes:
        (x0, y0), (x1, y1) = route[0], route[-1]
        if len(route) > 2 or sorted((abs(x1 - x0), abs(y1 - y0))) != [0, 1]:
            return False
    return True


def _in_proportion(across: float, up: float, wide: bool) -> _Scale:
    """Return a scale that keeps the proportions to within a fifth, unless it may be `wide`."""
    # A cell is twice as tall as it is wide.
    lines = max(1.5, min(across / 2, up, _MAX_LINES_PER_UNIT * 1.5))
    most_across = lines * (4 if wide else 2.4)
    across = min(max(across, lines * 2), most_across)
    up = min(max(up, lines), lines * 1.2)
    return across, up


def _on_grid(across: float, up: float, shape: Shape) -> _Scale:
    """Return a scale in whole numbers, so that equal stones look equal, unless lines are few."""
    lines: float
    if shape == "rows" and 1 <= up < 2:
        lines = 1  # Rows can do without their joints, as stacks of markers, to save scrolling.
    elif shape != "rows" and 2 < up < 4:
        lines = up
    else:
        lines = max(2, min(floor(up), _MAX_LINES_PER_UNIT))
    columns = max(3, floor(min(across, max(8, lines * 3))))
    if columns > 4:
        columns -= columns % 2  # Joints stand on half units.
    return columns, min(lines, columns)


class _Tiles:
    """A plot's lines, drawn a tile at a time and only when that tile is looked at."""

    def __init__(
        self, routes: Sequence[Route], marked: Mapping[GridPoint, int], solid: bool
    ) -> None:
        self._routes = routes
        self._marked = marked
        self._stroke = solid_stroke if solid else thin_stroke
        self._tile = lru_cache(maxsize=_MAX_TILES_KEPT)(self._draw)
        # Each stone is indexed once, by its lower left corner, in a grid as coarse as it is long.
        grids: defaultdict[tuple[int, int], defaultdict[GridPoint, list[int]]]
        grids = defaultdict(lambda: defaultdict(list))
        for stone, route in enumerate(routes):
            left, right, bottom, top = _bounding_box(route)
            wide = ((right - left) >> _TILE_COLUMN_BITS).bit_length()
            tall = ((top - bottom) >> _TILE_LINE_BITS).bit_length()
            corner = left >> (_TILE_COLUMN_BITS + wide), bottom >> (_TILE_LINE_BITS + tall)
            grids[wide, tall][corner].append(stone)
        self._grids = sorted(grids.items(), key=lambda item: sum(item[0]))

    def stones_at(self, cell: GridPoint) -> Sequence[tuple[int, str]]:
        """Return the stones that pass through `cell`, with their characters."""
        x, y = cell
        tile = self._tile(x >> _TILE_COLUMN_BITS, y >> _TILE_LINE_BITS)
        return tile.get(cell, ())

    def _near(self, column: int, row: int) -> Iterator[int]:
        """Yield the stones that may touch that tile, the short ones first."""
        for (wide, tall), grid in self._grids:
            for left, down in product((0, 1), repeat=2):
                corner = (column >> wide) - left, (row >> tall) - down
                yield from grid.get(corner, ())

    def _draw(self, column: int, row: int) -> _Tile:
        xs = range(column << _TILE_COLUMN_BITS, (column + 1) << _TILE_COLUMN_BITS)
        ys = range(row << _TILE_LINE_BITS, (row + 1) << _TILE_LINE_BITS)
        window = Window(xs[0], xs[-1], ys[0], ys[-1])
        marked = [self._marked[cell] for cell in product(xs, ys) if cell in self._marked]
        near = islice(self._near(column, row), _MAX_TILE_STONES)
        tile: _Tile = defaultdict(list)
        count = 0
        for stone in dict.fromkeys([*marked, *near]):
            route = self._routes[stone]
            for x, y in (cell_of(route[0]), cell_of(route[-1])):
                if x in xs and y in ys:
                    tile[x, y].append((stone, ""))
            characters = self._stroke(outline(route), window)
            for cell, text in characters.items():
                tile[cell].append((stone, text))
            count += len(characters)
            if count > _MAX_TILE_CHARACTERS:
                break
        return tile


def _bounding_box(route: Route) -> tuple[int, int, int, int]:
    """Return the leftmost, rightmost, lowest and highest cells that a route's stroke may touch."""
    if len(route) == 2:
        (x0, y0), (x1, y1) = route
        left, right = (x0, x1) if x0 < x1 else (x1, x0)
        bottom, top = (y0, y1) if y0 < y1 else (y1, y0)
        return int(left), int(right), int(bottom + 0.5), int(top + 0.5)
    xs, ys = zip(*outline(route), strict=True)
    return floor(min(xs)), floor(max(xs)) + 1, floor(min(ys)), floor(max(ys)) + 1
