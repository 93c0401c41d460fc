"""The list of moves."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from hackenbush.i18n import _, translate_comment
from hackenbush.positions.notation.writer import GLYPHS
from hackenbush.rules import Game, Move
from hackenbush.tui.text import QUIET, fitted, glyph, styled, wrapped
from hackenbush.tui.widgets.move_list import MoveList
from hackenbush.values import Value, pretty

_COMMENT_LINES = 4
_INDENT = 3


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
        self._moves, self._value_at = list(game.moves), value_at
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
        """Choose the widths. Where room is short, the player's name goes down to the comment."""
        number = len(str(max(len(self._moves), 10)))
        move = max([5, *(len(move.stone.name) + 2 for move in self._moves)])
        fell = max([4, *(len(str(len(move.fell))) + 2 for move in self._moves)])
        room = self.line_width - number - move - 2
        by, fell = (10, 10) if room >= 35 else (6, fell) if room - fell >= 14 else (0, fell)
        return _Widths(number, move, by, fell, room - fell - (by and by + 1))

    def _row(self, *texts: str) -> Content:
        cells = [
            fitted(styled(text), width, right=column in (0, 4))
            for column, (text, width) in enumerate(zip(texts, self._widths, strict=True))
        ]
        return Content(" ").join(cell for cell in cells[:4] if cell.plain) + cells[4]

    def _fell(self, move: Move) -> str:
        """The stones that fell with the one taken, or their number if they do not fit."""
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
    if len(lines) > _COMMENT_LINES:
        lines[_COMMENT_LINES - 1 :] = [lines[_COMMENT_LINES - 1] + "…"]
    return [line.pad_left(_INDENT) for line in lines]
