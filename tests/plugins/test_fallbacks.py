"""A user's plugin keeps its name, though a bundled fallback such as `climber` has it too."""

from contextlib import closing

import pytest

from hackenbush import Player, parse
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.in_process import import_strategy
from hackenbush.plugins.registry import scan_plugins
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from tests.support.command import refusal, run
from tests.support.sample_plugins import plugin_source
from tests.support.workers import paths_in

MINE = plugin_source("climber")
COMPUTED = MINE.replace("'climber'", "'climb' + 'er'")


def move_of(folder, *, bundled=False):
    bot = BotConfig("climber", "climber", {}, 5, bundled=bundled)
    with closing(SubprocessRunner(bot, paths_in(folder), ProcessGroup())) as runner:
        return runner.choose_first(parse("ooo"), Player.WHITE, 0).stone.name


def test_even_a_computed_name_wins_unless_the_bundled_one_is_asked_for(tmp_path):
    (tmp_path / "mine.py").write_text(COMPUTED)
    assert (move_of(tmp_path), move_of(tmp_path, bundled=True)) == ("a1", "a3")
    catalog = scan_plugins(paths_in(tmp_path), ProcessGroup())
    assert (catalog.plugin_of["climber"].name, catalog.broken) == ("mine", ())
    assert import_strategy("climber", paths_in(tmp_path))[1].name == "mine"
    assert import_strategy("planner", paths_in(tmp_path))[1].bundled


def test_a_broken_plugin_is_reported_rather_than_replaced(tmp_path):
    (tmp_path / "mine.py").write_text(MINE + "\n1 / 0")
    with pytest.raises(StrategyError, match="ZeroDivisionError"):
        move_of(tmp_path)
    assert "climber" not in scan_plugins(paths_in(tmp_path), ProcessGroup()).strategies


def test_the_commands_use_it_without_a_remark(tmp_path):
    (file := tmp_path / "mine.py").write_text(MINE)
    installed = run("plugins", "install", file)
    assert (installed.exit_code, installed.stderr) == (0, "")
    played = run("arena", "climber", "halver", "--position", "ooo/xx", "--games", 2, "--jobs", 1)
    assert ("climber: as " in played.stdout, played.stderr) == (True, "")
    assert "Removed" in run("plugins", "uninstall", "climber").stdout
    assert "comes with the app" in refusal("plugins", "uninstall", "climber")


def test_the_bundled_plugins_are_scanned_in_one_process(tmp_path, monkeypatch):
    group, spawned = ProcessGroup(), []
    monkeypatch.setattr(group, "spawn", lambda real=group.spawn: spawned.append(1) or real())
    assert len(scan_plugins(paths_in(tmp_path), group).strategies) >= 7
    assert len(spawned) == 2  # The other one lists the plugins.
