"""A position from what someone typed: a built-in's name, notation, or an expression."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hackenbush.files import MAX_MEGABYTES
from hackenbush.messages import excerpt
from hackenbush.positions.built_in import BUILT_IN, built_in_name, is_a_word, unknown_name
from hackenbush.positions.notation import NotationError, Reading, read, read_each, read_line
from hackenbush.positions.notation.lines import Line, content_lines
from hackenbush.positions.notation.reader import GROUND_SKIPPED
from hackenbush.rules import Position, summands_of

_MAX_TITLE_LENGTH = 200
# A value with braces or a sum in it can take seconds to read, which opening a game must not.
_SLOW_VALUE = re.compile(r"value\s*\(\s*+-?+[^)]*[-+±{(]", re.IGNORECASE)


def look_up(text: str, ground: list[str] | None = None) -> Reading:
    """What `text` means. Notation comes before expressions, so they cannot change its meaning."""
    if name := built_in_name(text):
        return Reading(BUILT_IN[name].position, title=name)
    try:
        return read(text, ground)
    except NotationError:
        first, *others = content_lines(text, MAX_MEGABYTES)
        if not others and (reading := _as_expression(first, ground)):
            return reading
        if not is_a_word(text.strip()):
            raise
    raise unknown_name(text.strip())


def look_up_each(text: str, ground: list[str] | None = None) -> Iterator[tuple[int, Reading]]:
    """As `look_up` for each line of a sheet, with the line's number."""

    def look_up_line(line: Line) -> Reading:
        if name := built_in_name(line.text):
            return Reading(BUILT_IN[name].position, title=name)
        try:
            return read_line(line, ground)
        except NotationError:
            if reading := _as_expression(line, ground):
                return reading
            raise

    return read_each(text, look_up_line)


def with_labels(position: Position, title: str) -> Position:
    """`position`, with its terms labelled if `title` is an expression for exactly that."""
    has_sign = " - " in title or " + " in title
    if has_sign and len(title) <= _MAX_TITLE_LENGTH and not _SLOW_VALUE.search(title):
        with suppress(NotationError):
            if (labelled := look_up(title).position) == position:
                return labelled
    return position


def _as_expression(line: Line, ground: list[str] | None) -> Reading | None:
    from hackenbush.positions.expression import read_expression

    if (position := read_expression(line)) is None:
        return None
    title = " ".join(summand.label for summand in summands_of(position))
    return Reading(position, (GROUND_SKIPPED,) if ground else (), excerpt(title, _MAX_TITLE_LENGTH))
