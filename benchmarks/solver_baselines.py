"""What benchmarks/solver.py measures the solver against: plain searches."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from hackenbush import Color, Outcome, Position


class Plain:
    """A sub-position is a mask of stones."""

    def __init__(self, position: Position) -> None:
        self.stones = position.stones
        self.around: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self.colored = dict.fromkeys(Color, 0)
        for index, stone in enumerate(self.stones):
            one, other = stone.ends
            self.around[one].append((1 << index, other))
            self.around[other].append((1 << index, one))
            self.colored[stone.color] |= 1 << index
        self.everything = (1 << len(self.stones)) - 1

    def parts(self, mask: int) -> list[int]:
        """What stands of `mask`, split at the ground."""
        parts = []
        for first, joint in self.around[0]:
            if mask & first:
                part, mask = first, mask ^ first
                waiting = [joint] if joint else []
                while waiting:
                    for bit, beyond in self.around[waiting.pop()]:
                        if mask & bit:
                            mask ^= bit
                            part |= bit
                            if beyond:
                                waiting.append(beyond)
                parts.append(part)
        return parts

    def value(self) -> Fraction:
        """Value every sub-position of a two-colour position, in whole units for speed."""
        one = 1 << len(self.stones)
        white = self.colored[Color.WHITE]

        @cache
        def part_value(part: int) -> int:
            low, high, rest = -one * one, one * one, part
            while rest:
                bit = rest & -rest
                rest ^= bit
                left = sum(map(part_value, self.parts(part ^ bit)))
                if bit & white:
                    low = max(low, left)
                else:
                    high = min(high, left)
            guess, step, last = 0, one, 0
            while not low < guess < high:
                way = 1 if guess <= low else -1
                if step != one or way == -last:
                    step >>= 1
                guess, last = guess + way * step, way
            return guess

        return Fraction(sum(map(part_value, self.parts(self.everything))), one)

    def outcome(self) -> Outcome:
        """Search until a winning move is found, for each starter."""
        barred = {True: self.colored[Color.BLACK], False: self.colored[Color.WHITE]}

        @cache
        def wins(mask: int, white: bool) -> bool:
            rest = mask & ~barred[white]
            while rest:
                bit = rest & -rest
                rest ^= bit
                if not wins(sum(self.parts(mask ^ bit)), not white):
                    return True
            return False

        if wins(self.everything, True):
            return Outcome.FIRST if wins(self.everything, False) else Outcome.WHITE
        return Outcome.BLACK if wins(self.everything, False) else Outcome.SECOND
