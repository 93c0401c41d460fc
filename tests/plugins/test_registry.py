import sys
from dataclasses import replace

from hackenbush.plugins.catalog import OptionInfo
from hackenbush.plugins.registry import scan_plugins
from hackenbush.processes.rpc import ProcessGroup
from tests.support import sample_plugins
from tests.support.sample_plugins import plugin_source, write_plugin
from tests.support.workers import paths_in


def test_broken_plugins_do_not_stop_the_others(tmp_path, monkeypatch):
    monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "2")
    broken = (*sample_plugins.AT_IMPORT, sample_plugins.NAME_TAKEN)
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


def test_where_plugins_come_from(tmp_path, monkeypatch):
    site, given = tmp_path / "site", tmp_path / "given"
    for package, target in (("good", "good_one"), ("gone", "no_such_module")):
        about = site / f"{package}-1.5.dist-info"
        about.mkdir(parents=True)
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.5\n")
        (about / "entry_points.txt").write_text(f"[hackenbush]\n{package} = {target}\n")
    (site / "good_one.py").write_text(plugin_source("packaged"))
    monkeypatch.setenv("PYTHONPATH", str(site))
    for folder in (tmp_path / "own", given):
        write_plugin(folder, "twice")
    write_plugin(given, "_private")
    (given / "test_twice.py").write_text("import pytest")
    write_plugin(tmp_path / "current", "lurker")
    (tmp_path / "current" / "pluggy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path / "current")

    catalog = scan_plugins(replace(paths_in(tmp_path / "own"), extra=(given,)), ProcessGroup())
    assert catalog.strategies["packaged"].version == "1.5"
    assert catalog.strategies["twice"].source == str(given / "twice.py")
    assert not {"lurker", "_private"} & {*catalog.strategies}
    assert {broken.source for broken in catalog.broken} == {"gone", str(tmp_path / "own/twice.py")}
    assert not list(tmp_path.rglob("__pycache__"))
