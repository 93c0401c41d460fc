"""The editor's picture, which holds still as it is edited and tells what a click on it means."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, product
from math import ceil, dist, floor
from typing import NamedTuple

from hackenbush.drawing.cells import cell_of
from hackenbush.drawing.ground import ground_depth
from hackenbush.drawing.layout import lay_out_as_placed
from hackenbush.drawing.picture import Frame, Picture, Plot, fit, frame_around
from hackenbush.drawing.routes import Point, Route, distance_to, outline
from hackenbush.rules import GROUND, Position, Stone

_MIN_LINES_PER_UNIT = 2  # With fewer, joints are not drawn.
# The rest are in units, the length of a typical stone.
_JOINT_REACH = 0.45
_STONE_REACH = 0.6
_MIN_GAP_TO_JOINT = 0.9
_MIN_GAP_TO_STONE = 0.3
_MAX_DETOUR = 3  # How far from where it is wanted a new joint is looked for.


class Anchor(NamedTuple):
    """A joint or a spot on the ground, from which a stone can start."""

    joint: int
    point: Point


class Sketch(Picture):
    """A picture with room to draw in.

    After an edit that kept the `places` of the `last` sketch, every joint stays in its cell.
    Only a drawing that outgrows the top is squeezed, and one that outgrows a side is fitted anew.
    """

    def __init__(
        self,
        start: Position,
        width: int,
        height: int,
        *,
        ascii_only: bool = False,
        last: "Sketch | None" = None,
    ) -> None:
        self._last = last
        super().__init__(start, width, height, ascii_only=ascii_only)
        self._last = None  # Or each would keep all the earlier ones alive.

    @cached_property
    def places(self) -> dict[int, Point]:
        """Where each joint is drawn, in units."""
        places = {}
        for stone, route in zip(self._stones, self._plot.layout.routes, strict=True):
            for joint, (x, y) in zip(stone.ends, (route[0], route[-1]), strict=True):
                # Few digits make a short text, unless they would tip the joint into another cell.
                rounded = round(x, 2), round(y, 2)
                is_same = self._plot.plotted(rounded) == self._plot.plotted((x, y))
                places[joint] = rounded if is_same else (x, y)
        places.pop(GROUND, None)
        return places

    def point_of(self, x: int, y: int) -> Point:
        """Return the point that a cell shows."""
        across = (x - self._frame.margin) / self._plot.across
        up = (self._frame.ground_line - y) / self._plot.up
        return across, max(up, 0)

    def cell_of(self, point: Point) -> tuple[int, int]:
        """Return the column and line that show a point."""
        return self._on_screen(cell_of(self._plot.plotted(point)))

    def stone_near(self, x: int, y: int) -> Stone | None:
        """Return the stone that is drawn in a cell, or else the nearest one within reach."""
        drawn = self.stone_at(x, y, set(self._stones))
        if drawn or not self._stones:
            return drawn
        point = self.point_of(x, y)
        gaps = [_gap(point, route) for route in self._plot.layout.routes]
        least = min(gaps)
        return self._stones[gaps.index(least)] if least <= _STONE_REACH else None

    def anchor_near(self, x: int, y: int) -> Anchor:
        """Return the joint or the ground nearest to a cell. A stone stands for its upper end."""
        point = self.point_of(x, y)

        def distance(anchor: Anchor) -> float:
            return dist(self.point_of(*self.cell_of(anchor.point)), point)

        anchors = [Anchor(GROUND, (point[0], 0)), *map(Anchor._make, self.places.items())]
        nearest = min(anchors, key=distance)
        stone = self.stone_at(x, y, set(self._stones))
        if stone is None or distance(nearest) <= _JOINT_REACH:
            return nearest
        ends = [anchor for anchor in anchors if anchor.joint in stone.ends]
        return max(ends, key=lambda anchor: (anchor.point[1], -distance(anchor)))

    def free_place(self, foot: Anchor, toward: Point | None) -> Point:
        """Return where a new stone on `foot` should end: near `toward`, or else above the foot."""
        if toward is None or dist(foot.point, toward) <= _STONE_REACH:
            toward = foot.point[0], foot.point[1] + 1

        def cost(place: Point) -> float:
            x, y = self.cell_of(place)
            is_outside = y < 0 or not 0 < x < self.size[0] - 1
            return dist(place, toward) + dist(place, foot.point) / 4 + is_outside

        # A stone on the ground stands upright, so it may only step aside.
        places = _grid_around(toward, rise=0 if foot.joint == GROUND else _MAX_DETOUR)
        for place in sorted(places, key=cost):
            if self._is_free(place):
                return place
        beside, _ = self.anchor_at(GROUND).point
        return beside, max(round(toward[1]), 1)

    def anchor_at(self, joint: int) -> Anchor:
        """Return a joint's anchor. The ground's is to the right of all the joints."""
        if joint != GROUND:
            return Anchor(joint, self.places[joint])
        right = max((x for x, _ in self.places.values()), default=0)
        return Anchor(GROUND, (ceil(right) + 1, 0))

    def _is_free(self, place: Point) -> bool:
        if any(dist(place, other) < _MIN_GAP_TO_JOINT for other in self.places.values()):
            return False
        return all(_gap(place, route) >= _MIN_GAP_TO_STONE for route in self._plot.layout.routes)

    def _fit(self, start: Position, width: int, height: int, wide: bool) -> tuple[Plot, Frame]:
        kept = self._fit_like(self._last, start, width, height) if self._last else None
        if kept:
            return kept
        plot = self._leave_room(fit(start, width, height, solid=self._solid, wide=wide), height)
        return plot, frame_around(plot, width, height)

    def _leave_room(self, filling: Plot, height: int) -> Plot:
        """Draw a small position no larger than it will be when it has grown."""
        up = max(3, height // 8)
        across = 2 * up
        if filling.across >= across and filling.up >= up:
            plot = Plot(filling.layout, across, up, self._solid)
            if plot.is_clear:
                return plot
        if filling.up < _MIN_LINES_PER_UNIT and not filling.layout.placed:
            return Plot(filling.layout, filling.across, _MIN_LINES_PER_UNIT, self._solid)
        return filling

    def _fit_like(
        self, last: "Sketch", start: Position, width: int, height: int
    ) -> tuple[Plot, Frame] | None:
        """Plot the joints where `last` would have them, if they all have places and room there."""
        layout = lay_out_as_placed(start)
        if layout is None:
            return None
        _, margin, ground_line = last._frame
        plot = Plot(layout, last._plot.across, last._plot.up, self._solid)
        if plot.top > ground_line:
            up = max(floor(ground_line / layout.height), _MIN_LINES_PER_UNIT)
            plot = Plot(layout, plot.across, min(up, plot.up), self._solid)
        columns = last.size[0] if last.size[0] > width + 1 else width
        if not all(0 <= x + margin < columns for x, _ in (*plot.joints, *plot.marked)):
            return None
        ground_line = max(ground_line, plot.top)
        lines = max(height, ground_line + ground_depth(plot.terms))
        return plot, Frame((columns, lines), margin, ground_line)


def _grid_around(point: Point, rise: int) -> Iterator[Point]:
    """Yield the places near `point` that are above the ground, on half units and whole heights."""
    x = round(point[0] * 2)
    y = max(round(point[1]), 1)
    halves = range(x - 2 * _MAX_DETOUR, x + 2 * _MAX_DETOUR + 1)
    heights = range(max(y - rise, 1), y + rise + 1)
    for half, height in product(reversed(halves), heights):
        yield half / 2, height


def _gap(point: Point, route: Route) -> float:
    return min(distance_to(point, start, end) for start, end in pairwise(outline(route)))
