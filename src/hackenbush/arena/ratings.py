"""Elo ratings from a crosstable, by the Bradley-Terry model."""

from collections.abc import Sequence
from itertools import permutations
from math import exp, log, sqrt
from typing import NamedTuple

Z_95 = 1.959964
_POINTS = 400 / log(10)  # Elo points to a unit of log-odds.
_MAX_STEPS = 100
_PRECISION = 1e-7

_Matrix = list[list[float]]


class Rating(NamedTuple):
    """An estimate in Elo points above the entrants' mean, and the reach of its 95% interval."""

    points: int
    margin: int

    @property
    def interval(self) -> tuple[int, int]:
        return self.points - self.margin, self.points + self.margin


def fit_ratings(wins: Sequence[Sequence[int]]) -> list[Rating]:
    """Return the likeliest ratings, where `wins[a][b]` counts the wins of a against b.

    Each entrant gets one more game, drawn and shared among its opponents, since a perfect score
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
            chance = 1 / (1 + exp(strengths[b] - strengths[a]))
            gradient[a] += wins[a][b] + extra - games * chance
            information[a][a] += games * chance * (1 - chance)
            information[a][b] -= games * chance * (1 - chance)
        inverse = _inverse(information)
        steps = [sum(x * g for x, g in zip(row, gradient, strict=True)) for row in inverse]
        strengths = [strength + step for strength, step in zip(strengths, steps, strict=True)]
        if max(map(abs, steps)) < _PRECISION:
            break
    errors = [sqrt(inverse[a][a] - 1 / count) for a in range(count)]
    return [
        Rating(round(strength * _POINTS), round(Z_95 * error * _POINTS))
        for strength, error in zip(strengths, errors, strict=True)
    ]


def _inverse(matrix: _Matrix) -> _Matrix:
    """Invert a positive definite matrix, by Gauss-Jordan elimination."""
    size = len(matrix)
    rows = [[*row, *(float(a == b) for b in range(size))] for a, row in enumerate(matrix)]
    for index in range(size):
        pivot = [x / rows[index][index] for x in rows[index]]
        rows = [[x - row[index] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[size:] for row in rows]
