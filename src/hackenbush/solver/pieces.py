"""A graph taken apart by the colon principle: into pieces that each hang from one joint."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from hackenbush.solver.edges import LETTERS, Edge, around_joints, interruptible
from hackenbush.values.arithmetic import remember
from hackenbush.values.deadline import Deadline
from hackenbush.values.value import Split

_NO_JOINT = -1

_MAX_CACHED = 60_000
# Larger pieces, and finer loads, seldom come up twice and are not cached.
_MAX_STONES = 64
_MAX_EXPONENT = 256

piece_values: dict[Hashable, Split] = {}
"""The values of small pieces by `shape_key`, kept from one question to the next."""


class Piece(NamedTuple):
    """A stalk or a knot, hanging from the joint `root`."""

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
    for place, (foot, stones) in enumerate(interruptible(blocks, deadline), 1):
        if len(stones) > 1:
            stones.sort()
            knot = [edges[stone] for stone in stones]
            joints = {joint for edge in interruptible(knot, deadline) for joint in edge[:2]}
            pieces.append(Piece(foot, sorted(joints - {foot}), stones, knot, ""))
            continue
        if not stalk:
            one, other, _ = edges[stones[0]]
            top = _NO_JOINT if one == other else one + other - foot
        stalk.append(stones[0])
        # The stalk goes on down if nothing else stands on its foot and the next block is one stone.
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
    for _ in interruptible(range(3 * len(edges)), deadline):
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


def shape_key(piece: Piece, loads: Sequence[Split]) -> Hashable:
    """A key that is free of joint numbers, or None for a piece too large to be worth keeping."""
    if len(piece.edges) > _MAX_STONES or any(load[0][1] > _MAX_EXPONENT for load in loads):
        return None
    if piece.row:
        return piece.row, loads[0]
    slot = {joint: place for place, joint in enumerate((piece.root, *piece.joints))}
    shape = [n for one, other, sign in piece.edges for n in (slot[one], slot[other], sign + 1)]
    return bytes(shape), *loads


def cache_value(key: Hashable, value: Split) -> Split:
    return value if key is None else remember(piece_values, _MAX_CACHED, key, value)
