"""`solve`: the value of a position, and who wins."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

import click

from hackenbush.analysis.solution import Solution, SolutionFinder
from hackenbush.cli import output
from hackenbush.cli.options import (
    json_option,
    seconds_option,
    shared_flag,
)
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.cli.solution_printer import JsonPrinter, PagePrinter, Printer, RowPrinter
from hackenbush.solver import OutOfTimeError, forget
from hackenbush.solver.variants import RULES

_DEFAULT_SECONDS = 60.0


@click.command("solve")
@position_options(bare=True)
@click.option("--moves", is_flag=True, help="Also what each move leaves, and whether it wins.")
@click.option("--explain", is_flag=True, help="Also where each part's value comes from.")
@click.option(
    "--tree",
    type=click.IntRange(min=1),
    metavar="DEPTH",
    help="Also both sides' options, DEPTH moves deep, with the best lines marked.",
)
@click.option("--each", is_flag=True, help="Read a position from each line.")
@click.option(
    "--rules",
    type=click.Choice(RULES, case_sensitive=False),
    default="normal",
    help="Childish lets no coloured stone fell another. In misere, whoever cannot move wins.",
)
@json_option
@seconds_option(f"The time allowed for each position.  [default: {_DEFAULT_SECONDS:g}]")
def command(
    position: PositionArgs,
    moves: bool,
    explain: bool,
    tree: int | None,
    each: bool,
    rules: str,
    as_json: bool,
) -> None:
    """Print the exact value of a position, and who wins it.

    Out of time, it prints what it has proved, and exits with 3.

    \b
      hackenbush-tui solve classic
      hackenbush-tui solve "oxx/xo" --moves
      hackenbush-tui solve "ox/e" --tree 2
      hackenbush-tui solve "ee/eo" --rules misere
    """
    if rules != "normal" and (explain or tree):
        flag = "--explain" if explain else "--tree"
        raise click.UsageError(f"{flag} is only for normal play. With other --rules, try --moves.")
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS
    sheet = position.read_sheet().positions if each else {0: position.read()}

    printer: Printer
    if as_json:
        printer = JsonPrinter(seconds, list(sheet))
    elif each and not (moves or explain or tree):
        printer = RowPrinter(seconds)
    else:
        printer = PagePrinter(seconds)

    # A bar would overwrite the results on a terminal, so there it shows only during each search.
    on_terminal = sys.stdout.isatty()
    with _progress(len(sheet) if each else None, shown=not on_terminal) as advance:
        for line, start in sheet.items():
            finder = SolutionFinder(start, seconds, rules)
            printer.begin(finder, line)
            with _progress(None, shown=on_terminal):
                solution = find_solution(finder, moves=moves or explain, steps=explain, tree=tree)
            printer.write(solution, line)
            advance()

    for note in printer.notes:
        output.note(note)
    if printer.is_incomplete:
        raise click.exceptions.Exit(output.OUT_OF_TIME)


def find_solution(
    finder: SolutionFinder, *, moves: bool, steps: bool = False, tree: int | None = None
) -> Solution:
    """Solve a position, or raise `OutOfTimeError` if the memory runs out."""
    with suppress(MemoryError):
        return finder.solve(moves=moves, steps=steps, tree_depth=tree)
    forget()  # The caches hold the memory that is needed to report this.
    raise OutOfTimeError(
        "The solver ran out of memory. With fewer --seconds, it prints what it has by then."
    )


def _progress(total: int | None, *, shown: bool) -> AbstractContextManager[Callable[[], None]]:
    return progress_bar("Solving", total) if shown else nullcontext(lambda: None)
