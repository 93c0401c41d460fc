"""How hard the hard exam is: python benchmarks/hard_exam.py [COUNT]

It prints how the rules of thumb fare, and then what a brute force and `exact` solve in the exam's
time, and in twice that, as on a machine twice as fast. It fails if either solves too much in the
exam's time. Run it on an idle machine: it takes about five minutes, or less for a sample of COUNT
puzzles.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hackenbush.arena.hard_puzzles import HARD_SECONDS

SCRIPT = Path(__file__).parents[1] / "scripts" / "make_hard_puzzles.py"
KINDS = ("graphs", "neutral")
MAX_SHARES = {"brute": 0.3, "exact": 0.7}

BRUTE_FORCE = """
from contextlib import suppress
from functools import cache

from hackenbush import Strategy, hookimpl


class Brute(Strategy):
    name = "brute"

    def choose(self, turn):
        @cache
        def wins(position, player):
            if turn.time_left() < 0.005:
                raise TimeoutError
            moves = position.moves(player)
            return any(not wins(position.play(stone), player.opponent) for stone in moves)

        with suppress(TimeoutError):
            for stone in turn.moves:
                if not wins(turn.position.play(stone), turn.player.opponent):
                    return stone
        return turn.rng.choice(turn.moves)


@hookimpl
def hackenbush_strategies():
    return [Brute]
"""


def exam(*arguments: object) -> tuple[int, int]:
    """Return how many hard puzzles a strategy solved, and how many it was asked."""
    command = [sys.executable, "-m", "hackenbush", "exam", "--hard", "--jobs", "1", "--json"]
    (result,) = json.loads(subprocess.check_output([*command, *map(str, arguments)]))
    return result["solved"], result["of"]


def main(plugin: Path) -> None:
    subprocess.run([sys.executable, SCRIPT, "--rules"], check=True)
    part = ["--count", int(sys.argv[1]) // len(KINDS)] if sys.argv[1:] else []
    print("\n| Strategy | Seconds |", " | ".join(KINDS), "| all |\n" + "|---" * 5 + "|")
    too_good = []
    for name, max_share in MAX_SHARES.items():
        for seconds in (HARD_SECONDS, 2 * HARD_SECONDS):
            flags = ["--plugin", plugin, "--seconds", seconds, *part]
            counts = [exam(name, "--kind", kind, *flags) for kind in KINDS]
            share = sum(solved for solved, _ in counts) / sum(asked for _, asked in counts)
            cells = [f"{solved / asked:.1%}" for solved, asked in counts]
            print(f"| {name} | {seconds} |", " | ".join(cells), f"| {share:.1%} |", flush=True)
            if seconds == HARD_SECONDS and share >= max_share:
                too_good.append(f"{name} solves {max_share:.0%} or more in {seconds} s.")
    if too_good:
        sys.exit(" ".join(too_good))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        file = Path(folder, "brute.py")
        file.write_text(BRUTE_FORCE, encoding="utf-8")
        main(file)
