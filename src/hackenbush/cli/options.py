"""Options that several commands share."""

import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from hackenbush.cli import output
from hackenbush.messages import phrase_of, plain

if TYPE_CHECKING:
    from hackenbush.config import Settings
    from hackenbush.rules import Position

Command = Callable[..., Any]
Read = TypeVar("Read")

SIDE = click.Choice(["white", "black"], case_sensitive=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


@dataclass(frozen=True)
class PositionArgs:
    """Where a command was told to find its position."""

    text: str | None
    file: str | None
    ground: str | None

    @property
    def given(self) -> bool:
        return self.text is not None or self.file is not None

    @property
    def from_stdin(self) -> bool:
        return "-" in (self.text, self.file)

    @property
    def title(self) -> str:
        """A built-in position's name or a file's, else nothing."""
        from hackenbush.positions.lookup import built_in_name

        if self.file and not self.from_stdin:
            return plain(Path(self.file).stem)
        return built_in_name(self.text or "") or ""

    def read(self) -> "Position":
        """The position. Whatever was skipped is mentioned on standard error."""
        from hackenbush.positions.lookup import look_up

        reading = self.read_with(lambda text: look_up(text, self.ground))
        for note in reading.notes:
            output.mention(note)
        return reading.position

    def read_with(self, reader: Callable[[str], Read]) -> Read:
        """What `reader` makes of the text, with the file's name on its errors."""
        from hackenbush.notation import NotationError
        from hackenbush.notation.files import decode, read_file, read_stream

        if not self.given:
            raise click.UsageError("Give a position: notation, a built-in's name, or --file PATH.")
        try:
            if self.from_stdin:
                return reader(decode(read_stream(sys.stdin.buffer)) if sys.stdin else "")
            if self.file is not None:
                return reader(decode(read_file(Path(self.file))))
            return reader(self.text or "")
        except NotationError as error:
            if self.file is not None and not self.from_stdin:
                source = plain(self.file)
                raise NotationError(
                    "{file}: {cause}", file=source, cause=phrase_of(error)
                ) from None
            if self.text and "." in self.text and len(self.text) < 200 and _is_file(self.text):
                raise click.UsageError(f"To read a file, write --file {plain(self.text)}") from None
            raise


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def position_options(*, bare: bool) -> Callable[[Command], Command]:
    """`--position`, `--file`, `--ground` and perhaps bare text, as `position: PositionArgs`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gather(
            *args: Any,
            position: str | None,
            file: str | None,
            ground: str | None,
            text: str | None = None,
            **rest: Any,
        ) -> Any:
            if sum(source is not None for source in (position, file, text)) > 1:
                raise click.UsageError("Give one position, not several.")
            given = PositionArgs(text if position is None else position, file, ground)
            return command(*args, position=given, **rest)

        options: list[Callable[[Command], Command]] = [
            click.option("--position", metavar="TEXT", help="Notation, or a built-in's name."),
            click.option("--file", metavar="PATH", help="A position's file; - is standard input."),
            click.option("--ground", metavar="JOINT", help="The ground of an edge list."),
        ]
        if bare:
            options.append(click.argument("text", required=False, metavar="[POSITION]"))
        return _with(options, gather)

    return decorate


def _with(options: list[Callable[[Command], Command]], command: Command) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def _shared(*names: str, **how: Any) -> Callable[[Command], Command]:
    """An option that may stand before or after the command. `shared_flag` gives its value."""

    def keep(ctx: click.Context, option: click.Parameter, value: Any) -> None:
        if option.multiple:
            value = ctx.meta.get(names[0], ()) + value
        if value:
            ctx.meta[names[0]] = value

    return click.option(*names, expose_value=False, callback=keep, **how)


def shared_flag(name: str) -> Any:
    """The value of `--config`, `--plugin`, `--seconds`, `--ascii` or `--lang`, or None."""
    return click.get_current_context().meta.get(name)


def _seconds(text: str) -> float:
    from hackenbush.config.checks import MAX_SECONDS, is_seconds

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
    """`--config`, `--plugin` and `--seconds`, which `current_settings` applies."""
    seconds = seconds_option("How long an AI may think about a move.")
    return _with([config_option, plugin_option, seconds], command)


def app_options(command: Command) -> Command:
    """`--ascii` and `--lang`, which `current_settings` applies."""
    language = click.Choice(["en", "zh"], case_sensitive=False)
    options = [
        _shared("--ascii", is_flag=True, help="Draw with ASCII characters only."),
        _shared("--lang", type=language, help="The app's language."),
    ]
    return _with(options, command)


def current_settings() -> "Settings":
    """The config file, with the shared flags over it."""
    from hackenbush.config import load_settings

    settings = load_settings(shared_flag("--config"))
    if seconds := shared_flag("--seconds"):
        settings = replace(
            settings,
            game=replace(settings.game, seconds_per_move=seconds),
            presets={name: replace(p, seconds=None) for name, p in settings.presets.items()},
        )
    ui = replace(
        settings.ui,
        ascii=shared_flag("--ascii") or settings.ui.ascii,
        language=shared_flag("--lang") or settings.ui.language,
    )
    plugins = tuple(path.absolute() for path in shared_flag("--plugin") or ())
    return replace(settings, ui=ui, plugins=plugins)
