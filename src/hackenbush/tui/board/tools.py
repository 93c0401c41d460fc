"""The editor's tools for the mouse, and the edit that a click makes with each."""

from textual.geometry import Offset

from hackenbush.drawing.routes import Point
from hackenbush.drawing.sketch import Anchor, Sketch
from hackenbush.i18n import _
from hackenbush.positions import editing
from hackenbush.rules import GROUND, Color, Position
from hackenbush.tui.board.canvas import Canvas


class Tools:
    """The tool and the colour that are chosen for a canvas."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._tool = "add"
        self._color = Color.WHITE

    @property
    def chosen(self) -> tuple[str, str]:
        return self._tool, self._color.value

    def titles(self) -> list[dict[str, str]]:
        """Return the titles of the tools, and those of the colours, each by its name."""
        return [
            {"add": _("Add"), "join": _("Join"), "recolor": _("Recolour"), "remove": _("Remove")},
            {"white": _("○ {White}"), "black": _("● {Black}"), "neutral": _("◆ {Neutral}")},
        ]

    def guide(self) -> str:
        """Say what to click."""
        if self._canvas.as_rows:
            return _("Click the board to stand the rows upright, and then build on them.")
        if self._canvas.picked:
            return _("Now click the other end.")
        return {
            "add": _("Click the ground or a joint to add a stone, or click where it should end."),
            "join": _("Click two joints, or a joint and the ground, to join them."),
            "recolor": _("Click a stone to change its colour."),
            "remove": _("Click a stone to remove it, with all that it holds up."),
        }[self._tool]

    def choose(self, name: str) -> None:
        """Choose a tool or a colour. Whoever chooses a colour has done with removing."""
        tools, _colors = self.titles()
        if name in tools:
            self._tool = name
            return
        self._color = Color(name)
        if self._tool == "remove":
            self._tool = "add"

    def use(self, cell: Offset) -> editing.Edit | None:
        """Return the edit that a click on `cell` makes, if it makes one."""
        sketch = self._canvas.sketch
        if sketch is None:
            return None
        position = editing.pin(self._canvas.position, sketch.places)
        if self._tool == "add":
            foot = sketch.anchor_near(*cell)
            is_on_a_stone = sketch.stone_at(cell.x, cell.y, position.stones)
            toward = None if is_on_a_stone else sketch.point_of(*cell)
            return grow_in(sketch, position, foot, self._color, toward)
        if self._tool == "join":
            return self._join(position, sketch.anchor_near(*cell))
        stone = sketch.stone_near(*cell)
        if stone is None:
            return None
        if self._tool == "remove":
            return editing.remove(position, stone)
        return editing.recolor(position, stone, self._color)

    def _join(self, position: Position, end: Anchor) -> editing.Edit | None:
        start = self._canvas.picked
        if start is None or start.joint == end.joint == GROUND:
            self._canvas.pick(end)
            return None
        return editing.join(position, start.joint, end.joint, self._color)


def grow_in(
    sketch: Sketch, position: Position, foot: Anchor, color: Color, toward: Point | None = None
) -> editing.Edit:
    """Add a stone to a sketch's position, where there is room for it, and move no other."""
    pinned = editing.pin(position, sketch.places)
    return editing.grow(pinned, foot.joint, color, sketch.free_place(foot, toward))
