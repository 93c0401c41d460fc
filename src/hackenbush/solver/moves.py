"""The value after each move in a graph: the piece changes, and the change is carried down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hackenbush.rules import GROUND
from hackenbush.solver.colon import (
    EMPTY,
    cuts,
    graph_value,
    loaded_joints,
    piece_value,
    plus,
    stalk_value,
)
from hackenbush.solver.edges import LETTERS, Edge, interruptible
from hackenbush.solver.formulas import MAX_STONES_FOR_CUTS, nimber_loads, nimbers_after_cuts
from hackenbush.solver.mountain import share_tables
from hackenbush.solver.pieces import Piece, pieces_of
from hackenbush.values.deadline import Deadline, Task
from hackenbush.values.dyadic import ZERO
from hackenbush.values.form import named, nimber_of
from hackenbush.values.value import Split


def graph_moves(
    edges: Sequence[Edge], side: int, beside: Split, deadline: Deadline
) -> Iterator[tuple[int, Split]]:
    """The index of each edge that `side` may take, and the value left, with `beside` added."""
    tree = _PieceTree(pieces_of(edges, GROUND, deadline), beside, deadline)
    for place, piece in enumerate(interruptible(tree.pieces, deadline)):
        if piece.row:
            remains = _stalk_moves(piece, side, deadline)
        else:
            loads = [deadline.run(tree.load(joint)) for joint in piece.joints]
            remains = _knot_moves(piece, loads, side, deadline)
        for stone, value in remains:
            yield stone, deadline.run(tree.total(place, value))


def _stalk_moves(piece: Piece, side: int, deadline: Deadline) -> Iterator[tuple[int, Split]]:
    neutral_foot = len(piece.row) - len(piece.row.lstrip(LETTERS[0]))
    for height, (stone, edge) in enumerate(zip(piece.stones, piece.edges, strict=True)):
        if edge[2] == -side:
            continue
        if height <= neutral_foot:
            yield stone, (ZERO, named(0, height))
        else:
            yield stone, deadline.run(stalk_value(piece.row[:height], EMPTY))


def _knot_moves(
    piece: Piece, loads: list[Split], side: int, deadline: Deadline
) -> Iterator[tuple[int, Split]]:
    if (
        len(piece.edges) <= MAX_STONES_FOR_CUTS
        and (stars := nimber_loads(piece, loads)) is not None
    ):
        for place, star in nimbers_after_cuts(piece, stars, deadline):
            yield piece.stones[place], (ZERO, named(0, star))
        return
    if all(sign for _, _, sign in piece.edges):
        share_tables(piece, [number for number, _ in loads], deadline)
    load_at = loaded_joints(piece, loads)
    values = {
        edge: deadline.run(graph_value(left, piece.root, load_at, deadline))
        for edge, left in cuts(piece)
        if edge[2] != -side
    }
    for stone, edge in zip(piece.stones, piece.edges, strict=True):
        if edge in values:
            yield stone, values[edge]


class _PieceTree:
    """The pieces of a graph, with what stands on what. A piece is known by its place in the list.

    Nothing is valued until a move needs it.
    """

    def __init__(self, pieces: list[Piece], beside: Split, deadline: Deadline) -> None:
        self.pieces = pieces
        self._beside = beside
        self._deadline = deadline
        self._standing: defaultdict[int, list[int]] = defaultdict(list)
        self._carrier: dict[int, int] = {}
        for place, piece in enumerate(interruptible(pieces, deadline)):
            self._standing[piece.root].append(place)
            self._carrier.update(dict.fromkeys(piece.joints, place))
        self._values: dict[int, Split] = {}
        self._fusing: dict[int, bool] = {}
        self._loads: dict[int, Split] = {}
        self._neighbours: dict[int, Split] = {}
        self._totals: dict[tuple[int, Split], Split] = {}

    def total(self, place: int, value: Split) -> Task[Split]:
        """The value of everything, were the piece at `place` worth `value`."""
        if known := self._totals.get((place, value)):
            return known
        root = self.pieces[place].root
        if place not in self._neighbours:
            yield self._sum_neighbours(root)
        load = yield from plus(self._neighbours[place], value)
        if root == GROUND:
            return (yield from plus(load, self._beside))
        carried = yield from self._reloaded(self._carrier[root], root, load)
        total: Split = yield self.total(self._carrier[root], carried)
        # Nimbers come up again and again. Numbers hardly ever do, and can be long.
        if not value[0][0]:
            self._totals[place, value] = total
        return total

    def _reloaded(self, place: int, changed: int, load: Split) -> Task[Split]:
        """The value of the piece at `place`, with `load` on one of its joints instead."""
        piece = self.pieces[place]
        if self._fusing.get(place) and not load[0][0] and nimber_of(load[1]) is not None:
            # Nimbers on a fused knot just add, and each is its own negative.
            change = yield from plus(load, self._loads[changed])
            return (yield from plus(self._values[place], change))
        loads = []
        for joint in piece.joints:
            loads.append(load if joint == changed else (yield from self.load(joint)))
        if not piece.row and place not in self._fusing and nimber_loads(piece, loads) is not None:
            number, form = yield from self.load(changed)
            self._fusing[place] = number == ZERO and nimber_of(form) is not None
            if self._fusing[place]:
                yield self._value(place)
        value: Split = yield piece_value(piece, loads, self._deadline)
        return value

    def load(self, joint: int) -> Task[Split]:
        if joint not in self._loads:
            load = EMPTY
            for place in self._standing[joint]:
                load = yield from plus(load, (yield self._value(place)))
            self._loads[joint] = load
        return self._loads[joint]

    def _value(self, place: int) -> Task[Split]:
        if place not in self._values:
            loads = []
            for joint in self.pieces[place].joints:
                loads.append((yield from self.load(joint)))
            self._values[place] = yield piece_value(self.pieces[place], loads, self._deadline)
        return self._values[place]

    def _sum_neighbours(self, joint: int) -> Task[None]:
        """For each piece on `joint`, the sum of those before it and those after it."""
        places = self._standing[joint]
        before = [EMPTY]
        for place in places[:-1]:
            before.append((yield from plus(before[-1], (yield self._value(place)))))
        after = EMPTY
        for place in reversed(places):
            self._neighbours[place] = yield from plus(before.pop(), after)
            if before:
                after = yield from plus(after, (yield self._value(place)))
