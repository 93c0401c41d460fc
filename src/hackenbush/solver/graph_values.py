"""The value of any graph, and the value after each move in it, a piece at a time.

Both rest on the colon principle: what stands on a joint matters only by its value.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import xor

from hackenbush.rules import GROUND
from hackenbush.solver.edges import LETTERS, Edge, interruptible, is_two_colored
from hackenbush.solver.formulas import MAX_STONES_FOR_CUTS, nimber_loads, nimbers_after_cuts
from hackenbush.solver.search_tables import check_size
from hackenbush.solver.splitting import (
    MountainFinder,
    Piece,
    cache_value,
    piece_values,
    pieces_of,
    shape_key,
)
from hackenbush.solver.two_colors import piece_number, share_tables
from hackenbush.values import arithmetic, dyadic
from hackenbush.values.arithmetic import EMPTY, Split, heap_size, plus
from hackenbush.values.deadline import Deadline, Task
from hackenbush.values.dyadic import ZERO
from hackenbush.values.form import NOTHING, Form, named

_RUNS = re.compile(f"{LETTERS[0]}+|[^{LETTERS[0]}]+")


def graph_value(
    edges: Sequence[Edge], root: int, loads: Mapping[int, Split], deadline: Deadline
) -> Task[Split]:
    """Find the value of what reaches `root`, with `loads` standing on its other joints."""
    standing = dict(loads)
    for piece in pieces_of(edges, root, deadline, loads):
        carried = [standing.pop(joint, EMPTY) for joint in piece.joints]
        value = yield _piece_value(piece, carried, deadline)
        beside = standing.get(piece.root)
        if beside:
            value = yield from plus(beside, value)
        standing[piece.root] = value
    return standing.get(root, EMPTY)


def _piece_value(piece: Piece, loads: Sequence[Split], deadline: Deadline) -> Task[Split]:
    """Find the value of one piece with `loads` on its joints."""
    if is_two_colored(piece.edges):
        # On a two-colour piece, the infinitesimal parts of the loads simply add to the total.
        total = piece_number(piece, [number for number, _ in loads], deadline), NOTHING
        for _, form in loads:
            if form is not NOTHING:
                total = yield from plus(total, (ZERO, form))
        return total
    key = shape_key(piece, loads)
    known = piece_values.get(key)
    if known:
        return known
    if piece.row:
        value = yield from stalk_value(piece.row, loads[0])
        return cache_value(key, value)
    stars = nimber_loads(piece, loads)
    if stars is not None:
        # By the fusion principle, each stone becomes a loop worth `*`.
        return ZERO, named(0, reduce(xor, stars, len(piece.edges) & 1))
    has_mountain = any(sign and piece.root in (one, other) for one, other, sign in piece.edges)
    if has_mountain:
        value = yield from _mountain_and_jungle(piece, loads, deadline)
    else:
        value = yield from _jungle_knot(piece, loads, deadline)
    return cache_value(key, value)


def stalk_value(row: str, load: Split) -> Task[Split]:
    number, form = load
    for run in reversed(_RUNS.findall(row)):
        if run[0] == LETTERS[0]:
            form = yield arithmetic.under_neutral(len(run), number, form)
            number = ZERO
        else:
            number = dyadic.under_row(run, number)
    return number, form


def _mountain_and_jungle(piece: Piece, loads: Sequence[Split], deadline: Deadline) -> Task[Split]:
    load_at = _loaded_joints(piece, loads)
    finder = MountainFinder(piece.edges, deadline)
    indexes, trunks = finder.next_mountain(piece.root)
    mountain = [piece.edges[index] for index in indexes]
    below = yield graph_value(mountain, piece.root, load_at, deadline)
    above = yield graph_value(finder.jungle(trunks, piece.root), piece.root, load_at, deadline)
    return (yield from plus(below, above))


def _jungle_knot(piece: Piece, loads: Sequence[Split], deadline: Deadline) -> Task[Split]:
    """Value a knot that stands on neutral stones, by valuing every move."""
    check_size(piece.edges)
    load_at = _loaded_joints(piece, loads)
    options: tuple[list[Form], ...] = ([], [], [])  # By sign.
    for edge, left in _cuts(piece):
        _, form = yield graph_value(left, piece.root, load_at, deadline)
        options[edge[2]].append(form)
    for slot, load in enumerate(loads):
        for side, moved in zip((1, -1), arithmetic.options(*load), strict=True):
            for after in moved:
                changed = [*loads[:slot], after, *loads[slot + 1 :]]
                _, form = yield _piece_value(piece, changed, deadline)
                options[side].append(form)
    either, white, black = options
    form = yield from arithmetic.canonical(either + white, either + black)
    return ZERO, form


def _loaded_joints(piece: Piece, loads: Sequence[Split]) -> dict[int, Split]:
    return {joint: load for joint, load in zip(piece.joints, loads, strict=True) if load != EMPTY}


def _cuts(piece: Piece) -> Iterator[tuple[Edge, list[Edge]]]:
    """Yield each different stone of a knot, with the edges that are left without it."""
    places = {edge: place for place, edge in enumerate(piece.edges)}
    for edge, place in places.items():
        yield edge, piece.edges[:place] + piece.edges[place + 1 :]


def graph_moves(
    edges: Sequence[Edge], side: int, beside: Split, deadline: Deadline
) -> Iterator[tuple[int, Split]]:
    """Yield the index of each edge that `side` may take, and the value left plus `beside`."""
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
    stem_length = piece.stem_length
    for height, (stone, edge) in enumerate(zip(piece.stones, piece.edges, strict=True)):
        if edge[2] == -side:
            continue
        if height <= stem_length:
            yield stone, (ZERO, named(0, height))
        else:
            yield stone, deadline.run(stalk_value(piece.row[:height], EMPTY))


def _knot_moves(
    piece: Piece, loads: list[Split], side: int, deadline: Deadline
) -> Iterator[tuple[int, Split]]:
    stars = nimber_loads(piece, loads) if len(piece.edges) <= MAX_STONES_FOR_CUTS else None
    if stars is not None:
        for place, star in nimbers_after_cuts(piece, stars, deadline):
            yield piece.stones[place], (ZERO, named(0, star))
        return
    if is_two_colored(piece.edges):
        share_tables(piece, [number for number, _ in loads], deadline)
    load_at = _loaded_joints(piece, loads)
    values = {
        edge: deadline.run(graph_value(left, piece.root, load_at, deadline))
        for edge, left in _cuts(piece)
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
        """Find the value of everything, were the piece at `place` worth `value`."""
        known = self._totals.get((place, value))
        if known:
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
        if value[0] == ZERO:
            self._totals[place, value] = total
        return total

    def _reloaded(self, place: int, changed: int, load: Split) -> Task[Split]:
        """Find the value of the piece at `place`, with `load` on one of its joints instead."""
        piece = self.pieces[place]
        if self._fusing.get(place) and heap_size(*load) is not None:
            # Nimbers on a fused knot just add, and each is its own negative.
            change = yield from plus(load, self._loads[changed])
            return (yield from plus(self._values[place], change))
        loads = []
        for joint in piece.joints:
            if joint == changed:
                loads.append(load)
            else:
                loads.append((yield from self.load(joint)))
        if not piece.row and place not in self._fusing and nimber_loads(piece, loads) is not None:
            usual_load = yield from self.load(changed)
            self._fusing[place] = heap_size(*usual_load) is not None
            if self._fusing[place]:
                yield self._value(place)
        value: Split = yield _piece_value(piece, loads, self._deadline)
        return value

    def load(self, joint: int) -> Task[Split]:
        if joint not in self._loads:
            load = EMPTY
            for place in self._standing[joint]:
                value = yield self._value(place)
                load = yield from plus(load, value)
            self._loads[joint] = load
        return self._loads[joint]

    def _value(self, place: int) -> Task[Split]:
        if place not in self._values:
            loads = []
            for joint in self.pieces[place].joints:
                loads.append((yield from self.load(joint)))
            self._values[place] = yield _piece_value(self.pieces[place], loads, self._deadline)
        return self._values[place]

    def _sum_neighbours(self, joint: int) -> Task[None]:
        """For each piece on `joint`, add up those before it and those after it."""
        places = self._standing[joint]
        before = [EMPTY]
        for place in places[:-1]:
            value = yield self._value(place)
            before.append((yield from plus(before[-1], value)))
        after = EMPTY
        for place in reversed(places):
            self._neighbours[place] = yield from plus(before.pop(), after)
            if before:
                value = yield self._value(place)
                after = yield from plus(after, value)
