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
        self._values, self._selected, self._losing = values, selected, losing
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
        plies, offset = self._plies(), event.get_content_offset(self)
        if offset and offset.x >= self._margin:
            ply = plies[offset.x - self._margin]
            if ply is not None:
                self.post_message(self.Clicked(ply))

    @property
    def _margin(self) -> int:
        return len(_labels(self._ticks())[0]) + 1

    def _ticks(self) -> list[Fraction]:
        """The value at the middle of each line above the axis, from the lowest."""
        count = max((self.size.height - 2) // 2, 1)
        leads = [
            lead for value in self._values if value is not None if (lead := abs(approximate(value)))
        ]
        top, least = ceil(log2(max(leads, default=1))), ceil(log2(min(leads, default=1)))
        # Long fractions would leave no room for the bars.
        top, least = max(top, -2), max(least, -6)
        step = max(1, min(ceil((top - least) / max(count - 1, 1)), (top + 6) // max(count - 1, 1)))
        return [Fraction(2) ** (top - step * line) for line in reversed(range(count))]

    def _plies(self) -> list[int | None]:
        """The ply of each column, or None in a gap. Of several, the one that matters most."""
        columns, count = max(self.size.width - self._margin, 1), len(self._values)
        plies: list[int | None]
        if count <= columns:
            width = min(columns // count, _MAX_BAR_WIDTH)
            plies = [
                ply if n < max(width - 1, 1) else None for ply in range(count) for n in range(width)
            ]
            return plies + [None] * (columns - len(plies))
        plies = [column * count // columns for column in range(columns)]
        for ply in (*self._losing, self._selected):
            plies[ply * columns // count] = ply
        return plies

    def _cell(self, ply: int | None, height: float, level: int) -> tuple[str, str]:
        """A cell of a bar, which reaches from the middle of line 0 to `height` lines from there."""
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
        value = Value() if ply is None else self._values[ply]
        sign = "?" if value is None else "─" if value == 0 else "*"
        return " " if level else sign, f"$board-text on {behind}"

    def _numbers(self, plies: Sequence[int | None]) -> Content:
        """The numbers of the selected move, of the losing ones, and of round ones that fit."""
        columns = {
            ply: plies.index(ply) + (plies.count(ply) - 1) // 2 for ply in plies if ply is not None
        }
        room = len(str(len(self._values))) + 1
        span = max(columns.values()) + 1
        steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
        step = next(step for step in steps if step * span >= room * (len(self._values) - 1))
        wanted = [(self._selected, "bold $accent"), *((ply, BAD) for ply in sorted(self._losing))]
        wanted += [(ply, QUIET) for ply in range(0, len(self._values), step)]
        cells = [(" ", "")] * len(plies)
        for ply, style in wanted:
            column = columns.get(ply, ply * len(plies) // len(self._values))
            x = min(column, len(plies) - len(str(ply)))
            if x >= 0 and all(
                text == " " for text, _style in cells[max(x - 1, 0) : x + len(str(ply)) + 1]
            ):
                cells[x : x + len(str(ply))] = [(digit, style) for digit in str(ply)]
        return Content.assemble(*cells)


def _labels(ticks: Sequence[Fraction]) -> dict[int, str]:
    """The label of each line from the top, by its level. The outermost say whose lead it is."""
    above = {level: str(tick) for level, tick in enumerate(ticks, 1)}
    labels = (
        dict(reversed(above.items())) | {0: "0"} | {-n: f"-{text}" for n, text in above.items()}
    )
    for level, stone in ((len(ticks), "○"), (-len(ticks), "●")):
        labels[level] = f"{stone} {labels[level]:>{len(above[len(ticks)]) + 1}}"
    width = max(map(len, labels.values()))
    return {level: text.rjust(width) for level, text in labels.items()}


def _height(value: Value | None, ticks: Sequence[Fraction]) -> float:
    """How many lines a value's bar reaches: n at the nth tick, and half a line for any lead."""
    if value is None or not (value > 0 or value < 0):
        return 0
    lead = abs(approximate(value))
    below = min(bisect_left(ticks, lead), len(ticks) - 1)
    if below:
        height = below + log2(lead / ticks[below - 1]) / log2(ticks[below] / ticks[below - 1])
    else:
        height = 0.5 + lead / ticks[0] / 2
    return height if value > 0 else -height
