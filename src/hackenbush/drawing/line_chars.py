"""Lines as characters. Here a point is a column and a height in lines, whole at a cell's centre."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from hackenbush.drawing.cells import QUADRANTS
from hackenbush.drawing.routes import Point, Route

GridPoint = tuple[int, int]  # A cell's column, and its height above the ground's line.


class Window(NamedTuple):
    """The rectangle of cells to draw, edges included. A stroke may run a little beyond it."""

    left: float
    right: float
    bottom: float
    top: float


EVERYWHERE = Window(-1e15, 1e15, -1e15, 1e15)


def cell_of(point: Point) -> GridPoint:
    return floor(point[0] + 0.5), floor(point[1] + 0.5)


def solid_stroke(polyline: Route, window: Window, thick: bool = True) -> dict[GridPoint, str]:
    """The quadrant characters along a polyline, which is a column thick, or else half of one."""
    filled: dict[GridPoint, int] = {}
    # From here on a unit is a quarter of a cell: half a column across, and half a line up.
    left, right, bottom, top = (int(2 * edge) for edge in window)
    for start, end in pairwise([(2 * y + 1, 2 * x + 1) for x, y in polyline]):
        (y0, x0), (y1, x1) = sorted((start, end))
        for row in range(max(floor(y0), bottom), min(floor(y1), top + 1) + 1):
            enters, leaves = x0, x1
            if y1 > y0:
                slope = (x1 - x0) / (y1 - y0)
                enters, leaves = (x0 + (y - y0) * slope for y in (max(row, y0), min(row + 1, y1)))
            middle, run = (enters + leaves) / 2, abs(leaves - enters)
            # The steps of a slope overlap, or they would touch only at their corners.
            width = (2 if run < 1.2 else run + 1) if thick else max(run, 1)
            first, stop = floor(middle - width / 2 + 0.501), floor(middle + width / 2 + 0.501)
            for column in range(max(first, left), min(stop, right + 2)):
                cell = column >> 1, row >> 1
                filled[cell] = filled.get(cell, 0) | (1 if row & 1 else 4) << (column & 1)
    return {cell: QUADRANTS[quarters] for cell, quarters in filled.items()}


def thin_stroke(polyline: Route, window: Window) -> dict[GridPoint, str]:
    """The ASCII characters along a polyline, one cell thick."""
    cells = {}
    for start, end in pairwise(polyline):
        across, up = end[0] - start[0], end[1] - start[1]
        slant = "/" if across * up > 0 else "\\"
        if abs(across) <= 1.5 * abs(up):
            text = "|" if abs(across) < 0.45 * abs(up) else slant
            for x, y in _steps(start, end, window, True):
                cells[floor(x + 0.5), int(y)] = text
        else:
            for x, y in _steps(start, end, window, False):
                line = floor(y + 0.5)
                height = bisect_left((-0.4, -0.15, 0.15), y - line)  # Within the cell.
                cells.setdefault((int(x), line), "_.-'"[height])
    return cells


def _steps(start: Point, end: Point, window: Window, steep: bool) -> Iterator[Point]:
    """The segment's points at each whole y if it is steep, else at each whole x."""
    left, right, bottom, top = window
    if steep:
        turned = _steps(start[::-1], end[::-1], Window(bottom, top, left, right), False)
        yield from ((x, y) for y, x in turned)
        return
    (x0, y0), (x1, y1) = sorted((start, end))
    if x0 == x1 or min(y0, y1) > top + 1 or max(y0, y1) < bottom - 1:
        return
    slope = (y1 - y0) / (x1 - x0)
    first, last = max(x0, left), min(x1, right)
    if slope:
        enters, leaves = sorted((x0 + (bottom - 1 - y0) / slope, x0 + (top + 1 - y0) / slope))
        first, last = max(first, enters), min(last, leaves)
    for x in range(ceil(first), floor(last) + 1):
        yield x, y0 + (x - x0) * slope
