"""From a drawing's cells to a coloured line, with the cursor, names and other marks on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as ScreenColor
from textual.geometry import Region
from textual.strip import Strip

from hackenbush.drawing.cells import BLANK, QUADRANTS, QUARTERS, Cell, Ink
from hackenbush.drawing.labels import (
    LabelPlacer,
    LabelsByLine,
    MoveLabel,
    Spot,
    name_spots_in_picture,
    name_spots_in_rows,
)
from hackenbush.drawing.rows import Rows
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Color, Move, Stone
from hackenbush.tui.theme import BoardColors

if TYPE_CHECKING:
    from hackenbush.drawing.picture import Picture

_Colors = tuple[str, str] | tuple[str, str, bool]  # Ink, background, and whether it is bold.
_Painted = tuple[str, _Colors]  # A cell's character, with its colours.
_NamesByLine = dict[int, list[tuple[int, list[_Painted]]]]  # Each with its column.

_DARK_TEXT = "#0c0e12"
_LIGHT_TEXT = "#ffffff"
# How strong the trace is of the last stone taken, and of one that fell with it. A trace has no
# side's colour, so that it cannot pass for a stone that would fall.
_TAKEN_TRACE = 0.22
_FALLEN_TRACE = 0.1
_EVERY_OTHER_QUARTER = QUARTERS["▞"]
# Brackets as tall as a stone: the top, the middle and the bottom of each side.
_TALL_BRACKETS = {"[": "┏┃┗", "]": "┓┃┛", "(": "╭│╰", ")": "╮│╯"}


@dataclass
class Marks:
    """What stands on the board, and what is pointed out."""

    standing: frozenset[Stone] = frozenset()
    cursor: Stone | None = None
    doomed: frozenset[Stone] = frozenset()
    advised: Stone | None = None
    last: Move | None = None
    fallen: frozenset[Stone] = frozenset()
    drop: int | None = None
    """How many lines the fallen stones have dropped, while they are in the air."""
    mentioned: Sequence[Stone] = ()
    name_all: bool = False
    labels: LabelsByLine = field(default_factory=dict)
    names: _NamesByLine = field(default_factory=dict)

    @property
    def taken(self) -> Stone | None:
        return self.last.stone if self.last else None

    @property
    def pointed_out(self) -> list[Stone]:
        """The stones that show their names. The cursor's is last, as it moves most."""
        stones = dict.fromkeys([self.taken, self.advised, *self.mentioned])
        others = [stone for stone in stones if stone and stone != self.cursor]
        return [*others, self.cursor] if self.cursor else others


