"""Two-colour graphs: their values, and what costs less: bounds, and comparing with a number."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce

from hackenbush.rules import GROUND
from hackenbush.solver.edges import (
    LETTERS,
    Edge,
    around_joints,
    count_stones,
    interruptible,
    safest_first,
)
from hackenbush.solver.knot_search import KnotSearch
from hackenbush.solver.search_tables import MAX_STONES, Knot, Loads, graph_for, knot_of
from hackenbush.solver.splitting import Piece, cache_value, piece_values, pieces_of, shape_key
from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline, OutOfTimeError
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING

# Stones in a knot, past which it pays to try counting first, and to try reducing it.
_WORTH_COUNTING = 12
_WORTH_REDUCING = 24

_CompareKnot = Callable[[Piece, list[Dyadic], Dyadic, Deadline], int]


def piece_number(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> Dyadic:
    """Return the value of a two-colour piece with these numbers on its joints."""
    if piece.row:
        return dyadic.under_row(piece.row, loads[0])
    key = shape_key(piece, [(load, NOTHING) for load in loads])
    known = piece_values.get(key)
    if known:
        return known[0]
    value = _by_formula(piece, loads, deadline)
    if value is None:
        search, knot, units = _start_search(piece, loads, deadline)
        value = dyadic.reduced(deadline.run(search.value(knot, units)), search.precision)
    cache_value(key, (value, NOTHING))
    return value


def _by_formula(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> Dyadic | None:
    least = _counted_bound(piece, loads, 1, deadline)
    if least == _counted_bound(piece, loads, -1, deadline):
        return least
    is_ring = len(piece.edges) == len(piece.joints) + 1
    if is_ring and all(load == ZERO for load in loads):
        return _ring(piece, deadline)
    return None


def _counted_bound(piece: Piece, loads: Sequence[Dyadic], side: int, deadline: Deadline) -> Dyadic:
    """Return a lower (1) or upper (-1) bound that takes no search."""
    around = around_joints(piece.edges, deadline)
    lead, safe, exposed = count_stones(around, piece.root, side, deadline)
    load_at = dict(zip(piece.joints, loads, strict=True))
    counted = [load_at[joint] for joint in safe]
    counted += [load_at[joint] for joint in exposed if load_at[joint][0] * side < 0]
    return reduce(dyadic.add, interruptible(counted, deadline), (side * lead, 0))


def _ring(piece: Piece, deadline: Deadline) -> Dyadic:
    """Value one cycle of both colours without loads, in which every move leaves two rows."""
    around = around_joints(piece.edges, deadline)
    letters = []
    joint = piece.root
    behind = -1
    for _ in interruptible(piece.edges, deadline):
        behind, joint, sign = next(step for step in around[joint] if step[0] != behind)
        letters.append(LETTERS[sign])
    row = "".join(letters)
    best: dict[str, Dyadic] = {}
    for place, letter in enumerate(row):
        deadline.check()
        left = dyadic.add(dyadic.from_row(row[:place]), dyadic.from_row(row[:place:-1]))
        prefer = max if letter == LETTERS[1] else min
        best[letter] = prefer(best.get(letter, left), left, key=dyadic.by_size)
    return dyadic.simplest_between(best[LETTERS[1]], best[LETTERS[-1]])


def _start_search(
    piece: Piece, loads: Sequence[Dyadic], deadline: Deadline
) -> tuple[KnotSearch, Knot, Loads]:
    # A value has no more binary places than its longest game has moves. Two more are added: one
    # for a threshold between two values, and one for a strict bound.
    longest = len(piece.edges)
    for numerator, exponent in loads:
        if numerator:
            longest += (abs(numerator) >> exponent) + exponent + 1
    graph, mask = graph_for(piece.edges, piece.root, longest + 2, deadline)
    knot, joints = knot_of(graph, mask, piece.root)
    load_at = dict(zip(piece.joints, loads, strict=True))
    ordered = [load_at[joint] for joint in joints]
    units = tuple([numerator << (graph.precision - exponent) for numerator, exponent in ordered])
    return KnotSearch(graph, deadline), knot, units


def _settled_loads(
    pieces: Sequence[Piece], loads: Mapping[int, Dyadic], deadline: Deadline
) -> dict[int, Dyadic]:
    """Value `pieces` from the top down, on top of `loads`, and return the loads left below them."""
    standing = dict(loads)
    for piece in interruptible(pieces, deadline):
        carried = [standing.pop(joint, ZERO) for joint in piece.joints]
        value = piece_number(piece, carried, deadline)
        standing[piece.root] = dyadic.add(standing.get(piece.root, ZERO), value)
    return standing


def _compare_knot(piece: Piece, loads: list[Dyadic], threshold: Dyadic, deadline: Deadline) -> int:
    """Return the sign of a knot's value less `threshold`."""
    value = _by_formula(piece, loads, deadline)
    if value is not None:
        return dyadic.compare(value, threshold)
    search, knot, units = _start_search(piece, loads, deadline)
    # Values are multiples of 4 units, so any finer threshold may stand midway between two.
    numerator, exponent = threshold
    fours, rest = dyadic.divmod_power(numerator << (search.precision - 2), exponent)
    in_units = 4 * fours + (2 if rest else 0)
    return deadline.run(search.compare(knot, units, in_units, 1))


