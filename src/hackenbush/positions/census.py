"""Every position of a kind and a size, once up to isomorphism.

What stands on a joint is a multiset of pieces. A piece is a frame, with a bundle of parallel stones
on each link, and another such multiset on each joint. A position splits so in only one way, so
nothing that has been made needs to be remembered.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import ceil, log10
from operator import itemgetter
from typing import Any, NamedTuple

from hackenbush.positions.census_count import count_of
from hackenbush.positions.frames import LOOP, STEM, Frame, Links, frames
from hackenbush.positions.grids import GRID_KINDS
from hackenbush.positions.seeded import GeneratorError, check_kind_and_size
from hackenbush.rules import GROUND, Color, Edge, Position, Shape, assemble

MAX_POSITIONS = 10**9

_MAX_CACHED_STONES = 4
# For the estimate in a refusal: about what one core does with trees, in docs/benchmarks.md.
_POSITIONS_IN_A_DAY = 10**9
_MAX_DIGITS_OF_ESTIMATE = 20

_COLORS = {"o": Color.WHITE, "x": Color.BLACK, "e": Color.NEUTRAL}

# Each link's bundle as a string of letters, and then each joint's plan.
_Filling = tuple[Any, ...]
_Piece = tuple[Links, _Filling]

Plan = tuple[_Piece, ...]
"""A position in plain tuples, which are far quicker to make and to send to another process."""


class Kind(NamedTuple):
    """The widest shape that a kind has, and the letters of its colours."""

    shape: Shape
    letters: str


CENSUS_KINDS = {
    "rows": Kind("rows", "ox"),
    "trees": Kind("trees", "ox"),
    "graphs": Kind("graphs", "ox"),
    "neutral-rows": Kind("rows", "oxe"),
    "neutral-trees": Kind("trees", "oxe"),
    "neutral": Kind("graphs", "oxe"),
}


def all_positions(kind: str, stones: int) -> Iterator[Position]:
    """Each position of exactly `stones` stones, once up to isomorphism, always in the same order.

    `kind` is "rows", "trees" or "graphs" in two colours, or "neutral-rows", "neutral-trees" or
    "neutral" in three. Each includes the narrower ones, and graphs have loops and parallel stones.
    A size with over a billion positions raises `ValueError`.
    """
    count_positions(kind, stones)
    return map(build, all_plans(kind, stones))


def count_positions(kind: str, stones: int) -> int:
    """How many `all_positions` gives, or `GeneratorError` if it refuses."""
    if kind in GRID_KINDS:
        raise GeneratorError(
            "Grids are only made at random, and cannot all be listed. The kind {kind} holds them.",
            kind="graphs" if kind == "grids" else "neutral",
        )
    check_kind_and_size(kind, stones, list(CENSUS_KINDS))
    shape, letters = CENSUS_KINDS[kind]
    counts = []
    for size in range(stones + 1):
        counts.append(count_of(shape, len(letters), size))
        if counts[-1] > MAX_POSITIONS:
            raise _too_many(kind, stones, counts)
    return counts[-1]


def _too_many(kind: str, stones: int, counts: list[int]) -> GeneratorError:
    """The refusal, which supposes that `counts` go on growing as the last one did."""
    counted = len(counts) - 1
    digits = log10(counts[-1]) + (stones - counted) * log10(counts[-1] / counts[-2])
    estimate = 10 ** min(digits, _MAX_DIGITS_OF_ESTIMATE)
    days = ceil(estimate / _POSITIONS_IN_A_DAY)
    time = f"{_rounded(days)} days" if days < 1000 else f"{_rounded(days / 365)} years"
    more = " or more" if digits > _MAX_DIGITS_OF_ESTIMATE else ""
    return GeneratorError(
        "There are too many positions of {stones:,} stones: by a rough estimate {count}, which "
        "one core would take {time} to list. The kind {kind} goes up to {most} stones.",
        stones=stones,
        count=_rounded(estimate) + more,
        time=time + more,
        kind=kind,
        most=counted - 1,
    )


def _rounded(number: float) -> str:
    """Write a number with two significant digits."""
    return f"{round(number, 1 - int(log10(number))):,.0f}"


def all_plans(kind: str, stones: int) -> Iterator[Plan]:
    """The plan of each of `all_positions`, for arguments that `count_positions` has accepted."""
    return _plans(CENSUS_KINDS[kind], stones, stones)


def _plans(kind: Kind, stones: int, largest: int) -> Iterator[Plan]:
    """Every multiset of pieces of up to `largest` stones each, with the larger pieces first."""
    if not stones:
        yield ()
    for size in range(min(stones, largest), 0, -1):
        for count in range(stones // size, 0, -1):
            for smaller in _plans(kind, stones - count * size, size - 1):
                pieces = _pieces(kind, size)
                # itertools lists its input, which is short only for a size that fits twice.
                groups = combinations_with_replacement(pieces, count) if count > 1 else zip(pieces)
                for group in groups:
                    yield group + smaller


def _pieces(kind: Kind, stones: int) -> Iterable[_Piece]:
    if stones <= _MAX_CACHED_STONES:
        return _small_pieces(kind, stones)
    return _make_pieces(kind, stones)


@cache
def _small_pieces(kind: Kind, stones: int) -> list[_Piece]:
    return list(_make_pieces(kind, stones))


def _make_pieces(kind: Kind, stones: int) -> Iterator[_Piece]:
    for frame in _frames(kind, stones):
        mirrors = [itemgetter(*symmetry) for symmetry in frame.symmetries]
        for filling in _fillings(kind, len(frame.links), frame.joints, stones):
            # Of the fillings that are each other's images, the least stands for all.
            if not mirrors or all(filling <= mirror(filling) for mirror in mirrors):
                yield frame.links, filling


def _frames(kind: Kind, stones: int) -> Iterator[Frame]:
    """The frames that a piece of that many stones can have."""
    if kind.shape != "graphs":
        yield STEM
        return
    for size in range(1, stones + 1):
        yield from frames(size)
    if stones == 1:
        yield LOOP


def _fillings(kind: Kind, links: int, joints: int, stones: int) -> Iterator[_Filling]:
    """Every way to put the stones on links, each of which needs one, and on joints."""
    if links:
        widest = stones - links + 1 if kind.shape == "graphs" else 1
        for width in range(1, widest + 1):
            bundles = list(map("".join, combinations_with_replacement(kind.letters, width)))
            for rest in _fillings(kind, links - 1, joints, stones - width):
                for bundle in bundles:
                    yield bundle, *rest
    elif not stones:
        yield ((),) * joints
    elif joints == 1:
        yield from zip(_loads(kind, stones))
    else:
        for size in range(stones + 1):
            for rest in _fillings(kind, 0, joints - 1, stones - size):
                for load in _loads(kind, size):
                    yield load, *rest


def _loads(kind: Kind, stones: int) -> Iterator[Plan]:
    """All that can stand on a joint above the ground."""
    if kind.shape == "rows":
        return zip(_pieces(kind, stones))
    return _plans(kind, stones, stones)


def build(plan: Plan) -> Position:
    edges: list[Edge] = []
    _stand(plan, GROUND, edges)
    return assemble(edges)


def _stand(plan: Plan, root: int, edges: list[Edge]) -> None:
    """Add the plan's stones on the joint `root`, depth first, as rows and branches are written."""
    for links, filling in plan:
        loads = filling[len(links) :]
        # No joint so far has a higher number than there are stones.
        first = len(edges) + 1
        joints = [root, *range(first, first + len(loads))]
        for (one, other), bundle in zip(links, filling, strict=False):
            for letter in bundle:
                edges.append((joints[one], joints[other], _COLORS[letter]))
        for joint, load in enumerate(loads, first):
            _stand(load, joint, edges)
