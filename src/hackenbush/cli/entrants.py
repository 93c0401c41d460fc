"""What `arena` and `exam` share: two flags, and the submissions that enter unnamed."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from hackenbush.bots.registry import inspect_plugins
from hackenbush.cli import output
from hackenbush.config import Settings
from hackenbush.plugins.catalog import name_key
from hackenbush.plugins.discovery import plugins_at

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Games at once.  [default: a core each]",
)
no_solver_option = click.option(
    "--no-solver", is_flag=True, help="A plugin's call to the solver is a fault."
)


def submissions(settings: Settings, named: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Return the strategies that `--plugin` gives besides those `named`, and the broken files."""
    given = [plugin for path in settings.plugins for plugin in plugins_at(path)]
    offered, broken = inspect_plugins(given, settings.plugin_paths) if given else ({}, ())
    left_out: dict[str, str] = {}
    for plugin in broken:
        output.note(f"{plugin.source} is left out: {plugin.reason}")
        name, reason = _relative(plugin.source), _relative(str(plugin.reason))
        left_out[name] = f"{left_out.get(name, '')} {reason}".lstrip()
    return [name for name in offered if name_key(name) not in map(name_key, named)], left_out


def _relative(text: str) -> str:
    """Drop the current folder from the paths in a text, since a report may be published."""
    folder = Path.cwd().resolve()
    return text.replace(f"{folder}{os.sep}", "") if folder.name else text
