"""Large positions of one part on a square lattice, which are balanced by estimate.

The estimate only counts stones, so no opponent has a say. Nothing looks at the clock, so a seed
repeats its position.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from hackenbush.positions.seeded import Ends, GeneratorError, StableRandom
from hackenbush.rules import GROUND, Color, Position, assemble
from hackenbush.rules.clusters import Around, clusters_of, heights_of, stones_around
from hackenbush.rules.graph import Joints

GRID_KINDS = ("grids", "neutral-grids")
MIN_GRID_STONES = 8
MAX_GRID_STONES = 200

_NEUTRAL_SHARE = 0.2  # Of the stones above the legs.
_SWAPS = 600
_COLORS = {1: Color.WHITE, -1: Color.BLACK, 0: Color.NEUTRAL}


class _Counts(NamedTuple):
    """What one colour has. A cluster is exposed unless its own colour joins it to the ground."""

    stones: int
    headroom: int  # The levels above each stone, in all. Low stones fall last.
    surplus: int  # The stones that exposed clusters have beyond their number of supports.
    deep: int  # The stones that two or more other stones part from the ground.
    loose: int  # The exposed clusters, of which one that is held by n stones counts 64 / 2 ** n.
    burial: int  # The other colour's depth at the ends of each stone, in all.


# Thousandths of a move, by least squares against the exact values of 380 grids of 22 to 26 stones.
_WORTH = _Counts(stones=758, headroom=44, surplus=-253, deep=-177, loose=-7, burial=-41)


class Lattice(NamedTuple):
    """Stones on a square lattice, whose joints are numbered from 1 in rows, from the lowest up."""

    width: int
    colors: dict[Ends, Color]

    def position(self) -> Position:
        stones = sorted(self.colors, key=self._reading_order)
        places = {}
        for joint in {joint for ends in stones for joint in ends} - {GROUND}:
            level, column = divmod(joint - 1, self.width)
            places[joint] = (float(column), level + 1.0)
        return assemble([(*ends, self.colors[ends]) for ends in stones], places)

    def _reading_order(self, ends: Ends) -> tuple[int, bool]:
        """Each joint in turn, with the stone below it and then the one to its right."""
        one, other = ends
        is_level = one != GROUND and other == one + 1
        return one if is_level else other, is_level


def random_lattice(kind: str, stones: int, rng: StableRandom) -> Lattice:
    """A lattice of one part that lacks about one stone in eight, with as many white as black."""
    width = max(2, round(sqrt(stones / 1.8)))
    height = round(stones * 1.15 / (2 * width - 1))
    joints = range(1, width * height + 1)
    legs = [(GROUND, joint) for joint in joints[:width]]
    upright = [(joint - width, joint) for joint in joints[width:]]
    level = [(joint, joint + 1) for joint in joints if joint % width]

    joined = Joints()
    needed = []
    spare = []
    for one, other in rng.shuffled(upright + level):
        if joined.find(one) == joined.find(other):
            spare.append((one, other))
        else:
            needed.append((one, other))
            joined.join(one, other)

    chosen = rng.shuffled([*legs, *needed, *spare][:stones])
    if kind == "grids":
        neutral = []
    else:
        # A two-colour part on the ground would decide the game by itself, so there is none.
        above = [stone for stone in chosen if stone not in legs]
        neutral = legs + above[: round(len(above) * _NEUTRAL_SHARE)]
    colors = dict.fromkeys(neutral, Color.NEUTRAL)
    for index, stone in enumerate([stone for stone in chosen if stone not in colors]):
        colors[stone] = (Color.WHITE, Color.BLACK)[index % 2]
    return Lattice(width, colors)


def balanced_grid(kind: str, stones: int, rng: StableRandom) -> Position:
    """A lattice in which white and black stones have changed places until their counts agree."""
    if not MIN_GRID_STONES <= stones <= MAX_GRID_STONES:
        raise GeneratorError(
            "A grid has from {least} to {most} stones.", least=MIN_GRID_STONES, most=MAX_GRID_STONES
        )
    lattice = random_lattice(kind, stones, rng)
    ends = list(lattice.colors)
    owner_of = {color: owner for owner, color in _COLORS.items()}
    # Either colour may get the odd stone.
    side = rng.pick((1, -1))
    owners = [side * owner_of[color] for color in lattice.colors.values()]
    joints = max(map(max, ends)) + 1
    heights = heights_of(stones_around(ends, owners, joints))

    def imbalance(owners: list[int]) -> int:
        return _imbalance(stones_around(ends, owners, joints), heights)

    least = imbalance(owners)
    for _ in range(_SWAPS):
        swapped = owners.copy()
        swapped[_pick_stone(owners, 1, rng)] = -1
        swapped[_pick_stone(owners, -1, rng)] = 1
        after = imbalance(swapped)
        if after <= least:
            owners = swapped
            least = after
    colors = {stone: _COLORS[owner] for stone, owner in zip(ends, owners, strict=True)}
    return Lattice(lattice.width, colors).position()


def _pick_stone(owners: Sequence[int], side: int, rng: StableRandom) -> int:
    return rng.pick([index for index, owner in enumerate(owners) if owner == side])


def _imbalance(around: Around, heights: Mapping[int, int]) -> int:
    """How far White's counts are from Black's.

    Their total worth matters most. Each also matters by itself, since the worths are rough.
    """
    white, black = _counts(around, heights)
    leads = [worth * (one - other) for worth, one, other in zip(_WORTH, white, black, strict=True)]
    return 2 * abs(sum(leads)) + sum(map(abs, leads))


def _counts(around: Around, heights: Mapping[int, int]) -> list[_Counts]:
    """Return White's counts and Black's."""
    clusters = {side: clusters_of(around, side) for side in (1, -1)}
    highest = max(heights.values())
    counts = []
    for side, own in clusters.items():
        stones = [
            (joint, beyond)
            for joint, steps in enumerate(around)
            for beyond, owner in steps
            if owner == side and joint < beyond
        ]
        # Two clusters may be equal, and the joints of one share the same object.
        distinct = {id(cluster): cluster for cluster in own.values()}.values()
        exposed = [cluster for cluster in distinct if cluster.depth and cluster.size]
        others = clusters[-side]
        counts.append(
            _Counts(
                stones=len(stones),
                headroom=sum([highest - max(heights[a], heights[b]) for a, b in stones]),
                surplus=sum([max(0, each.size - each.supports) for each in exposed]),
                deep=sum([each.size for each in exposed if each.depth > 1]),
                loose=sum([64 >> each.holds for each in exposed]),
                burial=sum([others[a].depth + others[b].depth for a, b in stones]),
            )
        )
    return counts
