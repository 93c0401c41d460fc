"""A position as NumPy arrays, seen from the side of one player.

Trained weights depend on the meaning and the order of the features, so both must stay.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hackenbush.messages import HackenbushError
from hackenbush.rules import Player, Position, require_position, signs_of, walk_of
from hackenbush.rules.graph import Walk

MAX_STONES = 2000  # `touching` grows with the square.

_MINE = 1
_THEIRS = -1
_NEUTRAL = 0

_OF_STONE = (
    "mine",
    "theirs",
    "neutral",
    "bridge",
    "falling_mine",
    "falling_theirs",
    "falling_neutral",
    "legs",
    "odd_neutrals",
)
_OF_CLUSTER = ("safe", "depth", "size", "cycles", "holds", "supports")
_OF_JOINT = (
    "height",
    "headroom",
    "degree_mine",
    "degree_theirs",
    "degree_neutral",
    *(f"{name}_mine" for name in _OF_CLUSTER),
    *(f"{name}_theirs" for name in _OF_CLUSTER),
)
FEATURES = (
    *_OF_STONE,
    *(f"lower_{name}" for name in _OF_JOINT),
    *(f"upper_{name}" for name in _OF_JOINT),
)

# For each joint, the far joint and the owner of every stone that ends there. The ground is first.
_Around = list[list[tuple[int, int]]]


class TooLargeError(HackenbushError, ValueError):
    """The position has more stones than can be encoded."""


class Encoding(NamedTuple):
    """The arrays for a position. Both follow the order of `position.stones`."""

    features: NDArray[np.float32]
    """A row for each stone, with a count or a flag for each name in `FEATURES`."""
    touching: NDArray[np.int8]
    """`[i, j]` is 1 if stone j meets the lower end of stone i, 2 if the upper, 3 if both, else 0.

    No stone touches itself, and stones do not touch through the ground.
    """


def encode(position: Position, player: Player) -> Encoding:
    """Return the position as arrays, in which "mine" are the stones of `player`."""
    require_position("encode", position)
    if len(position.stones) > MAX_STONES:
        raise TooLargeError("encode() takes at most {most:,} stones.", most=MAX_STONES)
    side = 1 if Player(player) is Player.WHITE else -1
    owners = [side * sign for sign in signs_of(position.stones)]
    walk = walk_of(position)

    numbers = {0: 0}
    for joint in walk.top:
        numbers.setdefault(joint, len(numbers))
    pairs = [(numbers[foot], numbers[top]) for foot, top in zip(walk.foot, walk.top, strict=True)]
    around: _Around = [[] for _ in numbers]
    for (one, other), owner in zip(pairs, owners, strict=True):
        around[one].append((other, owner))
        around[other].append((one, owner))

    of_joints = np.array(_joint_features(around), np.float32)
    ends = np.array(pairs, np.intp).reshape(-1, 2)
    heights = of_joints[ends, 0]
    lower, upper = np.where(heights[:, :1] > heights[:, 1:], ends[:, ::-1], ends).T
    of_stones = np.array(_stone_features(walk, owners), np.float32).reshape(-1, len(_OF_STONE))
    features = np.hstack([of_stones, of_joints[lower], of_joints[upper]])

    stones = np.arange(len(owners))
    ends_at = np.zeros((len(around), len(stones)), np.int8)
    ends_at[lower, stones] = 1
    ends_at[upper, stones] = 1
    ends_at[0] = 0
    touching = ends_at[lower] + 2 * ends_at[upper]
    touching[stones, stones] = 0
    return Encoding(features, touching)


def _stone_features(walk: Walk, owners: list[int]) -> list[tuple[int, ...]]:
    """Return the `_OF_STONE` of each stone."""
    # What falls with a bridge is a slice of the walk, so it is a difference of running totals.
    mine = [0, *accumulate([owners[stone] == _MINE for stone in walk.order])]
    theirs = [0, *accumulate([owners[stone] == _THEIRS for stone in walk.order])]
    odd_neutrals = owners.count(_NEUTRAL) % 2
    rows: list[tuple[int, ...]] = [()] * len(owners)
    for part in walk.parts():
        legs = sum([not (walk.foot[stone] and walk.top[stone]) for stone in part])
        for stone in part:
            falling = (0, 0, 0)
            if walk.bridge[stone]:
                start = walk.first[stone] + 1
                stop = walk.last[stone]
                my_loss = mine[stop] - mine[start]
                their_loss = theirs[stop] - theirs[start]
                falling = (my_loss, their_loss, stop - start - my_loss - their_loss)
            owner = owners[stone]
            color = (owner == _MINE, owner == _THEIRS, owner == _NEUTRAL)
            rows[stone] = (*color, walk.bridge[stone], *falling, legs, odd_neutrals)
    return rows


def _joint_features(around: _Around) -> list[tuple[int, ...]]:
    """Return the `_OF_JOINT` of each joint."""
    heights = {0: 0}
    reached = [0]
    for joint in reached:
        for beyond, _ in around[joint]:
            if beyond not in heights:
                heights[beyond] = heights[joint] + 1
                reached.append(beyond)
    highest = heights[reached[-1]]

    mine = _cluster_features(around, _MINE)
    theirs = _cluster_features(around, _THEIRS)
    rows = []
    for joint, stones in enumerate(around):
        owners = [owner for _, owner in stones]
        degrees = (owners.count(_MINE), owners.count(_THEIRS), owners.count(_NEUTRAL))
        height = heights[joint]
        rows.append((height, highest - height, *degrees, *mine[joint], *theirs[joint]))
    return rows


def _cluster_features(around: _Around, side: int) -> dict[int, tuple[int, ...]]:
    """Return the `_OF_CLUSTER` of each joint. A cluster is the joints that one side's stones join.

    Its depth is the fewest other stones on a path to the ground. `holds` counts the other stones
    that leave it, and `supports` those of them that lead to a smaller depth.
    """
    rows: dict[int, tuple[int, ...]] = {}
    waiting = [(0, 0)]
    for start, depth in waiting:
        if start in rows:
            continue
        cluster = [start]
        own_ends = 0
        far_ends = []
        for joint in cluster:
            for beyond, owner in around[joint]:
                if owner != side:
                    far_ends.append(beyond)
                    continue
                own_ends += 1
                if beyond not in cluster:
                    cluster.append(beyond)
        holds = 0
        supports = 0
        for beyond in far_ends:
            if beyond in rows:
                holds += 1
                supports += rows[beyond][1] < depth
            elif beyond not in cluster:
                holds += 1
                waiting.append((beyond, depth + 1))
        size = own_ends // 2
        row = (depth == 0, depth, size, size - len(cluster) + 1, holds, supports)
        for joint in cluster:
            rows[joint] = row
    return rows
