from fractions import Fraction
from itertools import product

import pytest

from hackenbush import Player, evaluate, to_text, winning_moves
from hackenbush.positions.seeded import GeneratorError
from hackenbush.positions.winnable import _win_for_white, winnable_grids, winnable_position
from hackenbush.rules import KINDS, has_neutral, shape_of
from hackenbush.solver import TimedSolver

WHITE, BLACK = Player


def share_that_wins(position, player):
    return Fraction(len(winning_moves(position, player)), len(position.moves(player)))


@pytest.mark.parametrize("kind", KINDS)
def test_the_player_wins_at_any_size_whoever_starts(kind):
    for stones, player, first in product([1, 2, 3, 8, 9, 18, 500], Player, Player):
        position = winnable_position(kind, stones, stones, player, first)
        assert len(position.stones) == stones
        assert TimedSolver().wins_moving_first(position, first) == (player is first)


@pytest.mark.parametrize("first", Player)
@pytest.mark.parametrize("kind", KINDS)
def test_the_win_is_close_and_most_moves_lose_it(kind, first):
    positions = [winnable_position(kind, 13, seed, WHITE, first) for seed in range(12)]
    assert len({position.key for position in positions}) >= 11
    for position in positions:
        assert TimedSolver().wins_moving_first(position, first) == (first is WHITE)
        assert evaluate(position) <= Fraction(1, 4)
        assert has_neutral(position) if kind == "neutral" else shape_of(position) == kind
        turns = [position] if first is WHITE else map(position.play, position.moves(BLACK))
        assert min(share_that_wins(turn, WHITE) for turn in turns) <= Fraction(1, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_choices_repeat_the_position(kind):
    before = to_text(winnable_position(kind, 12, 7, BLACK, BLACK))
    _win_for_white.cache_clear()
    assert to_text(winnable_position(kind, 12, 7, BLACK, BLACK)) == before


def test_no_stones_are_no_game():
    with pytest.raises(GeneratorError, match="at least one stone"):
        winnable_position("rows", 0, 1, WHITE, WHITE)


@pytest.mark.parametrize(("stones", "parts"), [(10, 1), (25, 2)])
def test_grids_are_a_close_win(stones, parts):
    for seed in range(3):
        position = winnable_grids(stones, seed, WHITE)
        assert (len(position.stones), len(position.parts)) == (stones, parts)
        assert 0 < evaluate(position) <= Fraction(1, 2)
        assert winnable_grids(stones, seed, BLACK) == -position
