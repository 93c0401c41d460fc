"""The search for two-colour knots: is this knot, under these loads, worth more than a threshold?

Numbers are ints here, in units of 2**-precision. Every value and threshold is an even number of
units, so a lower bound of `t + 1` records "more than t", and one of `t` "at least t". Bounds and
thresholds are seen from one `side`: they apply to `side * value`.
"""

from collections.abc import Sequence
from typing import Any

from hackenbush.solver import search_tables
from hackenbush.solver.edges import count_stones, distances
from hackenbush.solver.search_tables import Count, Graph, Knot, Loads, Step, cut_of, indexes
from hackenbush.values.deadline import Deadline, Task


class KnotSearch:
    """Values and compares the knots of one graph, keeping what it proves in their tables."""

    def __init__(self, graph: Graph, deadline: Deadline) -> None:
        self.graph = graph
        self.deadline = deadline
        self.precision = graph.precision
        self.one = 1 << graph.precision

    def lower_bound(self, knot: Knot, loads: Loads, side: int) -> int:
        """Return the best lower bound proved for `side`, by search or else by counting stones."""
        known = knot.lower_bounds[side].get(loads)
        return self._count(knot, loads, side) if known is None else known

    def _count(self, knot: Knot, loads: Loads, side: int) -> int:
        lead, safe, exposed, alone = knot.counts[side] or self._count_stones(knot, side)
        for slot in safe:
            lead += side * loads[slot]
        for slot in exposed:
            load = side * loads[slot]
            if load < 0:
                lead += load
            elif load:
                # The count gives up this load, which is worth something, so the bound is strict.
                lead |= 1
        if alone and lead <= 0:
            lead = 1
        knot.lower_bounds[side][loads] = lead
        self.graph.size += 1
        return lead

    def _count_stones(self, knot: Knot, side: int) -> Count:
        graph = self.graph
        slot = knot.joints.index
        lead, safe, exposed = count_stones(graph.around, knot.root, side, knot.mask, self.deadline)
        # Whoever owns every stone at the root can bring all the rest down, and is ahead.
        alone = not knot.mask & graph.touching[knot.root] & graph.colored[-side]
        count = lead * self.one, tuple(map(slot, safe)), tuple(map(slot, exposed)), alone
        knot.counts[side] = count
        return count

    def value(self, knot: Knot, loads: Loads) -> Task[int]:
        """Walk down the tree of numbers from 0, to the one that is neither too low nor too high."""
        guess = 0
        step = self.one
        last = 0
        while True:
            # Whole numbers tend to be passed in the same direction, and halves to overshoot.
            likely = last if step == self.one else -last
            side = yield self.compare(knot, loads, guess, likely or 1)
            if not side:
                return guess
            if step != self.one or side == -last:
                step >>= 1
            guess += side * step
            last = side

    def compare(self, knot: Knot, loads: Loads, threshold: int, first: int) -> Task[int]:
        """Find the sign of the value less `threshold`. The side `first` is asked first."""
        for side in (first, -first):
            if self.lower_bound(knot, loads, side) > side * threshold:
                return side
        for side in (first, -first):
            signed = side * threshold
            undecided = self.lower_bound(knot, loads, -side) < -signed
            if undecided and (yield self.exceeds(knot, loads, signed, side)):
                return side
        return 0

    def exceeds(self, knot: Knot, loads: Loads, threshold: int, side: int) -> Task[bool]:  # noqa: C901
        """Whether `side * value > threshold`: whether `side` has a move that leaves that much.

        Call it only if the lower bounds do not tell already. This is the solver's inner loop, and
        is one long function because calls would slow it.
        """
        one = self.one
        lower_bound = self.lower_bound
        count = self._count
        if self.graph.size > search_tables.MAX_TABLE_ENTRIES:
            self.graph.empty_tables(self.deadline)

        # A number has at most one move worth making, and it costs the number's last binary place.
        fraction = one - 1
        moves: list[Any] = []  # `(cost, slot)` for a move in a load, or the index of a stone.
        for slot, load in enumerate(loads):
            if load:
                if load & fraction:
                    moves.append((load & -load, slot))
                elif load * side > 0:
                    moves.append((one, slot))
        moves.sort()
        # `side` may also move in the threshold, which is needless if a load has a move as cheap.
        cost = 0
        if threshold & fraction:
            cost = threshold & -threshold
        elif threshold < 0:
            cost = one
        if moves and moves[0][0] <= cost:
            cost = 0
        stones = knot.moves[side]
        moves += self._moves(knot, side) if stones is None else stones

        for move in moves:
            needed = threshold
            main: Knot | None = knot
            stem: Sequence[Step] = ()
            left = loads
            if type(move) is tuple:
                work = list(loads)
                work[move[1]] -= side * move[0]
                left = tuple(work)
            else:
                cut = knot.cuts.get(move) or cut_of(self.graph, knot, move, self.deadline)
                steps, main, get_loads, stem = cut
                if get_loads or steps:
                    work = [*loads, 0]
                    for piece, source, slot in steps:
                        if type(piece) is not int:
                            carried = source(work)
                            load = lower_bound(piece, carried, 1)
                            if load != -lower_bound(piece, carried, -1):
                                load = yield self.value(piece, carried)
                            work[slot] += load
                            continue
                        # A single stone: `dyadic.under`, in units and as its owner sees it.
                        load = work[source] * piece
                        if load >= 0:
                            work[slot] += (load + one) * piece
                        else:
                            halvings = -load >> self.precision
                            worth = ((halvings + 2) * one + load) >> (halvings + 1)
                            work[slot] += worth * piece
                    if len(steps) > 64:
                        self.deadline.check()
                    needed -= side * work[-1]
                    if stem:
                        needed = self._above(stem, work, needed, side)
                    if get_loads:
                        left = get_loads(work)

            if main is None:
                spare = -needed
            else:
                theirs = main.lower_bounds[-side].get(left)
                if theirs is None:
                    theirs = count(main, left, -side)
                if theirs > -needed:
                    continue
                mine = main.lower_bounds[side].get(left)
                if mine is None:
                    mine = count(main, left, side)
                spare = mine - needed
                if spare < 0 and not (yield self.exceeds(main, left, -needed, -side)):
                    spare = 0
            if spare >= 0:
                # The margin by which the move succeeds is proved too, unless a stem scales it down.
                proved = threshold if stem else threshold + spare
                knot.lower_bounds[side][loads] = proved | 1
                return True

        needed = threshold + cost
        if cost and lower_bound(knot, loads, -side) <= -needed:
            is_refuted = yield self.exceeds(knot, loads, -needed, -side)
            if not is_refuted:
                return True
        knot.lower_bounds[-side][loads] = max(lower_bound(knot, loads, -side), -threshold)
        return False

    def _moves(self, knot: Knot, side: int) -> tuple[int, ...]:
        """Return the stones worth trying, the most endangered first.

        A foot (a stone at the root) that carries just one stone of the knot is never among them.
        docs/mathematics.md proves that, under "Feet".
        """
        graph = self.graph
        edges = graph.edges
        own = knot.mask & graph.colored[side]
        at_root = graph.touching[knot.root]
        useful = graph.distinct(own)
        for foot in indexes(useful & at_root):
            knee = graph.far_end(foot, knot.root)
            legs = (graph.touching[knee] & knot.mask) ^ (1 << foot)
            if legs.bit_count() == 1 and not legs & at_root:
                useful ^= 1 << foot
        stones = list(indexes(useful))
        if graph.regular:
            # The graph's own order is no guide where all its stones began alike.
            far = distances(graph.around, knot.root, side, knot.mask, self.deadline)
            # Of two that are equally far, the one among more of its owner's stones comes first.
            risk = {knot.root: 0}
            for joint in knot.joints:
                risk[joint] = far[joint] * 64 + (graph.touching[joint] & own).bit_count()
            stones.sort(key=lambda stone: -risk[edges[stone][0]] - risk[edges[stone][1]])
        moves = tuple(stones)
        knot.moves[side] = moves
        return moves

    def _above(self, stem: Sequence[Step], work: list[int], needed: int, side: int) -> int:
        """Undo the ordinal sum: return what must stand on `stem` for it to be worth `needed`."""
        for owner, top, _ in stem:
            sign: int = owner * side
            needed *= sign
            if needed <= 0:
                # The stone's owner is ahead whatever it carries. No knot is worth this much.
                return -sign * self.precision * self.one
            if needed >= self.one:
                needed -= self.one
            else:
                doublings = self.precision + 1 - needed.bit_length()
                needed = (needed << doublings) - (doublings + 1) * self.one
            needed = needed * sign - side * work[top]
        return needed
