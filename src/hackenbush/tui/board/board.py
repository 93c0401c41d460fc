"""The board widget: a position fitted to its room, with a cursor, the mouse and falling stones.

It is painted a line at a time, so the size of the position costs nothing.
"""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import hypot, inf
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.timer import Timer

from hackenbush.drawing.cells import Ink
from hackenbush.drawing.labels import MoveLabel, place_move_labels
from hackenbush.drawing.rows import Rows, is_rows, prefers_rows
from hackenbush.i18n import _
from hackenbush.rules import IllegalMoveError, Move, Position, Stone
from hackenbush.tasks import run_in_thread, start_task
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.board.cursor import cycle, settle, step
from hackenbush.tui.board.painter import Marks, Painter
from hackenbush.tui.keymap import is_tap
from hackenbush.values import Value

if TYPE_CHECKING:
    from hackenbush.drawing.picture import Picture

_FRAME_SECONDS = 0.045
_FRAMES = 10
# Past this many stones, painting every line is quicker than finding the lines that they touch.
_MAX_STONES_TO_LOCATE = 300
_MAX_STONES_WITHOUT_A_THREAD = 2000
_CELLS_FOR_A_LABEL = 45
_MAX_HEIGHT_FOR_LABELS = 60
_NAME = re.compile(r"(?<![A-Za-z0-9])[a-z]+[0-9]+(?![A-Za-z0-9])")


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
        if self.as_rows:
            return True
        return bool(self.size) and len(self.start.stones) <= _MAX_STONES_WITHOUT_A_THREAD

    def is_same(self, other: "DrawingSpec | None") -> bool:
        # Equal positions may place their joints differently.
        return other is not None and other.start is self.start and other[1:] == self[1:]


