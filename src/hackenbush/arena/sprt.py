"""`--sprt`: a sequential test of whether one strategy is stronger than another.

It is the generalised sequential probability ratio test that chess engines are tested with.
"""

from math import log
from typing import Literal, NamedTuple

from hackenbush.arena.ratings import POINTS, expected_score
from hackenbush.arena.scores import Tally

MAX_ELO = 1000
ERROR_RATE = 0.05
"""Both alpha and beta: how often the verdict is wrong if the truth is one of the two leads."""
BOUND = log((1 - ERROR_RATE) / ERROR_RATE)


class Sprt(NamedTuple):
    """The two leads, in Elo points, between which the test decides."""

    elo0: float
    elo1: float

    def __str__(self) -> str:
        return f"{self.elo0:.15g},{self.elo1:.15g}"

    def weigh(self, tally: Tally) -> "Evidence":
        """Return what the first entrant's games say."""
        low, high = (tally.log_likelihood(expected_score(elo / POINTS)) for elo in self)
        return Evidence(high - low)


class Evidence(NamedTuple):
    """How far a test has got."""

    llr: float = 0.0
    """The logarithm of how much likelier the games are under the higher lead than the lower."""

    def __str__(self) -> str:
        return f"LLR {self.llr:z.2f} ({-BOUND:.2f}, {BOUND:.2f})"

    @property
    def is_decisive(self) -> bool:
        return abs(self.llr) >= BOUND

    @property
    def verdict(self) -> Literal["better", "not better", "undecided"]:
        if not self.is_decisive:
            return "undecided"
        return "better" if self.llr > 0 else "not better"
