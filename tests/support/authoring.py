"""Running the commands that run plugins, and watching the processes that they start.

Tests import this before pytest loads it as a plugin, hence: PYTEST_DONT_REWRITE
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from hackenbush.cli.root import root
from hackenbush.config import paths
from hackenbush.strategy import Sources

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")

COMMAND = [sys.executable, "-P", "-m", "hackenbush"]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty current folder, for a user who has no config and no plugins."""
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path / variable.lower()))
    for variable in ("WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / variable.lower()))
    for variable in ("HACKENBUSH_CONFIG", "HACKENBUSH_LOAD_SECONDS", "FORCE_COLOR"):
        monkeypatch.delenv(variable, raising=False)
    assert paths.plugin_folder().is_relative_to(tmp_path)
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return tmp_path / "desk"


def sources_in(folder):
    return Sources(folder, (), folder / "data")


def limits_for(accident, monkeypatch):
    """The seconds for a move. Limits are short only where they are meant to run out."""
    if accident.name == "import_hangs":
        monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "0.7")
    return 0.05 if accident.name == "hangs" else 30


def run(*words):
    return CliRunner().invoke(root, [str(word) for word in words], catch_exceptions=False)


def run_json(*words, status=0):
    result = run(*words, "--json")
    assert result.exit_code == status, result.stderr
    return json.loads(result.stdout)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def is_running(pid):
    """A zombie does not count: in a container nobody may reap it."""
    if Path("/proc/self").exists():
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
        except OSError:
            return False
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def pids_in(file):
    text = wait_for(lambda: file.exists() and file.read_text())
    pids = [int(word) for word in text.split()]
    assert os.getpid() not in pids
    return pids
