"""The solver's speed targets, as ratios of CPU time in one run. See docs/benchmarks.md."""

import argparse
import gc
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from time import process_time
from typing import TypeVar
from unittest.mock import patch

import solver_cases as cases
from solver_baselines import Plain

from hackenbush import OutOfTimeError, Player, Stone, Strategy, Turn, evaluate, outcome, parse
from hackenbush.rules import Position, unchecked_position
from hackenbush.solver import Assessment, TimedSolver, forget
from hackenbush_strategies.exact import Exact
from hackenbush_strategies.greedy import Greedy

T = TypeVar("T")

missed: list[str] = []


def timed(work: Callable[[], T], runs: int = 1) -> tuple[float, T]:
    """The least CPU time of `runs` runs, each with every cache empty, and the result."""
    times = []
    for _ in range(runs):
        forget()
        gc.collect()
        start = process_time()
        result = work()
        times.append(process_time() - start)
    return min(times), result


def report(what: str, figure: str, met: bool) -> None:
    print(f"{'met   ' if met else 'MISSED'} {what}: {figure}", flush=True)
    if not met:
        missed.append(what)


def assessed(position: Position, seconds: float) -> Assessment:
    return TimedSolver(seconds).assess(position)


def agree(name: str, found: object, expected: object) -> None:
    if expected is not None and str(found) != str(expected):
        sys.exit(f"{name}: the solver says {found}, not {expected}")


def graphs(stones: int, options: argparse.Namespace) -> dict[str, tuple[str, str | None]]:
    """Each graph's name, its text, and its value if that is known."""
    if options.cases:
        listed = json.loads(options.cases.read_text(encoding="utf-8"))["cases"]
        chosen = [case for case in listed if len(parse(case["position"]).stones) == stones]
        if chosen:
            return {case["id"]: (case["position"], case.get("value")) for case in chosen}
    return {
        f"{family}-{stones}-{n}": (cases.graph(family, stones, 3 * options.seed + n), None)
        for family in cases.FAMILIES
        for n in (1, 2, 3)
    }