def _proved_bound(piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline) -> Dyadic:
    """Return the lower (1) or upper (-1) bound that searches have left in this knot's tables."""
    search, knot, units = _start_search(piece, loads, deadline)
    at_least = search.lower_bound(knot, units, side) & ~1  # The last bit marks a strict bound.
    return dyadic.reduced(side * at_least, search.precision)


def share_tables(piece: Piece, loads: Sequence[Dyadic], deadline: Deadline) -> None:
    """Let the searches of all that is ever left of this knot use the same tables."""
    if len(piece.edges) <= MAX_STONES:
        _start_search(piece, loads, deadline)


def bound(pieces: Sequence[Piece], side: int, deadline: Deadline, *, searching: bool) -> Dyadic:
    """Return a lower (1) or upper (-1) bound. A value rises with its loads, so bounds carry."""
    knots = sum(not piece.row for piece in pieces)
    loads: dict[int, Dyadic] = {}
    for piece in interruptible(pieces, deadline):
        standing = [loads.pop(joint, ZERO) for joint in piece.joints]
        if piece.row:
            value = dyadic.under_row(piece.row, standing[0])
        else:
            value = _counted_bound(piece, standing, side, deadline)
            if searching:
                limit = deadline.share(0.8 / knots)
                with suppress(OutOfTimeError):
                    for found in _ever_closer_bounds(piece, standing, side, limit):
                        if dyadic.compare(found, value) == side:
                            value = found
                knots -= 1
        loads[piece.root] = dyadic.add(loads.get(piece.root, ZERO), value)
    return loads.get(GROUND, ZERO)


def _ever_closer_bounds(
    piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline
) -> Iterator[Dyadic]:
    """Yield bounds on a knot, from the cheapest to its exact value, until time runs out."""
    with suppress(OutOfTimeError):
        yield piece_number(piece, loads, deadline.share(0.1))
        return
    with suppress(OutOfTimeError):
        yield _proved_bound(piece, loads, side, deadline)
    reduced = _ReducedKnot(piece, loads, side, deadline)
    for pieces in reduced.ever_wider(deadline):
        yield _settled_loads(pieces, reduced.loads, deadline).get(piece.root, ZERO)
    yield piece_number(piece, loads, deadline)


class _ReducedKnot:
    """A knot in which `side` has given up all but its safest stones.

    Giving up a stone always costs something, so the value of what is left bounds the knot's. It is
    often a close bound: the stones given up are worth little, yet most of the knot falls with them.
    """

    def __init__(self, piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline) -> None:
        share_tables(piece, loads, deadline)
        edges = safest_first(piece.edges, piece.root, deadline)
        on_joints = zip(piece.joints, loads, strict=True)
        self.loads = {joint: load for joint, load in on_joints if load != ZERO}
        self._root = piece.root
        self._own = [edge for edge in edges if edge[2] == side]
        self._theirs = [edge for edge in edges if edge[2] != side]
        self._kept = 1

    def ever_wider(self, deadline: Deadline) -> Iterator[list[Piece]]:
        """Yield the pieces that stand as `side` gets its stones back, until it has them all.

        If the caller stops, the next call begins with the same pieces.
        """
        deadline.check()
        while self._kept < len(self._own):
            edges = self._theirs + self._own[: self._kept]
            pieces = pieces_of(edges, self._root, deadline, self.loads)
            if pieces:
                yield pieces
                deadline.check()
            self._kept += 1 + self._kept // 16


