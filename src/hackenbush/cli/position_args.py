"""The flags that give a position or a sheet of them, and reading from wherever they point."""

import functools
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from hackenbush.cli import output
from hackenbush.cli.options import Command, with_options
from hackenbush.messages import phrase_of, sanitize

if TYPE_CHECKING:
    from hackenbush.positions.notation import Reading
    from hackenbush.rules import Position

Read = TypeVar("Read")

ground_option = click.option(
    "--ground", metavar="JOINT", multiple=True, help="An edge list's ground; repeat for several."
)


class Sheet(NamedTuple):
    """A text with a position on each line, and perhaps some lines of words above them."""

    titles: list[str]
    positions: dict[int, "Position"]
    """By the number of their line."""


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
        """As `read`, with a title: the built-in's name or the expression, or else the file's."""
        from hackenbush.positions.lookup import look_up

        reading = self.read_with(lambda text: look_up(text, self.ground))
        for note in reading.notes:
            output.note(note)
        if self.file and not (self.from_stdin or reading.title):
            return replace(reading, title=sanitize(Path(self.file).stem))
        return reading

    def read_sheet(self, *, with_titles: bool = False) -> Sheet:
        """A position from each line. Titles are mentioned as skipped, unless they are wanted."""
        from hackenbush.positions.lookup import look_up_each
        from hackenbush.positions.notation.lines import TITLE

        text, readings = self.read_with(lambda text: (text, dict(look_up_each(text, self.ground))))
        for reading in readings.values():
            for note in reading.notes:
                if not (with_titles and note.facts.get("what") == TITLE):
                    output.note(note)
        titles = _titles(text, before=min(readings)) if with_titles else []
        return Sheet(titles, {line: reading.position for line, reading in readings.items()})

    def read_with(self, reader: Callable[[str], Read]) -> Read:
        """What `reader` makes of the text, with the file's name on its errors."""
        from hackenbush.files import ContentError, decode, read_file, read_stream
        from hackenbush.positions.notation import NotationError

        if not self.given:
            raise click.UsageError("Give a position: notation, a built-in's name, or --file PATH.")
        try:
            if self.from_stdin:
                return reader(decode(read_stream(sys.stdin.buffer)) if sys.stdin else "")
            if self.file is not None:
                return reader(decode(read_file(Path(self.file))))
            return reader(self.text or "")
        except (NotationError, ContentError) as error:
            if self.file is not None and not self.from_stdin:
                file, cause = sanitize(self.file), phrase_of(error)
                raise NotationError("{file}: {cause}", file=file, cause=cause) from None
            if self.text and "." in self.text and isfile(self.text):  # noqa: PTH113 (never raises)
                advice = f"To read a file, write --file {sanitize(self.text)}"
                raise click.UsageError(advice) from None
            raise


def _titles(text: str, before: int) -> list[str]:
    """The lines of words above line `before`, as they were typed.

    The reader's own lines would not do: they lose Chinese punctuation, and the end of `Sheet #3`.
    """
    from hackenbush.files import MAX_MEGABYTES
    from hackenbush.positions.notation.lines import content_lines

    typed = re.split("\r\n|[\n\r\v\f\x85\u2028\u2029]", text, maxsplit=before)
    above = (line for line in content_lines(text, MAX_MEGABYTES) if line.number < before)
    titles = (typed[line.number - 1] for line in above if not line.is_rule)
    return [re.sub(r"#(?!\d).*", "", title).strip() for title in titles]


def position_options(*, bare: bool) -> Callable[[Command], Command]:
    """`--position`, `--file`, `--ground` and perhaps bare text, as `position: PositionArgs`."""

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
            given = PositionArgs(text if position is None else position, file, list(ground) or None)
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
