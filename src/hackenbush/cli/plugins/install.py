"""`hackenbush-tui plugins install` and `plugins uninstall`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import click

from hackenbush.cli import output
from hackenbush.cli.options import current_settings, existing_path, settings_options
from hackenbush.cli.plugins.check import bot_of
from hackenbush.config import Settings
from hackenbush.config.paths import data_folder
from hackenbush.messages import details_of, did_you_mean, excerpt, sanitize
from hackenbush.plugins import PluginPaths
from hackenbush.plugins import install as installer
from hackenbush.plugins.catalog import ENGINE_SUFFIX, FILE_SUFFIXES, Plugin, name_key
from hackenbush.plugins.discovery import is_named, plugins_at
from hackenbush.plugins.errors import AuthoringError, OptionError, StrategyError
from hackenbush.plugins.registry import build_catalog, clashes, inspect_plugins, list_plugins
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.positions.notation import parse
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.quoting import shell_command
from hackenbush.rules import Player


@click.command()
@click.argument("path")
@click.option(
    "--editable", "-e", is_flag=True, help="Run a package from its folder, edits and all."
)
@settings_options
def install(path: str, editable: bool) -> None:
    """Install a .py file, an .engine.toml file, or a package's folder or wheel."""
    source, settings = existing_path(path), replace(current_settings(), plugins=())
    if source.is_file() and editable:
        raise click.UsageError("--editable is for a package's folder. For a file, use --plugin.")
    if source.is_file() and source.name.endswith(FILE_SUFFIXES):
        offered = _install_file(source, settings)
    elif source.name.endswith(installer.ARCHIVES) or any(
        (source / name).exists() for name in ("pyproject.toml", "setup.py")
    ):
        offered = _install_package(source, settings, editable)
    else:
        raise click.UsageError(
            f"{sanitize(path)} is not a .py file, a NAME.engine.toml file, a wheel, "
            "or a folder with a pyproject.toml."
        )
    installed = list_plugins(settings.plugin_paths)
    others = [p for p in installed if not (p.file and p.file.name == source.name)]
    for name, plugin in offered.items():
        for other in clashes(name, plugin, others):
            output.note(f"{other.source} also offers {name}. `plugins list` shows which is used.")
        output.echo(f"Play against it: {shell_command('--white', name)}")


@click.command()
@click.argument("name")
@settings_options
def uninstall(name: str) -> None:
    """Remove a plugin, by its strategy's, file's or package's name."""
    plugin = _find_installed(name, replace(current_settings().plugin_paths, extra=()))
    if plugin.file:
        kept = installer.remove_file(plugin.file, _backup_folder())
        output.echo(f"Removed {plugin.source}\nA copy is kept as {kept}")
    else:
        installer.uninstall_package(plugin.package)
        output.echo(f"Uninstalled the package {plugin.package}.")


def _install_file(file: Path, settings: Settings) -> dict[str, Plugin]:
    paths, advice = settings.plugin_paths, "It was not installed."
    offered, copy = _check_plugins(plugins_at(file), paths, advice), paths.folder / file.name
    with installer.install_file(file, paths.folder, _backup_folder()) as kept:
        # It is the copy that must work, away from the files that lay beside the original.
        plays = _try_moves(dict.fromkeys(offered, *plugins_at(copy)), settings, advice)
    output.echo(f"{'Installed' if plays else 'Added'} {copy}")
    if kept:
        output.echo(f"The file that it replaces is kept as {kept}")
    return offered


def _install_package(path: Path, settings: Settings, editable: bool) -> dict[str, Plugin]:
    paths = settings.plugin_paths
    output.echo(f"Installing {path} ...")
    package = installer.install_package(path, editable=editable)
    new = [plugin for plugin in list_plugins(paths) if plugin.package == package]
    if not new:
        raise AuthoringError(
            "{package} was installed, but is no plugin: its pyproject.toml needs a table "
            '[project.entry-points.hackenbush], with a line such as mine = "its_module".',
            package=package,
        )
    undo = shell_command("plugins", "uninstall", package)
    advice = f"Mend it and install it again, or run: {undo}"
    offered = _check_plugins(new, paths, advice)
    plays = _try_moves(offered, settings, advice)
    output.echo(f"{'Installed' if plays else 'Added'} the package {package} {new[0].version}.")
    if warning := installer.reinstall_warning():
        output.note(warning)
    return offered


def _check_plugins(new: Sequence[Plugin], paths: PluginPaths, advice: str) -> dict[str, Plugin]:
    """Return the strategies that `new` offers. Exit if one is broken or has a reserved name."""
    offered, broken = inspect_plugins(new, paths)
    for plugin in broken:
        _fail(f"{plugin.source} is broken: {plugin.reason}", plugin.details, advice)
    return offered


def _try_moves(offered: Mapping[str, Plugin], settings: Settings, advice: str) -> bool:
    """Ask each strategy for one move, on rows, which they all play. Exit if one fails.

    False if one cannot be asked until the config is changed, which is no fault of the plugin's.
    """
    all_play = True
    for name, plugin in offered.items():
        bot = bot_of(name, settings)
        try:
            with ProcessGroup(output.echo_plugin) as group:
                runner = SubprocessRunner(bot, settings.plugin_paths, group, plugin=plugin)
                runner.choose_first(parse("oxo/xox"), Player.WHITE, seed=0)
        except OptionError as error:
            output.note(f"{name} cannot play yet. {error}")
            all_play = False
        except StrategyError as error:
            _fail(str(error), details_of(error), advice)
    return all_play


def _fail(sentence: str, details: str, advice: str) -> NoReturn:
    if details:
        click.echo(details, err=True)
    click.echo(f"Error: {sentence}\n{advice}", err=True)
    raise click.exceptions.Exit(output.FAILED)


def _find_installed(name: str, paths: PluginPaths) -> Plugin:
    plugins = list_plugins(paths)
    # The path that it was installed from will do too.
    word = Path(name).name.removesuffix(".py").removesuffix(ENGINE_SUFFIX)
    # File and package names are tried first, since a broken plugin offers no strategy.
    found = [p for p in plugins if is_named(p, word) or is_named(replace(p, name=p.package), word)]
    found = found if word else []
    if all(plugin.is_fallback for plugin in found):
        with ProcessGroup() as group:
            plugin_of = build_catalog(plugins, group).plugin_of
        found += [p for known, p in plugin_of.items() if name_key(known) == name_key(name)]
    if removable := [plugin for plugin in found if not plugin.bundled]:
        return removable[0]
    if found:
        raise AuthoringError("{name} comes with the app, and stays.", name=excerpt(name))
    choices = [plugin.name for plugin in plugins if not plugin.bundled]
    hint = did_you_mean(name, choices) if choices else "You have installed none."
    raise AuthoringError("There is no plugin called {name}. {hint}", name=excerpt(name), hint=hint)


def _backup_folder() -> Path:
    return data_folder() / "removed-plugins"
