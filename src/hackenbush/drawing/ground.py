"""The ground of a picture, with the letters of the parts and the labels of a sum's terms."""

from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from hackenbush.drawing.cells import BLANK, MAX_TERM_LENGTH, Cell, Ink, term_in_cells
from hackenbush.drawing.layout import Term
from hackenbush.rules import Stone, part_letter


def ground_depth(terms: Sequence[Term]) -> int:
    """Return how many lines the ground takes. The labels of terms have one of their own."""
    return 2 if terms else 1


class Ground:
    """The lines under a picture that is `width` columns wide.

    `feet` has each stone on the ground with its column, and `terms` are measured in columns too.
    If there are several parts, each foot has its part's letter for as long as it stands.
    """

    def __init__(
        self, feet: Iterable[tuple[int, Stone]], terms: Sequence[Term], width: int, ascii_only: bool
    ) -> None:
        self._ascii_only = ascii_only
        self._earth = Cell("=", Ink.TEXT, None) if ascii_only else Cell("█", Ink.GROUND, None)
        self._breaks = [round((one.right + other.left) / 2) for one, other in pairwise(terms)]
        self._gaps = dict.fromkeys(self._breaks, BLANK)
        self._letters = self._letter_cells(sorted(feet, key=lambda foot: foot[0]))
        self._labels = self._label_cells(terms, width) if terms else {}

    def line(self, depth: int, left: int, right: int, standing: Container[Stone]) -> list[Cell]:
        """Return the cells of the line that is `depth` lines below the surface."""
        cells = []
        for x in range(left, right):
            cell = self._gaps.get(x, self._earth)
            if depth:
                cell = self._labels.get(x, cell)
            elif x in self._letters:
                letter, stone = self._letters[x]
                cell = letter if stone in standing else cell
            cells.append(cell)
        return cells

    def _letter_cells(self, feet: list[tuple[int, Stone]]) -> dict[int, tuple[Cell, Stone]]:
        """Write a letter under each foot, unless it would run into the one before."""
        cells: dict[int, tuple[Cell, Stone]] = {}
        if len({part_letter(stone) for _, stone in feet}) > 1:
            for column, stone in feet:
                if column not in cells and column - 1 not in cells:
                    for x, sign in enumerate(part_letter(stone), column):
                        cells[x] = self._text(sign), stone
        return cells

    def _label_cells(self, terms: Sequence[Term], width: int) -> dict[int, Cell]:
        """Write each term's label under its middle, between the breaks on its two sides."""
        cells = {}
        stretches = pairwise([-1, *self._breaks, width])
        for term, (before, after) in zip(terms, stretches, strict=True):
            room = after - before - 1
            columns = min(room, MAX_TERM_LENGTH)
            text = term_in_cells(term.label, columns, ascii_only=self._ascii_only)
            if len(text) + 2 <= room:
                text = f" {text} "
            centred = round((term.left + term.right) / 2) - len(text) // 2
            start = max(before + 1, min(centred, after - len(text)))
            for x, sign in enumerate(text, start):
                cells[x] = self._text(sign)
        return cells

    def _text(self, sign: str) -> Cell:
        return Cell(sign, Ink.TEXT, None, Ink.BLANK if self._ascii_only else Ink.GROUND)
