"""`hackenbush-tui move`: one strategy's move in one position."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout

import click

from hackenbush.cli import output
from hackenbush.cli.options import PLAYER, current_settings, json_option, settings_options
from hackenbush.cli.position_args import PositionArgs, position_options
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.plugins.loading import import_strategy
from hackenbush.plugins.names import find_bot
from hackenbush.plugins.runner import InProcessRunner, StrategyRunner
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Player


@click.command("move")
@position_options(bare=True)
@click.option(
    "--strategy",
    required=True,
    metavar="NAME",
    help="A strategy, a preset or a plugin's path, perhaps with options: exact:slip=0.1",
)
@click.option("--player", required=True, type=PLAYER, help="The side that it moves for.")
@click.option("--seed", type=int, help="Make its choice repeat.")
@click.option("--in-process", is_flag=True, help="Use no worker, so that breakpoint() works.")
@json_option
@settings_options
def command(
    position: PositionArgs,
    strategy: str,
    player: str,
    seed: int | None,
    in_process: bool,
    as_json: bool,
) -> None:
    """Ask a strategy for its move."""
    roster = current_settings().roster
    start = position.read()
    mover = Player(player)
    bot = find_bot(strategy, roster, typed=True)
    for clash in bot.clashes:
        output.note(clash)
    redirect = _stdout_to_stderr() if in_process and as_json else nullcontext()
    # In this process, the strategy may print or open a debugger, which a bar would overwrite.
    bar = nullcontext() if in_process else progress_bar("Thinking")
    with redirect, bar, ProcessGroup(output.echo_plugin) as group:
        runner: StrategyRunner
        if in_process:
            runner = InProcessRunner(import_strategy(bot), bot, roster.paths.data, contain=True)
        else:
            runner = SubprocessRunner(bot, roster.paths.data, group)
        runner.load()
        if start.moves(mover):
            reply = runner.choose_first(start, mover, seed)
            stone = reply.stone.name
            comment = reply.comment
        else:
            stone = None
            comment = f"{player.title()} has no stone to take."

    if as_json:
        output.echo_json({"move": stone, "comment": comment})
    else:
        output.echo(f"{stone}  {comment}".rstrip() if stone else comment)


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """Keep standard output for the JSON, also from code that writes to the descriptor."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)