class Painter:
    """Paints one drawing in one set of colours. With `signs`, each stone shows its ○, ● or ◆."""

    def __init__(self, drawing: "Rows | Picture", colors: BoardColors, *, signs: bool) -> None:
        self.colors = colors
        self.signs = signs
        self._drawing = drawing
        self._is_rows = isinstance(drawing, Rows)
        self._reach = drawing.reach if isinstance(drawing, Rows) else 0
        self._margin = drawing.left_margin if isinstance(drawing, Rows) else 0
        # The thin characters of ASCII would fade out of sight.
        self._fades = not colors.few and (not signs or self._reach > 0)
        self._plain: _Colors = colors.text, colors.board
        self._blank: _Painted = " ", self._plain
        # A cursor key changes only some colours, so each line's cells are kept.
        self._cells = lru_cache(maxsize=256)(drawing.line)
        self._unmarked = lru_cache(maxsize=256)(self._paint_unmarked)

    def line(self, marks: Marks, y: int, left: int, right: int) -> Strip:
        cells = self._cells(y, left, right, marks.standing)
        unmarked, columns_of = self._unmarked(y, left, right, marks.standing)
        line = unmarked.copy()
        for stone, columns in columns_of.items():
            if stone in marks.doomed or stone is marks.advised:
                for x in columns:
                    line[x] = self._paint_marked(cells[x], marks)
        if marks.last:
            self._add_fallen(line, marks, y, left, right)
        for x, label, stone in marks.labels.get(y, ()):
            if left + self._margin <= x:
                colors = self._label_colors(label, stone, marks)
                _write(line, x - left, _in_colors(label.text, colors))
        if self._is_rows or self.signs:
            self._add_brackets(line, cells, marks, y, left)
        for x, name in marks.names.get(y, ()):
            if left + self._margin <= x:
                self._add_name(line, cells, x - left, name)
        return _strip(line)

    def ruler(self, rows: Rows, marks: Marks, left: int, right: int) -> Strip:
        names = marks.names.get(rows.ruler_line, ())
        covered: set[int] = set()
        for x, name in names:
            covered.update(range(x - 1, x + len(name) + 1))
        line = [(cell.text, self._plain) for cell in rows.ruler(left, right, covered)]
        for x, name in names:
            _write(line, x - left, name)
        return _strip(line)

    def note(self, text: str, width: int) -> Strip:
        style = _style(*self._plain)
        indent = " " * ((width - cell_len(text)) // 2)
        return Strip([Segment(indent + text, style)]).adjust_cell_length(width, style)

    def place_names(self, marks: Marks, view: Region) -> _NamesByLine:
        """Name the stones in `view` that are pointed out, and perhaps all others that have room."""
        placer = LabelPlacer()
        for y in view.line_range:
            for x, label, _ in marks.labels.get(y, ()):
                placer.reserve(Spot(x, y, len(label.text)))

        pointed_out = [s for s in marks.pointed_out if view.contains(*self._drawing.marker(s))]
        is_pointed_out = dict.fromkeys(pointed_out, True)
        if marks.name_all:
            for stone in self._stones_in(view, marks):
                is_pointed_out.setdefault(stone, False)

        names = defaultdict(list)
        for stone, pointed in is_pointed_out.items():
            name = self._name_of(stone, marks)
            spot = placer.place(self._name_spots(stone, len(name), marks, view, pointed))
            if spot:
                names[spot.y].append((spot.x, name))
        return names

    def _stones_in(self, view: Region, marks: Marks) -> Iterator[Stone]:
        for y in view.line_range:
            for cell in self._cells(y, view.x, view.right, marks.standing):
                if cell.ink is Ink.MARKER and cell.stone:
                    yield cell.stone

    def _name_spots(
        self, stone: Stone, length: int, marks: Marks, view: Region, pointed_out: bool
    ) -> Iterable[Spot]:
        drawing = self._drawing
        fallen = stone not in marks.standing
        if isinstance(drawing, Rows):
            return name_spots_in_rows(
                drawing, stone, length, fallen=fallen, signs=self.signs, pointed_out=pointed_out
            )

        def covered_cells(spot: Spot) -> list[Cell] | None:
            if not view.contains_region(Region(*spot)):
                return None
            start = spot.x - view.x
            return self._cells(spot.y, view.x, view.right, marks.standing)[start : start + length]

        return name_spots_in_picture(
            drawing,
            stone,
            length,
            covered_cells,
            # Among many names, only one that lies on its stone plainly belongs to it.
            on_stone=fallen or (marks.name_all and not self.signs),
            signs=self.signs,
            bracketed=self.signs and stone in (marks.cursor, marks.advised),
        )

    def _name_of(self, stone: Stone, marks: Marks) -> list[_Painted]:
        """Paint the stone's name, with the signs of the cursor, advice or the last move."""
        if stone not in marks.standing:
            text = f"×{stone.name}" if stone == marks.taken else stone.name
            return _in_colors(text, (_LIGHT_TEXT, self._trace_color(stone, marks)))
        own = self._own_color(stone)
        board = self.colors.board
        if not self._is_rows and not self.signs:
            for pointed, (opens, closes), color in reversed(self._pointers(marks)):
                if stone is pointed:
                    name = _in_colors(opens + stone.name + closes, (color, board, True))
                    # The line has taken the pointer's colour, so a sign shows the stone's own.
                    name.insert(1, (GLYPHS[stone.color], (own, board)))
                    return name
        return _in_colors(stone.name, _text_on(own))

    def _add_name(
        self, line: list[_Painted], cells: list[Cell], x: int, name: list[_Painted]
    ) -> None:
        """Write a name. A sign that it covers moves aside, so that a copied row is complete."""
        if self._reach:
            covered = range(x, min(x + len(name), len(line)))
            name = name + [line[at] for at in covered if cells[at].ink is Ink.MARKER]
        _write(line, x, name)

    def _label_colors(self, label: MoveLabel, stone: Stone, marks: Marks) -> _Colors:
        if stone is marks.cursor and not self._is_rows:
            return _text_on(self.colors.cursor)
        if label.wins:
            return _text_on(self.colors.advised)
        return self._plain if self._is_rows else _text_on(self._own_color(stone))

    def _pointers(self, marks: Marks) -> list[tuple[Stone | None, tuple[str, str], str]]:
        """Return the advised stone and the cursor's, each with its brackets and their colour."""
        return [
            (marks.advised, ("(", ")"), self.colors.advised),
            (marks.cursor, ("[", "]"), self.colors.cursor),
        ]

    def _add_brackets(
        self, line: list[_Painted], cells: list[Cell], marks: Marks, y: int, left: int
    ) -> None:
        tall = self._reach and (self.colors.gray or not self.signs)
        for stone, (opens, closes), color in self._pointers(marks):
            if stone is None:
                continue
            x, middle = self._drawing.marker(stone)
            half = len(self._drawing.extent(stone)) // 2 if tall else 0
            if abs(y - middle) > half:
                continue
            for sign, side in ((opens, -1), (closes, 1)):
                at = x - left + side * (self._reach + 1)
                # A bracket must not hide the minus of a row's value.
                if not 0 <= at < len(line) or (cells[at].ink is Ink.TEXT and cells[at].text != " "):
                    continue
                if half:
                    piece = _TALL_BRACKETS[sign][1 + int((y - middle) / half)]
                    _, colors = line[at]
                    line[at] = piece, (color, colors[1])
                else:
                    line[at] = sign, _text_on(color)

    def _paint_unmarked(
        self, y: int, left: int, right: int, standing: frozenset[Stone]
    ) -> tuple[list[_Painted], dict[Stone, list[int]]]:
        """Paint a line without any marks. Return it, and the columns that each stone colours."""
        line = [self._blank] * (right - left)
        columns_of = defaultdict(list)
        for x, cell in enumerate(self._cells(y, left, right, standing)):
            if cell is not BLANK:
                line[x] = self._paint(cell, self._own_color)
                if cell.stone:
                    columns_of[cell.stone].append(x)
                if isinstance(cell.behind, Stone) and cell.behind is not cell.stone:
                    columns_of[cell.behind].append(x)
        return line, columns_of

    def _paint_marked(self, cell: Cell, marks: Marks) -> _Painted:
        """Paint a cell of a stone that is pointed at, or would fall."""
        stone = cell.stone
        text, colors = self._paint(cell, lambda stone: self._marked_color(stone, marks))
        if stone is None or stone is marks.cursor or stone not in marks.doomed:
            return text, colors
        if cell.ink is Ink.JOINT:
            return "·", colors  # The string of a row.
        if self._fades:
            return text, colors
        # Holes and dots tell what would fall without any colour.
        if cell.behind is stone:
            text = cell.text if cell.ink is Ink.MARKER else "▒"
            return text, (self._own_color(stone), self.colors.board)
        if text in QUARTERS and cell.behind is Ink.BLANK:
            holed = QUARTERS[text] & _EVERY_OTHER_QUARTER
            return QUADRANTS[holed or QUARTERS[text]], colors
        if cell.ink is Ink.LINE and text.isascii():
            return ":", colors
        return text, colors

    def _paint(self, cell: Cell, color_of: Callable[[Stone], str]) -> _Painted:
        stone = cell.stone
        if stone is None or cell.ink is not Ink.MARKER:
            return _paint_cell(cell, self.colors, color_of)
        face = color_of(stone)
        if cell.text not in QUARTERS and not self._reach:
            return cell.text, (face, self.colors.board)
        # A neutral stone always has its sign, for those who cannot tell green from red.
        if self.signs or (stone.color is Color.NEUTRAL and cell.behind is not Ink.JOINT):
            colors = (self.colors.board, face) if self.colors.gray else _text_on(face)
            return GLYPHS[stone.color], colors
        if self._reach:
            return cell.text, (face, face)  # The sign is not seen, but it is there to be copied.
        return _paint_cell(cell, self.colors, color_of)

    def _own_color(self, stone: Stone) -> str:
        return self.colors.of(stone.color)

    def _marked_color(self, stone: Stone, marks: Marks) -> str:
        own = self._own_color(stone)
        # Stones of one game are the same objects, and `is` keeps a key press quick.
        if stone is marks.cursor:
            return own if self._is_rows else self.colors.cursor
        if stone is marks.advised:
            return own if self._is_rows else self.colors.advised
        return self.colors.faded(own) if self._fades and stone in marks.doomed else own

    def _trace_color(self, stone: Stone, marks: Marks) -> str:
        strength = _TAKEN_TRACE if stone == marks.taken else _FALLEN_TRACE
        return self.colors.faded(self.colors.text, strength)

    def _add_fallen(
        self, line: list[_Painted], marks: Marks, y: int, left: int, right: int
    ) -> None:
        """Add the last move's stones that are still in the air, and a trace where they stood."""

        def fallen_cells(y: int) -> Iterator[tuple[int, Cell]]:
            for x, cell in enumerate(self._cells(y, left, right, marks.fallen)):
                if cell.stone and cell.ink is not Ink.JOINT:
                    if cell.behind is Ink.JOINT:
                        cell = cell._replace(behind=Ink.BLANK)
                    yield x, cell

        if marks.drop is not None:
            for x, cell in fallen_cells(y - marks.drop):
                line[x] = self._paint(cell, self._own_color)
        leaves_a_dot = self.colors.few or self.signs or (self._is_rows and not self._reach)
        for x, cell in fallen_cells(y):
            if line[x] is not self._blank:
                continue
            if not leaves_a_dot:
                if self._reach and cell.ink is Ink.MARKER:
                    cell = cell._replace(text=" ")
                line[x] = _paint_cell(cell, self.colors, lambda s: self._trace_color(s, marks))
            elif cell.ink is Ink.MARKER:
                line[x] = "·", self._plain


def paint_plain(cells: Iterable[Cell], colors: BoardColors) -> Strip:
    """Paint cells that have no marks on them."""

    def color_of(stone: Stone) -> str:
        return colors.of(stone.color)

    return _strip([_paint_cell(cell, colors, color_of) for cell in cells])


def _paint_cell(cell: Cell, colors: BoardColors, color_of: Callable[[Stone], str]) -> _Painted:
    text, ink, stone, behind = cell
    background = color_of(behind) if isinstance(behind, Stone) else _color_of_ink(behind, colors)
    if stone and ink in (Ink.LINE, Ink.MARKER):
        return text, (color_of(stone), background)
    if stone and ink is Ink.JOINT:
        return text, (colors.text, background)  # The string of a row.
    return text, (_color_of_ink(ink, colors), background)


def _color_of_ink(ink: Ink, colors: BoardColors) -> str:
    if ink is Ink.BLANK:
        return colors.board
    if ink is Ink.JOINT:
        return colors.joint
    return colors.ground if ink is Ink.GROUND else colors.text


@cache
def _text_on(background: str) -> _Colors:
    is_light = ScreenColor.parse(background).brightness > 0.45
    return _DARK_TEXT if is_light else _LIGHT_TEXT, background, True


def _in_colors(text: str, colors: _Colors) -> list[_Painted]:
    return [(sign, colors) for sign in text]


def _write(line: list[_Painted], x: int, piece: list[_Painted]) -> None:
    """Write all of the piece or none, since half a name would read as another."""
    if 0 <= x <= len(line) - len(piece):
        line[x : x + len(piece)] = piece


def _strip(line: list[_Painted]) -> Strip:
    """Join cells into the fewest segments, since each costs time all the way to the screen."""
    runs: list[tuple[list[str], _Colors]] = []
    last: _Colors = "", ""
    for text, colors in line:
        # A blank shows no ink, so only its background must match.
        if colors == last or (text == " " and colors[1] == last[1]):
            runs[-1][0].append(text)
        else:
            runs.append(([text], colors))
            last = colors
    return Strip([Segment("".join(texts), _style(*colors)) for texts, colors in runs], len(line))


@cache
def _style(ink: str, background: str, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=background, bold=bold)
