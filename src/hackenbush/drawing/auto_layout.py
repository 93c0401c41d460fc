"""The layout of one part whose joints have no places of their own.

Each joint stands on a level given by its distance from the ground, so only its x must be chosen.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, permutations
from math import floor

from hackenbush.drawing.routes import Ends, Point, Route, route_stones
from hackenbush.rules import GROUND

_Order = list[list[int]]  # The joints of each level, from left to right.

_GROUND_LOOP: Route = ((0, 0), (0, 1.2), (1, 1.2), (1, 0))
_MAX_JOINTS_TO_SIFT = 40  # In a part with more joints, moving them one at a time is too slow.
_MAX_SIFT_DISTANCE = 4


def renumbered(ends: Sequence[Ends]) -> tuple[tuple[Ends, ...], list[int]]:
    """Number the joints in order of mention. Return the stones, and each joint's old number."""
    numbers = {GROUND: GROUND}
    pairs = []
    for old_one, old_other in ends:
        one = numbers.setdefault(old_one, len(numbers))
        other = numbers.setdefault(old_other, len(numbers))
        pairs.append((one, other) if one <= other else (other, one))
    return tuple(pairs), list(numbers)


def route_part(ends: Sequence[Ends], tries: int) -> list[Route]:
    """Return the routes of a renumbered part. `tries` is the effort to spend on crossings."""
    if ends[0] == (GROUND, GROUND):
        return [_GROUND_LOOP]
    is_row = all(pair == (index, index + 1) for index, pair in enumerate(ends))
    if is_row:
        return [((0, foot), (0, top)) for foot, top in ends]
    joints, tips = arrange(ends, tries)
    in_order = sorted(joints.values(), key=lambda point: (point[1], point[0]))
    rank = {point: index for index, point in enumerate(in_order)}

    def blocked(start: Point, end: Point) -> bool:
        return start[1] == end[1] and abs(rank[start] - rank[end]) > 1

    return route_stones(ends, joints, tips, blocked)


def arrange(ends: Sequence[Ends], tries: int) -> tuple[dict[int, Point], dict[int, list[Point]]]:
    """Place a renumbered part's joints, a unit or more apart. Return them and its loops' tips."""
    count = max(map(max, ends)) + 1
    # A loop is laid out as a stone that leads up to an extra joint, its tip.
    looped = [one for one, other in ends if one == other]
    joint_of_tip = dict(enumerate(looped, count))
    pairs = [(one, other) for one, other in dict.fromkeys(ends) if one != other]
    pairs += [(joint, tip) for tip, joint in joint_of_tip.items()]

    levels = _Levels(pairs)
    padding = _padding(ends, joint_of_tip)
    is_tree = len(pairs) < len(levels.height)
    if is_tree:
        xs = _place_tree(levels, padding)
    else:
        xs = _place_in_order(levels, _best_order(levels, tries), padding)
    ys = _level_heights(levels, pairs, xs)
    points: list[Point] = [(x, ys[level]) for x, level in zip(xs, levels.height, strict=True)]

    tips = defaultdict(list)
    for tip, joint in joint_of_tip.items():
        tips[joint].append(points[tip])
    return {joint: points[joint] for joint in range(1, count)}, tips


class _Levels:
    """A part's joints, grouped by their distance from the ground. The ground is on no level."""

    def __init__(self, pairs: Sequence[Ends]) -> None:
        count = max(map(max, pairs)) + 1
        self._neighbors: list[list[int]] = [[] for _ in range(count)]
        for one, other in pairs:
            self._neighbors[one].append(other)
            self._neighbors[other].append(one)

        self.height = self.distances(self._neighbors[GROUND])
        self.joints: _Order = [[] for _ in range(max(self.height) + 1)]
        # Each joint's neighbours one level down, on its own level, and one level up.
        self.below: list[list[int]] = [[] for _ in range(count)]
        self.beside: list[list[int]] = [[] for _ in range(count)]
        self.above: list[list[int]] = [[] for _ in range(count)]
        by_step = {-1: self.below, 0: self.beside, 1: self.above}
        for joint, level in enumerate(self.height):
            if joint != GROUND:
                self.joints[level].append(joint)
            for other in self._neighbors[joint]:
                if other != GROUND:
                    step = self.height[other] - level
                    by_step[step][joint].append(other)

    def distances(self, sources: Iterable[int]) -> list[int]:
        """Count each joint's steps from the nearest source, avoiding the ground, which gets -1."""
        steps = [-1] * len(self._neighbors)
        queue = list(sources)
        for joint in queue:
            steps[joint] = 0
        for joint in queue:
            for neighbor in self._neighbors[joint]:
                if neighbor != GROUND and steps[neighbor] < 0:
                    steps[neighbor] = steps[joint] + 1
                    queue.append(neighbor)
        return steps


