"""`hackenbush-tui` itself: the app's flags, the commands, and the exit status."""

import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

from hackenbush.cli import output
from hackenbush.cli.options import (
    PLAYER,
    accept_settings_options,
    app_options,
    repeated_flags,
    settings_options,
)
from hackenbush.cli.position_args import position_options
from hackenbush.messages import HackenbushError, excerpt

# Where in `cli` each command is, and its summary. With these here, --help imports no command.
_COMMANDS = {
    "solve": ("solve:command", "Print a position's value and winner."),
    "draw": ("draw:command", "Write a position's picture as SVG or TikZ."),
    "move": ("move:command", "Ask a strategy for its move."),
    "campaign": ("course:campaign", "Open the campaign, or list its stages."),
    "puzzle": ("course:puzzle", "Open a puzzle, or print one."),
    "lesson": ("course:lesson", "Open a lesson file, or prove it."),
    "worksheet": ("worksheet:command", "Write exercises and their key, as HTML or LaTeX."),
    "progress": ("progress:command", "Print your record, or a table of a class's."),
    "host": ("live:host", "Invite a friend to a live game."),
    "join": ("live:join", "Accept an invitation to a live game."),
    "serve": ("serve:command", "Run the app in a browser."),
    "exam": ("exam:command", "Rate strategies on the rated puzzles, or the hard ones."),
    "arena": ("arena:command", "Rank strategies by a round robin, and find their mistakes."),
    "positions": (
        "positions:command",
        "Print the arena's positions or all of a size, or solve them.",
    ),
    "plugins": ("plugins:command", "List, write, check and install strategies."),
    "config": ("config:command", "Find, start or check the config file."),
}
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _LazyGroup(click.Group):
    """The root command. It imports a subcommand when it runs, and sets the exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            return _load_command(cmd_name)
        if ctx.resilient_parsing:
            return None
        # Click would suggest only the commands that it has loaded.
        unknown = click.NoSuchCommand(excerpt(cmd_name), possibilities=_COMMANDS)
        raise click.UsageError(
            f"{unknown.format_message()} To play a position, write --position before it.", ctx
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["arguments"] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Caught here, since click would turn both into exit 1, which means a failed strategy.
        try:
            try:
                for flag in repeated_flags(ctx, ctx.meta["arguments"]):
                    output.note(f"{flag} was given more than once, and only the last one counts.")
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            output.discard_the_rest()
            ctx.exit(_PIPE_CLOSED)
        except HackenbushError as error:
            output.error(error)
            ctx.exit(_exit_status(error))
        except OSError as error:
            output.discard_the_rest()
            output.error(error)
            ctx.exit(2)


def _load_command(name: str) -> click.Command:
    place, summary = _COMMANDS[name]
    command: click.Command = resolve_name(f"hackenbush.cli.{place}")
    command.short_help = summary  # A shell's completion shows it.
    accept_settings_options(command)
    return command


def _exit_status(error: HackenbushError) -> int:
    from hackenbush.plugins.errors import StrategyError
    from hackenbush.solver import OutOfTimeError

    if isinstance(error, StrategyError):
        return output.FAILED
    return output.OUT_OF_TIME if isinstance(error, OutOfTimeError) else 2


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@position_options(bare=False)
@click.option("--white", metavar="NAME", help="Who plays White: human, or an opponent.")
@click.option("--black", metavar="NAME", help="Who plays Black: human, or an opponent.")
@click.option("--first", type=PLAYER, help="Who moves first.")
@click.option("--seed", type=int, help="Make the AIs repeat their games.")
@click.option("--resume", is_flag=True, help="Go back to the screen that you left.")
@click.option("--rated", is_flag=True, help="Play a rated game.")
@click.option("--load", type=click.Path(path_type=Path), metavar="FILE", help="Open a saved game.")
@app_options
@settings_options
@click.version_option(package_name="hackenbush-tui", message="%(package)s %(version)s")
@click.pass_context
def root(ctx: click.Context, /, **flags: Any) -> None:
    """Play, solve and learn Hackenbush. Without a command, it opens the game."""
    if ctx.invoked_subcommand is None:
        from hackenbush.cli.play import play

        play(**flags)
        return
    position = flags.pop("position")
    flags |= {"position": position.text, "file": position.file, "ground": position.ground}
    for name, value in flags.items():
        if value is not None and value is not False:
            raise click.UsageError(f"--{name} must not stand before {ctx.invoked_subcommand}.")
