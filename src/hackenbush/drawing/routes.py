"""The lines that stones follow. The unit is the length of a typical stone, and y grows upward."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import dist

from hackenbush.rules import GROUND

Point = tuple[float, float]
Ends = tuple[int, int]  # The two joints of a stone.
# The two ends of a straight line, or the four control points of a cubic Bézier curve.
Route = tuple[Point, ...]

_PARALLEL_GAP = 0.75  # The distance between the middles of parallel stones.
_CURVE_SEGMENTS = 12


def point_on(route: Route, share: float) -> Point:
    """Return the point that lies `share` of the way from the route's start, between 0 and 1."""
    if len(route) == 2:
        (x0, y0), (x1, y1) = route
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = route
    rest = 1 - share
    a = rest**3
    b = 3 * rest * rest * share
    c = 3 * rest * share * share
    d = share**3
    return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3


def outline(route: Route) -> Route:
    """Return the corners of a polyline that follows the route. Only a curve needs converting."""
    if len(route) != 4:
        return route
    between = [point_on(route, step / _CURVE_SEGMENTS) for step in range(1, _CURVE_SEGMENTS)]
    return route[0], *between, route[-1]


def distance_to(point: Point, start: Point, end: Point) -> float:
    """Return the distance from `point` to the segment between `start` and `end`."""
    here = complex(*point) - complex(*start)
    along = complex(*end) - complex(*start)
    share = min(1, max(0, (here / along).real)) if along else 0
    return abs(here - share * along)


def route_stones(
    ends: Sequence[Ends],
    joints: Mapping[int, Point],
    tips: Mapping[int, Sequence[Point]],
    blocked: Callable[[Point, Point], bool],
) -> list[Route]:
    """Return a route for each stone between joints that have their places, no two routes alike.

    `tips` has the far point of each loop on a joint, and `blocked` forbids a straight line.
    Unless the ground is one of `joints`, each stone that stands on it has a foot of its own.
    """
    bundles: dict[Ends, Iterator[Route]] = {}
    for (one, other), count in Counter(ends).items():
        end = joints[other]
        if one == other:
            bundle = [_loop(end, tip) for tip in tips[one]]
        elif one == GROUND and GROUND not in joints:
            feet = [(end[0] + index - (count - 1) / 2, 0) for index in range(count)]
            bundle = [_bundle(foot, end, 1, blocked(foot, end))[0] for foot in feet]
        else:
            start = joints[one]
            bundle = _bundle(start, end, count, blocked(start, end))
        bundles[one, other] = iter(bundle)
    return [next(bundles[pair]) for pair in ends]


def _bundle(start: Point, end: Point, count: int, blocked: bool) -> list[Route]:
    """Return the routes of `count` parallel stones."""
    if count == 1 and not blocked:
        return [(start, end)]
    if not blocked:
        middle = (count - 1) / 2
        both_sides = [_bow(start, end, (index - middle) * _PARALLEL_GAP) for index in range(count)]
        if all(y >= 0 for _, y in both_sides[0]):
            return both_sides
    # Longer stones bow farther, so that those along one line nest.
    least = min(0.25 + dist(start, end) / 10, 0.75)
    return [_bow(start, end, least + index * _PARALLEL_GAP) for index in range(count)]


def _bow(start: Point, end: Point, height: float) -> Route:
    """Return a curve whose middle is `height` off the straight line: above it, or to its right."""
    if not height:
        return start, end
    (x0, y0), (x1, y1) = start, end
    reach = height * 4 / 3 / dist(start, end)
    if x1 < x0 or (x1 == x0 and y0 < y1):
        reach = -reach
    along_x = (x1 - x0) / 5
    along_y = (y1 - y0) / 5
    out_x = (y0 - y1) * reach
    out_y = (x1 - x0) * reach
    near_start = x0 + along_x + out_x, y0 + along_y + out_y
    near_end = x1 - along_x + out_x, y1 - along_y + out_y
    return start, near_start, near_end, end


def _loop(joint: Point, tip: Point) -> Route:
    """Return a closed curve from `joint` that reaches `tip` halfway round."""
    x, y = joint
    dx = (tip[0] - x) * 4 / 3
    dy = (tip[1] - y) * 4 / 3
    wide = 0.9 * min(1, 1 / dist(joint, tip))
    out = x + dx - dy * wide, max(0, y + dy + dx * wide)
    back = x + dx + dy * wide, max(0, y + dy - dx * wide)
    return joint, out, back, joint
