"""A game's start, laid out to fit and painted a line at a time, so its size costs nothing."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING

from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hackenbush.i18n import _
from hackenbush.rules import Position, Stone
from hackenbush.tasks import run_in_thread, start_task
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.board.marks import Label, Marks
from hackenbush.tui.board.names import place_names
from hackenbush.tui.board.painter import Painter
from hackenbush.tui.board.rows import Rows, is_rows, prefers_rows
from hackenbush.tui.board.spec import DrawingSpec
from hackenbush.values import Value, pretty

if TYPE_CHECKING:
    from hackenbush.drawing.terminal import Picture


class Canvas(ScrollView, can_focus=False, inherit_bindings=False):
    """The part of the board that lays a position out, scrolls it and paints it."""

    app: BaseApp

    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"

    def __init__(self, *, labelled: bool) -> None:
        super().__init__()
        self.as_rows = True
        self._labelled = labelled
        self._start = Position()
        self._marks = Marks()
        self._labels: Mapping[Stone, Label] = {}
        self._values: Mapping[str, Value] = {}
        self._drawing: Rows | Picture = Rows(self._start, 0, 0, labelled=False)
        self._reset_painter()
        self._spec: DrawingSpec | None = None
        self._ready = True
        self._drawing_task: asyncio.Task[None] | None = None

    def bring_into_view(self, stone: Stone) -> None:
        if self.max_scroll_x or self.max_scroll_y:
            x, y = self._drawing.marker(stone)
            left = right = 6
            if isinstance(self._drawing, Rows):
                left, right = self._drawing.left_margin + 5, self._drawing.value_width + 6
            width, height = self.scrollable_content_region.size
            across = (
                Region(x - left, 0, left + right, 1) if left + right < width else Region(x, 0, 1, 1)
            )
            above = 2 if height > 4 else 0
            region = Region(across.x, y - above, across.width, 2 * above + 1)
            self.scroll_to_region(region, animate=False, immediate=True, force=True)

    def show_values(self, values: Mapping[str, Value]) -> None:
        """Show each row's value, given by its letter."""
        self._values = values
        if isinstance(rows := self._drawing, Rows):
            rows.value_of = lambda row: (
                pretty(values[row], rows.value_width) if row in values else ""
            )
            self._reset_painter()
        self.refresh()

    def show_labels(self, labels: Mapping[Stone, Label]) -> None:
        self._labels = labels
        self._place_labels()
        self.redraw()

    def switch_view(self) -> bool:
        """Switch between rows and the picture. False if the position is no set of rows."""
        if not is_rows(self._start):
            return False
        self.as_rows = not self.as_rows
        self.redraw()
        return True

    def redraw(self) -> None:
        self._fit()
        self._reset_painter()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        # A paint comes before the event that tells of a new size.
        self._fit()
        if self._view != self._named_in:
            self._place_names()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        right = left + self.scrollable_content_region.width
        drawing = self._drawing
        if not self._ready:
            text = _("Drawing…") if y == self.size.height // 2 else ""
            return self._painter.note(text, right - left)
        if isinstance(drawing, Rows) and y == max(drawing.ruler_line - top, 0):
            return self._painter.ruler(drawing, self._marks, left, right)
        return self._painter.line(self._marks, top + y, left, right)

    def on_mount(self) -> None:
        # A scrollbar that appears may cover the cursor.
        for scrollbar in ("show_vertical_scrollbar", "show_horizontal_scrollbar"):
            self.watch(self, scrollbar, self._follow_cursor, init=False)

    def on_unmount(self) -> None:
        if self._drawing_task:
            self._drawing_task.cancel()

    def on_resize(self) -> None:
        self.redraw()

    def _start_over(self, start: Position) -> None:
        self._start, self.as_rows = start, prefers_rows(start)
        self._labels, self._values = {}, {}
        self._marks.mentioned = ()

    def _fit(self) -> None:
        spec = DrawingSpec(self._start, self.size, self.as_rows, self._labelled, self.app.ascii)
        if self._painter.colors is not self.app.board_colors:
            self._reset_painter()
        if not spec.is_same(self._spec):
            self._spec = spec
            if spec.is_quick:
                self._adopt(spec.draw())
            else:
                # Until the picture is there, rows tell the cursor where the stones are.
                self._drawing, self._ready = spec._replace(as_rows=True).draw(), False
                self._draw_in_background()

    def _adopt(self, drawing: "Rows | Picture") -> None:
        self._drawing, self._ready = drawing, True
        self._reset_painter()
        self.virtual_size = Size(*drawing.size)
        self._place_labels()
        self.show_values(self._values)
        self.call_after_refresh(self._follow_cursor)

    def _draw_in_background(self) -> None:
        """Draw a huge picture, which takes seconds, in a thread."""

        async def draw() -> None:
            # The size may change meanwhile, and then the work starts over.
            while not self._ready and (spec := self._spec) and spec.size:
                drawing = await run_in_thread(spec.draw)
                if spec is self._spec:
                    self._adopt(drawing)
                    self.redraw()

        if not self._drawing_task or self._drawing_task.done():
            self._drawing_task = start_task(draw())

    def _place_labels(self) -> None:
        self._marks.labels = {}
        if self._labels:
            from hackenbush.tui.board.labels import place_labels

            self._marks.labels = place_labels(
                self._labels, self._drawing, signs=self._painter.signs
            )

    def _reset_painter(self) -> None:
        """Forget the cells that the painter has kept, and where the names were placed."""
        colors = self.app.board_colors
        self._painter = Painter(self._drawing, colors, signs=self.app.ascii or colors.gray)
        self._named_in = Region()

    @property
    def _view(self) -> Region:
        return self.scrollable_content_region.at_offset(self.scroll_offset)

    def _place_names(self) -> None:
        self._named_in = view = self._view
        ready = self._ready and view.area
        self._marks.names = (
            place_names(self._drawing, self._painter, self._marks, view) if ready else {}
        )

    def _rename(self) -> None:
        """Place the names anew, and repaint the lines on which they have changed."""
        before = self._marks.names
        self._place_names()
        for y in {*before, *self._marks.names}:
            if before.get(y) != self._marks.names.get(y):
                # The ruler stays at the top of a view that has scrolled past it.
                self.refresh_lines(max(y, self.scroll_offset.y))

    def _follow_cursor(self) -> None:
        if self._marks.cursor:
            self.bring_into_view(self._marks.cursor)
        elif not self.as_rows:
            self.scroll_to(y=self.max_scroll_y, animate=False)
