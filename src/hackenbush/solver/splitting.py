"""Taking a graph apart: into stalks and knots, and into its mountain and its jungle."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from hackenbush.solver.edges import LETTERS, STRIDE, Edge, around_joints, fused, interruptible
from hackenbush.values.arithmetic import Split, remember
from hackenbush.values.deadline import Deadline

_NO_JOINT = -1

_MAX_CACHED_PIECES = 60_000
# Larger pieces, and finer loads, seldom come up twice and are not cached.
_MAX_CACHED_STONES = 64
_MAX_CACHED_EXPONENT = 256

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

    @property
    def stem_length(self) -> int:
        """How many neutral stones a stalk begins with."""
        return len(self.row) - len(self.row.lstrip(LETTERS[0]))


def pieces_of(
    edges: Sequence[Edge], root: int, deadline: Deadline, loaded: Iterable[int] = ()
) -> list[Piece]:
    """Return the pieces that reach `root`, each after all that stands on it. The rest has fallen.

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
            row = "".join([LETTERS[sign] for _, _, sign in line])
            pieces.append(Piece(foot, [top], stalk, line, row))
            stalk = []
    return pieces


def _blocks(edges: Sequence[Edge], root: int, deadline: Deadline) -> list[tuple[int, list[int]]]:
    """Find each biconnected component and the joint it hangs from, as Hopcroft and Tarjan do."""
    waiting = around_joints(edges, deadline)
    crossed = [False] * len(edges)
    depth = {root: 0}
    blocks = []
    unplaced: list[int] = []
    # Each joint on the path, the least depth that it leads back to, and where its stones begin.
    path = [[root, 0, 0]]
    for _ in interruptible(range(3 * len(edges)), deadline):
        here = path[-1]
        joint = here[0]
        onward = waiting[joint]
        if onward:
            stone, beyond, _ = onward.pop()
            if crossed[stone]:
                continue
            crossed[stone] = True
            if beyond == joint:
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
    """Return a key that is free of joint numbers, or None for a piece not worth keeping."""
    if len(piece.edges) > _MAX_CACHED_STONES:
        return None
    if any(exponent > _MAX_CACHED_EXPONENT for (_, exponent), _ in loads):
        return None
    if piece.row:
        return piece.row, loads[0]
    slot = {joint: place for place, joint in enumerate((piece.root, *piece.joints))}
    shape: list[int] = []
    for one, other, sign in piece.edges:
        shape += (slot[one], slot[other], sign + 1)
    return bytes(shape), *loads


def cache_value(key: Hashable, value: Split) -> Split:
    return value if key is None else remember(piece_values, _MAX_CACHED_PIECES, key, value)


class MountainFinder:
    """Finds the mountain on some joints, and then, if asked, the next one above its trunks.

    A position is worth its mountain plus its jungle set on the ground.
    """

    def __init__(self, edges: Sequence[Edge], deadline: Deadline) -> None:
        self.joints: set[int] = set()
        self._passed: set[int] = set()
        self._edges = edges
        self._around = around_joints(edges, deadline)
        self._deadline = deadline

    def next_mountain(self, *starts: int) -> tuple[list[int], list[int]]:
        """Return the indexes of the new mountain on `starts`, and of the trunks on it."""
        mountain: list[int] = []
        trunks: list[int] = []
        joints = list(set(starts) - self.joints)
        self.joints.update(joints)
        for count, joint in enumerate(joints, 1):
            for index, beyond, sign in interruptible(self._around[joint], self._deadline):
                if index in self._passed:
                    continue
                self._passed.add(index)
                if not sign:
                    trunks.append(index)
                    continue
                mountain.append(index)
                if beyond not in self.joints:
                    self.joints.add(beyond)
                    joints.append(beyond)
            if not count % STRIDE:
                self._deadline.check()
        return mountain, trunks

    def jungle(self, trunks: list[int], root: int) -> list[Edge]:
        """Return `trunks` and all that is in no mountain yet, set down on `root`."""
        behind = self._passed.difference(trunks)
        edges = interruptible(self._edges, self._deadline)
        ahead = [edge for index, edge in enumerate(edges) if index not in behind]
        return fused(ahead, self.joints, root, self._deadline)