class Board(ScrollView, can_focus=False, inherit_bindings=False):
    """The widget on which a position is played. A `labelled` one has room for `show_labels`."""

    app: BaseApp

    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"

    @dataclass
    class Pointed(Message):
        """The mouse is on a stone. A first tap only points, and a second clicks."""

        stone: Stone
        clicked: bool

    def __init__(self, *, labelled: bool = False) -> None:
        super().__init__()
        self.position = Position()
        self.choices: Sequence[Stone] = ()
        """The stones that the cursor visits, in name order."""
        self.falling = 0
        """How many stones would go with the cursor's, itself included."""
        self.tapped: Stone | None = None
        """The stone that one more tap would choose."""
        self.as_rows = True
        self._labelled = labelled
        self._start = self.position
        self._marks = Marks()
        self._labels: Mapping[Stone, MoveLabel] = {}
        self._values: Mapping[str, Value] = {}
        self._spec: DrawingSpec | None = None
        self._drawing: Rows | Picture = Rows(self._start, 0, 0, labelled=False)
        self._ready = True
        self._drawing_task: asyncio.Task[None] | None = None
        self._cursor_lines = range(0)
        self._hovered: Stone | None = None
        self._fall: Timer | None = None
        self._reset_painter()

    # What is shown.

    def show(
        self,
        start: Position,
        position: Position,
        choices: Sequence[Stone] = (),
        *,
        last: Move | None = None,
        advised: Stone | None = None,
    ) -> None:
        """Show `position`. The cursor stays where it is, or goes to the nearest of `choices`."""
        marks = self._marks
        old_cursor = marks.cursor
        if start is not self._start:
            self._start = start
            self.as_rows = self._prefers_rows(start)
            self._labels = {}
            self._values = {}
            marks.mentioned = ()
            old_cursor = None
        if position is not self.position or last is not marks.last:
            self._stop_falling()
            self.tapped = None
            marks.standing = frozenset(position.stones)
            marks.last = last
            marks.fallen = frozenset(last.fell if last else ())
        self.position = position
        self.choices = choices
        marks.advised = advised
        marks.cursor = None
        marks.doomed = frozenset()
        self.redraw()
        self.point_at(settle(old_cursor, choices), scroll=old_cursor is None)

    def show_values(self, values: Mapping[str, Value]) -> None:
        """Show each row's value, given by its letter."""
        self._values = values
        if isinstance(self._drawing, Rows):
            self._drawing.values = values
            self._reset_painter()
        self.refresh()

    def show_labels(self, labels: Mapping[Stone, MoveLabel]) -> None:
        self._labels = labels
        self._place_labels()
        self.redraw()

    def mention(self, text: str) -> None:
        """Name the stones that `text` names, fallen ones too, in place of the last text's."""
        stones = []
        for name in _NAME.findall(text):
            with suppress(IllegalMoveError):
                stones.append(self._start.stone(name))
        before = self._marks.pointed_out
        self._marks.mentioned = stones
        if self._marks.pointed_out != before:
            self._refresh_names()

    def name_all(self, named: bool) -> None:
        """Show the name of every stone in view, or again only of those that are pointed out."""
        self._marks.name_all = named
        self.redraw()

    def switch_view(self) -> bool:
        """Switch between rows and the picture. False if the position is no set of rows."""
        if not is_rows(self._start):
            return False
        self.as_rows = not self.as_rows
        self.redraw()
        return True

    def let_fall(self) -> None:
        """Show the last move's stones dropping off the board."""
        self._stop_falling()
        frames = iter(range(1, _FRAMES + 1))

        def drop() -> None:
            frame = next(frames, _FRAMES)
            self._marks.drop = round(self.size.height * (frame / _FRAMES) ** 2.5)
            if frame == _FRAMES:
                self._stop_falling()
            self.refresh()

        if self.app.animation_level != "none":
            self._marks.drop = 0
            self._fall = self.set_interval(_FRAME_SECONDS, drop)

    def _stop_falling(self) -> None:
        if self._fall:
            self._fall.stop()
        self._fall = None
        self._marks.drop = None

    # The cursor and the mouse.

    @property
    def cursor(self) -> Stone | None:
        return self._marks.cursor

    def point_at(self, stone: Stone | None, *, scroll: bool = True) -> None:
        """Put the cursor on `stone`, and mark what would fall with it."""
        if stone != self.tapped:
            self.tapped = None
        falls = self.position.falls(stone) if stone else ()
        self._marks.cursor = self.position.stone(stone.name) if stone else None
        self._marks.doomed = frozenset(falls)
        self.falling = len(falls)
        lines = self._lines_of(falls)
        for dirty in (self._cursor_lines, lines):
            if dirty:
                self.refresh_lines(dirty.start, len(dirty))
        self._cursor_lines = lines
        if stone and scroll:
            self.bring_into_view(stone)
        self._refresh_names()

    def move_cursor(self, dx: int, dy: int) -> None:
        if self.cursor:
            self.point_at(step(self.cursor, (dx, dy), self.choices, self._drawing))
        else:
            self.scroll_relative(4 * dx, 2 * dy, animate=False)

    def cycle_cursor(self, steps: int) -> None:
        if self.cursor:
            self.point_at(cycle(self.cursor, steps, self.choices))

    def go_near(self, stone: Stone) -> None:
        """On a board that scrolls, take the view to where `stone` stood, and the cursor too."""
        if self._scrolls:
            self.bring_into_view(stone)
            self.point_at(settle(stone, self.choices))

    def bring_into_view(self, stone: Stone) -> None:
        if not self._scrolls:
            return
        if isinstance(self._drawing, Rows):
            left = self._drawing.left_margin + 5
            right = self._drawing.value_width + 6
        else:
            left = 6
            right = 6
        width, height = self.scrollable_content_region.size
        if left + right >= width:
            left = 0
            right = 1
        above = 2 if height > 4 else 0
        x, y = self._drawing.marker(stone)
        region = Region(x - left, y - above, left + right, 2 * above + 1)
        self.scroll_to_region(region, animate=False, immediate=True, force=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._report_mouse(event, clicked=False)

    def on_click(self, event: events.Click) -> None:
        if is_tap(event):
            self._report_tap(event)
        else:
            self._report_mouse(event, clicked=True)

    @property
    def _scrolls(self) -> bool:
        return bool(self.max_scroll_x or self.max_scroll_y)

    def _follow_cursor(self) -> None:
        if self.cursor:
            self.bring_into_view(self.cursor)
        elif not self.as_rows:
            self.scroll_to(y=self.max_scroll_y, animate=False)

    def _lines_of(self, falls: Sequence[Stone]) -> range:
        """Return the lines that hold a stone and those that would fall with it."""
        if not falls:
            return range(0)
        if self.as_rows:
            return self._drawing.extent(falls[0])
        if len(falls) > _MAX_STONES_TO_LOCATE:
            return range(self.virtual_size.height)
        extents = [self._drawing.extent(stone) for stone in falls]
        return range(min(lines.start for lines in extents), max(lines.stop for lines in extents))

    def _report_mouse(self, event: events.MouseEvent, *, clicked: bool) -> None:
        offset = event.get_content_offset(self)
        if offset is None or not self._ready:
            return
        view = self._view
        x, y = view.offset + offset
        stone = self._drawing.stone_at(x, y, self._marks.standing)
        if stone and isinstance(self._drawing, Rows):
            # The ruler, the letters and the values may hide the stone that is there.
            line = self._drawing.line(y, view.x, view.right, self._marks.standing)
            start = max(offset.x - 1, 0)
            is_seen = any(cell.stone is stone for cell in line[start : start + 3])
            if offset.y == 0 or not is_seen:
                return
        if stone and (clicked or stone is not self.cursor or stone is not self._hovered):
            self.post_message(self.Pointed(stone, clicked))
        self._hovered = stone

    def _report_tap(self, event: events.Click) -> None:
        stone = self._nearest_choice(self._view.offset + event.get_content_offset_capture(self))
        if stone:
            is_second = stone == self.tapped
            self.tapped = None if is_second else stone
            self.post_message(self.Pointed(stone, clicked=is_second))

    def _nearest_choice(self, place: Offset) -> Stone | None:
        """Return the stone, of the choices in view, that is drawn nearest to `place`."""
        if not self._ready:
            return None
        view = self._view
        choices = frozenset(self.choices)
        nearest = None
        least = inf
        for y in view.line_range:
            cells = self._drawing.line(y, view.x, view.right, self._marks.standing)
            for x, cell in enumerate(cells, view.x):
                # A cell is twice as tall as it is wide.
                distance = hypot(x - place.x, 2 * (y - place.y))
                if distance < least and cell.ink is not Ink.JOINT and cell.stone in choices:
                    nearest = cell.stone
                    least = distance
        return nearest

    # Fitting and painting.

    def redraw(self) -> None:
        self._fit()
        self._reset_painter()
        self.refresh()
        self._cursor_lines = range(self.virtual_size.height)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A paint comes before the event that tells of a new size.
        self._fit()
        if self._view != self._named_view:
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

    @property
    def _view(self) -> Region:
        return self.scrollable_content_region.at_offset(self.scroll_offset)

    def _fit(self) -> None:
        """Make a new drawing if the position, the room or the way to draw it has changed."""
        if self._painter.colors is not self.app.board_colors:
            self._reset_painter()
        spec = DrawingSpec(self._start, self.size, self.as_rows, self._labelled, self.app.ascii)
        if spec.is_same(self._spec):
            return
        self._spec = spec
        if spec.is_quick:
            self._adopt(self._draw(spec))
            return
        # Until the picture is there, rows tell the cursor where the stones are.
        self._drawing = self._draw(spec._replace(as_rows=True))
        self._ready = False
        if not self._drawing_task or self._drawing_task.done():
            self._drawing_task = start_task(self._draw_in_a_thread())

    def _prefers_rows(self, start: Position) -> bool:
        return prefers_rows(start)

    def _draw(self, spec: DrawingSpec) -> "Rows | Picture":
        draw = self._draw_rows if spec.as_rows else self._draw_picture
        width, height = spec.size
        drawing = draw(spec, max(width, 1), max(height, 1))
        if drawing.size == (width, height) or not spec.size:
            return drawing
        # A scrollbar takes a cell from the other direction.
        vertical_bar = 1 if drawing.size[1] > height else 0
        horizontal_bar = 1 if drawing.size[0] > width else 0
        return draw(spec, max(width - vertical_bar, 1), max(height - horizontal_bar, 1))

    def _draw_rows(self, spec: DrawingSpec, width: int, height: int) -> Rows:
        return Rows(spec.start, width, height, labelled=spec.labelled, ascii_only=spec.ascii_only)

    def _draw_picture(self, spec: DrawingSpec, width: int, height: int) -> "Picture":
        from hackenbush.drawing.picture import Picture

        if spec.labelled:
            wanted = len(spec.start.stones) * _CELLS_FOR_A_LABEL // width
            height = max(height, min(wanted, _MAX_HEIGHT_FOR_LABELS))
        return Picture(spec.start, width, height, ascii_only=spec.ascii_only, wide=spec.labelled)

    async def _draw_in_a_thread(self) -> None:
        """Draw a huge picture, which takes seconds. A change of size starts the work over."""
        while not self._ready and self._spec and self._spec.size:
            spec = self._spec
            drawing = await run_in_thread(partial(self._draw, spec))
            if spec is self._spec:
                self._adopt(drawing)
                self.redraw()

    def _adopt(self, drawing: "Rows | Picture") -> None:
        self._drawing = drawing
        self._ready = True
        self._reset_painter()
        self.virtual_size = Size(*drawing.size)
        self._place_labels()
        self.show_values(self._values)
        self.call_after_refresh(self._follow_cursor)

    def _reset_painter(self) -> None:
        """Forget the cells that the painter has kept, and where the names were placed."""
        colors = self.app.board_colors
        self._painter = Painter(self._drawing, colors, signs=self.app.ascii or colors.gray)
        self._named_view = Region()

    def _place_labels(self) -> None:
        self._marks.labels = {}
        if self._labels:
            signs = self._painter.signs
            self._marks.labels = place_move_labels(self._labels, self._drawing, signs=signs)

    def _place_names(self) -> None:
        view = self._view
        self._named_view = view
        self._marks.names = {}
        if self._ready and view.area:
            self._marks.names = self._painter.place_names(self._marks, view)

    def _refresh_names(self) -> None:
        """Place the names anew, and repaint the lines on which they have changed."""
        before = self._marks.names
        self._place_names()
        for y in {*before, *self._marks.names}:
            if before.get(y) != self._marks.names.get(y):
                # The ruler stays at the top of a view that has scrolled past it.
                self.refresh_lines(max(y, self.scroll_offset.y))