def _padding(ends: Sequence[Ends], tips: Iterable[int]) -> dict[int, float]:
    """Return the extra width that a joint needs, for a loop or for parallel stones."""
    padding = dict.fromkeys(tips, 0.5)
    for (one, other), parallel in Counter(ends).items():
        if parallel > 1 and one != other:
            for joint in (one, other):
                padding[joint] = max(padding.get(joint, 0), parallel - 1)
    return padding


def _level_heights(levels: _Levels, pairs: Sequence[Ends], xs: Sequence[float]) -> list[int]:
    """Return each level's y. Stones that reach far sideways need more height to be told apart."""
    rises = [1] * len(levels.joints)
    for one, other in pairs:
        reach = abs(xs[one] - xs[other])
        if reach >= 2.5 and one != GROUND and levels.height[one] != levels.height[other]:
            level = max(levels.height[one], levels.height[other])
            rises[level] = max(rises[level], 2 if reach < 8 else 3)
    return list(accumulate(rises))


@dataclass(slots=True)
class _Contour:
    """How far a branch reaches on each level, from its tip down. Add `shift` to each number."""

    left: list[float]
    right: list[float]
    shift: float = 0

    def join(self, other: "_Contour") -> tuple["_Contour", float]:
        """Put `other` close on the right. Return the contour of both, and how far it was moved."""
        shared = range(-min(len(self.left), len(other.left)), 0)
        apart = max([self.right[level] - other.left[level] for level in shared]) + 1
        moved = apart + self.shift - other.shift
        other.shift += moved
        # Reusing the taller one's lists keeps the time for a whole tree linear.
        if len(self.left) >= len(other.left):
            self.right[shared.start :] = [x + apart for x in other.right]
            return self, moved
        other.left[shared.start :] = [x - apart for x in self.left]
        return other, moved


def _place_tree(levels: _Levels, padding: Mapping[int, float]) -> list[float]:
    """Return the x of each joint, centred under branches that are packed as tightly as they fit."""
    xs = [0.0] * len(levels.height)
    contours: dict[int, _Contour] = {}
    upward = [joint for level in levels.joints for joint in level]
    for joint in reversed(upward):
        branches = levels.above[joint]
        whole = contours.pop(branches[0]) if branches else _Contour([], [])
        if len(branches) > 1:
            for branch in branches[1:]:
                whole, xs[branch] = whole.join(contours.pop(branch))
            middle = xs[branches[-1]] / 2
            whole.shift -= middle
            for branch in branches:
                xs[branch] -= middle
        reach = padding.get(joint, 0) / 2
        whole.left.append(-reach - whole.shift)
        whole.right.append(reach - whole.shift)
        contours[joint] = whole

    # So far each x is measured from the joint below.
    for joint in upward:
        for branch in levels.above[joint]:
            xs[branch] += xs[joint]
    return xs


