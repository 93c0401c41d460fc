import json
import subprocess

import pytest

from hackenbush import Player, parse
from hackenbush.testing import ask
from tests.support import sample_plugins
from tests.support.command import COMMAND, run, run_json
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk")


def move(strategy, *more, position="classic"):
    return "move", position, "--strategy", strategy, "--player", "white", *more


def test_a_move_and_its_comment():
    answer = run_json(*move("greedy", position="ooo/x"))
    assert answer["move"] == "a2"
    assert run(*move("greedy", position="ooo/x")).stdout == f"a2  {answer['comment']}\n"


def test_no_move_is_null():
    assert run_json(*move("greedy", position="xx"))["move"] is None


@pytest.mark.parametrize("how", [(), ("--in-process",)])
def test_a_seed_agrees_with_ask(how):
    expected = ask("random", parse("o" * 300), Player.WHITE, seed=5)
    assert run_json(*move("random", "--seed", 5, *how, position="o" * 300))["move"] == expected.name


@pytest.mark.parametrize("when", ["AT_IMPORT", "IN_CHOOSE"])
def test_a_fault_is_exit_1(when, desk):
    """The tests of the runners go through every kind of fault."""
    sample = getattr(sample_plugins, when)[0]
    result = run(*move(sample.name, "--plugin", sample.write(desk)))
    assert (result.exit_code, result.stdout) == (1, "")
    assert all(word in result.stderr for word in (sample.name, *sample.words))


def test_noise_leaves_the_json_whole(desk):
    sample = sample_plugins.NOISY
    command = [*COMMAND, *move(sample.name, "--plugin", sample.write(desk), "--json")]
    done = subprocess.run(command, input=b"a4\n", capture_output=True, check=True)
    assert json.loads(done.stdout) == {"move": "a1", "comment": sample.words[0]}
    assert len(done.stderr) < 1_000_000
    assert b"\x1b" not in done.stderr


def test_the_first_plugin_keeps_a_name_and_the_other_is_mentioned(desk):
    first = write_plugin(desk / "new", "greedy", "return Choice(turn.moves[0], 'new')")
    second = write_plugin(desk / "old", "greedy")
    result = run(*move("greedy", "--plugin", first, "--plugin", second))
    assert result.stdout == "a1  new\n"
    assert f"{second} is not used: the name greedy is already taken by {first}" in result.stderr


def test_a_name_in_markup_can_be_asked_for(desk):
    file = sample_plugins.NAME_IN_MARKUP.write(desk)
    assert run_json(*move(sample_plugins.MARKUP, "--plugin", file))["move"] == "a1"


def test_bad_names_and_options_are_exit_2(desk):
    (desk / "bad.toml").write_text('[opponents.fussy]\ndepth = "deep"')
    flags = "--plugin", sample_plugins.BAD_OPTION.write(desk), "--config", "bad.toml"
    for name, word in (
        ("fussy", "depth"),
        ("gredy", "greedy"),
        ("clb", "mean club?"),
        ("human", "person"),
    ):
        result = run(*move(name, *flags))
        assert (result.exit_code, word in result.stderr) == (2, True)


def test_a_breakpoint_works_in_process_and_is_skipped_in_a_worker(desk, monkeypatch):
    monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
    file = write_plugin(desk, "bug", "os.write(1, b'raw'); breakpoint(); return turn.moves[0]")
    command = [*COMMAND, *move("bug", "--plugin", file, "--json")]
    for how, said in (([], b"--in-process"), (["--in-process"], b"Player.WHITE")):
        done = subprocess.run([*command, *how], input=b"p turn.player\nc\n", capture_output=True)
        assert json.loads(done.stdout)["move"] == "a1"
        assert said in done.stderr
