"""The lines of `positions`, made in child processes and printed in order.

They are ASCII, which comes through every shell's `>` whatever the code page.
"""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

from hackenbush.analysis.solution import SolutionFinder
from hackenbush.arena.terms import fair_start
from hackenbush.cli import output
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.cli.solution_printer import JsonLinePrinter
from hackenbush.cli.solve import find_solution
from hackenbush.messages import to_ascii
from hackenbush.positions.census import Plan, all_plans, build, count_positions
from hackenbush.positions.notation import to_line
from hackenbush.processes.pool import map_in_order
from hackenbush.rules import Position
from hackenbush.solver import OutOfTimeError, evaluate
from hackenbush.values import Value

# A small position is solved sooner than a child is called, so each call takes many.
_BATCH_SIZE = 500


class Request(NamedTuple):
    """Which positions to print, and how. With a `value`, only those that are worth it."""

    value: Value | None
    solve: bool
    seconds: float


class _Line(NamedTuple):
    """A line to print, and why anything was left out of it."""

    text: str
    notes: tuple[str, ...] = ()


@dataclass
class _Batch:
    """What came of `size` positions. The `undecided` could not be valued in time."""

    size: int = 0
    lines: list[_Line] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)


class LinePrinter:
    """Prints positions as they come, and counts those that it could not do in full."""

    def __init__(self, request: Request, jobs: int) -> None:
        self._request = request
        self._jobs = jobs
        self._noted: set[str] = set()
        self.printed = 0
        self.incomplete = 0
        self.undecided = 0

    def print_fair(self, kind: str, stones: int, seed: int, count: int) -> None:
        work = partial(_fair_batch, self._request, kind, stones, seed)
        with closing(map_in_order(work, range(count), self._jobs)) as batches:
            self._print(batches, count)

    def print_all(self, kind: str, stones: int) -> None:
        count = count_positions(kind, stones)
        work = partial(_planned_batch, self._request)
        tasks = _in_batches(all_plans(kind, stones))
        with closing(map_in_order(work, tasks, self._jobs)) as batches:
            self._print(batches, count)
        if self._request.value is not None:
            output.note(f"found {self.printed:,} among the {count:,} positions of size {stones}.")

    def _print(self, batches: Iterable[_Batch], count: int) -> None:
        if self._request.value is not None:
            # Its results may be hours apart, so a terminal shows the bar under them.
            bar = progress_bar("Searching", count)
        else:
            label = "Solving" if self._request.solve else "Making positions"
            bar = progress_bar(label, count, prints_results=True)
        with bar as advance:
            for batch in batches:
                for line in batch.lines:
                    self._print_line(line)
                for text in batch.undecided:
                    self.undecided += 1
                    output.note(f"not valued in {self._request.seconds:g} s: {text}")
                for _ in range(batch.size):
                    advance()

    def _print_line(self, line: _Line) -> None:
        sys.stdout.write(f"{line.text}\n")
        sys.stdout.flush()
        self.printed += 1
        self.incomplete += bool(line.notes)
        # At once, so that nobody waits for hours on positions that are all too large.
        for note in line.notes:
            if note not in self._noted:
                output.note(f"in line {self.printed:,}, {note}")
                self._noted.add(note)


def _in_batches(plans: Iterator[Plan]) -> Iterator[list[Plan]]:
    for first in plans:
        yield [first, *islice(plans, _BATCH_SIZE - 1)]


# The rest runs in a child process.


def _fair_batch(request: Request, kind: str, stones: int, seed: int, round_: int) -> _Batch:
    return _examine(request, [fair_start(kind, stones, seed, round_)])


def _planned_batch(request: Request, plans: list[Plan]) -> _Batch:
    return _examine(request, map(build, plans))


def _examine(request: Request, positions: Iterable[Position]) -> _Batch:
    value, solve, seconds = request
    batch = _Batch()
    for position in positions:
        batch.size += 1
        try:
            is_wanted = value is None or evaluate(position, seconds=seconds) == value
        except OutOfTimeError:
            batch.undecided.append(_plain_line(position).text)
            continue
        if is_wanted:
            batch.lines.append(_solved_line(position, seconds) if solve else _plain_line(position))
    return batch


def _plain_line(position: Position) -> _Line:
    return _Line(to_ascii(to_line(position)))


def _solved_line(position: Position, seconds: float) -> _Line:
    solution = find_solution(SolutionFinder(position, seconds), moves=True)
    printer = JsonLinePrinter(seconds)
    with redirect_stdout(io.StringIO()) as printed:
        printer.write(solution, 0)
    return _Line(printed.getvalue(), tuple(printer.notes))
