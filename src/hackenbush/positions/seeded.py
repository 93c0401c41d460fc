"""Random positions that a seed repeats."""

from collections.abc import Iterable, Sequence
from math import isqrt
from random import Random
from typing import TypeVar

from hackenbush.messages import HackenbushError, did_you_mean, excerpt
from hackenbush.positions.notation import MAX_STONES
from hackenbush.rules import GROUND, KINDS, Color, Edge, Position, assemble

T = TypeVar("T")

Ends = tuple[int, int]

_TWO_COLORS = (Color.WHITE, Color.BLACK)
_THREE_COLORS = (Color.WHITE, Color.BLACK, Color.NEUTRAL)


class StableRandom:
    """Random choices that a seed repeats in every version of Python.

    It uses only `Random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, seed: str) -> None:
        self._next = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def between(self, least: int, most: int) -> int:
        return least + int(self._next() * (most - least + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._next() * len(choices))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())


class GeneratorError(HackenbushError, ValueError):
    """No position can be made from this kind, count or seed."""


def random_position(kind: str, stones: int, seed: int) -> Position:
    """A position of exactly `stones` stones, the same for the same arguments everywhere.

    `kind` is "rows", "trees", "graphs" (two colours, with cycles) or "neutral" (three colours).
    """
    rng = rng_for(kind, stones, seed)
    return side_by_side(random_parts(kind, stones, rng))


def rng_for(kind: str, stones: int, seed: int, kinds: Sequence[str] = KINDS) -> StableRandom:
    """Check the arguments of a generator, and return the random numbers that they seed."""
    check_kind_and_size(kind, stones, kinds)
    if not isinstance(seed, int):
        raise GeneratorError("A seed is a whole number, not {seed}.", seed=excerpt(repr(seed)))
    return StableRandom(f"{kind} {stones:d} {seed:x}")


def check_kind_and_size(kind: str, stones: int, kinds: Sequence[str]) -> None:
    """Raise `GeneratorError` unless the kind is one of `kinds` and the size is a count."""
    if kind not in kinds:
        raise GeneratorError(
            "There is no kind of position called {kind}. {advice}",
            kind=excerpt(str(kind)),
            advice=did_you_mean(str(kind), kinds),
        )
    if not isinstance(stones, int) or not 0 <= stones <= MAX_STONES:
        raise GeneratorError(
            "The number of stones must be a whole number from 0 to {most:,}.", most=MAX_STONES
        )


def random_parts(kind: str, stones: int, rng: StableRandom) -> list[list[Edge]]:
    """Random parts of `stones` stones in all."""
    # The solver's work doubles with each stone of a part, unless a formula covers it.
    largest = {"graphs": 12, "neutral": 6}.get(kind, max(7, 2 * isqrt(stones)))
    parts: list[list[Edge]] = []
    while stones:
        # The first part is large enough to show its kind: a fork, a cycle, three colours.
        least = 1 if parts and stones < 4 else max(3, largest // 3)
        size = min(stones, rng.between(least, largest))
        parts.append(random_part(kind, size, rng))
        stones -= size
    return parts


def random_part(kind: str, size: int, rng: StableRandom) -> list[Edge]:
    """One part of `size` stones, which forks or has a cycle if its kind and its size allow.

    It numbers its own joints from 1, and has no more joints than stones.
    """
    if kind == "neutral":
        shape = rng.pick((_row, _tree, _tree, _graph))
        more = [rng.pick(_THREE_COLORS) for _ in range(size - 3)]
        colors = rng.shuffled([*_THREE_COLORS, *more])[:size]
    else:
        shape = {"rows": _row, "trees": _tree, "graphs": _graph}[kind]
        colors = [rng.pick(_TWO_COLORS) for _ in range(size)]
    return [(*ends, color) for ends, color in zip(shape(size, rng), colors, strict=True)]


def side_by_side(parts: Iterable[Sequence[Edge]]) -> Position:
    """The position that holds these parts, with their joints renumbered so that none is shared."""
    edges: list[Edge] = []
    for part in parts:
        used = len(edges)
        for one, other, color in part:
            one = GROUND if one == GROUND else one + used
            other = GROUND if other == GROUND else other + used
            edges.append((one, other, color))
    return assemble(edges)


def _row(size: int, rng: StableRandom) -> list[Ends]:
    return [(joint, joint + 1) for joint in range(size)]


def _tree(size: int, rng: StableRandom) -> list[Ends]:
    ends = [(GROUND, 1)]
    forked = False
    for joint in range(2, size + 1):
        # Growing from recent joints makes a tree; growing from any would make a flat bush.
        foot = rng.between(max(1, joint - 3), joint - 1)
        forked = forked or foot < joint - 1
        if joint == size and not forked:
            foot = max(1, foot - 1)
        ends.append((foot, joint))
    return ends


def _graph(size: int, rng: StableRandom) -> list[Ends]:
    """A graph grown upward on a lattice of triangles, where no two stones can cross."""
    joints = {(0, 1): 1}
    ends = [(GROUND, 1)]
    while len(ends) < size:
        x, y = rng.pick(list(joints))
        across, up = rng.pick(((-1, 1), (1, 1), (-1, 1), (1, 1), (-2, 0), (2, 0)))
        source = joints[x, y]
        x += across
        y += up
        if (x, y) in joints or (not up and (y > 1 or len(ends) + 2 > size)):
            continue
        feet = [source] if up else [GROUND, source]
        for site in ((x - 1, y - 1), (x + 1, y - 1), (x - 2, y), (x + 2, y)):
            if site in joints and joints[site] != source and rng.chance(0.5):
                feet.append(joints[site])
        joints[x, y] = len(joints) + 1
        ends += [(foot, len(joints)) for foot in feet[: size - len(ends)]]
    if len(joints) == size:
        # No cycle came about, so the last stone becomes a loop or doubles another stone.
        foot = ends.pop()[0]
        ends.append(rng.pick([(foot, foot), *ends]))
    return ends
