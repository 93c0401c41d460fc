"""A figure as SVG."""

from collections.abc import Iterator, Sequence
from html import escape

from hackenbush.drawing.figure import (
    JOINT_PEN,
    JOINT_RADIUS,
    OUTLINE_PEN,
    Figure,
    Frame,
    Pen,
    Style,
    figure_of,
    unit_of,
)
from hackenbush.drawing.figure import short_number as _n
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.routes import Point
from hackenbush.rules import Position

_NOTEBOOK_SIZE = 900, 420
_MAX_NOTEBOOK_STONES = 500
_MAX_NAMED_STONES = 60
_MIN_SCALE = 0.1
_MIN_SCALE_FOR_NAMES = 0.6


def notebook_svg(position: Position) -> str | None:
    """Draw the position at a notebook's size. None if nothing could be made out at that size."""
    if len(position.stones) > _MAX_NOTEBOOK_STONES:
        return None
    layout = lay_out(position)
    across, up = unit_of(layout)
    scale = Frame(0, 0, layout.width * across, layout.height * up).scale_to_fit(_NOTEBOOK_SIZE)
    if scale < _MIN_SCALE:
        return None
    named = scale >= _MIN_SCALE_FOR_NAMES and len(position.stones) <= _MAX_NAMED_STONES
    figure = figure_of(position, labels=named)
    return figure_svg(figure, figure.frame.scale_to_fit(_NOTEBOOK_SIZE))


def figure_svg(figure: Figure, scale: float = 1, *, standalone: bool = True) -> str:
    """Write a figure. One that is not `standalone` shares a page, and so has no ids or title."""
    left, top, width, height = map(_n, figure.frame)
    size = f'width="{_n(figure.frame.width * scale)}" height="{_n(figure.frame.height * scale)}"'
    view = f'viewBox="{left} {top} {width} {height}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view} role="img">']
    if standalone:
        lines += [
            "<title>A Hackenbush position</title>",
            f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#fff"/>',
        ]
    lines += [*_elements(figure, ids=standalone), "</svg>"]
    return "\n".join(lines) + "\n"


def _elements(figure: Figure, *, ids: bool) -> Iterator[str]:
    style = figure.style
    yield f'<g fill="none" stroke-width="{_n(style.ground_pen.width)}" stroke-linecap="round">'
    for name, color, route in figure.stones:
        path = _path(route, "L" if len(route) == 2 else "C")
        for layer, pen in enumerate(style.pens(color)):
            named = f'id="{name}" ' if ids and layer == 0 else ""
            yield f'<path {named}d="{path}" {_stroke(pen, style)}/>'
    if figure.ground:
        left, right = map(_n, figure.ground)
        yield f'<path d="M{left},0H{right}" {_stroke(style.ground_pen, style)}/>'
    yield "</g>"

    yield f'<g fill="#fff" {_stroke(JOINT_PEN, style)}>'
    for x, y in figure.joints:
        yield f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{JOINT_RADIUS}"/>'
    yield "</g>"
    for corners in figure.outlines:
        yield f'<path d="{_path(corners, "L")}" fill="none" {_stroke(OUTLINE_PEN, style)}/>'

    yield '<g font-family="Helvetica, Arial, sans-serif" text-anchor="middle">'
    for text in figure.texts:
        font = f'font-size="{text.size}" fill="{style.palette[text.color]}"'
        yield f'<text x="{_n(text.x)}" y="{_n(text.y)}" {font}>{escape(text.words)}</text>'
    yield "</g>"


def _path(points: Sequence[Point], command: str) -> str:
    start, *rest = (f"{_n(x)},{_n(y)}" for x, y in points)
    return f"M{start}{command}{' '.join(rest)}"


def _stroke(pen: Pen, style: Style) -> str:
    """Write a pen's attributes, but for the width that the stones inherit from their group."""
    stroke = f'stroke="{style.palette[pen.color]}"'
    if pen.width != style.ground_pen.width:
        stroke += f' stroke-width="{_n(pen.width)}"'
    if pen.dash:
        stroke += f' stroke-dasharray="{_n(pen.dash)}" stroke-linecap="butt"'
    return stroke
