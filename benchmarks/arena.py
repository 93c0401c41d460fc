"""The arena's speed targets, as ratios measured in one run: python benchmarks/arena.py

It needs two idle cores. Memory is read from /proc, so that part needs Linux.
"""

import os
import subprocess
import sys
import time
from contextlib import chdir, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hackenbush import Player, Turn
from hackenbush.arena.mistakes import Grader
from hackenbush.positions.fair import fair_position
from hackenbush.rules import Game
from hackenbush_strategies.greedy import Greedy
from hackenbush_strategies.uniform import Uniform

# The same two strategies as third parties' plugins, each of which gets a process of its own.
COPIES = """
from hackenbush import hookimpl
from hackenbush_strategies.greedy import Greedy
from hackenbush_strategies.uniform import Uniform

class GreedyCopy(Greedy):
    name = "greedy-copy"

class RandomCopy(Uniform):
    name = "random-copy"

@hookimpl
def hackenbush_strategies():
    return [GreedyCopy, RandomCopy]
"""

GAMES = 6000
REPEATS = 2


def bare_loop(games: int) -> float:
    """The same strategies, positions and grading, with no process, checks or standings."""
    began, rng = time.perf_counter(), Random(0)
    for round_ in range(games // 2):
        start = fair_position("rows", 20, round_)
        for colors in (list(Player), list(Player)[::-1]):
            greedy = Greedy()
            greedy.options = Greedy.Options()
            strategies = dict(zip(colors, (greedy, Uniform()), strict=True))
            game = Game(start, Player.WHITE if round_ % 2 else Player.BLACK)
            grader, history = Grader(game), ()
            grader.observe()
            while True:
                player = game.to_move
                moves = game.position.moves(player)
                if not moves:
                    break
                turn = Turn(game.position, player, moves, start, history, rng, float("inf"))
                stone = strategies[player].choose(turn).stone
                game.play(stone)
                history += ((player, stone),)
                grader.observe()
            grader.finish()
    return time.perf_counter() - began


def start(*words: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "hackenbush", *words, "--json"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def timed(*words: str) -> float:
    """The whole command, from its start to its exit."""
    began = time.perf_counter()
    assert start(*words).wait() == 0
    return time.perf_counter() - began


def arena_words(games: int, jobs: int, plugins: bool = False) -> list[str]:
    copies = ["greedy-copy", "random-copy", "--plugin", "copies.py"]
    names = copies if plugins else ["greedy", "random"]
    return ["arena", *names, "--games", str(games), "--jobs", str(jobs)]


def arena(games: int, jobs: int, plugins: bool = False) -> float:
    return timed(*arena_words(games, jobs, plugins))


def peak_megabytes(games: int) -> float:
    """The sum of the peaks of the command and of every process under it."""
    peaks: dict[int, int] = {}
    process = start(*arena_words(games, 1, plugins=True))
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
    runs = [
        (bare_loop(GAMES), arena(GAMES, 1), arena(GAMES, 2), arena(GAMES, 1, plugins=True))
        for _ in range(REPEATS)
    ]
    bare, one, two, apart = (GAMES / min(times) for times in zip(*runs, strict=True))
    print(f"games a second: bare loop {bare:.0f}, one job {one:.0f}, two jobs {two:.0f}")
    print(f"  one job / bare loop  {one / bare:.2f}  (target: 0.5 or more)")
    print(f"  two jobs / one job   {two / one:.2f}  (target: 1.6 or more)")
    print(f"as plugins, one job: {apart:.0f}")
    print(f"  one job / bare loop  {apart / bare:.2f}")
    contest = arena_words(GAMES, 1, plugins=True)
    for label, words in {
        "--no-learning": [*contest, "--no-learning"],
        "--save": [*contest, "--save", "games"],
        "--resume, all played": [*contest, "--save", "games", "--resume"],
        "exam of greedy": ["exam", "greedy-copy", "--plugin", "copies.py", "--jobs", "1"],
    }.items():
        print(f"  {label:20} {timed(*words) * apart / GAMES:.2f} of that time")
    if Path("/proc/self/task").exists():
        few, many = peak_megabytes(1000), peak_megabytes(10_000)
        print(f"peak memory: {few:.0f} MB for 1,000 games, {many:.0f} MB for 10,000")
        print(f"  ratio                {many / few:.2f}  (target: flat)")


if __name__ == "__main__":
    with TemporaryDirectory() as home, chdir(home):
        os.environ.pop("HACKENBUSH_CONFIG", None)
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        Path(home, "copies.py").write_text(COPIES)
        main()
