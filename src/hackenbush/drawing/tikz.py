"""A figure as TikZ, which needs only `\\usepackage{tikz}`."""

import re
from collections.abc import Iterator
from itertools import starmap

from hackenbush.drawing.cells import stones_as_letters
from hackenbush.drawing.figure import JOINT_PEN, JOINT_RADIUS, OUTLINE_PEN, Figure, Pen, Style, Text
from hackenbush.drawing.figure import short_number as _n
from hackenbush.drawing.formulas import latex_sentence, latex_text

_POINTS_PER_PIXEL = 0.75
_FONT_POINTS = 10
_MIN_TEXT_SCALE = 0.05  # TikZ inverts it, and would overflow.
_MAX_SIZE = 5000, 5000  # In pixels. TeX has no length above 16,383 points.


def to_tikz(figure: Figure) -> str:
    """Write a file to `\\input`. It shrinks to fit the line, and 3/4 of the page's height."""
    scale = min(0.85, figure.frame.scale_to_fit(_MAX_SIZE))
    width = f"{figure.frame.width * scale * _POINTS_PER_PIXEL:.2f}pt"
    height = f"{figure.frame.height * scale * _POINTS_PER_PIXEL:.2f}pt"
    lines = [
        r"% A Hackenbush position. It needs \usepackage{tikz}.",
        r"\begingroup",
        *(f"{definition}%" for definition in color_definitions(figure.style)),
        rf"\pgfmathsetmacro\hbscale{{min(1, \linewidth/{width}, 0.75*\textheight/{height})}}%",
        # A paragraph's indent would push a figure that fills the line into the margin.
        r"\noindent\scalebox{\hbscale}{%",
        figure_tikz(figure, scale) + "}%",
        r"\endgroup",
    ]
    return "\n".join(lines) + "\n"


def color_definitions(style: Style) -> Iterator[str]:
    """Yield the commands that must come before `figure_tikz`'s text."""
    for name, rgb in style.palette.items():
        yield rf"\definecolor{{hb{name}}}{{HTML}}{{{rgb[1:].upper()}}}"


def figure_tikz(figure: Figure, scale: float) -> str:
    """Write a figure as a `tikzpicture`, at the size that `figure_svg` gives it."""
    font = rf"\fontsize{{{_FONT_POINTS}}}{{12}}\selectfont"
    lines = [
        r"\begin{tikzpicture}[x=1pt, y=1pt, line cap=round, line join=round,",
        rf"    every node/.style={{anchor=base, inner sep=0pt, font={font}}}]",
        *(f"  {command}" for command in _commands(figure, scale * _POINTS_PER_PIXEL)),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _commands(figure: Figure, points: float) -> Iterator[str]:
    """Yield the commands that draw a figure, with this many `points` to a pixel."""

    def at(x: float, y: float) -> str:
        return f"({_n(x * points)},{_n(-y * points)})"

    def draw(pen: Pen, path: str) -> str:
        options = f"hb{pen.color}, line width={pen.width * points:.2f}pt"
        if pen.dash:
            dash = f"{pen.dash * points:.2f}pt"
            options += f", line cap=butt, dash pattern=on {dash} off {dash}"
        return rf"\draw[{options}] {path};"

    left, top, width, height = figure.frame
    yield rf"\useasboundingbox {at(left, top)} rectangle {at(left + width, top + height)};"
    for name, color, route in figure.stones:
        form = "{} -- {}" if len(route) == 2 else "{} .. controls {} and {} .. {}"
        for pen in figure.style.pens(color):
            yield draw(pen, form.format(*starmap(at, route))) + f" % {name}"
    if figure.ground:
        yield draw(figure.style.ground_pen, " -- ".join(at(x, 0) for x in figure.ground))
    for x, y in figure.joints:
        yield draw(JOINT_PEN, f"[fill=hbpaper] {at(x, y)} circle ({JOINT_RADIUS * points:.2f}pt)")
    for corners in figure.outlines:
        yield draw(OUTLINE_PEN, " -- ".join(starmap(at, corners)))
    for text in figure.texts:
        size = max(text.size * points / _FONT_POINTS, _MIN_TEXT_SCALE)
        where = at(text.x, text.y)
        yield rf"\node[hb{text.color}, scale={size:.2f}] at {where} {{{_words(text)}}};"


def _words(text: Text) -> str:
    """Write the text, with `?` under pdfLaTeX for whatever it may have no font for."""
    if text.has_values:
        return latex_sentence(text.words)
    code = latex_text(stones_as_letters(text.words))
    return re.sub(r"[^ -~]+", r"\\ifdefined\\Umathcode{}\g<0>\\else?\\fi{}", code)
