"""`config`: where the file is, a commented start for it, and what is in force."""

import os
from dataclasses import replace

import click

from hackenbush.cli import output
from hackenbush.cli.options import (
    app_options,
    config_option,
    current_settings,
    settings_options,
    shared_flag,
)
from hackenbush.cli.output_file import explain_write_error
from hackenbush.cli.play import app_settings, for_this_terminal
from hackenbush.config import ConfigError, paths
from hackenbush.config.file import default_config, to_toml
from hackenbush.config.opponents import check_opponents
from hackenbush.files import write_atomically
from hackenbush.messages import sanitize


@click.group("config")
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
    presets = check_opponents(current_settings())
    settings = replace(for_this_terminal(app_settings({})), presets=presets)
    source = sanitize(str(settings.file or "There is no config file."))
    output.echo(f"# {source}\n\n{to_toml(settings)}")
