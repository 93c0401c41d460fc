"""The lines of an edge list as cells, however they were divided, and what a cell can mean."""

import re
from collections.abc import Callable, Iterable, Sequence
from colorsys import rgb_to_hsv
from dataclasses import dataclass

from hackenbush.messages import NotationError, Phrase
from hackenbush.positions.notation.lines import HEX_COLOR, Line
from hackenbush.rules.alphabet import COLOR_FIELDS, names_a_color

# What a header or an edge's attributes may call the two joints.
FROM_FIELDS = frozenset({"from", "source", "src", "start", "parent", "u", "起点"})
TO_FIELDS = frozenset({"to", "target", "dst", "end", "child", "v", "终点"})
# What R, pandas, Python, databases and people write where they have no value.
MISSING = frozenset({"NA", "<NA>", "N/A", "n/a", "NaN", "nan", "None", "NULL", "null", "-", "?"})

# A quote that does not begin a cell is part of a name, such as a' or O'Neil.
_QUOTED = re.compile(r"""(?<![^\s,;|])(?:"[^"]*"|'[^']*')""")
_LOOSE_CELL = re.compile(rf"{_QUOTED.pattern}|[^\s,;]+")
# The comma comes last: beside another delimiter it is a decimal point.
_DELIMITED_CELL = {
    sign: re.compile(rf"((?:{_QUOTED.pattern}|[^{sign}])*+)[{sign}]") for sign in "|;\t,"
}
_UNUSUAL = re.compile(r"""[\t,;|"'}]""")
_WHOLE_NUMBER = re.compile(r"0*([0-9]{1,18})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+0?[0-9]")
_PIECE = re.compile(r"[^/;]+")
# networkx writes `0 1 {'color': 'blue'}`, and a grid's joints as `(0, 1)`.
_NODE = r"(\([^()]*\)|[^\s,;]+)[\s,;]+"
_NETWORKX = re.compile(rf"{_NODE}{_NODE}(\{{.*\}})")
_COLOR_ATTRIBUTE = re.compile(
    rf"""['"](?:{"|".join(COLOR_FIELDS)})['"]: *(?:np\.str_\()?['"]?([^'",}}]+)""", re.IGNORECASE
)

# A longer line is a row of stones, and cutting it into cells would only waste time.
_MAX_ENTRY_LENGTH = 2000
# In degrees. Between them lie orange, yellow, cyan and purple, which are nobody's.
_HUES = ((0, 15, "red"), (90, 160, "green"), (200, 255, "blue"), (345, 360, "red"))

JointName = Callable[[str], str]
"""Gives the joint that a cell names, and "" for the ground."""


@dataclass(slots=True)
class Entry:
    """A line of an edge list, cut into cells."""

    line: Line
    cells: list[str]

    def error(self, cause: Phrase, cell: int = 0) -> NotationError:
        """An error that points at a cell, or at the line's end if it has no such cell."""
        text = self.line.text
        if cell >= len(self.cells):
            return self.line.error(cause, len(text.rstrip()))
        offset = 0
        for before in self.cells[:cell]:
            offset = max(text.find(before, offset), 0) + len(before)
        return self.line.error(cause, max(text.find(self.cells[cell], offset), 0))

    @property
    def is_place(self) -> bool:
        return len(self.cells) == 4 and self.cells[0].lower() == "at"

    @property
    def has_color(self) -> bool:
        return len(self.cells) > 2 and is_color(self.cells[2])

    @property
    def is_from_networkx(self) -> bool:
        return _NETWORKX.fullmatch(self.line.text.strip()) is not None


def entries_of(lines: list[Line]) -> list[Entry]:
    """Cut the lines into cells. A line may hold several entries: `0 1 w / 1 2 b`."""
    if any(line.hex_comment for line in lines):
        lines = _with_hex_colors(lines)
    if len(lines) == 1:
        lines = _pieces_of(lines[0])
    elif any(" / " in line.text for line in lines):
        lines = [piece for line in lines for piece in _whole_entries_of(line)]
    return [Entry(line, _cells_of(line)) for line in lines]


def _with_hex_colors(lines: list[Line]) -> list[Line]:
    """Put back a hex colour that was cut off as a comment, where a line is short without it."""
    entries = [Entry(line, _cells_of(line)) for line in lines]
    entries = [entry for entry in entries if not entry.is_place]
    headers = (entry for entry in entries if COLOR_FIELDS.intersection(map(str.lower, entry.cells)))
    columns = next(map(_width, headers), 0)
    short_lines = []
    codes = []
    for entry in entries:
        if not any(map(is_color, entry.cells[2:])) or _width(entry) < columns:
            short_lines.append(entry.line)
            codes += HEX_COLOR.findall(entry.line.hex_comment)[:1]
    # Short codes such as #123 and #bad are likely comments, unless half are plainly colours.
    if all(len(code) == len("#123") for code in codes):
        colors = [code for code in codes if hex_color_name(code)]
        if 2 * len(colors) < len(short_lines):
            return lines
    colored = {line: line._replace(text=line.text + line.hex_comment) for line in short_lines}
    return [colored.get(line, line) for line in lines]


def _width(entry: Entry) -> int:
    """The number of columns up to the line's comment or its end."""
    cells, delimiter = split_cells(entry.line.text)
    if not delimiter:
        return len(entry.cells)
    return len(cells) if cells[-1] else len(cells) - 1


