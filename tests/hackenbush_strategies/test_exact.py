from fractions import Fraction
from math import nan
from random import Random

import pytest

from hackenbush import OutOfTimeError, Player, parse
from hackenbush.solver import forget
from hackenbush_strategies import exact
from hackenbush_strategies.exact import Exact
from tests.support import oracle
from tests.support.clock import work_clock
from tests.support.graphs import sample_positions
from tests.support.turns import choice_of, classic_prefixes, row_value, value_left

SIDES = {Player.WHITE: 1, Player.BLACK: -1}


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_it_keeps_the_best_value_in_the_won_positions_that_follow_classic(stride):
    won = 0
    for rows in classic_prefixes()[::stride]:
        total = sum(map(row_value, rows))
        if total:
            player, best = (Player.WHITE, max) if total > 0 else (Player.BLACK, min)
            position = parse("/".join(rows))
            left = {stone: value_left(rows, stone.name) for stone in position.moves(player)}
            chosen = left[choice_of(Exact, position, player).stone]
            assert chosen == best(left.values())
            assert chosen * total >= 0
            won += 1
    assert won > 8000 // stride


def never_in_time(*_, **__):
    raise OutOfTimeError("Too slow.")


def test_it_wins_every_won_game_by_any_of_its_methods():
    for position in sample_positions(100, most=8):
        players = [player for player in Player if position.moves(player)]
        wins = {player: oracle.winning_names(position, SIDES[player]) for player in players}
        with pytest.MonkeyPatch.context() as patch:
            # Each round takes one more of the solver's answers away.
            for too_slow in (None, "move_values", "winning_moves"):
                if too_slow:
                    patch.setattr(exact, too_slow, never_in_time)
                for player, names in wins.items():
                    choice = choice_of(Exact, position, player)
                    assert choice.stone.name in names or not names
                    assert (choice.comment in (exact.BEST_WIN, exact.PROVED_WIN)) == bool(names)


def test_when_lost_it_leaves_the_smallest_share_of_winning_replies():
    def share(stone, player):
        after = position.play(stone)
        good = oracle.winning_names(after, -SIDES[player])
        return Fraction(len(good), len(after.moves(player.opponent)))

    for position in sample_positions(150, most=8):
        for player, side in SIDES.items():
            moves = position.moves(player)
            if moves and not oracle.winning_names(position, side):
                choice = choice_of(Exact, position, player)
                smallest = min(share(stone, player) for stone in moves)
                assert share(choice.stone, player) == smallest
                assert (choice.comment == exact.LOST) == (smallest == 1)


def test_out_of_time_it_guesses_in_time_and_says_so():
    position = oracle.mirrored_grid(Random(4), 60)
    forget()
    with work_clock() as clock:
        choice = choice_of(Exact, position, Player.WHITE, deadline=0.5)
    assert clock() < 0.5
    assert choice.comment == exact.GUESS
    assert choice.stone in position.moves(Player.WHITE)


def test_slip_is_the_chance_of_a_random_move():
    position = parse("oxxo/xoo")
    comments = [
        choice_of(Exact, position, Player.WHITE, seed=n, slip=0.25).comment for n in range(400)
    ]
    assert 70 < comments.count(exact.SLIP) < 130


@pytest.mark.parametrize("slip", [-0.1, 1.5, nan])
def test_slip_is_checked(slip):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Exact.Options(slip=slip)
