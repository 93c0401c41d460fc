"""A layout in terminal cells: the scale that fits a viewport, and a cell for every marker."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice, product
from math import ceil, dist, floor

from hackenbush.drawing.cells import EVERYWHERE, GridPoint, Window, cell_of, thin_stroke
from hackenbush.drawing.layout import MIN_JOINT_GAP, Layout, Term, lay_out
from hackenbush.drawing.routes import Point, Route, outline, point_on
from hackenbush.rules import Position, Shape, shape_of

_Scale = tuple[float, float]  # Columns and lines to a unit.
_Stroke = Callable[[Route, Window], dict[GridPoint, str]]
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
_ROOMY_PLACED: _Scale = (ceil(1 / MIN_JOINT_GAP) * 2, ceil(1 / MIN_JOINT_GAP))

# A tile is 64 columns by 16 lines.
_TILE_COLUMN_BITS = 6
_TILE_LINE_BITS = 4
_MAX_TILES_KEPT = 128
# Where thousands of long stones meet, a tile is full long before they are all drawn.
_MAX_TILE_STONES = 1500
_MAX_TILE_CHARACTERS = 6000


class Plot:
    """A layout at `across` columns and `up` lines to a unit, with a cell for each stone's marker.

    No marker is in the cell left or right of another, where the cursor's brackets go. Joints
    stand at the centres of cells, or for `solid` lines at the centres of their halves.
    """

    def __init__(self, layout: Layout, across: float, up: float, solid: bool) -> None:
        self.routes = [scaled(route, across, up, solid=solid) for route in layout.routes]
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
    def tiles(self) -> "Tiles":
        return Tiles(self.routes, self.marked)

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


def scaled(route: Route, across: float, up: float, *, solid: bool) -> Route:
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


class Fitter:
    """Fits a position to viewports. It keeps the last plot, since most resizes change nothing."""

    def __init__(self, position: Position) -> None:
        self._layout = lay_out(position)
        self._shape = shape_of(position)
        self._plot = lru_cache(maxsize=1)(partial(Plot, self._layout))

    def fit(self, width: int, height: int, *, solid: bool, wide: bool) -> Plot:
        """Return the plot that fills the viewport, and overflows it only to stay readable."""
        layout = self._layout
        # A column on each side is kept for the cursor's brackets, and a line for the ground.
        columns = width - 3 - width // 40 * 2
        lines = height - 1 - (height + 2) // 20
        filling = columns / max(layout.width, 0.01), lines / max(layout.height, 0.01)
        if layout.placed:
            across, up = _in_proportion(*filling, wide)
            least_across, least_up = _ROOMY_PLACED
        else:
            across, up = _on_grid(*filling, self._shape)
            least_across, least_up = _ROOMY[self._shape]

        if len(layout.routes) <= _MAX_POLISHED_STONES:
            joints = len({route[end] for route in layout.routes for end in (0, -1)})
            for scale in [(across, up), *self._larger_scales(across, up, filling)]:
                plot = self._plot(*scale, solid)
                seldom_crossed = plot.crossed * 8 <= len(layout.routes)
                if len(plot.joints) == joints and not plot.displaced and seldom_crossed:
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


class Tiles:
    """A plot's lines, drawn a tile at a time and only when that tile is looked at."""

    def __init__(self, routes: Sequence[Route], marked: Mapping[GridPoint, int]) -> None:
        self._routes = routes
        self._marked = marked
        self._drawn: dict[tuple[int, int, _Stroke], _Tile] = {}
        # Each stone is indexed once, by its lower left corner, in a grid as coarse as it is long.
        grids: defaultdict[tuple[int, int], defaultdict[GridPoint, list[int]]]
        grids = defaultdict(lambda: defaultdict(list))
        for stone, route in enumerate(routes):
            left, right, bottom, top = bounding_box(route)
            wide = ((right - left) >> _TILE_COLUMN_BITS).bit_length()
            tall = ((top - bottom) >> _TILE_LINE_BITS).bit_length()
            corner = left >> (_TILE_COLUMN_BITS + wide), bottom >> (_TILE_LINE_BITS + tall)
            grids[wide, tall][corner].append(stone)
        self._grids = sorted(grids.items(), key=lambda item: sum(item[0]))

    def stones_at(self, cell: GridPoint, stroke: _Stroke) -> Sequence[tuple[int, str]]:
        """Return the stones that pass through `cell`, with their characters."""
        key = cell[0] >> _TILE_COLUMN_BITS, cell[1] >> _TILE_LINE_BITS, stroke
        if key not in self._drawn:
            if len(self._drawn) == _MAX_TILES_KEPT:
                oldest = next(iter(self._drawn))
                del self._drawn[oldest]
            self._drawn[key] = self._draw(*key)
        return self._drawn[key].get(cell, ())

    def _near(self, column: int, row: int) -> Iterator[int]:
        """Yield the stones that may touch that tile, the short ones first."""
        for (wide, tall), grid in self._grids:
            for left, down in product((0, 1), repeat=2):
                corner = (column >> wide) - left, (row >> tall) - down
                yield from grid.get(corner, ())

    def _draw(self, column: int, row: int, stroke: _Stroke) -> _Tile:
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
            characters = stroke(outline(route), window)
            for cell, text in characters.items():
                tile[cell].append((stone, text))
            count += len(characters)
            if count > _MAX_TILE_CHARACTERS:
                break
        return tile


def bounding_box(route: Route) -> tuple[int, int, int, int]:
    """Return the leftmost, rightmost, lowest and highest cells that a route's stroke may touch."""
    if len(route) == 2:
        (x0, y0), (x1, y1) = route
        left, right = (x0, x1) if x0 < x1 else (x1, x0)
        bottom, top = (y0, y1) if y0 < y1 else (y1, y0)
        return int(left), int(right), int(bottom + 0.5), int(top + 0.5)
    xs, ys = zip(*outline(route), strict=True)
    return floor(min(xs)), floor(max(xs)) + 1, floor(min(ys)), floor(max(ys)) + 1
