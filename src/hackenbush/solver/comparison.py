"""How a two-colour graph compares with a number, which takes far less than its value."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hackenbush.rules import GROUND
from hackenbush.solver.bounds import Trims, bound
from hackenbush.solver.edges import Edge, paced
from hackenbush.solver.mountain import compare_knot, settled_loads
from hackenbush.solver.pieces import Piece, pieces_of
from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline, OutOfTimeError
from hackenbush.values.dyadic import ZERO, Dyadic

# Stones in a knot, past which it pays to try counting first, and to try trims.
_WORTH_COUNTING = 12
_WORTH_TRIMMING = 24

_CompareKnot = Callable[[Piece, list[Dyadic], Dyadic, Deadline], int]


def compare(edges: Sequence[Edge], threshold: Dyadic, deadline: Deadline) -> int:
    """The sign of the value less `threshold`."""
    owners = {sign for one, other, sign in paced(edges, deadline) if GROUND in (one, other)}
    if len(owners) < 2 and (owner := sum(owners)) * threshold[0] <= 0:
        return owner or dyadic.compare(ZERO, threshold)

    pieces = pieces_of(edges, GROUND, deadline)
    knots = [len(piece.edges) for piece in pieces if not piece.row]
    if sum(knots) > _WORTH_COUNTING:
        for side in (1, -1):
            if dyadic.compare(bound(pieces, side, deadline, searching=False), threshold) == side:
                return side

    exactly = partial(_compare_pieces, pieces, GROUND, {}, threshold, _compare_or_trim)
    if sum(size > _WORTH_TRIMMING for size in knots) < 2:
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
    """Value all but the largest knot, and carry the threshold up to that."""
    line = _line_to_largest_knot(pieces, root, deadline)
    on_line = {id(piece) for piece in line}
    loads = settled_loads([piece for piece in pieces if id(piece) not in on_line], loads, deadline)
    for piece in paced(line, deadline):
        threshold = dyadic.subtract(threshold, loads.get(piece.root, ZERO))
        if not piece.row:
            standing = [loads.get(joint, ZERO) for joint in piece.joints]
            return compare_largest(piece, standing, threshold, deadline)
        wanted = dyadic.to_row(threshold)
        if not wanted.startswith(piece.row):
            return dyadic.compare(dyadic.from_row(piece.row), threshold)
        threshold = dyadic.from_row(wanted[len(piece.row) :])
    return dyadic.compare(loads.get(root, ZERO), threshold)


def _line_to_largest_knot(pieces: Sequence[Piece], root: int, deadline: Deadline) -> list[Piece]:
    """The largest knot that stands on stalks alone, after those stalks from the root up."""
    carrier: dict[int, Piece | None] = {root: None}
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


def _compare_or_trim(
    knot: Piece, loads: list[Dyadic], threshold: Dyadic, deadline: Deadline
) -> int:
    """A side that is well ahead is still ahead in a trim, which is far smaller than the knot."""
    directly = partial(compare_knot, knot, loads, threshold)
    if len(knot.edges) <= _WORTH_TRIMMING:
        return directly(deadline)
    trims: dict[int, Trims] = {}

    def trimmed(side: int, limit: Deadline) -> int:
        trim = trims[side] = trims.get(side) or Trims(knot, loads, side, deadline)
        while pieces := trim.current(limit):
            sign = _compare_pieces(pieces, knot.root, trim.loads, threshold, compare_knot, limit)
            # The knot is strictly better for `side` than any trim, so a tie is enough.
            if sign != -side:
                return side
            trim.widen()
        raise OutOfTimeError("The solver ran out of time.")

    return deadline.race(directly, partial(trimmed, 1), partial(trimmed, -1))
