import pickle
import subprocess
import sys
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

import pytest

from hackenbush import Choice, Strategy, parse
from hackenbush.plugins.catalog import OptionInfo, Plugin
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.errors import FaultError, OptionError
from hackenbush.plugins.instance import data_folder
from hackenbush.plugins.loading import load
from hackenbush.plugins.options import describe_options, fill_options
from tests.support.sample_plugins import plugin_source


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
    with pytest.raises(FaultError, match=advice):
        load(Plugin("slip", file))


@pytest.mark.parametrize(
    "target",
    ["{} [fast]", "{}:Subject", "{} : Subject [a, b]", "{}:Hooks", "{}:hackenbush_strategies"],
)
def test_each_way_to_write_an_entry_point(target, tmp_path, monkeypatch):
    hooks = "class Hooks:\n @hookimpl\n def hackenbush_strategies(self): return [Subject]"
    module = tmp_path.name
    (tmp_path / f"{module}.py").write_text(plugin_source("mine", top=hooks))
    (tmp_path / "pyproject.toml").write_text(
        f'[project]\nname = "p"\nentry-points.hackenbush.p = "{target.format(module)}"'
    )
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (plugin,) = plugins_at(tmp_path)
    assert list(load(plugin)) == ["mine"]


def test_a_choice_pickled_by_the_first_release_loads():
    choice = pickle.dumps(Choice(parse("o").stones[0], "why not"), protocol=0)
    old = choice.replace(
        b"hackenbush.plugins.strategy\n", b"hackenbush.plugins.strategy.contract\n"
    )
    assert old != choice
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).comment)"
    assert subprocess.check_output([sys.executable, "-c", code], input=old).strip() == b"why not"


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
