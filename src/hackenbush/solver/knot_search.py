"""The search for two-colour knots: is this knot, under these loads, worth more than a threshold?

Numbers are ints here, in units of 2**-precision. Every value and threshold is an even number of
units, so a lower bound of `t + 1` records "more than t", and one of `t` "at least t". Bounds and
thresholds are seen from one `side`: they apply to `side * value`.
"""

from collections.abc import Sequence

from hackenbush.solver import search_tables
from hackenbush.solver.counting import blunders, count, under_stone
from hackenbush.solver.edges import distances
from hackenbush.solver.search_tables import (
    Cut,
    Graph,
    Knot,
    Loads,
    Move,
    Step,
    cut_of,
    indexes,
    shared,
)
from hackenbush.values.deadline import Deadline, Task

# A smaller knot beside the main one is valued, which settles it for every later question.
_MIN_STONES_TO_COMPARE = 7

_FAILS = -1  # The margin of a move that leaves too little.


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
        if knot.regions[side] is None:
            self.deadline.check()  # The first count of a large knot takes a while.
        counted = count(self.graph, knot, loads, side)
        knot.lower_bounds[side][loads] = counted
        self.graph.size += 1
        return counted

    def value(self, knot: Knot, loads: Loads) -> Task[int]:
        """Try the simplest number within the bounds, until one is neither too low nor too high."""
        least = self.lower_bound(knot, loads, 1)
        most = -self.lower_bound(knot, loads, -1)
        while True:
            guess = self._simplest(least, most)
            likely = 1 if most - guess > guess - least else -1
            side = yield self.compare(knot, loads, guess, likely)
            if not side:
                return guess
            if side > 0:
                least = max(guess + 1, self.lower_bound(knot, loads, 1))
            else:
                most = min(guess - 1, -self.lower_bound(knot, loads, -1))

    def _simplest(self, least: int, most: int) -> int:
        """Return the simplest number from `least` to `most`."""
        if least <= 0:
            return 0 if most >= 0 else -self._simplest(-most, -least)
        whole = -(-least & -self.one)
        if whole <= most:
            return whole
        places = ((least - 1) ^ most).bit_length() - 1
        return most >> places << places

    def compare(self, knot: Knot, loads: Loads, threshold: int, first: int) -> Task[int]:
        """Find the sign of the value less `threshold`. The side `first` is asked first."""
        for side in (first, -first):
            if (yield from self._is_above(knot, loads, side * threshold, side)):
                return side
        return 0

    def _is_above(self, knot: Knot, loads: Loads, threshold: int, side: int) -> Task[bool]:
        """Whether `side * value > threshold`, by the bounds if they tell and else by search."""
        if self.lower_bound(knot, loads, -side) >= -threshold:
            return False
        if self.lower_bound(knot, loads, side) > threshold:
            return True
        found: bool = yield self.exceeds(knot, loads, threshold, side)
        return found

    def exceeds(self, knot: Knot, loads: Loads, threshold: int, side: int) -> Task[bool]:
        """Whether `side * value > threshold`: whether `side` has a move that leaves that much.

        Call it only if `side`'s own lower bound does not tell already.
        """
        graph = self.graph
        if graph.size > search_tables.MAX_TABLE_ENTRIES:
            graph.empty_tables(self.deadline)
        # `side` may also move in the threshold, which is needless if a load has a move as cheap.
        threshold_cost = self._cost(-threshold)
        likely = True  # If any move is enough, the first nearly always is.
        skipped = 0
        for _, index, cost in self._moves(knot, loads, side):
            if cost:
                if cost <= threshold_cost:
                    threshold_cost = 0
                work = [*loads]
                work[index] -= side * cost
                margin = yield from self._margin(knot, tuple(work), threshold, side, likely)
            elif (skipped >> index) & 1:
                continue
            else:
                cut = knot.cuts.get(index) or cut_of(graph, knot, index, self.deadline)
                if cut.main and not cut.get_loads:
                    margin = yield from self._margin(cut.main, loads, threshold, side, likely)
                else:
                    work = [*loads, 0]
                    margin = yield from self._margin_of_cut(cut, work, 0, threshold, side, likely)
            if margin >= 0:
                knot.lower_bounds[side][loads] = (threshold + margin) | 1
                return True
            if likely:
                likely = False
                if self.lower_bound(knot, loads, -side) >= -threshold:
                    return False
                skipped = self._blunders(knot, loads, threshold, side)

        if threshold_cost:
            margin = yield from self._margin(knot, loads, threshold + threshold_cost, side, False)
            if margin >= 0:
                return True
        knot.lower_bounds[-side][loads] = max(self.lower_bound(knot, loads, -side), -threshold)
        return False

    def _blunders(self, knot: Knot, loads: Loads, threshold: int, side: int) -> int:
        """Return the stones of `side` that the opponent's count proves to leave too little."""
        if self.lower_bound(knot, loads, -side) + self.one <= -threshold:
            return 0
        return blunders(self.graph, knot, loads, -side, -threshold)

    def _margin(self, knot: Knot, loads: Loads, needed: int, side: int, likely: bool) -> Task[int]:
        """Find by how much `side * value` is proved to pass `needed`. If it is less, `_FAILS`.

        A count takes time, so `side` gets one only if it is `likely` to pass.
        """
        # This is `lower_bound` twice over, without the calls, since the search is here so often.
        theirs = knot.lower_bounds[-side].get(loads)
        if theirs is not None and theirs > -needed:
            return _FAILS
        mine = knot.lower_bounds[side].get(loads)
        if mine is None and likely:
            mine = self._count(knot, loads, side)
        if mine is not None and mine >= needed:
            return mine - needed
        if theirs is None and self._count(knot, loads, -side) > -needed:
            return _FAILS
        is_less = yield self.exceeds(knot, loads, -needed, -side)
        return _FAILS if is_less else 0

    def _margin_of_cut(
        self, cut: Cut, work: list[int], start: int, needed: int, side: int, likely: bool
    ) -> Task[int]:
        """Do `_margin` for all that a cut leaves. `work` has the loads before the step `start`."""
        steps, main, get_loads, stem = cut
        if len(steps) > 64:
            self.deadline.check()
        for place, (piece, source, slot) in enumerate(steps[start:], start):
            if type(piece) is int:
                work[slot] += piece * under_stone(piece * work[source], self.precision)
                continue
            carried = source(work)
            value = self.lower_bound(piece, carried, 1)
            if value != -self.lower_bound(piece, carried, -1):
                if piece.mask.bit_count() >= _MIN_STONES_TO_COMPARE:
                    comparing = self._margin_unvalued(cut, work, place, needed, side, likely)
                    return (yield from comparing)
                value = yield self.value(piece, carried)
            work[slot] += value

        needed -= side * work[-1]
        if main is None or get_loads is None:
            return -needed
        if not stem:
            return (yield from self._margin(main, get_loads(work), needed, side, likely))
        needed = self._above(stem, work, needed, side)
        margin = yield from self._margin(main, get_loads(work), needed, side, likely)
        return min(margin, 0)  # A stem may scale it down.

    def _margin_unvalued(
        self, cut: Cut, work: list[int], place: int, needed: int, side: int, likely: bool
    ) -> Task[int]:
        """Do `_margin_of_cut`, learning no more of the knot in the step `place` than that takes.

        The whole rises with this knot's value. So a guess at it settles the matter if it is enough
        and the knot is worth as much, or if it is too little and the knot is worth no more.
        """
        piece, source, slot = cut.steps[place]
        carried = source(work)
        least = self.lower_bound(piece, carried, side)
        most = -self.lower_bound(piece, carried, -side)
        while True:
            guess = self._simplest(least, most)
            guessed = work.copy()
            guessed[slot] += side * guess
            margin: int = yield self._margin_of_cut(cut, guessed, place + 1, needed, side, likely)
            if margin >= 0:
                if not (yield from self._is_above(piece, carried, -guess, -side)):
                    return margin
                most = guess - 1
            else:
                if not (yield from self._is_above(piece, carried, guess, side)):
                    return _FAILS
                least = guess + 1

    def _cost(self, number: int) -> int:
        """Return what the one move worth making in a number costs, or 0 if there is none."""
        if number & (self.one - 1):
            return number & -number
        return self.one if number > 0 else 0

    def _moves(self, knot: Knot, loads: Loads, side: int) -> list[Move]:
        """Return the moves worth trying, the most endangered first."""
        stones = knot.moves[side]
        if stones is None:
            stones = self._stones(knot, side)
        moves = [*stones]
        far = self.graph.far[side]
        # A load ranks above a stone on its joint, and higher for each halving of its cost. In a
        # regular graph loads come first of all, which keeps the shapes that recur.
        lead = 1e6 if self.graph.regular else 1.5
        for slot, load in enumerate(loads):
            cost = load and self._cost(side * load)
            if cost:
                halvings = self.precision + 1 - cost.bit_length()
                danger = 2 * far[knot.joints[slot]] + lead + 4 * halvings
                moves.append((danger, slot, cost))
        moves.sort(reverse=True)
        return moves

    def _stones(self, knot: Knot, side: int) -> tuple[Move, ...]:
        """Return the stones worth trying.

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
        far = graph.far[side]
        if graph.regular:
            # The graph's own distances are no guide where all its stones began alike.
            steps = distances(graph.around, knot.root, side, knot.mask, self.deadline)
            # Of two that are equally far, the one among more of its owner's stones comes first.
            far = {
                joint: 64 * steps[joint] + (graph.touching[joint] & own).bit_count()
                for joint in knot.joints
            }
            far = {knot.root: 0, **far}
        moves = []
        for stone in indexes(useful):
            one, other, _ = edges[stone]
            moves.append(shared((far[one] + far[other], stone, 0)))
        stones = tuple(moves)
        knot.moves[side] = stones
        graph.size += 1 + len(moves) // 16
        return stones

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
