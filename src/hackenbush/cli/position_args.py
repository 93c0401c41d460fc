"""The flags that give a position or a sheet of them, and reading from wherever they point."""

import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from hackenbush.cli import output
from hackenbush.cli.options import Command, with_options
from hackenbush.messages import NotationError, Phrase, phrase_of, sanitize

if TYPE_CHECKING:
    from hackenbush.positions.notation import Reading
    from hackenbush.positions.sheets import Sheet
    from hackenbush.rules import Position

Read = TypeVar("Read")

ground_option = click.option(
    "--ground", metavar="JOINT", multiple=True, help="An edge list's ground; repeat for several."
)


@dataclass(frozen=True)
class PositionArgs:
    """Where a command was told to find its position."""

    text: str | None
    file: str | None
    ground: list[str] | None

    @property
    def given(self) -> bool:
        return self.text is not None or self.file is not None

    @property
    def from_stdin(self) -> bool:
        return "-" in (self.text, self.file)

    def read(self) -> "Position":
        """The position. Whatever was skipped is mentioned on standard error."""
        return self.reading().position

    def reading(self) -> "Reading":
        """The position, with a title: the built-in's name, the expression or the file's name."""
        from hackenbush.positions.lookup import look_up

        reading = self._read_with(lambda text: look_up(text, self.ground))
        for note in reading.notes:
            output.note(note)
        if self.file and not (self.from_stdin or reading.title):
            return replace(reading, title=sanitize(Path(self.file).stem))
        return reading

    def read_sheet(self, *, with_titles: bool = False) -> "Sheet":
        """A position from each line. Titles are mentioned as skipped, unless they are wanted."""
        from hackenbush.positions.sheets import read_sheet

        notes: list[Phrase] = []
        sheet = self._read_with(
            lambda text: read_sheet(text, self.ground, notes, mention_titles=not with_titles)
        )
        for note in notes:
            output.note(note)
        return sheet

    def _read_with(self, reader: Callable[[str], Read]) -> Read:
        """Give the text to `reader`, and put the file's name on its errors."""
        from hackenbush.files import ContentError

        if not self.given:
            raise click.UsageError("Give a position: notation, a built-in's name, or --file PATH.")
        try:
            return reader(self._text())
        except (NotationError, ContentError) as error:
            if self.file is not None and not self.from_stdin:
                file = sanitize(self.file)
                raise NotationError("{file}: {cause}", file=file, cause=phrase_of(error)) from None
            if self.text and "." in self.text and isfile(self.text):  # noqa: PTH113 (never raises)
                advice = f"To read a file, write --file {sanitize(self.text)}"
                raise click.UsageError(advice) from None
            raise

    def _text(self) -> str:
        from hackenbush.files import decode, read_file, read_stream

        if self.from_stdin:
            return decode(read_stream(sys.stdin.buffer)) if sys.stdin else ""
        if self.file is not None:
            return decode(read_file(Path(self.file)))
        return self.text or ""


def position_options(*, bare: bool) -> Callable[[Command], Command]:
    """Add `--position`, `--file`, `--ground` and, if `bare`, an argument, all as `position`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gather(
            *args: Any,
            position: str | None,
            file: str | None,
            ground: tuple[str, ...],
            text: str | None = None,
            **rest: Any,
        ) -> Any:
            if sum(source is not None for source in (position, file, text)) > 1:
                raise click.UsageError("Give one position, not several.")
            typed = text if position is None else position
            given = PositionArgs(typed, file, list(ground) or None)
            return command(*args, position=given, **rest)

        options: list[Callable[[Command], Command]] = [
            click.option("--position", metavar="TEXT", help="Notation, a built-in, or G - H."),
            click.option("--file", metavar="PATH", help="A position's file; - is standard input."),
            ground_option,
        ]
        if bare:
            options.append(click.argument("text", required=False, metavar="[POSITION]"))
        return with_options(options, gather)

    return decorate
