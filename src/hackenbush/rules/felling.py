"""Taking many stones in a row, without making the position that each leaves."""

from hackenbush.rules.position import Position, no_such_stone, walk_of
from hackenbush.rules.stone import Stone


class Felling:
    """In a tree the first walk stays true. Only a part with a cycle is walked again."""

    def __init__(self, position: Position) -> None:
        self._stones = position.stones
        self._walk = walk = walk_of(position)
        self._standing = {stone.name: index for index, stone in enumerate(self._stones)}
        self._knots: list[Position] = []
        self._knot_of: dict[int, int] = {}
        for part in walk.parts():
            if not all(walk.bridge[index] for index in part):
                self._knot_of |= dict.fromkeys(part, len(self._knots))
                self._knots.append(Position([self._stones[index] for index in part]))

    def take(self, name: str) -> tuple[Stone, tuple[Stone, ...]]:
        """The stone of that name and all that falls, or `IllegalMoveError`."""
        index = self._standing.get(name)
        if index is None:
            raise no_such_stone(name)
        stone = self._stones[index]
        if (knot := self._knot_of.get(index)) is None:
            fell = self._branch(index)
        else:
            fell = self._knots[knot].falls(stone)
            self._knots[knot] = self._knots[knot].play(stone)
        for fallen in fell:
            del self._standing[fallen.name]
        return stone, fell

    def _branch(self, index: int) -> tuple[Stone, ...]:
        walk, found = self._walk, []
        at = walk.first[index]
        while at < walk.last[index]:
            above = walk.order[at]
            if self._stones[above].name in self._standing:
                found.append(above)
                at += 1
            else:
                at = walk.last[above]
        return tuple(self._stones[above] for above in sorted(found))
