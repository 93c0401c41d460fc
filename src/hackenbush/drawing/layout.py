"""The layout of a whole position: its parts side by side, with joints where `at` lines put them.

A part that has no placed joint is left to `auto_layout.py`.
"""

from cmath import phase, rect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise, product
from math import ceil, dist, floor, frexp, isfinite, ldexp, pi, tau
from typing import NamedTuple

from hackenbush.drawing.auto_layout import arrange, renumbered, route_part
from hackenbush.drawing.routes import Ends, Point, Route, distance_to, outline, route_stones
from hackenbush.rules import GROUND, Position, Summand, part_letter, places_of, summands_of, walk_of

MIN_JOINT_GAP = 0.15  # Two joints are this far apart at least, in x or in y.

_TERM_GAP = 0.5  # The extra gap between labelled terms, so that each is seen as one.
_MAX_GAP_WIDTH = 12  # A longer empty stretch is shortened to this.
_MAX_PLACE = 10_000  # A place that is farther out is not taken as it is.
_GRAZE = 0.07  # A stone that passes a joint this closely would seem to end there.
_MAX_LENGTH_TO_CHECK = 40  # A longer stone is bowed without a look for joints in its way.


class Term(NamedTuple):
    """The label of one term of a sum, and the stretch of ground that the term covers."""

    label: str
    left: float
    right: float


@dataclass(frozen=True)
class Layout:
    """A route for each stone, in name order, between x = 0 and `width` and above y = 0."""

    routes: Sequence[Route]
    width: float
    height: float
    placed: bool  # Whether the text placed any joint, so that the proportions must be kept.
    terms: Sequence[Term] = ()


class _Block(NamedTuple):
    """Routes that move sideways as one, and how far they reach."""

    routes: list[Route]
    left: float
    right: float
    top: float
    placed: bool


def lay_out(position: Position) -> Layout:
    """Lay out the parts side by side. The terms of a sum keep their order and their pictures."""
    ends = [stone.ends for stone in position.stones]
    tries = _tries_for(len(ends))

    @cache  # Many parts are alike.
    def block_of(part: tuple[Ends, ...]) -> _Block:
        return _measured(route_part(part, tries), placed=False)

    routes: list[Route] = [()] * len(ends)
    terms = []
    placed = False
    next_left = 0.0
    width = 0.0
    height = 0.0
    for summand, parts in _parts_by_summand(position):
        term_left = next_left
        for stones, block in _blocks(parts, ends, summand.places, block_of):
            shift = next_left - block.left
            for stone, route in zip(stones, block.routes, strict=True):
                routes[stone] = tuple([(x + shift, y) for x, y in route]) if shift else route
            placed = placed or block.placed
            width = block.right + shift
            height = max(height, block.top)
            next_left = ceil(width * 2 - 0.1) / 2 + 1  # On a half unit.
        if summand.label:
            terms.append(Term(summand.label, term_left, width))
            next_left += _TERM_GAP
    return Layout(routes, width, height, placed, terms)


def lay_out_as_placed(position: Position) -> Layout | None:
    """Lay out the joints at their places, even left of x = 0. None if one has no good place."""
    ends = [stone.ends for stone in position.stones]
    places = places_of(position)
    joints = {joint for pair in ends for joint in pair} - {GROUND}
    if not ends or (GROUND, GROUND) in ends or joints != places.keys():
        return None
    if not all(abs(x) < _MAX_PLACE and 0 < y < _MAX_PLACE for x, y in places.values()):
        return None
    block = _measured(_routes_between(ends, places), placed=True)
    return Layout(block.routes, block.right, block.top, placed=True)


