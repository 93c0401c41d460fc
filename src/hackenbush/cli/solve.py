"""`solve`: the value of a position, and who wins."""

import sys
from contextlib import suppress

import click

from hackenbush.cli import output
from hackenbush.cli.options import (
    config_option,
    current_settings,
    json_option,
    seconds_option,
    shared_flag,
)
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.cli.solution import Solution
from hackenbush.cli.solution_printer import SolutionPrinter, write_json
from hackenbush.rules import Position
from hackenbush.solver import OutOfTimeError, forget

_DEFAULT_SECONDS = 60.0


@click.command("solve", short_help="Print a position's value and winner.")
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
@json_option
@seconds_option(f"The time allowed for each position.  [default: {_DEFAULT_SECONDS:g}]")
@config_option
def command(
    position: PositionArgs, moves: bool, explain: bool, tree: int | None, each: bool, as_json: bool
) -> None:
    """Print the exact value of a position, and who wins it.

    Out of time, it prints what it has proved, and exits with 3.

    \b
      hackenbush-tui solve classic
      hackenbush-tui solve "oxx/xo" --moves
      hackenbush-tui solve "ox/e" --tree 2
    """
    if shared_flag("--config"):
        current_settings()  # Nothing in it bears on a value, but a file that is named must be good.
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS
    sheet = position.read_sheet().positions.items() if each else [(0, position.read())]

    printer = SolutionPrinter(seconds, shorten=not as_json and sys.stdout.isatty())

    as_pages = not as_json and (moves or explain or tree or not each)

    def solve(start: Position, line: int) -> Solution:
        with suppress(MemoryError):
            solution = Solution(start, seconds)
            if as_pages:
                printer.write_heading(solution, line)
            solution.complete(moves=moves or explain, steps=explain, depth=tree)
            return solution
        forget()  # The caches hold the memory that is needed to report this.
        raise OutOfTimeError(
            "The solver ran out of memory. With fewer --seconds, it prints what it has by then."
        )

    if as_json:
        documents = (printer.document(solve(start, line), line) for line, start in sheet)
        write_json(documents if each else next(documents))
        output.echo()
    else:
        write = printer.write_page if as_pages else printer.write_row
        for line, start in sheet:
            write(solve(start, line), line)
    for reason in sorted(printer.left_out):
        output.note(reason.format(seconds=seconds))
    if printer.is_incomplete:
        raise click.exceptions.Exit(3)
