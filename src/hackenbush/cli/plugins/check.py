"""`hackenbush-tui plugins check`."""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill, indent

import click

from hackenbush.arena.contract_check import ContractCheck, ContractError
from hackenbush.arena.counterexample import CounterexampleSearch
from hackenbush.arena.report import describe_mistake, format_duration
from hackenbush.cli import options, output
from hackenbush.cli.entrants import unused_in
from hackenbush.cli.termination import clean_up_on_termination
from hackenbush.config import Settings
from hackenbush.messages import sanitize
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import ENGINE_SUFFIX, FILE_SUFFIXES, Plugin
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.registry import inspect_plugins
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.positions.notation import to_line
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.quoting import shell_command

_SEARCH_MOVES = 500
_SEARCH_SECONDS = 2.0


@click.command()
@click.argument("target", metavar="NAME|PATH")
@click.option("--seed", type=int, default=0, help="Try other positions and other luck.")
@options.settings_options
@click.pass_context
def check(ctx: click.Context, target: str, seed: int) -> None:
    """Play a strategy through the contract.

    That is: legal moves for both colours, in time, on every kind of position that it plays.
    A PATH has a slash or ends in .py or .engine.toml, and need not be installed.
    """
    settings, flags = options.current_settings(), options.settings_flags()
    if "/" in target or os.sep in target or target.endswith(FILE_SUFFIXES) or target in (".", ".."):
        bots, passed = _bots_at(options.existing_path(target), settings)
        flags = ["--plugin", sanitize(target), *flags]
    else:
        bots, passed = [(options.bot_named(settings, target), None)], True
    # What a strategy learns from these games is thrown away.
    with clean_up_on_termination(), TemporaryDirectory(ignore_cleanup_errors=True) as data:
        paths = replace(settings.plugin_paths, data=Path(data))
        for number, (bot, plugin) in enumerate(bots):
            if number or not passed:
                output.echo()
            with ProcessGroup(output.echo_plugin) as group:
                runner = SubprocessRunner(bot, paths, group, plugin=plugin)
                passed &= _check_bot(runner, seed, flags)
    ctx.exit(0 if passed else output.FAILED)


def _bots_at(path: Path, settings: Settings) -> tuple[list[tuple[BotConfig, Plugin | None]], bool]:
    """Return the bots at `path`, and whether all plugins there load, with no clash of names."""
    plugins = plugins_at(path)
    for source, reason in unused_in(path):
        output.note(f"{source} is left out: {reason}")
    if not plugins:
        raise click.UsageError(
            f"{sanitize(str(path))} holds no .py file, no .engine.toml file, and no pyproject.toml "
            "with [project.entry-points.hackenbush]."
        )
    offered, broken = inspect_plugins(plugins, settings.plugin_paths, output.echo_plugin)
    for failure in broken:
        _print_failure(f"{failure.source}: {failure.reason}", failure.details)
    if broken and _may_be_an_engine(path):
        command = ["python3", path.name] if path.suffix == ".py" else [f"./{path.name}"]
        output.echo(f"If it is an engine, check a file {path.stem}{ENGINE_SUFFIX} beside it, with:")
        output.echo(f"    command = {json.dumps(command, ensure_ascii=False)}")
    return [(bot_of(name, settings), plugin) for name, plugin in offered.items()], not broken


def _may_be_an_engine(path: Path) -> bool:
    """Tell whether `path` is a program that makes no attempt to be a Python plugin."""
    with suppress(OSError):
        return path.suffix != ".toml" and not re.search(b"hookimpl|Strategy", path.read_bytes())
    return False


def bot_of(strategy: str, settings: Settings) -> BotConfig:
    """Return the bot that plays `strategy` under its own name, with the config's options."""
    bot = settings.bot(strategy)
    if bot.strategy.lower() != strategy.lower():  # A preset of another strategy has its name.
        return BotConfig(strategy, strategy, {}, settings.game.seconds_per_move)
    return bot


def _check_bot(runner: SubprocessRunner, seed: int, flags: list[str]) -> bool:
    name, contract = sanitize(runner.bot.name), ContractCheck(runner, seed)
    try:
        output.echo(f"Checking {name} ({runner.load().source})")
        for clash in runner.clashes():
            output.note(clash)
        contract.remarks += [text[0].upper() + text[1:] for text in runner.unknown_hooks()]
        for stage, summary in contract.stages():
            _print_pass(stage, summary)
    except StrategyError as error:
        _print_failure(f"{name}: {error.cause}", error.details)
        return False
    except ContractError as failure:
        _print_failure(f"{name}: {failure.error.cause}", failure.error.details)
        _print_position(failure, name, flags)
        return False
    _print_strength(contract, flags)
    click.secho(f"{name} passes.", fg="green", bold=True)
    return True


def _print_position(failure: ContractError, name: str, flags: list[str]) -> None:
    text, player = to_line(failure.position), failure.player.value
    again = "move", text, "--strategy", name, "--player", player, "--seed", str(failure.seed)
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
    if not thrown:
        return
    known = sorted(contract.mistakes, key=lambda mistake: mistake.size)[:3]
    search = CounterexampleSearch(contract.runner, contract.seed, _SEARCH_MOVES, _SEARCH_SECONDS)
    if mistake := search.run("rows", known).mistake:
        sentence, *command = describe_mistake(mistake, sanitize(bot.name), flags)
        output.echo("\n    ".join([f"Its smallest mistake: {sentence}", *command]))


def _print_pass(stage: str, summary: str) -> None:
    click.echo(f"  {click.style('ok', 'green')}  {stage:<8} {summary}")


def _print_failure(sentence: str, details: str) -> None:
    click.echo(f"{click.style('FAILED', 'red', bold=True)}  ", nl=False)
    output.echo(sentence)
    if details:
        output.echo(indent(details, "    "))
