"""Text to position: which notation a text is in, and what may be skipped."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hackenbush.messages import Phrase
from hackenbush.notation.branches import read_branches
from hackenbush.notation.edge_list import joint_name, read_edge_list
from hackenbush.notation.errors import NotationError
from hackenbush.notation.lines import Line, content_lines
from hackenbush.notation.preamble import TITLE, skipped
from hackenbush.notation.table import Entry, entry_of, pieces_of, whole_number
from hackenbush.notation.titles import count_titles
from hackenbush.notation.tokens import is_notation
from hackenbush.rules import Position

_BINARY = re.compile(r"[01\s,;/+]*")


@dataclass(frozen=True)
class Reading:
    position: Position
    notes: tuple[Phrase, ...] = ()
    """What was skipped."""


def parse(text: str, *, ground: str | int | None = None) -> Position:
    """The position that `text` describes, or `NotationError`.

    `ground` names the ground of an edge list, in place of `0` and `ground`.
    """
    return read(text, None if ground is None else str(ground)).position


def read(text: str, ground: str | None = None) -> Reading:
    return _read_lines(_lines(text), ground)


def read_each(
    text: str, ground: str | None, named: Callable[[str], Position | None]
) -> Iterator[tuple[int, Reading]]:
    """A position for each line of a sheet, with the line's number. `named` knows built-in ones."""
    lines = _lines(text)
    notes: list[Phrase] = []
    for index, line in enumerate(lines):
        try:
            known = named(line.text.strip())
            reading = Reading(known) if known else _read_lines([line], ground)
        except NotationError:
            if index > len(notes) or not count_titles(lines[index:]):
                raise
            notes.append(skipped(TITLE, Entry(line, [])))
            continue
        above = tuple(notes) if index == len(notes) else ()
        yield line.number, Reading(reading.position, above + reading.notes)


def _lines(text: str) -> list[Line]:
    if lines := content_lines(text):
        return lines
    raise NotationError("There is nothing to read. Write empty for the empty board.")


def _read_lines(lines: list[Line], ground: str | None) -> Reading:
    notes: list[Phrase] = []
    if entries := _edge_list(lines, ground):
        return Reading(read_edge_list(entries, ground, notes), tuple(notes))

    titles = count_titles(lines)
    notes += [skipped(TITLE, Entry(line, [])) for line in lines[:titles]]
    if ground is not None:
        notes.append(Phrase("skipped --ground, which is for edge lists"))
    first, *rest = lines[titles:]
    if rest and whole_number(first.text.strip()) == len(rest) and is_notation(rest[0]):
        notes.append(skipped(Phrase("a line of counts"), Entry(first, [])))
        titles += 1
    return Reading(read_branches(lines[titles:]), tuple(notes))


def _edge_list(lines: list[Line], ground: str | None) -> list[Entry]:
    """The text as entries if it is an edge list, be it a faulty one. Otherwise nothing."""
    if ground is None and all(map(is_notation, lines)):
        return []
    entries = [entry_of(line) for line in (pieces_of(lines[0]) if len(lines) == 1 else lines)]
    ends_in_a_row = is_notation(lines[-1])
    for entry in entries:
        if 2 <= len(entry.cells) <= 3 and _mentions_ground(entry, ground):
            # `Level 0` above rows is their title.
            worded = any(len(cell) > 2 and cell.isalpha() for cell in entry.cells)
            if entry.has_color or not (ends_in_a_row and worded):
                return entries

    # Without a ground it is no edge list, but the edge list's messages will help more.
    last = entries[-1]
    numbers = sum(whole_number(cell) is not None for cell in last.cells)
    shaped = numbers > 1 or last.is_place or (len(last.cells) == 3 and last.has_color)
    if ends_in_a_row or _BINARY.fullmatch(lines[-1].text):
        return []
    return entries if shaped and (numbers or not _starts_with_stones(last)) else []


def _mentions_ground(entry: Entry, ground: str | None) -> bool:
    return any(cell and not joint_name(ground, cell) for cell in entry.cells[:2])


def _starts_with_stones(entry: Entry) -> bool:
    """`○ q ●` is a padded row with a slip in it."""
    return any(is_notation(Line(0, cell)) and not cell.isascii() for cell in entry.cells[:2])
