"""A graph taken apart by the colon principle: into pieces that each hang from one joint."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hackenbush.solver.edges import LETTERS, Edge, around_joints, paced
from hackenbush.values.deadline import Deadline

_NO_JOINT = -1


class Piece(NamedTuple):
    """A stalk, which is a row with nothing on its sides, or a knot, where all lies on cycles."""

    root: int
    joints: list[int]
    """Where other pieces may stand: a stalk's top, or all of a knot's joints but its root."""
    stones: list[int]
    """Indexes of edges. A stalk's go from the root up."""
    edges: list[Edge]
    row: str
    """A stalk in `LETTERS`. Empty for a knot."""


def pieces_of(
    edges: Sequence[Edge], root: int, deadline: Deadline, loaded: Iterable[int] = ()
) -> list[Piece]:
    """The pieces that reach `root`, each after all that stands on it. Other edges have fallen.

    Something else stands on the `loaded` joints, so no stalk runs through them.
    """
    blocks = _blocks(edges, root, deadline)
    standing = Counter([*loaded, *[foot for foot, _ in blocks]])
    pieces = []
    stalk: list[int] = []
    top = _NO_JOINT
    for place, (foot, stones) in enumerate(paced(blocks, deadline), 1):
        if len(stones) > 1:
            stones.sort()
            knot = [edges[stone] for stone in stones]
            joints = {joint for edge in paced(knot, deadline) for joint in edge[:2]}
            pieces.append(Piece(foot, sorted(joints - {foot}), stones, knot, ""))
            continue
        if not stalk:
            one, other, _ = edges[stones[0]]
            top = _NO_JOINT if one == other else one + other - foot
        stalk.append(stones[0])
        # Alone on its joint, a block comes just before the one that carries it, if that is a stone.
        below = blocks[place][1] if foot != root and standing[foot] == 1 else ()
        if len(below) != 1 or foot not in edges[below[0]][:2]:
            stalk.reverse()
            line = [edges[stone] for stone in stalk]
            pieces.append(Piece(foot, [top], stalk, line, "".join([LETTERS[e[2]] for e in line])))
            stalk = []
    return pieces


def _blocks(edges: Sequence[Edge], root: int, deadline: Deadline) -> list[tuple[int, list[int]]]:
    """Each biconnected component, with the joint it hangs from, by Hopcroft and Tarjan's method."""
    waiting = around_joints(edges, deadline)
    crossed = [False] * len(edges)
    depth = {root: 0}
    blocks = []
    unplaced: list[int] = []
    # Each joint on the path, the least depth that it leads back to, and where its stones begin.
    path = [[root, 0, 0]]
    for _ in paced(range(3 * len(edges)), deadline):
        here = path[-1]
        if onward := waiting[here[0]]:
            stone, beyond, _ = onward.pop()
            if crossed[stone]:
                continue
            crossed[stone] = True
            if beyond == here[0]:
                blocks.append((beyond, [stone]))
                continue
            if beyond in depth:
                here[1] = min(here[1], depth[beyond])
            else:
                depth[beyond] = len(path)
                path.append([beyond, len(path), len(unplaced)])
            unplaced.append(stone)
        elif len(path) > 1:
            _, reach, start = path.pop()
            if reach >= len(path) - 1:
                blocks.append((path[-1][0], unplaced[start:]))
                del unplaced[start:]
            path[-1][1] = min(path[-1][1], reach)
        else:
            break
    return blocks
