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
    """Return the strategies that `--plugin` gives besides those `named`, and the files left out."""
    given = [plugin for path in settings.plugins for plugin in plugins_at(path)]
    offered, broken = inspect_plugins(given, settings.plugin_paths) if given else ({}, ())
    names, problems = [], [(plugin.source, str(plugin.reason)) for plugin in broken]
    for name, plugin in offered.items():
        if name_key(settings.bot(name).strategy) != name_key(name):
            # The preset's strategy would play in its place.
            problems.append((plugin.source, f"the name {name} is already taken by a preset."))
        elif name_key(name) not in map(name_key, named):
            names.append(name)
    left_out: dict[str, str] = {}
    for source, reason in problems:
        output.note(f"{source} is left out: {reason}")
        file = _relative(source)
        left_out[file] = f"{left_out.get(file, '')} {_relative(reason)}".lstrip()
    return names, left_out


def _relative(text: str) -> str:
    """Drop the current folder from the paths in a text, since a report may be published."""
    folder = Path.cwd().resolve()
    return text.replace(f"{folder}{os.sep}", "") if folder.name else text
