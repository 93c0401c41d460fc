"""Building a position a stone at a time. Each edit gives the new position and a stone in it."""

from collections import defaultdict, deque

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
from hackenbush.rules.graph import group_by_part

Edit = tuple[Position, Stone | None]

_NEXT_COLOR = {Color.WHITE: Color.BLACK, Color.BLACK: Color.NEUTRAL, Color.NEUTRAL: Color.WHITE}


def grow(position: Position, on: Stone | None, color: Color) -> Edit:
    """Add a stone on top of `on`, or on the ground."""
    tops = [stone.ends[1] for stone in position.stones]
    new_joint = 1 + max([GROUND, *tops, *places_of(position)])
    return _insert(position, on, (top_of(position, on), new_joint, color))


def join(position: Position, one: Stone, other: Stone | None) -> Edit:
    """Add a stone of `one`'s colour between the tops of the two, or from `one` to the ground."""
    return _insert(position, one, (top_of(position, one), top_of(position, other), one.color))


def recolor(position: Position, stone: Stone) -> Edit:
    """Give `stone` the next of the three colours."""
    edges = _edges_of(position)
    index = position.stones.index(stone)
    edges[index] = (*stone.ends, _NEXT_COLOR[stone.color])
    return _built(position, edges, index)


def remove(position: Position, stone: Stone) -> Edit:
    """Remove `stone`, with all that it held up."""
    left = renamed(position.play(stone))
    if not left.stones:
        return left, None
    before = min(position.stones.index(stone), len(left.stones)) - 1
    return left, left.stones[max(before, 0)]


def top_of(position: Position, stone: Stone | None) -> int:
    """Return the end of `stone` that is farther from the ground."""
    if stone is None:
        return GROUND
    walk = walk_of(position)
    index = position.stones.index(stone)
    if walk.bridge[index]:
        return walk.top[index]
    steps = _steps_from_the_ground(position)
    one, other = stone.ends
    return one if steps[one] > steps[other] else other


def _steps_from_the_ground(position: Position) -> dict[int, int]:
    """For each joint, the fewest stones that lead to it."""
    beside = defaultdict(list)
    for stone in position.stones:
        one, other = stone.ends
        beside[one].append(other)
        beside[other].append(one)
    steps = {GROUND: 0}
    waiting = deque([GROUND])
    while waiting:
        joint = waiting.popleft()
        for near in beside[joint]:
            if near not in steps:
                steps[near] = steps[joint] + 1
                waiting.append(near)
    return steps


def _insert(position: Position, after: Stone | None, edge: Edge) -> Edit:
    """Insert an edge behind all that `after` carries, where a tree's text would have it."""
    edges = _edges_of(position)
    if after:
        last_carried = position.falls(after)[-1]
        index = position.stones.index(last_carried) + 1
    else:
        index = len(edges)
    edges.insert(index, edge)
    return _built(position, edges, index)


def _edges_of(position: Position) -> list[Edge]:
    return [(*stone.ends, stone.color) for stone in position.stones]


def _built(old: Position, edges: list[Edge], index: int) -> Edit:
    """The position of `edges`, with the picture of `old`, and the stone of the edge at `index`."""
    position = assemble(edges, places_of(old))
    # Naming groups the stones by part, and a join may have merged two.
    by_part = [n for part in group_by_part(edges) for n in part]
    return position, position.stones[by_part.index(index)]
