"""`climber`, `halver`, `forester` and `planner`, each of which knows more than the one before."""

from fractions import Fraction
from itertools import pairwise

import pytest

from hackenbush import Player, evaluate, move_values, parse, random_position
from hackenbush.positions.fair import fair_position
from hackenbush.rules import KINDS
from hackenbush_strategies import climber, forester, halver, planner
from hackenbush_strategies.climber import Climber
from hackenbush_strategies.exact import Exact
from hackenbush_strategies.forester import Forester
from hackenbush_strategies.halver import Halver
from hackenbush_strategies.planner import Planner
from hackenbush_strategies.uniform import Uniform
from tests.support.turns import choice_of

FOUR = (Climber, Halver, Forester, Planner)


def first_wins(first, second, position, seed):
    player, strategies = Player.WHITE, {Player.WHITE: first, Player.BLACK: second}
    while position.moves(player):
        position = position.play(choice_of(strategies[player], position, player, seed=seed).stone)
        player = player.opponent
    return player is Player.BLACK


def test_each_beats_the_one_before_over_all_kinds():
    starts = [(fair_position(kind, 14, seed), seed) for kind in KINDS for seed in range(10)]
    for weaker, stronger in pairwise((Uniform, *FOUR, Exact)):
        lead = sum(
            first_wins(stronger, weaker, *s) - first_wins(weaker, stronger, *s) for s in starts
        )
        assert lead > 0, stronger.name


@pytest.mark.parametrize(
    ("strategy", "module", "kind"), [(Halver, halver, "rows"), (Forester, forester, "trees")]
)
def test_a_rule_is_exact_on_its_own_kind_and_so_is_the_cost_it_states(strategy, module, kind):
    stated = 0
    for seed in range(60):
        position, player = random_position(kind, 20, seed), list(Player)[seed % 2]
        values = move_values(position, player)
        choice = choice_of(strategy, position, player, seed=seed)
        assert values[choice.stone] == (max if player is Player.WHITE else min)(values.values())
        cost = abs(Fraction(str(evaluate(position) - values[choice.stone])))
        if "costs me only" in choice.comment:
            assert choice.comment == module.COSTS.format(cost=cost)
            stated += 1
        assert choice.comment != halver.WHOLE_STONE or cost == 1
    assert stated > 10


def test_beyond_its_rule_each_admits_that_it_guesses():
    def comments(strategy, text):
        return {choice_of(strategy, parse(text), Player.WHITE, seed=n).comment for n in range(20)}

    assert comments(Halver, "x(o;ox)") == {halver.AS_ROWS, halver.GUESS}
    assert comments(Forester, "o:Ao/x:A") == {
        forester.AS_TREES,
        forester.CUT_OPEN,
        forester.ESTIMATE,
    }
    assert comments(Forester, "xe/oo") == {halver.NEUTRAL, forester.NO_NEUTRALS, forester.ESTIMATE}


def test_climber_measures_height_by_the_shortest_way_up_and_breaks_ties_by_lot():
    position = parse("0 1 white\n1 2 white\n2 3 white\n3 0 white\n0 4 black\n4 5 white")
    choices = [choice_of(Climber, position, Player.WHITE, seed=seed) for seed in range(20)]
    assert {choice.stone.name for choice in choices} == {"a2", "a3", "b2"}
    assert climber.ONE_OF_SEVERAL.format(count=3) in {choice.comment for choice in choices}


def test_planner_sees_to_the_end_of_a_small_game_of_nim():
    for seed in range(5):
        assert choice_of(Planner, parse("eee/e"), Player.BLACK, seed=seed).stone.name == "a2"


def test_planner_without_time_does_not_claim_to_have_looked():
    choice = choice_of(Planner, parse("eee/e"), Player.BLACK, deadline=0)
    assert choice.comment == planner.ESTIMATE


@pytest.mark.parametrize("strategy", FOUR)
def test_a_row_too_long_for_floats_still_loses_its_top_stone(strategy):
    choice = choice_of(strategy, parse("xo" * 1500), Player.WHITE)
    assert choice.stone.name == "a3000"
    assert "costs me only" not in choice.comment
