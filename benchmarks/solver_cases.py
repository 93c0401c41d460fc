"""Seeded positions for benchmarks/solver.py, as edge lists and rows in the game's notation."""

from itertools import combinations
from random import Random

TWO_COLORS = ("white", "black")
THREE_COLORS = ("white", "black", "neutral")

Ends = list[tuple[int, int]]


def grid(stones: int, rng: Random, width: int = 3) -> Ends:
    """Posts and beams, a storey at a time, until the stones run out."""
    ends: Ends = []
    joint = 1
    while len(ends) < stones:
        ends.append((max(0, joint - width), joint))
        if (joint - 1) % width:
            ends.append((joint - 1, joint))
        joint += 1
    return ends[:stones]


def ladder(stones: int, rng: Random) -> Ends:
    return grid(stones, rng, width=2)


def bush(stones: int, rng: Random) -> Ends:
    """A tall tree, with a fifth of the stones added across it to close cycles."""
    joints = stones - stones // 5
    ends = [(0, 1)] + [(rng.randint(max(1, top - 5), top - 1), top) for top in range(2, joints + 1)]
    ends.append((0, rng.randint(2, 6)))
    while len(ends) < stones:
        low = rng.randint(1, joints - 1)
        chord = (low, min(joints, low + rng.randint(1, 5)))
        if chord not in ends:
            ends.append(chord)
    return ends


FAMILIES = {"ladder": ladder, "grid": grid, "bush": bush}


def edge_list(ends: Ends, colors: tuple[str, ...], rng: Random) -> str:
    """The colours are in equal shares, shuffled."""
    dealt = [colors[index % len(colors)] for index in range(len(ends))]
    rng.shuffle(dealt)
    return "\n".join(f"{a} {b} {color}" for (a, b), color in zip(ends, dealt, strict=True))


def graph(family: str, stones: int, seed: int, colors: tuple[str, ...] = TWO_COLORS) -> str:
    rng = Random(f"{family} {stones} {seed}")
    return edge_list(FAMILIES[family](stones, rng), colors, rng)


def wheel(spokes: int) -> str:
    """White spokes from the ground, and a black rim."""
    return "\n".join(f"0 {n} white\n{n} {n % spokes + 1} black" for n in range(1, spokes + 1))


def complete_graph(highest: int) -> str:
    """A stone between every two joints from 0 to `highest`, white where their sum is odd."""
    pairs = combinations(range(highest + 1), 2)
    return "\n".join(f"{a} {b} {'white' if (a + b) % 2 else 'black'}" for a, b in pairs)


def redwood_bed() -> str:
    """Seven white feet, each under a black leg, and a black mattress that joins the legs' tops.

    It has the shape of the hard bed in CGSuite's tests, and is worth 1/128.
    """
    legs = [f"0 {top + 10} white\n{top + 10} {top} black" for top in range(1, 8)]
    joined = [(1, 2), (1, 3), (1, 6), (2, 3, 5), (4, 6), (4, 7), (5, 6, 7)]
    mattress = [f"{top} {joint} black" for joint, tops in enumerate(joined, 21) for top in tops]
    return "\n".join(legs + mattress)


def row(stones: int, rng: Random) -> str:
    return "".join(rng.choices("ox", k=stones))


def rows(stones: int, rng: Random) -> str:
    return "/".join(row(100, rng) for _ in range(stones // 100))


def tree(stones: int, rng: Random) -> str:
    """Each stone stands on any earlier joint, so the tree is wide."""
    return edge_list([(rng.randrange(top), top) for top in range(1, stones + 1)], TWO_COLORS, rng)


def tall_tree(stones: int, rng: Random) -> str:
    """Each stone stands on one of the last five joints, so a third of them form the trunk."""
    ends = [(rng.randrange(max(0, top - 5), top), top) for top in range(1, stones + 1)]
    return edge_list(ends, TWO_COLORS, rng)


def neutral_graph(stones: int, rng: Random) -> str:
    joints = stones * 4 // 5
    ends = [(rng.randrange(top), top) for top in range(1, joints + 1)]
    ends += [(rng.randint(0, joints), rng.randint(0, joints)) for _ in range(stones - joints)]
    return edge_list(ends, ("neutral",), rng)
