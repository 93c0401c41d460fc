"""From bare edges to a position: parts get letters, stones and joints get numbers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_lowercase

from hackenbush.rules.position import Place, Position, places_of
from hackenbush.rules.stone import GROUND, Color, Stone
from hackenbush.rules.walk import Walk

Edge = tuple[int, int, Color]


class FloatingStoneError(ValueError):
    """The edge at `index` has no path to the ground."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self.index = index


def assemble(edges: Sequence[Edge], places: Mapping[int, Place] | None = None) -> Position:
    """Name `edges` in the order given. Joints may be any numbers, with 0 for the ground."""
    walk = Walk([(one, other) for one, other, _ in edges])
    if len(walk.order) < len(edges):
        raise FloatingStoneError(walk.first.index(-1))

    number = {GROUND: GROUND}
    stones = []
    for letter, part in zip(_letters(), walk.parts(), strict=False):
        for place, index in enumerate(part, 1):
            one, other, color = edges[index]
            one = number.setdefault(one, len(number))
            other = number.setdefault(other, len(number))
            ends = (one, other) if one <= other else (other, one)
            stones.append(Stone(f"{letter}{place}", color, ends))
    return Position(stones, {number[j]: at for j, at in (places or {}).items() if j in number})


def renamed(position: Position) -> Position:
    """`position` as it would be named if it were written down and read again."""
    edges = [(*stone.ends, stone.color) for stone in position.stones]
    return assemble(edges, places_of(position))


def fresh_names(position: Position) -> dict[Stone, Stone]:
    """Each stone of `position`, and what it becomes in `renamed(position)`."""
    by_part = [stone for part in position.parts for stone in part.stones]
    return dict(zip(by_part, renamed(position).stones, strict=True))


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))
