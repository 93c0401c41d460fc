"""The value over the moves of a game: White's lead above the axis, Black's below."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, log2

from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from hackenbush.i18n import _
from hackenbush.tui.text import BAD, QUIET, styled
from hackenbush.values import Value, approximate

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MAX_BAR_WIDTH = 5
# Longer fractions than 1/64 would leave no room for the bars.
_MIN_EXPONENT = -6
_ROUND_STEPS = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


class ValueGraph(Widget):
    """A bar for each ply of a game, on a scale that magnifies small leads, since any lead wins."""

    DEFAULT_CSS = """
    ValueGraph { height: 55%; min-height: 6; max-height: 20; text-wrap: nowrap; }
    """

    @dataclass
    class Clicked(Message):
        """A ply was clicked."""

        ply: int

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = _("Value by move")
        self._values: Sequence[Value | None] = [None]
        self._selected = 0
        self._losing: set[int] = set()

    def show(self, values: Sequence[Value | None], selected: int, losing: set[int]) -> None:
        """`values` has an item for each ply from 0, which is None where it is not known."""
        self._values = values
        self._selected = selected
        self._losing = losing
        self.refresh()

    def render(self) -> Content:
        ticks = self._ticks()
        labels = _labels(ticks)
        plies = self._plies()
        heights = {ply: _height(self._values[ply], ticks) for ply in plies if ply is not None}
        lines = []
        for level, label in labels.items():
            cells = [self._cell(ply, heights.get(ply or 0, 0), level) for ply in plies]
            axis = "┼" if level == 0 else "┤"
            lines.append(styled(label + axis, QUIET) + Content.assemble(*cells))
        return Content("\n").join([*lines, self._numbers(plies).pad_left(self._margin)])

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.x >= self._margin:
            ply = self._plies()[offset.x - self._margin]
            if ply is not None:
                self.post_message(self.Clicked(ply))

    @property
    def _margin(self) -> int:
        return len(_labels(self._ticks())[0]) + 1

    def _ticks(self) -> list[Fraction]:
        """Return the value at the middle of each line above the axis, from the lowest."""
        lines = max((self.size.height - 2) // 2, 1)
        gaps = max(lines - 1, 1)
        sizes = (abs(approximate(value)) for value in self._values if value is not None)
        leads = [size for size in sizes if size] or [1]
        # The ticks are powers of two. These are exponents.
        top = max(ceil(log2(max(leads))), -2)
        least = max(ceil(log2(min(leads))), _MIN_EXPONENT)
        step_to_cover = ceil((top - least) / gaps)
        step_that_fits = (top - _MIN_EXPONENT) // gaps
        step = max(1, min(step_to_cover, step_that_fits))
        return [Fraction(2) ** (top - step * line) for line in reversed(range(lines))]

    def _plies(self) -> list[int | None]:
        """Return the ply of each column, or None in a gap. Of several, it is the weightiest."""
        columns = max(self.size.width - self._margin, 1)
        count = len(self._values)
        plies: list[int | None] = []
        if count <= columns:
            width = min(columns // count, _MAX_BAR_WIDTH)
            gap = 1 if width > 1 else 0
            for ply in range(count):
                plies += [ply] * (width - gap)
                plies += [None] * gap
            return plies + [None] * (columns - len(plies))
        plies += [column * count // columns for column in range(columns)]
        for ply in (*self._losing, self._selected):
            plies[ply * columns // count] = ply
        return plies

    def _cell(self, ply: int | None, height: float, level: int) -> tuple[str, str]:
        """Return a cell of a bar, which reaches `height` lines from the middle of line 0."""
        behind = "$board-selected" if ply == self._selected else "$board"
        if ply is not None and height and height * level >= 0:
            stone = "$white-stone" if height > 0 else "$black-stone"
            eighths = min(round((abs(height) - abs(level) + 0.5) * 8), 8)
            if level == 0:
                return "▀" if height > 0 else "▄", f"{stone} on {behind}"
            if eighths == 8 or (eighths > 0 and level > 0):
                return _EIGHTHS[eighths], f"{stone} on {behind}"
            if eighths > 0:
                # There are no blocks that hang from the top, so paint the rest of the cell instead.
                return _EIGHTHS[8 - eighths], f"{behind} on {stone}"
        sign = self._sign_on_axis(ply) if level == 0 else " "
        return sign, f"$board-text on {behind}"

    def _sign_on_axis(self, ply: int | None) -> str:
        """Return what stands in for a bar where the value is 0, unknown or confused with 0."""
        if ply is None or self._values[ply] == 0:
            return "─"
        return "?" if self._values[ply] is None else "*"

    def _numbers(self, plies: Sequence[int | None]) -> Content:
        """Number the selected move, the losing ones, and round ones where they fit."""
        count = len(self._values)
        middles = {
            ply: plies.index(ply) + (plies.count(ply) - 1) // 2 for ply in plies if ply is not None
        }
        room = len(str(count)) + 1
        span = max(middles.values()) + 1
        step = next(step for step in _ROUND_STEPS if step * span >= room * (count - 1))
        wanted = [(self._selected, "bold $accent")]
        wanted += [(ply, BAD) for ply in sorted(self._losing)]
        wanted += [(ply, QUIET) for ply in range(0, count, step)]
        cells = [(" ", "")] * len(plies)
        for ply, style in wanted:
            digits = str(ply)
            column = middles.get(ply, ply * len(plies) // count)
            start = min(column, len(plies) - len(digits))
            end = start + len(digits)
            with_margins = cells[max(start - 1, 0) : end + 1]
            if start >= 0 and all(text == " " for text, _style in with_margins):
                cells[start:end] = [(digit, style) for digit in digits]
        return Content.assemble(*cells)


def _labels(ticks: Sequence[Fraction]) -> dict[int, str]:
    """Return the label of each line from the top, by level. The outermost say whose lead it is."""
    top = len(ticks)
    labels = {0: "0"}
    for level, tick in enumerate(ticks, 1):
        labels[level] = str(tick)
        labels[-level] = str(-tick)
    outer_width = len(labels[-top])
    labels[top] = f"○ {labels[top]:>{outer_width}}"
    labels[-top] = f"● {labels[-top]}"
    width = max(map(len, labels.values()))
    return {level: labels[level].rjust(width) for level in sorted(labels, reverse=True)}


def _height(value: Value | None, ticks: Sequence[Fraction]) -> float:
    """Return how many lines a bar reaches: n at the nth tick, and half a line for any lead."""
    if value is None or not (value > 0 or value < 0):
        return 0
    lead = abs(approximate(value))
    below = min(bisect_left(ticks, lead), len(ticks) - 1)
    if below:
        height = below + log2(lead / ticks[below - 1]) / log2(ticks[below] / ticks[below - 1])
    else:
        height = 0.5 + lead / ticks[0] / 2
    return height if value > 0 else -height
