"""Installing and removing plugins. One that is broken, or cannot make a move, is not installed.

A file is copied to the plugin folder. A package gets a folder of its own in the user's data, which
also holds its requirements. So it outlasts an upgrade of the app, and can change nothing that the
app or another plugin needs.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import Distribution, distributions, requires, version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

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
    plugins_in_site,
    users_plugins,
)
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import InstallError, OptionError, StrategyError, explain_os_error
from hackenbush.plugins.loading import PYTHON_VERSION, PYTHON_VERSION_FILE
from hackenbush.plugins.names import build_catalog
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.positions.notation import parse
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Player

_ARCHIVES = (".whl", ".tar.gz", ".zip")
# Every strategy plays rows.
_TRIAL_POSITION = "oxo/xox"

_APP_MODULES = ("hackenbush", "hackenbush_strategies")
_PIP_FLAGS = ["--disable-pip-version-check", "--no-input"]
_OUTPUT_LINES_SHOWN = 30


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
        with _install_package(source, paths.packages, editable=editable) as plugins:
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
            _uninstall_package(copy)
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


@contextmanager
def _install_package(source: Path, folder: Path, *, editable: bool) -> Iterator[list[Plugin]]:
    """Install a package's folder or archive in `folder`, and yield its plugins to be tried.

    It takes the place of an earlier copy only once the block has ended without an error.
    """
    with _scratch_folder(folder) as scratch:
        site = scratch / "new"
        # As a URL, since the installers read a path such as hw[1] as hw with an extra.
        url = source.resolve().as_uri()
        flags = ["--editable"] if editable else []
        _run("install", "--no-deps", "--target", str(site), *flags, url)
        package = next(iter(distributions(path=[str(site)])))
        name = sanitize(package.name)
        requirements = _missing_requirements(package)
        if requirements:
            _run("install", "--target", str(site), "--", *requirements)
        _refuse_a_second_app(name, site)
        plugins = plugins_in_site(site, name)
        if not plugins:
            raise InstallError(
                "{package} was not installed, since it is no plugin: its pyproject.toml needs a "
                'table [project.entry-points.hackenbush], with a line such as mine = "its_module".',
                package=name,
            )
        write_atomically(site / PYTHON_VERSION_FILE, PYTHON_VERSION)
        yield plugins
        with explain_os_error(f"{name} cannot be installed in {folder}"):
            target = folder / package_key(name)
            if target.exists():
                target.rename(scratch / "old")
            site.rename(target)


def _uninstall_package(plugin: Plugin) -> None:
    """Remove the plugin's package from its own folder, or else from the app's environment."""
    if not plugin.site:
        _run("uninstall", "--", plugin.package)
        return
    with (
        _scratch_folder(plugin.site.parent) as scratch,
        explain_os_error(f"{plugin.site} cannot be removed"),
    ):
        plugin.site.rename(scratch / "old")


@contextmanager
def _scratch_folder(folder: Path) -> Iterator[Path]:
    """Yield a temporary folder in `folder`, where the search for plugins passes it over."""
    with explain_os_error(f"{folder} cannot be written"):
        folder.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=".", dir=folder, ignore_cleanup_errors=True)
    with scratch:
        yield Path(scratch.name)


def _missing_requirements(package: Distribution) -> list[str]:
    """List the package's requirements, but for those that the app and its own requirements meet."""
    ours = {APP} | {package_key(needed.name) for needed in _in_force(requires(APP))}
    missing = []
    for needed in _in_force(package.requires):
        key = package_key(needed.name)
        is_met = key in ours and needed.specifier.contains(version(key), prereleases=True)
        if key == APP and not is_met:
            raise InstallError(
                "{name} was not installed: it requires {needed}, and this is version {version}.",
                name=sanitize(package.name),
                needed=sanitize(str(needed)),
                version=version(APP),
            )
        if key != APP and (needed.extras or needed.url or not is_met):
            missing.append(str(needed))
    return missing


def _in_force(lines: list[str] | None) -> list[Requirement]:
    """Parse requirements, and leave out those of extras and of other platforms."""
    requirements = map(Requirement, lines or [])
    return [one for one in requirements if not one.marker or one.marker.evaluate({"extra": ""})]


def _refuse_a_second_app(name: str, site: Path) -> None:
    """Refuse a package that has the app's name or modules, which could never be imported."""
    modules = {entry.name.lower().removesuffix(".py") for entry in site.iterdir()}
    if package_key(name) == APP or modules.intersection(_APP_MODULES):
        raise InstallError(
            "{name} was not installed: it would take the place of {app} itself. "
            "Give the package and its modules names of their own.",
            name=name,
            app=APP,
        )


def _installer(action: str) -> tuple[str, list[str]]:
    """Return the name and the command of an installer. Environments made by uv have no pip."""
    pip_arguments = [action, *_PIP_FLAGS]
    if action == "uninstall":
        pip_arguments.append("--yes")
    if find_spec("pip"):
        return "pip", [sys.executable, "-P", "-m", "pip", *pip_arguments]
    uv = shutil.which(os.environ.get("UV", "uv")) or shutil.which("uv")
    if uv:
        return "uv", [uv, "pip", action, "--python", sys.executable]
    # The pip that comes with Python runs straight from its wheel.
    for wheel in Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled").glob("pip-*.whl"):
        return "pip", [sys.executable, "-P", str(wheel / "pip"), *pip_arguments]
    raise InstallError(
        "The app's environment, {home}, has no pip, and uv is not on the PATH. Install either.",
        home=sanitize(sys.prefix),
    )


def _run(action: str, *arguments: str) -> None:
    """Run pip or uv. If it fails, raise `InstallError` with the end of what it printed."""
    tool, command = _installer(action)
    done = subprocess.run(
        [*command, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        # pip refuses --target if the user's own config says to install with --user.
        env=os.environ | {"NO_COLOR": "1", "PIP_USER": "0"},
    )
    if done.returncode:
        last_lines = done.stdout.splitlines()[-_OUTPUT_LINES_SHOWN:]
        error = InstallError("{tool} failed, for the reason above.", tool=tool)
        error.details = sanitize("\n".join(last_lines), lines=True)
        raise error
