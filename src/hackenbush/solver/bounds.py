"""True bounds on a two-colour graph that is too hard to value."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hackenbush.rules import GROUND
from hackenbush.solver.edges import by_danger, paced
from hackenbush.solver.mountain import (
    counted_bound,
    piece_number,
    proved_bound,
    settled_loads,
    share_tables,
)
from hackenbush.solver.pieces import Piece, pieces_of
from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline, OutOfTimeError
from hackenbush.values.dyadic import ZERO, Dyadic


def bound(pieces: Sequence[Piece], side: int, deadline: Deadline, *, searching: bool) -> Dyadic:
    """A lower (1) or upper (-1) bound. A piece's value rises with its loads, so bounds carry."""
    knots = sum(not piece.row for piece in pieces)
    loads: dict[int, Dyadic] = {}
    for piece in paced(pieces, deadline):
        standing = [loads.pop(joint, ZERO) for joint in piece.joints]
        if piece.row:
            value = dyadic.under_row(piece.row, standing[0])
        else:
            value = counted_bound(piece, standing, side, deadline)
            if searching:
                with suppress(OutOfTimeError):
                    for found in _searched(piece, standing, side, deadline.share(0.8 / knots)):
                        value = found if dyadic.compare(found, value) == side else value
                knots -= 1
        loads[piece.root] = dyadic.add(loads.get(piece.root, ZERO), value)
    return loads.get(GROUND, ZERO)


def _searched(piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline) -> Iterator[Dyadic]:
    with suppress(OutOfTimeError):
        yield piece_number(piece, loads, deadline.share(0.1))
        return
    with suppress(OutOfTimeError):
        yield proved_bound(piece, loads, side, deadline)
    trims = Trims(piece, loads, side, deadline)
    while pieces := trims.current(deadline):
        yield settled_loads(pieces, trims.loads, deadline).get(piece.root, ZERO)
        trims.widen()
    yield piece_number(piece, loads, deadline)


class Trims:
    """A knot in which one side has given up all but its safest stones, and then ever fewer.

    Giving up a stone always costs something, so each trim bounds the knot's value. It is often a
    close bound: the stones given up are worth little, and they take most of the knot with them.
    """

    def __init__(self, piece: Piece, loads: list[Dyadic], side: int, deadline: Deadline) -> None:
        share_tables(piece, loads, deadline)
        edges = by_danger(piece.edges, piece.root, deadline)
        self.loads = {j: load for j, load in zip(piece.joints, loads, strict=True) if load[0]}
        self._root = piece.root
        self._own = [edge for edge in edges if edge[2] == side]
        self._theirs = [edge for edge in edges if edge[2] != side]
        self._kept = 1

    def current(self, deadline: Deadline) -> list[Piece]:
        """What stands of this trim. Nothing, once no stone is left to give up."""
        deadline.check()
        while self._kept < len(self._own):
            edges = self._theirs + self._own[: self._kept]
            if pieces := pieces_of(edges, self._root, deadline, self.loads):
                return pieces
            self.widen()
        return []

    def widen(self) -> None:
        self._kept += 1 + self._kept // 16
