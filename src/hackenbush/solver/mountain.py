"""The values of two-colour pieces: by a formula where there is one, and else by search."""

from collections.abc import Mapping, Sequence
from functools import cmp_to_key, reduce

from hackenbush.solver.cuts import knot_of
from hackenbush.solver.edges import LETTERS, around_joints, count_stones, interruptible
from hackenbush.solver.graph import MAX_STONES, Knot, Loads, graph_for
from hackenbush.solver.knot_search import KnotSearch
from hackenbush.solver.pieces import Piece, cache_value, piece_values, shape_key
from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING

_BY_SIZE = cmp_to_key(dyadic.compare)


def piece_number(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> Dyadic:
    """The value of a two-colour piece with these numbers on its joints."""
    if piece.row:
        return dyadic.under_row(piece.row, loads[0])
    key = shape_key(piece, [(load, NOTHING) for load in loads])
    if known := piece_values.get(key):
        return known[0]
    value = _by_formula(piece, loads, deadline)
    if value is None:
        search, knot, units = _prepare(piece, loads, deadline)
        value = dyadic.reduced(deadline.run(search.value(knot, units)), search.precision)
    return cache_value(key, (value, NOTHING))[0]


def _by_formula(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> Dyadic | None:
    least = counted_bound(piece, loads, 1, deadline)
    if least == counted_bound(piece, loads, -1, deadline):
        return least
    if len(piece.edges) == len(piece.joints) + 1 and not any(load[0] for load in loads):
        return _ring(piece, deadline)
    return None


def counted_bound(piece: Piece, loads: Sequence[Dyadic], side: int, deadline: Deadline) -> Dyadic:
    """A lower (1) or upper (-1) bound that takes no search."""
    around = around_joints(piece.edges, deadline)
    lead, safe, exposed = count_stones(around, piece.root, side, -1, deadline)
    load_at = dict(zip(piece.joints, loads, strict=True))
    counted = [load_at[joint] for joint in safe]
    counted += [load_at[joint] for joint in exposed if load_at[joint][0] * side < 0]
    return reduce(dyadic.add, interruptible(counted, deadline), (side * lead, 0))


def _ring(piece: Piece, deadline: Deadline) -> Dyadic:
    """The value of one cycle of both colours without loads, in which every move leaves two rows."""
    around = around_joints(piece.edges, deadline)
    letters, joint, behind = [], piece.root, -1
    for _ in interruptible(piece.edges, deadline):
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
) -> tuple[KnotSearch, Knot, Loads]:
    # A value has no more binary places than its longest game has moves. Two more are added: one
    # for a threshold between two values, and one for a strict bound.
    longest = len(piece.edges) + sum(
        (abs(top) >> places) + places + 1 for top, places in loads if top
    )
    graph, mask = graph_for(piece.edges, piece.root, longest + 2, deadline)
    knot, joints = knot_of(graph, mask, piece.root)
    ordered = map(dict(zip(piece.joints, loads, strict=True)).__getitem__, joints)
    units = tuple([top << graph.precision - places for top, places in ordered])
    return KnotSearch(graph, deadline), knot, units


def settled_loads(
    pieces: Sequence[Piece], loads: Mapping[int, Dyadic], deadline: Deadline
) -> dict[int, Dyadic]:
    """Value `pieces` from the top down, on top of `loads`, and return the loads left below them."""
    standing = dict(loads)
    for piece in interruptible(pieces, deadline):
        value = piece_number(piece, [standing.pop(joint, ZERO) for joint in piece.joints], deadline)
        standing[piece.root] = dyadic.add(standing.get(piece.root, ZERO), value)
    return standing


def compare_knot(piece: Piece, loads: list[Dyadic], threshold: Dyadic, deadline: Deadline) -> int:
    """The sign of a knot's value less `threshold`."""
    if (value := _by_formula(piece, loads, deadline)) is not None:
        return dyadic.compare(value, threshold)
    search, knot, units = _prepare(piece, loads, deadline)
    # Values are multiples of 4 units, so any finer threshold may stand midway between two.
    fours, rest = dyadic.divmod_power(threshold[0] << search.precision - 2, threshold[1])
    return deadline.run(search.compare(knot, units, 4 * fours + (2 if rest else 0), 1))


def proved_bound(piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline) -> Dyadic:
    """The lower (1) or upper (-1) bound that searches of this knot have left in their tables."""
    search, knot, units = _prepare(piece, loads, deadline)
    return dyadic.reduced(side * (search.lower_bound(knot, units, side) & -2), search.precision)


def share_tables(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> None:
    """Let the searches of all that is ever left of this knot use the same tables."""
    if len(piece.edges) <= MAX_STONES:
        _prepare(piece, loads, deadline)
