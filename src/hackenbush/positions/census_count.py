"""How many positions there are up to isomorphism, by formula and without making any.

A series is a list of counts: of the things with no stone, with one stone, and so on.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from math import factorial, gcd, lcm, prod

from hackenbush.rules import Shape


def count_of(shape: Shape, colors: int, stones: int) -> int:
    """The number of positions of that shape or a simpler one, in that many colours."""
    if shape == "graphs":
        return _graphs(colors, stones)
    parts: dict[int, int] = {}
    for size in range(1, stones + 1):
        # A part is a stone that carries a row, or a forest.
        loads = colors ** (size - 1) if shape == "rows" else _multisets(parts, size - 1)[-1]
        parts[size] = colors * loads
    return _multisets(parts, stones)[-1]


def _multisets(items: Mapping[int, int], stones: int) -> list[int]:
    """The series of multisets, given the number of items of each size: the Euler transform."""
    weights = [0] * (stones + 1)
    for size, count in items.items():
        for multiple in range(size, stones + 1, size):
            weights[multiple] += size * count
    series = [1]
    for size in range(1, stones + 1):
        total = sum([weights[last] * series[size - last] for last in range(1, size + 1)])
        series.append(total // size)
    return series


def _graphs(colors: int, stones: int) -> int:
    """A graph with a ground is a position beside a graph that floats, so divide the two series."""
    with_ground = _any_graphs(colors, stones, ground=[1])
    floating = _any_graphs(colors, stones, ground=[])
    series: list[int] = []
    for size, count in enumerate(with_ground):
        partly_floating = sum([series[held] * floating[size - held] for held in range(size)])
        series.append(count - partly_floating)
    return series[-1]


def _any_graphs(colors: int, stones: int, ground: list[int]) -> list[int]:
    """The series of graphs that need not be connected, by Burnside's lemma.

    `ground` has the cycle of the joint that every permutation fixes, if there is one.
    """
    joints = 2 * stones  # Enough for all the stones to lie apart.
    totals = [0] * (stones + 1)
    for cycles in _partitions(joints, joints):
        repeats = Counter(cycles).values()
        permutations = factorial(joints) // (prod(cycles) * prod(map(factorial, repeats)))
        unchanged = _multisets(_orbits(cycles + ground, colors), stones)
        for size, count in enumerate(unchanged):
            totals[size] += permutations * count
    return [total // factorial(joints) for total in totals]


def _orbits(cycles: list[int], colors: int) -> Counter[int]:
    """How many orbits of each length the stones have, if the joints move in these cycles."""
    orbits: Counter[int] = Counter()
    for length in cycles:
        # Its loops and its chords. Those that go straight across come round in half the time.
        orbits[length] += colors * ((length + 1) // 2)
        if length % 2 == 0:
            orbits[length // 2] += colors
    for one, other in combinations(cycles, 2):
        orbits[lcm(one, other)] += colors * gcd(one, other)
    return orbits


def _partitions(total: int, largest: int) -> Iterator[list[int]]:
    if not total:
        yield []
    for first in range(1, min(total, largest) + 1):
        for rest in _partitions(total - first, first):
            yield [first, *rest]
