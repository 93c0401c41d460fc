"""Options and arguments that several commands share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hackenbush.i18n import LANGUAGES
from hackenbush.messages import sanitize

if TYPE_CHECKING:
    from hackenbush.config import Settings

Command = Callable[..., Any]

PLAYER = click.Choice(["white", "black"], case_sensitive=False)

_KEYS_OF_FLAGS = {"--ascii": "ui.ascii", "--colors": "ui.colors", "--lang": "ui.language"}

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def with_options(options: list[Callable[[Command], Command]], command: Command) -> Command:
    """Add options to a command, so that its help lists them in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def repeated_flags(root: click.Context, args: list[str]) -> list[str]:
    """Return the flags, of any command on the line, that take one value but were given several."""
    counts: Counter[str] = Counter()
    command: click.Command | None = root.command
    while command:
        # Click keeps only the last value, but its parser lists each flag as often as it came.
        ctx = click.Context(command, parent=root, resilient_parsing=True)
        _, args, given = command.make_parser(ctx).parse_args(list(args))
        for flag in given:
            if isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
                counts[max(flag.opts, key=len)] += 1
        if not (args and isinstance(command, click.Group)):
            break
        command = command.get_command(ctx, args.pop(0))
    return [flag for flag, count in counts.items() if count > 1]


def _shared(*names: str, **how: Any) -> Callable[[Command], Command]:
    """Make an option that may stand before or after the command. `shared_flag` reads it."""

    def keep(ctx: click.Context, option: click.Parameter, value: Any) -> None:
        if option.multiple:
            value = ctx.meta.get(names[0], ()) + value
        if value:
            ctx.meta[names[0]] = value

    return click.option(*names, expose_value=False, callback=keep, **how)


def shared_flag(name: str) -> Any:
    """Return the value of a shared option, such as `--config`, or None."""
    return click.get_current_context().meta.get(name)


def set_default_seconds(seconds: float) -> None:
    """Act as if `--seconds` had been given this value, unless it has been given another."""
    click.get_current_context().meta.setdefault("--seconds", seconds)


def _seconds(text: str) -> float:
    from hackenbush.plugins import MAX_SECONDS, is_seconds

    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not is_seconds(seconds):
        raise ValueError(f"give a number of seconds above 0 and up to {MAX_SECONDS}.")
    return seconds


config_option = _shared(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The TOML file to use."
)
plugin_option = _shared(
    "--plugin",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    metavar="FILE|FOLDER",
    help="Load these plugins too.",
)


def seconds_option(meaning: str) -> Callable[[Command], Command]:
    return _shared("--seconds", type=_seconds, metavar="SECONDS", help=meaning)


def settings_options(command: Command) -> Command:
    """Add `--config`, `--plugin` and `--seconds`, which `current_settings` applies."""
    seconds = seconds_option("How long an AI may think about a move.")
    return with_options([config_option, plugin_option, seconds], command)


def accept_settings_options(command: click.Command) -> None:
    """Let `--config`, `--plugin` and `--seconds` stand after any command, as they may before it.

    A script can then give every command the same flags. Help lists only those that are used.
    """
    own = {option.name for option in command.params}
    for name in ("config", "plugin", "seconds"):
        if name not in own:
            unused = click.Option([f"--{name}"], hidden=True, expose_value=False, multiple=True)
            command.params.append(unused)
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            accept_settings_options(subcommand)


def app_options(command: Command) -> Command:
    """Add `--ascii`, `--colors` and `--lang`, which `current_settings` applies."""
    language = click.Choice(LANGUAGES, case_sensitive=False)
    options = [
        _shared("--ascii", is_flag=True, help="Draw with ASCII characters only."),
        _shared(
            "--colors",
            type=click.Choice(["stones", "textbook"], case_sensitive=False),
            help="White and black, or the textbooks' blue, red and green.",
        ),
        _shared("--lang", type=language, help="The app's language."),
    ]
    return with_options(options, command)


def current_settings(*, for_app: bool = False) -> "Settings":
    """Load the config file, and apply the shared flags over it. The app adds what it remembers."""
    from hackenbush.config import load_settings

    settings = load_settings(shared_flag("--config"))
    for flag, key in _KEYS_OF_FLAGS.items():
        if shared_flag(flag):
            settings = settings.with_value(key, shared_flag(flag), flag)
    if shared_flag("--seconds"):
        settings = settings.with_seconds(shared_flag("--seconds"), "--seconds")
    if for_app:
        from hackenbush.config.preferences import with_remembered_ui

        settings = with_remembered_ui(settings)
    plugins = tuple(path.absolute() for path in shared_flag("--plugin") or ())
    return replace(settings, plugins=plugins)


def settings_flags(*, with_plugins: bool = True) -> list[str]:
    """Return the flags that give another command the same bots as this one."""
    flags = []
    if with_plugins:
        for path in shared_flag("--plugin") or ():
            flags += ["--plugin", str(path)]
    if shared_flag("--config"):
        flags += ["--config", str(shared_flag("--config"))]
    if shared_flag("--seconds"):
        flags += ["--seconds", f"{shared_flag('--seconds'):.15g}"]
    return [sanitize(flag) for flag in flags]


def existing_path(text: str) -> Path:
    from hackenbush.plugins.entrants import find_path

    path = find_path(text)
    if not path:
        raise click.UsageError(f"There is no file or folder {sanitize(text)}.")
    return path
