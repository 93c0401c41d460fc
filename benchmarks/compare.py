"""This install against another, such as the last release: python benchmarks/compare.py PYTHON

PYTHON is the interpreter of the environment that holds the other. The two take turns, so that each
meets the same load on the machine. A ratio below 1 means that this install is the faster.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app import first_paint, key_times
from arena import COPIES, arena_words

STARTS = 25
CONTESTS = 5
GAMES = 2000


def report(what: str, ours: float, other: float) -> None:
    print(f"{what:<28} {ours / other:.2f}x  ({ours * 1e3:.1f} ms against {other * 1e3:.1f} ms)")


def compare(
    what: str, measure: Callable[[list[str]], float], programs: list[list[str]], runs: int
) -> None:
    times = [[measure(program) for program in programs] for _ in range(runs)]
    report(what, *map(median, zip(*times, strict=True)))


def contest(program: list[str], home: str, *, plugins: bool) -> float:
    environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    command = [*program, *arena_words(GAMES, 1, plugins)]
    began = time.perf_counter()
    subprocess.run(command, cwd=home, env=environment, capture_output=True, check=True)
    return time.perf_counter() - began


def main(other_python: str, home: str) -> None:
    programs = [[python, "-m", "hackenbush"] for python in (sys.executable, other_python)]
    compare("first paint", lambda p: first_paint(p, "147/512", home), programs, STARTS)

    config = Path(home, "mine.toml")
    config.write_text('[game]\nwhite = "climber"\n')
    configured = [[*program, "--config", str(config)] for program in programs]
    compare("  with a config", lambda p: first_paint(p, "147/512", home), configured, STARTS)

    for position in ("classic", "house"):
        ours, other = ([*program, "--position", position] for program in programs)
        times = key_times({"ours": (ours, "Eigenvalue"), "other": (other, "Eigenvalue")}, home)
        report(f"a key on {position}", times["ours"], times["other"])

    Path(home, "copies.py").write_text(COPIES)
    compare("the arena", lambda p: contest(p, home, plugins=False), programs, CONTESTS)
    compare("  with plugins", lambda p: contest(p, home, plugins=True), programs, CONTESTS)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        main(sys.argv[1], folder)
