"""A small picture of a position, to be recognised rather than played."""

from collections import defaultdict

from hackenbush.drawing.cells import BLANK, Cell, Ink
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.line_chars import EVERYWHERE, GridPoint, solid_stroke, thin_stroke
from hackenbush.drawing.plot import scaled
from hackenbush.drawing.routes import outline
from hackenbush.drawing.terminal import solid_cell
from hackenbush.rules import Position, Stone

# In fewer columns or lines than these, thick lines would run together.
_THICK_WIDTH, _THICK_HEIGHT = 28, 10


def thumbnail(position: Position, width: int, height: int, *, ascii_only: bool) -> list[list[Cell]]:
    """The lines of a picture that stands on the bottom edge. It has no joints and no markers."""
    layout = lay_out(position)
    across, up = (width - 3) / max(layout.width, 0.01), (height - 0.5) / max(layout.height, 0.01)
    across, up = min(across, up * 2.6), min(up, across * 0.6)
    margin = round((width - 1 - layout.width * across) / 2)
    thick = width >= _THICK_WIDTH and height >= _THICK_HEIGHT
    strokes: defaultdict[GridPoint, list[tuple[Stone, str]]] = defaultdict(list)
    for stone, route in zip(position.stones, layout.routes, strict=True):
        polyline = outline(scaled(route, across, up, solid=not ascii_only))
        if ascii_only:
            stroke = thin_stroke(polyline, EVERYWHERE)
        else:
            stroke = solid_stroke(polyline, EVERYWHERE, thick)
        for (x, y), text in stroke.items():
            strokes[x + margin, y].append((stone, text))
    cells = {
        cell: solid_cell(found[: 1 if ascii_only else None], Ink.LINE)
        for cell, found in strokes.items()
    }
    return [[cells.get((x, y), BLANK) for x in range(width)] for y in range(height, 0, -1)]
