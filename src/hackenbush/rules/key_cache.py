"""Quick keys for the positions of a search, which have most of their branches in common."""

from collections.abc import Iterable, Sequence

from hackenbush.rules.key import LETTERS, part_keys
from hackenbush.rules.stone import Stone
from hackenbush.rules.walk import Walk

# Spelling a branch recurses once for each stone of its height.
MAX_STONES = 200

_MAX_ENTRIES = 50_000


class KeyCache:
    """Gives the keys of the positions that can follow one start, just as `part_keys` spells them.

    A set of stones is an int here, with a bit for each stone of the start. A part or a branch is
    spelled once for each set of its stones that is met.
    """

    def __init__(self, stones: Sequence[Stone], walk: Walk) -> None:
        self._stones = stones
        self._bit_of = {stone.name: 1 << index for index, stone in enumerate(stones)}
        self._letters = [LETTERS[stone.color._value_] for stone in stones]
        # A branch is its lowest stone's index, and the set of its stones.
        self._trees: list[tuple[int, int]] = []
        self._branches_on: list[list[tuple[int, int]]] = [[] for _ in stones]
        self._graphs: list[int] = []
        for part in walk.parts():
            if not all(walk.bridge[index] for index in part):
                self._graphs.append(_set_of(part))
                continue
            onto = {walk.top[index]: self._branches_on[index] for index in part}
            for index in part:
                onto.get(walk.foot[index], self._trees).append((index, _set_of(walk.falls(index))))
        self._known_branches: dict[int, tuple[str, str]] = {}
        self._known_graphs: dict[int, list[str]] = {}

    def part_keys(self, stones: Iterable[Stone]) -> list[str]:
        """The key of each part of the position in which only `stones` stand."""
        if len(self._known_branches) + len(self._known_graphs) > _MAX_ENTRIES:
            self._known_branches, self._known_graphs = {}, {}
        bit_of, keys = self._bit_of, []
        standing = sum([bit_of[stone.name] for stone in stones])
        for index, tree in self._trees:
            if left := standing & tree:
                keys.append((self._known_branches.get(left) or self._spell_branch(index, left))[1])
        for graph in self._graphs:
            if left := standing & graph:
                keys += self._known_graphs.get(left) or self._spell_graph(left)
        return keys

    def _spell_branch(self, index: int, standing: int) -> tuple[str, str]:
        """Return a text by which the branches of a fork are sorted, and the branch's key."""
        above = []
        for upper, branch in self._branches_on[index]:
            if left := standing & branch:
                above.append(self._known_branches.get(left) or self._spell_branch(upper, left))
        if len(above) > 1:
            orders, keys = zip(*sorted(above), strict=True)
            order, key = "".join(orders), f"({';'.join(keys)})"
        else:
            order, key = above[0] if above else ("", "")
        # The full stop sorts before any letter, and so a fork before the same with more branches.
        letter = self._letters[index]
        spelled = self._known_branches[standing] = f"{letter}{order}.", letter + key
        return spelled

    def _spell_graph(self, standing: int) -> list[str]:
        """Return the keys of what stands of a part with a cycle, which may be several parts."""
        stones = [stone for index, stone in enumerate(self._stones) if standing >> index & 1]
        keys = self._known_graphs[standing] = part_keys(stones, Walk([s.ends for s in stones]))
        return keys


def _set_of(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in indexes)
