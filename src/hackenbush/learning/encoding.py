"""A position as NumPy arrays, seen from the side of one player.

Trained weights depend on the meaning and the order of the features, so both must stay.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hackenbush.messages import HackenbushError
from hackenbush.rules import Player, Position, require_position, signs_of, walk_of
from hackenbush.rules.clusters import Around, Cluster, clusters_of, heights_of, stones_around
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
_OF_CLUSTER = ("safe", *Cluster._fields)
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
    around = stones_around(pairs, owners, len(numbers))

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


def _joint_features(around: Around) -> list[tuple[int, ...]]:
    """Return the `_OF_JOINT` of each joint."""
    heights = heights_of(around)
    highest = max(heights.values())
    my_clusters = clusters_of(around, _MINE)
    their_clusters = clusters_of(around, _THEIRS)
    rows: list[tuple[int, ...]] = []
    for joint, stones in enumerate(around):
        owners = [owner for _, owner in stones]
        degrees = (owners.count(_MINE), owners.count(_THEIRS), owners.count(_NEUTRAL))
        height = heights[joint]
        mine = my_clusters[joint]
        theirs = their_clusters[joint]
        rows.append(
            (height, highest - height, *degrees, mine.depth == 0, *mine, theirs.depth == 0, *theirs)
        )
    return rows
