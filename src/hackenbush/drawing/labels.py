"""Finding room for labels: the names of stones in a figure or on the board, and values of moves.

`LabelPlacer` keeps labels apart. The rest lists the spots that each kind of label would like.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import ceil, dist, floor, inf
from typing import TYPE_CHECKING, NamedTuple

from hackenbush.drawing.cells import BLANK, Cell, GridPoint, Ink
from hackenbush.drawing.routes import Point, Route, point_on
from hackenbush.drawing.rows import Rows
from hackenbush.rules import Stone

if TYPE_CHECKING:
    from hackenbush.drawing.picture import Picture

# What a name on the board costs for each cell that it hides. A step from its stone costs about 1.
_HIDES_OWN_STONE = 1.5
_HIDES_OTHER_STONE = 3
_HIDES_SIGN = 9
_BONUS_ON_STONE = 9

# In a figure, lengths are in pixels and y grows down.
NAME_SIZE = 13
_CELL_SIZE = 3  # Of the placer's grid.
_MARGINS = 2, 0  # In cells. Two names side by side could be read as one, so first try to part them.
_GAP = 6  # From the middle of a stone's line to the edge of its name.
_CLEAR = 15  # A line that is nearer than this to a name's centre line crowds it.
_SQUARE = 2 * _CLEAR
_NEAR_MIDDLE = (0.5, 0.65, 0.35)  # Shares of a stone's length.
_NEAR_ENDS = (0.8, 0.2, 0.95)
_FARTHER = 1.2  # Every other stone should be this many times as far from a name as its own.
_MAX_FITTED_STONES = 1000  # Beyond this, each name takes its first choice of place.
_MAX_POINTS_COMPARED = 50  # A square of the page with this many points is simply full.


class Spot(NamedTuple):
    """The cells that a label would cover, from their top left corner."""

    x: int
    y: int
    width: int
    height: int = 1

    def cells(self, margin: int = 0) -> Iterator[GridPoint]:
        columns = range(self.x - margin, self.x + self.width + margin)
        return product(columns, range(self.y, self.y + self.height))


class LabelPlacer:
    """Places labels on a grid, one after another, with a free cell on either side of each."""

    def __init__(self, blocked: Iterable[GridPoint] = ()) -> None:
        self._taken = set(blocked)

    def place(self, spots: Iterable[Spot], margin: int = 0) -> Spot | None:
        """Take the first of `spots` that is free, as are `margin` more cells on either side."""
        for spot in spots:
            if self._taken.isdisjoint(spot.cells(margin)):
                self.reserve(spot)
                return spot
        return None

    def reserve(self, spot: Spot) -> None:
        self._taken.update(spot.cells(margin=1))


# The values of moves, on the board.


class MoveLabel(NamedTuple):
    """What taking a stone leaves, and whether that wins."""

    text: str
    wins: bool


LabelsByLine = dict[int, list[tuple[int, MoveLabel, Stone]]]  # Each with its column and its stone.


def place_move_labels(
    labels: Mapping[Stone, MoveLabel], drawing: "Rows | Picture", *, signs: bool
) -> LabelsByLine:
    """Place each stone's label. With `signs` the markers show ○, ● or ◆, and are not covered."""
    if isinstance(drawing, Rows):
        return _move_labels_in_rows(labels, drawing)
    return _move_labels_in_picture(labels, drawing, signs)