def cycles(options: argparse.Namespace) -> None:
    plain, ours = {}, 0.0
    for name, (text, value) in graphs(20, options).items():
        plain[name], expected = timed(Plain(parse(text)).value)
        seconds, found = timed(lambda text=text: evaluate(parse(text)), runs=3)
        agree(name, found, expected)
        agree(name, found, value)
        ours += seconds
    ratio = sum(plain.values()) / ours
    figure = f"{sum(plain.values()):.1f} s / {ours:.3f} s = {ratio:.0f}x"
    report("20-stone graphs, at least 100x the baseline", figure, ratio >= 100)

    limit = plain.get("grid-20-2", max(plain.values()))
    for name, (text, value) in graphs(30, options).items():
        seconds, found = timed(partial(evaluate, parse(text)))
        agree(name, found, value)
        report(f"{name}, under {limit:.1f} s", f"{seconds:.2f} s = {found}", seconds < limit)
    if sys.platform != "win32":
        from resource import RUSAGE_SELF, getrusage

        peak = getrusage(RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        report("peak memory, under 1 GB", f"{peak} MB", peak < 1000)


def winner(options: argparse.Namespace) -> None:
    plain, ours = [], []
    for n in range(100):
        text = cases.graph("grid", 20, 100 * options.seed + n, cases.THREE_COLORS)
        seconds, expected = timed(Plain(parse(text)).outcome)
        plain.append(seconds)
        seconds, found = timed(partial(outcome, parse(text)))
        ours.append(seconds)
        agree(f"three-colour grid {n}", found, expected)
    ratio = sum(plain) / sum(ours)
    figure = f"{sum(plain):.1f} s / {sum(ours):.3f} s = {ratio:.0f}x"
    report("winner of 100 three-colour grids, at least 10x", figure, ratio >= 10)


def regular(options: argparse.Namespace) -> None:
    """Large regular graphs, against the baseline on a much smaller one."""
    plain, _ = timed(Plain(parse(cases.graph("grid", 20, 2))).value)
    texts = {
        "the wheel of 16": cases.wheel(16),
        "the complete graph on 0-7": cases.complete_graph(7),
        "the redwood bed": cases.redwood_bed(),
    }
    for name, text in texts.items():
        seconds, _ = timed(lambda text=text: evaluate(parse(text)), runs=3)
        figure = f"{plain:.1f} s / {seconds:.4f} s = {plain / seconds:.0f}x"
        report(f"{name}, at least 25x the baseline on grid-20-2", figure, plain >= 25 * seconds)


def scale(options: argparse.Namespace) -> None:
    for make in (cases.row, cases.tree, cases.neutral_graph):
        texts = [make(stones, Random(options.seed)) for stones in (10_000, 100_000)]
        small, large = (timed(lambda t=t: str(evaluate(parse(t))), runs=3)[0] for t in texts)
        what = f"{make.__name__} of 100,000 stones, at most 15x the time for 10,000"
        report(what, f"{large:.2f} s / {small:.3f} s = {large / small:.1f}x", large <= 15 * small)


def choose(kind: type[Strategy], stones: tuple[Stone, ...], player: Player) -> None:
    position = unchecked_position(stones)
    strategy = kind()
    strategy.options = kind.Options()
    moves = position.moves(player)
    strategy.choose(Turn(position, player, moves, position, (), Random(0), float("inf")))


def choosing(options: argparse.Namespace) -> None:
    for make in (cases.row, cases.rows, cases.tree, cases.tall_tree):
        stones = parse(make(10_000, Random(options.seed))).stones
        # A new Position each time, as in a game: one remembers its own shape.
        once, _ = timed(lambda stones=stones: evaluate(unchecked_position(stones)), runs=5)
        for kind in (Exact, Greedy):
            seconds = max(
                timed(lambda k=kind, s=stones, p=player: choose(k, s, p), runs=5)[0]
                for player in Player
            )
            what = f"{kind.name} in a {make.__name__} of 10,000 stones, at most 10x one evaluation"
            figure = f"{seconds * 1000:.0f} ms / {once * 1000:.0f} ms = {seconds / once:.1f}x"
            report(what, figure, seconds <= 10 * once)


def reach(options: argparse.Namespace) -> None:
    """No target: what is proved of larger graphs in the time allowed."""
    for stones in (36, 40):
        for name, (text, _) in graphs(stones, options).items():
            seconds, proved = timed(partial(assessed, parse(text), options.seconds))
            least, most = proved.bounds
            found = f"= {least}" if proved.value is not None else f"from {least} to {most}"
            winner = proved.outcome.value if proved.outcome else "unknown"
            print(f"       {name}: {seconds:.2f} s, value {found}, winner {winner}", flush=True)


def families(options: argparse.Namespace) -> None:
    """No target: the values of ever larger regular graphs, until one runs out of time."""
    for make, sizes in ((cases.wheel, range(20, 41)), (cases.complete_graph, (8, 9, 20, 43, 200))):
        with suppress(OutOfTimeError):
            for size in sizes:
                work = partial(evaluate, parse(make(size)), seconds=options.seconds)
                seconds, found = timed(work)
                print(f"       {make.__name__} {size}: {seconds:.2f} s = {found}", flush=True)


def main() -> None:
    with_targets = (cycles, winner, regular, scale, choosing)
    tables = {table.__name__: table for table in (*with_targets, reach, families)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=tables, default=list(tables)[: len(with_targets)]
    )
    parser.add_argument("--seed", type=int, default=0, help="another set of positions")
    parser.add_argument(
        "--seconds", type=float, default=30, help="a graph, in `reach` and `families`"
    )
    parser.add_argument(
        "--cases", type=Path, help='graphs to use instead: {"cases": [{"id", "position", "value"}]}'
    )
    options = parser.parse_args()
    # Deadlines count CPU time too, so that other work on the machine does not shorten them.
    with patch("hackenbush.values.deadline.monotonic", process_time):
        for name in options.only:
            tables[name](options)
    sys.exit(f"Missed {len(missed)} of the targets." if missed else 0)


if __name__ == "__main__":
    main()
