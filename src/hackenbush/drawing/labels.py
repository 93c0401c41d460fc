"""Finding room in a figure for each stone's name. Lengths are in pixels, and y grows down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, floor, inf
from typing import NamedTuple

from hackenbush.drawing.routes import Point, Route, point_on

LABEL_SIZE = 13
_GAP = 6  # From the middle of a stone's line to the edge of its label.
_CLEAR = 15  # Whatever is nearer than this to a label's centre line crowds it.
_SQUARE = 2 * _CLEAR
_NEAR_MIDDLE, _NEAR_ENDS = (0.5, 0.65, 0.35), (0.8, 0.2, 0.95)  # Shares of a stone's length.
_FARTHER = 1.2  # Every other stone should be this many times as far from a label as its own.
_MAX_FITTED = 1000  # Beyond this many stones, each label takes its first choice of place.
_MAX_COMPARED = 50  # A square of the page with this many points is simply full.


class _Place(NamedTuple):
    """Where a label might go."""

    points: list[Point]  # Its middle, and a point toward either end.
    distance: float  # From its middle to its stone.


class LabelPlacer:
    """Places the stones' labels. `reaches` has how far each extends either side of its middle."""

    def __init__(self, routes: Sequence[Route], reaches: Sequence[float]) -> None:
        self._stones = list(zip(routes, reaches, strict=True))
        self._lines = _DrawnPoints()
        for stone, route in enumerate(routes if len(routes) <= _MAX_FITTED else ()):
            steps = min(max(12, ceil(dist(route[0], route[-1]) / _GAP)), 60)
            self._lines.add([point_on(route, step / steps) for step in range(steps + 1)], stone)

    def has_room(self) -> bool:
        """Whether each label has a place where it cannot be taken for another stone's."""
        return all(map(self._unambiguous, range(len(self._stones))))

    def middles(self) -> Iterator[Point]:
        """The middle of each label, in the least crowded of its places."""
        if len(self._stones) > _MAX_FITTED:
            yield from (next(_places_beside(*stone)).points[0] for stone in self._stones)
            return
        lines, labels = self._lines, _DrawnPoints()
        for stone, (route, reach) in enumerate(self._stones):
            places = [p.points for p in self._unambiguous(stone) or _places_beside(route, reach)]
            best = min(places, key=lambda p: lines.crowding(p, stone) + labels.crowding(p, stone))
            labels.add(best, stone)
            yield best[0]

    def _unambiguous(self, stone: int) -> list[_Place]:
        for shares in (_NEAR_MIDDLE, _NEAR_ENDS):
            if places := [
                place
                for place in _places_beside(*self._stones[stone], shares)
                if self._lines.nearest(place.points[0], stone) >= place.distance * _FARTHER
            ]:
                return places
        return []


def _places_beside(
    route: Route, reach: float, shares: Sequence[float] = _NEAR_MIDDLE
) -> Iterator[_Place]:
    for share, side in product(shares, (1, -1)):
        here = complex(*point_on(route, share))
        along = complex(*point_on(route, share + 0.01)) - here
        out = along / (abs(along) or 1) * 1j * side
        distance = _GAP + reach * abs(out.real) + LABEL_SIZE / 2 * abs(out.imag)
        middle = here + out * distance
        y = min(middle.imag, -LABEL_SIZE)
        yield _Place([(middle.real + reach * t, y) for t in (0, -0.7, 0.7)], distance)


class _DrawnPoints:
    """Points along what is drawn so far, each with the stone that it belongs to."""

    def __init__(self) -> None:
        self._squares: defaultdict[tuple[int, int], list[tuple[Point, int]]] = defaultdict(list)

    def add(self, points: Sequence[Point], stone: int) -> None:
        for x, y in points:
            self._squares[floor(x / _SQUARE), floor(y / _SQUARE)].append(((x, y), stone))

    def crowding(self, points: Sequence[Point], stone: int) -> float:
        """How much the points of other stones crowd these."""
        gaps = (gap for point in points for gap in self._distances(point, stone, _CLEAR))
        return sum(max(0, _CLEAR - gap) for gap in gaps)

    def nearest(self, point: Point, stone: int) -> float:
        """The distance to another stone, or infinity if none is near."""
        return min(self._distances(point, stone, _SQUARE), default=inf)

    def _distances(self, point: Point, stone: int, radius: float) -> Iterator[float]:
        """The distances to other stones' points: all that are within `radius`, and some more."""
        spans = (range(floor((c - radius) / _SQUARE), ceil((c + radius) / _SQUARE)) for c in point)
        for column, row in product(*spans):
            for other, owner in self._squares.get((column, row), ())[:_MAX_COMPARED]:
                if owner != stone:
                    yield dist(point, other)
