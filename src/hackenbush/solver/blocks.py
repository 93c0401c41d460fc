"""Blocks: the pieces of a graph that hang from one joint and have no such piece inside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from hackenbush.rules import GROUND, Color, Stone
from hackenbush.values.deadline import Deadline

T = TypeVar("T")

Edge = tuple[int, int, int]
"""Two joints and a sign: 1 for white, -1 for black, 0 for neutral."""

_STRIDE = 512


class Block(NamedTuple):
    """A stone on no cycle, or stones any two of which share one. All else stands on its joints."""

    root: int
    stones: list[int]


def signs_of(stones: Iterable[Stone]) -> list[int]:
    white, black = Color.WHITE, Color.BLACK
    return [1 if stone.color is white else -1 if stone.color is black else 0 for stone in stones]


def edges_of(stones: Sequence[Stone], deadline: Deadline) -> list[Edge]:
    signs = paced(signs_of(stones), deadline)
    return [(*stone.ends, sign) for stone, sign in zip(stones, signs, strict=True)]


def paced(items: Sequence[T], deadline: Deadline) -> Iterable[T]:
    """`items`, with a look at the clock now and then if there are many."""

    def strides() -> Iterator[T]:
        for start in range(0, len(items), _STRIDE):
            yield from items[start : start + _STRIDE]
            deadline.check()

    return items if len(items) <= _STRIDE else strides()


def stones_at(edges: Sequence[Edge], deadline: Deadline) -> defaultdict[int, list[int]]:
    """The indexes of the edges that touch each joint."""
    touching = defaultdict(list)
    for index, (one, other, _) in enumerate(paced(edges, deadline)):
        touching[one].append(index)
        touching[other].append(index)
    return touching


def blocks_of(edges: Sequence[Edge], deadline: Deadline, ground: int = GROUND) -> list[Block]:
    """The blocks that reach `ground`, each after all those that stand on it (Tarjan's method)."""
    waiting = stones_at(edges, deadline)
    crossed = [False] * len(edges)
    depth = {ground: 0}
    blocks = []
    open_stones: list[int] = []
    # For each joint on the path: itself, the least depth it leads back to, and where its stones begin.
    path = [[ground, 0, 0]]
    for _ in paced(range(3 * len(edges)), deadline):
        here = path[-1]
        if stones := waiting[here[0]]:
            stone = stones.pop()
            if crossed[stone]:
                continue
            crossed[stone] = True
            beyond = edges[stone][0] + edges[stone][1] - here[0]
            if beyond == here[0]:
                blocks.append(Block(beyond, [stone]))
                continue
            if beyond in depth:
                here[1] = min(here[1], depth[beyond])
            else:
                depth[beyond] = len(path)
                path.append([beyond, len(path), len(open_stones)])
            open_stones.append(stone)
        elif len(path) > 1:
            _, reach, start = path.pop()
            if reach >= len(path) - 1:
                blocks.append(Block(path[-1][0], open_stones[start:]))
                del open_stones[start:]
            path[-1][1] = min(path[-1][1], reach)
        else:
            break
    return blocks
