"""Running the command line, in this process for speed or in one of its own."""

import json
import subprocess
import sys

from click.testing import CliRunner

from hackenbush.cli.root import root

PROGRAM = [sys.executable, "-m", "hackenbush"]


def invoke(*arguments, stdin=None):
    return CliRunner().invoke(root, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def invoke_json(*arguments, stdin=None, status=0):
    result = invoke(*arguments, "--json", stdin=stdin)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def refusal(*arguments, stdin=None):
    """The message of a command that must end with exit 2 and print no result."""
    result = invoke(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def spawn(*arguments, **how):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*PROGRAM, *map(str, arguments)], **pipes | how)
