"""Writing a figure as SVG or TikZ: for a page, for a notebook, or as the file that `draw` makes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from hackenbush.drawing.cells import stones_as_letters
from hackenbush.drawing.figure import ANY_SIZE, Figure, Frame, Style, Text, figure_of, unit_of
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.routes import Point
from hackenbush.drawing.templates import latex_sentence, latex_text, render, short_number
from hackenbush.rules import Position, has_neutral
from hackenbush.solver import Assessment, Outcome, OutOfTimeError, TimedSolver
from hackenbush.values import Value, pretty

_POINTS_PER_PIXEL = 0.75
_MAX_TIKZ_SIZE = 5000, 5000  # In pixels. TeX has no length above 16,383 points.
_MAX_TIKZ_SCALE = 0.85

_NOTEBOOK_SIZE = 900, 420
_MAX_NOTEBOOK_STONES = 500
_MAX_NAMED_STONES = 60
_MIN_NOTEBOOK_SCALE = 0.1
_MIN_SCALE_FOR_NAMES = 0.6

_UNPROVED = "?"
_SLIDE = 460, 230  # The room, in pixels, for a figure whose names should be legible on a slide.
_SHORT_VALUE_WIDTH = 24
_LONG_VALUE_WIDTH = 48


def figure_svg(figure: Figure, scale: float = 1, *, standalone: bool = False) -> Markup:
    """Write a figure as SVG. One that is not `standalone` shares a page, so has no ids or title."""
    template = Path(__file__).with_name("figure.svg")
    code = render(template, figure=figure, scale=scale, standalone=standalone, path=_svg_path)
    return Markup(code)


def _svg_path(points: Sequence[Point], *, curved: bool) -> str:
    start, *rest = (f"{short_number(x)},{short_number(y)}" for x, y in points)
    command = "C" if curved else "L"
    return f"M{start}{command}{' '.join(rest)}"


def figure_tikz(figure: Figure, scale: float, *, standalone: bool = False) -> Markup:
    """Write a figure as TikZ, at the size that `figure_svg` gives it.

    A `standalone` one is a file to `\\input`. It defines its own colours, and shrinks to fit the
    line and 3/4 of the page's height.
    """
    points = scale * _POINTS_PER_PIXEL

    def at(x: float, y: float) -> Markup:
        return Markup(f"({short_number(x * points)},{short_number(-y * points)})")

    def path(corners: Sequence[Point], *, curved: bool) -> Markup:
        places = [at(x, y) for x, y in corners]
        if curved:
            return Markup("{} .. controls {} and {} .. {}".format(*places))
        return Markup(" -- ".join(places))

    code = render(
        Path(__file__).with_name("figure.tex"),
        figure=figure,
        points=points,
        standalone=standalone,
        at=at,
        path=path,
        words=_tikz_words,
    )
    return Markup(code)


def _tikz_words(text: Text) -> Markup:
    """Write the text, with `?` under pdfLaTeX for whatever it may have no font for."""
    if text.has_values:
        return latex_sentence(text.words)
    code = latex_text(stones_as_letters(text.words))
    return Markup(re.sub(r"[^ -~]+", r"\\ifdefined\\Umathcode{}\g<0>\\else?\\fi{}", code))


def notebook_svg(position: Position) -> str | None:
    """Draw the position at a notebook's size. None if nothing could be made out at that size."""
    if len(position.stones) > _MAX_NOTEBOOK_STONES:
        return None
    layout = lay_out(position)
    across, up = unit_of(layout)
    scale = Frame(0, 0, layout.width * across, layout.height * up).scale_to_fit(_NOTEBOOK_SIZE)
    if scale < _MIN_NOTEBOOK_SCALE:
        return None
    named = scale >= _MIN_SCALE_FOR_NAMES and len(position.stones) <= _MAX_NAMED_STONES
    figure = figure_of(position, labels=named)
    return str(figure_svg(figure, figure.frame.scale_to_fit(_NOTEBOOK_SIZE), standalone=True))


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
        scale = min(_MAX_TIKZ_SCALE, figure.frame.scale_to_fit(_MAX_TIKZ_SIZE))
        return Export(figure_tikz(figure, scale, standalone=True), proved)
    svg = figure_svg(figure, standalone=True)
    # Character references keep the file the same in every encoding.
    return Export(svg.encode("ascii", "xmlcharrefreplace").decode(), proved)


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
        with suppress(OutOfTimeError):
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
