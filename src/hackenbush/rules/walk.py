"""One depth-first walk from the ground, which tells parts, bridges and what falls."""

from collections import defaultdict
from collections.abc import Sequence

from hackenbush.rules.stone import GROUND


class Walk:
    """Stones are known here by their index in `ends`.

    `order` lists those that reach the ground, each before all that stands on it. The walk crosses
    stone `s` from joint `foot[s]` to joint `top[s]`, and `order[first[s]:last[s]]` is `s` with all
    that it finds beyond. If `bridge[s]`, that is just what falls with `s`; otherwise `s` lies on a
    cycle and falls alone. A stone that closes a cycle has its `top` nearer the ground, or is a
    loop.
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
        order, first, last, foot, top = self.order, self.first, self.last, self.foot, self.top
        waiting: defaultdict[int, list[int]] = defaultdict(list)
        for stone in range(len(ends) - 1, -1, -1):
            one, other = ends[stone]
            waiting[one].append(stone)
            waiting[other].append(stone)

        # An explicit path, because a row may be far deeper than Python's stack.
        path: list[int] = []
        lowest = [0]
        depth = {GROUND: 0}
        joint = GROUND
        while True:
            if stones := waiting[joint]:
                stone = stones.pop()
                if first[stone] >= 0:
                    continue
                one, other = ends[stone]
                beyond = other if one == joint else one
                first[stone], foot[stone], top[stone] = len(order), joint, beyond
                order.append(stone)
                if beyond in depth:
                    last[stone] = len(order)
                    lowest[-1] = min(lowest[-1], depth[beyond])
                else:
                    path.append(stone)
                    depth[beyond] = len(path)
                    lowest.append(len(path))
                    joint = beyond
            elif path:
                reach = lowest.pop()
                self.bridge[path[-1]] = reach == len(path)
                stone = path.pop()
                last[stone] = len(order)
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
        parts, start = [], 0
        while start < len(self.order):
            stop = self.last[self.order[start]]
            parts.append(sorted(self.order[start:stop]))
            start = stop
        return sorted(parts)
