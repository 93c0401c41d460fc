"""`config`: where the file is, a commented start for it, and what is in force."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import click

from hackenbush.cli import output
from hackenbush.cli.options import app_options, config_option, settings_options, shared_flag
from hackenbush.cli.output_file import explain_write_error
from hackenbush.cli.play import app_settings, for_this_terminal
from hackenbush.config import ConfigError, Settings, paths
from hackenbush.config.file import default_config, to_toml
from hackenbush.files import write_atomically
from hackenbush.messages import HackenbushError, sanitize
from hackenbush.plugins.names import find_bot
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import HUMAN


@click.group("config", short_help="Find, start or check the config file.")
@settings_options
def command() -> None:
    """The file is --config, else $HACKENBUSH_CONFIG, else config.toml in your config folder."""


@command.command()
@config_option
def path() -> None:
    """Print where the config file is, or would be."""
    output.echo(paths.config_file(shared_flag("--config")))


@command.command()
@config_option
def init() -> None:
    """Write a config file with every default as a comment. It never overwrites one."""
    file = paths.config_file(shared_flag("--config"))
    if os.path.lexists(file):
        raise ConfigError("{path} exists already, and is left as it is.", path=sanitize(str(file)))
    with explain_write_error(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, default_config())
    output.echo(f"Wrote {file}")


@command.command()
@app_options
@settings_options
def show() -> None:
    """Check the config and its opponents, and print each value in force with its source."""
    settings = for_this_terminal(app_settings({}))
    _check_bots(settings)
    source = sanitize(str(settings.file or "There is no config file."))
    output.echo(f"# {source}\n\n{to_toml(settings)}")


def _check_bots(settings: Settings) -> None:
    """Load each bot that the config names, and raise `ConfigError` with the key of a bad one."""
    roster = settings.roster
    game = settings.game
    keys = {game.white: "game.white", game.black: "game.black"}
    keys |= {name: f"opponents.{name}" for name in settings.presets}
    keys.pop(HUMAN, None)

    def check(name: str) -> None:
        try:
            bot = find_bot(name, roster, group)
            with closing(SubprocessRunner(bot, roster.paths.data, group)) as runner:
                runner.load()
        except HackenbushError as error:
            file = sanitize(str(settings.file or "defaults"))
            raise ConfigError(
                "{path}: {key}: {cause}", path=file, key=keys[name], cause=str(error)
            ) from None

    with ThreadPoolExecutor(4) as pool, ProcessGroup() as group:
        list(pool.map(check, keys))
