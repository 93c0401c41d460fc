"""Stones as the solver sees them, and the simple walks over them that its methods share."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from hackenbush.rules import Stone, signs_of
from hackenbush.values.deadline import Deadline

T = TypeVar("T")

Edge = tuple[int, int, int]
"""Two joints and a sign: 1 for white, -1 for black, 0 for neutral. A player's `side` is a sign."""

Around = Mapping[int, list[tuple[int, int, int]]]
"""For each joint, the index, the far end and the sign of each edge that touches it."""

LETTERS = "e10"
"""Indexed by sign: how a stone is spelled in a row."""

EVERY_EDGE = -1
"""A mask in which every bit is set."""

STRIDE = 512
"""How many steps a simple loop may take between two looks at the clock."""


def interruptible(items: Sequence[T], deadline: Deadline, stride: int = STRIDE) -> Iterable[T]:
    """Iterate over `items`, checking the deadline after every `stride` if there are many."""
    return items if len(items) <= STRIDE else _strides(items, deadline, stride)


def _strides(items: Sequence[T], deadline: Deadline, stride: int) -> Iterator[T]:
    for start in range(0, len(items), stride):
        deadline.check()
        yield from items[start : start + stride]


def edges_of(stones: Sequence[Stone], deadline: Deadline) -> list[Edge]:
    signs = interruptible(signs_of(stones), deadline)
    return [(*stone.ends, sign) for stone, sign in zip(stones, signs, strict=True)]


def is_neutral(edges: Iterable[Edge]) -> bool:
    return not any(sign for _, _, sign in edges)


def is_two_colored(edges: Iterable[Edge]) -> bool:
    return all(sign for _, _, sign in edges)


def around_joints(edges: Sequence[Edge], deadline: Deadline) -> Around:
    around = defaultdict(list)
    for index, (one, other, sign) in enumerate(interruptible(edges, deadline)):
        around[one].append((index, other, sign))
        if one != other:
            around[other].append((index, one, sign))
    return around


def fused(
    edges: Sequence[Edge], joints: Container[int], root: int, deadline: Deadline
) -> list[Edge]:
    """Return `edges`, with all of `joints` drawn together into `root`."""
    return [
        (root if one in joints else one, root if other in joints else other, sign)
        for one, other, sign in interruptible(edges, deadline)
    ]


def safest_first(edges: Sequence[Edge], root: int, deadline: Deadline) -> list[Edge]:
    """Sort by how far each stone's ends are from `root`, for its owner."""
    around = around_joints(edges, deadline)
    sides = {sign for _, _, sign in edges}
    far = {side: distances(around, root, side, EVERY_EDGE, deadline) for side in sides}

    def danger(edge: Edge) -> tuple[int, Edge]:
        one, other, sign = edge
        return far[sign][one] + far[sign][other], edge

    return sorted(edges, key=danger)


def distances(
    around: Around, root: int, side: int, present: int, deadline: Deadline
) -> dict[int, int]:
    """Return each joint's distance from `root`. A stone that is not `side`'s counts three times.

    Only the edges whose bits are set in `present` are crossed.
    """
    distance = {root: 0}
    reached = [root]
    for count, joint in enumerate(reached, 1):
        for index, beyond, sign in around[joint]:
            further = distance[joint] + (1 if sign == side else 3)
            if further < distance.get(beyond, further + 1) and (present >> index) & 1:
                distance[beyond] = further
                reached.append(beyond)
        if not count % STRIDE:
            deadline.check()
    return distance


def count_stones(
    around: Around, root: int, side: int, deadline: Deadline
) -> tuple[int, list[int], list[int]]:
    """Count a lower bound for `side`, in one pass over a graph of any size.

    It counts the stones that `side` joins to `root` itself, less the opponent's that stand on them,
    plus those that `side` can always take in time. Returns that lead, the safe joints (on the first
    kind, where a load counts in full), and the exposed joints (on the second, where a load counts
    only if it favours the opponent).
    """
    joints = [root]
    seen = {root}
    reached: list[tuple[int, int]] = []
    for color in (side, -side):
        stones = set()
        for joint in joints:
            for index, beyond, sign in around[joint]:
                if sign == color:
                    stones.add(index)
                    if beyond not in seen:
                        seen.add(beyond)
                        joints.append(beyond)
                        if not len(joints) % STRIDE:
                            deadline.check()
        reached.append((len(stones), len(joints)))
    (own, safe), (theirs, _) = reached
    exposed = joints[safe:]
    if len(exposed) > 1:
        own += _doubly_held(around, exposed, side, deadline)
    return own - theirs, joints[1:safe], exposed


def _doubly_held(around: Around, exposed: list[int], side: int, deadline: Deadline) -> int:
    """Count `side`'s stones between exposed joints that can be given two supports of their own.

    A support is an opponent's stone from one of the two ends to a safe joint. When either is taken,
    the other still holds the stone up, and `side` takes it at once. So it is as good as safe.
    """
    supports = dict.fromkeys(exposed, 0)
    stones = []
    for joint in interruptible(exposed, deadline):
        for _, beyond, sign in around[joint]:
            if beyond not in supports:
                supports[joint] += sign != side
            elif sign == side and joint < beyond:
                stones.append((joint, beyond))
    held = 0
    for one, other in interruptible(stones, deadline):
        if supports[one] + supports[other] >= 2:
            held += 1
            supports[one if supports[one] else other] -= 1
            supports[other if supports[other] else one] -= 1
    return held
