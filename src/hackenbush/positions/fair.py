"""Random positions in which neither colour has the advantage.

Every search here counts its tries and never looks at the clock, so a seed repeats its position.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hackenbush.positions.grids import GRID_KINDS, balanced_grid
from hackenbush.positions.seeded import (
    StableRandom,
    random_part,
    random_parts,
    rng_for,
    side_by_side,
)
from hackenbush.rules import KINDS, Edge, Position
from hackenbush.rules.stone import OPPOSITE

FAIR_KINDS = (*KINDS, *GRID_KINDS)

_ONE = 1 << 16  # Values are counted in units so small that no part here has a finer one.
_MAX_PART_STONES = 9
_MIN_STONES_TO_BALANCE = 9
_MAX_STONES_TO_BALANCE = 24
_MAX_CONTESTED = 18


class _Part(NamedTuple):
    """A two-colour part, with its value in units of `1 / _ONE`."""

    edges: list[Edge]
    value: int

    def negated(self) -> "_Part":
        edges = [(one, other, OPPOSITE[color]) for one, other, color in self.edges]
        return _Part(edges, -self.value)

    @property
    def is_whole(self) -> bool:
        """Whether it is worth a whole number, and so offers no choice that matters."""
        return self.value % _ONE == 0


class _Flaws(NamedTuple):
    """What is wrong with a small position, the worst first."""

    imbalance: int
    has_mirror: bool
    is_dull: bool


def default_stones(kind: str) -> int:
    return 64 if kind in GRID_KINDS else 20


def fair_position(kind: str, stones: int, seed: int) -> Position:
    """A position of exactly `stones` stones that is worth 0, or a first-player win if neutral.

    One stone or three of two colours cannot be worth 0, and come as close as they can. The kinds
    "grids" and "neutral-grids" are too large for proof, and are only balanced by estimate.
    """
    rng = rng_for(kind, stones, seed, FAIR_KINDS)
    if kind in GRID_KINDS:
        return balanced_grid(kind, stones, rng)
    if not stones:
        return Position()
    if kind != "neutral":
        parts = _balanced(kind, stones, rng)
    elif stones <= _MAX_CONTESTED:
        parts = _first_player_win(stones, rng)
    else:
        # Sums of three-colour values grow fast, so the other stones are made worth 0.
        contested = min(_MAX_CONTESTED, stones - _MIN_STONES_TO_BALANCE)
        filler = _balanced(rng.pick(("trees", "graphs")), stones - contested, rng)
        parts = _first_player_win(contested, rng) + filler
    return side_by_side(rng.shuffled(parts))


def _first_player_win(stones: int, rng: StableRandom) -> list[list[Edge]]:
    """Parts of three colours, in which whoever starts can win."""
    from hackenbush.solver import outcome

    while True:
        parts = random_parts("neutral", stones, rng)
        if outcome(side_by_side(parts)).value == "first":
            return parts


def _balanced(kind: str, stones: int, rng: StableRandom) -> list[list[Edge]]:
    """Two-colour parts worth 0 in all: some that keep the total small, then a few to cancel it."""
    if stones < _MIN_STONES_TO_BALANCE:
        return _best_of_many(kind, stones, rng)
    parts: list[_Part] = []
    total = 0
    supply = _supply(kind, rng)
    while stones > _MAX_STONES_TO_BALANCE:
        part = next(supply)
        if part.value * total > 0:
            part = part.negated()
        if _is_varied(kind, [*parts[-3:], part]):
            parts.append(part)
            total += part.value
            stones -= len(part.edges)
    closing: tuple[_Part, ...] = ()
    while not closing:
        closing = _cancel(kind, stones, total, parts[-3:], rng)
    return [part.edges for part in (*parts, *closing)]


def _supply(kind: str, rng: StableRandom) -> Iterator[_Part]:
    """Yield parts for ever, whose values are simple enough to cancel. After 200 they repeat."""
    stock: list[_Part] = []
    while len(stock) < 200:
        part = _valued(random_part(kind, rng.between(4, _MAX_PART_STONES), rng))
        is_simple = part.value % (_ONE // 32) == 0 and abs(part.value) < 3 * _ONE
        if is_simple and not part.is_whole:
            stock.append(part)
            yield part
    while True:
        yield rng.pick(stock)


def _cancel(
    kind: str, stones: int, total: int, beside: Sequence[_Part], rng: StableRandom
) -> tuple[_Part, ...]:
    """Find up to four parts that bring `total` to 0, by meeting in the middle. It may find none."""
    largest = min(_MAX_PART_STONES, stones // 3 + 2)
    drawn: list[_Part] = []
    halves: dict[tuple[int, int], tuple[_Part, ...]] = {}
    for _ in range(60):
        size = rng.between(max(2, largest - 5), largest)
        # Too few small parts of the other kinds are worth fractions.
        new = _valued(random_part(kind if size > 3 else "rows", size, rng))
        if new.is_whole:
            continue
        both = (new, new.negated())
        for part in both:
            pairs = [(part, other) for other in drawn]
            for half in [(part,), *pairs]:
                size = sum([len(each.edges) for each in half])
                value = sum([each.value for each in half])
                rest = halves.get((stones - size, -total - value))
                if rest and _is_varied(kind, (*beside, *half, *rest)):
                    return half + rest
                halves[size, value] = half
        drawn += both
    return ()


def _best_of_many(kind: str, stones: int, rng: StableRandom) -> list[list[Edge]]:
    """The fairest of many random tries, for so few stones that a good balance may not exist."""
    attempts: dict[_Flaws, list[_Part]] = {}
    for _ in range(2000 if stones > 4 else 300):
        parts: list[_Part] = []
        left = stones
        while left:
            size = rng.between(1, min(left, 5))
            parts.append(_valued(random_part("rows" if parts else kind, size, rng)))
            left -= size
        flaws = _Flaws(
            imbalance=abs(sum(part.value for part in parts)),
            has_mirror=_has_mirror(parts),
            is_dull=all(part.is_whole for part in parts),
        )
        attempts.setdefault(flaws, parts)
        if not any(flaws):
            break
    return [part.edges for part in attempts[min(attempts)]]


def _is_varied(kind: str, parts: Sequence[_Part]) -> bool:
    """Whether no parts cancel, no large part repeats, and one is large enough to show its kind."""
    large = [tuple(part.edges) for part in parts if len(part.edges) > 3]
    if _has_mirror(parts) or len(set(large)) < len(large):
        return False
    return kind == "rows" or bool(large)


def _has_mirror(parts: Sequence[_Part]) -> bool:
    """Whether two parts cancel, so that a player could answer in one by copying the other."""
    values = {part.value for part in parts}
    return any(-value in values for value in values if value)


def _valued(edges: list[Edge]) -> _Part:
    return _Part(edges, _value_in_units(tuple(edges)))


@lru_cache(maxsize=1024)
def _value_in_units(edges: tuple[Edge, ...]) -> int:
    from hackenbush.solver import evaluate
    from hackenbush.values.value import split

    (numerator, exponent), _ = split(evaluate(side_by_side([edges])))
    return numerator * _ONE >> exponent
