from math import comb
from random import Random

import pytest

from hackenbush.arena.scores import Tally


def tally_of(*groups):
    """Each group is a string of its games, with 1 for a win."""
    tally = Tally()
    for group, games in enumerate(groups):
        for game in games:
            tally.add(group, game == "1")
    return tally


def pairs(won, split, lost):
    return tally_of(*["11"] * won, *["10"] * split, *["00"] * lost)


@pytest.mark.parametrize(
    ("wins", "losses", "wilsons"),
    [(50, 50, (0.4038, 0.5962)), (10, 0, (0.7225, 1)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))],
)
def test_with_no_pair_split_the_interval_is_wilsons_for_the_pairs(wins, losses, wilsons):
    assert pairs(wins, 0, losses).interval() == pytest.approx(wilsons, abs=1e-4)


@pytest.mark.parametrize(("won", "split", "lost"), [(6, 24, 0), (22, 25, 3), (0, 30, 0), (1, 1, 2)])
def test_the_ends_meet_tangos_closed_form(won, split, lost):
    count = won + split + lost
    for score in pairs(won, split, lost).interval():
        lead = 2 * score - 1
        b = (2 * count - won + lost) * lead - won - lost
        losing = ((b * b + 8 * count * lost * lead * (1 - lead)) ** 0.5 - b) / (4 * count)
        variance = count * (2 * losing + lead * (1 - lead))
        assert abs(won - lost - count * lead) / variance**0.5 == pytest.approx(1.96, abs=1e-3)


def test_six_pairs_won_and_none_lost_are_evidence_and_three_are_not():
    assert pairs(3, 27, 0).interval()[0] < 0.5 < pairs(6, 24, 0).interval()[0]
    assert pairs(18, 0, 12).interval()[0] < 0.5  # It is 36-24 too.


@pytest.mark.parametrize("groups", [["1"], ["10"], ["00", "1", "1", "1"], ["11", "11", "0"]])
def test_few_and_unfinished_pairs_give_a_wide_interval_round_the_score(groups):
    tally = tally_of(*groups)
    low, high = tally.interval()
    assert 0 <= low <= tally.score <= high <= 1
    assert high - low > 0.6


def test_playing_the_same_games_again_adds_no_evidence():
    groups = "11", "10", "10", "11", "00"
    again = tally_of(*(games * 50 for games in groups))
    assert again.interval() == pytest.approx(tally_of(*groups).interval())


def coverage(count, winning, losing):
    """The exact chance that the interval of so many pairs holds the true score."""
    inside = 0
    for won in range(count + 1):
        for lost in range(count + 1 - won):
            split = count - won - lost
            ways = comb(count, won) * comb(count - won, lost)
            chance = ways * winning**won * losing**lost * (1 - winning - losing) ** split
            if chance > 1e-4:
                low, high = pairs(won, split, lost).interval()
                inside += chance * (low <= (1 + winning - losing) / 2 <= high)
    return inside


@pytest.mark.parametrize(
    ("winning", "losing"), [(0.25, 0.25), (0.2, 0), (0.05, 0.02), (0.6, 0.1), (0.9, 0)]
)
@pytest.mark.parametrize("count", [5, 30, pytest.param(100, marks=pytest.mark.slow)])
def test_the_interval_holds_the_true_score_about_95_times_in_100(count, winning, losing):
    share = coverage(count, winning, losing)
    assert share > 0.91
    assert share < 0.99 or count * (winning + losing) < 5


def test_it_does_so_too_if_a_position_suits_an_entrant_against_all_its_opponents():
    rng = Random(0)
    inside = 0
    for _ in range(200):
        chances = [rng.choice((0.3, 0.9)) for _ in range(30)]
        tally = tally_of(*([str(int(rng.random() < p)) for _ in range(12)] for p in chances))
        low, high = tally.interval()
        inside += low <= 0.6 <= high
    assert 0.92 < inside / 200 < 0.99
