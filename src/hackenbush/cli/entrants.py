"""What `arena` and `exam` share: two flags, the submissions that enter unnamed, and notes."""

from collections.abc import Collection, Iterator, Sequence
from os.path import realpath
from pathlib import Path

import click

from hackenbush.arena.fair_play import describe_exempt
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import TournamentSpec
from hackenbush.cli import output
from hackenbush.config import Settings
from hackenbush.messages import sanitize
from hackenbush.plugins.catalog import ENGINE_SUFFIX, name_key
from hackenbush.plugins.discovery import is_private, plugins_at
from hackenbush.plugins.registry import inspect_plugins

_MISNAMED = "an engine's file must be called NAME.engine.toml."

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
    settings: Settings, named: Sequence[str], outputs: Collection[Path] = ()
) -> tuple[list[str], dict[str, str]]:
    """Return the strategies that `--plugin` gives besides those `named`, and the paths left out.

    `outputs` are the paths that the command writes to, whose folders are no submissions.
    """
    given = [plugin for path in settings.plugins for plugin in plugins_at(path)]
    offered, broken = inspect_plugins(given, settings.plugin_paths) if given else ({}, ())
    names, problems = [], [(plugin.source, str(plugin.reason)) for plugin in broken]
    for name, plugin in offered.items():
        if name_key(settings.bot(name).strategy) != name_key(name):
            # The preset's strategy would play in its place.
            problems.append((plugin.source, f"the name {name} is already taken by a preset."))
        elif name_key(name) not in map(name_key, named):
            names.append(name)
    problems += [problem for path in settings.plugins for problem in unused_in(path, outputs)]
    left_out: dict[str, str] = {}
    for source, reason in problems:
        output.note(f"{source} is left out: {reason}")
        left_out[source] = f"{left_out.get(source, '')} {reason}".lstrip()
    return names, left_out


def unused_in(folder: Path, outputs: Collection[Path] = ()) -> Iterator[tuple[str, str]]:
    """Yield each subfolder and .toml file in a folder of plugins that holds none, and why."""
    folder = Path(realpath(folder))
    used = [Path(realpath(path)) for path in outputs]
    for plugin in plugins_at(folder):
        if plugin.project == folder:
            return
        used += filter(None, (plugin.file, plugin.project))
    for entry in sorted(folder.glob("*")):
        if is_private(entry) or any(path.is_relative_to(realpath(entry)) for path in used):
            continue
        if entry.is_dir():
            yield sanitize(str(entry)), _why_unused(entry)
        elif entry.suffix.lower() == ".toml" and entry not in used and entry.stem != "pyproject":
            yield sanitize(str(entry)), _MISNAMED


def note_on_loading(spec: TournamentSpec, pool: JobPool) -> None:
    """Mention the clashes of names, and the engines that the rules do not cover."""
    engines = [spec.labels[bot] for bot in pool.engines]
    exempt = describe_exempt(engines, no_solver=spec.no_solver, no_learning=spec.no_learning)
    for note in filter(None, (*pool.clashes, exempt)):
        output.note(note)


def _why_unused(folder: Path) -> str:
    reasons = {
        "pyproject.toml": "its pyproject.toml gives no [project.entry-points.hackenbush].",
        f"*/**/*{ENGINE_SUFFIX}": "its .engine.toml file must be at its top, not in a subfolder.",
        "*/**/pyproject.toml": "its pyproject.toml must be at its top, not in a subfolder.",
        "[!_.]*.toml": _MISNAMED,
        "*.py": "a .py file in a subfolder is not imported. Move it up, or if it is an engine, "
        "write a NAME.engine.toml file for it.",
    }
    found = (reason for pattern, reason in reasons.items() if any(folder.glob(pattern)))
    return next(found, "it holds no NAME.engine.toml file and no package.")
