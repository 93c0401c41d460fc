"""A layout in terminal cells: the scale that fits a viewport, and a cell for every marker."""

from collections import Counter
from functools import cached_property, lru_cache, partial
from math import ceil, dist, floor

from hackenbush.drawing.layout import Caption, Layout, lay_out
from hackenbush.drawing.line_chars import EVERYWHERE, GridPoint, cell_of, thin_stroke
from hackenbush.drawing.manual import CLOSEST
from hackenbush.drawing.routes import Route, outline, point_on
from hackenbush.drawing.tiles import Tiles
from hackenbush.rules import Position, Shape, shape_of

_Scale = tuple[float, float]  # Columns and lines to a unit.

_MAX_POLISHED = 300  # Beyond this many stones, a marker takes the first cell that is free.
# How far along its stone a marker may stand, the best first.
_SHARES = (0.5, 0.56, 0.44, 0.62, 0.38, 0.68, 0.32, 0.75, 0.25, 0.85, 0.15)
_MAX_LINES = 12  # To a unit. A lone stone as tall as the screen would look absurd.
_GROWTH = ((1.34, 1), (1, 1.5), (1.34, 1.5), (2, 1.5), (2, 2))  # Tried on a crowded plot.
_SQUEEZES = (0.7, 0.8, 0.9, 1, 1.1)  # Lines to a column. A picture in proportion has 0.5.
# Scales that keep all joints in different cells and leave room between them.
_ROOMY: dict[str, _Scale] = {"rows": (3, 2), "trees": (4, 2), "graphs": (8, 4)}
_ROOMY_PLACED = (ceil(1 / CLOSEST) * 2, ceil(1 / CLOSEST))


