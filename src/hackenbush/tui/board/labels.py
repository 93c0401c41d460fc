"""Finding room beside each stone for its label."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from hackenbush.rules import Stone
from hackenbush.tui.board.painter import Label

_Spot = tuple[int, int]


def place_labels(
    labels: Mapping[Stone, Label], marker: Callable[[Stone], _Spot], size: _Spot, *, in_rows: bool
) -> dict[int, list[tuple[int, Label]]]:
    """By line, each with its column. A label that has no room shrinks to one sign."""
    taken = {(x + dx, y) for x, y in map(marker, labels) for dx in (-1, 0, 1)}
    placed = defaultdict(list)
    for stone, whole in labels.items():
        for label, x, y in _candidates(whole, marker(stone), in_rows):
            cells = [(x + dx, y) for dx in range(len(label.text))]
            inside = x >= 0 and x + len(label.text) <= size[0] and 0 <= y < size[1]
            if inside and taken.isdisjoint(cells):
                taken.update(cells, [(x - 1, y), (x + len(cells), y)])
                placed[y].append((x, label))
                break
    return placed


def _candidates(whole: Label, marker: _Spot, in_rows: bool) -> Iterator[tuple[Label, int, int]]:
    x, y = marker
    for label in (whole, Label("✓" if whole.wins else "✗", whole.wins)):
        length = len(label.text)
        beside = [(x + 2, y), (x - 1 - length, y)]
        shifts = sorted(range(length), key=lambda shift: abs(shift - length // 2))
        stacked = [(x - shift, y + dy) for shift in shifts for dy in (1, -1)]
        for spot in stacked if in_rows else beside + stacked:
            yield label, *spot
