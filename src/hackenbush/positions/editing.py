"""Building a position a stone at a time. Each edit gives the new position and a stone in it."""

from collections import defaultdict

from hackenbush.rules import (
    GROUND,
    Color,
    Edge,
    Position,
    Stone,
    assemble,
    places_of,
    renamed,
    walk_of,
)
from hackenbush.rules.naming import group_by_part

Edit = tuple[Position, Stone | None]

_NEXT_COLOR = {Color.WHITE: Color.BLACK, Color.BLACK: Color.NEUTRAL, Color.NEUTRAL: Color.WHITE}


def grow(position: Position, on: Stone | None, color: Color) -> Edit:
    """Add a stone on top of `on`, or on the ground."""
    joint = 1 + max((stone.ends[1] for stone in position.stones), default=GROUND)
    joint = max(joint, 1 + max(places_of(position), default=GROUND))
    return _insert(position, on, (top_of(position, on), joint, color))


def join(position: Position, one: Stone, other: Stone | None) -> Edit:
    """Add a stone of `one`'s colour between the tops of the two, or from `one` to the ground."""
    return _insert(position, one, (top_of(position, one), top_of(position, other), one.color))


def recolor(position: Position, stone: Stone) -> Edit:
    edges = [(*s.ends, _NEXT_COLOR[s.color] if s == stone else s.color) for s in position.stones]
    return _built(position, edges, position.stones.index(stone))


def remove(position: Position, stone: Stone) -> Edit:
    """Remove `stone`, with all that it held up."""
    left = renamed(position.play(stone))
    before = max(0, min(position.stones.index(stone) - 1, len(left.stones) - 1))
    return left, left.stones[before] if left.stones else None


def top_of(position: Position, stone: Stone | None) -> int:
    """Return the end of `stone` that is farther from the ground."""
    if stone is None:
        return GROUND
    walk, index = walk_of(position), position.stones.index(stone)
    if walk.bridge[index]:
        return walk.top[index]
    beside = defaultdict(list)
    for one, other in (s.ends for s in position.stones):
        beside[one].append(other)
        beside[other].append(one)
    steps, waiting = {GROUND: 0}, [GROUND]
    for joint in waiting:
        new = [near for near in dict.fromkeys(beside[joint]) if near not in steps]
        steps |= dict.fromkeys(new, steps[joint] + 1)
        waiting += new
    return max(reversed(stone.ends), key=steps.__getitem__)


def _insert(position: Position, after: Stone | None, edge: Edge) -> Edit:
    """Insert an edge behind all that `after` carries, where a tree's text would have it."""
    edges = [(*stone.ends, stone.color) for stone in position.stones]
    index = position.stones.index(position.falls(after)[-1]) + 1 if after else len(edges)
    edges.insert(index, edge)
    return _built(position, edges, index)


def _built(old: Position, edges: list[Edge], index: int) -> Edit:
    position = assemble(edges, places_of(old))
    # Naming groups the stones by part, and a join may have merged two.
    by_part = [n for part in group_by_part(edges) for n in part]
    return position, position.stones[by_part.index(index)]