def _tries_for(stones: int) -> int:
    """Return the tries at removing crossings: fewer in a large position, so time stays linear."""
    if stones > 3000:
        return 0
    return max(1, min(12, 600 // max(1, stones)))


def _parts_by_summand(position: Position) -> list[tuple[Summand, list[list[int]]]]:
    """Return each summand that still has a part, with its parts. What is no sum is one summand."""
    parts = walk_of(position).parts()
    summands = summands_of(position)
    if not summands:
        return [(Summand("", frozenset(), places_of(position)), parts)]
    index_of = {letter: n for n, summand in enumerate(summands) for letter in summand.letters}
    groups = groupby(parts, lambda part: index_of[part_letter(position.stones[part[0]])])
    return [(summands[index], list(group)) for index, group in groups]


def _blocks(
    parts: list[list[int]],
    ends: Sequence[Ends],
    places: Mapping[int, Point],
    block_of: Callable[[tuple[Ends, ...]], _Block],
) -> list[tuple[list[int], _Block]]:
    """Lay out the parts with placed joints as one block, then each other, each with its stones."""
    places = {joint: at for joint, at in places.items() if all(map(isfinite, at))}
    placed_joints = places.keys() - {GROUND}
    placed_parts = []
    placed_stones = []
    blocks = []
    for part in parts:
        pairs = [ends[stone] for stone in part]
        if placed_joints and not all(map(placed_joints.isdisjoint, pairs)):
            placed_parts.append(pairs)
            placed_stones += part
        else:
            shape, _ = renumbered(pairs)
            blocks.append((part, block_of(shape)))
    if placed_parts:
        routes = _route_placed(placed_parts, places)
        blocks.insert(0, (placed_stones, _measured(routes, placed=True)))
    return blocks


def _measured(routes: list[Route], *, placed: bool) -> _Block:
    points = [point for route in routes for point in outline(route)]
    xs = [x for x, _ in points]
    ys = [y for _, y in points]
    return _Block(routes, min(xs), max(xs), max(ys), placed)


def _route_placed(parts: Sequence[Sequence[Ends]], places: Mapping[int, Point]) -> list[Route]:
    """Return the routes of parts that have placed joints, a part after another."""
    ends = [pair for part in parts for pair in part]
    joints = _in_units(ends, places)
    for part in parts:
        _place_the_rest(part, joints)
    return _routes_between(ends, joints)


def _routes_between(ends: Sequence[Ends], joints: Mapping[int, Point]) -> list[Route]:
    grid = _JointGrid()
    joints = {joint: grid.add(point) for joint, point in joints.items()}
    return route_stones(ends, joints, _loop_tips(ends, joints), grid.blocks)


def _in_units(ends: Sequence[Ends], places: Mapping[int, Point]) -> dict[int, Point]:
    """Return the same picture, above the ground, with a typical stone one unit long."""
    used = {joint: places[joint] for pair in ends for joint in pair if joint in places}
    # Differences between the largest floats would overflow.
    largest = max(max(abs(x), abs(y)) for x, y in used.values())
    exponent = max(0, frexp(largest)[1])
    used = {joint: (ldexp(x, -exponent), ldexp(y, -exponent)) for joint, (x, y) in used.items()}

    ground_x, ground_y = used.pop(GROUND, (None, 0.0))
    given_xs = [x for x, _ in used.values()]
    given_ys = [y for _, y in used.values()]
    lowest = min(given_ys)
    lengths = [dist(used[one], used[other]) for one, other in ends if one in used and other in used]
    if lowest > ground_y:
        lengths += [used[top][1] - ground_y for foot, top in ends if foot == GROUND and top in used]
    lengths = sorted(length for length in lengths if length)
    unit = lengths[len(lengths) // 2] if lengths else ldexp(1, -exponent)

    if ground_x is not None:
        given_xs.append(ground_x)
    xs = _rescaled(given_xs, unit)
    ys = _rescaled([*given_ys, min(ground_y, lowest)], unit)
    lift = 1 if ground_y >= lowest else max(0, 2 * MIN_JOINT_GAP - ys[lowest])
    joints = {} if ground_x is None else {GROUND: (xs[ground_x], 0.0)}
    for joint, (x, y) in used.items():
        joints[joint] = xs[x], ys[y] + lift
    return joints


def _rescaled(coordinates: Iterable[float], unit: float) -> dict[float, float]:
    """Measure each coordinate in units from the least, with vast empty stretches cut short."""
    values = sorted(set(coordinates))
    scaled = {values[0]: 0.0}
    for before, value in pairwise(values):
        scaled[value] = scaled[before] + min((value - before) / unit, _MAX_GAP_WIDTH)
    return scaled


def _place_the_rest(part: Sequence[Ends], joints: dict[int, Point]) -> None:
    """Place the other joints around the placed ones, as the automatic layout would."""
    if all(joint in joints or joint == GROUND for pair in part for joint in pair):
        return
    shape, old_numbers = renumbered(part)
    arranged, _ = arrange(shape, tries=0)
    automatic = {old_numbers[joint]: point for joint, point in arranged.items()}
    neighbors: defaultdict[int, dict[int, None]] = defaultdict(dict)  # Each is an ordered set.
    for one, other in part:
        if one != GROUND:
            neighbors[one][other] = None
            neighbors[other][one] = None

    def coordinate(joint: int, axis: int) -> float:
        """Move the joint from its automatic place as far as its placed neighbours were moved."""
        anchors = [other for other in neighbors[joint] if other in joints]
        shifts = [joints[anchor][axis] - automatic[anchor][axis] for anchor in anchors]
        return automatic[joint][axis] + sum(shifts) / len(shifts)

    queue = [joint for joint in automatic if joint in joints]
    for placed in queue:
        for joint in neighbors[placed]:
            if joint not in joints:
                joints[joint] = coordinate(joint, 0), max(coordinate(joint, 1), 0.5)
                queue.append(joint)


def _loop_tips(ends: Sequence[Ends], joints: Mapping[int, Point]) -> dict[int, list[Point]]:
    """Fan out the tips of each joint's loops in the widest angle between its other stones."""
    loops = Counter(one for one, other in ends if one == other)
    angles_at: dict[int, list[float]] = {joint: [] for joint in loops}
    for one, other in ends:
        for here, there in ((one, other), (other, one)):
            if here in loops and here != there:
                x, y = joints[here]
                far_x, far_y = joints.get(there, (x, 0))
                angles_at[here].append(phase(complex(far_x - x, far_y - y)))

    tips = {}
    for joint, count in loops.items():
        x, y = joints[joint]
        length = max(0.8, count / 6)
        angles = angles_at[joint]
        if y < length:
            angles.append(-pi / 2)  # The ground is in the way.
        angles.sort()
        gaps = pairwise([*angles, angles[0] + tau])
        start, stop = max(gaps, key=lambda gap: gap[1] - gap[0])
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
        x, y = point
        passed = []
        while self._is_taken(x, y):
            spot = round(x), round(y / MIN_JOINT_GAP)
            passed.append(spot)
            x = max(round(x) + 1, self._skips.get(spot, x))
        self._skips.update(dict.fromkeys(passed, x))
        self._squares.setdefault((floor(x), floor(y)), []).append((x, y))
        return x, y

    def blocks(self, start: Point, end: Point) -> bool:
        """Tell whether a joint is in the way, as one always is when two straight stones overlap."""
        pieces = ceil(dist(start, end) / 2)
        if pieces * 2 > _MAX_LENGTH_TO_CHECK:
            return True
        dx = (end[0] - start[0]) / pieces
        dy = (end[1] - start[1]) / pieces
        stops = [(start[0] + dx * index, start[1] + dy * index) for index in range(pieces + 1)]
        for one, other in pairwise(stops):
            for joint in self._around(one, other, _GRAZE):
                if joint not in (start, end) and distance_to(joint, start, end) < _GRAZE:
                    return True
        return False

    def _is_taken(self, x: float, y: float) -> bool:
        return any(
            abs(x - other_x) < MIN_JOINT_GAP and abs(y - other_y) < MIN_JOINT_GAP
            for other_x, other_y in self._around((x, y), (x, y), MIN_JOINT_GAP)
        )

    def _around(self, one: Point, other: Point, margin: float) -> list[Point]:
        """Return the joints in the squares near the rectangle that has these two corners."""

        def squares(a: float, b: float) -> range:
            return range(floor(min(a, b) - margin), floor(max(a, b) + margin) + 1)

        joints: list[Point] = []
        for square in product(squares(one[0], other[0]), squares(one[1], other[1])):
            joints += self._squares.get(square, ())
        return joints
