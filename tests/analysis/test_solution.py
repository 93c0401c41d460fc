from functools import cache
from random import Random

import pytest

from hackenbush import Player, evaluate, parse
from hackenbush.analysis.solution import SolutionFinder, option_tree
from hackenbush.solver import TimedSolver, forget
from tests.support import oracle
from tests.support.clock import work_clock
from tests.support.graphs import HARD

SIDES = {Player.WHITE: 1, Player.BLACK: -1}


@cache
def beats(one, other, player):
    return SIDES[player] * (one - other) > 0


def check(position, options, depth, movers):
    """`movers` are the sides whose best moves continue a best line."""
    assert [(o.player, o.stone) for o in options] == [
        (player, stone) for player in Player for stone in position.moves(player)
    ]
    winners = {player: oracle.winning_names(position, side) for player, side in SIDES.items()}
    for option in options:
        left, player = position.play(option.stone), option.player
        winning = winners[player]
        assert (option.value, option.wins) == (evaluate(left), option.stone.name in winning)
        rivals = [other.value for other in options if other.player is player]
        is_beaten = any(beats(rival, option.value, player) for rival in rivals)
        assert option.best == (player in movers and not is_beaten and (option.wins or not winning))
        if depth > 1:
            check(left, option.options, depth - 1, [player.opponent] * option.best)
        else:
            assert option.options is None


@pytest.mark.parametrize("seed", range(30))
def test_every_option_is_there_with_its_value_and_its_mark(seed):
    position = oracle.grown(Random(seed), 6, oracle.THREE_COLORS, trunks=seed % 3)
    tree = option_tree(position, 3, TimedSolver(60))
    assert (tree.depth, tree.out_of_time, tree.too_large) == (3, False, False)
    check(position, tree.options, 3, list(Player))


@pytest.mark.parametrize("player", Player)
def test_the_unbeaten_values_are_those_that_no_other_beats(player):
    rng = Random(1)
    for _ in range(100):
        values = [evaluate(oracle.grown(rng, 4, oracle.THREE_COLORS, trunks=2)) for _ in range(8)]
        best = [v for v in values if not any(beats(other, v, player) for other in values)]
        assert TimedSolver().unbeaten(values, player) == list(dict.fromkeys(best))


def test_a_tree_stops_at_its_last_whole_level(monkeypatch):
    with work_clock():
        slow = option_tree(parse("oxxoxo/xooxox"), 9, TimedSolver(0.05))
        hard = option_tree(parse(HARD), 1, TimedSolver(0.01))
    assert (slow.out_of_time, hard.out_of_time, hard.depth, hard.options) == (True, True, 0, [])
    check(parse("oxxoxo/xooxox"), slow.options, slow.depth, list(Player))

    monkeypatch.setattr("hackenbush.analysis.solution.MAX_OPTIONS", 6)
    large = option_tree(parse("oxo"), 3, TimedSolver(60))
    assert (large.depth, large.too_large, large.out_of_time) == (2, True, False)
    check(parse("oxo"), large.options, 2, list(Player))


def test_a_value_that_is_out_of_reach_leaves_time_for_the_verdicts():
    position = parse(
        "0 1 e/1 2 x/2 3 e/3 4 o/0 4 e/4 5 x/0 5 e/5 6 o/3 6 e/6 7 o/7 8 x/2 8 o/8 3 x"
    )
    forget()
    with work_clock():
        solution = SolutionFinder(position, 0.4).solve(moves=True, steps=False, tree_depth=None)
    assert solution.value is None
    for player, side in SIDES.items():
        winning = oracle.winning_names(position, side)
        verdicts = {move.stone.name: move.wins for move in solution.moves[player]}
        assert verdicts == {stone.name: stone.name in winning for stone in position.moves(player)}
