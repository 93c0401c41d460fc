"""Finding room in a figure for each stone's name. Lengths are in pixels, and y grows down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import ceil, dist, floor

from hackenbush.layout.routes import Point, Route, point_on

LABEL_SIZE = 13
_GAP = 6  # From the middle of a stone's line to the edge of its label.
_CLEAR = 15  # Whatever is nearer than this to a label's centre line crowds it.
_MOST_FITTED = 1000  # Beyond this many stones, each label takes its first choice of place.
_MOST_COMPARED = 50  # A square of the page with this many points is simply full.


def place_labels(routes: Sequence[Route], reaches: Sequence[float]) -> Iterator[Point]:
    """The middle of each stone's label, in the least crowded of a few places beside it.

    `reaches` has how far each label extends on either side of its middle.
    """
    fit, drawn = len(routes) <= _MOST_FITTED, _DrawnPoints()
    for index, route in enumerate(routes if fit else ()):
        steps = min(max(12, ceil(dist(route[0], route[-1]) / _GAP)), 60)
        drawn.add([point_on(route, step / steps) for step in range(steps + 1)], index)
    for index, (route, reach) in enumerate(zip(routes, reaches, strict=True)):
        places = _places_beside(route, reach)
        best = min(places, key=partial(drawn.crowding, stone=index)) if fit else next(places)
        drawn.add(best, index)
        yield best[0]


def _places_beside(route: Route, reach: float) -> Iterator[list[Point]]:
    """Where a label might go, the best first: its middle, and a point toward either end."""
    for share, side in product((0.5, 0.65, 0.35), (1, -1)):
        here = complex(*point_on(route, share))
        along = complex(*point_on(route, share + 0.01)) - here
        out = along / (abs(along) or 1) * 1j * side
        middle = here + out * (_GAP + reach * abs(out.real) + LABEL_SIZE / 2 * abs(out.imag))
        yield [(middle.real + reach * t, min(middle.imag, -LABEL_SIZE)) for t in (0, -0.7, 0.7)]


class _DrawnPoints:
    """Points along what is drawn so far, each with the stone that it belongs to."""

    def __init__(self) -> None:
        self._squares: defaultdict[tuple[int, int], list[tuple[Point, int]]] = defaultdict(list)

    def add(self, points: Sequence[Point], stone: int) -> None:
        for x, y in points:
            self._squares[floor(x / _CLEAR / 2), floor(y / _CLEAR / 2)].append(((x, y), stone))

    def crowding(self, points: Sequence[Point], stone: int) -> float:
        """How much the lines and labels of other stones crowd these points."""
        total = 0.0
        for x, y in points:
            column, row = floor(x / _CLEAR / 2 - 0.5), floor(y / _CLEAR / 2 - 0.5)
            for square in product((column, column + 1), (row, row + 1)):
                for other, owner in self._squares.get(square, ())[:_MOST_COMPARED]:
                    if owner != stone:
                        total += max(0, _CLEAR - dist((x, y), other))
        return total
