from inspect import signature
from itertools import count

import pytest

from hackenbush import HackenbushError, IllegalMoveError, Player, Strategy, parse
from hackenbush.config import paths
from hackenbush.testing import ask, check_strategy, play_game
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk")


def strategy(choose, **more):
    return type("Subject", (Strategy,), {"name": "subject", "choose": choose, **more})


@pytest.mark.parametrize("name", ["greedy", "exact", "random", "club"])
def test_the_bundled_strategies_keep_the_contract(name):
    report = check_strategy(name)
    assert report.remarks == ()
    assert report.chances > 100
    assert (report.thrown == 0) == (name == "exact")


def test_ask_by_name_class_and_options():
    position = parse("ooo/x")
    write_plugin(paths.plugin_folder(), "mine")
    assert ask("mine", position, Player.WHITE).name == "a1"
    assert ask("greedy", position, Player.WHITE).name == "a2"
    assert ask("greedy", position, Player.WHITE, options={"pair_rule": False}).name == "a3"
    assert ask(strategy(lambda _, turn: turn.moves[-1]), position, Player.BLACK).name == "b1"


def test_ask_lets_the_authors_error_through_and_refuses_a_bad_answer():
    with pytest.raises(ZeroDivisionError):
        ask(strategy(lambda _, turn: 1 / 0), parse("o"), Player.WHITE)
    with pytest.raises(HackenbushError, match="returned 'a1'"):
        ask(strategy(lambda _, turn: "a1"), parse("o"), Player.WHITE)
    with pytest.raises(IllegalMoveError, match="Black has no stone"):
        ask("greedy", parse("o"), Player.BLACK)


GOOD_ARGUMENTS = {
    ask: {"strategy": "greedy", "position": parse("ox"), "player": Player.WHITE},
    play_game: {"white": "greedy", "black": "greedy", "position": parse("ox")},
    check_strategy: {"strategy": "greedy"},
}


@pytest.mark.parametrize(
    ("function", "name"), [(f, name) for f in GOOD_ARGUMENTS for name in signature(f).parameters]
)
def test_a_wrong_type_is_a_plain_type_error(function, name):
    with pytest.raises(TypeError, match=r"must be .+, not (list|\[1\])\.") as caught:
        function(**GOOD_ARGUMENTS[function] | {name: [1]})
    assert caught.type is TypeError


def test_text_is_no_position_but_will_do_for_a_player_or_a_folder():
    with pytest.raises(TypeError, match=r'position must be a Position, such as parse\("ox"\)'):
        ask("greedy", "ox", Player.WHITE)
    result = play_game("greedy", "greedy", parse("o/x"), first="white", data_dir="learned")
    assert result.winner is Player.BLACK


def test_play_game_tells_the_result_and_leaves_the_users_data_alone():
    results = []

    def game_over(self, won):
        (self.data_dir / "notes").touch()
        results.append(won)

    eager = strategy(lambda _, turn: turn.moves[0], game_over=game_over)
    result = play_game(eager, "exact", parse("o/xo"), first=Player.WHITE)
    assert (result.winner, results) == (Player.BLACK, [False])
    assert [(p.value, stone.name) for p, stone in result.history] == [
        ("white", "a1"),
        ("black", "b1"),
    ]
    assert not paths.data_folder().exists()


def test_the_contract_catches_a_strategy_that_cannot_undo():
    def choose(self, turn):
        assert len(turn.history) >= getattr(self, "ply", 0), "time ran backwards"
        self.ply = len(turn.history)
        return turn.moves[-1]

    with pytest.raises(AssertionError, match=r"(?s)time ran backwards.*It was (White|Black) in"):
        check_strategy(strategy(choose))


def test_the_contract_keeps_to_what_a_strategy_plays():
    def choose(self, turn):
        assert not set(turn.position.key) & set("([")
        seen.update(turn.position.key)
        return turn.moves[0]

    seen = set()
    check_strategy(strategy(choose, plays={"rows", "neutral"}))
    assert "e" in seen


def test_the_contract_fails_a_move_that_a_worker_would_have_been_killed_for(monkeypatch):
    monkeypatch.setattr("hackenbush.plugins.runner.perf_counter", count(step=1.6).__next__)
    with pytest.raises(AssertionError, match=r"time limit of 0\.5 s"):
        check_strategy("random", seconds=0.5)
    assert "slowest move took 1.60 s" in check_strategy("random", seconds=1).remarks[0]


def test_a_seed_may_be_a_string():
    position = parse("o" * 500)
    stones = [ask("random", position, Player.WHITE, seed=seed) for seed in ("a", "a", "b")]
    assert stones[0] == stones[1] != stones[2]
