"""What `arena` and `exam` share: two flags, the submissions that enter unnamed, and notes."""

from collections.abc import Collection, Sequence
from pathlib import Path

import click

from hackenbush.arena.fair_play import describe_exempt
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import TournamentSpec
from hackenbush.cli import output
from hackenbush.plugins import BotConfig, Roster
from hackenbush.plugins.submissions import find_submissions

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Games at once.  [default: a core each]",
)
no_solver_option = click.option(
    "--no-solver", is_flag=True, help="A Python plugin's call to the solver is a fault."
)


def submissions(
    roster: Roster, named: Sequence[str], outputs: Collection[Path] = ()
) -> tuple[list[BotConfig], dict[str, str]]:
    """Return the bots of `find_submissions` and the paths left out, and name what is not used."""
    found = find_submissions(roster, named, outputs)
    for unused in found.unused:
        output.note(unused.sentence)
    return found.bots, found.left_out


def note_on_loading(spec: TournamentSpec, pool: JobPool) -> None:
    """Mention the clashes of names, and the engines that the rules do not cover."""
    engines = [spec.labels[bot] for bot in pool.engines]
    exempt = describe_exempt(engines, no_solver=spec.no_solver, no_learning=spec.no_learning)
    for note in filter(None, (*pool.clashes, exempt)):
        output.note(note)
