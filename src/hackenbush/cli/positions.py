"""`positions`: the arena's positions, bare or with the solver's answers.

Its lines are ASCII, which comes through every shell's `>` whatever the code page.
"""

import io
import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from functools import partial
from typing import NamedTuple

import click

from hackenbush.analysis.solution import SolutionFinder
from hackenbush.arena.terms import fair_start
from hackenbush.cli import output
from hackenbush.cli.fair_options import fair_options, fair_terms
from hackenbush.cli.options import seconds_option, shared_flag
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.cli.solution_printer import JsonLinePrinter
from hackenbush.cli.solve import find_solution
from hackenbush.messages import to_ascii
from hackenbush.positions.notation import to_line
from hackenbush.processes.pool import map_in_order, usable_cores

# As many as the arena plays by default.
_DEFAULT_COUNT = 50
_DEFAULT_SECONDS = 10.0


class _Line(NamedTuple):
    """A line to print, and why anything was left out of it."""

    text: str
    notes: Sequence[str] = ()


@click.command("positions")
@fair_options
@click.option(
    "--count",
    type=click.IntRange(1),
    default=_DEFAULT_COUNT,
    metavar="N",
    help=f"How many.  [default: {_DEFAULT_COUNT}]",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Other positions.")
@click.option("--solve", is_flag=True, help="Print JSON Lines, each as solve --moves --json would.")
@seconds_option(f"The time for solving each position.  [default: {_DEFAULT_SECONDS:g}]")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Positions at once.  [default: a core each]",
)
def command(
    kind: str | None, stones: int | None, count: int, seed: int, solve: bool, jobs: int | None
) -> None:
    """Print the arena's positions, or solve them.

    With --solve, what is not proved in time is null, and the exit status is then 3.

    \b
      hackenbush-tui positions --kind grids > grids.txt
      hackenbush-tui positions --kind grids --stones 16 --count 1000 --solve > labels.jsonl
    """
    kind, stones = fair_terms(kind, stones)
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS
    if solve:
        make_line = partial(_solved_line, seconds, kind, stones, seed)
    else:
        make_line = partial(_plain_line, kind, stones, seed)
    lines = map_in_order(make_line, range(count), jobs or usable_cores())

    incomplete = 0
    noted = set()
    label = "Solving" if solve else "Making positions"
    with closing(lines), progress_bar(label, count, prints_results=True) as advance:
        for number, line in enumerate(lines, 1):
            sys.stdout.write(f"{line.text}\n")
            sys.stdout.flush()
            advance()
            incomplete += bool(line.notes)
            # At once, so that nobody waits for hours on positions that are all too large.
            for note in line.notes:
                if note not in noted:
                    output.note(f"in line {number:,}, {note}")
                    noted.add(note)
    if incomplete:
        output.note(f"lines with something left out: {incomplete:,} of {count:,}.")
        raise click.exceptions.Exit(output.OUT_OF_TIME)


# These two run in a child process.


def _plain_line(kind: str, stones: int, seed: int, round_: int) -> _Line:
    position = fair_start(kind, stones, seed, round_)
    return _Line(to_ascii(to_line(position)))


def _solved_line(seconds: float, kind: str, stones: int, seed: int, round_: int) -> _Line:
    position = fair_start(kind, stones, seed, round_)
    solution = find_solution(SolutionFinder(position, seconds), moves=True)
    printer = JsonLinePrinter(seconds)
    with redirect_stdout(io.StringIO()) as printed:
        printer.write(solution, 0)
    return _Line(printed.getvalue(), printer.notes)
