"""Keys: a spelling of each part that does not depend on how it was written.

Learning strategies store these keys, so the spelling must stay as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from hackenbush.rules.graph import Walk
from hackenbush.rules.stone import GROUND, Stone

# The cache spells a branch by recursion, once for each stone of its height.
MAX_CACHED_STONES = 200
_MAX_CACHE_ENTRIES = 50_000

# The most stones to look at while numbering a graph's joints. Past this, two spellings of one
# huge graph may get different keys; different games never get the same one.
_MAX_STEPS = 500_000

_LETTERS = {"white": "o", "black": "x", "neutral": "e"}


def part_keys(stones: Sequence[Stone], walk: Walk) -> list[str]:
    """The key of each part."""
    return [_part_key(stones, walk, part) for part in walk.parts()]


def _part_key(stones: Sequence[Stone], walk: Walk, part: list[int]) -> str:
    letters = {index: _LETTERS[stones[index].color._value_] for index in part}
    if not all(walk.bridge[index] for index in part):
        return _graph_key([(*stones[index].ends, letters[index]) for index in part])
    order = sorted(part, key=walk.first.__getitem__)
    feet = {walk.foot[index] for index in part}
    if len(feet) == len(part):
        return "".join([letters[index] for index in order])
    return _tree_key(order, letters, walk)


def _tree_key(order: list[int], letters: dict[int, str], walk: Walk) -> str:
    """Spell a tree with brackets, and with the branches of each fork in a fixed order."""
    above = _sorted_branches(order, letters, walk)
    text: list[str] = []
    waiting: list[int | str] = [order[0]]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            text.append(item)
            continue
        text.append(letters[item])
        branches = above[walk.top[item]]
        if len(branches) < 2:
            waiting += branches
            continue
        waiting.append(")")
        for branch in reversed(branches):
            waiting += (branch, ";")
        waiting[-1] = "("
    return "".join(text)


def _sorted_branches(order: list[int], letters: dict[int, str], walk: Walk) -> dict[int, list[int]]:
    """The stones on each joint of a tree, in an order that only their branches decide."""
    above: defaultdict[int, list[int]] = defaultdict(list)
    levels: defaultdict[int, list[int]] = defaultdict(list)
    depth = {GROUND: 0}
    for stone in order:
        above[walk.foot[stone]].append(stone)
        level = depth[walk.foot[stone]] + 1
        depth[walk.top[stone]] = level
        levels[level].append(stone)

    # Ranking the branches level by level sorts them without building a text for each.
    rank: dict[int, int] = {}
    for level in sorted(levels, reverse=True):
        traits: dict[int, tuple[object, ...]] = {}
        for stone in levels[level]:
            branches = above[walk.top[stone]]
            branches.sort(key=rank.__getitem__)
            traits[stone] = (letters[stone], *[rank[branch] for branch in branches])
        rank |= _ranks(traits)
    return above


def _graph_key(edges: list[tuple[int, int, str]]) -> str:
    """List the edges, with the joints numbered by colour refinement and not as written."""
    around: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    for one, other, letter in edges:
        around[one].append((letter, other))
        around[other].append((letter, one))

    rank = {joint: int(joint != GROUND) for joint in around}
    for _ in range(_MAX_STEPS // len(edges)):
        finer = _refined(rank, around)
        sizes = Counter(finer.values())
        if len(sizes) == len(around):
            rank = finer
            break
        if finer == rank:
            # Joints that nothing tells apart are almost always interchangeable: promote any one.
            tied = [joint for joint in around if sizes[rank[joint]] > 1]
            chosen = min(tied, key=rank.__getitem__)
            finer = _ranks({joint: (rank[joint], joint != chosen) for joint in around})
        rank = finer

    in_order = sorted(around, key=rank.__getitem__)
    number = {joint: place for place, joint in enumerate(in_order)}
    numbered = []
    for one, other, letter in edges:
        low, high = sorted((number[one], number[other]))
        numbered.append((low, high, letter))
    spelled = [f"{low}{letter}{high}" for low, high, letter in sorted(numbered)]
    return "[" + ",".join(spelled) + "]"


def _refined(rank: dict[int, int], around: dict[int, list[tuple[str, int]]]) -> dict[int, int]:
    """Rank the joints again, breaking ties by the stones and the joints that are next to each."""
    traits: dict[int, tuple[object, ...]] = {}
    for joint, neighbours in around.items():
        seen = sorted([(letter, rank[other]) for letter, other in neighbours])
        traits[joint] = (rank[joint], *seen)
    return _ranks(traits)


def _ranks(traits: dict[int, tuple[object, ...]]) -> dict[int, int]:
    """Each item's place in the order of the traits. Equal traits share a place."""
    in_order = sorted(set(traits.values()))
    rank = {trait: place for place, trait in enumerate(in_order)}
    return {item: rank[trait] for item, trait in traits.items()}


