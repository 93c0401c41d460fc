"""The list of a game's moves, and its base, which the review's list shares."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hackenbush.i18n import _, translate_comment
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Game, Move
from hackenbush.tui.text import QUIET, fitted, glyph, strip_of, styled, wrapped
from hackenbush.values import Value, pretty

_MAX_COMMENT_LINES = 4
_INDENT = 3
_MIN_VALUE_WIDTH = 7
_ROOMY_FELL_WIDTH = 10


class MoveList(ScrollView, can_focus=False, inherit_bindings=False):
    """A heading that stays, then lines that each belong to a ply. Subclasses say what they hold."""

    DEFAULT_CSS = "MoveList { height: 1fr; overflow-x: hidden; overflow-y: scroll; }"

    @dataclass
    class Selected(Message):
        """A ply was clicked."""

        ply: int

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = _("Moves")
        self._plies: list[int] = []
        """The ply of each line."""
        self._selected = 0
        self.line_width = 1
        """The width for which the lines were counted. A paint can come before a resize's event."""

    def heading(self) -> Content:
        raise NotImplementedError

    def line_counts(self) -> list[int]:
        """Count the lines of each ply, from ply 0."""
        raise NotImplementedError

    def line(self, ply: int, index: int) -> Content:
        raise NotImplementedError

    def select(self, ply: int) -> None:
        self._selected = ply
        self.line_width = max(self.size.width - 1, 1)
        self._plies = []
        for each_ply, count in enumerate(self.line_counts()):
            self._plies += [each_ply] * count
        self.virtual_size = Size(self.line_width, len(self._plies) + 1)
        self.refresh()
        # The scrollbar learns of the new size first.
        self.call_after_refresh(self._reveal)

    def on_resize(self) -> None:
        self.select(self._selected)

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y == 0:
            return
        row = offset.y - 1 + self.scroll_offset.y
        if row < len(self._plies):
            self.post_message(self.Selected(self._plies[row]))

    def render_line(self, y: int) -> Strip:
        row = y - 1 + self.scroll_offset.y
        if y == 0:
            line = self.heading().stylize(QUIET)
        elif row < len(self._plies):
            ply = self._plies[row]
            line = fitted(self.line(ply, row - bisect_left(self._plies, ply)), self.line_width)
            if ply == self._selected:
                line = line.stylize_before("on $foreground 15%")
        else:
            line = Content()
        return strip_of(fitted(line, self.line_width), self)

    def _reveal(self) -> None:
        top = bisect_left(self._plies, self._selected)
        lines = min(bisect_right(self._plies, self._selected) - top + 1, self.size.height)
        self.scroll_to_region(Region(0, top, 1, lines), animate=False, immediate=True)


class _Widths(NamedTuple):
    """The width of each column. A column of width 0 is left out."""

    number: int
    move: int
    by: int
    fell: int
    value: int


class History(MoveList):
    """Each move with its side, who made it, what fell, the value after it, and the comment."""

    def __init__(self, display_name: Callable[[str], str]) -> None:
        super().__init__()
        self._display_name = display_name
        self._moves: list[Move] = []
        self._widths = _Widths(0, 0, 0, 0, 0)
        self._value_at: Callable[[int], Value | None] | None = None

    def show(self, game: Game, value_at: Callable[[int], Value | None] | None) -> None:
        """Show the game's moves. Without `value_at`, values and comments are left out."""
        self._moves = list(game.moves)
        self._value_at = value_at
        self.select(game.ply)

    def heading(self) -> Content:
        value = _("value") if self._value_at else ""
        return self._row("#", _("move"), _("by"), _("fell"), value)

    def line(self, ply: int, index: int) -> Content:
        if index:
            return self._comment(self._moves[ply - 1])[index - 1]
        value = ""
        if self._value_at:
            known = self._value_at(ply)
            value = "?" if known is None else pretty(known, self._widths.value)
        if ply == 0:
            return self._row("", _("start"), "", "", value).stylize(QUIET)
        move = self._moves[ply - 1]
        name = f"{glyph(move.player)} {move.stone.name}"
        row = self._row(str(ply), name, self._display_name(move.by), self._fell(move), value)
        return row.stylize("dim") if ply > self._selected else row

    def line_counts(self) -> list[int]:
        self._widths = self._columns()
        return [1] + [1 + len(self._comment(move)) for move in self._moves]

    def _columns(self) -> _Widths:
        """Choose the widths. If a name does not fit whole, the names go down to the comments."""
        number = len(str(max(len(self._moves), 10)))
        move = max([5, *(len(move.stone.name) + 2 for move in self._moves)])
        fell = max([4, *(len(str(len(move.fell))) + 2 for move in self._moves)])
        room = self.line_width - number - move - 2
        names = map(self._display_name, {move.by for move in self._moves})
        by = max(map(cell_len, [_("by"), *names]))
        rest = room - by - 1
        if rest - fell < _MIN_VALUE_WIDTH:
            return _Widths(number, move, by=0, fell=fell, value=room - fell)
        if rest >= _ROOMY_FELL_WIDTH + 2 * _MIN_VALUE_WIDTH:
            fell = _ROOMY_FELL_WIDTH
        return _Widths(number, move, by, fell, value=rest - fell)

    def _row(self, number: str, move: str, by: str, fell: str, value: str) -> Content:
        widths = self._widths
        cells = [fitted(styled(number), widths.number, right=True)]
        for text, width in ((move, widths.move), (by, widths.by), (fell, widths.fell)):
            if width:
                cells.append(fitted(styled(text), width))
        return Content(" ").join(cells) + fitted(styled(value), widths.value, right=True)

    def _fell(self, move: Move) -> str:
        """Draw the stones that fell with the one taken, or give their number if they do not fit."""
        count = len(move.fell) - 1
        if count >= self._widths.fell:
            return f"+{count}"
        return "".join(GLYPHS[stone.color] for stone in move.fell if stone != move.stone)

    def _comment(self, move: Move) -> list[Content]:
        text = translate_comment(move.comment) if self._value_at else ""
        if not self._widths.by:
            text = f"{self._display_name(move.by)}: {text}" if text else self._display_name(move.by)
        return _comment_lines(text, self.line_width)


@lru_cache(maxsize=4096)
def _comment_lines(text: str, width: int) -> list[Content]:
    lines = wrapped(styled(text, QUIET), width - _INDENT) if text else []
    if len(lines) > _MAX_COMMENT_LINES:
        lines[_MAX_COMMENT_LINES - 1 :] = [lines[_MAX_COMMENT_LINES - 1] + "…"]
    return [line.pad_left(_INDENT) for line in lines]
