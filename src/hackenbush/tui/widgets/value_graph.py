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

from hackenbush.analysis.estimates import Estimate
from hackenbush.i18n import _
from hackenbush.rules import Player
from hackenbush.tui.text import BAD, QUIET, glyph, styled
from hackenbush.values import Value, approximate

Standing = Value | Player | Estimate | None
"""The most that is known of a position: its value, its proved winner, an estimate, or nothing."""

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MAX_BAR_WIDTH = 5
# Longer fractions than 1/64 would leave no room for the bars.
_MIN_EXPONENT = -6
_MAX_PERCENT_TICK = 95
_ROUND_STEPS = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


class ValueGraph(Widget):
    """A bar for each ply of a game, on a scale that magnifies small leads, since any lead wins.

    An estimate's bar is shaded, and has a scale of chances. That of the values then moves to the
    right, beside the end of the game, where the proofs are.
    """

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
        self._standings: Sequence[Standing] = [None]
        self._selected = 0
        self._losing: set[int] = set()
        self._doubtful: set[int] = set()
        self._has_estimates = False

    def show(
        self, standings: Sequence[Standing], selected: int, losing: set[int], doubtful: set[int]
    ) -> None:
        """`standings` has an item for each ply from 0."""
        self._standings = standings
        self._selected = selected
        self._losing = losing
        self._doubtful = doubtful
        self._has_estimates = any(isinstance(standing, Estimate) for standing in standings)
        self.border_subtitle = _("▒ estimate") if self._has_estimates else ""
        self.refresh()

    def render(self) -> Content:
        ticks = self._ticks()
        plies = self._plies()
        heights = {ply: _height(self._standings[ply], ticks) for ply in plies if ply is not None}
        lines = []
        for level, (left, right) in self._axes().items():
            cells = [self._cell(ply, heights.get(ply or 0, 0), level) for ply in plies]
            lines.append(styled(left, QUIET) + Content.assemble(*cells, (right, QUIET)))
        return Content("\n").join([*lines, self._numbers(plies).pad_left(self._margin)])

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        plies = self._plies()
        if offset and 0 <= offset.x - self._margin < len(plies):
            ply = plies[offset.x - self._margin]
            if ply is not None:
                self.post_message(self.Clicked(ply))

    @property
    def _margin(self) -> int:
        left, _right = self._axes()[0]
        return len(left)

    def _axes(self) -> dict[int, tuple[str, str]]:
        """Return what stands to the left and the right of the bars, by level from the top."""
        ticks = self._ticks()
        values = _value_labels(ticks)
        left = _with_sides(_chance_labels(len(ticks)) if self._has_estimates else values)
        shows_both = self._has_estimates and bool(self._values)
        width = max(map(len, values.values()))
        axes = {}
        for level, label in left.items():
            right = f"├{values[level]:>{width}}" if shows_both else ""
            axes[level] = label + ("┼" if level == 0 else "┤"), right
        return axes

    @property
    def _values(self) -> list[Value]:
        return [standing for standing in self._standings if isinstance(standing, Value)]

    def _ticks(self) -> list[Fraction]:
        """Return the value at the middle of each line above the axis, from the lowest."""
        lines = max((self.size.height - 2) // 2, 1)
        gaps = max(lines - 1, 1)
        sizes = (abs(approximate(value)) for value in self._values)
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
        left, right = self._axes()[0]
        columns = max(self.size.width - len(left) - len(right), 1)
        count = len(self._standings)
        plies: list[int | None] = []
        if count <= columns:
            width = min(columns // count, _MAX_BAR_WIDTH)
            gap = 1 if width > 1 else 0
            for ply in range(count):
                plies += [ply] * (width - gap)
                plies += [None] * gap
            return plies + [None] * (columns - len(plies))
        plies += [column * count // columns for column in range(columns)]
        for ply in (*self._doubtful, *self._losing, self._selected):
            plies[ply * columns // count] = ply
        return plies

    def _cell(self, ply: int | None, height: float, level: int) -> tuple[str, str]:
        """Return a cell of a bar, which reaches `height` lines from the middle of line 0."""
        behind = "$board-selected" if ply == self._selected else "$board"
        if ply is not None and height and height * level >= 0:
            stone = "$white-stone" if height > 0 else "$black-stone"
            eighths = min(round((abs(height) - abs(level) + 0.5) * 8), 8)
            if isinstance(self._standings[ply], Estimate):
                return "▒" if level == 0 or eighths >= 4 else " ", f"{stone} on {behind}"
            if level == 0:
                return "▀" if height > 0 else "▄", f"{stone} on {behind}"
            if eighths == 8 or (eighths > 0 and level > 0):
                return _EIGHTHS[eighths], f"{stone} on {behind}"
            if eighths > 0:
                # There are no blocks that hang from the top, so paint the rest of the cell instead.
                return _EIGHTHS[8 - eighths], f"{behind} on {stone}"
        sign, color = self._sign_on_axis(ply) if level == 0 else (" ", "$board-text")
        return sign, f"{color} on {behind}"

    def _sign_on_axis(self, ply: int | None) -> tuple[str, str]:
        """Return the sign, with its colour, that stands in for a bar of no height."""
        standing = Value() if ply is None else self._standings[ply]
        if isinstance(standing, Player):
            return glyph(standing), f"${standing.value}-stone"
        if isinstance(standing, Value):
            return "─" if standing == 0 else "*", "$board-text"
        return "▒" if standing else "?", "$board-text"

    def _numbers(self, plies: Sequence[int | None]) -> Content:
        """Number the selected move, the losing and doubtful ones, and round ones where they fit."""
        count = len(self._standings)
        middles = {
            ply: plies.index(ply) + (plies.count(ply) - 1) // 2 for ply in plies if ply is not None
        }
        room = len(str(count)) + 1
        span = max(middles.values()) + 1
        step = next(step for step in _ROUND_STEPS if step * span >= room * (count - 1))
        wanted = [(self._selected, "bold $accent")]
        wanted += [(ply, BAD) for ply in sorted(self._losing)]
        wanted += [(ply, "$warning") for ply in sorted(self._doubtful)]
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


def _value_labels(ticks: Sequence[Fraction]) -> dict[int, str]:
    labels = {0: "0"}
    for level, tick in enumerate(ticks, 1):
        labels[level] = str(tick)
        labels[-level] = str(-tick)
    return labels


def _chance_labels(top: int) -> dict[int, str]:
    step = (_MAX_PERCENT_TICK - 50) / top
    return {level: f"{50 + step * abs(level):.0f}%" for level in range(-top, top + 1)}


def _with_sides(labels: dict[int, str]) -> dict[int, str]:
    """Align the labels, from the top level down. The outermost say whose lead it is."""
    labels = dict(labels)
    top = max(labels)
    outer_width = len(labels[-top])
    labels[top] = f"○ {labels[top]:>{outer_width}}"
    labels[-top] = f"● {labels[-top]}"
    width = max(map(len, labels.values()))
    return {level: labels[level].rjust(width) for level in sorted(labels, reverse=True)}


def _height(standing: Standing, ticks: Sequence[Fraction]) -> float:
    """Return how many lines a bar reaches: n at the nth tick, and half a line for any lead."""
    if isinstance(standing, Estimate):
        return (standing.percent(Player.WHITE) - 50) / (_MAX_PERCENT_TICK - 50) * len(ticks)
    if not isinstance(standing, Value) or not (standing > 0 or standing < 0):
        return 0
    lead = abs(approximate(standing))
    below = min(bisect_left(ticks, lead), len(ticks) - 1)
    if below:
        height = below + log2(lead / ticks[below - 1]) / log2(ticks[below] / ticks[below - 1])
    else:
        height = 0.5 + lead / ticks[0] / 2
    return height if standing > 0 else -height