class KeyCache:
    """Gives quick keys for the positions that can follow one start, as `part_keys` spells them.

    The positions of a search have most of their branches in common, so a part or a branch is
    spelled once for each set of its stones that is met. A set of stones is an int here, with a bit
    for each stone of the start.
    """

    def __init__(self, stones: Sequence[Stone], walk: Walk) -> None:
        self._stones = stones
        self._bit_of = {stone.name: 1 << index for index, stone in enumerate(stones)}
        self._letters = [_LETTERS[stone.color._value_] for stone in stones]
        # A branch is its lowest stone's index, and the set of its stones.
        self._trees: list[tuple[int, int]] = []
        self._branches_on: list[list[tuple[int, int]]] = [[] for _ in stones]
        self._graphs: list[int] = []
        for part in walk.parts():
            if not all(walk.bridge[index] for index in part):
                self._graphs.append(_set_of(part))
                continue
            branches_at = {walk.top[index]: self._branches_on[index] for index in part}
            branches_at[GROUND] = self._trees
            for index in part:
                branch = (index, _set_of(walk.falls(index)))
                branches_at[walk.foot[index]].append(branch)
        self._known_branches: dict[int, tuple[str, str]] = {}
        self._known_graphs: dict[int, list[str]] = {}

    def part_keys(self, stones: Iterable[Stone]) -> list[str]:
        """The key of each part of the position in which only `stones` stand."""
        if len(self._known_branches) + len(self._known_graphs) > _MAX_CACHE_ENTRIES:
            self._known_branches = {}
            self._known_graphs = {}
        bit_of = self._bit_of
        standing = sum([bit_of[stone.name] for stone in stones])
        keys = []
        for index, tree in self._trees:
            left = standing & tree
            if left:
                _, key = self._known_branches.get(left) or self._spell_branch(index, left)
                keys.append(key)
        for graph in self._graphs:
            left = standing & graph
            if left:
                keys += self._known_graphs.get(left) or self._spell_graph(left)
        return keys

    def _spell_branch(self, index: int, standing: int) -> tuple[str, str]:
        """Return a text by which the branches of a fork are sorted, and the branch's key."""
        above = []
        for upper, branch in self._branches_on[index]:
            left = standing & branch
            if left:
                above.append(self._known_branches.get(left) or self._spell_branch(upper, left))
        if len(above) > 1:
            orders, keys = zip(*sorted(above), strict=True)
            order = "".join(orders)
            key = f"({';'.join(keys)})"
        else:
            order, key = above[0] if above else ("", "")
        letter = self._letters[index]
        # The full stop sorts before any letter, and so a fork before the same with more branches.
        spelled = (f"{letter}{order}.", letter + key)
        self._known_branches[standing] = spelled
        return spelled

    def _spell_graph(self, standing: int) -> list[str]:
        """Return the keys of what stands of a part with a cycle, which may be several parts."""
        stones = [stone for index, stone in enumerate(self._stones) if standing >> index & 1]
        keys = part_keys(stones, Walk([stone.ends for stone in stones]))
        self._known_graphs[standing] = keys
        return keys


def _set_of(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in indexes)
