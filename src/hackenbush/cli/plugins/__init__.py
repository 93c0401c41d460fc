"""`hackenbush-tui plugins`: the group, with its commands `new` and `list`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from hackenbush.cli import output
from hackenbush.cli.options import current_settings, json_option, settings_options
from hackenbush.cli.plugins import check, install
from hackenbush.config import Settings
from hackenbush.messages import sanitize
from hackenbush.plugins.catalog import Catalog, kinds_played
from hackenbush.plugins.registry import scan_plugins
from hackenbush.plugins.scaffold import create_plugin
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import KINDS


@click.group("plugins", commands=[check.check, install.install, install.uninstall])
@settings_options
def command() -> None:
    """List, write, check and install strategies."""


@command.command()
@click.argument("name")
@click.option("--single-file", is_flag=True, help="Write NAME.py instead of a package.")
@settings_options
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
@json_option
@settings_options
def list_(as_json: bool) -> None:
    """Show every strategy, and every plugin that is broken."""
    settings = current_settings()
    with ProcessGroup() as group:
        catalog = scan_plugins(settings.plugin_paths, group)
    if as_json:
        output.echo_json(_json_entries(catalog))
    else:
        _print_catalog(catalog, settings)


def _json_entries(catalog: Catalog) -> list[dict[str, object]]:
    entries = [
        asdict(info) | {"plays": kinds_played(info.plays), "error": None}
        for info in catalog.strategies.values()
    ]
    blank = {"description": "", "version": "", "plays": [], "options": []}
    return entries + [
        {"name": broken.name, "source": broken.source, **blank, "error": str(broken.reason)}
        for broken in catalog.broken
    ]


def _print_catalog(catalog: Catalog, settings: Settings) -> None:
    for info in catalog.strategies.values():
        lines = [info.description] if info.description else []
        if (kinds := kinds_played(info.plays)) != KINDS:
            lines.append(f"Plays only {', '.join(kinds)}.")
        for option in info.options:
            default = "" if option.default is None else f" = {_toml(option.default)}"
            lines.append(f"option {option.name}: {option.type}{default}")
            if option.description:
                lines.append(f"    {option.description}")
        lines += [
            f"preset {name}: "
            + (", ".join(f"{k} = {_toml(v)}" for k, v in preset.options.items()) or "as it comes")
            for name, preset in settings.presets.items()
            if preset.strategy == info.name.lower() != name
        ]
        origin = f"{info.source} {info.version}".strip()
        click.echo(f"{click.style(info.name, bold=True)}  ({origin})")
        for line in lines:
            output.echo(f"    {sanitize(line)}")
    for broken in catalog.broken:
        click.echo(f"{click.style(broken.name, 'red', bold=True)}  ({broken.source})")
        output.echo(f"    Broken: {broken.reason}")
    output.echo(f"\nYour plugin folder is {settings.plugin_paths.folder}")


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
