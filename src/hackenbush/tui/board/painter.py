"""From a drawing's cells to a coloured line, with the cursor and the other marks on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as ScreenColor
from textual.strip import Strip

from hackenbush.drawing.cells import BLANK, QUADRANTS, QUARTERS, Cell, Ink
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Color, Stone
from hackenbush.tui.board.marks import Colors, Label, Marks, Painted
from hackenbush.tui.board.rows import Rows
from hackenbush.tui.theme import BoardColors

if TYPE_CHECKING:
    from hackenbush.drawing.terminal import Picture

_DARK, _LIGHT = "#0c0e12", "#ffffff"
# How strong the trace is of the last stone taken, and of one that fell with it. A trace has no
# side's colour, so that it cannot pass for a stone that would fall.
_TAKEN, _FALLEN = 0.22, 0.1
_EVERY_OTHER_QUARTER = 0b0110
# Brackets as tall as a stone: the top, the middle and the bottom of each side.
_TALL = {"[": "┏┃┗", "]": "┓┃┛", "(": "╭│╰", ")": "╮│╯"}


class Painter:
    """Paints one drawing in one set of colours. With `signs`, each stone shows its ○, ● or ◆."""

    def __init__(self, drawing: "Rows | Picture", colors: BoardColors, *, signs: bool) -> None:
        self._drawing, self.colors, self.signs = drawing, colors, signs
        self._is_rows = isinstance(drawing, Rows)
        self._reach = drawing.reach if isinstance(drawing, Rows) else 0
        self._margin = drawing.left_margin if isinstance(drawing, Rows) else 0
        # The thin characters of ASCII would fade out of sight.
        self._fades = not colors.few and (not signs or self._reach > 0)
        # A cursor key changes only some colours, so each line's cells are kept.
        self.cells = lru_cache(maxsize=256)(drawing.line)
        self._unmarked = lru_cache(maxsize=256)(self._paint_unmarked)
        self._blank: Painted = " ", (colors.text, colors.board)

    def line(self, marks: Marks, y: int, left: int, right: int) -> Strip:
        cells = self.cells(y, left, right, marks.standing)
        unmarked, places = self._unmarked(y, left, right, marks.standing)
        line = unmarked.copy()
        for stone, columns in places.items():
            if stone in marks.doomed or stone is marks.advised:
                for x in columns:
                    line[x] = self._standing(cells[x], marks)
        if marks.last:
            self._add_fallen(line, marks, y, left, right)
        for x, label, stone in marks.labels.get(y, ()):
            if left + self._margin <= x:
                colors = self._label_colors(label, stone, marks)
                _write(line, x - left, [(sign, colors) for sign in label.text])
        if self._is_rows or self.signs:
            self._add_brackets(line, cells, marks, y, left)
        for x, name in marks.names.get(y, ()):
            if left + self._margin <= x:
                # A sign that the name covers moves aside, so that a copied row has every stone.
                covered = (
                    range(x - left, min(x - left + len(name), len(line))) if self._reach else ()
                )
                signs = [line[at] for at in covered if cells[at].ink is Ink.MARKER]
                _write(line, x - left, name + signs)
        return _strip(line)

    def ruler(self, rows: Rows, marks: Marks, left: int, right: int) -> Strip:
        names = marks.names.get(rows.ruler_line, ())
        covered = {x + dx for x, name in names for dx in range(-1, len(name) + 1)}
        line = [(cell.text, self._blank[1]) for cell in rows.ruler(left, right, covered)]
        for x, name in names:
            _write(line, x - left, name)
        return _strip(line)

    def note(self, text: str, width: int) -> Strip:
        style = _style(*self._blank[1])
        note = Strip([Segment(" " * ((width - cell_len(text)) // 2) + text, style)])
        return note.adjust_cell_length(width, style)

    def name_of(self, stone: Stone, marks: Marks) -> list[Painted]:
        """The stone's name in its colour, with the signs of the cursor, advice or the last move."""
        colors = self.colors
        if stone not in marks.standing:
            text = "×" * bool(marks.last and stone == marks.last.stone) + stone.name
            return [(sign, (_LIGHT, self._gone(stone, marks))) for sign in text]
        own = colors.of(stone.color)
        if not self._is_rows and not self.signs:
            for pointed, (opens, closes), color in reversed(self._pointers(marks)):
                if stone is pointed:
                    # The line has taken the pointer's colour, so the sign shows the stone's own.
                    opening, *rest = [
                        (sign, (color, colors.board, True)) for sign in opens + stone.name + closes
                    ]
                    return [opening, (GLYPHS[stone.color], (own, colors.board)), *rest]
        return [(sign, _text_on(own)) for sign in stone.name]

    def _paint_unmarked(
        self, y: int, left: int, right: int, standing: frozenset[Stone]
    ) -> tuple[list[Painted], dict[Stone, list[int]]]:
        """A line without any marks, and the columns in it that each stone colours."""
        line, places = [self._blank] * (right - left), defaultdict(list)
        for x, cell in enumerate(self.cells(y, left, right, standing)):
            if cell is not BLANK:
                line[x] = self._painted(cell, lambda stone: self.colors.of(stone.color))
                if cell.stone:
                    places[cell.stone].append(x)
                if isinstance(cell.behind, Stone) and cell.behind is not cell.stone:
                    places[cell.behind].append(x)
        return line, places

    def _label_colors(self, label: Label, stone: Stone, marks: Marks) -> Colors:
        colors = self.colors
        if self._is_rows:
            return _text_on(colors.advised) if label.wins else self._blank[1]
        if stone is marks.cursor:
            return _text_on(colors.cursor)
        return _text_on(colors.advised if label.wins else colors.of(stone.color))

    def _pointers(self, marks: Marks) -> list[tuple[Stone | None, tuple[str, str], str]]:
        colors = self.colors
        return [
            (marks.advised, ("(", ")"), colors.advised),
            (marks.cursor, ("[", "]"), colors.cursor),
        ]

    def _add_brackets(
        self, line: list[Painted], cells: list[Cell], marks: Marks, y: int, left: int
    ) -> None:
        tall = self._reach and (self.colors.gray or not self.signs)
        for stone, signs, color in self._pointers(marks):
            if stone is None:
                continue
            x, middle = self._drawing.marker(stone)
            half = len(self._drawing.extent(stone)) // 2 if tall else 0
            for at, sign in zip(
                (x - left - self._reach - 1, x - left + self._reach + 1), signs, strict=True
            ):
                if abs(y - middle) > half or not 0 <= at < len(line):
                    continue
                # A bracket must not hide the minus of a row's value.
                if cells[at].ink is Ink.TEXT and cells[at].text != " ":
                    continue
                if half:
                    line[at] = _TALL[sign][1 + int((y - middle) / half)], (color, line[at][1][1])
                else:
                    line[at] = sign, _text_on(color)

    def _standing(self, cell: Cell, marks: Marks) -> Painted:
        stone = cell.stone
        text, colors = self._painted(cell, lambda stone: self._color_of(stone, marks))
        if stone is None or stone is marks.cursor or stone not in marks.doomed:
            return text, colors
        if cell.ink is Ink.JOINT:
            return "·", colors  # The string of a row.
        if self._fades:
            return text, colors
        # Holes and dots tell what would fall without any colour.
        on_board = self.colors.of(stone.color), self.colors.board
        if cell.behind is stone:
            return cell.text if cell.ink is Ink.MARKER else "▒", on_board
        if text in QUARTERS and cell.behind is Ink.BLANK:
            return QUADRANTS[QUARTERS[text] & _EVERY_OTHER_QUARTER or QUARTERS[text]], colors
        return ":" if cell.ink is Ink.LINE and text.isascii() else text, colors

    def _color_of(self, stone: Stone, marks: Marks) -> str:
        colors = self.colors
        # Stones of one game are the same objects, and `is` keeps a key press quick.
        if stone is marks.cursor or stone is marks.advised:
            pointer = colors.cursor if stone is marks.cursor else colors.advised
            return colors.of(stone.color) if self._is_rows else pointer
        own = colors.of(stone.color)
        return colors.faded(own) if self._fades and stone in marks.doomed else own

    def _painted(self, cell: Cell, color_of: Callable[[Stone], str]) -> Painted:
        stone, colors = cell.stone, self.colors
        if stone is None or cell.ink is not Ink.MARKER:
            return _paint_cell(cell, colors, color_of)
        if cell.text not in QUARTERS and not self._reach:
            return cell.text, (color_of(stone), colors.board)
        face = color_of(stone)
        # A neutral stone always has its sign, for those who cannot tell green from red.
        if self.signs or (stone.color is Color.NEUTRAL and cell.behind is not Ink.JOINT):
            return GLYPHS[stone.color], (colors.board, face) if colors.gray else _text_on(face)
        return (cell.text, (face, face)) if self._reach else _paint_cell(cell, colors, color_of)

    def _gone(self, stone: Stone, marks: Marks) -> str:
        taken = marks.last and stone == marks.last.stone
        return self.colors.faded(self.colors.text, _TAKEN if taken else _FALLEN)

    def _add_fallen(self, line: list[Painted], marks: Marks, y: int, left: int, right: int) -> None:
        """Add a trace of the last move's stones where they stood, and those still in the air."""
        colors = self.colors

        def fallen(y: int) -> Iterator[tuple[int, Cell]]:
            for x, cell in enumerate(self.cells(y, left, right, marks.fallen)):
                if cell.stone and cell.ink is not Ink.JOINT:
                    yield x, cell._replace(behind=Ink.BLANK) if cell.behind is Ink.JOINT else cell

        if marks.drop is not None:
            for x, cell in fallen(y - marks.drop):
                line[x] = self._painted(cell, lambda stone: colors.of(stone.color))
        for x, cell in fallen(y):
            if line[x] is not self._blank:
                continue
            if colors.few or self.signs or (self._is_rows and not self._reach):
                if cell.ink is Ink.MARKER:
                    line[x] = "·", self._blank[1]
            else:
                blank = cell._replace(text=" ") if self._reach and cell.ink is Ink.MARKER else cell
                line[x] = _paint_cell(blank, colors, lambda stone: self._gone(stone, marks))


