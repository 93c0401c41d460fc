"""Two-colour rows and trees: the value in one pass, and the value after each move in another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hackenbush.rules import GROUND, Walk
from hackenbush.solver.edges import LETTERS, paced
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
"""A row with nothing on its sides: its foot, its top, its letters, and where it starts in order."""


class _Slope(NamedTuple):
    """How a loss on top of a stalk is felt lower down.

    An ordinal sum is linear in its load, a stretch at a time. A loss of at most `room` stays
    within the stretch all the way down to `joint`, and arrives there halved `halvings` times.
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
    """The stones of `order`, whole parts in the walk's order, as stalks from the ground up."""
    letters = "".join([LETTERS[signs[stone]] for stone in order])
    foot, top = walk.foot, walk.top
    # In the walk, a stone's branch ends where the one below it does only if it stands there alone.
    ends = [*map(walk.last.__getitem__, order), -1]
    stalks, start = [], 0
    for stop in paced(range(1, len(ends)), deadline):
        if ends[stop] != ends[start]:
            stalks.append((foot[order[start]], top[order[stop - 1]], letters[start:stop], start))
            start = stop
    return stalks


def forest_value(stalks: Sequence[Stalk], deadline: Deadline) -> Dyadic:
    loads: dict[int, Dyadic] = {}
    for foot, top, row, _ in paced(stalks[::-1], deadline, 64):
        value = under_row(row, loads.pop(top, ZERO))
        loads[foot] = add(loads[foot], value) if foot in loads else value
    return loads.get(GROUND, ZERO)


def forest_moves(
    stalks: Sequence[Stalk], beside: Dyadic, deadline: Deadline, signs_only: bool
) -> Iterator[tuple[int, Dyadic]]:
    """Each white stone's place in order, and the value left without it, plus `beside`.

    With `signs_only`, a value may be replaced by a shorter number of the same sign.
    """
    loads = {GROUND: beside}
    values = []
    for foot, top, row, _ in paced(stalks[::-1], deadline, 64):
        value = under_row(row, loads.get(top, ZERO))
        values.append(value)
        loads[foot] = add(loads[foot], value) if foot in loads else value

    total = loads[GROUND]
    slopes: dict[int, _Slope] = {}
    for stalk in paced(stalks, deadline, 16):
        value = values.pop()
        foot, top, row, start = stalk
        if top in loads:
            slopes[top] = _slope(stalk, loads.pop(top), value, slopes)
        if foot == GROUND:
            others = subtract(total, value)
            if signs_only and len(row) > _LONG_ROW:
                # Past where the row leaves the one that would make 0, no cut changes the sign.
                settled = shared_length(row, to_row(negate(others))) + 1
                sign = compare(add(others, under_row(row[:settled], ZERO)), ZERO), 0
                for height in paced(range(settled, len(row)), deadline):
                    if row[height] == LETTERS[1]:
                        yield start + height, sign
                stalk = foot, top, row[:settled], start
            for stone, stump in _stumps(stalk, deadline):
                yield stone, add(others, stump)
        else:
            for stone, stump in _stumps(stalk, deadline):
                loss = _felt(subtract(value, stump), foot, slopes, deadline)
                yield stone, subtract(total, loss)


def _stumps(stalk: Stalk, deadline: Deadline) -> Iterator[tuple[int, Dyadic]]:
    """Each white stone of `stalk`, and the value of the row below it."""
    numerator = exponent = 0
    _, _, row, start = stalk
    first, white = row[0], LETTERS[1]
    for stone, letter in enumerate(paced(row, deadline), start):
        if letter == white:
            yield stone, (numerator, exponent)
        if exponent or letter != first:
            numerator, exponent = numerator << 1, exponent + 1
        numerator += 1 if letter == white else -1


def _slope(stalk: Stalk, load: Dyadic, value: Dyadic, slopes: dict[int, _Slope]) -> _Slope:
    joint, _, row, _ = stalk
    numerator, exponent = load
    room: Dyadic | None
    if LETTERS[numerator > 0 or -1] * len(row) == row:
        # On stones of its own colour a load counts in full, until it changes sign.
        room, halvings = (load if numerator > 0 else None), 0
    elif exponent:
        room, halvings = (numerator & (1 << exponent) - 1, exponent), value[1] - exponent
    else:
        room, halvings = (1, 0), under_row(row, (2 * numerator - 1, 1))[1] - 1

    while joint != GROUND:
        below = slopes[joint]
        if below.room and (not room or compare((room[0], room[1] + halvings), below.room) > 0):
            break
        halvings, joint = halvings + below.halvings, below.joint
    return _Slope(room, halvings, joint, stalk, load, value)


def _felt(loss: Dyadic, joint: int, slopes: dict[int, _Slope], deadline: Deadline) -> Dyadic:
    """How much of a loss at `joint` is felt at the ground."""
    steps = 0
    while joint != GROUND:
        room, halvings, joint, stalk, load, value = slopes[joint]
        if not room or compare(loss, room) <= 0:
            loss = reduced(loss[0], loss[1] + halvings)
        else:
            joint, _, row, _ = stalk
            loss = subtract(value, under_row(row, subtract(load, loss)))
        if not (steps := steps + 1) % 16:
            deadline.check()
    return loss
