"""The lines of an edge list as cells, however a person or a program divided them."""

import re
from colorsys import rgb_to_hsv
from typing import NamedTuple

from hackenbush.positions.notation.alphabet import LETTERS, WORDS
from hackenbush.positions.notation.errors import Location
from hackenbush.positions.notation.lines import HEX_COLOR, Line

# What a header or an edge's attributes may call the two joints and the colour.
FROM = frozenset({"from", "source", "src", "start", "parent", "u", "起点"})
TO = frozenset({"to", "target", "dst", "end", "child", "v", "终点"})
COLOR = frozenset({"colour", "color", "player", "owner", "颜色"})

_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_LOOSE_CELL = re.compile(rf"{_QUOTED.pattern}|[^\s,;]+")
_UNUSUAL = re.compile(r"""[\t,;|"'}]""")
_WHOLE_NUMBER = re.compile(r"0*([0-9]{1,18})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+0?[0-9]")
_PIECE = re.compile(r"[^/;]+")
# networkx writes `0 1 {'color': 'blue'}`, and a grid's joints as `(0, 1)`.
_NODE = r"(\([^()]*\)|[^\s,;]+)[\s,;]+"
_NETWORKX = re.compile(rf"{_NODE}{_NODE}(\{{.*\}})")
_COLOR_ATTRIBUTE = re.compile(
    rf"""['"](?:{"|".join(COLOR)})['"]: *(?:np\.str_\()?['"]?([^'",}}]+)""", re.IGNORECASE
)

# A longer line is a row of stones, and cutting it into cells would only waste time.
_MAX_ENTRY_LENGTH = 2000
# In degrees. Between them lie orange, yellow, cyan and purple, which are nobody's.
_HUES = ((0, 15, "red"), (90, 160, "green"), (200, 255, "blue"), (345, 360, "red"))


class Entry(NamedTuple):
    """A line of an edge list, cut into cells."""

    line: Line
    cells: list[str]

    def location(self, cell: int = 0) -> Location:
        """Where a cell begins, or where the line ends if it has no such cell."""
        text, offset = self.line.text, 0
        for before in self.cells[:cell]:
            offset = max(text.find(before, offset), 0) + len(before)
        if cell >= len(self.cells):
            return self.line.location(len(text.rstrip()))
        return self.line.location(max(text.find(self.cells[cell], offset), 0))

    @property
    def is_place(self) -> bool:
        return len(self.cells) == 4 and self.cells[0].lower() == "at"

    @property
    def has_color(self) -> bool:
        return len(self.cells) > 2 and is_color(self.cells[2])


def is_color(cell: str) -> bool:
    """Whether the cell is written as a colour. A hex colour may yet be nobody's."""
    return cell.lower() in WORDS or cell.lower() in LETTERS or bool(HEX_COLOR.fullmatch(cell))


def hex_color_name(cell: str) -> str | None:
    """White, black, blue, red or green, if a colour such as #1f77b4 is plainly one of them."""
    digits = "".join(digit * 2 for digit in cell[1:]) if len(cell) == 4 else cell[1:7]
    channels = bytes.fromhex(digits)
    if min(channels) >= 0xF0 or max(channels) <= 0x10:
        return "white" if min(channels) >= 0xF0 else "black"
    hue, saturation, brightness = rgb_to_hsv(*(channel / 255 for channel in channels))
    names = (name for low, high, name in _HUES if low <= hue * 360 <= high)
    return next(names, None) if saturation >= 0.5 and brightness >= 0.35 else None


def whole_number(cell: str) -> int | None:
    """The whole number in a cell, if any. Spreadsheets may write 7 as 007, 7.0 or 7.00E+00."""
    if found := _WHOLE_NUMBER.fullmatch(cell):
        return int(found[1])
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return None


def entries_of(lines: list[Line]) -> list[Entry]:
    """The lines cut into cells. A lone line may hold a whole list: `0 1 w / 1 2 b`."""
    if any(line.hex_comment for line in lines):
        lines = _with_hex_colors(lines)
    return [_entry_of(line) for line in (_pieces_of(lines[0]) if len(lines) == 1 else lines)]


def _with_hex_colors(lines: list[Line]) -> list[Line]:
    """Put back a hex colour that was cut off as a comment, where a line is short without it."""
    entries = [entry for entry in map(_entry_of, lines) if not entry.is_place]
    headers = (entry for entry in entries if not COLOR.isdisjoint(map(str.lower, entry.cells)))
    columns = next(map(_width, headers), 0)
    bare = [e.line for e in entries if not any(map(is_color, e.cells[2:])) or _width(e) < columns]
    codes = [found[0] for line in bare if (found := HEX_COLOR.search(line.hex_comment))]
    # Short ones such as #123 and #bad are likely comments, unless half are plainly colours.
    short = all(len(code) == 4 for code in codes)
    if short and 2 * sum(hex_color_name(code) is not None for code in codes) < len(bare):
        return lines
    colored = {line: line._replace(text=line.text + line.hex_comment) for line in bare}
    return [colored.get(line, line) for line in lines]


def _width(entry: Entry) -> int:
    """The number of columns up to the line's comment or its end."""
    cells, delimiter = split_cells(entry.line.text)
    return len(cells) - (not cells[-1]) if delimiter else len(entry.cells)


def _entry_of(line: Line) -> Entry:
    text = line.text.strip()
    if len(text) > _MAX_ENTRY_LENGTH:
        return Entry(line, [text])
    if not _UNUSUAL.search(text):
        return Entry(line, text.split())
    if text[-1] == "}" and (edge := _NETWORKX.fullmatch(text)):
        one, other, attributes = edge.groups()
        color = found[1] if (found := _COLOR_ATTRIBUTE.search(attributes)) else attributes
        return Entry(line, [one, other] if color == "{}" else [one, other, color])
    loose = [cell.strip("\"'") for cell in _LOOSE_CELL.findall(text)]
    cells, delimiter = split_cells(text)
    if "" in cells:
        filled = [index for index, cell in enumerate(cells) if cell] or [0]
        # Several tabs in a row may only be there to line the columns up.
        cells = (
            [cells[n] for n in filled] if delimiter == "\t" else cells[filled[0] : filled[-1] + 1]
        )
    # `0 1, white` and `at 1 2, 3` mix their separators.
    if len(cells) < sum(map(bool, loose)) and (len(cells) < 3 or loose[0].lower() == "at"):
        cells = cells if text.startswith("|") or cells[0].lower() == "at" else loose
    return Entry(line, cells)


def _pieces_of(line: Line) -> list[Line]:
    pieces = []
    for found in _PIECE.finditer(line.text):
        if not found[0].isspace():
            if len(found[0].split(maxsplit=1)) < 2:
                return [line]
            pieces.append(Line(line.number, found[0], line.indent + found.start()))
    return pieces or [line]


def split_cells(text: str) -> tuple[list[str], str]:
    """Every cell of a delimited line, the empty ones too, and the delimiter if there is one."""
    masked = _QUOTED.sub(lambda found: "x" * len(found[0]), text)
    # The comma comes last: beside another delimiter it is a decimal point.
    delimiter = next((sign for sign in "|;\t," if sign in masked), None)
    if delimiter is None:
        return [text], ""
    if masked == text:
        return [cell.strip() for cell in text.split(delimiter)], delimiter
    cells, start = [], 0
    for piece in masked.split(delimiter):
        cell = text[start : start + len(piece)].strip()
        cells.append(cell[1:-1].strip() if _QUOTED.fullmatch(cell) else cell)
        start += len(piece) + 1
    return cells, delimiter