def _paint_cell(cell: Cell, colors: BoardColors, color_of: Callable[[Stone], str]) -> Painted:
    text, ink, stone, behind = cell
    background = color_of(behind) if isinstance(behind, Stone) else _color_of_ink(behind, colors)
    if stone and ink in (Ink.LINE, Ink.MARKER):
        return text, (color_of(stone), background)
    # A joint that belongs to a stone is its string.
    return text, (
        _color_of_ink(Ink.TEXT if stone and ink is Ink.JOINT else ink, colors),
        background,
    )


def paint_plain(cells: Iterable[Cell], colors: BoardColors) -> Strip:
    """Paint cells that have no marks on them."""
    return _strip(
        [_paint_cell(cell, colors, lambda stone: colors.of(stone.color)) for cell in cells]
    )


def _color_of_ink(ink: Ink, colors: BoardColors) -> str:
    if ink is Ink.BLANK:
        return colors.board
    return colors.joint if ink is Ink.JOINT else colors.ground if ink is Ink.GROUND else colors.text


@cache
def _text_on(background: str) -> Colors:
    return _DARK if ScreenColor.parse(background).brightness > 0.45 else _LIGHT, background, True


def _write(line: list[Painted], x: int, piece: list[Painted]) -> None:
    """Write all of the piece or none, since half a name would read as another."""
    if 0 <= x <= len(line) - len(piece):
        line[x : x + len(piece)] = piece


def _strip(line: list[Painted]) -> Strip:
    """Join cells into the fewest segments, since each costs time all the way to the screen."""
    runs: list[tuple[list[str], Colors]] = []
    last: Colors = "", ""
    for text, colors in line:
        # A blank shows no ink, so only its background must match.
        if colors == last or (text == " " and colors[1] == last[1]):
            runs[-1][0].append(text)
        else:
            runs.append(([text], last := colors))
    return Strip([Segment("".join(texts), _style(*colors)) for texts, colors in runs], len(line))


@cache
def _style(ink: str, background: str, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=background, bold=bold)
