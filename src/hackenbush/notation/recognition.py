"""Telling an edge list from rows and branches."""

import re

from hackenbush.notation.edge_list import joint_name
from hackenbush.notation.lines import Line
from hackenbush.notation.table import Entry, entry_of, pieces_of, whole_number
from hackenbush.notation.tokens import is_notation

_BINARY = re.compile(r"[01\s,;/+]*")


def entries_if_edge_list(lines: list[Line], ground: str | None) -> list[Entry]:
    """The text as entries if it is an edge list, be it a faulty one. Otherwise nothing."""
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
