"""Printed commands and the manual's examples, as the real PowerShell passes them to a program."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hackenbush.quoting import shell_command
from tests.support.command import not_on_windows

pytestmark = [pytest.mark.external, not_on_windows("the program that it calls is a shell script")]

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]

WORDS = [
    *("o/x(o;o)", "○/●(○;○)", "0-1:o,1-2:x", "{0|*}", "house - dog", "[::1]:4711/0123456789abcdef"),
    *("--", "-x.y", "--a-1", "1e3", "0x10", "1kb", "007", "-1", ".5", ".5e3", "9" * 30, "a:b", "*"),
    *(r"C:\My bots\a.py", r"\\server\share", r".\a.py", "张伟", "@a", "#a", "a>b", "a&b", "~", ""),
    *("$me", "$(exit 1)", "a`n", "it's", "$it's", "$a’b", "a’b", 'say "a"', "“a”", "–a"),
]


def received(commands, folder):
    """Return the arguments that each command gives the program."""
    powershell = shutil.which("pwsh")
    assert powershell, "this test needs pwsh on the PATH"
    program = folder / "hackenbush-tui"
    program.write_text('#!/bin/sh\nfor word; do printf "%s\\0" "$word"; done; echo')
    program.chmod(0o755)
    (folder / "commands.ps1").write_text("\n".join(commands), encoding="utf-8")
    environment = os.environ | {
        "PATH": f"{folder}:{os.environ['PATH']}",
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
    }
    done = subprocess.run(
        [powershell, "-NoProfile", "-NonInteractive", "-File", "commands.ps1"],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    return [line.split("\0")[:-1] for line in done.stdout.splitlines()]


def test_every_word_of_a_printed_command_arrives_whole(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        commands = [shell_command("solve", word, "end") for word in WORDS]
    assert received(commands, tmp_path) == [["solve", word, "end"] for word in WORDS]


def test_the_manuals_examples_mean_what_they_do_in_a_posix_shell(tmp_path):
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    lines = re.findall(r"^(?:\$ | {4})?(hackenbush-tui .*)", text, re.MULTILINE)
    lines += re.findall(r"`(hackenbush-tui [^`\n]*)`", text)
    # A line with [--flag] describes a command, and is no example.
    examples = [re.sub(r" > \S+$", "", line) for line in lines if "[-" not in line]
    assert len(examples) > 30
    expected = [shlex.split(example, comments=True)[1:] for example in examples]
    assert received(examples, tmp_path) == expected
