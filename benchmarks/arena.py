"""The arena's speed targets, as ratios measured in one run: python benchmarks/arena.py

It needs two idle cores. Memory is read from /proc, so that part needs Linux.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hackenbush import Player, Turn
from hackenbush.arena.grading import Grader
from hackenbush.positions import BUILT_IN, fair_position
from hackenbush.rules import Game
from hackenbush_strategies.greedy import Greedy
from hackenbush_strategies.uniform import Uniform

GAMES = 4000
REPEATS = 3


def bare_loop(games: int, given: str | None) -> float:
    """The same strategies, positions and grading, with no process, check or tally."""
    began, rng = time.perf_counter(), Random(0)
    for round_ in range(games // 2):
        start = BUILT_IN[given].position if given else fair_position("rows", 20, round_)
        for colors in (list(Player), list(Player)[::-1]):
            greedy = Greedy()
            greedy.options = Greedy.Options()
            sides = dict(zip(colors, (greedy, Uniform()), strict=True))
            game = Game(start, Player.WHITE if round_ % 2 else Player.BLACK)
            grader, history = Grader(game), ()
            grader.look()
            while moves := game.position.moves(player := game.to_move):
                turn = Turn(game.position, player, moves, start, history, rng, float("inf"))
                stone = sides[player].choose(turn).stone
                game.play(stone)
                history += ((player, stone),)
                grader.look()
            grader.finish()
    return time.perf_counter() - began


def start_arena(games: int, jobs: int, given: str | None) -> subprocess.Popen[bytes]:
    words = ["arena", "greedy", "random", "--games", str(games), "--jobs", str(jobs), "--json"]
    words += ["--position", given] if given else []
    return subprocess.Popen([sys.executable, "-m", "hackenbush", *words], stdout=subprocess.DEVNULL)


def arena(games: int, jobs: int, given: str | None) -> float:
    """The whole command, from its start to its exit."""
    began = time.perf_counter()
    assert start_arena(games, jobs, given).wait() == 0
    return time.perf_counter() - began


def peak_megabytes(games: int) -> float:
    """The sum of the peaks of the command and of every process under it."""
    peaks: dict[int, int] = {}
    process = start_arena(games, 1, None)
    while process.poll() is None:
        family = [process.pid]
        for pid in family:
            with suppress(OSError, IndexError):
                for task in Path(f"/proc/{pid}/task").iterdir():
                    family += map(int, (task / "children").read_text().split())
                peaks[pid] = int(
                    Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
                )
        time.sleep(0.05)
    return sum(peaks.values()) / 1024


def main() -> None:
    for label, given in (("fair rows of 20 stones", None), ("classic", "classic")):
        runs = [
            (bare_loop(GAMES, given), arena(GAMES, 1, given), arena(GAMES, 2, given))
            for _ in range(REPEATS)
        ]
        bare, one, two = (GAMES / min(times) for times in zip(*runs, strict=True))
        print(f"{label}, games a second: bare loop {bare:.0f}, one job {one:.0f}, two {two:.0f}")
        print(f"  one job / bare loop  {one / bare:.2f}  (target: 0.5 or more)")
        print(f"  two jobs / one job   {two / one:.2f}  (target: 1.6 or more)")
    if Path("/proc/self/task").exists():
        few, many = peak_megabytes(1000), peak_megabytes(10_000)
        print(f"peak memory: {few:.0f} MB for 1,000 games, {many:.0f} MB for 10,000")
        print(f"  ratio                {many / few:.2f}  (target: flat)")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.pop("HACKENBUSH_CONFIG", None)
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        main()
