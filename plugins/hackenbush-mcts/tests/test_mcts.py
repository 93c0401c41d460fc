import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from hackenbush import HackenbushError, Player, Turn, parse, random_position, winning_moves
from hackenbush.testing import ask, check_strategy
from hackenbush_mcts import MonteCarlo
from hackenbush_mcts.board import Bitboard

KINDS = ("rows", "trees", "graphs", "neutral")


def test_it_keeps_the_contract_and_repeats_under_a_seed():
    assert check_strategy(MonteCarlo, options={"playouts": 50}).remarks == ()


@pytest.mark.parametrize("kind", KINDS)
def test_the_board_follows_the_rules(kind):
    for seed in range(30):
        position, rng = random_position(kind, 16, seed), Random(seed)
        stones, board = position.stones, Bitboard(position)
        standing = board.everything
        while position.stones:
            for side, player in enumerate(Player):
                assert tuple(stones[n] for n in board.moves(standing, side)) == position.moves(
                    player
                )
            stone = rng.choice(position.stones)
            position, standing = position.play(stone), board.play(standing, stones.index(stone))
        assert standing == 0


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_perfect_where_its_tree_reaches_the_end(kind):
    cases = [(random_position(kind, 6, seed), player) for seed in range(25) for player in Player]
    won = [(position, player) for position, player in cases if winning_moves(position, player)]
    assert won
    for position, player in won:
        stone = ask(MonteCarlo, position, player, options={"playouts": 5000})
        assert stone in winning_moves(position, player)


def choose(seconds_left, **options):
    """Its choice on a board too large to prove, with a clock that the test winds."""

    class Wound(Turn):
        def time_left(self):
            return next(seconds_left)

    position, strategy = random_position("rows", 60, 1), MonteCarlo()
    strategy.options = MonteCarlo.Options(**options)
    moves = position.moves(Player.WHITE)
    return strategy.choose(Wound(position, Player.WHITE, moves, position, (), Random(0), 0))


def test_it_stops_when_its_share_of_the_time_is_spent():
    clock = iter(range(100, 0, -1))
    choose(clock, playouts=10**9, time_share=0.5)
    assert next(clock) == 49


def test_it_stops_at_its_budget():
    clock = iter(range(10**6, 0, -1))
    choose(clock, playouts=30)
    assert 10**6 - next(clock) == 30


@pytest.mark.parametrize("options", [{"playouts": 0}, {"exploration": -1}, {"time_share": 1.5}])
def test_it_refuses_senseless_options(options):
    with pytest.raises(HackenbushError, match=next(iter(options))):
        ask(MonteCarlo, parse("ox"), Player.WHITE, options=options)


def test_it_beats_greedy_without_the_solver(tmp_path):
    (tmp_path / "empty.toml").touch()
    command = ["arena", "mcts", "greedy", "--games", "30", "--no-solver", "--json"]
    command += ["--plugin", Path(__file__).parents[1]]
    done = subprocess.run(
        [sys.executable, "-m", "hackenbush", *command, "--config", tmp_path / "empty.toml"],
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    first = json.loads(done.stdout)["standings"][0]
    assert (first["name"], first["faults"]) == ("mcts", 0)
    assert first["interval"][0] > 0.5
