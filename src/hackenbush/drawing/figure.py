"""A figure of a position: what is drawn, where, and with which pens.

`svg.py` and `tikz.py` only spell it out. Lengths are in pixels, the ground is at y = 0, and y
grows down.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from hackenbush.drawing.captions import MAX_CAPTION_LENGTH, shortened
from hackenbush.drawing.labels import LABEL_SIZE, LabelPlacer
from hackenbush.drawing.layout import Caption, Layout, lay_out
from hackenbush.drawing.routes import Point, Route
from hackenbush.rules import Color, Position, Stone, walk_of

Size = tuple[float, float]

JOINT_RADIUS = 4.5

_COLORS = {"blue": "#1f5fd6", "red": "#d92b2b", "green": "#1d9a48"}
_TEXTBOOK = {Color.WHITE: "blue", Color.BLACK: "red", Color.NEUTRAL: "green"}
_UNIT = 84, 60  # Pixels across and up to a unit of the layout.
_PLACED_UNIT = 100, 100  # A drawing has details that are shorter than its typical stone.
_MIN_SHARES = 0.55, 0.7, 0.85, 1  # How short stones may be made, tried in this order.
_MARGIN = 40
_OVERHANG = 28  # Of the ground, past the outermost stones.
_VALUE_SIZE = 16
_LETTER_WIDTH = 0.62  # Of the font's size: generous for the digits of a sans-serif face.
_LINE = 24


class Pen(NamedTuple):
    """A way to draw a line. `color` is a key of `Style.palette`."""

    color: str
    width: float
    dash: float = 0  # The length of each dash and each gap.


JOINT_PEN, OUTLINE_PEN = Pen("ink", 2), Pen("ink", 1.5)


class Style(NamedTuple):
    """How the kinds of stone differ: in colour, in pattern, or in both."""

    colored: bool = True
    patterned: bool = False

    @property
    def palette(self) -> dict[str, str]:
        """The colours by name. For print the ink is pure black, which needs no halftone."""
        plain = {"ink": "#000000" if self.patterned else "#33302b", "paper": "#ffffff"}
        return plain | _COLORS if self.colored else plain

    @property
    def ground_pen(self) -> Pen:
        return Pen("ink", 6 if self.patterned else 5)

    def ink(self, color: Color) -> str:
        return _TEXTBOOK[color] if self.colored else "ink"

    def pens(self, color: Color) -> list[Pen]:
        """The pens that draw a stone, each over the last: hollow, solid or striped."""
        line = Pen(self.ink(color), self.ground_pen.width)
        if not self.patterned or color is Color.BLACK:
            return [line]
        return [line, Pen("paper", 3, dash=4 if color is Color.NEUTRAL else 0)]


IN_COLOR = Style()


class Stroke(NamedTuple):
    """A stone as it is drawn."""

    name: str
    color: Color
    route: Route


class Text(NamedTuple):
    """A line of text, centred on `x`, with its baseline at `y`."""

    x: float
    y: float
    words: str
    size: int = _VALUE_SIZE
    color: str = "ink"
    has_values: bool = False  # Whether a format that can should typeset the values in it.

    @property
    def reach(self) -> float:
        """How far it extends on either side of `x`."""
        return len(self.words) * self.size * _LETTER_WIDTH / 2


class Frame(NamedTuple):
    """The rectangle that holds a whole figure."""

    left: float
    top: float
    width: float
    height: float

    def scale_to_fit(self, room: Size) -> float:
        """The scale, of at most 1, at which the figure fits in `room`."""
        return min(1, room[0] / (self.width or 1), room[1] / (self.height or 1))


@dataclass(frozen=True)
class Figure:
    """All that is drawn, in the order of drawing."""

    style: Style
    frame: Frame
    stones: Sequence[Stroke]
    ground: tuple[float, float] | None = None  # From left to right.
    joints: Sequence[Point] = ()
    outlines: Sequence[Sequence[Point]] = ()  # The corners of brackets and boxes.
    texts: Sequence[Text] = ()


def figure_of(
    position: Position,
    style: Style = IN_COLOR,
    *,
    labels: bool = False,
    boxed: Container[Stone] = (),
    notes: Sequence[str] = (),
    terms: bool = True,
    caption: str = "",
    room: Size = (inf, inf),
) -> Figure:
    """Lay out a figure.

    `labels` names the stones, with a box round the names of the `boxed` ones. `notes` go under the
    parts, the labels of a sum's `terms` under those, and `caption` under all. Stones are shortened
    to come nearer to `room`, but lines and letters keep their size.
    """
    layout = lay_out(position)
    across, up = _unit_for_labels(position, layout, room) if labels else unit_of(layout, room)
    routes = _routes(layout, (across, up))
    stones = [Stroke(s.name, s.color, r) for s, r in zip(position.stones, routes, strict=True)]
    width = layout.width * across

    texts = _labels(stones, style) if labels else []
    outlines = [_box(text) for text, s in zip(texts, position.stones, strict=False) if s in boxed]
    if notes:
        texts += _notes(position, routes, notes)
    if terms:
        brackets, names = _brackets(layout.captions, across, _lowest(texts) + 12)
        outlines += brackets
        texts += names
    if caption:
        texts.append(Text(width / 2, _lowest(texts) + _LINE + 10, caption, has_values=True))

    left = min([-_MARGIN, *(text.x - text.reach - 10 for text in texts)])
    right = max([width + _MARGIN, *(text.x + text.reach + 10 for text in texts)])
    top = -layout.height * up - _MARGIN
    frame = Frame(left, top, right - left, _lowest(texts) + _LINE - top)
    ends = dict.fromkeys(route[end] for route in routes for end in (0, -1))
    joints = [(x, y) for x, y in ends if y]
    return Figure(style, frame, stones, (-_OVERHANG, width + _OVERHANG), joints, outlines, texts)


def sample_of(color: Color, style: Style) -> Figure:
    """One stone lying down, for a legend."""
    return Figure(style, Frame(-5, -5, 46, 10), [Stroke("", color, ((0, 0), (36, 0)))])


def unit_of(layout: Layout, room: Size = (inf, inf), least: float = _MIN_SHARES[0]) -> Size:
    """The pixels across and up to a unit of the layout. A placed picture keeps its proportions."""
    across, up = _PLACED_UNIT if layout.placed else _UNIT
    wide = max(least, min(1, room[0] / (layout.width * across or 1)))
    high = max(least, min(1, room[1] / (layout.height * up or 1)))
    if layout.placed:
        wide = high = min(wide, high)
    return across * wide, up * high


def short_number(number: float) -> str:
    """A length to one decimal place, without a needless `.0`."""
    return f"{number:z.1f}".removesuffix(".0")


def _routes(layout: Layout, unit: Size) -> list[Route]:
    across, up = unit
    return [tuple([(x * across, -y * up) for x, y in route]) for route in layout.routes]


def _unit_for_labels(position: Position, layout: Layout, room: Size) -> Size:
    """The unit nearest to `room` at which no label can be taken for another stone's."""
    units = list(dict.fromkeys(unit_of(layout, room, least) for least in _MIN_SHARES))
    if len(units) == 1:
        return units[0]
    reaches = [Text(0, 0, stone.name, LABEL_SIZE).reach for stone in position.stones]
    roomy = (unit for unit in units if LabelPlacer(_routes(layout, unit), reaches).has_room())
    return next(roomy, units[-1])


