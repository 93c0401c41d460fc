"""Installing and removing plugins. One that is broken, or cannot make a move, is not installed."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from hackenbush.files import write_atomically
from hackenbush.messages import did_you_mean, excerpt, sanitize
from hackenbush.plugins import PluginPaths, Roster
from hackenbush.plugins.catalog import (
    APP,
    Plugin,
    is_engine_file,
    is_plugin_file,
    name_key,
    split_file_name,
)
from hackenbush.plugins.discovery import (
    bundled_plugins,
    declared_names,
    installed_packages,
    is_private,
    is_test,
    package_key,
    plugins_at,
    users_plugins,
)
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import InstallError, OptionError, StrategyError, explain_os_error
from hackenbush.plugins.names import build_catalog
from hackenbush.plugins.packages import install_package, uninstall_package
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.positions.notation import parse
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Player

_ARCHIVES = (".whl", ".tar.gz", ".zip")
# Every strategy plays rows.
_TRIAL_POSITION = "oxo/xox"


@dataclass
class Installation:
    """What `install` has done."""

    plugin: Plugin
    """The file in the plugin folder, or the first entry point of the package."""
    strategies: list[str]
    notes: list[str] = field(default_factory=list)
    all_play: bool = True
    """False if a strategy could not be tried, since it needs an option from the config."""
    backup: Path | None = None
    """Where the file that it replaces is kept."""


def is_package(path: Path) -> bool:
    """Tell whether `path` is a package's archive or source folder."""
    is_project = any((path / name).exists() for name in ("pyproject.toml", "setup.py"))
    return is_project or path.name.endswith(_ARCHIVES)


def install(
    source: Path, roster: Roster, backups: Path, group: ProcessGroup, *, editable: bool = False
) -> Installation:
    """Install a plugin's file or package, over any earlier copy. The trial runs in `group`.

    If a `StrategyError` or an `InstallError` is raised, nothing has changed.
    """
    paths = roster.paths
    if source.is_file() and is_plugin_file(source):
        strategies = list(_strategies_of(plugins_at(source)))
        copy = paths.folder / source.name
        # It is the copy that must work, away from the files that lay beside the original.
        with _copy_file(source, copy, backups) as backup:
            (plugin,) = plugins_at(copy)
            done = _try_moves(dict.fromkeys(strategies, plugin), roster, group)
        done.backup = backup
    else:
        with install_package(source, paths.packages, editable=editable) as plugins:
            done = _try_moves(_strategies_of(plugins), roster, group)
    others = [other for other in users_plugins(paths) if other.source != done.plugin.source]
    for name in done.strategies:
        done.notes += [
            f"{other.source} also offers {name}. `plugins list` shows which is used."
            for other in others
            if name_key(name) in declared_names(other)
        ]
    return done


def uninstall(name: str, paths: PluginPaths, backups: Path) -> tuple[Plugin, Path | None]:
    """Remove the plugin of a strategy, file or package. Return it, and its file's backup."""
    plugin = _find_installed(name, paths)
    if plugin.file:
        return plugin, _move_to_backups(plugin.file, backups)
    # A second copy, in the app's environment, would otherwise take its place.
    for copy, *_ in list(installed_packages(paths)):
        if package_key(copy.package) == package_key(plugin.package):
            uninstall_package(copy)
    return plugin, None


def _strategies_of(plugins: Sequence[Plugin]) -> dict[str, Plugin]:
    """Return the plugin of each strategy in `plugins`, or raise the fault of one that is broken."""
    catalog = build_catalog(plugins)
    if catalog.broken:
        broken = catalog.broken[0]
        raise StrategyError(
            "{source} is broken: {reason}\nIt was not installed.",
            source=broken.source,
            reason=broken.reason,
        ).with_details(broken.details)
    return catalog.plugin_of


def _try_moves(plugin_of: dict[str, Plugin], roster: Roster, group: ProcessGroup) -> Installation:
    """Ask each strategy for one move, with the config's options, or raise `StrategyError`."""
    first = next(iter(plugin_of.values()))
    done = Installation(first, list(plugin_of))
    for name, plugin in plugin_of.items():
        runner = SubprocessRunner(roster.bot_from(plugin, name), roster.paths.data, group)
        try:
            runner.choose_first(parse(_TRIAL_POSITION), Player.WHITE, seed=0)
        except OptionError as error:
            done.notes.append(f"{name} cannot play yet. {error}")
            done.all_play = False
        except StrategyError as fault:
            refusal = StrategyError("{fault}\nIt was not installed.", fault=str(fault))
            raise refusal.with_details(fault.details) from None
        finally:
            runner.close()
    return done


@contextmanager
def _copy_file(file: Path, copy: Path, backups: Path) -> Iterator[Path | None]:
    """Copy `file`, and yield the backup of any file that it replaces. An error undoes both."""
    if is_private(file) or is_test(file):
        raise InstallError(
            "A file called {name} would be passed over in the plugin folder. Rename it.",
            name=sanitize(file.name),
        )
    problem = f"{file.name} cannot be copied to {copy.parent}"
    with explain_os_error(problem):
        content = _installed_content(file)
        is_there = copy.is_file() and copy.read_bytes() == content
    if is_there:
        yield None
        return
    # A link is moved too, or the new file would be written over its author's original.
    backup = _move_to_backups(copy, backups) if os.path.lexists(copy) else None
    try:
        with explain_os_error(problem):
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(copy, content)
        yield backup
    except BaseException:
        if copy.is_file():
            copy.unlink()
        if backup:
            shutil.move(backup, copy)
        raise


def _installed_content(file: Path) -> bytes:
    """Return the file's bytes. An engine's copy also records the folder that it came from."""
    if is_engine_file(file):
        return read_engine_file(file).to_toml().encode(errors="replace")
    return file.read_bytes()


def _move_to_backups(file: Path, backups: Path) -> Path:
    """Move `file` away, since it may be its author's only copy. Return its new path."""
    stem, suffix = split_file_name(file.name)
    backup = backups / file.name
    number = 1
    while os.path.lexists(backup):
        number += 1
        backup = backups / f"{stem}-{number}{suffix}"
    with explain_os_error(f"{file} cannot be moved to {backups}"):
        backups.mkdir(parents=True, exist_ok=True)
        shutil.move(file, backup)
    return backup


def _find_installed(name: str, paths: PluginPaths) -> Plugin:
    """Return the user's plugin that has `name` as its file's, package's or strategy's."""
    plugins = users_plugins(paths)
    # The path that it was installed from will do too.
    path = Path(name)
    stem = split_file_name(path.name)[0] if is_plugin_file(path) else path.name
    # These names are tried first, since a broken plugin offers no strategy.
    for plugin in plugins:
        if stem and package_key(stem) in (package_key(plugin.name), package_key(plugin.package)):
            return plugin
    for strategy, plugin in build_catalog(plugins).plugin_of.items():
        if name_key(strategy) == name_key(name):
            return plugin
    if package_key(stem) in (APP, *bundled_plugins()):
        raise InstallError("{name} comes with the app, and stays.", name=excerpt(name))
    choices = [plugin.name for plugin in plugins]
    hint = did_you_mean(name, choices) if choices else "You have installed none."
    raise InstallError("There is no plugin called {name}. {hint}", name=excerpt(name), hint=hint)
