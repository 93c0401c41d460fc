from functools import cache

import pytest
from hypothesis import given, settings

from hackenbush import Color, Player, eigenvalue, evaluate, parse
from hackenbush.rules import shape_of
from hackenbush_strategies.greedy import Greedy
from tests.support import oracle
from tests.support.turns import CLASSIC_ROWS, choice_of, classic_prefixes


@pytest.mark.parametrize(
    ("text", "pair_rule", "name"),
    [
        ("○○○/●", True, "a2"),
        ("○○○/●", False, "a3"),
        ("○/●○", True, "a1"),
        ("/".join(CLASSIC_ROWS), True, "a1"),
    ],
)
def test_known_moves(text, pair_rule, name):
    assert choice_of(Greedy, parse(text), Player.WHITE, pair_rule=pair_rule).stone.name == name


def test_it_says_what_count_it_leaves():
    assert choice_of(Greedy, parse("oo/oxxx/x"), Player.WHITE).comment.endswith(": -0.5.")


@cache
def won_for_white():
    positions = [parse("/".join(rows) or "empty") for rows in classic_prefixes()]
    assert len(positions) == 8213
    return [position for position in positions if evaluate(position) > 0]


@pytest.mark.parametrize(("pair_rule", "thrown"), [(True, 426), (False, 401)])
def test_how_many_won_games_it_throws(pair_rule, thrown):
    left = [
        evaluate(won.play(choice_of(Greedy, won, Player.WHITE, pair_rule=pair_rule).stone))
        for won in won_for_white()
    ]
    assert len(left) == 2806
    assert sum(value < 0 for value in left) == thrown


def plain_score(position, player):
    own = Color(player.value)
    pairs = sum(
        [stone.color for stone in part.stones] == [own, own] and shape_of(part) == "rows"
        for part in position.parts
    )
    return eigenvalue(position) * (1 if player is Player.WHITE else -1) - 1.5 * pairs


@settings(derandomize=True, deadline=None, max_examples=300)
@given(oracle.positions(9))
def test_it_takes_the_first_move_with_the_highest_score(position):
    for player in Player:
        if moves := position.moves(player):
            best = max(moves, key=lambda stone, p=player: plain_score(position.play(stone), p))
            assert choice_of(Greedy, position, player).stone == best
