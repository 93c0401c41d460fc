import sys
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

import pytest

from hackenbush import Strategy
from hackenbush.plugins import BotConfig
from hackenbush.plugins.catalog import OptionInfo
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.errors import OptionError, StrategyError
from hackenbush.plugins.loading import import_strategy
from hackenbush.plugins.options import describe_options, fill_options
from hackenbush.plugins.runner import data_folder
from tests.support.sample_plugins import plugin_source, write_plugin


def load(path, name="mine"):
    (plugin,) = plugins_at(path)
    return import_strategy(BotConfig(name, name, {}, 5, plugin=plugin))


@pytest.fixture(autouse=True)
def _restore_the_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("@hookimpl\ndef hackenbush_strategies", "def other", "defines Subject but does not offer"),
        ("_strategies", "_strategy", "hackenbush_strategy, but .* mean hackenbush_strategies"),
        ("@hookimpl", "", "needs the @hookimpl"),
        ("return [Subject]", "return Subject", "must return a list"),
        ("return [Subject]", "pass", "must return a list"),
        ("return [Subject]", "return [Subject()]", "not a subclass of Strategy"),
        ("return [Subject]", "return [Subject, type('B', (Subject,), {})]", "two of its"),
        ("name = 'mine'", "", "needs a short name"),
        ("name = 'mine'", "name = 'Human'", "reserved"),
        ("def choose", "def chose", "no method choose"),
        ("'mine'", "'mine'\n    class Options: depth = 1", "@dataclass"),
        ("'mine'", "'mine'\n    plays = 'rows'", "must be a set"),
        ("'mine'", "'mine'\n    plays = {'tree'}", "Did you mean trees"),
    ],
)
def test_an_authors_slip_gets_advice(old, new, advice, tmp_path):
    file = tmp_path / "slip.py"
    file.write_text(plugin_source("mine").replace(old, new))
    with pytest.raises(StrategyError, match=advice):
        load(file)


@pytest.mark.parametrize(
    ("line", "hinted"),
    [
        ("import helper", True),
        ("from helper import weights", True),
        ("from . import helper", True),
        ("import tools.search", True),
        ("import nowhere", False),
        ("from os import nothing", False),
    ],
)
def test_importing_a_file_beside_it_gets_a_hint(line, hinted, tmp_path):
    (tmp_path / "helper.py").touch()
    (tmp_path / "tools").mkdir()
    with pytest.raises(StrategyError, match=r"mine\.py, line 6") as caught:
        load(write_plugin(tmp_path, "mine", top=line))
    assert ("make a package" in str(caught.value)) == hinted


def test_a_name_that_is_declared_but_not_offered(tmp_path):
    with pytest.raises(OptionError, match=r"offers no strategy called base\. Choose from: mine"):
        load(write_plugin(tmp_path, "mine"), "base")


def write_project(folder, target):
    module = folder.name
    (folder / f"{module}.py").write_text(plugin_source("mine"))
    (folder / "pyproject.toml").write_text(
        f'[project]\nname = "p"\nentry-points.hackenbush.p = "{target.format(module)}"'
    )
    return folder


@pytest.mark.parametrize("target", ["{} [fast]", "{}:Subject", "{} : Subject [a, b]"])
def test_an_entry_point_names_a_module_or_a_strategy(target, tmp_path):
    assert load(write_project(tmp_path, target)).name == "mine"


@pytest.mark.parametrize("target", ["{}:Choice", "{}:hackenbush_strategies"])
def test_any_other_entry_point_is_told_to_name_the_module(target, tmp_path):
    with pytest.raises(StrategyError, match=f'Name the module: "{tmp_path.name}"'):
        load(write_project(tmp_path, target))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"p"', "“p”", "pyproject.toml, line 2: .*“"), ('name = "p"', "", "needs a name")],
)
def test_a_slip_in_pyproject_is_named(old, new, cause, tmp_path):
    file = write_project(tmp_path, "{}") / "pyproject.toml"
    file.write_text(file.read_text().replace(old, new), encoding="utf-8")
    with pytest.raises(StrategyError, match=cause):
        load(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-16", "gbk", "cp1252"])
def test_a_file_that_python_cannot_decode_is_named(encoding, tmp_path):
    (tmp_path / "mine.py").write_text(plugin_source("mine", top="A = 'don’t'"), encoding=encoding)
    with pytest.raises(StrategyError, match="Save it as UTF-8"):
        load(tmp_path / "mine.py")


class Mood(Enum):
    CALM = "calm"
    WILD = "wild"


class Tunable(Strategy):
    @dataclass(frozen=True)
    class Options:
        rate: float = 0.5
        style: Literal["wide", "deep"] = "wide"
        mood: Mood = Mood.CALM
        weights: list[int] = field(default_factory=lambda: [1, 2])

        def __post_init__(self):
            if self.rate > 1:
                raise ValueError("rate is a chance")


def test_options_are_described_in_plain_data():
    assert describe_options(Tunable) == (
        OptionInfo("rate", "float", 0.5),
        OptionInfo("style", "'wide' | 'deep'", "wide"),
        OptionInfo("mood", "'calm' | 'wild'", "calm"),
        OptionInfo("weights", "list[int]", [1, 2]),
    )


def test_options_are_converted():
    options = fill_options(Tunable, {"Rate": 1, "mood": "wild"}, "mine")
    assert options == Tunable.Options(rate=1.0, mood=Mood.WILD)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rat": 1}, "no option rat. Did you mean rate"),
        ({"rate": "high"}, 'rate = "high". Expected float'),
        ({"rate": 2}, "rate is a chance"),
        ({"style": "tall"}, "'wide' . 'deep'"),
        ({"weights": [1, "2"]}, "weights = "),
    ],
)
def test_a_bad_option_is_named(given, message):
    with pytest.raises(OptionError, match=f"mine.*{message}"):
        fill_options(Tunable, given, "mine")


def test_no_name_leads_out_of_the_data_folder(tmp_path):
    folders = {data_folder(tmp_path, name) for name in ("..", "../x", "__/x", "/etc", "a b", "a_b")}
    assert len(folders) == 6
    assert all(folder.resolve().parent == tmp_path.resolve() for folder in folders)
