"""A figure of a position: what is drawn, where, and with which pens.

The templates `figure.svg` and `figure.tex` only spell it out. Lengths are in pixels, the ground is
at y = 0, and y grows down.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from hackenbush.drawing.cells import shortened_term
from hackenbush.drawing.labels import NAME_SIZE, FigureNames
from hackenbush.drawing.layout import Layout, Term, lay_out
from hackenbush.drawing.routes import Point, Route
from hackenbush.rules import Color, Position, Stone, walk_of

Size = tuple[float, float]

ANY_SIZE: Size = inf, inf

_COLORS = {"blue": "#1f5fd6", "red": "#d92b2b", "green": "#1d9a48"}
_TEXTBOOK = {Color.WHITE: "blue", Color.BLACK: "red", Color.NEUTRAL: "green"}
_UNIT = 84, 60  # Pixels across and up to a unit of the layout.
_PLACED_UNIT = 100, 100  # A drawing has details that are shorter than its typical stone.
_MIN_SHARES = 0.55, 0.7, 0.85, 1  # How short stones may be made, tried in this order.
_MARGIN = 40
_OVERHANG = 28  # Of the ground, past the outermost stones.
_VALUE_SIZE = 16
_LETTER_WIDTH = 0.62  # Of the font's size: generous for the digits of a sans-serif face.
_LINE_HEIGHT = 24


class Pen(NamedTuple):
    """A way to draw a line. `color` is a key of `Style.palette`."""

    color: str
    width: float
    dash: float = 0  # The length of each dash and each gap.


@dataclass(frozen=True)
class Style:
    """How the kinds of stone differ: in colour, in pattern, or in both."""

    colored: bool = True
    patterned: bool = False

    joint_radius = 4.5
    joint_pen = Pen("ink", 2)
    outline_pen = Pen("ink", 1.5)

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
        """Return the pens that draw a stone, each over the last: hollow, solid or striped."""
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
        return _reach(self.words, self.size)


class Frame(NamedTuple):
    """The rectangle that holds a whole figure."""

    left: float
    top: float
    width: float
    height: float

    def scale_to_fit(self, room: Size) -> float:
        """Return the scale, of at most 1, at which the figure fits in `room`."""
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
    room: Size = ANY_SIZE,
) -> Figure:
    """Lay out a figure.

    `labels` names the stones, with a box round the names of the `boxed` ones. `notes` go under the
    parts, the labels of a sum's `terms` under those, and `caption` under all. Stones are shortened
    to come nearer to `room`, but lines and letters keep their size.
    """
    layout = lay_out(position)
    across, up = _unit_for_names(position, layout, room) if labels else unit_of(layout, room)
    routes = _routes(layout, (across, up))
    stones = [
        Stroke(stone.name, stone.color, route)
        for stone, route in zip(position.stones, routes, strict=True)
    ]
    width = layout.width * across

    texts = []
    outlines = []
    if labels:
        for stone, name in zip(position.stones, _names(stones, style), strict=True):
            texts.append(name)
            if stone in boxed:
                outlines.append(_box(name))
    if notes:
        texts += _notes(position, routes, notes)
    if terms:
        brackets, term_labels = _brackets(layout.terms, across, _lowest(texts) + 12)
        outlines += brackets
        texts += term_labels
    if caption:
        texts.append(Text(width / 2, _lowest(texts) + _LINE_HEIGHT + 10, caption, has_values=True))

    frame = _frame(width, layout.height * up, texts)
    ground = -_OVERHANG, width + _OVERHANG
    ends = dict.fromkeys(route[end] for route in routes for end in (0, -1))
    joints = [(x, y) for x, y in ends if y]
    return Figure(style, frame, stones, ground, joints, outlines, texts)


def sample_of(color: Color, style: Style) -> Figure:
    """Return one stone lying down, for a legend."""
    return Figure(style, Frame(-5, -5, 46, 10), [Stroke("", color, ((0, 0), (36, 0)))])


def unit_of(layout: Layout, room: Size = ANY_SIZE, least: float = _MIN_SHARES[0]) -> Size:
    """Return the pixels across and up to a unit. A placed picture keeps its proportions."""
    across, up = _PLACED_UNIT if layout.placed else _UNIT
    wide = max(least, min(1, room[0] / (layout.width * across or 1)))
    high = max(least, min(1, room[1] / (layout.height * up or 1)))
    if layout.placed:
        share = min(wide, high)
        return across * share, up * share
    return across * wide, up * high


def _routes(layout: Layout, unit: Size) -> list[Route]:
    across, up = unit
    return [tuple([(x * across, -y * up) for x, y in route]) for route in layout.routes]


def _unit_for_names(position: Position, layout: Layout, room: Size) -> Size:
    """Return the unit nearest to `room` at which no name can be taken for another stone's."""
    *smaller, largest = dict.fromkeys(unit_of(layout, room, least) for least in _MIN_SHARES)
    reaches = [_reach(stone.name, NAME_SIZE) for stone in position.stones]
    for unit in smaller:
        if FigureNames(_routes(layout, unit), reaches).has_room():
            return unit
    return largest


