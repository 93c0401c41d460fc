"""`neural`. The benchmarks say how strong it is. These tests should pass with any good weights."""

from importlib.resources import files
from itertools import count
from statistics import correlation, mean
from time import monotonic

import pytest

from hackenbush import Player, evaluate, fair_position, parse, random_position, winning_moves
from hackenbush.positions.fair import FAIR_KINDS
from hackenbush.rules import KINDS
from hackenbush_strategies import exact, neural
from hackenbush_strategies.climber import Climber
from hackenbush_strategies.neural import Neural
from hackenbush_strategies.neural.network import trained_network
from hackenbush_strategies.neural.search import MAX_STONES, estimate
from tests.support.turns import choice_of


def visits(most):
    made = count()
    return lambda: next(made) < most


def test_the_weights_are_small():
    assert len(files(neural).joinpath("weights.npz").read_bytes()) < 1_000_000


@pytest.mark.parametrize("kind", KINDS)
def test_it_wins_what_the_solver_can_prove_and_says_so(kind):
    won = 0
    for seed in range(10):
        position = random_position(kind, 14, seed)
        for player in Player:
            wins = winning_moves(position, player)
            if wins:
                choice = choice_of(Neural, position, player)
                assert choice.stone in wins
                assert choice.comment == exact.BEST_WIN
                won += 1
    assert won > 5


def test_the_solver_overrules_a_favourite_that_loses(monkeypatch):
    position = parse("o/xo")
    monkeypatch.setattr(exact, "with_values", lambda turn: None)
    worst_first = (position.stone("a1"), position.stone("b2"))
    monkeypatch.setattr(Neural, "by_network", lambda *_: (worst_first, "An estimate."))
    choice = choice_of(Neural, position, Player.WHITE)
    assert (choice.stone.name, choice.comment) == ("b2", exact.PROVED_WIN)


@pytest.mark.parametrize("solver", [True, False])
@pytest.mark.parametrize("kind", ["grids", "neutral-grids"])
def test_a_move_without_proof_is_called_an_estimate(kind, solver):
    position = fair_position(kind, 64, 0)
    choice = choice_of(Neural, position, Player.BLACK, deadline=monotonic(), solver=solver)
    assert choice.stone in position.moves(Player.BLACK)
    assert choice.comment.startswith("This is an estimate")


def test_without_the_solver_it_never_asks_it_or_claims_certainty(monkeypatch):
    monkeypatch.setattr("hackenbush.solver.api.TimedSolver", None)
    choice = choice_of(Neural, parse("oooooo/x"), Player.WHITE, deadline=0, solver=False)
    assert choice.comment == neural.ESTIMATE.format(percent=99)


@pytest.mark.parametrize("solver", [True, False])
@pytest.mark.parametrize("stones", [1, MAX_STONES, MAX_STONES + 1, 5000])
def test_it_plays_every_size(stones, solver):
    position = random_position("neutral", stones, 0)
    player = next(player for player in Player if position.moves(player))
    choice = choice_of(Neural, position, player, deadline=0, solver=solver)
    assert choice.stone in position.moves(player)


@pytest.mark.parametrize("kind", FAIR_KINDS)
def test_an_estimate_ranks_each_move_once(kind):
    position = fair_position(kind, 16, 0)
    chance, moves = estimate(position, Player.WHITE, visits(30))
    assert 0 < chance < 1
    assert sorted(map(str, moves)) == sorted(map(str, position.moves(Player.WHITE)))


@pytest.mark.parametrize("text", ["empty", "xx"])
def test_a_player_without_a_move_has_lost(text):
    chance, moves = estimate(parse(text), Player.WHITE, visits(3))
    assert chance < 0.01
    assert moves == ()


def test_the_search_sees_to_the_end_of_a_small_game_of_nim():
    assert estimate(parse("eee/e"), Player.BLACK, visits(60)).moves[0].name == "a2"


def test_its_lead_is_near_the_value():
    positions = [fair_position("grids", 16, seed) for seed in range(20)]
    values = [float(evaluate(each)) for each in positions]
    leads = [trained_network().judge(each, Player.WHITE).lead for each in positions]
    assert correlation(leads, values) > 0.8
    assert mean(abs(lead - value) for lead, value in zip(leads, values, strict=True)) < 0.25


@pytest.mark.parametrize("kind", ["grids", "neutral-grids"])
def test_the_network_alone_beats_a_rule_of_thumb_from_both_sides(kind):
    wins = 0
    for seed in range(5):
        start = fair_position(kind, 64, seed)
        for side in Player:
            position = start
            player = Player.BLACK
            while position.moves(player):
                if player is side:
                    stone = estimate(position, player).moves[0]
                else:
                    stone = choice_of(Climber, position, player).stone
                position = position.play(stone)
                player = player.opponent
            wins += player is not side
    assert wins >= 8
