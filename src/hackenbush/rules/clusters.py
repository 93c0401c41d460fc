"""How firmly each side's stones are held. It is what an estimate of a large position goes by."""

from collections.abc import Iterable
from typing import NamedTuple

from hackenbush.rules.stone import GROUND

# For each joint, the far joint and the owner of every stone that ends there.
Around = list[list[tuple[int, int]]]


class Cluster(NamedTuple):
    """Joints that one side's own stones join."""

    depth: int
    """The fewest other stones on a path to the ground. At 0, nobody else can make it fall."""
    size: int
    cycles: int
    holds: int
    """The other stones that join it to another cluster."""
    supports: int
    """Those of them that lead to a smaller depth."""


def stones_around(ends: Iterable[tuple[int, int]], owners: Iterable[int], joints: int) -> Around:
    """List the stones at each joint. The joints must be numbered from 0, without gaps."""
    around: Around = [[] for _ in range(joints)]
    for (one, other), owner in zip(ends, owners, strict=True):
        around[one].append((other, owner))
        around[other].append((one, owner))
    return around


def heights_of(around: Around) -> dict[int, int]:
    """Return the fewest stones between each joint and the ground."""
    heights = {GROUND: 0}
    reached = [GROUND]
    for joint in reached:
        for beyond, _ in around[joint]:
            if beyond not in heights:
                heights[beyond] = heights[joint] + 1
                reached.append(beyond)
    return heights


def clusters_of(around: Around, side: int) -> dict[int, Cluster]:
    """Return the cluster of each joint, for the stones whose owner is `side`."""
    clusters: dict[int, Cluster] = {}
    waiting = [(GROUND, 0)]
    for start, depth in waiting:
        if start in clusters:
            continue
        joints = [start]
        own_ends = 0
        far_ends = []
        for joint in joints:
            for beyond, owner in around[joint]:
                if owner != side:
                    far_ends.append(beyond)
                    continue
                own_ends += 1
                if beyond not in joints:
                    joints.append(beyond)
        holds = 0
        supports = 0
        for beyond in far_ends:
            if beyond in clusters:
                holds += 1
                supports += clusters[beyond].depth < depth
            elif beyond not in joints:
                holds += 1
                waiting.append((beyond, depth + 1))
        size = own_ends // 2
        cluster = Cluster(depth, size, size - len(joints) + 1, holds, supports)
        for joint in joints:
            clusters[joint] = cluster
    return clusters
