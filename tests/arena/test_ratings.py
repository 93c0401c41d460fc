from collections import Counter
from itertools import combinations
from math import log10
from random import Random

import pytest

from hackenbush.arena.ratings import fit_ratings
from hackenbush.arena.scores import Tally


def rate(count, games):
    """Each game is its position, its winner and its loser."""
    wins = [[0] * count for _ in range(count)]
    tallies = [Tally() for _ in range(count)]
    for position, winner, loser in games:
        wins[winner][loser] += 1
        tallies[winner].add(position, True)
        tallies[loser].add(position, False)
    return fit_ratings(wins, tallies), tallies


def match(won, split, lost):
    pairs = [(0, 0)] * won + [(0, 1)] * split + [(1, 1)] * lost
    return [(position, one, 1 - one) for position, pair in enumerate(pairs) for one in pair]


@pytest.mark.parametrize("pairs", [(6, 24, 0), (0, 30, 0), (30, 15, 5), (0, 1, 0)])
def test_the_ratings_of_two_entrants_say_what_their_scores_do(pairs):
    (one, other), (tally, _) = rate(2, match(*pairs))
    low, high = (round(200 * log10(score / (1 - score))) for score in tally.interval())
    points = round(200 * log10((tally.wins + 0.5) / (tally.games - tally.wins + 0.5)))
    assert (one, other) == ((points, low, high), (-points, -high, -low))


@pytest.mark.parametrize(("won", "is_evidence"), [(0, False), (1, False), (10, True), (5000, True)])
def test_a_perfect_score_has_a_finite_rating(won, is_evidence):
    (one, _), _ = rate(2, match(won, 0, 0))
    assert one.low < one.points < one.high
    assert (one.low > 0) is is_evidence


def test_a_field_in_which_the_better_always_wins_has_ratings_in_order():
    games = [(game, *two) for two in combinations(range(20), 2) for game in range(100)]
    points = [rating.points for rating in rate(20, games)[0]]
    assert points == sorted(set(points), reverse=True) == [-p for p in reversed(points)]


def test_a_gauntlet_of_perfect_scores_is_rated_in_order():
    results = (0, 1), (0, 2), (0, 3), (4, 0)
    ratings, _ = rate(5, [(game, *result) for result in results for game in range(2000)])
    assert ratings[4].points > ratings[0].points > ratings[1].points == ratings[3].points


def simulate(truth, matchups, splitting, rng):
    """Yield the games of 30 positions. `splitting` is the share of all possible splits."""
    for a, b in matchups:
        score = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
        split = splitting * 2 * min(score, 1 - score)
        weights = score - split / 2, split, 1 - score - split / 2
        for position, wins in enumerate(rng.choices((2, 1, 0), weights, k=30)):
            yield from [(position, a, b)] * wins + [(position, b, a)] * (2 - wins)


@pytest.mark.parametrize("splitting", [0, 0.5, 0.9])
@pytest.mark.parametrize("gauntlet", [False, True])
@pytest.mark.parametrize("contests", [25, pytest.param(300, marks=pytest.mark.slow)])
def test_the_intervals_hold_the_true_ratings_95_times_in_100(contests, gauntlet, splitting):
    truth = [50, -300, -100, 0, 350]
    matchups = list(combinations(range(5), 2))[: 4 if gauntlet else None]
    rng = Random(0)
    inside = Counter()
    for _ in range(contests):
        ratings, _ = rate(5, simulate(truth, matchups, splitting, rng))
        inside.update(r.low <= true <= r.high for r, true in zip(ratings, truth, strict=True))
    assert inside[True] / inside.total() > 0.9
