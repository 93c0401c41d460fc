"""The rows view: each part a string of stones, growing from the ground at the left."""

from bisect import bisect_right
from collections.abc import Container, Mapping
from itertools import groupby
from typing import NamedTuple

from hackenbush.drawing.cells import BLANK, Cell, Ink, disc, term_in_cells
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import (
    Position,
    Stone,
    has_neutral,
    part_letter,
    places_of,
    shape_of,
    summands_of,
    walk_of,
)
from hackenbush.values import Value, pretty

_STRING = "─"
_MAX_STONES_FOR_A_FRACTION = 14  # The value of a longer row shows as a decimal.
_INFINITESIMAL_WIDTH = 3  # For what neutral stones add to a row's number, such as ↓*2.


class Scale(NamedTuple):
    """A stone's size, and the step from one to the next, in cells."""

    width: int
    height: int
    across: int
    down: int

    @property
    def hidden_string(self) -> int:
        """How much of the first string the ground hides. A large stone lies right against it."""
        return self.across - self.width if self.width > 1 else 0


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
    """Tell whether the stones' numbers count along rows, as this view's ruler does."""
    order = walk_of(start).order
    return shape_of(start) == "rows" and order == sorted(order)


def prefers_rows(start: Position) -> bool:
    return not places_of(start) and is_rows(start)


