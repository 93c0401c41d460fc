import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

from hackenbush import HackenbushError, IllegalMoveError, Player, parse, winning_moves
from hackenbush.learning import encode, env
from hackenbush.positions.fair import FAIR_KINDS

# What api_test remarks on, and is meant: the agents' names, and the empty board at a game's end.
pytestmark = pytest.mark.filterwarnings(
    "ignore:We recommend agents to be named",
    "ignore:.* numpy array is all zeros",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)


def begun(text, first=Player.WHITE, **how):
    game = env(positions=[parse(text)], first=first, **how)
    game.reset(seed=0)
    return game


def rewards_at_the_end(game):
    rewards = {}
    for agent in game.agent_iter():
        _, rewards[agent], terminated, truncated, _ = game.last()
        assert (terminated, truncated) == (True, False)
        game.step(None)
    return rewards


@pytest.mark.parametrize("stones", [10, pytest.param(64, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", FAIR_KINDS)
def test_it_passes_pettingzoos_own_tests(kind, stones):
    game = env(kind, stones)
    for agent in game.possible_agents:
        game.action_space(agent).seed(0)
    api_test(game)
    seed_test(partial(env, kind, stones))


def test_it_passes_them_on_positions_of_different_sizes():
    positions = [parse("ox/xo"), parse("e"), parse("0 1 e / 1 1 o / 1 1 o / 1 1 o / 1 1 o")]
    api_test(env(positions=positions))
    seed_test(partial(env, positions=positions))
    render_test(partial(env, "rows", 30))


def test_by_default_it_plays_grids_of_64_stones():
    game = env()
    game.reset(seed=0)
    assert (len(game.position.stones), len(game.position.parts)) == (64, 1)


def test_an_action_and_a_row_mean_one_stone_all_through_a_game():
    game = begun("ox/exo/o")
    game.step(0)
    position = game.position
    assert [stone.name for stone in position.stones] == ["b1", "b2", "b3", "c1"]
    for player, mask in ((Player.BLACK, [0, 0, 1, 1, 0, 0]), (Player.WHITE, [0] * 6)):
        seen = game.observe(player.value)
        features, touching = encode(position, player)
        assert seen["action_mask"].tolist() == mask
        assert np.array_equal(seen["observation"], np.pad(features, ((2, 0), (0, 0))))
        assert np.array_equal(seen["touching"], np.pad(touching, (2, 0)))
    game.step(np.int64(3))
    assert [stone.name for stone in game.position.stones] == ["b1", "c1"]


@pytest.mark.parametrize("first", Player)
def test_whoever_plays_the_solvers_moves_from_a_won_position_gets_the_reward(first):
    game = env("neutral", 10, first=first)
    game.reset(seed=1)
    while not any(game.terminations.values()):
        assert game.last()[1] == 0
        player = Player(game.agent_selection)
        stones = winning_moves(game.position, player) or game.position.moves(player)
        game.step(game.start.stones.index(stones[0]))
    assert rewards_at_the_end(game) == {first.value: 1, first.opponent.value: -1}


def test_a_game_may_be_over_before_its_first_move():
    assert rewards_at_the_end(begun("x")) == {"white": -1, "black": 1}


def test_a_seed_repeats_a_whole_run_of_different_games():
    game = env("trees", 16)

    def games_after(seed):
        games = []
        for reset_seed in [seed] + [None] * 19:
            game.reset(seed=reset_seed)
            games.append((game.start, game.agent_selection))
        return games

    games = games_after(3)
    assert games == games_after(np.int64(3)) != games_after(4)
    starts, firsts = zip(*games, strict=True)
    assert (len(set(starts)), set(firsts)) == (20, {"white", "black"})


@pytest.mark.parametrize("action", [0, 1, 2, 4, -1])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    game = begun("ox/o/x")
    game.step(0)  # Then 0 is taken, 1 has fallen, 2 is White's, and there is no 4.
    before = game.position
    with pytest.raises(IllegalMoveError, match=f"mask of black forbids action {action}"):
        game.step(action)
    assert (game.position, game.agent_selection) == (before, "black")


def test_pettingzoos_wrapper_makes_an_illegal_action_lose_instead():
    game = TerminateIllegalWrapper(env(positions=[parse("ox")], first=Player.WHITE), -1)
    game.reset()
    game.last()
    game.step(1)
    assert (game.rewards["white"], game.terminations) == (-1, {"white": True, "black": True})


def test_render_shows_what_stands_and_whose_turn_it_is(capsys):
    game = begun("oxx/xo", render_mode="ansi")
    game.step(4)
    picture, _, status = game.render().rpartition("\n")
    assert (picture.count("o"), picture.count("x"), status) == (1, 3, "black to move")
    assert capsys.readouterr().out == ""
    begun("o", render_mode="human").step(0)
    printed = capsys.readouterr().out.splitlines()
    assert [line for line in printed if "white" in line] == ["white to move", "white has won"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"kind": "grid"}, "Did you mean grids"),
        ({"stones": 7}, "8 to 200"),
        ({"kind": "rows", "stones": 0}, "1 to 2,000"),
        ({"kind": "rows", "stones": 200_000}, "1 to 2,000"),
        ({"positions": []}, "1 to 2,000"),
        ({"kind": "rows", "render_mode": "rgb_array"}, "rgb_array"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, cause):
    with pytest.raises(HackenbushError, match=cause):
        env(**arguments)


def test_without_the_extra_encode_works_and_env_says_what_to_install():
    script = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None)\n"
        "from hackenbush import Player, parse\n"
        "from hackenbush.learning import encode, env\n"
        "print(len(encode(parse('ox'), Player.WHITE).features)); env()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "2\n"
    assert done.stderr.strip().endswith('pip install ".[rl]".')
