"""All that decides how a position is laid out on the board."""

from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Size

from hackenbush.rules import Position
from hackenbush.tui.board.rows import Rows

if TYPE_CHECKING:
    from hackenbush.drawing.terminal import Picture

_MAX_STONES_AT_ONCE = 2000
_CELLS_FOR_A_LABEL = 45
_TALLEST_FOR_LABELS = 60


class DrawingSpec(NamedTuple):
    """A position, the room for it and the way to draw it. A change needs a new drawing."""

    start: Position
    size: Size
    as_rows: bool
    labelled: bool
    ascii_only: bool

    @property
    def is_quick(self) -> bool:
        """Whether it can be drawn without holding up a key. A picture first needs a size."""
        return self.as_rows or (bool(self.size) and len(self.start.stones) <= _MAX_STONES_AT_ONCE)

    def is_same(self, other: "DrawingSpec | None") -> bool:
        # Equal positions may place their joints differently.
        return other is not None and other.start is self.start and other[1:] == self[1:]

    def draw(self) -> "Rows | Picture":
        width, height = self.size
        drawing = self._draw(width, height)
        if drawing.size != (width, height) and self.size:
            # A scrollbar takes a cell from the other direction.
            tall, wide = drawing.size[1] > height, drawing.size[0] > width
            drawing = self._draw(width - tall, height - wide)
        return drawing

    def _draw(self, width: int, height: int) -> "Rows | Picture":
        width, height = max(width, 1), max(height, 1)
        if self.as_rows:
            return Rows(
                self.start, width, height, labelled=self.labelled, ascii_only=self.ascii_only
            )
        from hackenbush.drawing.terminal import Picture

        if self.labelled:
            wanted = len(self.start.stones) * _CELLS_FOR_A_LABEL // width
            height = max(height, min(wanted, _TALLEST_FOR_LABELS))
        return Picture(self.start, width, height, ascii_only=self.ascii_only, wide=self.labelled)