def _pieces_of(line: Line) -> list[Line]:
    """The line cut at each `/` and `;`, if every piece has two words or more. Else the line."""
    pieces = []
    for found in _PIECE.finditer(line.text):
        if found[0].isspace():
            continue
        if len(found[0].split(maxsplit=1)) < 2:
            return [line]
        pieces.append(Line(line.number, found[0], line.indent + found.start()))
    return pieces or [line]


def _whole_entries_of(line: Line) -> list[Line]:
    """Cut one of several lines only if each piece is a place, or a stone with its colour."""
    pieces = _pieces_of(line)
    entries = [Entry(piece, _cells_of(piece)) for piece in pieces]
    return pieces if all(entry.has_color or entry.is_place for entry in entries) else [line]


def _cells_of(line: Line) -> list[str]:
    text = line.text.strip()
    if len(text) > _MAX_ENTRY_LENGTH:
        return [text]
    if not _UNUSUAL.search(text):
        return text.split()
    edge = _NETWORKX.fullmatch(text) if text.endswith("}") else None
    if edge:
        one, other, attributes = edge.groups()
        if attributes == "{}":
            return [one, other]
        color = _COLOR_ATTRIBUTE.search(attributes)
        return [one, other, color[1] if color else attributes]

    cells = _without_empty_cells(*split_cells(text))
    # `0 1, white` and `at 1 2, 3` mix their separators, so any separator cuts them.
    loose = _LOOSE_CELL.findall(text)
    words = len(loose) - loose.count('""') - loose.count("''")
    if words <= len(cells) or text.startswith("|") or cells[0].lower() == "at":
        return cells
    loose = [_unquoted(cell).lstrip("'").strip('"') for cell in loose]
    return loose if len(cells) < 3 or loose[0].lower() == "at" else cells


def _without_empty_cells(cells: list[str], delimiter: str) -> list[str]:
    """Drop the empty cells at both ends. One cell always stays."""
    if "" not in cells:
        return cells
    filled = [index for index, cell in enumerate(cells) if cell] or [0]
    if delimiter == "\t":  # Several tabs in a row may only be there to line the columns up.
        return [cells[index] for index in filled]
    return cells[filled[0] : filled[-1] + 1]


def split_cells(text: str) -> tuple[list[str], str]:
    """Every cell of a delimited line, the empty ones too, and the delimiter if there is one."""
    outside_quotes = _QUOTED.sub("", text)
    delimiter = next((sign for sign in _DELIMITED_CELL if sign in outside_quotes), "")
    if not delimiter:
        return [text], ""
    if outside_quotes == text:
        return [cell.strip() for cell in text.split(delimiter)], delimiter
    cells = _DELIMITED_CELL[delimiter].findall(text + delimiter)
    return [_unquoted(cell.strip()) for cell in cells], delimiter


def _unquoted(cell: str) -> str:
    return cell[1:-1].strip() if _QUOTED.fullmatch(cell) else cell


def is_color(cell: str) -> bool:
    """Whether the cell is written as a colour. A hex colour may yet be nobody's."""
    return names_a_color(cell) or HEX_COLOR.fullmatch(cell) is not None


def hex_color_name(cell: str) -> str | None:
    """White, black, blue, red or green, if a colour such as #1f77b4 is plainly one of them."""
    digits = "".join(digit * 2 for digit in cell[1:]) if len(cell) == 4 else cell[1:7]
    channels = bytes.fromhex(digits)
    if min(channels) >= 0xF0:
        return "white"
    if max(channels) <= 0x10:
        return "black"
    hue, saturation, brightness = rgb_to_hsv(*(channel / 255 for channel in channels))
    if saturation < 0.5 or brightness < 0.35:
        return None
    return next((name for low, high, name in _HUES if low <= hue * 360 <= high), None)


def whole_number(cell: str) -> int | None:
    """The whole number in a cell, if any. Spreadsheets may write 7 as 007, 7.0 or 7.00E+00."""
    found = _WHOLE_NUMBER.fullmatch(cell)
    if found:
        return int(found[1])
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return None


def plain_name(cell: str) -> str:
    """One name for all the ways in which a spreadsheet writes a number: 7, 07 and 7.0."""
    if cell.isdigit() and cell[0] != "0":
        return cell
    number = whole_number(cell)
    return cell if number is None else str(number)


def joint_namer(grounds: Sequence[str]) -> JointName:
    """Name joints as a table does, where 7, 07 and 7.0 are one joint."""
    on_ground = set(map(plain_name, grounds))

    def joint(cell: str) -> str:
        name = plain_name(cell)
        if grounds:
            return "" if name in on_ground else name
        return "" if name == "0" or name.lower() == "ground" else name

    return joint


def exact_joint_namer(grounds: Sequence[str], stones: Iterable[Entry]) -> JointName:
    """Name joints as DOT, JSON and networkx do, where 7 and 07 are two joints.

    Another spelling of the ground, such as `0.0`, is the ground only if there is no other.
    """
    loosely = joint_namer(grounds)
    cells = {cell for entry in stones for cell in entry.cells[:2]}
    on_ground = {cell for cell in cells if not loosely(cell)}
    if len(on_ground) > 1:
        wanted = grounds or ["0"]
        on_ground = {cell for cell in on_ground if cell in wanted or whole_number(cell) is None}
    return lambda cell: "" if cell in on_ground else cell
