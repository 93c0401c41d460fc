"""Rating the entrants in Elo points, by the Bradley-Terry model.

A strength is a rating in units of log-odds.
"""

from collections.abc import Sequence
from itertools import permutations
from math import exp, hypot, log, sqrt
from typing import NamedTuple

from hackenbush.arena.scores import Z_95, Tally, bisect

POINTS = 400 / log(10)  # Elo points to a unit of log-odds.
_MAX_STEPS = 100
_PRECISION = 1e-7
_MAX_LEAD = 30  # In log-odds, which is more than any number of games can show.

_Matrix = list[list[float]]


class Rating(NamedTuple):
    """An estimate in Elo points above the entrants' mean, and its 95% interval."""

    points: int
    low: int
    high: int

    @property
    def range(self) -> str:
        return f"{self.low:+} to {self.high:+}"


def expected_score(lead: float) -> float:
    """Return the share of games won by the stronger side, given its lead in log-odds."""
    return 1 / (1 + exp(-lead))


def fit_ratings(wins: Sequence[Sequence[int]], tallies: Sequence[Tally]) -> list[Rating]:
    """Return the likeliest ratings. `wins[a][b]` counts a's wins against b.

    A rating is unsure for two reasons. One is the entrant's own score, whose interval comes from
    its tally and so respects the pairing. The other is where its opponents stand among the rest.
    Two entrants have only the first, so their ratings say just what their scores do.
    """
    count = len(wins)
    strengths, information = _fit_strengths(wins)
    inverse = _inverse(information)
    share = 1 - 1 / count  # A change of one strength also moves the mean.
    ratings = []
    for a, (strength, tally) in enumerate(zip(strengths, tallies, strict=True)):
        variance = inverse[a][a] - 1 / count
        own_variance = share**2 / (information[a][a] - 1 / count)
        games = [wins[a][b] + wins[b][a] for b in range(count)]
        # To meet an opponent on one position again tells little more.
        repeats = max(1, max(games) / max(1, 2 * tally.groups))
        others_reach = Z_95 * sqrt(repeats * max(0, variance - own_variance))
        reaches = []
        for score in tally.interval():
            if 0 < score < 1:
                own_reach = share * (_performance(score, games, strengths) - strength)
            else:  # The games set no limit on this side, and only the added game does.
                own_reach = Z_95 * sqrt(own_variance)
            reaches.append(hypot(own_reach, others_reach))
        below, above = reaches
        ends = strength, strength - below, strength + above
        ratings.append(Rating(*(round(end * POINTS) for end in ends)))
    return ratings


def _fit_strengths(wins: Sequence[Sequence[int]]) -> tuple[list[float], _Matrix]:
    """Return the likeliest strengths, and their information matrix with `1 / count` added.

    Each entrant gets one more game, drawn and shared among the others, since a perfect score
    would otherwise have no finite rating.
    """
    count = len(wins)
    extra = 0.5 / (count - 1)
    strengths = [0.0] * count
    for _ in range(_MAX_STEPS):  # Newton's method, on the logarithm of the likelihood.
        gradient = [0.0] * count
        # Only differences matter, so the matrix is singular until this constant pins the mean.
        information = [[1 / count] * count for _ in wins]
        for a, b in permutations(range(count), 2):
            games = wins[a][b] + wins[b][a] + 2 * extra
            chance = expected_score(strengths[a] - strengths[b])
            gradient[a] += wins[a][b] + extra - games * chance
            information[a][a] += games * chance * (1 - chance)
            information[a][b] -= games * chance * (1 - chance)
        steps = [_dot_product(row, gradient) for row in _inverse(information)]
        strengths = [strength + step for strength, step in zip(strengths, steps, strict=True)]
        if max(map(abs, steps)) < _PRECISION:
            break
    return strengths, information


def _performance(score: float, games: Sequence[int], strengths: Sequence[float]) -> float:
    """Return the strength that makes this score, in so many games against each of `strengths`."""

    def scores_more(strength: float) -> bool:
        chances = [expected_score(strength - other) for other in strengths]
        return _dot_product(games, chances) > score * sum(games)

    return bisect(scores_more, min(strengths) - _MAX_LEAD, max(strengths) + _MAX_LEAD)


def _dot_product(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(one, other, strict=True))


def _inverse(matrix: _Matrix) -> _Matrix:
    """Invert a positive definite matrix, by Gauss-Jordan elimination."""
    size = len(matrix)
    rows = [row + [0.0] * size for row in matrix]
    for index in range(size):
        rows[index][size + index] = 1.0
    for index in range(size):
        pivot = [entry / rows[index][index] for entry in rows[index]]
        for number, row in enumerate(rows):
            rows[number] = [x - row[index] * p for x, p in zip(row, pivot, strict=True)]
        rows[index] = pivot
    return [row[size:] for row in rows]
