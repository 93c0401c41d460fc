"""Positions that need no search: two-colour trees, and graphs of neutral stones.

Each has its value in one pass, and the value after every move in another. Neutral graphs follow the
fusion principle: the joints of a cycle merge into one, and its stones become loops.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hackenbush.rules import GROUND, Walk
from hackenbush.solver.edges import LETTERS, interruptible, is_neutral
from hackenbush.solver.splitting import Piece
from hackenbush.values.arithmetic import Split, heap_size
from hackenbush.values.deadline import Deadline
from hackenbush.values.dyadic import (
    ZERO,
    Dyadic,
    add,
    compare,
    negate,
    reduced,
    shared_length,
    subtract,
    to_row,
    under_row,
)

_LONG_ROW = 500

Stalk = tuple[int, int, str, int]
"""A stalk's foot, its top, its letters, and the place of its first stone in the walk's order."""

MAX_STONES_FOR_CUTS = 30_000
"""The largest knot for `nimbers_after_cuts`, whose memory grows as stones times cycles."""


class _LinearRange(NamedTuple):
    """How a loss in a stalk's load changes the values below it.

    An ordinal sum is piecewise linear in its load. A loss of at most `room` (None for any loss)
    stays in one linear range all the way down to `joint`, where it arrives halved `halvings` times.
    """

    room: Dyadic | None
    halvings: int
    joint: int
    stalk: Stalk
    load: Dyadic
    value: Dyadic


def stalks_of(
    walk: Walk, order: list[int], signs: Sequence[int], deadline: Deadline
) -> list[Stalk]:
    """Split `order`, which is whole parts in the walk's order, into stalks from the ground up."""
    letters = "".join([LETTERS[signs[stone]] for stone in order])
    # The stones of one stalk are those whose branches end at the same place in the walk.
    ends = [*map(walk.last.__getitem__, order), -1]
    stalks = []
    start = 0
    for stop in interruptible(range(1, len(ends)), deadline):
        if ends[stop] != ends[start]:
            foot = walk.foot[order[start]]
            top = walk.top[order[stop - 1]]
            stalks.append((foot, top, letters[start:stop], start))
            start = stop
    return stalks


def forest_value(stalks: Sequence[Stalk], deadline: Deadline) -> Dyadic:
    loads: dict[int, Dyadic] = {}
    for foot, top, row, _ in interruptible(stalks[::-1], deadline, 64):
        value = under_row(row, loads.pop(top, ZERO))
        loads[foot] = add(loads[foot], value) if foot in loads else value
    return loads.get(GROUND, ZERO)


def forest_moves(
    stalks: Sequence[Stalk], beside: Dyadic, deadline: Deadline, signs_only: bool
) -> Iterator[tuple[int, Dyadic]]:
    """Yield each white stone's place in order, and the value left without it, plus `beside`.

    With `signs_only`, a value may be replaced by a shorter number of the same sign.
    """
    loads = {GROUND: beside}
    values = []
    for foot, top, row, _ in interruptible(stalks[::-1], deadline, 64):
        value = under_row(row, loads.get(top, ZERO))
        values.append(value)
        loads[foot] = add(loads[foot], value) if foot in loads else value

    total = loads[GROUND]
    ranges: dict[int, _LinearRange] = {}
    for stalk in interruptible(stalks, deadline, 16):
        value = values.pop()
        foot, top, row, start = stalk
        if top in loads:
            ranges[top] = _linear_range(stalk, loads.pop(top), value, ranges)
        if foot == GROUND:
            others = subtract(total, value)
            if signs_only and len(row) > _LONG_ROW:
                # Above the first stone that differs from the row that would make the total 0,
                # every cut leaves the same sign.
                settled = shared_length(row, to_row(negate(others))) + 1
                left = add(others, under_row(row[:settled], ZERO))
                sign = compare(left, ZERO), 0
                for height in interruptible(range(settled, len(row)), deadline):
                    if row[height] == LETTERS[1]:
                        yield start + height, sign
                stalk = foot, top, row[:settled], start
            for stone, below in _white_cuts(stalk, deadline):
                yield stone, add(others, below)
        else:
            for stone, below in _white_cuts(stalk, deadline):
                loss = _loss_at_ground(subtract(value, below), foot, ranges, deadline)
                yield stone, subtract(total, loss)


def _white_cuts(stalk: Stalk, deadline: Deadline) -> Iterator[tuple[int, Dyadic]]:
    """Yield each white stone of `stalk`, and the value of the row below it."""
    _, _, row, start = stalk
    first = row[0]
    white = LETTERS[1]
    numerator = 0
    exponent = 0
    for stone, letter in enumerate(interruptible(row, deadline), start):
        if letter == white:
            yield stone, (numerator, exponent)
        if exponent or letter != first:
            numerator <<= 1
            exponent += 1
        numerator += 1 if letter == white else -1