def _best_order(levels: _Levels, tries: int) -> _Order:
    """Order a part with cycles for few crossings: the best of a first order and about `tries`."""
    count = len(levels.height) - 1
    best = _order_from(levels, _farthest(levels.distances([1])))
    if not tries:
        return best
    fewest = _crossings(levels, best)
    for leftmost in range(1, count + 1, max(1, count // tries)):
        if not fewest:
            break
        order = _order_from(levels, leftmost)
        found = _sift(levels, order) if count <= _MAX_JOINTS_TO_SIFT else _crossings(levels, order)
        if found < fewest:
            best = order
            fewest = found
    return best


def _farthest(distances: list[int]) -> int:
    return distances.index(max(distances))


def _order_from(levels: _Levels, leftmost: int) -> _Order:
    """Sort joints from `leftmost` to the joint farthest from it, then by the joints below them."""
    from_left = levels.distances([leftmost])
    from_right = levels.distances([_farthest(from_left)])
    rank: dict[int, int] = {}

    def rightness(joint: int) -> int:
        return from_left[joint] - from_right[joint]

    def mean_rank_below(joint: int) -> float:
        below = levels.below[joint]
        return sum([rank[other] for other in below]) / len(below)

    order = [sorted(row, key=rightness) for row in levels.joints]
    for lower, row in pairwise(order):
        if len(row) > 1:
            rank = {joint: index for index, joint in enumerate(lower)}
            row.sort(key=mean_rank_below)
    return order


def _crossings(levels: _Levels, order: _Order) -> int:
    """Count the crossings. A stone that arches along its level counts for each joint it passes."""
    rank = {joint: index for row in order for index, joint in enumerate(row)}
    total = 0
    for row in order:
        tops: list[int] = []
        for joint in row:
            for top in sorted([rank[other] for other in levels.above[joint]]):
                index = bisect_right(tops, top)
                total += len(tops) - index
                tops.insert(index, top)
            for other in levels.beside[joint]:
                total += max(0, rank[other] - rank[joint] - 1)
    return total


def _sift(levels: _Levels, order: _Order) -> int:
    """Move single joints in `order` for as long as that helps, and count the crossings left."""
    fewest = _crossings(levels, order)
    before = None
    while fewest and fewest != before:
        before = fewest
        for row in order:
            for source, target in permutations(range(len(row)), 2):
                if abs(source - target) > _MAX_SIFT_DISTANCE or not fewest:
                    continue
                row.insert(target, row.pop(source))
                found = _crossings(levels, order)
                if found <= fewest:
                    fewest = found
                else:
                    row.insert(source, row.pop(target))
    return fewest


def _place_in_order(levels: _Levels, order: _Order, padding: Mapping[int, float]) -> list[float]:
    """Return the x of each joint, on half units, as near to its neighbours as the order allows."""
    xs = [0.0] * len(levels.height)
    upward = [(row, _packed(row, padding)) for row in order]
    sweeps = [(upward, levels.below), (upward[::-1], levels.above), (upward, levels.below)]
    for rows, neighbors in sweeps:
        for row, packed in rows:
            wanted = []
            for joint in row:
                anchors = neighbors[joint] or [joint]
                wanted.append(sum([xs[anchor] for anchor in anchors]) / len(anchors))
            for joint, x in zip(row, _spaced(wanted, packed), strict=True):
                xs[joint] = x
    return [floor(x * 2 + 0.5) / 2 for x in xs]


def _packed(row: Sequence[int], padding: Mapping[int, float]) -> list[float]:
    """Return the x of each joint in a row that is as tight as it may be."""
    gaps = [1 + (padding.get(one, 0) + padding.get(other, 0)) / 2 for one, other in pairwise(row)]
    return [0, *accumulate(gaps)]


def _spaced(wanted: Sequence[float], packed: Sequence[float]) -> list[float]:
    """Return the places nearest to `wanted` that are in order, and no closer than `packed`."""
    if len(wanted) == 1:
        return list(wanted)
    # Joints that press on each other move as one cluster, by the mean of the shifts they want.
    clusters: list[tuple[float, int]] = []
    for x, offset in zip(wanted, packed, strict=True):
        total = x - offset
        count = 1
        while clusters:
            left_total, left_count = clusters[-1]
            if left_total * count <= total * left_count:
                break
            clusters.pop()
            total += left_total
            count += left_count
        clusters.append((total, count))
    shifts = []
    for total, count in clusters:
        shifts += [total / count] * count
    return [shift + offset for shift, offset in zip(shifts, packed, strict=True)]
