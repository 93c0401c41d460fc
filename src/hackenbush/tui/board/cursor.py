"""Where the cursor goes. `choices` are the stones that it may visit, in name order."""

from bisect import bisect_left
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING
from zlib import crc32

from hackenbush.drawing.navigation import nearest
from hackenbush.rules import Stone, part_letter
from hackenbush.tui.board.rows import Rows

if TYPE_CHECKING:
    from hackenbush.drawing.terminal import Picture

_PAST_THE_END = 10**9
# So that a huge board opens at its beginning.
_MAX_STONES_TO_PICK_FROM = 100


def order(stone: Stone) -> tuple[int, str, int]:
    letter = part_letter(stone)
    return len(letter), letter, int(stone.name[len(letter) :])


def index_of(stone: Stone, choices: Sequence[Stone]) -> int | None:
    at = bisect_left(choices, order(stone), key=order)
    return at if at < len(choices) and choices[at] == stone else None


def arbitrary_stone(choices: Sequence[Stone]) -> Stone | None:
    """Pick a stone as if by chance, but the same one for the same choices.

    Any rule such as "the first" or "the highest" would be right more, or less, often than chance.
    """
    first = choices[:_MAX_STONES_TO_PICK_FROM]
    checksum = crc32(repr([(stone.name, stone.ends) for stone in first]).encode())
    return Random(checksum).choice(first) if first else None


def settle(old: Stone | None, choices: Sequence[Stone]) -> Stone | None:
    """Return `old` if it is still a choice, else its neighbour, or at first a part's tip."""
    if not choices:
        return None
    if old is None:
        return _closest_in_part(choices[0], _PAST_THE_END, choices)
    at = bisect_left(choices, order(old), key=order)
    near = choices[max(at - 1, 0) : at + 1]
    part = next((stone for stone in near if part_letter(stone) == part_letter(old)), near[-1])
    return _closest_in_part(part, order(old)[2], choices)


def step(
    cursor: Stone, direction: tuple[int, int], choices: Sequence[Stone], drawing: "Rows | Picture"
) -> Stone:
    if not isinstance(drawing, Rows):
        spots = ((stone, drawing.marker(stone)) for stone in choices)
        return nearest(drawing.marker(cursor), direction, spots) or cursor
    dx, dy = direction
    *row, number = order(cursor)
    if dx:
        at = bisect_left(choices, (*row, number), key=order) + dx
        in_row = 0 <= at < len(choices) and part_letter(choices[at]) == part_letter(cursor)
        return choices[at] if in_row else cursor
    at = bisect_left(choices, (*row, _PAST_THE_END if dy > 0 else 0), key=order) - (dy < 0)
    return _closest_in_part(choices[at], number, choices) if 0 <= at < len(choices) else cursor


def _closest_in_part(member: Stone, number: int, choices: Sequence[Stone]) -> Stone:
    at = bisect_left(choices, (*order(member)[:2], number), key=order)
    near = [s for s in choices[max(at - 1, 0) : at + 1] if part_letter(s) == part_letter(member)]
    return min(near, key=lambda stone: abs(order(stone)[2] - number))
