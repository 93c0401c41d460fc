"""A plot's lines, drawn a tile at a time and only when a tile is looked at."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from math import floor

from hackenbush.picture.geometry import Route, outline
from hackenbush.picture.pens import Spot, Window
from hackenbush.picture.plot import Plot

Pen = Callable[[Route, Window], dict[Spot, str]]
# The stones that pass through a cell with their characters, the best claim first. A joint has "".
Claims = list[tuple[int, str]]

_COLUMN_BITS, _LINE_BITS = 6, 4
_TILES_KEPT = 128
# Where thousands of long stones meet, the tile is solid ink long before they are all drawn.
_MOST_TRIED, _MOST_DRAWN = 4000, 700


class Tiles:
    def __init__(self, plot: Plot, pen: Pen) -> None:
        self._plot, self._pen = plot, pen
        self._drawn: dict[Spot, dict[Spot, Claims]] = {}
        # A stone is filed once, by its lower left corner, in a grid as coarse as it is long.
        grids: defaultdict[Spot, defaultdict[Spot, list[int]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for stone, route in enumerate(plot.routes):
            left, right, bottom, top = reach(route)
            wide = ((right - left) >> _COLUMN_BITS).bit_length()
            tall = ((top - bottom) >> _LINE_BITS).bit_length()
            grids[wide, tall][left >> (_COLUMN_BITS + wide), bottom >> (_LINE_BITS + tall)].append(
                stone
            )
        self._grids = sorted(grids.items(), key=lambda item: sum(item[0]))

    def claims(self, spot: Spot) -> Sequence[tuple[int, str]]:
        tile = spot[0] >> _COLUMN_BITS, spot[1] >> _LINE_BITS
        if tile not in self._drawn:
            if len(self._drawn) == _TILES_KEPT:
                del self._drawn[next(iter(self._drawn))]
            self._drawn[tile] = self._draw(*tile)
        return self._drawn[tile].get(spot, ())

    def _draw(self, column: int, row: int) -> dict[Spot, Claims]:
        xs = range(column << _COLUMN_BITS, (column + 1) << _COLUMN_BITS)
        ys = range(row << _LINE_BITS, (row + 1) << _LINE_BITS)
        window = Window(xs[0], xs[-1], ys[0], ys[-1])
        marked = self._plot.marked
        stones = dict.fromkeys([marked[spot] for spot in product(xs, ys) if spot in marked])
        stones.update(dict.fromkeys(islice(self._near(column, row), _MOST_TRIED)))

        strokes = ((stone, self._stroke(stone, window)) for stone in stones)
        cells: defaultdict[Spot, Claims] = defaultdict(list)
        for stone, stroke in islice((pair for pair in strokes if pair[1]), _MOST_DRAWN):
            for spot, text in stroke.items():
                cells[spot].append((stone, text))
        for claims in cells.values():
            if len(claims) > 1:
                claims.sort(key=lambda claim: (-_weight(claim[1]), claim[0]))
        return cells

    def _stroke(self, stone: int, window: Window) -> dict[Spot, str]:
        route = self._plot.routes[stone]
        stroke = self._pen(outline(route), window)
        for x, y in (route[0], route[-1]):
            if window.left <= x <= window.right and window.bottom <= y <= window.top:
                stroke[int(x), int(y)] = ""
        return stroke

    def _near(self, column: int, row: int) -> Iterator[int]:
        """The stones that may touch a tile, the short ones first."""
        for (wide, tall), grid in self._grids:
            for left, down in product((0, 1), repeat=2):
                yield from grid.get(((column >> wide) - left, (row >> tall) - down), ())


def reach(route: Route) -> tuple[int, int, int, int]:
    """The leftmost, rightmost, lowest and highest cells that a pen may touch along a route."""
    if len(route) == 2:
        (x0, y0), (x1, y1) = route
        left, right = (x0, x1) if x0 < x1 else (x1, x0)
        bottom, top = (y0, y1) if y0 < y1 else (y1, y0)
        return int(left), int(right), int(bottom), int(top)
    xs, ys = zip(*outline(route), strict=True)
    return floor(min(xs)), floor(max(xs)) + 1, floor(min(ys)), floor(max(ys)) + 1


def _weight(text: str) -> int:
    """Of the stones that share a cell, the one with the most ink there is shown."""
    if not text:
        return 10
    return (ord(text) & 0xFF).bit_count() if "⠀" <= text <= "⣿" else 9
