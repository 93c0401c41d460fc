"""This install's solver against another's: python benchmarks/compare_solver.py PYTHON

PYTHON is the interpreter of the environment that holds the other. The two take turns on each
position, with empty caches, and must give the same answer. The times are CPU time.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from statistics import median

import solver_cases as cases

from hackenbush import fair_position

# It uses only what every release has. Deadlines count CPU time, as in solver.py.
WORKER = """
import gc, json, sys, time
time.monotonic = time.process_time
import hackenbush
from hackenbush.solver import forget

for line in sys.stdin:
    question, text, seconds = json.loads(line)
    position = hackenbush.parse(text)
    forget()
    gc.collect()
    start = time.process_time()
    try:
        answer = str(getattr(hackenbush, question)(position, seconds=seconds))
    except hackenbush.OutOfTimeError:
        answer = None
    print(json.dumps([time.process_time() - start, answer]), flush=True)
"""


def texts(family: str, sizes: Iterable[int], seeds: range) -> list[str]:
    """The positions of a family of solver.py, or of one of the arena's kinds."""
    chosen = [(size, seed) for size in sizes for seed in seeds]
    if family in cases.FAMILIES:
        return [cases.graph(family, size, seed) for size, seed in chosen]
    positions = [fair_position(family, size, seed=seed) for size, seed in chosen]
    return [
        "\n".join(f"{s.ends[0]} {s.ends[1]} {s.color.value}" for s in position.stones)
        for position in positions
    ]


def rows(seed: int) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each row's name, its question and its positions."""
    few = range(4 * seed + 1, 4 * seed + 5)
    many = range(12 * seed + 1, 12 * seed + 13)
    for family in ("grid", "grids"):
        for size in (30, 33, 36):
            yield f"{family}-{size}", "evaluate", texts(family, [size], few)
    for family in ("ladder", "bush"):
        yield f"{family}-36", "evaluate", texts(family, [36], few)
    for family in cases.FAMILIES:
        yield f"{family}-20", "evaluate", texts(family, [20], many)
    regular = [cases.wheel(16), cases.wheel(22), cases.complete_graph(8), cases.redwood_bed()]
    yield "regular", "evaluate", regular
    for family in ("grid", "grids", "neutral-grids"):
        yield f"{family}-winner", "outcome", texts(family, [30, 33, 36], few)


def ask(worker: subprocess.Popen, question: str, text: str, seconds: float) -> list:
    """The time taken, and the answer, which is None if the time ran out."""
    print(json.dumps([question, text, seconds]), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def report(name: str, ours: list[list], other: list[list]) -> None:
    ratios = []
    for (our_time, our_answer), (other_time, other_answer) in zip(ours, other, strict=True):
        if our_answer and other_answer and our_answer != other_answer:
            sys.exit(f"{name}: this install says {our_answer}, and the other {other_answer}")
        ratios.append(other_time / our_time)
    totals = [sum(seconds for seconds, _ in results) for results in (ours, other)]
    late = [sum(answer is None for _, answer in results) for results in (ours, other)]
    print(
        f"{name:<21} {totals[1] / totals[0]:5.1f}x as fast ({totals[0]:.2f} s against "
        f"{totals[1]:.2f} s), median {median(ratios):.1f}x, least {min(ratios):.1f}x, "
        f"out of time {late[0]} against {late[1]}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--only", nargs="+", help="the names of some rows")
    parser.add_argument("--seed", type=int, default=0, help="another set of positions")
    parser.add_argument("--seconds", type=float, default=60, help="the limit for a position")
    options = parser.parse_args()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, "-c", WORKER], **pipes) as ours,
        subprocess.Popen([options.python, "-c", WORKER], **pipes) as other,
    ):
        for name, question, positions in rows(options.seed):
            if options.only and name not in options.only:
                continue
            results = [
                [ask(worker, question, text, options.seconds) for worker in (ours, other)]
                for text in positions
            ]
            report(name, *map(list, zip(*results, strict=True)))


if __name__ == "__main__":
    main()
