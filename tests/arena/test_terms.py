from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from hackenbush.arena.terms import Rules, Terms
from hackenbush.plugins.names import bundled_bot

BOTS = tuple(bundled_bot(name, 1) for name in ("greedy", "random", "greedy"))
TERMS = Terms(BOTS, len(BOTS), Path(), Rules(), rounds=30)


def test_a_name_that_is_given_twice_is_numbered():
    assert TERMS.labels == ["greedy", "random", "greedy#2"]


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_pair_meets_from_both_sides_in_each_round(jobs):
    blocks = TERMS.blocks(jobs, played={0, 7})
    games = Counter((p.round, p.white, p.black) for block in blocks for p in block)
    assert (len(games), set(games.values())) == (TERMS.games - 2, {1})


def test_another_seed_gives_other_positions_and_other_luck():
    other = replace(TERMS, seed=5)
    assert other.new_game(0).start != TERMS.new_game(0).start
    assert other.seed_of(other.pairing(0)) != TERMS.seed_of(TERMS.pairing(0))