class Plot:
    """A layout at `across` columns and `up` lines to a unit, with a cell for each stone's marker.

    No marker is in the cell left or right of another, where the cursor's brackets go. Joints
    stand at the centres of cells, or for `solid` lines at the centres of their halves.
    """

    def __init__(self, layout: Layout, across: float, up: float, solid: bool) -> None:
        self.routes = [scaled(route, across, up, solid=solid) for route in layout.routes]
        self.captions = [
            Caption(c.label, c.left * across, c.right * across) for c in layout.captions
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
        elif len(self.routes) <= _MAX_POLISHED:
            self._mark_best_cells()
        else:
            self._mark_first_free_cells()

        columns = [x for x, _ in self.marked] or [0]
        self.left = min(0, min(columns) - 1)
        self.right = max(ceil(layout.width * across - 0.5), max(columns) + 1)
        self.top = max([floor(layout.height * up + 0.5 + solid / 4), *(y for _, y in self.marked)])

    @cached_property
    def tiles(self) -> Tiles:
        return Tiles(self.routes, self.marked)

    def _mark_best_cells(self) -> None:
        """Prefer the middle of a stone, a cell squarely on it, and one that it has to itself."""
        strokes = [thin_stroke(outline(route), EVERYWHERE) for route in self.routes]
        stones_through = Counter(cell for stroke in strokes for cell in stroke)
        # Short stones have the fewest cells to choose from.
        for stone in sorted(range(len(strokes)), key=lambda stone: len(strokes[stone])):
            choices = []
            for rank, share in enumerate(_SHARES):
                point = point_on(self.routes[stone], share)
                cell = x, y = cell_of(point)
                if self._is_free(cell):
                    crossed = stones_through[cell] > (cell in strokes[stone])
                    cramped = (x - 1, y) in self.joints or (x + 1, y) in self.joints
                    cost = rank / 6 + _off_line(cell, self.routes[stone], share) + cramped / 3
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
                if self._is_free(cell := cell_of(point_on(route, share))):
                    self._mark(stone, cell)
                    break
            else:
                self._displace(stone)

    def _displace(self, stone: int) -> None:
        """Take the next free cell to the right, and bend the stone through it."""
        route = self.routes[stone]
        x, y = cell_of(point_on(route, 0.5))
        y, passed = max(1, y), []
        while not self._is_free((x, y)):
            passed.append((x, y))
            x = self._skips.get((x, y), x + 1)
        self._skips.update(dict.fromkeys(passed, x))
        self.routes[stone] = (route[0], (x, y), route[-1])
        self.displaced += 1
        self._mark(stone, (x, y))

    def _is_free(self, cell: GridPoint) -> bool:
        (x, y), marked = cell, self.marked
        taken = cell in marked or (x - 1, y) in marked or (x + 1, y) in marked
        return y > 0 and not taken and cell not in self.joints

    def _mark(self, stone: int, cell: GridPoint) -> None:
        self.markers[stone] = cell
        self.marked[cell] = stone


def scaled(route: Route, across: float, up: float, *, solid: bool) -> Route:
    """The route in cells. Only an end on the ground is in the ground's line."""
    # The ground is the upper half of its line.
    step, lift = (0.5, 0.25) if solid else (1, 0)
    (x0, y0), (x1, y1) = route[0], route[-1]
    start = floor(x0 * across + 0.5), (floor(y0 * up / step + 0.5) or y0 > 0) * step + lift
    end = floor(x1 * across + 0.5), (floor(y1 * up / step + 0.5) or y1 > 0) * step + lift
    if len(route) == 2:
        return start, end
    return start, *((x * across, y * up + lift) for x, y in route[1:3]), end


def _off_line(cell: GridPoint, route: Route, share: float) -> float:
    """How far the cell's centre is from the route's tangent, in columns."""
    (x0, y0), (x1, y1) = point_on(route, share), point_on(route, share + 0.01)
    area = abs((x1 - x0) * (cell[1] - y0) - (y1 - y0) * (cell[0] - x0)) * 2
    return area / (dist((x0, y0 * 2), (x1, y1 * 2)) or 1)


class Fitter:
    """Fits a position to viewports. It keeps the last plot, since most resizes change nothing."""

    def __init__(self, position: Position) -> None:
        self._layout, self._shape = lay_out(position), shape_of(position)
        self._plot = lru_cache(maxsize=1)(partial(Plot, self._layout))

    def fit(self, width: int, height: int, *, solid: bool, wide: bool) -> Plot:
        """The plot that fills the viewport, and overflows it only to stay readable."""
        layout, shape = self._layout, self._shape
        # A column on each side is kept for the cursor's brackets, and a line for the ground.
        columns, lines = width - 3 - width // 40 * 2, height - 1 - (height + 2) // 20
        most = columns / max(layout.width, 0.01), lines / max(layout.height, 0.01)
        across, up = _in_proportion(*most, wide) if layout.placed else _on_grid(*most, shape)

        def overflow(scale: _Scale) -> float:
            return max(1, scale[0] / max(most[0], 0.01)) * max(1, scale[1] / max(most[1], 0.01))

        if len(layout.routes) <= _MAX_POLISHED:
            grown: list[_Scale] = [
                (round(across * wider), up * taller) for wider, taller in _GROWTH
            ]
            if layout.captions and layout.placed:
                # Seeing all the terms of a sum at once matters more than their proportions.
                grown += [(across, min(most[1], across * share)) for share in _SQUEEZES]
            joints = len({route[end] for route in layout.routes for end in (0, -1)})
            for scale in [(across, up), *sorted(grown, key=overflow)]:
                plot = self._plot(*scale, solid)
                distinct = len(plot.joints) == joints
                if distinct and not plot.displaced and plot.crossed * 8 <= len(layout.routes):
                    return plot
        least_across, least_up = _ROOMY_PLACED if layout.placed else _ROOMY[shape]
        return self._plot(max(across, least_across), max(up, least_up), solid)


def _in_proportion(across: float, up: float, wide: bool) -> _Scale:
    """A scale that keeps the proportions to within a fifth, unless it may be `wide`."""
    # A cell is twice as tall as it is wide.
    lines = max(1.5, min(across / 2, up, _MAX_LINES * 1.5))
    return min(max(across, lines * 2), lines * (4 if wide else 2.4)), min(
        max(up, lines), lines * 1.2
    )


def _on_grid(across: float, up: float, shape: Shape) -> _Scale:
    """A scale in whole numbers, so that equal stones look equal, unless every line is needed."""
    # Rows can do without their joints, as stacks of markers, if that saves scrolling.
    lines: float = 1 if shape == "rows" and 1 <= up < 2 else max(2, min(floor(up), _MAX_LINES))
    if shape != "rows" and 2 < up < 4:
        lines = up
    columns = max(3, floor(min(across, max(8, lines * 3))))
    if columns > 4:
        columns -= columns % 2  # Joints stand on half units.
    return columns, min(lines, columns)
