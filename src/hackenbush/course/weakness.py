"""The kind of position in which a player does worst, judged by their rated puzzles."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from hackenbush.course.puzzles import bank_puzzle, chance, is_in_bank, performance_rating
from hackenbush.rules import kind_of

LESSONS = {"rows": "rows", "trees": "trees", "graphs": "safe", "neutral": "neutral"}
"""The id of the lesson for each kind."""

MIN_TRIES = 3
"""Both at a kind, and at the others together."""
MAX_TRIES = 200
"""Older ones are left out, so that a weakness which has been mended goes away."""

# In standard deviations. By luck, one of four kinds falls this far short for 1 player in 20.
_MIN_CLEAR_SHORTFALL = 2.25


class Weakness(NamedTuple):
    """A kind of position, with the player's score in it."""

    kind: str
    solved: int
    tried: int
    is_clear: bool
    """It is unlikely to be luck."""

    @property
    def lesson(self) -> str:
        return LESSONS[self.kind]


class _Try(NamedTuple):
    kind: str
    rating: int
    solved: bool


def weakest_kind(solved: Mapping[str, bool]) -> Weakness | None:
    """Return the kind that falls furthest short of the player's level, if there is one.

    `solved` tells how the first try at each rated puzzle went, by its id, the earliest first.
    """
    recent = list(filter(is_in_bank, solved))[-MAX_TRIES:]
    puzzles = map(bank_puzzle, recent)
    tries = [_Try(kind_of(each.position), each.rating, solved[each.id]) for each in puzzles]
    level = performance_rating([each.rating for each in tries], sum(each.solved for each in tries))
    shortfalls = {kind: _shortfall(kind, tries, level) for kind in LESSONS}
    weakest = max(shortfalls, key=shortfalls.__getitem__)
    shortfall = shortfalls[weakest]
    results = [each.solved for each in tries if each.kind == weakest]
    if shortfall <= 0 or all(results):
        return None
    return Weakness(weakest, sum(results), len(results), shortfall >= _MIN_CLEAR_SHORTFALL)


def _shortfall(kind: str, tries: Sequence[_Try], level: int) -> float:
    """Return how many standard deviations a kind's score is below what `level` expects."""
    own = [each for each in tries if each.kind == kind]
    others = [each for each in tries if each.kind != kind]
    if min(len(own), len(others)) < MIN_TRIES:
        return 0
    missing = sum(chance(level, each.rating) - each.solved for each in own)
    # The level was fitted to these tries too, so their luck is partly in it already.
    variance = 1 / (1 / _variance(own, level) + 1 / _variance(others, level))
    return missing / sqrt(variance)


def _variance(tries: Sequence[_Try], level: int) -> float:
    chances = [chance(level, each.rating) for each in tries]
    return sum(each * (1 - each) for each in chances)
