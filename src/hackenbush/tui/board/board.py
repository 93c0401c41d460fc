"""The board widget. It draws a line at a time, so its size costs nothing."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Thread
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.timer import Timer

from hackenbush.i18n import _
from hackenbush.rules import Move, Position, Stone
from hackenbush.tui.board import cursor as cursor_moves
from hackenbush.tui.board.painter import Label, Marks, paint, paint_note, paint_ruler
from hackenbush.tui.board.plan import Plan
from hackenbush.tui.board.rows import Rows, is_rows, prefers_rows
from hackenbush.tui.session import Session
from hackenbush.tui.text import shown
from hackenbush.values import Value

if TYPE_CHECKING:
    from hackenbush.picture.garden import Garden

_FRAME_SECONDS = 0.045
_FRAMES = 10
# Past this many stones, painting every line is quicker than finding the lines that they touch.
_FEW = 300


class Board(ScrollView, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"

    @dataclass
    class Pointed(Message):
        """The mouse is on a stone."""

        stone: Stone
        clicked: bool

    class Drawn(Message):
        def __init__(self, plan: Plan, drawing: "Rows | Garden") -> None:
            super().__init__()
            self.plan, self.drawing = plan, drawing

    def __init__(self, session: Session, *, labelled: bool = False) -> None:
        super().__init__(classes="panel")
        self.border_title = _("Board")
        self.position = Position()
        self.choices: Sequence[Stone] = ()
        """The stones that the cursor visits, in name order."""
        self.falling = 0
        """How many stones would go with the cursor's, itself included."""
        self.as_rows = True
        self._session = session
        self._labelled = labelled
        self._start = self.position
        self._marks = Marks()
        self._labels: Mapping[Stone, Label] = {}
        self._values: Mapping[str, Value] = {}
        self._drawing: Rows | Garden = Rows(self._start, 0, 0, labelled=False)
        self._plan: Plan | None = None
        self._ready = True
        self._drawing_aside = False
        self._cursor_lines = range(0)
        self._fall: Timer | None = None

    @property
    def cursor(self) -> Stone | None:
        return self._marks.cursor

    def show(
        self,
        start: Position,
        position: Position,
        choices: Sequence[Stone] = (),
        *,
        last: Move | None = None,
        advised: Stone | None = None,
    ) -> None:
        """The cursor stays, or goes to the nearest of `choices`."""
        marks, old = self._marks, self._marks.cursor
        if start is not self._start:
            self._start, self.as_rows, old = start, prefers_rows(start), None
            self._labels, self._values = {}, {}
        if position is not self.position or last is not marks.last:
            self._land()
            marks.standing = frozenset(position.stones)
            marks.last, marks.fallen = last, frozenset(last.fell if last else ())
        self.position, self.choices, marks.advised = position, choices, advised
        marks.cursor, marks.doomed = None, frozenset()
        self.redraw()
        self.point_at(cursor_moves.settle(old, choices), scroll=old is None)

    def point_at(self, stone: Stone | None, *, scroll: bool = True) -> None:
        """Put the cursor on `stone`, and mark what would fall with it."""
        falls = self.position.falls(stone) if stone else ()
        self._marks.cursor = self.position.stone(stone.name) if stone else None
        self._marks.doomed, self.falling = frozenset(falls), len(falls)
        lines = self._lines_of(falls)
        for dirty in (self._cursor_lines, lines):
            if dirty:
                self.refresh_lines(dirty.start, len(dirty))
        self._cursor_lines = lines
        if stone and scroll:
            self.bring_into_view(stone)

    def go_near(self, stone: Stone) -> None:
        """On a board that scrolls, take the view to where `stone` stood, and the cursor too."""
        if self.max_scroll_x or self.max_scroll_y:
            self.bring_into_view(stone)
            self.point_at(cursor_moves.settle(stone, self.choices))

    def move_cursor(self, dx: int, dy: int) -> None:
        if self.cursor:
            self.point_at(cursor_moves.step(self.cursor, (dx, dy), self.choices, self._drawing))
        else:
            self.scroll_relative(4 * dx, 2 * dy, animate=False)

    def cycle_cursor(self, step: int) -> None:
        if self.cursor:
            at = bisect_left(self.choices, cursor_moves.order(self.cursor), key=cursor_moves.order)
            self.point_at(self.choices[(at + step) % len(self.choices)])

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
        """Each row's value, by letter."""
        self._values = values
        if isinstance(rows := self._drawing, Rows):
            rows.value_of = lambda row: (
                shown(values[row], rows.value_width) if row in values else ""
            )
        self.refresh()

    def show_labels(self, labels: Mapping[Stone, Label]) -> None:
        self._labels = labels
        self._place_labels()
        self.refresh()

    def switch_view(self) -> bool:
        """False if this position has only the garden."""
        if not is_rows(self._start):
            return False
        self.as_rows = not self.as_rows
        self.redraw()
        return True

    def let_fall(self) -> None:
        """Show the last move's stones dropping off the board."""
        self._land()
        frames = iter(range(1, _FRAMES + 1))

        def drop() -> None:
            frame = next(frames, _FRAMES)
            self._marks.drop = round(self.size.height * (frame / _FRAMES) ** 2.5)
            if frame == _FRAMES:
                self._land()
            self.refresh()

        if self.app.animation_level != "none":
            self._marks.drop = 0
            self._fall = self.set_interval(_FRAME_SECONDS, drop)

    def redraw(self) -> None:
        self._fit()
        self._cursor_lines = range(self.virtual_size.height)
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        # A paint comes before the event that tells of a new size.
        self._fit()
        return super().render_lines(crop)

    def _fit(self) -> None:
        plan = Plan(self._start, self.size, self.as_rows, self._labelled, self._session.ascii)
        if not plan.is_same(self._plan):
            self._plan = plan
            if plan.is_quick:
                self._adopt(plan.draw())
            else:
                # Until the picture is there, rows tell the cursor where the stones are.
                self._drawing, self._ready = plan._replace(as_rows=True).draw(), False
                self._draw_aside()

    def on_board_drawn(self, message: Drawn) -> None:
        message.stop()
        self._drawing_aside = False
        if message.plan is self._plan:
            self._adopt(message.drawing)
            self.redraw()
        elif not self._ready:
            self._draw_aside()

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._tell_of_mouse(event, clicked=False)

    def on_click(self, event: events.Click) -> None:
        self._tell_of_mouse(event, clicked=True)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        right = left + self.scrollable_content_region.width
        drawing = self._drawing
        if not self._ready:
            return paint_note(_("Drawing…") if y == self.size.height // 2 else "", right - left)
        if isinstance(drawing, Rows) and y == max(drawing.ruler_line - top, 0):
            return paint_ruler(drawing, left, right)
        return paint(drawing, self._marks, top + y, left, right)

    def _adopt(self, drawing: "Rows | Garden") -> None:
        self._drawing, self._ready = drawing, True
        self.virtual_size = Size(*drawing.size)
        self._place_labels()
        self.show_values(self._values)
        self.call_after_refresh(self._follow_cursor)

    def _draw_aside(self) -> None:
        """A huge garden takes seconds. A daemon thread lets keys through, and quitting too."""
        if (plan := self._plan) and plan.size and not self._drawing_aside:
            self._drawing_aside = True
            Thread(
                target=lambda: self.post_message(self.Drawn(plan, plan.draw())), daemon=True
            ).start()

    def _place_labels(self) -> None:
        self._marks.labels = {}
        if self._labels:
            from hackenbush.tui.board.labels import place_labels

            marker, size = self._drawing.marker, self._drawing.size
            self._marks.labels = place_labels(self._labels, marker, size, in_rows=self.as_rows)

    def _follow_cursor(self) -> None:
        if self.cursor:
            self.bring_into_view(self.cursor)
        elif not self.as_rows:
            self.scroll_to(y=self.max_scroll_y, animate=False)

    def _lines_of(self, stones: Sequence[Stone]) -> range:
        if len(stones) > _FEW and not self.as_rows:
            return range(self.virtual_size.height)
        extents = [self._drawing.extent(stone) for stone in stones[: 1 if self.as_rows else None]]
        top = min((extent.start for extent in extents), default=0)
        return range(top, max((extent.stop for extent in extents), default=0))

    def _land(self) -> None:
        if self._fall:
            self._fall.stop()
        self._fall = self._marks.drop = None

    def _tell_of_mouse(self, event: events.MouseEvent, *, clicked: bool) -> None:
        offset = event.get_content_offset(self)
        if offset is None or not self._ready:
            return
        left, top = self.scroll_offset
        x, y = left + offset.x, top + offset.y
        stone = self._drawing.stone_at(x, y, self._marks.standing)
        if stone and isinstance(self._drawing, Rows):
            # The ruler, the letters and the values may hide the stone that is there.
            right = left + self.scrollable_content_region.width
            near = self._drawing.line(y, left, right, self._marks.standing)
            if offset.y == 0 or all(c.stone is not stone for c in near[max(offset.x - 1, 0) :][:3]):
                return
        if stone and (clicked or stone is not self.cursor):
            self.post_message(self.Pointed(stone, clicked))
