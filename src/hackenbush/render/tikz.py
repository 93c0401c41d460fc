"""A figure as TikZ, which needs only `\\usepackage{tikz}`."""

import re
from collections.abc import Iterator

from hackenbush.layout.routes import Point
from hackenbush.render.captions import AS_LETTERS
from hackenbush.render.figure import JOINT_PEN, JOINT_RADIUS, OUTLINE_PEN, Figure, Pen, Style, Text
from hackenbush.render.figure import short_number as _n
from hackenbush.render.formulas import latex_sentence, latex_text

SLIDE = 460, 230
"""The `room` for a figure whose names should be legible on a slide, in pixels."""

_POINTS_PER_PIXEL = 0.75
_FONT_POINTS = 10
_LARGEST = 5000, 5000  # In pixels. TeX has no length above 16,383 points.


def to_tikz(figure: Figure) -> str:
    """A file to `\\input`. The figure shrinks to fit the line, and 3/4 of the page's height."""
    scale = min(0.85, figure.frame.scale_to_fit(_LARGEST))
    width, height = (_points(length, scale) for length in figure.frame[2:])
    lines = [
        r"% A Hackenbush position. It needs \usepackage{tikz}.",
        r"\begingroup",
        *(f"{definition}%" for definition in color_definitions(figure.style)),
        rf"\pgfmathsetmacro\hbscale{{min(1, \linewidth/{width}, 0.75*\textheight/{height})}}%",
        r"\scalebox{\hbscale}{%",
        figure_tikz(figure, scale) + "}%",
        r"\endgroup",
    ]
    return "\n".join(lines) + "\n"


def color_definitions(style: Style) -> Iterator[str]:
    """The commands that must come before `figure_tikz`'s text."""
    for name, rgb in style.palette.items():
        yield rf"\definecolor{{hb{name}}}{{HTML}}{{{rgb[1:].upper()}}}"


def figure_tikz(figure: Figure, scale: float) -> str:
    """Write a figure as a `tikzpicture`, at the size that `figure_svg` gives it."""
    unit = _points(1, scale)
    font = rf"\fontsize{{{_FONT_POINTS}}}{{12}}\selectfont"
    lines = [
        rf"\begin{{tikzpicture}}[x={unit}, y=-{unit}, line cap=round, line join=round,",
        rf"    every node/.style={{anchor=base, inner sep=0pt, font={font}}}]",
        *(f"  {command}" for command in _commands(figure, scale)),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _commands(figure: Figure, scale: float) -> Iterator[str]:
    left, top, width, height = figure.frame
    yield rf"\useasboundingbox {_at((left, top))} rectangle {_at((left + width, top + height))};"
    for name, color, route in figure.stones:
        form = "{} -- {}" if len(route) == 2 else "{} .. controls {} and {} .. {}"
        for pen in figure.style.pens(color):
            yield rf"\draw[{_options(pen, scale)}] {form.format(*map(_at, route))}; % {name}"
    if figure.ground:
        ends = " -- ".join(_at((x, 0)) for x in figure.ground)
        yield rf"\draw[{_options(figure.style.ground_pen, scale)}] {ends};"
    for joint in figure.joints:
        circle = f"{_at(joint)} circle[radius={_points(JOINT_RADIUS, scale)}]"
        yield rf"\draw[{_options(JOINT_PEN, scale)}, fill=hbpaper] {circle};"
    for corners in figure.outlines:
        yield rf"\draw[{_options(OUTLINE_PEN, scale)}] {' -- '.join(map(_at, corners))};"
    for text in figure.texts:
        size = text.size * scale * _POINTS_PER_PIXEL / _FONT_POINTS
        where = _at((text.x, text.y))
        yield rf"\node[hb{text.color}, scale={size:.3f}] at {where} {{{_words(text)}}};"


def _words(text: Text) -> str:
    """The text, with `?` under pdfLaTeX for whatever it may have no font for."""
    if text.has_values:
        return latex_sentence(text.words)
    code = latex_text(text.words.translate(AS_LETTERS))
    return re.sub(r"[^ -~]+", r"\\ifdefined\\Umathcode{}\g<0>\\else?\\fi{}", code)


def _options(pen: Pen, scale: float) -> str:
    options = f"hb{pen.color}, line width={_points(pen.width, scale)}"
    if pen.dash:
        dash = _points(pen.dash, scale)
        options += f", line cap=butt, dash pattern=on {dash} off {dash}"
    return options


def _at(point: Point) -> str:
    return f"({_n(point[0])},{_n(point[1])})"


def _points(pixels: float, scale: float) -> str:
    return f"{pixels * scale * _POINTS_PER_PIXEL:.4f}".rstrip("0").rstrip(".") + "pt"
