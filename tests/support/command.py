"""Running the command line, in this process for speed or in one of its own."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hackenbush.cli.root import root

COMMAND = [sys.executable, "-P", "-m", "hackenbush"]

WINDOWS = sys.platform == "win32"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


posix_only = not_on_windows("it needs POSIX signals")
needs_pty = not_on_windows("it needs a POSIX terminal")
windows_only = pytest.mark.skipif(not WINDOWS, reason="only Windows behaves so")


def words_of(command):
    """Split a printed command as this system's shell would. PowerShell has no escape with `\\`."""
    return shlex.split(command.replace("\\", "\\\\") if WINDOWS else command)


def run(*arguments, stdin=None):
    return CliRunner().invoke(root, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run_json(*arguments, stdin=None, status=0):
    result = run(*arguments, "--json", stdin=stdin)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def refusal(*arguments, stdin=None):
    """The message of a command that must end with exit 2 and print no result."""
    result = run(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def follow(transcript):
    """Run a console block from the manual. In what it shows, `...` stands for anything."""
    assert transcript.startswith("$ hackenbush-tui ")
    for session in re.split(r"^\$ hackenbush-tui ", transcript, flags=re.MULTILINE)[1:]:
        command, _, shown = session.partition("\n")
        result = run(*shlex.split(command))
        pattern = ".*".join(map(re.escape, shown.strip().split("...")))
        pattern = pattern.replace("'", "['\"]") if WINDOWS else pattern  # As PowerShell quotes.
        assert result.exit_code == 0, result.output
        assert re.fullmatch(pattern, result.stdout.strip(), re.DOTALL), result.stdout


def spawn(*arguments, **how):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | how)
