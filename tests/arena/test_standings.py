from itertools import combinations
from math import log, log10, sqrt
from random import Random

import pytest

from hackenbush.arena.standings import Standing, fit_ratings


@pytest.mark.parametrize(("won", "lost"), [(75, 25), (50, 50), (0, 0), (1_000_000, 0)])
def test_two_entrants_agree_with_the_closed_form(won, lost):
    one, other = fit_ratings([[0, won], [lost, 0]])
    won, lost = won + 0.5, lost + 0.5
    assert one.points == -other.points == round(200 * log10(won / lost))
    assert one.margin == other.margin == round(1.959964 * 200 / log(10) * sqrt(1 / won + 1 / lost))


def test_a_field_in_which_the_better_always_wins_has_finite_ratings_in_order():
    wins = [[10_000 * (a < b) for b in range(20)] for a in range(20)]
    points = [rating.points for rating in fit_ratings(wins)]
    assert points == sorted(set(points), reverse=True) == [-p for p in reversed(points)]


def test_the_intervals_hold_the_true_ratings_95_times_in_100():
    truth, rng, inside = [-400, -150, 0, 50, 500], Random(0), []
    for _ in range(300):
        wins = [[0] * len(truth) for _ in truth]
        for a, b in combinations(range(len(truth)), 2):
            chance = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            wins[a][b] = sum(rng.random() < chance for _ in range(40))
            wins[b][a] = 40 - wins[a][b]
        ratings = fit_ratings(wins)
        inside += [abs(r.points - true) <= r.margin for r, true in zip(ratings, truth, strict=True)]
    assert 0.93 < sum(inside) / len(inside) < 0.97


@pytest.mark.parametrize(
    ("wins", "losses", "interval"),
    [(50, 50, (0.4038, 0.5962)), (10, 0, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(wins, losses, interval):
    assert Standing("a", "a", wins, losses).interval == pytest.approx(interval, abs=1e-4)
