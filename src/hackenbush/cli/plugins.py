"""`hackenbush-tui plugins`: list, write, check, install and remove strategies."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill, indent

import click

from hackenbush.arena.contract_check import ContractCheck
from hackenbush.arena.report import format_duration
from hackenbush.cli import options, output
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.cli.termination import clean_up_on_termination
from hackenbush.config.paths import data_folder
from hackenbush.config.settings import BUNDLED_STRATEGIES
from hackenbush.messages import sanitize
from hackenbush.plugins import BotConfig, Roster
from hackenbush.plugins import install as installer
from hackenbush.plugins.catalog import Catalog, StrategyInfo, is_plugin_file, kinds_played, name_key
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.entrants import is_path, split_entrant
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.names import build_catalog, find_bot, scan_plugins
from hackenbush.plugins.scaffold import create_plugin
from hackenbush.plugins.submissions import engine_advice, unused_in
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.positions.notation import to_line
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.quoting import shell_command
from hackenbush.rules import KINDS


@click.group("plugins")
@options.settings_options
def command() -> None:
    """List, write, check and install strategies."""


@command.command()
@click.argument("name")
@click.option("--single-file", is_flag=True, help="Write NAME.py instead of a package.")
def new(name: str, single_file: bool) -> None:
    """Write a working strategy to start from, in ./NAME/."""
    for file in create_plugin(name, Path(), single_file=single_file):
        output.echo(f"Wrote {file}")
    path = f"{name}.py" if single_file else f"./{name}"
    output.echo("\nChange its choose(), and then:")
    for line in (
        f"plugins check {path}",
        f"arena {name.lower()} greedy --plugin {path}",
        f"--white {name.lower()} --plugin {path}",
        f"plugins install {path}",
    ):
        output.echo(f"    hackenbush-tui {line}")


@command.command("list")
@options.json_option
@options.config_option
@options.plugin_option
def list_(as_json: bool) -> None:
    """Show every strategy, and every plugin that is broken."""
    roster = options.current_settings().roster
    with progress_bar("Loading the plugins"), ProcessGroup() as group:
        catalog = _bundled_first(scan_plugins(roster.paths, group))
    if as_json:
        output.echo_json(_json_entries(catalog))
    else:
        _print_catalog(catalog, roster)


@command.command()
@click.argument("target", metavar="NAME|PATH")
@click.option("--seed", type=int, default=0, help="Try other positions and other luck.")
@options.settings_options
@click.pass_context
def check(ctx: click.Context, target: str, seed: int) -> None:
    """Play a strategy through the contract.

    That is: legal moves for both colours, in time, on every kind of position that it plays.
    A PATH has a slash or ends in .py or .engine.toml, and need not be installed.
    """
    roster = options.current_settings().roster
    flags = options.settings_flags()
    _base, typed_options = split_entrant(target)
    if is_path(target) and not typed_options:
        bots, passed = _bots_at(options.existing_path(target), roster)
        flags = ["--plugin", sanitize(target), *flags]
    else:
        bots = [find_bot(target, roster, typed=True)]
        passed = True
    # What a strategy learns from these games is thrown away.
    with clean_up_on_termination(), TemporaryDirectory(ignore_cleanup_errors=True) as data:
        for number, bot in enumerate(bots):
            if number or not passed:
                output.echo()
            bar = progress_bar("Checking", prints_results=True)
            with bar, ProcessGroup(output.echo_plugin) as group:
                passed &= _check_bot(SubprocessRunner(bot, Path(data), group), seed, flags)
    ctx.exit(0 if passed else output.FAILED)


@command.command()
@click.argument("path")
@click.option(
    "--editable", "-e", is_flag=True, help="Run a package from its folder, edits and all."
)
@options.config_option
@options.seconds_option("How long the strategy may think about its trial move.")
def install(path: str, editable: bool) -> None:
    """Install a .py file, an .engine.toml file, or a package's folder or wheel."""
    source = options.existing_path(path)
    if source.is_file() and editable:
        raise click.UsageError("--editable is for a package's folder. For a file, use --plugin.")
    if installer.is_package(source):
        output.echo(f"Installing {source} ...")
    elif not (source.is_file() and is_plugin_file(source)):
        raise click.UsageError(
            f"{sanitize(path)} is not a .py file, a NAME.engine.toml file, a wheel, "
            "or a folder with a pyproject.toml."
        )
    roster = _installed_roster()
    bar = progress_bar("Installing")
    with clean_up_on_termination(), bar, ProcessGroup(output.echo_plugin) as group:
        done = installer.install(source, roster, _backup_folder(), group, editable=editable)
    for note in done.notes:
        output.note(note)
    verb = "Installed" if done.all_play else "Added"
    if done.plugin.file:
        output.echo(f"{verb} {done.plugin.file}")
    else:
        output.echo(f"{verb} the package {done.plugin.package} {done.plugin.version}.")
    if done.backup:
        output.echo(f"The file that it replaces is kept as {done.backup}")
    for name in done.strategies:
        output.echo(f"Play against it: {shell_command('--white', name)}")


@command.command()
@click.argument("name")
def uninstall(name: str) -> None:
    """Remove a plugin, by its strategy's, file's or package's name."""
    plugin, backup = installer.uninstall(name, _installed_roster().paths, _backup_folder())
    if backup:
        output.echo(f"Removed {plugin.source}\nA copy is kept as {backup}")
    else:
        output.echo(f"Uninstalled the package {plugin.package}.")


def _installed_roster() -> Roster:
    """Return the roster without the plugins of `--plugin`."""
    return replace(options.current_settings(), plugins=()).roster


def _backup_folder() -> Path:
    return data_folder() / "removed-plugins"