def _reach(words: str, size: int) -> float:
    return len(words) * size * _LETTER_WIDTH / 2


def _lowest(texts: Sequence[Text]) -> float:
    return max([0, *(text.y for text in texts)])


def _frame(width: float, height: float, texts: Sequence[Text]) -> Frame:
    left = min([-_MARGIN, *(text.x - text.reach - 10 for text in texts)])
    right = max([width + _MARGIN, *(text.x + text.reach + 10 for text in texts)])
    top = -height - _MARGIN
    bottom = _lowest(texts) + _LINE_HEIGHT
    return Frame(left, top, right - left, bottom - top)


def _names(stones: Sequence[Stroke], style: Style) -> list[Text]:
    routes = [stone.route for stone in stones]
    reaches = [_reach(stone.name, NAME_SIZE) for stone in stones]
    names = []
    for stone, (x, y) in zip(stones, FigureNames(routes, reaches).middles(), strict=True):
        # Small coloured letters are faint in a grey copy.
        color = "ink" if style.patterned else style.ink(stone.color)
        names.append(Text(x, y + NAME_SIZE * 0.35, stone.name, NAME_SIZE, color))
    return names


def _box(text: Text) -> list[Point]:
    left = text.x - text.reach - 1.5
    right = text.x + text.reach + 1.5
    top = text.y - text.size
    bottom = text.y + text.size * 0.3
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _notes(position: Position, routes: Sequence[Route], notes: Sequence[str]) -> list[Text]:
    """Put each note between its part's feet."""
    wanted = []
    for part, note in zip(walk_of(position).parts(), notes, strict=True):
        ends = [routes[stone][end] for stone in part for end in (0, -1)]
        feet = [x for x, y in ends if y == 0]
        wanted.append(Text((min(feet) + max(feet)) / 2, 0, note, has_values=True))
    return _staggered(wanted)


def _brackets(
    terms: Sequence[Term], across: float, y: float
) -> tuple[list[list[Point]], list[Text]]:
    """Put a bracket under each term of a sum, and its label under that."""
    brackets = []
    labels = []
    for term in terms:
        left = term.left * across - 20
        right = term.right * across + 20
        brackets.append([(left, y), (left, y + 7), (right, y + 7), (right, y)])
        labels.append(Text((left + right) / 2, y, shortened_term(term.label)))
    return brackets, _staggered(labels)


def _staggered(wanted: list[Text]) -> list[Text]:
    """Put each text on the first line below its `y` where no neighbour is in the way."""
    texts = []
    free_from: dict[int, float] = {}  # By line.
    for text in sorted(wanted):
        line = 1
        while free_from.get(line, -inf) > text.x - text.reach:
            line += 1
        free_from[line] = text.x + text.reach + 6
        texts.append(text._replace(y=text.y + line * _LINE_HEIGHT + 4))
    return texts
