"""The lines of a picture, drawn a tile at a time and only when that tile is looked at."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import floor

from hackenbush.drawing.line_chars import GridPoint, Window, cell_of
from hackenbush.drawing.routes import Route, outline

Stroke = Callable[[Route, Window], dict[GridPoint, str]]
# For each cell, the stones that pass through it and their characters, or "" if they end there.
_Tile = dict[GridPoint, list[tuple[int, str]]]

_COLUMN_BITS, _LINE_BITS = 6, 4  # A tile is 64 columns by 16 lines.
_TILES_KEPT = 128
# Where thousands of long stones meet, the tile is full long before they are all drawn.
_MAX_STONES, _MAX_CHARACTERS = 1500, 6000


class Tiles:
    """A cache of drawn tiles, with an index that finds the stones near a tile."""

    def __init__(self, routes: Sequence[Route], marked: Mapping[GridPoint, int]) -> None:
        self._routes, self._marked = routes, marked
        self._drawn: dict[tuple[int, int, Stroke], _Tile] = {}
        # Each stone is indexed once, by its lower left corner, in a grid as coarse as it is long.
        grids: defaultdict[tuple[int, int], defaultdict[GridPoint, list[int]]]
        grids = defaultdict(lambda: defaultdict(list))
        for stone, route in enumerate(routes):
            left, right, bottom, top = bounding_box(route)
            wide = ((right - left) >> _COLUMN_BITS).bit_length()
            tall = ((top - bottom) >> _LINE_BITS).bit_length()
            corner = left >> (_COLUMN_BITS + wide), bottom >> (_LINE_BITS + tall)
            grids[wide, tall][corner].append(stone)
        self._grids = sorted(grids.items(), key=lambda item: sum(item[0]))

    def stones_at(self, cell: GridPoint, stroke: Stroke) -> Sequence[tuple[int, str]]:
        """The stones that pass through `cell` with their characters."""
        key = cell[0] >> _COLUMN_BITS, cell[1] >> _LINE_BITS, stroke
        if key not in self._drawn:
            if len(self._drawn) == _TILES_KEPT:
                del self._drawn[next(iter(self._drawn))]
            self._drawn[key] = self._draw(*key)
        return self._drawn[key].get(cell, ())

    def _near(self, column: int, row: int) -> Iterator[int]:
        """The stones that may touch that tile, the short ones first."""
        for (wide, tall), grid in self._grids:
            for left, down in product((0, 1), repeat=2):
                yield from grid.get(((column >> wide) - left, (row >> tall) - down), ())

    def _draw(self, column: int, row: int, stroke: Stroke) -> _Tile:
        xs = range(column << _COLUMN_BITS, (column + 1) << _COLUMN_BITS)
        ys = range(row << _LINE_BITS, (row + 1) << _LINE_BITS)
        marked = [self._marked[cell] for cell in product(xs, ys) if cell in self._marked]
        tile: _Tile = defaultdict(list)
        count = 0
        for stone in dict.fromkeys([*marked, *islice(self._near(column, row), _MAX_STONES)]):
            route = self._routes[stone]
            characters = stroke(outline(route), Window(xs[0], xs[-1], ys[0], ys[-1]))
            for x, y in (cell_of(route[0]), cell_of(route[-1])):
                if x in xs and y in ys:
                    tile[x, y].append((stone, ""))
            for cell, text in characters.items():
                tile[cell].append((stone, text))
            count += len(characters)
            if count > _MAX_CHARACTERS:
                break
        return tile


def bounding_box(route: Route) -> tuple[int, int, int, int]:
    """The leftmost, rightmost, lowest and highest cells that a route's stroke may touch."""
    if len(route) == 2:
        (x0, y0), (x1, y1) = route
        left, right = (x0, x1) if x0 < x1 else (x1, x0)
        bottom, top = (y0, y1) if y0 < y1 else (y1, y0)
        return int(left), int(right), int(bottom + 0.5), int(top + 0.5)
    xs, ys = zip(*outline(route), strict=True)
    return floor(min(xs)), floor(max(xs)) + 1, floor(min(ys)), floor(max(ys)) + 1
