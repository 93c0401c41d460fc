"""What `arena` and `exam` share: some flags, who enters, and where their remarks go."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from tempfile import TemporaryFile

import click

from hackenbush.arena.jobs import Reporter
from hackenbush.arena.mistake_log import MistakeLog
from hackenbush.cli import output
from hackenbush.cli.options import Command, settings_flags
from hackenbush.cli.output_file import explain_write_error, output_path
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.plugins import BotConfig, Roster
from hackenbush.plugins.submissions import find_named, find_submissions

# Any other ending may be that of an entrant, which a forgotten FILE would have overwritten.
_MISTAKES_SUFFIXES = (".jsonl", ".ndjson", ".json", ".txt", ".log")

REPORTER = Reporter(output.note, output.error, output.echo_plugin, progress_bar)

no_solver_option = click.option(
    "--no-solver", is_flag=True, help="A Python plugin's call to the solver is a fault."
)
mistakes_option = click.option(
    "--mistakes", metavar="FILE.jsonl", help="Write every thrown move, and the moves that win."
)


def jobs_option(default: str) -> Callable[[Command], Command]:
    meaning = f"Games at once.  [default: {default}]"
    return click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help=meaning)


def mistakes_path(text: str | None, source: str | None = None) -> Path | None:
    """Return the file that `--mistakes` names, or refuse now one that could not be written."""
    if text is None:
        return None
    path = output_path(text, _MISTAKES_SUFFIXES, source, "--mistakes")
    if not path:
        raise click.UsageError("--mistakes needs a file, since standard output has the result.")
    if path.is_file() or not path.exists():
        with explain_write_error(path):
            TemporaryFile(dir=path.parent).close()
    return path


def report_mistakes(log: MistakeLog | None) -> None:
    """Say where the mistakes are, or raise the error that cut their file short."""
    if log and log.failure:
        with explain_write_error(log.path):
            raise log.failure
    if log and log.is_begun:
        output.note(f"The mistakes are in {log.path}: {log.count:,} in all.")


def find_entrants(
    roster: Roster, names: Sequence[str], min_names: int, outputs: Collection[Path] = ()
) -> tuple[tuple[BotConfig, ...], dict[str, str]]:
    """Return the bots that enter, and the reason for each path that is left out.

    With fewer than `min_names` names, every submission in `--plugin` enters after them. `outputs`
    are the paths that the command writes to.
    """
    if len(names) >= min_names:
        return tuple(find_named(roster, name) for name in names), {}
    with progress_bar("Reading the submissions"):
        found = find_submissions(roster, names, outputs)
    for unused in found.unused:
        output.note(unused.sentence)
    return tuple(found.bots), found.left_out


def flags_by_name(bots: Sequence[BotConfig]) -> dict[str, list[str]]:
    """Return for each bot the flags that give another command the same one.

    A bundled one gets no `--plugin`, where a submission may have its name.
    """
    flags = {}
    for bot in bots:
        assert bot.plugin
        flags[bot.name] = settings_flags(with_plugins=not bot.plugin.bundled)
    return flags
