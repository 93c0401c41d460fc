"""The search for two-colour knots: is this knot, under these loads, worth more than that?

Numbers are ints here, in units of 2**-precision. Every value and threshold is an even number of
units, so a floor of `t + 1` records "more than t", and a floor of `t` "at least t". All is seen
from one `side`: its floor is a lower bound on `side * value`.
"""

from collections.abc import Sequence
from typing import Any

from hackenbush.solver import graph as graphs
from hackenbush.solver.edges import foothold
from hackenbush.solver.graph import Graph, indexes
from hackenbush.solver.knots import Count, Knot, Loads, Step, cut_of
from hackenbush.values.deadline import Deadline, Task


class Search:
    def __init__(self, graph: Graph, deadline: Deadline) -> None:
        self.graph = graph
        self.deadline = deadline
        self.precision = graph.precision
        self.one = 1 << graph.precision

    def floor(self, knot: Knot, loads: Loads, side: int) -> int:
        """The most that is proved for `side`, by search or else by counting."""
        known = knot.floors[side].get(loads)
        return self._count(knot, loads, side) if known is None else known

    def _count(self, knot: Knot, loads: Loads, side: int) -> int:
        lead, safe, exposed, alone = knot.footholds[side] or self._foothold(knot, side)
        for slot in safe:
            lead += side * loads[slot]
        for slot in exposed:
            if side * loads[slot] < 0:
                lead += side * loads[slot]
        if alone and lead <= 0:
            lead = 1
        knot.floors[side][loads] = lead
        self.graph.size += 1
        return lead

    def _foothold(self, knot: Knot, side: int) -> Count:
        graph, slot = self.graph, knot.joints.index
        lead, safe, exposed = foothold(graph.around, knot.root, side, knot.mask, self.deadline)
        # Whoever owns every stone at the root can bring all the rest down, and is ahead.
        alone = not knot.mask & graph.touching[knot.root] & graph.colored[-side]
        count = lead * self.one, tuple(map(slot, safe)), tuple(map(slot, exposed)), alone
        knot.footholds[side] = count
        return count

    def value(self, knot: Knot, loads: Loads) -> Task[int]:
        """Walk down the tree of numbers from 0, to the one that is neither too low nor too high."""
        guess, step, last = 0, self.one, 0
        while True:
            # Whole numbers tend to be passed in the same direction, and halves to overshoot.
            likely = last if step == self.one else -last
            side = yield self.compare(knot, loads, guess, likely or 1)
            if not side:
                return guess
            if step != self.one or side == -last:
                step >>= 1
            guess, last = guess + side * step, side

    def compare(self, knot: Knot, loads: Loads, threshold: int, first: int) -> Task[int]:
        """The sign of the value less `threshold`. The side `first` is asked first."""
        for side in (first, -first):
            if self.floor(knot, loads, side) > side * threshold:
                return side
        for side in (first, -first):
            bar = side * threshold
            if self.floor(knot, loads, -side) < -bar and (yield self.beats(knot, loads, bar, side)):
                return side
        return 0

    def beats(self, knot: Knot, loads: Loads, bar: int, side: int) -> Task[bool]:  # noqa: C901
        """Whether `side * value > bar`: that is, whether `side` has a move that leaves at least it.

        Ask only what the floors do not tell already. This is the solver's inner loop, so it stays
        in one piece.
        """
        one, floor, count = self.one, self.floor, self._count
        if self.graph.size > graphs.TABLE_LIMIT:
            self.graph.empty_tables(self.deadline)

        # A number has at most one move worth making, and it costs the number's last binary place.
        fraction = one - 1
        moves: list[Any] = []
        for slot, load in enumerate(loads):
            if load:
                if load & fraction:
                    moves.append((load & -load, slot))
                elif load * side > 0:
                    moves.append((one, slot))
        moves.sort()
        # The threshold is such a number too, but its move is needless if a load has one as cheap.
        rise = bar & -bar if bar & fraction else one if bar < 0 else 0
        if moves and moves[0][0] <= rise:
            rise = 0
        moves += knot.moves[side] or self._moves(knot, side)

        for move in moves:
            need = bar
            main: Knot | None = knot
            stem: Sequence[Step] = ()
            left = loads
            if type(move) is tuple:
                work = list(loads)
                work[move[1]] -= side * move[0]
                left = tuple(work)
            else:
                cut = knot.cuts.get(move) or cut_of(self.graph, knot, move, self.deadline)
                steps, main, pick, stem = cut
                if pick or steps:
                    work = [*loads, 0]
                    for piece, source, slot in steps:
                        if type(piece) is not int:
                            carried = source(work)
                            load = floor(piece, carried, 1)
                            if load != -floor(piece, carried, -1):
                                load = yield self.value(piece, carried)
                            work[slot] += load
                        elif (load := work[source] * piece) >= 0:
                            work[slot] += (load + one) * piece
                        else:
                            # `dyadic.under`, in units.
                            halvings = -load >> self.precision
                            work[slot] += ((halvings + 2) * one + load >> halvings + 1) * piece
                    if len(steps) > 64:
                        self.deadline.check()
                    need -= side * work[-1]
                    if stem:
                        need = self._above(stem, work, need, side)
                    if pick:
                        left = pick(work)

            if main is None:
                spare = -need
            else:
                theirs = main.floors[-side].get(left)
                if (count(main, left, -side) if theirs is None else theirs) > -need:
                    continue
                mine = main.floors[side].get(left)
                spare = (count(main, left, side) if mine is None else mine) - need
                if spare < 0 and not (yield self.beats(main, left, -need, -side)):
                    spare = 0
            if spare >= 0:
                # What the move leaves to spare is proved too, unless a stem scales it down.
                knot.floors[side][loads] = (bar if stem else bar + spare) | 1
                return True

        need = bar + rise
        if rise and floor(knot, loads, -side) <= -need:  # noqa: SIM102
            if not (yield self.beats(knot, loads, -need, -side)):
                return True
        knot.floors[-side][loads] = max(floor(knot, loads, -side), -bar)
        return False

    def _moves(self, knot: Knot, side: int) -> tuple[int, ...]:
        moves = tuple(indexes(self.graph.distinct(knot.mask & self.graph.colored[side])))
        knot.moves[side] = moves
        return moves

    def _above(self, stem: Sequence[Step], work: list[int], need: int, side: int) -> int:
        """What must stand on `stem` for it to be worth `need`: the ordinal sum, undone."""
        for owner, top, _ in stem:
            sign: int = owner * side
            need *= sign
            if need <= 0:
                # The stone's owner is ahead whatever it carries. No knot is worth this much.
                return -sign * self.precision * self.one
            if need >= self.one:
                need -= self.one
            else:
                doublings = self.precision + 1 - need.bit_length()
                need = (need << doublings) - (doublings + 1) * self.one
            need = need * sign - side * work[top]
        return need
