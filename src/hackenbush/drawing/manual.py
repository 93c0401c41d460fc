"""The layout of the parts whose text gave places to some joints, in `at` lines."""

from cmath import phase, rect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from math import ceil, dist, floor, frexp, ldexp, pi, tau

from hackenbush.drawing.automatic import arrange, renumbered
from hackenbush.drawing.routes import Ends, Point, Route, distance_to, route_stones
from hackenbush.rules import GROUND

CLOSEST = 0.15  # Two joints are this far apart at least, in x or in y.
_MAX_GAP_WIDTH = 12  # A longer empty stretch is shortened to this.
_GRAZE = 0.07  # A stone that passes a joint this closely would seem to end there.
_MAX_LENGTH_TO_CHECK = 40  # A longer stone is bowed without a look for joints in its way.


def route_placed(parts: Sequence[Sequence[Ends]], places: Mapping[int, Point]) -> list[Route]:
    """The routes of all the stones, a part after another."""
    ends = [pair for part in parts for pair in part]
    joints = _in_units(ends, places)
    for part in parts:
        _place_the_rest(part, joints)
    grid = _JointGrid()
    joints = {joint: grid.add(point) for joint, point in joints.items()}
    return route_stones(ends, joints, _loop_tips(ends, joints), grid.blocks)


def _in_units(ends: Sequence[Ends], places: Mapping[int, Point]) -> dict[int, Point]:
    """The same picture, above the ground, with a typical stone one unit long."""
    used = {joint: places[joint] for pair in ends for joint in pair if joint in places}
    # Differences between the largest floats would overflow.
    exponent = max(0, frexp(max(abs(value) for point in used.values() for value in point))[1])
    used = {joint: (ldexp(x, -exponent), ldexp(y, -exponent)) for joint, (x, y) in used.items()}

    ground_x, ground_y = used.pop(GROUND, (None, 0.0))
    lowest = min(y for _, y in used.values())
    lengths = [dist(used[one], used[other]) for one, other in ends if one in used and other in used]
    if lowest > ground_y:
        lengths += [used[top][1] - ground_y for foot, top in ends if foot == GROUND and top in used]
    lengths = sorted(length for length in lengths if length)
    unit = lengths[len(lengths) // 2] if lengths else ldexp(1, -exponent)

    xs = _rescaled([x for x, _ in used.values()] + ([] if ground_x is None else [ground_x]), unit)
    ys = _rescaled([y for _, y in used.values()] + [min(ground_y, lowest)], unit)
    lift = 1 if ground_y >= lowest else max(0, 2 * CLOSEST - ys[lowest])
    joints = {} if ground_x is None else {GROUND: (xs[ground_x], 0.0)}
    return joints | {joint: (xs[x], ys[y] + lift) for joint, (x, y) in used.items()}


def _rescaled(coordinates: Iterable[float], unit: float) -> dict[float, float]:
    """Each coordinate in units from the least, with vast empty stretches cut short."""
    values = sorted(set(coordinates))
    scaled = {values[0]: 0.0}
    for before, value in pairwise(values):
        scaled[value] = scaled[before] + min((value - before) / unit, _MAX_GAP_WIDTH)
    return scaled


def _place_the_rest(part: Sequence[Ends], joints: dict[int, Point]) -> None:
    """Place the other joints around the placed ones, as the automatic layout would."""
    if all(joint in joints or joint == GROUND for pair in part for joint in pair):
        return
    local, numbers = renumbered(part)
    shape = {numbers[joint]: point for joint, point in arrange(local, 0)[0].items()}
    neighbors: defaultdict[int, dict[int, None]] = defaultdict(dict)
    for one, other in part:
        if one != GROUND:
            neighbors[one][other] = neighbors[other][one] = None

    queue = [joint for joint in shape if joint in joints]
    for anchor in queue:
        for joint in neighbors[anchor]:
            if joint in joints:
                continue
            anchors = [other for other in neighbors[joint] if other in joints]
            x, y = (
                shape[joint][axis]
                + sum(joints[other][axis] - shape[other][axis] for other in anchors) / len(anchors)
                for axis in (0, 1)
            )
            joints[joint] = x, max(y, 0.5)
            queue.append(joint)


def _loop_tips(ends: Sequence[Ends], joints: Mapping[int, Point]) -> dict[int, list[Point]]:
    """The tips of each joint's loops, fanned out in the widest angle between its other stones."""
    loops = Counter(one for one, other in ends if one == other)
    taken: dict[int, list[float]] = {joint: [] for joint in loops}
    for pair in ends:
        for here, there in (pair, pair[::-1]):
            if here in loops and here != there:
                x, y = joints[here]
                far = joints.get(there, (x, 0))
                taken[here].append(phase(complex(far[0] - x, far[1] - y)))

    tips = {}
    for joint, count in loops.items():
        (x, y), length = joints[joint], max(0.8, count / 6)
        angles = sorted([*taken[joint], -pi / 2] if y < length else taken[joint])
        start, stop = max(pairwise([*angles, angles[0] + tau]), key=lambda gap: gap[1] - gap[0])
        step = (stop - start) / (count + 1)
        reaches = [rect(length, start + step * index) for index in range(1, count + 1)]
        tips[joint] = [(x + reach.real, y + reach.imag) for reach in reaches]
    return tips


class _JointGrid:
    """The joints placed so far, indexed by the unit square that they stand in."""

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int], list[Point]] = {}
        # Where the last search from a point ended, so that later joints there need not repeat it.
        self._skips: dict[tuple[int, int], float] = {}

    def add(self, point: Point) -> Point:
        """Put a joint at `point`, or to its right if that is taken, and return where it went."""
        (x, y), passed = point, []
        while any(
            abs(x - other_x) < CLOSEST and abs(y - other_y) < CLOSEST
            for other_x, other_y in self._around((x, y), (x, y), CLOSEST)
        ):
            passed.append((round(x), round(y / CLOSEST)))
            x = max(round(x) + 1, self._skips.get(passed[-1], x))
        self._skips.update(dict.fromkeys(passed, x))
        self._squares.setdefault((floor(x), floor(y)), []).append((x, y))
        return x, y

    def blocks(self, start: Point, end: Point) -> bool:
        """Whether a joint is in the way, as one always is when two straight stones overlap."""
        pieces = ceil(dist(start, end) / 2)
        if pieces * 2 > _MAX_LENGTH_TO_CHECK:
            return True
        dx, dy = (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
        stops = [(start[0] + dx * index, start[1] + dy * index) for index in range(pieces + 1)]
        return any(
            joint != start and joint != end and distance_to(joint, start, end) < _GRAZE
            for one, other in pairwise(stops)
            for joint in self._around(one, other, _GRAZE)
        )

    def _around(self, one: Point, other: Point, margin: float) -> list[Point]:
        columns, rows = (
            range(floor(min(a, b) - margin), floor(max(a, b) + margin) + 1)
            for a, b in zip(one, other, strict=True)
        )
        return [p for square in product(columns, rows) for p in self._squares.get(square, ())]
