"""Plugins' limits in tests, and watching the processes that they start."""

import os
import subprocess
import sys
import time
from pathlib import Path

from hackenbush.plugins import PluginPaths, Roster


def paths_in(folder):
    return PluginPaths(folder, (), folder / "data", folder / "packages")


def roster_in(folder, seconds=30):
    """The plugins of `folder`, with no presets."""
    return Roster(paths_in(folder), {}, {}, seconds)


def limits_for(sample, monkeypatch):
    """The seconds for a move. Limits are short only where they are meant to run out."""
    if sample.name == "import_hangs":
        monkeypatch.setenv("HACKENBUSH_LOAD_SECONDS", "0.7")
    if sample.name == "hangs":
        monkeypatch.setattr("hackenbush.plugins.subprocess_runner.GRACE_SECONDS", 0.2)
        return 0.05
    return 30


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while True:
        result = condition()
        if result:
            return result
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def is_running(pid):
    """A zombie does not count: in a container nobody may reap it."""
    if sys.platform == "win32":
        return _is_running_on_windows(pid)
    if Path("/proc/self").exists():
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
        except OSError:
            return False
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def _is_running_on_windows(pid):
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return False
    try:
        return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(process)


def pids_in(file):
    text = wait_for(lambda: file.exists() and file.read_text())
    pids = [int(word) for word in text.split()]
    assert os.getpid() not in pids
    return pids
