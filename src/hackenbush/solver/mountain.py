"""Two-colour graphs: their value, how it compares with a number, and bounds when time is short."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cmp_to_key, reduce

from hackenbush.rules import GROUND
from hackenbush.solver.edges import LETTERS, Edge, around_joints, foothold, paced
from hackenbush.solver.graph import MOST_STONES, graph_for
from hackenbush.solver.knots import Knot, Loads, knot_of
from hackenbush.solver.memory import recalled, remember, shape_key
from hackenbush.solver.pieces import Piece, pieces_of
from hackenbush.solver.threshold import Search
from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline, OutOfTimeError
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING

_BY_SIZE = cmp_to_key(dyadic.compare)


def piece_number(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> Dyadic:
    """The value of a two-colour piece with these numbers on its joints."""
    if piece.row:
        return dyadic.under_row(piece.row, loads[0])
    key = shape_key(piece, [(load, NOTHING) for load in loads])
    if known := recalled(key):
        return known[0]
    value = _by_formula(piece, loads, deadline)
    if value is None:
        search, knot, units = _prepare(piece, loads, deadline)
        value = dyadic.reduced(deadline.run(search.value(knot, units)), search.precision)
    return remember(key, (value, NOTHING))[0]


def _by_formula(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> Dyadic | None:
    least = _counted(piece, loads, 1, deadline)
    if least == _counted(piece, loads, -1, deadline):
        return least
    if len(piece.edges) == len(piece.joints) + 1 and not any(load[0] for load in loads):
        return _ring(piece, deadline)
    return None


def _counted(piece: Piece, loads: Sequence[Dyadic], side: int, deadline: Deadline) -> Dyadic:
    """A lower (1) or upper (-1) bound that takes no search."""
    around = around_joints(piece.edges, deadline)
    lead, safe, exposed = foothold(around, piece.root, side, -1, deadline)
    load_at = dict(zip(piece.joints, loads, strict=True))
    counted = [load_at[joint] for joint in safe]
    counted += [load_at[joint] for joint in exposed if load_at[joint][0] * side < 0]
    return reduce(dyadic.add, paced(counted, deadline), (side * lead, 0))


def _ring(piece: Piece, deadline: Deadline) -> Dyadic:
    """A bare ring of both colours. Every move leaves two rows."""
    around = around_joints(piece.edges, deadline)
    letters, joint, behind = [], piece.root, -1
    for _ in paced(piece.edges, deadline):
        behind, joint, sign = next(step for step in around[joint] if step[0] != behind)
        letters.append(LETTERS[sign])
    row = "".join(letters)
    best: dict[str, Dyadic] = {}
    for place, letter in enumerate(row):
        deadline.check()
        left = dyadic.add(dyadic.from_row(row[:place]), dyadic.from_row(row[:place:-1]))
        prefer = max if letter == LETTERS[1] else min
        best[letter] = prefer(best.get(letter, left), left, key=_BY_SIZE)
    return dyadic.simplest_between(best[LETTERS[1]], best[LETTERS[-1]])


def _prepare(
    piece: Piece, loads: Sequence[Dyadic], deadline: Deadline
) -> tuple[Search, Knot, Loads]:
    # No value is finer than its longest game. Two more places are for thresholds and strictness.
    longest = len(piece.edges) + sum(
        (abs(top) >> places) + places + 1 for top, places in loads if top
    )
    graph, mask = graph_for(piece.edges, piece.root, longest + 2, deadline)
    units = tuple([top << graph.precision - places for top, places in loads])
    return Search(graph, deadline), knot_of(graph, mask, piece.root), units


def _loads(pieces: Sequence[Piece], deadline: Deadline) -> dict[int, Dyadic]:
    """What `pieces` put on each joint that belongs to none of them."""
    loads: dict[int, Dyadic] = {}
    for piece in paced(pieces, deadline):
        value = piece_number(piece, [loads.pop(joint, ZERO) for joint in piece.joints], deadline)
        loads[piece.root] = dyadic.add(loads.get(piece.root, ZERO), value)
    return loads


def compare(edges: Sequence[Edge], threshold: Dyadic, deadline: Deadline) -> int:
    """The sign of the value less `threshold`. The largest knot need not be valued for that."""
    owners = {sign for one, other, sign in paced(edges, deadline) if GROUND in (one, other)}
    if len(owners) < 2 and (owner := sum(owners)) * threshold[0] <= 0:
        return owner or dyadic.compare(ZERO, threshold)

    pieces = pieces_of(edges, GROUND, deadline)
    line = _line_to_largest_knot(pieces, deadline)
    if len(line[-1].edges if line else ()) > 12:
        for side in (1, -1):
            if dyadic.compare(_bound(pieces, side, deadline, False), threshold) == side:
                return side
    on_line = {id(piece) for piece in line}
    loads = _loads([piece for piece in pieces if id(piece) not in on_line], deadline)
    for piece in paced(line, deadline):
        threshold = dyadic.subtract(threshold, loads.get(piece.root, ZERO))
        if not piece.row:
            standing = [loads.get(joint, ZERO) for joint in piece.joints]
            return _compare_knot(piece, standing, threshold, deadline)
        wanted = dyadic.to_row(threshold)
        if not wanted.startswith(piece.row):
            return dyadic.compare(dyadic.from_row(piece.row), threshold)
        threshold = dyadic.from_row(wanted[len(piece.row) :])
    return dyadic.compare(loads.get(GROUND, ZERO), threshold)


def _line_to_largest_knot(pieces: Sequence[Piece], deadline: Deadline) -> list[Piece]:
    """The largest knot that stands on stalks alone, after those stalks from the ground up."""
    carrier: dict[int, Piece | None] = {GROUND: None}
    knots = []
    for piece in paced(pieces[::-1], deadline):
        if piece.root in carrier:
            if piece.row:
                carrier[piece.joints[0]] = piece
            else:
                knots.append(piece)
    line = []
    lowest = max(knots, key=lambda knot: len(knot.edges), default=None)
    while lowest:
        line.append(lowest)
        lowest = carrier[lowest.root]
    return line[::-1]


def _compare_knot(piece: Piece, loads: list[Dyadic], threshold: Dyadic, deadline: Deadline) -> int:
    if (value := _by_formula(piece, loads, deadline)) is not None:
        return dyadic.compare(value, threshold)
    search, knot, units = _prepare(piece, loads, deadline)
    # Values are multiples of 4 units, so any finer threshold may stand midway between two.
    fours, rest = dyadic.divmod_power(threshold[0] << search.precision - 2, threshold[1])
    return deadline.run(search.compare(knot, units, 4 * fours + (2 if rest else 0), 1))


def share_tables(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> None:
    """Let the searches of all that moves leave of this knot use the same tables."""
    if len(piece.edges) <= MOST_STONES:
        _prepare(piece, loads, deadline)


def bounds(edges: Sequence[Edge], deadline: Deadline) -> tuple[Dyadic, Dyadic]:
    """The least and the most that the value can be, as close as the time allows."""
    pieces = pieces_of(edges, GROUND, deadline)
    return _bound(pieces, 1, deadline.share(0.5), True), _bound(pieces, -1, deadline, True)


def _bound(pieces: Sequence[Piece], side: int, deadline: Deadline, searching: bool) -> Dyadic:
    """A piece's value rises with its loads, so bounds on those give a bound on it."""
    knots = sum(not piece.row for piece in pieces)
    loads: dict[int, Dyadic] = {}
    for piece in paced(pieces, deadline):
        standing = [loads.pop(joint, ZERO) for joint in piece.joints]
        if piece.row:
            value = dyadic.under_row(piece.row, standing[0])
        else:
            value = _counted(piece, standing, side, deadline)
            if searching:
                with suppress(OutOfTimeError):
                    value = _searched_bound(piece, standing, side, deadline.share(0.8 / knots))
                knots -= 1
        loads[piece.root] = dyadic.add(loads.get(piece.root, ZERO), value)
    return loads.get(GROUND, ZERO)


def _searched_bound(piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline) -> Dyadic:
    with suppress(OutOfTimeError):
        return piece_number(piece, loads, deadline.share(0.2))
    search, knot, units = _prepare(piece, loads, deadline)
    # A threshold far from the value is cheap to pass, so close in on it from outside.
    with suppress(OutOfTimeError):
        while True:
            floor = search.floor(knot, units, side)
            gap = -search.floor(knot, units, -side) - floor
            if gap < search.one >> 6:
                break
            step = 1 << gap.bit_length() - 3
            deadline.run(search.beats(knot, units, (floor // step + 1) * step, side))
    return dyadic.reduced(side * (search.floor(knot, units, side) & -2), search.precision)
