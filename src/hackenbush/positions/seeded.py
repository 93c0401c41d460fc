"""Random positions that a seed repeats."""

from math import isqrt

from hackenbush.messages import HackenbushError, did_you_mean, excerpt
from hackenbush.positions.dice import Dice
from hackenbush.positions.growth import grow, plant
from hackenbush.rules import KINDS, Edge, Position

MOST_STONES = 200_000


class GeneratorError(HackenbushError, ValueError):
    """No position can be made from this kind, count or seed."""


def random_position(kind: str, stones: int, seed: int) -> Position:
    """A position of exactly `stones` stones, the same for the same arguments everywhere.

    `kind` is "rows", "trees", "graphs" (two colours, with cycles) or "neutral" (three colours).
    """
    dice = dice_for(kind, stones, seed)
    return plant(random_parts(kind, stones, dice))


def dice_for(kind: str, stones: int, seed: int) -> Dice:
    """Check a request, and give the dice that belong to it."""
    if kind not in KINDS:
        raise GeneratorError(
            "There is no kind of position called {kind}. {advice}",
            kind=excerpt(str(kind)),
            advice=did_you_mean(str(kind), KINDS),
        )
    if not isinstance(stones, int) or not 0 <= stones <= MOST_STONES:
        raise GeneratorError(
            "The number of stones must be a whole number from 0 to {most:,}.", most=MOST_STONES
        )
    if not isinstance(seed, int):
        raise GeneratorError("A seed is a whole number, not {seed}.", seed=excerpt(repr(seed)))
    return Dice(f"{kind} {stones:d} {seed:x}")


def random_parts(kind: str, stones: int, dice: Dice) -> list[list[Edge]]:
    # The solver's work doubles with each stone of a part, unless a formula covers it.
    largest = {"graphs": 12, "neutral": 6}.get(kind, max(7, 2 * isqrt(stones)))
    parts: list[list[Edge]] = []
    while stones:
        # The first part is large enough to show its kind: a fork, a cycle, three colours.
        least = 1 if parts and stones < 4 else max(3, largest // 3)
        size = min(stones, dice.between(least, largest))
        parts.append(grow(kind, size, dice))
        stones -= size
    return parts
