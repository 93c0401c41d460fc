"""Finding room for the names of stones. The result is by line, each name with its column."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.geometry import Region

from hackenbush.drawing.cells import BLANK, Ink
from hackenbush.rules import Stone
from hackenbush.tui.board.marks import Marks, Painted
from hackenbush.tui.board.painter import Painter
from hackenbush.tui.board.rows import Rows

if TYPE_CHECKING:
    from hackenbush.drawing.terminal import Picture

_Placed = dict[int, list[tuple[int, list[Painted]]]]
_Spot = tuple[int, int]

# What a name costs for each cell that it hides, against about 1 for each step from its stone.
_HIDES_OWN, _HIDES_OTHER, _HIDES_MARKER = 1.5, 3, 9


def place_names(drawing: "Rows | Picture", painter: Painter, marks: Marks, view: Region) -> _Placed:
    """Place the names of the stones in `view` that are pointed out, or of all that have room."""
    stones = [stone for stone in marks.named if view.contains(*drawing.marker(stone))]
    pointed_out = set(stones)
    if marks.name_all:
        cells = (
            cell
            for y in view.line_range
            for cell in painter.cells(y, view.x, view.right, marks.standing)
        )
        stones += [
            c.stone for c in cells if c.ink is Ink.MARKER and c.stone and c.stone not in pointed_out
        ]

    placed = defaultdict(list)
    taken = {
        (x + dx, y)
        for y in view.line_range
        for x, label, _ in marks.labels.get(y, ())
        for dx in range(-1, len(label.text) + 1)
    }
    for stone in stones:
        name = painter.name_of(stone, marks)
        length = len(name)
        if isinstance(drawing, Rows):
            spots = _in_rows(drawing, painter, marks, stone, stone in pointed_out)
        else:
            spots = _in_picture(drawing, painter, marks, stone, length, view)
        for x, y in spots:
            if taken.isdisjoint((x + dx, y) for dx in range(length)):
                taken.update((x + dx, y) for dx in range(-1, length + 1))
                placed[y].append((x, name))
                break
    return placed


def _in_rows(
    rows: Rows, painter: Painter, marks: Marks, stone: Stone, pointed_out: bool
) -> Iterator[_Spot]:
    """On the stone if it is large, else under it, else on the ruler."""
    (x, y), length = rows.marker(stone), len(stone.name)
    centred = x - length // 2
    if stone not in marks.standing:
        yield x - bool(rows.reach), y
    elif length < rows.scale.width and not painter.signs:
        yield centred, y
    elif rows.scale.down > 1 and not rows.labelled and (pointed_out or length < rows.scale.across):
        yield centred, y + (1 if rows.scale.down > 2 else -1)
    if pointed_out:
        yield centred, rows.ruler_line


def _in_picture(
    picture: "Picture", painter: Painter, marks: Marks, stone: Stone, length: int, view: Region
) -> Iterator[_Spot]:
    """Around the stone's marker, the best first. On the marker if that hides nothing needed."""
    x, y = picture.marker(stone)
    gap = 1 + (painter.signs and stone in (marks.cursor, marks.advised))
    centred = x - length // 2
    steps = {(x + gap, y): 0.0, (x - gap - length + 1, y): 0.1}
    for shift in range(length):
        for dy in (-1, 1):
            steps[x - shift, y + dy] = 0.5 + abs(x - shift - centred) / 2
    steps |= {(x + gap + 1, y): 1, (x - gap - length, y): 1.1}
    # Among many names, only one that lies on its stone plainly belongs to it.
    on_it = stone not in marks.standing or (marks.name_all and not painter.signs)
    if on_it:
        steps |= {(x - shift, y): abs(x - shift - centred) - 9 for shift in range(length)}

    def cost(spot: _Spot) -> float:
        cells = painter.cells(spot[1], view.x, view.right, marks.standing)
        total = steps[spot]
        for cell in cells[spot[0] - view.x :][:length]:
            if cell.stone is stone:
                total += 0 if on_it else _HIDES_OWN
            elif cell is not BLANK:
                signed = painter.signs and cell.ink is Ink.MARKER
                total += _HIDES_MARKER if signed else _HIDES_OTHER
        return total

    yield from sorted((s for s in steps if view.contains_region(Region(*s, length, 1))), key=cost)
