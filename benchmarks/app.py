"""First paint and key-to-paint, against an empty Textual app, in a real pseudo-terminal.

Needs a POSIX system. Run: python benchmarks/app.py
"""

import fcntl
import os
import pty
import random
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

STARTS = 15
KEYS = 60
QUIET_SECONDS = 0.06

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

    def on_key(self, event):
        self.query_one(Static).update(event.key)

Empty().run()
"""


@contextmanager
def terminal(command: list[str], home: str) -> Iterator[int]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    folders = {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home, "HOME": home}
    environment = os.environ | folders | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    # An installed package has its bytecode, and so has Textual.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        yield ours
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def wait_for(screen: int, text: str) -> None:
    seen = b""
    while text.encode() not in seen:
        if not select.select([screen], [], [], 60)[0]:
            sys.exit(f"{text!r} never appeared: {seen[-500:]!r}")
        seen += os.read(screen, 1 << 16)


def last_output(screen: int, quiet: float) -> float:
    """When the screen last changed, before it stood still for `quiet` seconds."""
    last = time.perf_counter()
    while select.select([screen], [], [], quiet)[0]:
        os.read(screen, 1 << 16)
        last = time.perf_counter()
    return last


def first_paint(command: list[str], text: str, home: str) -> float:
    began = time.perf_counter()
    with terminal(command, home) as screen:
        wait_for(screen, text)
        return time.perf_counter() - began


def key_times(runs: dict[str, tuple[list[str], str]], home: str) -> dict[str, float]:
    """The apps take turns, so that each meets the same load on the machine."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    with ExitStack() as stack:
        screens = {}
        for name, (command, text) in runs.items():
            screens[name] = stack.enter_context(terminal(command, home))
            wait_for(screens[name], text)
            last_output(screens[name], 3)
        for key in ["h", "j", "k", "l"] * (KEYS // 4):
            for name, screen in screens.items():
                began = time.perf_counter()
                os.write(screen, key.encode())
                if select.select([screen], [], [], 1)[0]:
                    times[name].append(last_output(screen, QUIET_SECONDS) - began)
    return {name: median(taken) for name, taken in times.items()}


def report(what: str, ours: float, bare: float) -> None:
    print(f"{what:<15} {ours / bare:.2f}x  ({ours * 1e3:.1f} ms, empty {bare * 1e3:.1f} ms)")


def main() -> None:
    with TemporaryDirectory() as home:
        rng = random.Random(1)
        rows = Path(home, "rows.txt")
        rows.write_text("\n".join("".join(rng.choices("ox", k=200)) for _ in range(200)))
        empty = [sys.executable, "-c", EMPTY_APP]
        game = [sys.executable, "-m", "hackenbush"]

        starts = [
            (first_paint(empty, "ready", home), first_paint(game, "147/512", home))
            for _ in range(STARTS)
        ]
        bare, ours = (median(side) for side in zip(*starts, strict=True))
        report("first paint", ours, bare)

        runs = {
            "empty": (empty, "ready"),
            "classic": (game, "147/512"),
            "house": ([*game, "--position", "house"], "Eigenvalue"),
            "200 x 200": ([*game, "--file", str(rows)], "Eigenvalue"),
        }
        keys = key_times(runs, home)
        bare = keys.pop("empty")
        for name, ours in keys.items():
            report(f"key, {name}", ours, bare)


if __name__ == "__main__":
    main()
