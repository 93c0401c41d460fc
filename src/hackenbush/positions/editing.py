"""Building a position a stone at a time. Each edit gives the new position and a stone in it."""

from collections import defaultdict, deque
from collections.abc import Mapping

from hackenbush.rules import (
    GROUND,
    Color,
    Edge,
    Position,
    Stone,
    assemble,
    places_of,
    renamed,
    shape_of,
    walk_of,
)
from hackenbush.rules.assembly import Place
from hackenbush.rules.graph import group_by_part

Edit = tuple[Position, Stone | None]

_NEXT_COLOR = {Color.WHITE: Color.BLACK, Color.BLACK: Color.NEUTRAL, Color.NEUTRAL: Color.WHITE}


def grow(position: Position, foot: int, color: Color, place: Place | None = None) -> Edit:
    """Add a stone on the joint `foot`, which may be the ground. Its other end is at `place`."""
    tops = [stone.ends[1] for stone in position.stones]
    places = dict(places_of(position))
    new_joint = 1 + max([GROUND, *tops, *places])
    if place:
        places[new_joint] = place
    return _insert(position, (foot, new_joint, color), places)


def join(position: Position, one: int, other: int, color: Color) -> Edit:
    """Add a stone between two joints, of which either may be the ground."""
    return _insert(position, (one, other, color), places_of(position))


def join_tops(position: Position, one: Stone, other: Stone | None) -> Edit:
    """Add a stone of `one`'s colour between the tops of the two, or from `one` to the ground."""
    return join(position, top_of(position, one), top_of(position, other), one.color)


def recolor(position: Position, stone: Stone, color: Color | None = None) -> Edit:
    """Give `stone` that colour, if it has another, and else the next of the three."""
    if color is None or color is stone.color:
        color = _NEXT_COLOR[stone.color]
    edges = _edges_of(position)
    index = position.stones.index(stone)
    edges[index] = (*stone.ends, color)
    return _built(edges, places_of(position), index)


def pin(position: Position, places: Mapping[int, Place]) -> Position:
    """Return a position with fresh names as it is, but with its joints at `places`."""
    return assemble(_edges_of(position), places)


def unpin_rows(position: Position) -> Position:
    """Drop the places of rows that all stand upright, which are better shown as rows."""
    places = places_of(position)
    if not places or shape_of(position) != "rows":
        return position
    for stone in position.stones:
        columns = {places[joint][0] for joint in stone.ends if joint in places}
        if len(columns) > 1:
            return position
    return pin(position, {})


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


def _insert(position: Position, edge: Edge, places: Mapping[int, Place]) -> Edit:
    """Insert an edge behind all that its first joint carries, where a tree's text would have it."""
    edges = _edges_of(position)
    foot = edge[0]
    index = len(edges)
    if foot != GROUND:
        below = next(stone for stone in position.stones if foot in stone.ends)
        index = position.stones.index(position.falls(below)[-1]) + 1
    edges.insert(index, edge)
    return _built(edges, places, index)


def _edges_of(position: Position) -> list[Edge]:
    return [(*stone.ends, stone.color) for stone in position.stones]


def _built(edges: list[Edge], places: Mapping[int, Place], index: int) -> Edit:
    """Return the position of `edges`, and the stone of the edge at `index`."""
    position = assemble(edges, places)
    # Naming groups the stones by part, and a join may have merged two.
    by_part = [n for part in group_by_part(edges) for n in part]
    return position, position.stones[by_part.index(index)]
