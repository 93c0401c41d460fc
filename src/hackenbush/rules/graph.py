"""How stones are connected: the parts, the bridges, and what falls with each stone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from hackenbush.rules.stone import GROUND, Edge


class Walk:
    """A depth-first walk from the ground. A stone is known here by its index in `ends`.

    - `order` lists the stones that reach the ground, each before all that stands on it.
    - The walk crosses stone `s` from joint `foot[s]` to joint `top[s]`. A stone that closes a cycle
      has its `top` nearer the ground, or is a loop.
    - `order[first[s]:last[s]]` is `s` with all that the walk finds beyond it.
    - If `bridge[s]`, that is just what falls with `s`. Otherwise `s` is on a cycle and falls alone.
    """

    __slots__ = ("bridge", "first", "foot", "last", "order", "top")

    def __init__(self, ends: Sequence[tuple[int, int]]) -> None:
        count = len(ends)
        self.order: list[int] = []
        self.first = [-1] * count
        self.last = [-1] * count
        self.foot = [GROUND] * count
        self.top = [GROUND] * count
        self.bridge = [False] * count
        self._explore(ends)

    def _explore(self, ends: Sequence[tuple[int, int]]) -> None:
        # Every move of a search runs this loop, and locals are quicker than attributes.
        order = self.order
        first = self.first
        last = self.last
        foot = self.foot
        top = self.top

        # End 2s or 2s + 1 of stone s is at joints[end]. Each joint's ends form a linked list.
        joints = list(chain.from_iterable(ends))
        waiting = _joint_table(joints)
        after = [-1] * len(joints)
        for end in range(len(joints) - 1, -1, -1):
            after[end] = waiting[joints[end]]
            waiting[joints[end]] = end

        # An explicit path, because a row may be far deeper than Python's stack.
        path: list[int] = []
        lowest = [0]  # For each joint of the path, the least depth that is reached from beyond it.
        depth = _joint_table(joints)
        depth[GROUND] = 0
        joint = GROUND
        level = 0
        count = 0
        while True:
            end = waiting[joint]
            if end >= 0:
                waiting[joint] = after[end]
                stone = end >> 1
                if first[stone] >= 0:
                    continue
                beyond = joints[end ^ 1]
                first[stone] = count
                foot[stone] = joint
                top[stone] = beyond
                order.append(stone)
                count += 1
                if depth[beyond] >= 0:
                    last[stone] = count
                    lowest[-1] = min(lowest[-1], depth[beyond])
                else:
                    path.append(stone)
                    level += 1
                    depth[beyond] = level
                    lowest.append(level)
                    joint = beyond
            elif level:
                stone = path.pop()
                reach = lowest.pop()
                self.bridge[stone] = reach == level
                last[stone] = count
                level -= 1
                if reach < lowest[-1]:
                    lowest[-1] = reach
                joint = foot[stone]
            else:
                return

    def falls(self, stone: int) -> list[int]:
        """The stone and all that goes with it, in rising order of index."""
        if not self.bridge[stone]:
            return [stone]
        return sorted(self.order[self.first[stone] : self.last[stone]])

    def parts(self) -> list[list[int]]:
        """The stones of each part. Both levels are in rising order of index."""
        parts = []
        start = 0
        while start < len(self.order):
            stop = self.last[self.order[start]]
            parts.append(sorted(self.order[start:stop]))
            start = stop
        return sorted(parts)


def _joint_table(joints: list[int]) -> list[int] | dict[int, int]:
    """-1 for each joint. A list is quicker, but too long for a small part of a large position."""
    highest = max(joints, default=GROUND)
    if highest <= 8 * len(joints):
        return [-1] * (highest + 1)
    return dict.fromkeys([GROUND, *joints], -1)


class Joints:
    """Joints that have been joined: a union-find. The lowest names its group, so 0 stays 0."""

    def __init__(self) -> None:
        self._joined_to: dict[int, int] = {}

    def join(self, one: int, other: int) -> None:
        one = self.find(one)
        other = self.find(other)
        if one < other:
            self._joined_to[other] = one
        elif other < one:
            self._joined_to[one] = other

    def find(self, joint: int) -> int:
        joined_to = self._joined_to
        while joint in joined_to:
            above = joined_to[joint]
            # Skipping a link on the way keeps later searches short.
            next_joint = joined_to.get(above, above)
            joined_to[joint] = next_joint
            joint = next_joint
        return joint


class FloatingStoneError(ValueError):
    """The edge at `index` has no path to the ground."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self.index = index


def group_by_part(edges: Sequence[Edge]) -> list[list[int]]:
    """The indexes of each part's edges, both in the order written, or `FloatingStoneError`."""
    joints = Joints()
    for one, other, _ in edges:
        if one != GROUND and other != GROUND:
            joints.join(one, other)

    parts: defaultdict[int, list[int]] = defaultdict(list)
    grounded = set()
    for index, (one, other, _) in enumerate(edges):
        raised = other if one == GROUND else one
        # A loop on the ground is a part of its own, under a number that no joint has.
        part = -1 - index if raised == GROUND else joints.find(raised)
        parts[part].append(index)
        if one == GROUND or other == GROUND:
            grounded.add(part)
    for part, indexes in parts.items():
        if part not in grounded:
            raise FloatingStoneError(indexes[0])
    return list(parts.values())