def _bundled_first(catalog: Catalog) -> Catalog:
    """Put the user's own strategies last, where a terminal still shows them."""
    bundled = [name for name in BUNDLED_STRATEGIES if name in catalog.strategies]
    strategies = {name: catalog.strategies[name] for name in (*bundled, *catalog.strategies)}
    return replace(catalog, strategies=strategies)


def _json_entries(catalog: Catalog) -> list[object]:
    working = [
        asdict(info) | {"plays": kinds_played(info.plays), "error": None}
        for info in catalog.strategies.values()
    ]
    blank = {"description": "", "version": "", "plays": [], "options": []}
    broken = [
        {"name": plugin.name, "source": plugin.source, **blank, "error": str(plugin.reason)}
        for plugin in catalog.broken
    ]
    return [*working, *broken]


def _print_catalog(catalog: Catalog, roster: Roster) -> None:
    for info in catalog.strategies.values():
        origin = f"{info.source} {info.version}".strip()
        click.echo(f"{click.style(info.name, bold=True)}  ({origin})")
        for line in _strategy_lines(info, roster):
            output.echo(f"    {sanitize(line)}")
    for broken in catalog.broken:
        click.echo(f"{click.style(broken.name, 'red', bold=True)}  ({broken.source})")
        output.echo(f"    Broken: {broken.reason}")
    output.echo(f"\nYour plugin folder is {roster.paths.folder}")


def _strategy_lines(info: StrategyInfo, roster: Roster) -> list[str]:
    """Describe a strategy, its options, and the presets that play it."""
    lines = [info.description] if info.description else []
    kinds = kinds_played(info.plays)
    if kinds != KINDS:
        lines.append(f"Plays only {', '.join(kinds)}.")
    for option in info.options:
        default = "" if option.default is None else f" = {_shown(option.default)}"
        lines.append(f"option {option.name}: {option.type}{default}")
        if option.description:
            lines.append(f"    {option.description}")
    for preset in map(roster.preset, roster.presets):
        if name_key(preset.strategy) == name_key(info.name) and preset.name != preset.strategy:
            settings = [f"{key} = {_shown(value)}" for key, value in preset.options.items()]
            lines.append(f"preset {preset.name}: {', '.join(settings) or 'as it comes'}")
    return lines


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _bots_at(path: Path, roster: Roster) -> tuple[list[BotConfig], bool]:
    """Return the bots at `path`, and whether all plugins there load, with no clash of names."""
    plugins = plugins_at(path)
    for unused in unused_in(path):
        output.note(unused.sentence)
    if not plugins:
        raise click.UsageError(
            f"{sanitize(str(path))} holds no .py file, no .engine.toml file, and no pyproject.toml "
            "with [project.entry-points.hackenbush]."
        )
    with progress_bar("Loading the plugins"), ProcessGroup(output.echo_plugin) as group:
        catalog = build_catalog(plugins, group)
    for broken in catalog.broken:
        _print_failure(f"{broken.source}: {broken.reason}", broken.details)
    if catalog.broken:
        for line in engine_advice(path):
            output.echo(line)
    bots = [roster.bot_from(plugin, name) for name, plugin in catalog.plugin_of.items()]
    return bots, not catalog.broken


def _check_bot(runner: SubprocessRunner, seed: int, flags: list[str]) -> bool:
    """Print each stage of the check as it passes, and then the verdict. Return the verdict."""
    name = sanitize(runner.bot.name)
    contract = ContractCheck(runner, seed)
    try:
        output.echo(f"Checking {name} ({runner.load().source})")
        for clash in runner.bot.clashes:
            output.note(clash)
        contract.remarks += [text[0].upper() + text[1:] for text in runner.unknown_hooks()]
        for stage, summary in contract.stages():
            _print_pass(stage, summary)
    except StrategyError as error:
        _print_failure(f"{name}: {error.cause}", error.details)
        _print_position(error, name, flags)
        return False
    _print_strength(contract, flags)
    click.secho(f"{name} passes.", fg="green", bold=True)
    return True


def _print_position(error: StrategyError, name: str, flags: list[str]) -> None:
    """Print the command that repeats a fault, if it came in a game."""
    if error.position is None or error.player is None:
        return
    text = to_line(error.position)
    player = error.player.value
    again = ["move", text, "--strategy", name, "--player", player, "--seed", str(error.seed)]
    output.echo(f"It was {player.title()} in {text}. To ask it again:")
    output.echo(f"    {shell_command(*again, *flags)}")


def _print_strength(contract: ContractCheck, flags: list[str]) -> None:
    bot = contract.runner.bot
    slowest = format_duration(contract.slowest)
    _print_pass("time", f"its slowest move took {slowest}, of {bot.seconds:g} s allowed")
    for remark in contract.remarks:
        output.echo(fill(f"Remark: {remark}", 78, subsequent_indent="    "))
    thrown = len(contract.mistakes)
    share = thrown / max(1, contract.chances)
    output.echo(f"It threw away {thrown} of {contract.chances} won positions ({share:.0%}).")
    mistake = contract.smallest_mistake()
    if mistake:
        sentence, *again = mistake.describe(sanitize(bot.name), flags)
        output.echo("\n    ".join([f"Its smallest mistake: {sentence}", *again]))


def _print_pass(stage: str, summary: str) -> None:
    click.echo(f"  {click.style('ok', 'green')}  {stage:<8} {summary}")


def _print_failure(sentence: str, details: str) -> None:
    click.echo(f"{click.style('FAILED', 'red', bold=True)}  ", nl=False)
    output.echo(sentence)
    if details:
        output.echo(indent(details, "    "))
