"""The lines of an edge list as cells, however a person or a spreadsheet divided them."""

import re
from typing import NamedTuple

from hackenbush.notation.alphabet import LETTERS, WORDS
from hackenbush.notation.errors import Spot
from hackenbush.notation.lines import Line

_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_LOOSE_CELL = re.compile(rf"{_QUOTED.pattern}|[^\s,;]+")
_UNUSUAL = re.compile(r"""[\t,;|"']""")
_WHOLE_NUMBER = re.compile(r"0*([0-9]{1,18})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+0?[0-9]")
_PIECE = re.compile(r"[^/;]+")

# No stone has more columns, even in a spreadsheet with notes. It spares cutting up a long row.
_LONGEST_ENTRY = 2000


class Entry(NamedTuple):
    line: Line
    cells: list[str]

    def spot(self, cell: int = 0) -> Spot:
        """Where a cell begins, or where the line ends if it has no such cell."""
        text, offset = self.line.text, 0
        for before in self.cells[:cell]:
            offset = max(text.find(before, offset), 0) + len(before)
        if cell >= len(self.cells):
            return self.line.spot(len(text.rstrip()))
        return self.line.spot(max(text.find(self.cells[cell], offset), 0))

    @property
    def is_place(self) -> bool:
        return len(self.cells) == 4 and self.cells[0].lower() == "at"

    @property
    def has_color(self) -> bool:
        return len(self.cells) > 2 and is_color(self.cells[2])


def is_color(cell: str) -> bool:
    return cell.lower() in WORDS or cell.lower() in LETTERS


def whole_number(cell: str) -> int | None:
    """Spreadsheets may write 7 as 007, 7.0 or 7.00E+00."""
    if found := _WHOLE_NUMBER.fullmatch(cell):
        return int(found[1])
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return None


def entry_of(line: Line) -> Entry:
    text = line.text.strip()
    if len(text) > _LONGEST_ENTRY:
        return Entry(line, [text])
    if not _UNUSUAL.search(text):
        return Entry(line, text.split())
    loose = [cell.strip("\"'") for cell in _LOOSE_CELL.findall(text)]
    cells = _delimited(text)
    # `0 1, white` and `at 1 2, 3` mix their separators.
    if len(cells) < len(loose) and (len(cells) < 3 or loose[0].lower() == "at"):
        cells = cells if text.startswith("|") or cells[0].lower() == "at" else loose
    return Entry(line, cells)


def pieces_of(line: Line) -> list[Line]:
    """The stones of an edge list that is written on one line: `0 1 w / 1 2 b`."""
    pieces = []
    for found in _PIECE.finditer(line.text):
        if not found[0].isspace():
            if len(found[0].split(maxsplit=1)) < 2:
                return [line]
            pieces.append(Line(line.number, found[0], line.indent + found.start()))
    return pieces or [line]


def _delimited(text: str) -> list[str]:
    masked = _QUOTED.sub(lambda found: "x" * len(found[0]), text)
    # The comma comes last: beside another delimiter it is a decimal point.
    delimiter = next((sign for sign in "|;\t," if sign in masked), None)
    if delimiter is None:
        return [text]
    cells, start = [], 0
    for piece in masked.split(delimiter):
        cell = text[start : start + len(piece)].strip()
        cells.append(cell[1:-1].strip() if _QUOTED.fullmatch(cell) else cell)
        start += len(piece) + 1
    filled = [index for index, cell in enumerate(cells) if cell] or [0]
    if delimiter == "\t":
        return [cells[index] for index in filled]
    return cells[filled[0] : filled[-1] + 1]
