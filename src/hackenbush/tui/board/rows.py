"""The rows view: each part a string of stones, growing from the ground at the left."""

from bisect import bisect_right
from collections.abc import Callable, Container
from itertools import groupby
from typing import NamedTuple

from hackenbush.drawing.cells import BLANK, Cell, Ink
from hackenbush.drawing.disc import disc
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Position, Stone, part_letter, places_of, shape_of, summands_of, walk_of

_STRING = "─"


class Scale(NamedTuple):
    """A stone's size, and the step from one to the next, in cells."""

    width: int
    height: int
    across: int
    down: int


_SCALES = (
    Scale(11, 5, 13, 7),
    Scale(11, 5, 12, 6),
    Scale(9, 5, 11, 5),
    Scale(7, 5, 9, 5),
    Scale(7, 5, 8, 5),
    Scale(5, 3, 7, 4),
    Scale(5, 3, 6, 3),
    Scale(3, 3, 5, 3),
    Scale(3, 3, 4, 3),
    Scale(1, 1, 4, 3),
    Scale(1, 1, 3, 3),
    Scale(1, 1, 3, 2),
    Scale(1, 1, 2, 2),
    Scale(1, 1, 3, 1),
    Scale(1, 1, 2, 1),
)
# Two lines under each stone are for its label.
_LABELLED_SCALES = tuple(Scale(1, 1, across, 3) for across in (12, 10, 8, 7, 6))


def is_rows(start: Position) -> bool:
    """Whether the stones' numbers count along rows, as this view's ruler does."""
    order = walk_of(start).order
    return shape_of(start) == "rows" and order == sorted(order)


def prefers_rows(start: Position) -> bool:
    return not places_of(start) and is_rows(start)


