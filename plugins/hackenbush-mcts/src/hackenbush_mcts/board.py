"""The rules again, made fast for playouts: the stones that stand are the bits of an integer."""

from collections import defaultdict
from random import Random

from hackenbush import Color, Position

GROUND = 0


class Bitboard:
    """The rules for one position and all that can follow it, each as a mask `standing`.

    Bit `n` is `position.stones[n]`. Side 0 is White, and side 1 is Black.
    """

    def __init__(self, position: Position) -> None:
        stones = position.stones
        self.everything = (1 << len(stones)) - 1
        self._own = [
            [n for n, stone in enumerate(stones) if stone.color is not forbidden]
            for forbidden in (Color.BLACK, Color.WHITE)
        ]
        self._around: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for n, stone in enumerate(stones):
            one, other = stone.ends
            self._around[one].append((n, other))
            self._around[other].append((n, one))

        # Without cycles, what falls with a stone is the same all game long.
        tops = self._reach(self.everything)
        self._has_cycle = len(self._around) <= len(stones)
        self._load = [1 << n for n in range(len(stones))]
        self._height = [0] * len(stones)
        height = {GROUND: 0}
        for n, (foot, top) in tops.items():
            self._height[n] = height[foot] + 1
            height.setdefault(top, self._height[n])
        above: defaultdict[int, int] = defaultdict(int)
        for n, (foot, top) in reversed(tops.items()):
            self._load[n] |= above[top]
            above[foot] |= self._load[n]

    def moves(self, standing: int, side: int) -> list[int]:
        return [n for n in self._own[side] if standing >> n & 1]

    def play(self, standing: int, move: int) -> int:
        if not self._has_cycle:
            return standing & ~self._load[move]
        return sum(1 << n for n in self._reach(standing & ~(1 << move)))

    def playout(self, standing: int, side: int, rng: Random) -> int:
        """Finish the game by chance, with `side` to move, and return the winner.

        Each side ranks its stones once. High ones tend to come first, as in sensible play.
        """
        chance = rng.random
        height = self._height
        queues = [
            sorted(self.moves(standing, who), key=lambda n: height[n] + 3 * chance())
            for who in (0, 1)
        ]
        while True:
            queue = queues[side]
            while queue and not standing >> queue[-1] & 1:
                queue.pop()
            if not queue:
                return 1 - side
            standing = self.play(standing, queue.pop())
            side = 1 - side

    def _reach(self, standing: int) -> dict[int, tuple[int, int]]:
        """Return the stones with a path to the ground, lowest first, each with its foot and top."""
        reached: dict[int, tuple[int, int]] = {}
        joints = [GROUND]
        seen = {GROUND}
        for foot in joints:
            for n, top in self._around[foot]:
                if standing >> n & 1 and n not in reached:
                    reached[n] = foot, top
                    if top not in seen:
                        seen.add(top)
                        joints.append(top)
        return reached
