"""Random positions in which neither colour has the advantage.

Every search here counts its tries and never looks at the clock, so a seed repeats its position.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hackenbush.positions.dice import Dice
from hackenbush.positions.growth import grow, plant
from hackenbush.positions.seeded import dice_for, random_parts
from hackenbush.rules import Color, Edge, Position

_ONE = 1 << 16  # Values are counted in units so small that no part here has a finer one.
_LARGEST_PART = 9
_FEWEST_TO_BALANCE = 9
_MOST_TO_BALANCE = 24
_MOST_CONTESTED = 18
_OPPOSITE = {Color.WHITE: Color.BLACK, Color.BLACK: Color.WHITE}


class _Part(NamedTuple):
    edges: list[Edge]
    worth: int

    def negated(self) -> "_Part":
        return _Part([(a, b, _OPPOSITE[color]) for a, b, color in self.edges], -self.worth)


def fair_position(kind: str, stones: int, seed: int) -> Position:
    """A position of exactly `stones` stones that is worth 0, or a first-player win if neutral.

    One stone or three of two colours cannot be worth 0, and come as close as they can.
    """
    dice = dice_for(kind, stones, seed)
    if not stones:
        return Position()
    if kind != "neutral":
        parts = _balanced(kind, stones, dice)
    elif stones <= _MOST_CONTESTED:
        parts = _contested(stones, dice)
    else:
        # Sums of three-colour values grow fast, so the rest is ballast that is worth 0.
        contested = min(_MOST_CONTESTED, stones - _FEWEST_TO_BALANCE)
        ballast = _balanced(dice.pick(("trees", "graphs")), stones - contested, dice)
        parts = _contested(contested, dice) + ballast
    return plant(dice.shuffled(parts))


def _contested(stones: int, dice: Dice) -> list[list[Edge]]:
    """Three colours, and whoever starts can win."""
    from hackenbush.solver import outcome

    while True:
        parts = random_parts("neutral", stones, dice)
        if outcome(plant(parts)).value == "first":
            return parts


def _balanced(kind: str, stones: int, dice: Dice) -> list[list[Edge]]:
    """Two colours, worth 0: parts that keep the total small, then a few that cancel it."""
    if stones < _FEWEST_TO_BALANCE:
        return _best_of_many(kind, stones, dice)
    parts: list[_Part] = []
    total = 0
    supply = _supply(kind, dice)
    while stones > _MOST_TO_BALANCE:
        part = next(supply)
        if part.worth * total > 0:
            part = part.negated()
        if _is_varied(kind, [*parts[-3:], part]):
            parts.append(part)
            total += part.worth
            stones -= len(part.edges)
    while not (closing := _cancel(kind, stones, total, parts[-3:], dice)):
        pass
    return [part.edges for part in (*parts, *closing)]


def _supply(kind: str, dice: Dice) -> Iterator[_Part]:
    """Endless parts, coarse enough to be cancelled. A large position repeats some."""
    stock: list[_Part] = []
    while len(stock) < 200:
        part = _valued(grow(kind, dice.between(4, _LARGEST_PART), dice))
        if part.worth % _ONE and not part.worth % (_ONE // 32) and abs(part.worth) < 3 * _ONE:
            stock.append(part)
            yield part
    while True:
        yield dice.pick(stock)


def _cancel(
    kind: str, stones: int, total: int, beside: Sequence[_Part], dice: Dice
) -> tuple[_Part, ...]:
    """Up to four parts that bring `total` to 0, met in the middle, or none if luck is out."""
    largest = min(_LARGEST_PART, stones // 3 + 2)
    drawn: list[_Part] = []
    halves: dict[tuple[int, int], tuple[_Part, ...]] = {}
    for _ in range(60):
        size = dice.between(max(2, largest - 5), largest)
        # Too few small parts of the other kinds are worth fractions.
        new = _valued(grow(kind if size > 3 else "rows", size, dice))
        if not new.worth % _ONE:
            continue  # A whole number offers no choice that matters.
        both = (new, new.negated())
        for part in both:
            for half in [(part,), *((part, other) for other in drawn)]:
                size = sum([len(each.edges) for each in half])
                worth = sum([each.worth for each in half])
                rest = halves.get((stones - size, -total - worth))
                if rest and _is_varied(kind, (*beside, *half, *rest)):
                    return half + rest
                halves[size, worth] = half
        drawn += both
    return ()


def _best_of_many(kind: str, stones: int, dice: Dice) -> list[list[Edge]]:
    """For so few stones that a balance may need whole numbers or a mirror image, or not exist."""

    def attempts() -> Iterator[tuple[tuple[int, bool, bool], list[_Part]]]:
        for _ in range(2000 if stones > 4 else 300):
            parts: list[_Part] = []
            left = stones
            while left:
                size = dice.between(1, min(left, 5))
                parts.append(_valued(grow("rows" if parts else kind, size, dice)))
                left -= size
            dull = not any(part.worth % _ONE for part in parts)
            faults = abs(sum(part.worth for part in parts)), _has_mirror(parts), dull
            yield faults, parts
            if not any(faults):
                return

    return [part.edges for part in min(attempts(), key=lambda attempt: attempt[0])[1]]


def _is_varied(kind: str, parts: Sequence[_Part]) -> bool:
    """No mirror images, no large part twice, and one at least that is large enough for its kind."""
    large = [tuple(part.edges) for part in parts if len(part.edges) > 3]
    return (
        not _has_mirror(parts) and len(set(large)) == len(large) and (kind == "rows" or bool(large))
    )


def _has_mirror(parts: Sequence[_Part]) -> bool:
    """Whether two parts cancel, so that a player could answer in one by copying the other."""
    worths = {part.worth for part in parts}
    return any(-worth in worths for worth in worths if worth)


def _valued(edges: list[Edge]) -> _Part:
    return _Part(edges, _worth(tuple(edges)))


@lru_cache(maxsize=1024)
def _worth(edges: tuple[Edge, ...]) -> int:
    from hackenbush.solver import evaluate
    from hackenbush.values import as_fraction

    value = as_fraction(evaluate(plant([edges])))
    assert value is not None, "two colours always make a number"
    return value.numerator * _ONE // value.denominator
