import subprocess
import sys

import click

from hackenbush.cli.root import root
from tests.support.command import refusal, run


def test_help_shows_each_commands_own_summary():
    context, shown = click.Context(root), " ".join(run("--help").stdout.split())
    for name in root.list_commands(context):
        assert f"{name} {root.get_command(context, name).get_short_help_str(100)}" in shown


def test_an_unknown_command_gets_a_suggestion():
    assert "Did you mean 'arena'?" in refusal("arnea")
    assert "write --position before it" in refusal("oxx/xo")


def test_help_imports_no_command():
    command = [sys.executable, "-X", "importtime", "-m", "hackenbush", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "hackenbush.cli.root" in imported
    assert "hackenbush.rules" not in imported
