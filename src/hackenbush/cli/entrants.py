"""What `arena` and `exam` share: two flags, who enters, and where their remarks go."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import click

from hackenbush.arena.jobs import Reporter
from hackenbush.cli import output
from hackenbush.cli.options import Command
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.plugins import BotConfig, Roster
from hackenbush.plugins.names import find_bot
from hackenbush.plugins.submissions import find_submissions

REPORTER = Reporter(output.note, output.error, output.echo_plugin, progress_bar)

no_solver_option = click.option(
    "--no-solver", is_flag=True, help="A Python plugin's call to the solver is a fault."
)


def jobs_option(default: str) -> Callable[[Command], Command]:
    meaning = f"Games at once.  [default: {default}]"
    return click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help=meaning)


def find_entrants(
    roster: Roster, names: Sequence[str], min_names: int, outputs: Collection[Path] = ()
) -> tuple[tuple[BotConfig, ...], dict[str, str]]:
    """Return the bots that enter, and the reason for each path that is left out.

    With fewer than `min_names` names, every submission in `--plugin` enters after them. `outputs`
    are the paths that the command writes to.
    """
    if len(names) >= min_names:
        return tuple(find_bot(name, roster) for name in names), {}
    with progress_bar("Reading the submissions"):
        found = find_submissions(roster, names, outputs)
    for unused in found.unused:
        output.note(unused.sentence)
    return tuple(found.bots), found.left_out
