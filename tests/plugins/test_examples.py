from pathlib import Path
from runpy import run_path

import pytest

from hackenbush import Player, parse
from hackenbush.testing import check_strategy, play_game

EXAMPLES = Path(__file__).parents[2] / "plugins" / "examples"


def example(name):
    (strategy,) = run_path(str(EXAMPLES / f"{name}.py"))["hackenbush_strategies"]()
    return strategy


@pytest.mark.parametrize("name", ["timid", "matchbox"])
def test_it_keeps_the_contract(name):
    assert check_strategy(example(name)).chances > 100


def test_matchbox_learns_to_beat_a_perfect_player_from_a_won_position(tmp_path):
    matchbox, position = example("matchbox"), parse("oxxo/xoox")
    wins = [
        play_game(matchbox, "exact", position, seed=seed, data_dir=tmp_path).winner is Player.WHITE
        for seed in range(60)
    ]
    assert not all(wins[:10])
    assert all(wins[-20:])
