"""Finding and reading NAME.engine.toml."""

import pytest

from hackenbush.plugins import loading
from hackenbush.plugins.discovery import plugins_at, seems_to_offer
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import FaultError
from tests.support.command import not_on_windows
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin


def start(file):
    (strategy,) = loading.load(*plugins_at(file)).values()
    strategy().setup()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", r'like this: command = \["./bot"'),
        ('command = "./bot --fast"', r'like this: command = \["./bot"'),
        ('command = ["./bot", 5]', "like this: command"),
        ('command = ["./bot", "\\u0000"]', "like this: command"),
        ('comand = ["./bot"]', r"comand\. Did you mean command\?"),
        ('command = ["./bot"]\nplays = ["row"]', 'like this: plays = ."rows", "trees"'),
        ('command = ["./bot"]\ndescription = 1', "like this: description"),
        ('command = ["./bot"]\nfolder = 1', "like this: folder"),
        ("command = [./bot]", "not TOML.*line 1"),
        ('command = ["./unbuilt"]', r"unbuilt is missing from .*\. Build it"),
        ('command = ["no-such-program"]', r"no-such-program is not on the PATH\.$"),
        ('command = ["data-file"]', 'say "./data-file"'),
        ('command = ["./data-file"]', "data-file cannot be run: "),
        pytest.param(
            'command = ["./script"]', "Check its #! line", marks=not_on_windows("it has no #!")
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause, tmp_path):
    (tmp_path / "data-file").write_text("no program")
    (tmp_path / "script").write_bytes(b"#!/bin/sh\r\n")
    (tmp_path / "script").chmod(0o755)
    (tmp_path / "bot.engine.toml").write_text(text)
    with pytest.raises(FaultError, match=cause):
        start(tmp_path / "bot.engine.toml")


@pytest.mark.parametrize(
    ("name", "cause"), [("human.engine.toml", "reserved"), ("engine.toml", "NAME.engine.toml")]
)
def test_a_bad_name_is_refused(name, cause, tmp_path):
    with pytest.raises(FaultError, match=cause):
        start(write_engine(tmp_path, "bot").rename(tmp_path / name))


def test_an_installed_copy_says_what_the_original_does(tmp_path):
    keys = r'description = "\"好\" \\ \n \u007f \U0001F600"' + '\nplays = ["trees"]'
    original = read_engine_file(write_engine(tmp_path / "it's 好", "bot", keys=keys))
    (tmp_path / "copy.engine.toml").write_text(original.to_toml(), encoding="utf-8")
    assert read_engine_file(tmp_path / "copy.engine.toml") == original
    assert original.folder == tmp_path.resolve() / "it's 好"


def test_a_folder_offers_its_engines_but_not_their_python_programs(tmp_path):
    write_engine(tmp_path, "test_bot", keys='description = "planner"')
    write_engine(tmp_path, "ada")
    write_engine(tmp_path, "_draft")
    write_engine(tmp_path / "team", "bob")
    write_plugin(tmp_path, "cyd")
    plugins = plugins_at(tmp_path)
    assert [plugin.name for plugin in plugins] == ["ada", "test_bot", "cyd", "bob"]
    assert not any(seems_to_offer(plugin, "planner") for plugin in plugins)