class Rows:
    """Rows of stones, with the interface of `Picture`.

    The letters, the ruler and the values stay in view as it scrolls.
    """

    def __init__(
        self, start: Position, width: int, height: int, *, labelled: bool, ascii_only: bool = False
    ) -> None:
        self.labelled, self._ascii_only = labelled, ascii_only
        self._rows = {letter: tuple(row) for letter, row in groupby(start.stones, part_letter)}
        self._letters = list(self._rows)
        self._numbers = {letter: number for number, letter in enumerate(self._letters)}
        # Each labelled term of a sum has a line for its label, above its first row.
        labelled_terms = [
            s for s in summands_of(start) if s.label and s.letters & self._rows.keys()
        ]
        self._captions = [summand.label for summand in labelled_terms]
        self._caption_rows = [
            min(self._numbers[letter] for letter in summand.letters & self._rows.keys())
            for summand in labelled_terms
        ]
        self._longest = max(map(len, self._rows.values()), default=0)
        self.left_margin = max(map(len, self._letters), default=1) + 1
        # Room for the fractions of rows up to 14 stones. Longer ones show as decimals.
        digits = len(str(2 ** min(self._longest, 14) // 2))
        self.value_width = 0 if labelled else 2 * digits + 2
        self._spare = 3 if labelled else 1
        self.value_of: Callable[[str], str] = lambda letter: ""

        scales = _LABELLED_SCALES if labelled else _SCALES
        wide_enough = [scale for scale in scales if self._span(scale)[0] <= width]
        fitting = [scale for scale in wide_enough if self._span(scale)[1] <= height]
        tall_enough = [s for s in scales[-4:] if self._span(s)[1] <= height]
        self.scale = (fitting or wide_enough[-2:] or tall_enough or scales[-2:])[0]

        columns, lines = self._span(self.scale)
        self.size = max(width, columns), max(height, lines)
        self.ruler_line = (self.size[1] - lines) // 2
        self._left = (self.size[0] - columns) // 2
        self._right = min(self._left + columns + 2, self.size[0])
        self._origin = self._left + self.left_margin - self._overlap(self.scale)
        self._first_x = self._origin + self.scale.across - 1 - self.reach
        self._above = 0 if labelled else self.scale.down // 2
        self._first_y = self.ruler_line + 1 + self._above
        self._caption_lines = [
            self.ruler_line + 1 + row * self.scale.down + above
            for above, row in enumerate(self._caption_rows)
        ]

    @property
    def reach(self) -> int:
        """How far a stone extends to either side of its marker."""
        return self.scale.width // 2

    def marker(self, stone: Stone) -> tuple[int, int]:
        letter = part_letter(stone)
        column = int(stone.name[len(letter) :]) - 1
        row = self._numbers[letter]
        y = self._first_y + row * self.scale.down + bisect_right(self._caption_rows, row)
        return self._first_x + column * self.scale.across, y

    def extent(self, stone: Stone) -> range:
        y, half = self.marker(stone)[1], self.scale.height // 2
        return range(y - half, y + half + 1)

    def stone_at(self, x: int, y: int, standing: Container[Stone]) -> Stone | None:
        letter, rise = self._row_at(y)
        across = self.scale.across
        column = (x - self._first_x + across // 2) // across
        row = self._rows.get(letter, ())
        near = abs(rise) <= self.scale.height // 2 and 0 <= column < len(row)
        return row[column] if near and row[column] in standing else None

    def line(self, y: int, left: int, right: int, standing: Container[Stone]) -> list[Cell]:
        if y in self._caption_lines:
            return self._caption(self._captions[self._caption_lines.index(y)], left, right)
        letter, rise = self._row_at(y)
        row = self._rows.get(letter, ())
        across, cells = self.scale.across, [BLANK] * (right - left)
        origin = self._origin
        if abs(rise) <= self.scale.height // 2:
            for column in range(max(0, (left - origin) // across), (right - origin) // across + 1):
                if column < len(row) and row[column] in standing:
                    _put(cells, origin + column * across - left, self._stone(row[column], rise))

        if row:
            label = f" {letter if rise == 0 else ''}".ljust(self.left_margin + 1)
            _put(cells, max(self._left - left, 0) - 1, _text(label, Ink.GROUND))
        if rise == 0 and (text := self.value_of(letter)):
            end = min(self._right, right)
            # A blank before the longest value would hide part of a stone.
            text = f"{text} ".rjust(self.value_width + 1 + (end < self._right))
            _put(cells, end - left - len(text), _text(text))
        return cells

    def ruler(self, left: int, right: int, covered: set[int]) -> list[Cell]:
        """The stones' numbers, without those that reach into the `covered` columns."""
        across, cells = self.scale.across, [BLANK] * (right - left)
        digits = len(str(self._longest))
        # A lone 10 has room at the end of a ruler of single digits.
        step = next(n for n in (1, 2, 5) if n * across > digits - (self._longest == 10))
        first = max(1, (left + self.left_margin - self._first_x) // across + 2) if left else 1
        for number in range(first, min(self._longest, (right - self._first_x) // across + 1) + 1):
            if number % step == 0:
                x = self._first_x + (number - 1) * across - (len(str(number)) - 1) // 2
                if covered.isdisjoint(range(x, x + len(str(number)))):
                    _put(cells, x - left, _text(str(number)))
        return cells

    def _span(self, scale: Scale) -> tuple[int, int]:
        stones = self._longest * scale.across - self._overlap(scale)
        columns = (
            self.left_margin + stones + self.value_width + self._spare + 2 * (scale.width == 1)
        )
        return columns, 1 + len(self._captions) + len(self._rows) * scale.down

    @staticmethod
    def _overlap(scale: Scale) -> int:
        """How much of the first string the ground hides. A large stone lies right against it."""
        return scale.across - scale.width if scale.width > 1 else 0

    def _row_at(self, y: int) -> tuple[str, int]:
        """A row's letter, if the line is in one, and how far below its middle the line is."""
        captions_above = bisect_right(self._caption_lines, y)
        row, rest = divmod(y - self.ruler_line - 1 - captions_above, self.scale.down)
        in_a_row = 0 <= row < len(self._letters) and y not in self._caption_lines
        return self._letters[row] if in_a_row else "", rest - self._above

    def _caption(self, label: str, left: int, right: int) -> list[Cell]:
        """A term's label at the start of a rule. Like the letters, it stays in view."""
        from hackenbush.drawing.captions import in_columns

        cells, start = [BLANK] * (right - left), max(self._left - left - 1, 0)
        text = in_columns(label, len(cells) - start - 1, ascii_only=self._ascii_only)
        rule = "-" if self._ascii_only else "╌"
        _put(
            cells, start, _text(f"{text} ".ljust(min(self._right, right) - left - start - 1, rule))
        )
        return cells

    def _stone(self, stone: Stone, rise: int) -> list[Cell]:
        """The string that leads to the stone, and the stone."""
        width, height, across, _ = self.scale
        string = BLANK if rise else Cell(_STRING, Ink.JOINT, stone)
        if width == 1:
            return [string] * (across - 1) + [Cell(GLYPHS[stone.color], Ink.MARKER, stone)]
        body = [
            Cell(text, Ink.BLANK, stone, stone) if inverse else Cell(text, Ink.LINE, stone)
            for text, inverse in disc(width, height, ascii_only=self._ascii_only)[
                rise + height // 2
            ]
        ]
        if rise == 0:
            body[width // 2] = Cell(GLYPHS[stone.color], Ink.MARKER, stone, stone)
        return [string] * (across - width) + body


def _text(text: str, behind: Ink = Ink.BLANK) -> list[Cell]:
    return [Cell(character, Ink.TEXT, None, behind) for character in text]


def _put(cells: list[Cell], x: int, piece: list[Cell]) -> None:
    for at, cell in enumerate(piece, x):
        if 0 <= at < len(cells):
            cells[at] = cell
