from fractions import Fraction
from functools import cache
from random import Random

import pytest

from hackenbush import Outcome, Player, eigenvalue, evaluate, outcome, winning_moves
from hackenbush.positions.fair import fair_position
from hackenbush.rules import KINDS, has_neutral, shape_of

TWO_COLORS = ("rows", "trees", "graphs")


@pytest.mark.parametrize("kind", TWO_COLORS)
def test_two_colours_are_worth_nothing(kind):
    for stones in [0, 2, *range(4, 42), 500]:
        position = fair_position(kind, stones, stones)
        assert len(position.stones) == stones
        assert evaluate(position) == 0
        assert not has_neutral(position)


@pytest.mark.parametrize("kind", TWO_COLORS)
@pytest.mark.parametrize(("stones", "nearest"), [(1, 1), (3, Fraction(1, 4))])
def test_sizes_that_cannot_balance_come_closest(kind, stones, nearest):
    for seed in range(5):
        assert evaluate(fair_position(kind, stones, seed)) in (nearest, -nearest)


def test_neutral_positions_go_to_whoever_starts():
    for stones in [*range(1, 42), 200]:
        position = fair_position("neutral", stones, stones)
        assert len(position.stones) == stones
        assert outcome(position) is Outcome.FIRST


@pytest.mark.parametrize("kind", TWO_COLORS)
@pytest.mark.parametrize("stones", [9, 12, 26])
def test_they_are_of_their_kind_and_no_part_mirrors_another(kind, stones):
    for seed in range(10):
        position = fair_position(kind, stones, seed)
        assert shape_of(position) == kind
        values = [evaluate(part) for part in position.parts]
        assert not any(-value in values for value in values)


@cache
def thirty_of(kind):
    return [fair_position(kind, 16, seed) for seed in range(30)]


@pytest.mark.parametrize("kind", KINDS)
def test_they_vary_with_the_seed_and_repeat_with_it(kind):
    positions = thirty_of(kind)
    assert len({position.key for position in positions}) >= 28
    assert fair_position(kind, 16, 7) == positions[7]


def throws(position, choose, rng):
    """Whether Black, from a won start and choosing so, ever gives the win away."""
    player = Player.BLACK if outcome(position) is Outcome.FIRST else Player.WHITE
    while position.moves(player):
        moves = position.moves(player)
        stone = choose(position, moves) if player is Player.BLACK else rng.choice(moves)
        if player is Player.BLACK and stone not in winning_moves(position, player):
            return True
        position, player = position.play(stone), player.opponent
    return False


@pytest.mark.parametrize("kind", KINDS)
def test_thoughtless_play_often_goes_wrong(kind):
    rng = Random(1)
    positions = thirty_of(kind)

    def at_random(position, moves):
        return rng.choice(moves)

    def by_counting(position, moves):
        return min(moves, key=lambda stone: eigenvalue(position.play(stone)))

    assert sum(throws(position, at_random, rng) for position in positions) >= 15
    assert sum(throws(position, by_counting, rng) for position in positions) >= 5
