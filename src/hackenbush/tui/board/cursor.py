"""Where the cursor goes. `choices` are the stones that it may visit, in name order."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from math import inf
from random import Random
from typing import TYPE_CHECKING
from zlib import crc32

from hackenbush.drawing.rows import Rows
from hackenbush.rules import Stone, part_letter

if TYPE_CHECKING:
    from hackenbush.drawing.picture import Picture

_PAST_THE_END = 10**9
# So that a huge board opens at its beginning.
_MAX_STONES_TO_PICK_FROM = 100


def index_of(stone: Stone, choices: Sequence[Stone]) -> int | None:
    at = _search(choices, stone, _number(stone))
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
    near = _neighbors(choices, old, _number(old))
    in_its_part = [stone for stone in near if part_letter(stone) == part_letter(old)]
    member = in_its_part[0] if in_its_part else near[-1]
    return _closest_in_part(member, _number(old), choices)


def cycle(cursor: Stone, steps: int, choices: Sequence[Stone]) -> Stone:
    """Return the choice that is `steps` further in name order, going round at the end."""
    at = _search(choices, cursor, _number(cursor))
    return choices[(at + steps) % len(choices)]


def step(
    cursor: Stone, direction: tuple[int, int], choices: Sequence[Stone], drawing: "Rows | Picture"
) -> Stone:
    """Return the stone to which an arrow key leads, or `cursor` if there is none that way."""
    if not isinstance(drawing, Rows):
        markers = ((stone, drawing.marker(stone)) for stone in choices)
        return nearest(drawing.marker(cursor), direction, markers) or cursor
    dx, dy = direction
    if dx:
        at = _search(choices, cursor, _number(cursor)) + dx
        in_row = 0 <= at < len(choices) and part_letter(choices[at]) == part_letter(cursor)
        return choices[at] if in_row else cursor
    row_start = _search(choices, cursor, 0)
    row_stop = _search(choices, cursor, _PAST_THE_END)
    at = row_stop if dy > 0 else row_start - 1
    if not 0 <= at < len(choices):
        return cursor
    return _closest_in_part(choices[at], _number(cursor), choices)


def nearest(
    origin: tuple[int, int],
    direction: tuple[int, int],
    candidates: Iterable[tuple[Stone, tuple[int, int]]],
) -> Stone | None:
    """Return the stone whose cell the eye finds first from `origin` that way, if there is any.

    Straying from the direction costs more than following it. Of equals, the first is chosen.
    """
    origin_x, origin_y = origin
    dx, dy = direction
    best = None
    least = inf
    for stone, (x, y) in candidates:
        across = x - origin_x
        down = (y - origin_y) * 2  # A cell is twice as tall as it is wide.
        ahead = across * dx + down * dy
        if ahead > 0:
            aside = abs(across * dy - down * dx)
            cost = ahead + aside + aside * aside / (ahead + 2)
            if cost < least:
                best = stone
                least = cost
    return best


def _closest_in_part(member: Stone, number: int, choices: Sequence[Stone]) -> Stone:
    """Return the choice in `member`'s part whose number is closest to `number`."""
    near = _neighbors(choices, member, number)
    in_part = [stone for stone in near if part_letter(stone) == part_letter(member)]
    return min(in_part, key=lambda stone: abs(_number(stone) - number))


def _neighbors(choices: Sequence[Stone], member: Stone, number: int) -> Sequence[Stone]:
    """Return the choices just before and from where `number` would be in `member`'s part."""
    at = _search(choices, member, number)
    return choices[max(at - 1, 0) : at + 1]


def _search(choices: Sequence[Stone], member: Stone, number: int) -> int:
    """Return the index that the stone with this number in `member`'s part has, or would have."""
    letter = part_letter(member)
    return bisect_left(choices, (len(letter), letter, number), key=_name_order)


def _name_order(stone: Stone) -> tuple[int, str, int]:
    letter = part_letter(stone)
    return len(letter), letter, int(stone.name[len(letter) :])


def _number(stone: Stone) -> int:
    return _name_order(stone)[2]
