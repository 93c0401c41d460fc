"""Large positions of one part on a square lattice, which are balanced by estimate.

The estimate comes from quick games in which both sides follow one noisy rule of thumb. No opponent
has a say, and nothing looks at the clock, so a seed repeats its position.
"""

from math import sqrt
from typing import NamedTuple

from hackenbush.positions.seeded import GeneratorError, StableRandom
from hackenbush.rules import GROUND, Color, Position, assemble
from hackenbush.rules.graph import Joints
from hackenbush.rules.stone import OPPOSITE

GRID_KINDS = ("grids", "neutral-grids")
MIN_GRID_STONES = 8
MAX_GRID_STONES = 200

_NEUTRAL_SHARE = 0.2
_NOISE = 1.5  # In levels of the lattice.
_CLOSE = 0.1
_MAX_PAIRS = 30
_EVEN_BITS = int("01" * MAX_GRID_STONES, 2)
_MAX_COLORINGS = 150


class Lattice(NamedTuple):
    """Some stones of a square lattice.

    Joints are counted from 0 in rows of `width`, from the lowest row up. Stone `2 * joint` leads
    down from that joint, and stone `2 * joint + 1` leads to the right.
    """

    width: int
    colors: dict[int, Color]

    def position(self) -> Position:
        edges = []
        places = {}
        for stone, color in sorted(self.colors.items()):
            ends = _ends(stone, self.width)
            one, other = [GROUND if end < 0 else end + 1 for end in ends]
            edges.append((one, other, color))
            for end in ends:
                if end >= 0:
                    level, column = divmod(end, self.width)
                    places[end + 1] = (float(column), level + 1.0)
        return assemble(edges, places)


def _ends(stone: int, width: int) -> tuple[int, int]:
    """The joints of a stone. One below 0 is the ground."""
    joint, is_level = divmod(stone, 2)
    return (joint, joint + 1) if is_level else (joint - width, joint)


def random_lattice(kind: str, stones: int, rng: StableRandom) -> Lattice:
    """A lattice of one part, in random colours, which lacks about one stone in eight."""
    width = max(2, round(sqrt(stones / 1.8)))
    height = round(stones * 1.15 / (2 * width - 1))
    legs = [2 * joint for joint in range(width)]
    upright = [2 * joint for joint in range(width, width * height)]
    level = [2 * joint + 1 for joint in range(width * height) if (joint + 1) % width]

    joints = Joints()
    needed = []
    spare = []
    for stone in rng.shuffled(upright + level):
        one, other = _ends(stone, width)
        if joints.find(one) == joints.find(other):
            spare.append(stone)
        else:
            needed.append(stone)
            joints.join(one, other)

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
    """A lattice whose stones have changed colour, one at a time, until neither side leads."""
    if not MIN_GRID_STONES <= stones <= MAX_GRID_STONES:
        raise GeneratorError(
            "A grid has from {least} to {most} stones.", least=MIN_GRID_STONES, most=MAX_GRID_STONES
        )
    lattice = random_lattice(kind, stones, rng)
    for _ in range(_MAX_COLORINGS):
        lead = _estimate_lead(lattice, rng)
        if abs(lead) <= _CLOSE:
            break
        leader = Color.WHITE if lead > 0 else Color.BLACK
        stone = rng.pick([stone for stone, color in lattice.colors.items() if color is leader])
        lattice.colors[stone] = OPPOSITE[leader]
    return lattice.position()


def _estimate_lead(lattice: Lattice, rng: StableRandom) -> float:
    """White's mean lead in moves over many quick games. It stops early if that is plainly large."""
    total = 0.0
    for pairs in range(1, _MAX_PAIRS + 1):
        total += _quick_game(lattice, Color.WHITE, rng) - _quick_game(lattice, Color.BLACK, rng)
        lead = total / (2 * pairs)
        if abs(lead) > _CLOSE + 1 / pairs:
            break
    return lead


def _quick_game(lattice: Lattice, first: Color, rng: StableRandom) -> float:
    """Play one game on bit masks, and return the lead in moves with which `first` ends it.

    Each side takes a high stone, and keeps for last those that its own colour joins to the ground.
    """
    width = lattice.width
    owned = dict.fromkeys(Color, 0)
    heights = {}
    for stone, color in lattice.colors.items():
        owned[color] |= 1 << stone
        heights[1 << stone] = stone // (2 * width) + stone % 2 / 2 + _NOISE * rng.fraction()
    highest_first = sorted(heights, key=heights.__getitem__, reverse=True)
    standing = sum(heights)
    # Taking a neutral leg soon loses, so they are left standing.
    shared = owned[Color.NEUTRAL] & ~_legs(width)

    mover = first
    while True:
        mine = standing & owned[mover]
        choice = (
            standing & shared
            or mine & ~_grounded(mine | owned[Color.NEUTRAL] & _legs(width), width)
            or mine
        )
        if not choice:
            lead = (standing & owned[OPPOSITE[mover]]).bit_count() + 0.5
            return -lead if mover is first else lead
        taken = next(stone for stone in highest_first if stone & choice)
        standing = _grounded(standing ^ taken, width)
        mover = OPPOSITE[mover]


def _legs(width: int) -> int:
    """The mask of the stones that touch the ground."""
    return _EVEN_BITS & ((1 << 2 * width) - 1)


def _grounded(stones: int, width: int) -> int:
    """Those of `stones` that have a path to the ground. A joint has the bit of the stone below."""
    upright = stones & _EVEN_BITS
    level = stones >> 1 & _EVEN_BITS
    row = 2 * width
    reached = 0
    spread = upright & _legs(width)
    while spread != reached:
        reached = spread
        spread |= spread << row & upright
        spread |= (spread & upright) >> row
        spread |= (spread & level) << 2
        spread |= spread >> 2 & level
    return stones & (reached | reached << 1)
