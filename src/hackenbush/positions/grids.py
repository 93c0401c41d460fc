"""Large positions of one part on a square lattice, which are balanced by estimate.

The estimate only counts stones, so no opponent has a say. Nothing looks at the clock, so a seed
repeats its position.
"""

from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from hackenbush.positions.seeded import Ends, GeneratorError, StableRandom
from hackenbush.rules import GROUND, Color, Position, assemble
from hackenbush.rules.clusters import Around, Cluster, clusters_of, heights_of, stones_around
from hackenbush.rules.graph import Joints

GRID_KINDS = ("grids", "neutral-grids")
MIN_GRID_STONES = 8
MAX_GRID_STONES = 200

_NEUTRAL_SHARE = 0.2  # Of the stones above the legs.
# Safe stones are those that their own colour joins to the ground. With many more, counting proves
# the winner early. With many fewer, the counts below misjudge the grid.
_SAFE_SHARE = 7 / 16
_WORTH_OF_SAFE = 60  # For each safe stone too many or too few.
_MAX_SWAPS = 600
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


def random_lattice(kind: str, stones: int, rng: StableRandom, *, full: bool = False) -> Lattice:
    """A lattice of one part, with as many white stones as black.

    It lacks about one stone in eight, or as few as it can if it is `full`.
    """
    width = max(2, round(sqrt(stones / 1.8)))
    per_level = 2 * width - 1
    height = ceil(stones / per_level) if full else round(stones * 1.15 / per_level)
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
    # Gaps would make a grid both quicker to solve and harder to balance.
    lattice = random_lattice(kind, stones, rng, full=True)
    ends = list(lattice.colors)
    owner_of = {color: owner for owner, color in _COLORS.items()}
    # Either colour may get the odd stone.
    sign = rng.pick((1, -1))
    owners = [sign * owner_of[color] for color in lattice.colors.values()]
    joints = max(map(max, ends)) + 1
    heights = heights_of(stones_around(ends, owners, joints))

    def imbalance(owners: list[int]) -> int:
        around = stones_around(ends, owners, joints)
        clusters = {side: clusters_of(around, side) for side in (1, -1)}
        safe = sum([own[GROUND].size for own in clusters.values()])
        white, black = [_count(around, heights, clusters, side) for side in (1, -1)]
        return _difference(white, black) + _WORTH_OF_SAFE * abs(safe - round(_SAFE_SHARE * stones))

    least = imbalance(owners)
    # A long search would lead all small grids to the same few.
    for _ in range(min(stones**2 // 6, _MAX_SWAPS)):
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


def _difference(white: _Counts, black: _Counts) -> int:
    """How far White's counts are from Black's.

    Their total worth matters most. Each also matters by itself, since the worths are rough.
    """
    leads = [worth * (one - other) for worth, one, other in zip(_WORTH, white, black, strict=True)]
    return 2 * abs(sum(leads)) + sum(map(abs, leads))


def _count(
    around: Around, heights: Mapping[int, int], clusters: dict[int, dict[int, Cluster]], side: int
) -> _Counts:
    """Count what one side has. `clusters` holds both sides' clusters, by joint."""
    stones = [
        (joint, beyond)
        for joint, steps in enumerate(around)
        for beyond, owner in steps
        if owner == side and joint < beyond
    ]
    highest = max(heights.values())
    # Two clusters may be equal, and the joints of one share the same object.
    distinct = {id(cluster): cluster for cluster in clusters[side].values()}
    exposed = [cluster for cluster in distinct.values() if cluster.depth and cluster.size]
    others = clusters[-side]
    return _Counts(
        stones=len(stones),
        headroom=sum([highest - max(heights[one], heights[other]) for one, other in stones]),
        surplus=sum([max(0, each.size - each.supports) for each in exposed]),
        deep=sum([each.size for each in exposed if each.depth > 1]),
        loose=sum([64 >> each.holds for each in exposed]),
        burial=sum([others[one].depth + others[other].depth for one, other in stones]),
    )
