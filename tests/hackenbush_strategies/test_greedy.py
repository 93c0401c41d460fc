from collections import Counter

import pytest

from hackenbush import Color, Player, eigenvalue, parse
from hackenbush.rules import shape_of
from hackenbush_strategies.greedy import Greedy
from tests.support.graphs import sample_positions
from tests.support.turns import CLASSIC_ROWS, choice_of, classic_prefixes, row_value, value_left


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


def test_how_many_won_games_it_throws():
    won = [rows for rows in classic_prefixes() if sum(map(row_value, rows)) > 0]
    assert (len(classic_prefixes()), len(won)) == (8213, 2806)
    thrown = Counter()
    for rows in won:
        position = parse("/".join(rows))
        for pair_rule in (True, False):
            stone = choice_of(Greedy, position, Player.WHITE, pair_rule=pair_rule).stone
            thrown[pair_rule] += value_left(rows, stone.name) < 0
    assert thrown == {True: 426, False: 401}


def plain_score(position, player):
    own = Color(player.value)
    pairs = sum(
        [stone.color for stone in part.stones] == [own, own] and shape_of(part) == "rows"
        for part in position.parts
    )
    return eigenvalue(position) * (1 if player is Player.WHITE else -1) - 1.5 * pairs


def test_it_takes_the_first_move_with_the_highest_score():
    for position in sample_positions(300, most=9):
        for player in Player:
            moves = position.moves(player)
            if moves:
                best = max(moves, key=lambda stone, p=player: plain_score(position.play(stone), p))
                assert choice_of(Greedy, position, player).stone == best
