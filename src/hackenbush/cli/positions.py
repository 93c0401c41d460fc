"""`positions`: the arena's positions or all of a size, bare or with the solver's answers."""

import click

from hackenbush.cli import output
from hackenbush.cli.fair_options import DEFAULT_KIND, fair_options, fair_terms
from hackenbush.cli.options import seconds_option, shared_flag
from hackenbush.cli.position_lines import LinePrinter, Request
from hackenbush.positions.census import CENSUS_KINDS, count_positions
from hackenbush.positions.fair import FAIR_KINDS
from hackenbush.positions.notation import MAX_STONES
from hackenbush.processes.pool import usable_cores
from hackenbush.values import Value, has_weight, is_number

# As many as the arena plays by default.
_DEFAULT_COUNT = 50
_DEFAULT_SECONDS = 10.0

_ONLY_WITH_ALL = [kind for kind in CENSUS_KINDS if kind not in FAIR_KINDS]


def _value(text: str) -> Value:
    value = Value.parse(text)
    if not has_weight(value):
        raise ValueError("no position is worth that. Each is a number plus an all-small game.")
    return value


@click.command("positions")
@fair_options(more_kinds=_ONLY_WITH_ALL)
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help=f"How many.  [default: {_DEFAULT_COUNT}]"
)
@click.option("--seed", type=int, metavar="N", help="Other positions.")
@click.option("--all", "every", is_flag=True, help="Every position, once up to isomorphism.")
@click.option(
    "--value",
    type=_value,
    metavar="VALUE",
    help="With --all, only those of this value. Without --stones, the smallest.",
)
@click.option("--solve", is_flag=True, help="Print JSON Lines, each as solve --moves --json would.")
@seconds_option(f"The time for solving each position.  [default: {_DEFAULT_SECONDS:g}]")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Positions at once.  [default: a core each]",
)
def command(
    kind: str | None,
    stones: int | None,
    count: int | None,
    seed: int | None,
    every: bool,
    value: Value | None,
    solve: bool,
    jobs: int | None,
) -> None:
    """Print the arena's positions or all of a size, and solve or search them.

    What is not proved in time is null with --solve, and is named on standard error with --value.
    The exit status is then 3.

    \b
      hackenbush-tui positions --kind grids > grids.txt
      hackenbush-tui positions --kind grids --stones 16 --count 1000 --solve > labels.jsonl
      hackenbush-tui positions --kind trees --stones 6 --all
      hackenbush-tui positions --kind neutral-trees --all --value "5/8*"
    """
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS
    printer = LinePrinter(Request(value, solve, seconds), jobs or usable_cores())
    if not every:
        if value is not None or kind in _ONLY_WITH_ALL:
            flag = f"--kind {kind}" if value is None else "--value"
            raise click.UsageError(f"{flag} needs --all.")
        kind, stones = fair_terms(kind, stones)
        printer.print_fair(kind, stones, seed or 0, count or _DEFAULT_COUNT)
    elif count is not None or seed is not None:
        raise click.UsageError("--all takes no --count or --seed, which choose random positions.")
    else:
        _print_all(printer, kind or DEFAULT_KIND, stones, value)

    if printer.incomplete:
        output.note(
            f"lines with something left out: {printer.incomplete:,} of {printer.printed:,}."
        )
    if printer.undecided:
        output.note(
            f"positions that may have that value: {printer.undecided:,}. "
            "--seconds gives each more time."
        )
    if printer.incomplete or printer.undecided:
        raise click.exceptions.Exit(output.OUT_OF_TIME)


def _print_all(printer: LinePrinter, kind: str, stones: int | None, value: Value | None) -> None:
    count_positions(kind, stones or 0)  # It refuses grids, and a size that is too large.
    if value is not None and not is_number(value) and not kind.startswith("neutral"):
        wider = "neutral" if kind == "graphs" else f"neutral-{kind}"
        output.note(f"all {kind} in two colours are worth numbers. Try --kind {wider}.")
    elif stones:
        printer.print_all(kind, stones)
    elif value is not None:
        _print_smallest(printer, kind, value)
    else:
        raise click.UsageError("--all needs --stones, or --value to find the smallest.")


def _print_smallest(printer: LinePrinter, kind: str, value: Value) -> None:
    # Each move takes a stone, so a position of n stones has a value that is born by day n.
    stones = min(value.birthday, MAX_STONES)
    if stones > 1:
        output.note(f"by its birthday, that value needs at least {stones:,} stones.")
    # Past a position that is undecided, nothing could be called the smallest.
    while not (printer.printed or printer.undecided):
        printer.print_all(kind, stones)
        stones += 1
