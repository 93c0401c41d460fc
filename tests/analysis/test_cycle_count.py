"""The count is a theorem: the rules alone never give a side less."""

from fractions import Fraction
from random import Random

import pytest

from hackenbush import Player, parse
from hackenbush.analysis.cycle_count import count, move_by_count
from hackenbush.arena.mistakes import small_positions
from tests.support import oracle


def check(position):
    value = oracle.number(oracle.game_of(position))
    assert count(position, Player.WHITE) <= value <= count(position, Player.BLACK), position


@pytest.mark.parametrize("stones", [2, 3, 4, pytest.param(5, marks=pytest.mark.slow)])
def test_the_value_lies_between_the_counts_in_every_small_graph(stones):
    for position in small_positions("graphs", stones):
        check(position)


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 2000), marks=pytest.mark.slow)], ids=str
)
def test_larger_graphs_and_the_moves_that_are_found_in_them(seeds):
    found = 0
    for seed in seeds:
        rng = Random(seed)
        position = oracle.grown(rng, rng.randint(6, 11), oracle.TWO_COLORS, rng.choice([0.2, 0.5]))
        check(position)
        for player, side in zip(Player, (1, -1), strict=True):
            move = move_by_count(position, player)
            if move:
                assert move.name in oracle.winning_names(position, side)
                found += 1
    assert found > len(seeds) / 2


@pytest.mark.parametrize(
    ("text", "white", "black"),
    [
        (":Goxo:G", "1", "1"),  # Safe stones for White, and one held twice for Black.
        (":Goxxo:G", "0", "1"),  # Two that are held once.
        (":Goxxxo:G", "-1", "1"),  # The middle one is not held.
        ("x:Aox/x:A", "-3/2", "-3/2"),  # A branch that is held twice.
        ("x:Aooo/x:A", "-1", "1"),  # It counts for 1 at most.
        (":Gxo:Box:G/x:B", "-3/2", "-1"),  # A support serves one stone only.
        ("o:Axox:A", "1/2", "1/2"),  # A cycle on a trunk.
        ("o(x;xo)", "3/8", "3/8"),
    ],
)
def test_each_clause_of_the_rule(text, white, black):
    counts = [count(parse(text), player) for player in Player]
    assert counts == [Fraction(white), Fraction(black)]