def _lowest(texts: Sequence[Text]) -> float:
    return max([0, *(text.y for text in texts)])


def _labels(stones: Sequence[Stroke], style: Style) -> list[Text]:
    # Small coloured letters are faint in a grey copy.
    inks = {color: "ink" if style.patterned else style.ink(color) for color in Color}
    labels = [Text(0, 0, stone.name, LABEL_SIZE, inks[stone.color]) for stone in stones]
    placer = LabelPlacer([stone.route for stone in stones], [label.reach for label in labels])
    return [
        label._replace(x=x, y=y + LABEL_SIZE * 0.35)
        for label, (x, y) in zip(labels, placer.middles(), strict=True)
    ]


def _box(text: Text) -> list[Point]:
    left, right = text.x - text.reach - 1.5, text.x + text.reach + 1.5
    top, bottom = text.y - text.size, text.y + text.size * 0.3
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _notes(position: Position, routes: Sequence[Route], notes: Sequence[str]) -> list[Text]:
    """Each note between its part's feet, a line lower if a neighbour is in the way."""
    wanted: list[Text] = []
    for part, note in zip(walk_of(position).parts(), notes, strict=True):
        feet = [x for stone in part for x, y in (routes[stone][0], routes[stone][-1]) if not y]
        wanted.append(Text((min(feet) + max(feet)) / 2, 0, note, has_values=True))
    return _staggered(wanted)


def _staggered(wanted: list[Text]) -> list[Text]:
    """Each text on the first line below its `y` where no neighbour is in the way."""
    texts = []
    free_from: list[float] = []
    for text in sorted(wanted):
        fits = (line for line, x in enumerate(free_from) if x <= text.x - text.reach)
        line = next(fits, len(free_from))
        free_from[line : line + 1] = [text.x + text.reach + 6]
        texts.append(text._replace(y=text.y + (line + 1) * _LINE + 4))
    return texts


def _brackets(
    captions: Sequence[Caption], across: float, y: float
) -> tuple[list[list[Point]], list[Text]]:
    """A bracket under each term of a sum, and its label under that."""
    brackets, texts = [], []
    for label, left, right in captions:
        left, right = left * across - 20, right * across + 20
        brackets.append([(left, y), (left, y + 7), (right, y + 7), (right, y)])
        texts.append(Text((left + right) / 2, y, shortened(label, MAX_CAPTION_LENGTH)))
    return brackets, _staggered(texts)
