"""The file that `draw` writes: a figure in SVG or TikZ, perhaps with its values under it."""

from contextlib import suppress
from typing import NamedTuple

from hackenbush.drawing.figure import ANY_SIZE, Style, figure_of
from hackenbush.drawing.svg import figure_svg
from hackenbush.drawing.tikz import to_tikz
from hackenbush.rules import Position, has_neutral
from hackenbush.solver import Assessment, Outcome, OutOfTimeError, TimedSolver
from hackenbush.values import HotWeightError, Value, pretty

_UNPROVED = "?"
_SLIDE = 460, 230  # The room, in pixels, for a figure whose names should be legible on a slide.
_SHORT_VALUE_WIDTH = 24
_LONG_VALUE_WIDTH = 48


class Export(NamedTuple):
    """A figure's file, and whether every value in it was proved in time."""

    text: str
    proved: bool


def export_figure(
    position: Position, *, tikz: bool, labels: bool, values: bool, for_print: bool, seconds: float
) -> Export:
    """Write a figure. With `values` it gives those that are proved in `seconds`, and else `?`."""
    style = Style(colored=not for_print, patterned=for_print)
    notes: list[str] = []
    caption = ""
    proved = True
    if values:
        notes, caption, proved = _values(position, seconds, style)
    room = _SLIDE if tikz else ANY_SIZE
    figure = figure_of(position, style, labels=labels, notes=notes, caption=caption, room=room)
    if tikz:
        return Export(to_tikz(figure), proved)
    # Character references keep the file the same in every encoding.
    return Export(figure_svg(figure).encode("ascii", "xmlcharrefreplace").decode(), proved)


def _values(position: Position, seconds: float, style: Style) -> tuple[list[str], str, bool]:
    """Return a note for each of several parts, the caption, and whether all of it was proved."""
    solver = TimedSolver(seconds)
    parts = position.parts if len(position.parts) > 1 else ()
    notes = [
        _UNPROVED if value is None else pretty(value, _SHORT_VALUE_WIDTH)
        for value in solver.share(0.5).values(parts)
    ]
    weight = None
    if has_neutral(position):
        with suppress(OutOfTimeError, HotWeightError):
            weight = solver.share(0.1, at_most=1).weight(position)
    whole = solver.assess(position)
    proved = whole.value is not None and _UNPROVED not in notes
    return notes, _caption(whole, weight, style), proved


def _caption(whole: Assessment, weight: Value | None, style: Style) -> str:
    sentences = []
    if whole.value is not None:
        sentences.append(f"Value {pretty(whole.value, _LONG_VALUE_WIDTH)}")
    else:
        if weight is not None:
            sentences.append(f"Atomic weight {pretty(weight, _SHORT_VALUE_WIDTH)}")
        least, most = (pretty(bound, _SHORT_VALUE_WIDTH) for bound in whole.bounds)
        sentences.append(f"Value {_UNPROVED} (at least {least}, at most {most})")
    if whole.outcome is not None:
        sentences.append(f"{_winner(whole.outcome, style)} wins")
    return " · ".join(sentences)


def _winner(outcome: Outcome, style: Style) -> str:
    """Name the winner as the figure shows it: by its stones' colour, if they have one."""
    names = {
        Outcome.WHITE: "Blue" if style.colored else "White",
        Outcome.BLACK: "Red" if style.colored else "Black",
        Outcome.FIRST: "The first player",
        Outcome.SECOND: "The second player",
    }
    return names[outcome]