def _linear_range(
    stalk: Stalk, load: Dyadic, value: Dyadic, ranges: dict[int, _LinearRange]
) -> _LinearRange:
    joint, _, row, _ = stalk
    numerator, exponent = load
    room: Dyadic | None
    leader = 1 if numerator > 0 else -1
    if row == LETTERS[leader] * len(row):
        # On stones of its own colour a load counts in full, until it changes sign.
        room = load if numerator > 0 else None
        halvings = 0
    elif exponent:
        # The range reaches down to the next whole number.
        room = numerator & ((1 << exponent) - 1), exponent
        halvings = value[1] - exponent
    else:
        room = 1, 0
        half_less = 2 * numerator - 1, 1
        halvings = under_row(row, half_less)[1] - 1

    # Join the ranges below to this one, for as long as they have room for all of its losses.
    while joint != GROUND:
        below = ranges[joint]
        if below.room and (not room or compare((room[0], room[1] + halvings), below.room) > 0):
            break
        halvings += below.halvings
        joint = below.joint
    return _LinearRange(room, halvings, joint, stalk, load, value)


def _loss_at_ground(
    loss: Dyadic, joint: int, ranges: dict[int, _LinearRange], deadline: Deadline
) -> Dyadic:
    """Return how much the whole value drops when the load on `joint` drops by `loss`."""
    steps = 0
    while joint != GROUND:
        room, halvings, joint, stalk, load, value = ranges[joint]
        if not room or compare(loss, room) <= 0:
            loss = reduced(loss[0], loss[1] + halvings)
        else:
            joint, _, row, _ = stalk
            loss = subtract(value, under_row(row, subtract(load, loss)))
        steps += 1
        if not steps % 16:
            deadline.check()
    return loss


def fused_nimber(walk: Walk, order: list[int], deadline: Deadline) -> int:
    """Return the nimber of the stones of `order`, which are whole parts in the walk's order."""
    loads: defaultdict[int, int] = defaultdict(int)
    for stone in interruptible(order[::-1], deadline):
        # The walk finds nothing beyond a stone that closes a cycle.
        carries = walk.last[stone] > walk.first[stone] + 1
        carried = loads.pop(walk.top[stone], 0) if carries else 0
        loads[walk.foot[stone]] ^= carried + 1 if walk.bridge[stone] else carried ^ 1
    return loads[GROUND]


def nimber_loads(piece: Piece, loads: Sequence[Split]) -> list[int] | None:
    """Return the loads as nimbers if fusion holds: if they all are, and the piece is neutral."""
    stars = []
    for number, form in loads:
        star = heap_size(number, form)
        if star is None:
            return None
        stars.append(star)
    return stars if is_neutral(piece.edges) else None


def nimbers_after_cuts(
    piece: Piece, stars: Sequence[int], deadline: Deadline
) -> Iterator[tuple[int, int]]:
    """Yield the place of each stone in a neutral knot, and the nimber left without it.

    Stones that lie on just the same cycles form a ring, with a fused group of joints between each
    two. Cutting one leaves the rest of its ring hanging in two arms, and changes nothing else.
    """
    slot = {joint: place for place, joint in enumerate((piece.root, *piece.joints))}
    walk = Walk([(slot[one], slot[other]) for one, other, _ in piece.edges])
    # For all at and above a joint: its fused nimber, and the cycles that lead down from there.
    fused = [0, *stars]
    cycles = [0] * len(slot)
    entrance = {walk.top[stone]: stone for stone in reversed(walk.order)}
    rings: defaultdict[int, list[int]] = defaultdict(list)
    closing: dict[int, int] = {}
    for stone in interruptible(walk.order[::-1], deadline):
        foot, top = walk.foot[stone], walk.top[stone]
        if top != GROUND and entrance[top] == stone:
            rings[cycles[top]].append(stone)
            fused[foot] ^= fused[top] ^ 1
            cycles[foot] ^= cycles[top]
        else:
            bit = 1 << len(closing)
            closing[bit] = stone
            fused[foot] ^= 1
            cycles[foot] ^= bit
            cycles[top] ^= bit

    for shared in interruptible([*(closing.keys() | rings.keys())], deadline):
        stones = rings[shared][::-1]
        above = [fused[walk.top[stone]] for stone in stones]
        if shared in closing:
            stones.append(closing[shared])
            above.append(0)
        groups = [above[place] ^ above[place + 1] ^ 1 for place in range(len(stones) - 1)]
        base = fused[GROUND] ^ (len(stones) & 1)
        for group in groups:
            base ^= group
        for place, stone in enumerate(stones):
            yield stone, base ^ _arm(groups[:place][::-1]) ^ _arm(groups[place:])
            deadline.check()


def _arm(groups: list[int]) -> int:
    """Return the nimber of fused groups, outermost first, each hung from the next by one stone."""
    star = 0
    for group in groups:
        star = (star ^ group) + 1
    return star
