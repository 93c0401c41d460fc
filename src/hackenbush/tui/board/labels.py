"""Finding room for each stone's label. The result is by line, each label with its column."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from hackenbush.rules import Stone
from hackenbush.tui.board.marks import Label
from hackenbush.tui.board.rows import Rows

if TYPE_CHECKING:
    from hackenbush.drawing.terminal import Picture

_Placed = dict[int, list[tuple[int, Label, Stone]]]


def place_labels(
    labels: Mapping[Stone, Label], drawing: "Rows | Picture", *, signs: bool
) -> _Placed:
    """With `signs`, the stones' markers show their colours, and must not be covered."""
    return _under(labels, drawing) if isinstance(drawing, Rows) else _on(labels, drawing, signs)


def _under(labels: Mapping[Stone, Label], rows: Rows) -> _Placed:
    """Put each label right under its stone. A long fraction takes two lines."""
    placed, room = defaultdict(list), rows.scale.across - 1
    for stone, label in labels.items():
        lines = [label.text]
        if len(label.text) > room:
            top, slash, bottom = label.text.partition("/")
            lines = [top + slash, bottom]
        if max(map(len, lines)) > room:
            text = label.text.removesuffix("✓")[: room - 1 - label.wins]
            # The start of a numerator would pass for another number.
            lines = [("" if "/" in label.text else text) + "…" + "✓" * label.wins]
        (x, y), width = rows.marker(stone), max(map(len, lines))
        for below, text in enumerate(lines, 1):
            placed[y + below].append((x - width // 2, Label(text.center(width), label.wins), stone))
    return placed


def _on(labels: Mapping[Stone, Label], picture: "Picture", signs: bool) -> _Placed:
    """Put each label on its stone, or else beside it. One that has no room shrinks to one sign."""
    markers = {
        (x + dx, y): stone
        for stone in labels
        for x, y in [picture.marker(stone)]
        for dx in (-1, 0, 1)
    }
    taken = set(markers) if signs else picture.joints
    placed, (width, height) = defaultdict(list), picture.size
    for stone, whole in labels.items():
        for label, x, y in _candidates(whole, *picture.marker(stone)):
            cells = [(x + dx, y) for dx in range(len(label.text))]
            free = taken.isdisjoint(cells) and all(markers.get(c, stone) is stone for c in cells)
            if free and 0 <= x <= width - len(cells) and 0 <= y < height - 1:
                taken.update(cells, [(x - 1, y), (x + len(cells), y)])
                placed[y].append((x, label, stone))
                break
    return placed


def _candidates(whole: Label, x: int, y: int) -> Iterator[tuple[Label, int, int]]:
    for label in (whole, Label("✓" if whole.wins else "✗", whole.wins)):
        length = len(label.text)
        shifts = sorted(range(length), key=lambda shift: abs(shift - length // 2))
        yield from ((label, x - shift, y) for shift in shifts)
        yield from ((label, x + 2, y), (label, x - 1 - length, y))
        for shift in shifts:
            yield from ((label, x - shift, y + 1), (label, x - shift, y - 1))