class Rows:
    """Rows of stones, with the interface of `Picture`.

    The letters, the ruler and the values stay in view as it scrolls. `labelled` rows have room
    under each stone for a label, and none for their own values.
    """

    def __init__(
        self, start: Position, width: int, height: int, *, labelled: bool, ascii_only: bool = False
    ) -> None:
        self.labelled = labelled
        self.values: Mapping[str, Value] = {}
        """The value to show beside each row, by its letter."""
        self._ascii_only = ascii_only
        self._rows = {letter: tuple(row) for letter, row in groupby(start.stones, part_letter)}
        self._letters = list(self._rows)
        self._numbers = {letter: number for number, letter in enumerate(self._letters)}
        self._longest = max(map(len, self._rows.values()), default=0)
        terms = self._terms_by_row(start)
        self._term_rows = list(terms)

        self.left_margin = max(map(len, self._letters), default=1) + 1
        self.value_width = 0 if labelled else self._room_for_values(start)
        self.scale = self._scale_for(width, height)
        self.reach = self.scale.width // 2
        """How far a stone extends to either side of its marker."""

        columns = self._columns(self.scale)
        lines = self._lines(self.scale)
        self.size = max(width, columns), max(height, lines)
        self.ruler_line = (self.size[1] - lines) // 2
        self._left = (self.size[0] - columns) // 2
        self._right = min(self._left + columns + 2, self.size[0])
        self._origin = self._left + self.left_margin - self.scale.hidden_string
        self._first_x = self._origin + self.scale.across - 1 - self.reach
        self._above = 0 if labelled else self.scale.down // 2
        self._first_y = self.ruler_line + 1 + self._above

        # Each term's label has a line of its own, above the term's first row.
        self._terms = {}
        for terms_above, (row, label) in enumerate(terms.items()):
            self._terms[self.ruler_line + 1 + row * self.scale.down + terms_above] = label
        self._term_lines = list(self._terms)

    def marker(self, stone: Stone) -> tuple[int, int]:
        letter = part_letter(stone)
        column = int(stone.name[len(letter) :]) - 1
        row = self._numbers[letter]
        y = self._first_y + row * self.scale.down + bisect_right(self._term_rows, row)
        return self._first_x + column * self.scale.across, y

    def extent(self, stone: Stone) -> range:
        _, y = self.marker(stone)
        half = self.scale.height // 2
        return range(y - half, y + half + 1)

    def stone_at(self, x: int, y: int, standing: Container[Stone]) -> Stone | None:
        letter, drop = self._row_at(y)
        row = self._rows.get(letter, ())
        column = (x - self._first_x + self.scale.across // 2) // self.scale.across
        near = abs(drop) <= self.scale.height // 2 and 0 <= column < len(row)
        return row[column] if near and row[column] in standing else None

    def line(self, y: int, left: int, right: int, standing: Container[Stone]) -> list[Cell]:
        if y in self._terms:
            return self._term_line(self._terms[y], left, right)
        letter, drop = self._row_at(y)
        row = self._rows.get(letter, ())
        cells = [BLANK] * (right - left)
        if abs(drop) <= self.scale.height // 2:
            across = self.scale.across
            first = max(0, (left - self._origin) // across)
            stop = min(len(row), (right - self._origin) // across + 1)
            for column in range(first, stop):
                if row[column] in standing:
                    x = self._origin + column * across
                    _put(cells, x - left, self._stone(row[column], drop))

        if row:
            ground = f" {letter if drop == 0 else ''}".ljust(self.left_margin + 1)
            _put(cells, max(self._left - left, 0) - 1, _text(ground, Ink.GROUND))
        if drop == 0 and letter in self.values and not self.labelled:
            value = pretty(self.values[letter], self.value_width)
            end = min(self._right, right)
            # Where it scrolls over the stones, a blank keeps even the longest value apart.
            gap = 1 if end < self._right else 0
            text = f"{value} ".rjust(self.value_width + 1 + gap)
            _put(cells, end - left - len(text), _text(text))
        return cells

    def ruler(self, left: int, right: int, covered: set[int]) -> list[Cell]:
        """Return the stones' numbers, without those that reach into the `covered` columns."""
        across = self.scale.across
        # A lone 10 has room at the end of a ruler of single digits.
        digits = 1 if self._longest == 10 else len(str(self._longest))
        step = next(step for step in (1, 2, 5) if step * across > digits)
        first = max(1, (left + self.left_margin - self._first_x) // across + 2) if left else 1
        last = min(self._longest, (right - self._first_x) // across + 1)
        cells = [BLANK] * (right - left)
        for number in range(first, last + 1):
            text = str(number)
            x = self._first_x + (number - 1) * across - (len(text) - 1) // 2
            if number % step == 0 and covered.isdisjoint(range(x, x + len(text))):
                _put(cells, x - left, _text(text))
        return cells

    def _terms_by_row(self, start: Position) -> dict[int, str]:
        """Return the label of each term of a sum, by the number of the term's first row."""
        terms = {}
        for summand in summands_of(start):
            rows = [self._numbers[letter] for letter in summand.letters if letter in self._numbers]
            if summand.label and rows:
                terms[min(rows)] = summand.label
        return terms

    def _room_for_values(self, start: Position) -> int:
        denominator = 2 ** min(self._longest, _MAX_STONES_FOR_A_FRACTION) // 2
        fraction = len(f"-{denominator}/{denominator}")
        return fraction + _INFINITESIMAL_WIDTH if has_neutral(start) else fraction

    def _scale_for(self, width: int, height: int) -> Scale:
        """Return the largest scale that fits, or else a small one that scrolls only one way."""
        scales = _LABELLED_SCALES if self.labelled else _SCALES
        wide_enough = [scale for scale in scales if self._columns(scale) <= width]
        fitting = [scale for scale in wide_enough if self._lines(scale) <= height]
        tall_enough = [scale for scale in scales[-4:] if self._lines(scale) <= height]
        choices = fitting or wide_enough[-2:] or tall_enough or scales[-2:]
        return choices[0]

    def _columns(self, scale: Scale) -> int:
        stones = self._longest * scale.across - scale.hidden_string
        spare = 3 if self.labelled else 1
        if scale.width == 1:
            spare += 2
        return self.left_margin + stones + self.value_width + spare

    def _lines(self, scale: Scale) -> int:
        return 1 + len(self._term_rows) + len(self._rows) * scale.down

    def _row_at(self, y: int) -> tuple[str, int]:
        """Return a row's letter, if the line is in one, and how far below its middle it is."""
        terms_above = bisect_right(self._term_lines, y)
        row, rest = divmod(y - self.ruler_line - 1 - terms_above, self.scale.down)
        in_a_row = 0 <= row < len(self._letters) and y not in self._terms
        letter = self._letters[row] if in_a_row else ""
        return letter, rest - self._above

    def _term_line(self, label: str, left: int, right: int) -> list[Cell]:
        """Draw a term's label at the start of a rule. Like the letters, it stays in view."""
        cells = [BLANK] * (right - left)
        start = max(self._left - left - 1, 0)
        stop = min(self._right, right) - left - 1
        text = term_in_cells(label, len(cells) - start - 1, ascii_only=self._ascii_only)
        rule = "-" if self._ascii_only else "╌"
        _put(cells, start, _text(f"{text} ".ljust(stop - start, rule)))
        return cells

    def _stone(self, stone: Stone, drop: int) -> list[Cell]:
        """Draw the string that leads to the stone, and the stone, `drop` lines below its middle."""
        width, height, across, _ = self.scale
        string = BLANK if drop else Cell(_STRING, Ink.JOINT, stone)
        if width == 1:
            return [string] * (across - 1) + [Cell(GLYPHS[stone.color], Ink.MARKER, stone)]
        blocks = disc(width, height, ascii_only=self._ascii_only)[drop + height // 2]
        body = [
            Cell(text, Ink.BLANK, stone, stone) if inverse else Cell(text, Ink.LINE, stone)
            for text, inverse in blocks
        ]
        if drop == 0:
            body[width // 2] = Cell(GLYPHS[stone.color], Ink.MARKER, stone, stone)
        return [string] * (across - width) + body


def _text(text: str, behind: Ink = Ink.BLANK) -> list[Cell]:
    return [Cell(character, Ink.TEXT, None, behind) for character in text]


def _put(cells: list[Cell], x: int, piece: list[Cell]) -> None:
    for at, cell in enumerate(piece, x):
        if 0 <= at < len(cells):
            cells[at] = cell
