"""What an author is told about an engine that is wrong."""

import sys

import pytest

from hackenbush import Player, parse
from hackenbush.arena import contract_check
from hackenbush.config import paths
from hackenbush.plugins import engine
from hackenbush.plugins.errors import StrategyError
from hackenbush.testing import ask, check_strategy
from tests.support.command import run
from tests.support.engines import write_engine

pytestmark = pytest.mark.usefixtures("desk")


def fault_of(go, seconds=30):
    write_engine(paths.plugin_folder(), "bot", go)
    with pytest.raises(StrategyError) as caught:
        ask("bot", parse("ox/e"), Player.WHITE, seconds=seconds)
    return caught.value


def test_a_chatty_engine_does_not_push_its_position_out_of_the_details():
    error = fault_of("for n in range(50): say('info', str(n))\nsay('move a2')")
    position, stones, go, gap, *_, last = error.details.splitlines()
    assert (position, stones) == ("→ position 3", "→ a1 0 1 white; a2 1 2 black; b1 0 3 neutral")
    assert (go[:16], gap, last, error.timed_out) == ("→ go white 30000", "…", "← move a2", False)


def test_an_answer_without_the_word_move_is_named(monkeypatch):
    monkeypatch.setattr(engine, "GRACE_SECONDS", 0)
    monkeypatch.setattr(engine, "QUIT_SECONDS", 30)
    error = fault_of("say('b1')", seconds=0.05)
    assert ('must be "move b1"' in str(error), error.timed_out) == (True, True)


@pytest.mark.parametrize("command", ["python3 bot.py", "./bot --fast"])
def test_a_command_in_one_string_is_shown_split(command, desk):
    (desk / "bot.engine.toml").write_text(f'command = ["{command}"]')
    with pytest.raises(StrategyError) as caught:
        engine.load_engine(desk / "bot.engine.toml")
    assert str(caught.value).endswith('split them: ["{}", "{}"]'.format(*command.split()))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no execute bit and no #!")
@pytest.mark.parametrize(("mode", "hint"), [(0o644, r"chmod \+x"), (0o755, "no #! line")])
def test_a_program_that_cannot_run_is_broken_before_any_game(mode, hint, desk):
    (desk / "bot").write_text("echo ready\n")
    (desk / "bot").chmod(mode)
    (desk / "bot.engine.toml").write_text('command = ["./bot"]')
    with pytest.raises(StrategyError, match=hint):
        engine.load_engine(desk / "bot.engine.toml")


@pytest.mark.slow
def test_checking_a_program_points_to_an_engine_file(desk):
    write_engine(desk, "script")
    (desk / "binary").write_bytes(b"\x7fELF\0")
    (desk / "typo.py").write_text("from hackenbush import Strategy,")
    assert 'command = ["./binary"]' in run("plugins", "check", "./binary").stdout
    assert "script.engine.toml" in run("plugins", "check", "script.py").stdout
    assert ".engine.toml" not in run("plugins", "check", "typo.py").stdout


def test_the_check_remarks_on_an_engine_that_ignores_quit(desk, monkeypatch):
    monkeypatch.setattr(contract_check, "_SECONDS_A_KIND", 0)
    monkeypatch.setattr(engine, "QUIT_AFTER_RESULT_SECONDS", 0.01)
    start = "import atexit; atexit.register(time.sleep, 600); say('ready')"
    file = write_engine(desk, "bot", start=start, keys='plays = ["rows"]')
    (remark,) = check_strategy(engine.load_engine(file)).remarks
    assert "after quit" in remark
