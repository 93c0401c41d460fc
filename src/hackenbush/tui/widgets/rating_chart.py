"""The puzzle rating and the game rating over time, as two lines on one scale."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from textual.content import Content

from hackenbush.course.rated_games import RatingChange, When
from hackenbush.i18n import _
from hackenbush.tui.text import QUIET, spread, styled
from hackenbush.tui.widgets.prose import Prose

_LEVELS = 7
_ROUND_STEP = 10


class _Pen(NamedTuple):
    """How a rating is drawn. The strokes differ too, for a terminal without colours."""

    style: str
    level: str
    upright: str
    rising: tuple[str, str]
    """The corners at the foot and the head of a step up. Those of a step down follow."""
    falling: tuple[str, str]

    def legend(self, title: str) -> Content:
        return styled(self.level * 2, self.style) + styled(f" {title}", QUIET)


_PUZZLE_PEN = _Pen("$primary", "─", "│", ("╯", "╭"), ("╰", "╮"))
_GAME_PEN = _Pen("$success", "━", "┃", ("┛", "┏"), ("┗", "┓"))


class RatingChart(Prose):
    """Gives each puzzle and game the same width, so that weeks without play take no room."""

    def __init__(self, puzzles: Sequence[RatingChange], games: Sequence[RatingChange]) -> None:
        """Both are in the order of the record, and one of them must not be empty."""
        super().__init__()
        self._changes = {_PUZZLE_PEN: puzzles, _GAME_PEN: games}
        changes = [*puzzles, *games]
        self._times = sorted(change.when for change in changes)
        ratings = [rating for change in changes for rating in (change.before, change.after)]
        self._lowest = floor(min(ratings) / _ROUND_STEP) * _ROUND_STEP
        self._step = ceil((max(ratings) - self._lowest) / (_LEVELS - 1) / _ROUND_STEP) * _ROUND_STEP

    def lines(self, width: int) -> list[Content]:
        labels = [f"{self._lowest + level * self._step:>4} ┤" for level in range(_LEVELS)]
        margin = max(map(len, labels))
        columns = max(width - margin, 2)
        cells = [[(" ", "")] * columns for _level in range(_LEVELS)]
        for pen, changes in self._changes.items():
            levels = self._levels(changes, columns)
            for column, (before, after) in enumerate(pairwise(levels)):
                for level, sign in _stroke(pen, before, after).items():
                    cells[level][column] = (sign, pen.style)
        lines: list[Content] = []
        for label, row in zip(labels, cells, strict=True):
            lines.insert(0, Content.assemble((label.rjust(margin), QUIET), *row))
        dates = spread(_date(self._times[0]), _date(self._times[-1]), columns)
        legend = _PUZZLE_PEN.legend(_("Puzzles")) + "  " + _GAME_PEN.legend(_("Games"))
        return [*lines, dates.pad_left(margin), legend.pad_left(margin)]

    def _levels(self, changes: Sequence[RatingChange], columns: int) -> list[int | None]:
        """Return a rating's level at each edge of a column, or None before it is first at stake."""
        lines = [change.when.line for change in changes]
        # The last entry's result gets a width of its own, which shows the rating as it is now.
        count = len(self._times) + 1
        levels: list[int | None] = []
        for edge in range(columns + 1):
            past = min(edge * count // columns, count - 1)
            made = bisect(lines, self._times[past - 1].line) if past else 0
            if made:
                levels.append(self._level_of(changes[made - 1].after))
            elif changes and past < len(self._times) and self._times[past].line == lines[0]:
                levels.append(self._level_of(changes[0].before))
            else:
                levels.append(None)
        return levels

    def _level_of(self, rating: float) -> int:
        return round((rating - self._lowest) / self._step)


def _stroke(pen: _Pen, before: int | None, after: int | None) -> dict[int, str]:
    """Return the signs, by level, that take a line across one column."""
    if after is None:
        return {}
    if before is None or before == after:
        return {after: pen.level}
    low, high = sorted((before, after))
    foot, head = pen.rising if after > before else pen.falling
    return {**dict.fromkeys(range(low, high), pen.upright), low: foot, high: head}


def _date(when: When) -> Content:
    return styled(when.day.isoformat() if when.day else _("Older"), QUIET)
