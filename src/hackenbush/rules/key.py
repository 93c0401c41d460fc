"""A spelling of a part that does not depend on how it was written.

Learning strategies store these keys, so the spelling must stay as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from hackenbush.rules.stone import GROUND, Stone
from hackenbush.rules.walk import Walk

LETTERS = {"white": "o", "black": "x", "neutral": "e"}

# The most stones to look at while numbering a graph's joints. Past this, two spellings of one
# huge graph may get different keys; different games never get the same one.
_MAX_STEPS = 500_000


def part_keys(stones: Sequence[Stone], walk: Walk) -> list[str]:
    return [_part_key(stones, walk, part) for part in walk.parts()]


def _part_key(stones: Sequence[Stone], walk: Walk, part: list[int]) -> str:
    letters = {index: LETTERS[stones[index].color._value_] for index in part}
    if not all(walk.bridge[index] for index in part):
        return _graph_key([(*stones[index].ends, letters[index]) for index in part])
    order = sorted(part, key=walk.first.__getitem__)
    if len({walk.foot[index] for index in part}) == len(part):
        return "".join([letters[index] for index in order])
    return _tree_key(order, letters, walk)


def _tree_key(order: list[int], letters: dict[int, str], walk: Walk) -> str:
    """Spell a tree with brackets, and with the branches of each fork in a fixed order."""
    above: defaultdict[int, list[int]] = defaultdict(list)
    levels: defaultdict[int, list[int]] = defaultdict(list)
    depth = {GROUND: 0}
    for stone in order:
        above[walk.foot[stone]].append(stone)
        level = depth[walk.top[stone]] = depth[walk.foot[stone]] + 1
        levels[level].append(stone)

    # Ranking the branches level by level sorts them without building a text for each.
    rank: dict[int, int] = {}
    for level in sorted(levels, reverse=True):
        for stone in levels[level]:
            above[walk.top[stone]].sort(key=rank.__getitem__)
        rank |= _ranks(
            {s: (letters[s], *(rank[b] for b in above[walk.top[s]])) for s in levels[level]}
        )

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


def _graph_key(edges: list[tuple[int, int, str]]) -> str:
    """List the edges, with the joints numbered by colour refinement and not as written."""
    around: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    for one, other, letter in edges:
        around[one].append((letter, other))
        around[other].append((letter, one))

    rank = {joint: int(joint != GROUND) for joint in around}
    for _ in range(_MAX_STEPS // len(edges)):
        finer = _ranks(
            {j: (rank[j], *sorted((c, rank[k]) for c, k in around[j])) for j in around},
        )
        sizes = Counter(finer.values())
        if len(sizes) == len(around):
            rank = finer
            break
        if finer == rank:
            # Joints that nothing tells apart are almost always interchangeable: promote any one.
            chosen = min((j for j in around if sizes[rank[j]] > 1), key=rank.__getitem__)
            finer = _ranks({j: (rank[j], j != chosen) for j in around})
        rank = finer

    number = {joint: n for n, joint in enumerate(sorted(around, key=rank.__getitem__))}
    lines = sorted((*sorted((number[a], number[b])), letter) for a, b, letter in edges)
    return "[" + ",".join(f"{a}{letter}{b}" for a, b, letter in lines) + "]"


def _ranks(traits: dict[int, tuple[object, ...]]) -> dict[int, int]:
    rank = {trait: n for n, trait in enumerate(sorted(set(traits.values())))}
    return {item: rank[trait] for item, trait in traits.items()}
