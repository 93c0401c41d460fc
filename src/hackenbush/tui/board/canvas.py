"""The editor's board, on which every cell can be clicked and the picture holds still."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.strip import Strip

from hackenbush.drawing.picture import Picture
from hackenbush.drawing.sketch import Anchor, Sketch
from hackenbush.rules import Position, Stone
from hackenbush.tui.board.board import Board, DrawingSpec

_PICKED = "[+]"


class Canvas(Board):
    """Shows a `Sketch`, or rows until they are stood upright.

    Its cursor can be hidden, since it would cover the colour of a stone that was just clicked.
    """

    @dataclass
    class Clicked(Message):
        """A cell of the drawing was clicked or tapped."""

        cell: Offset

    def __init__(self) -> None:
        super().__init__()
        self.picked: Anchor | None = None
        """Where a join by the mouse has begun."""
        self._is_upright = False
        self._cursor: Stone | None = None
        self.shows_cursor = False
        self._held: tuple[Size, Sketch] | None = None
        """The sketch that the next one is to follow, with the room that it had."""

    @property
    def sketch(self) -> Sketch | None:
        """The picture, unless rows are shown or it is still being drawn."""
        return self._drawing if isinstance(self._drawing, Sketch) else None

    def show_draft(self, position: Position, *, hold_still: bool) -> None:
        """Show another position. With `hold_still`, the joints stay in their cells if they can."""
        self._held = (self.size, self.sketch) if hold_still and self.sketch else None
        self.picked = None
        self.show(position, position, position.stones)

    def pick(self, anchor: Anchor | None) -> None:
        self.picked = anchor
        self.refresh()

    def stand_upright(self) -> None:
        """Show rows as a picture from now on, since only that has joints to click."""
        if self.as_rows:
            self.switch_view()
        self._is_upright = True

    def switch_view(self) -> bool:
        switched = super().switch_view()
        self._is_upright = not self.as_rows
        self.picked = None
        return switched

    @property
    def cursor(self) -> Stone | None:
        return self._cursor

    def point_at(self, stone: Stone | None, *, scroll: bool = True) -> None:
        self._cursor = stone
        super().point_at(stone if self.shows_cursor else None, scroll=scroll)

    def show_cursor(self, shown: bool) -> None:
        if shown != self.shows_cursor:
            self.shows_cursor = shown
            self.point_at(self._cursor)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not self.shows_cursor:
            event.prevent_default()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        offset = event.get_content_offset(self)
        if offset is not None:
            self.post_message(self.Clicked(self.scroll_offset + offset))

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if not (self.picked and self.sketch):
            return strip
        point = self.sketch.places.get(self.picked.joint, self.picked.point)
        column, line = Offset(*self.sketch.cell_of(point)) - self.scroll_offset
        if line != y or not 0 <= column < strip.cell_length:
            return strip
        start = max(column - 1, 0)
        style = Style(color="#000000", bgcolor=self.app.board_colors.cursor, bold=True)
        mark = Strip([Segment(_PICKED, style)])
        marked = strip.crop(0, start) + mark + strip.crop(start + len(_PICKED))
        return marked.crop(0, strip.cell_length)

    def _prefers_rows(self, start: Position) -> bool:
        return bool(start.stones) and not self._is_upright and super()._prefers_rows(start)

    def _draw_picture(self, spec: DrawingSpec, width: int, height: int) -> Picture:
        room, last = self._held or (None, None)
        last = last if room == spec.size else None
        return Sketch(spec.start, width, height, ascii_only=spec.ascii_only, last=last)

    def _follow_cursor(self) -> None:
        if self.shows_cursor:
            super()._follow_cursor()
        elif not (self._held or self.as_rows):
            self.scroll_to(y=self.max_scroll_y, animate=False)
