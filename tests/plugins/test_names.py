"""What a name means. A user's plugin or preset keeps its name."""

import sys
import tomllib
from dataclasses import replace

import pytest

from hackenbush.config import Settings, paths
from hackenbush.config.file import settings_from
from hackenbush.config.opponents import seems_installed
from hackenbush.plugins.catalog import OptionInfo
from hackenbush.plugins.errors import OptionError
from hackenbush.plugins.names import bundled_bot, find_bot, scan_plugins
from hackenbush.processes.rpc import ProcessGroup
from tests.support import sample_plugins
from tests.support.command import refusal, run
from tests.support.sample_plugins import plugin_source, write_plugin
from tests.support.workers import paths_in, roster_in


def write_homework(source):
    paths.plugin_folder().mkdir(parents=True)
    (paths.plugin_folder() / "homework.py").write_text(source)


def write_package(site, package, target):
    about = site / f"{package}-1.5.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.5\n")
    (about / "entry_points.txt").write_text(f"[hackenbush]\n{package} = {target}\n")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of packages in the app's environment."""
    (tmp_path / "site").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.syspath_prepend(tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.parametrize(
    ("name", "spelled"), [("greedy", "'Greedy'"), ("club", "'club'"), ("climber", "'clim' + 'ber'")]
)
def test_a_users_plugin_comes_before_the_apps_strategies_and_presets(name, spelled):
    write_homework(plugin_source("NAME").replace("'NAME'", spelled))
    roster = Settings().roster
    catalog = scan_plugins(roster.paths, ProcessGroup())
    bot = find_bot(name, roster)
    assert (bot.plugin.name, bot.strategy, bot.options, bot.clashes) == ("homework", name, {}, ())
    assert (find_bot(name, roster, catalog=catalog), catalog.broken) == (bot, ())
    assert find_bot("planner", roster, catalog=catalog).plugin.bundled


def test_a_package_keeps_a_name_that_is_not_its_entry_points(site):
    write_package(site, "bots", "bots")
    (site / "bots").mkdir()
    (site / "bots" / "__init__.py").write_text("from bots.tall import hackenbush_strategies")
    (site / "bots" / "tall.py").write_text(plugin_source("climber"))
    assert find_bot("climber", Settings().roster).plugin.package == "bots"


def test_a_users_preset_comes_before_a_plugin():
    write_homework(plugin_source("club"))
    bot = find_bot(
        " Club ", settings_from(b'[opponents.club]\nstrategy = "exact"\nslip = 0.2').roster
    )
    assert (bot.name, bot.plugin.name, bot.options) == ("club", "exact", {"slip": 0.2})


@pytest.mark.parametrize("name", ["greedy", "club", "casual"])
def test_a_plugin_with_a_presets_name_gets_its_own_table_and_nothing_of_the_preset(name):
    roster = settings_from(f"[opponents.{name}]\ndepth = 3\nseconds = 2".encode()).roster
    assert len(find_bot(name, roster).options) == 2
    write_homework(plugin_source(name))
    bot = find_bot(name, roster)
    assert (bot.plugin.name, bot.strategy, bot.description) == ("homework", name, "")
    assert (bot.options, bot.seconds) == ({"depth": 3}, 2)
    assert roster.bot_from(bot.plugin, name) == bot


def test_config_show_has_no_built_in_preset_whose_name_a_plugin_has_taken():
    write_homework(plugin_source("club"))
    opponents = tomllib.loads(run("config", "show").stdout)["opponents"]
    assert opponents["club"] == {"strategy": "club"}
    assert opponents["casual"]["strategy"] == "exact"


def test_a_name_in_a_constant_comes_before_an_installed_plugin_of_that_name(tmp_path):
    write_plugin(paths.plugin_folder(), "mine")
    draft = tmp_path / "draft.py"
    draft.write_text(plugin_source("X", top="TITLE = 'mine'").replace("'X'", "TITLE"))
    assert find_bot("mine", Settings(plugins=(draft,)).roster).plugin.file == draft


def test_the_apps_presets_and_opponents_never_play_a_users_plugin():
    write_homework(plugin_source("exact"))
    assert find_bot("club", Settings().roster).plugin.bundled
    assert bundled_bot("exact", 5).plugin.bundled


def test_a_broken_plugin_is_reported_rather_than_replaced(tmp_path):
    write_homework(plugin_source("climber") + "\n1 / 0")
    result = run("move", "o", "--strategy", "climber", "--player", "white")
    assert (result.exit_code, "ZeroDivisionError" in result.stderr) == (1, True)
    assert "climber" not in scan_plugins(Settings().plugin_paths, ProcessGroup()).strategies


def test_a_broken_new_version_is_not_passed_over_for_the_installed_one(tmp_path):
    write_plugin(paths.plugin_folder(), "mine")
    draft = write_plugin(tmp_path, "mine", top="1 / 0").rename(tmp_path / "draft.py")
    assert find_bot("mine", Settings(plugins=(draft,)).roster).plugin.file == draft


@pytest.mark.parametrize(
    "top",
    ["class Copied:\n    name = 'greedy'", "STYLE = 'greedy'\n1 / 0"],
    ids=["unoffered", "word"],
)
def test_a_plugin_that_only_mentions_a_name_does_not_get_it(top):
    write_homework(plugin_source("mine", top=top))
    assert find_bot("greedy", Settings().roster).plugin.bundled


def test_a_name_that_is_computed_beside_a_declared_one_is_found():
    more = "[Subject, type('Deep', (Subject,), {'name': 'mine' + '2'})]"
    write_homework(plugin_source("mine").replace("[Subject]", more))
    roster = Settings().roster
    assert find_bot("mine2", roster).plugin.name == "homework"
    assert [seems_installed(Settings(), name) for name in ("mine", "mine2", "club")] == [
        True,
        None,
        True,
    ]


def test_a_plain_case_starts_no_process(tmp_path):
    write_plugin(tmp_path, "mine")
    write_plugin(tmp_path, "other")
    stopped = ProcessGroup()
    stopped.spawn = None
    for name in ("mine", "exact"):
        assert find_bot(name, roster_in(tmp_path), stopped).plugin.name == name


def test_an_unknown_name_gets_the_nearest_strategy_or_preset():
    assert "Did you mean club?" in refusal("arena", "clb", "greedy")
    assert seems_installed(Settings(), "clb") is False
    roster = settings_from(b'[opponents.mine]\nstrategy = "club"').roster
    with pytest.raises(OptionError, match="no strategy called club") as caught:
        find_bot("mine", roster)
    assert "mean club" not in str(caught.value)


def test_the_commands_use_a_plugin_with_a_bundled_name_without_a_remark(tmp_path):
    file = write_plugin(tmp_path, "climber").rename(tmp_path / "mine.py")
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
    assert len(spawned) == 1


def test_broken_plugins_do_not_stop_the_others(tmp_path, monkeypatch):
    monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "2")
    broken = sample_plugins.AT_IMPORT
    for sample in (*broken, sample_plugins.NAME_IN_MARKUP, sample_plugins.BAD_OPTION):
        sample.write(tmp_path)
    early = []
    catalog = scan_plugins(paths_in(tmp_path), ProcessGroup(), early.append)

    assert {"greedy", "exact", "random", "fussy", sample_plugins.MARKUP_AS_TEXT} <= {
        *catalog.strategies
    }
    assert catalog.strategies["greedy"].source == "hackenbush-tui"
    assert catalog.strategies["fussy"].options == (OptionInfo("depth", "int", 2),)
    reasons = {plugin.name: str(plugin.reason) for plugin in catalog.broken}
    assert reasons.keys() == {sample.name for sample in broken}
    assert all(word in reasons[sample.name] for sample in broken for word in sample.words)
    assert len(early[0].strategies) < len(catalog.strategies)
    assert not any(name.startswith("hackenbush_plugin_fussy") for name in sys.modules)


def test_where_plugins_come_from(tmp_path, site, monkeypatch):
    given = tmp_path / "given"
    write_package(site, "good", "good_one")
    write_package(site, "gone", "no_such_module")
    (site / "good_one.py").write_text(plugin_source("packaged"))
    for folder in (tmp_path / "own", given):
        write_plugin(folder, "twice")
    write_plugin(given, "_private")
    (given / "test_twice.py").write_text("import pytest")
    write_plugin(tmp_path / "current", "lurker")
    (tmp_path / "current" / "pluggy.py").write_text("raise SystemExit")
    write_package(tmp_path / "current", "lurker", "lurker")
    monkeypatch.chdir(tmp_path / "current")
    monkeypatch.syspath_prepend("")

    catalog = scan_plugins(replace(paths_in(tmp_path / "own"), extra=(given,)), ProcessGroup())
    assert catalog.strategies["packaged"].version == "1.5"
    assert catalog.strategies["twice"].source == str(given / "twice.py")
    assert not {"lurker", "_private"} & {*catalog.strategies}
    assert {broken.source for broken in catalog.broken} == {"gone", str(tmp_path / "own/twice.py")}
    assert not list(tmp_path.rglob("__pycache__"))