def compare(edges: Sequence[Edge], threshold: Dyadic, deadline: Deadline) -> int:
    """Return the sign of the value less `threshold`."""
    owners = {sign for one, other, sign in interruptible(edges, deadline) if GROUND in (one, other)}
    owner = sum(owners)
    # Whoever owns every stone on the ground is ahead.
    if len(owners) < 2 and owner * threshold[0] <= 0:
        return owner or dyadic.compare(ZERO, threshold)

    pieces = pieces_of(edges, GROUND, deadline)
    knots = [len(piece.edges) for piece in pieces if not piece.row]
    if sum(knots) > _WORTH_COUNTING:
        for side in (1, -1):
            counted = bound(pieces, side, deadline, searching=False)
            if dyadic.compare(counted, threshold) == side:
                return side

    exactly = partial(_compare_pieces, pieces, GROUND, {}, threshold, _compare_or_reduce)
    if sum(size > _WORTH_REDUCING for size in knots) < 2:
        return exactly(deadline)

    def by_bounds(limit: Deadline) -> int:
        for side, share in ((1, 0.5), (-1, 1)):
            found = bound(pieces, side, limit.share(share), searching=True)
            if dyadic.compare(found, threshold) == side:
                return side
        raise OutOfTimeError("The solver ran out of time.")

    return deadline.race(exactly, by_bounds)


def _compare_pieces(
    pieces: Sequence[Piece],
    root: int,
    loads: Mapping[int, Dyadic],
    threshold: Dyadic,
    compare_largest: _CompareKnot,
    deadline: Deadline,
) -> int:
    """Value all but the largest knot, and work out the threshold that this knot must meet."""
    path = _path_to_largest_knot(pieces, root, deadline)
    on_path = {id(piece) for piece in path}
    off_path = [piece for piece in pieces if id(piece) not in on_path]
    loads = _settled_loads(off_path, loads, deadline)
    for piece in interruptible(path, deadline):
        threshold = dyadic.subtract(threshold, loads.get(piece.root, ZERO))
        if not piece.row:
            standing = [loads.get(joint, ZERO) for joint in piece.joints]
            return compare_largest(piece, standing, threshold, deadline)
        wanted = dyadic.to_row(threshold)
        if not wanted.startswith(piece.row):
            return dyadic.compare(dyadic.from_row(piece.row), threshold)
        threshold = dyadic.from_row(wanted[len(piece.row) :])
    return dyadic.compare(loads.get(root, ZERO), threshold)


def _path_to_largest_knot(pieces: Sequence[Piece], root: int, deadline: Deadline) -> list[Piece]:
    """Return the largest knot that stands on stalks alone, after those stalks from the root up."""
    carrier: dict[int, Piece | None] = {root: None}
    knots = []
    for piece in interruptible(pieces[::-1], deadline):
        if piece.root in carrier:
            if piece.row:
                carrier[piece.joints[0]] = piece
            else:
                knots.append(piece)
    path = []
    lowest = max(knots, key=lambda knot: len(knot.edges), default=None)
    while lowest:
        path.append(lowest)
        lowest = carrier[lowest.root]
    return path[::-1]


def _compare_or_reduce(
    knot: Piece, loads: list[Dyadic], threshold: Dyadic, deadline: Deadline
) -> int:
    """Compare a knot, racing the direct search against reduced knots, which are far smaller.

    A side that is well ahead is still ahead after giving up stones.
    """
    directly = partial(_compare_knot, knot, loads, threshold)
    if len(knot.edges) <= _WORTH_REDUCING:
        return directly(deadline)
    by_side: dict[int, _ReducedKnot] = {}

    def by_reducing(side: int, limit: Deadline) -> int:
        if side not in by_side:
            by_side[side] = _ReducedKnot(knot, loads, side, deadline)
        reduced = by_side[side]
        for pieces in reduced.ever_wider(limit):
            sign = _compare_pieces(
                pieces, knot.root, reduced.loads, threshold, _compare_knot, limit
            )
            # The knot is strictly better for `side` than a reduced one, so a tie is enough.
            if sign != -side:
                return side
        raise OutOfTimeError("The solver ran out of time.")

    return deadline.race(directly, partial(by_reducing, 1), partial(by_reducing, -1))