def _move_labels_in_rows(labels: Mapping[Stone, MoveLabel], rows: Rows) -> LabelsByLine:
    """Put each label right under its stone, where the rows have kept room for it."""
    placed = defaultdict(list)
    for stone, label in labels.items():
        lines = _folded(label, rows.scale.across - 1)
        width = max(map(len, lines))
        x, y = rows.marker(stone)
        for below, text in enumerate(lines, 1):
            centred = MoveLabel(text.center(width), label.wins)
            placed[y + below].append((x - width // 2, centred, stone))
    return placed


def _folded(label: MoveLabel, columns: int) -> list[str]:
    """Fit a label into `columns`: a long fraction takes two lines, and anything else is cut."""
    if len(label.text) <= columns:
        return [label.text]
    top, slash, bottom = label.text.partition("/")
    if len(top + slash) <= columns and len(bottom) <= columns:
        return [top + slash, bottom]
    ending = "…✓" if label.wins else "…"
    if slash:
        return [ending]  # The start of a numerator would pass for another number.
    return [label.text.removesuffix("✓")[: columns - len(ending)] + ending]


def _move_labels_in_picture(
    labels: Mapping[Stone, MoveLabel], picture: "Picture", signs: bool
) -> LabelsByLine:
    """Put each label on its stone, or else beside it. One that has no room shrinks to one sign."""
    owners = {}  # Of each marker, and the cells for its brackets.
    for stone in labels:
        x, y = picture.marker(stone)
        for column in (x - 1, x, x + 1):
            owners[column, y] = stone
    width, height = picture.size

    def allowed_spots(stone: Stone, length: int) -> Iterator[Spot]:
        for spot in _spots_around(*picture.marker(stone), length):
            inside = 0 <= spot.x <= width - length and 0 <= spot.y < height - 1
            if inside and all(owners.get(cell, stone) is stone for cell in spot.cells()):
                yield spot

    placer = LabelPlacer(owners if signs else picture.joints)
    placed = defaultdict(list)
    for stone, whole in labels.items():
        for label in (whole, MoveLabel("✓" if whole.wins else "✗", whole.wins)):
            spot = placer.place(allowed_spots(stone, len(label.text)))
            if spot:
                placed[spot.y].append((spot.x, label, stone))
                break
    return placed


def _spots_around(x: int, y: int, length: int) -> Iterator[Spot]:
    """Yield spots over a marker, then beside it, then below and above, the most central first."""
    shifts = sorted(range(length), key=lambda shift: abs(shift - length // 2))
    for shift in shifts:
        yield Spot(x - shift, y, length)
    yield Spot(x + 2, y, length)
    yield Spot(x - 1 - length, y, length)
    for shift in shifts:
        yield Spot(x - shift, y + 1, length)
        yield Spot(x - shift, y - 1, length)


# The names of stones, on the board.


def name_spots_in_rows(
    rows: Rows, stone: Stone, length: int, *, fallen: bool, signs: bool, pointed_out: bool
) -> Iterator[Spot]:
    """Yield a spot on the stone if it is large, else under or above it, and then on the ruler."""
    x, y = rows.marker(stone)
    scale = rows.scale
    letters = len(stone.name)
    centred = x - letters // 2
    has_spare_line = scale.down > 1 and not rows.labelled
    if fallen:
        yield Spot(x - 1 if rows.reach else x, y, length)
    elif letters < scale.width and not signs:
        yield Spot(centred, y, length)
    elif has_spare_line and (pointed_out or letters < scale.across):
        yield Spot(centred, y + 1 if scale.down > 2 else y - 1, length)
    if pointed_out:
        yield Spot(centred, rows.ruler_line, length)


def name_spots_in_picture(
    picture: "Picture",
    stone: Stone,
    length: int,
    covered_cells: Callable[[Spot], Sequence[Cell] | None],
    *,
    on_stone: bool,
    signs: bool,
    bracketed: bool,
) -> list[Spot]:
    """Return spots around the stone's marker, those that are near and hide little first.

    `covered_cells` gives what a spot would hide, or None if the spot is not wholly in view.
    """
    x, y = picture.marker(stone)
    gap = 2 if bracketed else 1
    centred = x - length // 2
    steps = {(x + gap, y): 0.0, (x - gap - length + 1, y): 0.1}
    for left in range(x, x - length, -1):
        for line in (y - 1, y + 1):
            steps[left, line] = 0.5 + abs(left - centred) / 2
    steps[x + gap + 1, y] = 1
    steps[x - gap - length, y] = 1.1
    if on_stone:
        for left in range(x, x - length, -1):
            steps[left, y] = abs(left - centred) - _BONUS_ON_STONE

    def cost_of_hiding(cell: Cell) -> float:
        if cell.stone is stone:
            return 0 if on_stone else _HIDES_OWN_STONE
        if cell is BLANK:
            return 0
        return _HIDES_SIGN if signs and cell.ink is Ink.MARKER else _HIDES_OTHER_STONE

    costs = {}
    for (left, line), cost in steps.items():
        spot = Spot(left, line, length)
        cells = covered_cells(spot)
        if cells is not None:
            costs[spot] = sum(map(cost_of_hiding, cells), cost)
    return sorted(costs, key=costs.__getitem__)


# The names of stones, in a figure.


class FigureNames:
    """Finds room for the stones' names. `reaches` has how far each extends from its middle."""

    def __init__(self, routes: Sequence[Route], reaches: Sequence[float]) -> None:
        self._routes = routes
        self._reaches = reaches
        self._is_fitted = len(routes) <= _MAX_FITTED_STONES
        # Points along the lines, each with its stone, by the square of the page that they are in.
        self._squares: defaultdict[GridPoint, list[tuple[Point, int]]] = defaultdict(list)
        for stone, route in enumerate(routes if self._is_fitted else ()):
            steps = min(max(12, ceil(dist(route[0], route[-1]) / _GAP)), 60)
            for step in range(steps + 1):
                x, y = point_on(route, step / steps)
                self._squares[floor(x / _SQUARE), floor(y / _SQUARE)].append(((x, y), stone))

    def has_room(self) -> bool:
        """Tell whether each name has a place where it cannot be taken for another stone's."""
        shares = _NEAR_MIDDLE + _NEAR_ENDS
        return all(any(self._unambiguous(stone, shares)) for stone in range(len(self._routes)))

    def middles(self) -> Iterator[Point]:
        """Yield the middle of each name, in the least crowded of its places that is still free."""
        placer = LabelPlacer()
        for stone in range(len(self._routes)):
            if self._is_fitted:
                yield self._place(stone, placer)
            else:
                middle, _ = next(self._beside(stone, _NEAR_MIDDLE))
                yield middle

    def _place(self, stone: int, placer: LabelPlacer) -> Point:
        for margin in _MARGINS:
            for middle in self._choices(stone):
                if placer.place([self._spot(stone, middle)], margin):
                    return middle
        # A name that touches another is better than none.
        best = next(self._choices(stone))
        placer.reserve(self._spot(stone, best))
        return best

    def _choices(self, stone: int) -> Iterator[Point]:
        """Yield places for the name's middle, the best first, and ambiguous ones only for lack."""

        def crowding(middle: Point) -> float:
            x, y = middle
            total = 0.0
            for share in (0, -0.7, 0.7):
                point = x + self._reaches[stone] * share, y
                for gap in self._distances(point, stone, _CLEAR):
                    total += max(0, _CLEAR - gap)
            return total

        found = False
        for shares in (_NEAR_MIDDLE, _NEAR_ENDS):
            for middle in sorted(self._unambiguous(stone, shares), key=crowding):
                found = True
                yield middle
        if not found:
            middles = [middle for middle, _ in self._beside(stone, _NEAR_MIDDLE)]
            yield from sorted(middles, key=crowding)

    def _spot(self, stone: int, middle: Point) -> Spot:
        x, y = middle
        reach = self._reaches[stone]
        return Spot(
            x=round((x - reach) / _CELL_SIZE),
            y=round((y - NAME_SIZE / 2) / _CELL_SIZE),
            width=ceil(2 * reach / _CELL_SIZE),
            height=ceil(NAME_SIZE / _CELL_SIZE),
        )

    def _unambiguous(self, stone: int, shares: Sequence[float]) -> Iterator[Point]:
        """Yield the places beside the stone that are clearly nearer to it than to any other."""
        for middle, distance in self._beside(stone, shares):
            nearest = min(self._distances(middle, stone, _SQUARE), default=inf)
            if nearest >= distance * _FARTHER:
                yield middle

    def _beside(self, stone: int, shares: Sequence[float]) -> Iterator[tuple[Point, float]]:
        """Yield a place on each side of the stone at each share, with its distance from it."""
        route = self._routes[stone]
        for share, side in product(shares, (1, -1)):
            here = complex(*point_on(route, share))
            along = complex(*point_on(route, share + 0.01)) - here
            out = along / (abs(along) or 1) * 1j * side
            distance = _GAP + self._reaches[stone] * abs(out.real) + NAME_SIZE / 2 * abs(out.imag)
            middle = here + out * distance
            above_ground = min(middle.imag, -NAME_SIZE)
            yield (middle.real, above_ground), distance

    def _distances(self, point: Point, stone: int, radius: float) -> Iterator[float]:
        """Yield the distances to other stones' points: all within `radius`, and some more."""

        def squares(coordinate: float) -> range:
            first = floor((coordinate - radius) / _SQUARE)
            return range(first, ceil((coordinate + radius) / _SQUARE))

        for square in product(squares(point[0]), squares(point[1])):
            for other, owner in islice(self._squares.get(square, ()), _MAX_POINTS_COMPARED):
                if owner != stone:
                    yield dist(point, other)
