"""Finding and reading NAME.engine.toml."""

from pathlib import Path

import pytest

from hackenbush.plugins import loading
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import StrategyError
from tests.support.command import not_on_windows
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin


def start(file):
    (strategy,) = loading.strategies_of(loading.import_plugin(*plugins_at(file))).values()
    strategy().setup()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", r'command: this key is missing\. Write it like \["./bot"'),
        ('command = "./bot --fast"', r'line 1: command: expected an array.*like \["./bot"'),
        ("command = []", "command: it must not be empty"),
        ('command = ["./bot", 5]', "command: expected a string in quotes, found 5"),
        ('command = ["./bot", "\\u0000"]', "command: it cannot hold a null"),
        ('comand = ["./bot"]', r"comand: there is no such key\. Did you mean command\?"),
        ('command = ["./bot"]\nplays = ["row"]', r"line 2: plays: .* Did you mean rows\?"),
        ('command = ["./bot"]\ndescription = 1', "description: expected a string"),
        ('command = ["./bot"]\nfolder = 1', "folder: expected a string"),
        ("command = [./bot]", "line 1: .*needs quotes"),
        ("command = [“./bot”]", "line 1: “ is a curly quote"),
        (r'command = ["C:\Users\me\bot"]', "line 1: .*Windows path between single quotes"),
        (r'command = ["C:\temp\bot"]', "line 1: command: .*Windows path"),
        (r'command = ["python", "D:\new team\robot"]', "line 1: command: .*Windows path"),
        (r'command = ["python", "team\robot.py"]', "line 1: command: .*Windows path"),
        ('command = ["./bot"]\n' + r'folder = "out\release"', "line 2: folder: .*Windows path"),
        ('command = ["./bot --fast"]', r'split them: \["./bot", "--fast"\]'),
        ('command = ["./unbuilt"]', r"unbuilt is missing from .*\. Build it"),
        ('command = ["no-such-program"]', r"no-such-program is not on the PATH\.$"),
        ('command = ["data-file"]', 'say "./data-file"'),
        ('command = ["./data-file"]', "data-file cannot be run: "),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause, tmp_path):
    (tmp_path / "data-file").write_text("no program")
    (tmp_path / "bot.engine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(StrategyError, match=cause):
        start(tmp_path / "bot.engine.toml")


@not_on_windows("it has no #!")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (b"#!/bin/sh\r\n", "CRLF"),
        (b"#!/usr/bin/env python3\r\n", "CRLF"),
        (b"\xef\xbb\xbf#!/bin/sh\n", "byte order mark"),
        (b"#!/no/such/shell\n", "Check its #! line"),
    ],
)
def test_a_script_that_cannot_start_is_refused_with_its_cause(script, cause, tmp_path):
    (tmp_path / "script").write_bytes(script)
    (tmp_path / "script").chmod(0o755)
    (tmp_path / "bot.engine.toml").write_text('command = ["./script"]')
    with pytest.raises(StrategyError, match=cause):
        start(tmp_path / "bot.engine.toml")


def test_the_home_folder_is_expanded_and_other_words_stay(tmp_path):
    file = tmp_path / "bot.engine.toml"
    file.write_text('command = ["~/bot", "~/book", "~", "import bot\\nbot.run()"]\nfolder = "~"')
    engine = read_engine_file(file)
    assert list(map(Path, engine.command[:2])) == [Path.home() / "bot", Path.home() / "book"]
    assert engine.command[2:] == ["~", "import bot\nbot.run()"]
    assert engine.folder == Path.home()


@pytest.mark.parametrize(
    ("name", "cause"), [("human.engine.toml", "reserved"), ("engine.toml", "NAME.engine.toml")]
)
def test_a_bad_name_is_refused(name, cause, tmp_path):
    with pytest.raises(StrategyError, match=cause):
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
