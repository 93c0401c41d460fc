import subprocess
import sys

import click
import pytest

from hackenbush.cli.root import root
from tests.support.command import refusal, run


def test_help_shows_each_commands_own_summary():
    context, shown = click.Context(root), " ".join(run("--help").stdout.split())
    for name in root.list_commands(context):
        assert f"{name} {root.get_command(context, name).get_short_help_str(100)}" in shown


@pytest.mark.parametrize("command", ["solve ox", "plugins new mine", "config path"])
def test_the_shared_flags_may_stand_after_any_command(command, desk):
    (desk / "mine.toml").touch()
    (desk / "bots").mkdir()
    flags = ["--config", "mine.toml", "--plugin", "bots", "--seconds", "9"]
    assert run(*command.split(), *flags).exit_code == 0


def test_help_lists_only_the_flags_that_a_command_uses():
    assert "--plugin" not in run("solve", "--help").stdout


def test_a_command_imports_nothing_that_only_its_neighbours_need():
    command = [sys.executable, "-X", "importtime", "-m", "hackenbush", "puzzle", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "hackenbush.course.puzzles" in imported
    assert "hackenbush.toml_files" not in imported


def test_an_unknown_command_gets_a_suggestion():
    assert "Did you mean 'arena'?" in refusal("arnea")
    assert "write --position before it" in refusal("oxx/xo")


def test_help_imports_no_command():
    command = [sys.executable, "-X", "importtime", "-m", "hackenbush", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "hackenbush.cli.root" in imported
    assert "hackenbush.rules" not in imported
