"""Which method values each part of a position: a formula, cancelling, or the general one."""

from collections import Counter
from collections.abc import Iterator

from hackenbush.rules import GROUND, Position, Stone, signs_of, walk_of
from hackenbush.solver.edges import Edge, edges_of, interruptible
from hackenbush.solver.formulas import forest_moves, forest_value, fused_nimber, stalks_of
from hackenbush.solver.graph_values import graph_moves, graph_value
from hackenbush.solver.shapes import negative_pairs
from hackenbush.values import dyadic
from hackenbush.values.arithmetic import EMPTY, Split, plus
from hackenbush.values.deadline import Deadline
from hackenbush.values.form import NOTHING, named

SMALL_PART = 8
"""Up to this many stones, a two-colour part is valued sooner than any shortcut is tried."""


class Parts:
    """A position's parts, grouped by the method that values them.

    Each list holds the indexes of stones, whole parts at a time, in the order of the walk. With
    `cancel`, parts that are each other's negatives go from `others` to `pairs`.
    """

    def __init__(self, position: Position, deadline: Deadline, *, cancel: bool = True) -> None:
        walk = walk_of(position)
        signs = signs_of(position.stones)
        self._stones = position.stones
        self._walk = walk
        self._signs = signs
        self._deadline = deadline
        self.forest: list[int] = []
        """Rows and trees without a neutral stone."""
        self.neutral: list[int] = []
        """Parts with only neutral stones."""
        self.others: list[list[int]] = []
        self.pairs: list[list[int]] = []
        """Two parts each, which together are worth 0."""

        if all(signs) and all(walk.bridge):
            self.forest = walk.order
            return
        starts = [walk.first[stone] for stone in walk.order if walk.foot[stone] == GROUND]
        for start in interruptible(starts, deadline):
            stop = walk.last[walk.order[start]]
            part = walk.order[start:stop]
            colors = set(map(signs.__getitem__, part))
            if colors == {0}:
                self.neutral += part
            elif 0 not in colors and all(map(walk.bridge.__getitem__, part)):
                self.forest += part
            else:
                self.others.append(part)
        if cancel and len(self.others) > 1:
            self._cancel()

    def _cancel(self) -> None:
        """Move the parts that are each other's negatives from `others` to `pairs`."""
        parts = self.others
        # A part's size and the sum of its signs rule out most pairs at almost no cost.
        counts = {}
        for place, part in enumerate(interruptible(parts, self._deadline)):
            signs = [self._signs[stone] for stone in part]
            if len(part) > SMALL_PART or 0 in signs:
                counts[place] = len(part), sum(signs)
        seen = Counter(counts.values())
        places = []
        for place, (size, lead) in counts.items():
            # With a lead of 0, a part has counted itself.
            if seen[size, -lead] > (1 if lead == 0 else 0):
                places.append(place)
        edges = [self._edges(parts[place]) for place in interruptible(places, self._deadline, 64)]
        paired: set[int] = set()
        for one, other in negative_pairs(edges, self._deadline):
            self.pairs.append(parts[places[one]] + parts[places[other]])
            paired.update((places[one], places[other]))
        self.others = [part for place, part in enumerate(parts) if place not in paired]

    def unpaired(self) -> tuple[Stone, ...]:
        """Return the stones that are in no pair, which have the value of the whole."""
        if not self.pairs:
            return self._stones
        paired = {index for pair in self.pairs for index in pair}
        return tuple([stone for index, stone in enumerate(self._stones) if index not in paired])

    def value(self) -> Split:
        star = fused_nimber(self._walk, self.neutral, self._deadline)
        easy = self._forest_value(), named(0, star)
        if not self.others:
            return easy
        edges = self._edges(sorted(stone for part in self.others for stone in part))
        hard = self._deadline.run(graph_value(edges, GROUND, {}, self._deadline))
        return self._deadline.run(plus(easy, hard))

    def moves(self, side: int, *, signs_only: bool = False) -> Iterator[tuple[int, Split]]:
        """Yield each stone that `side` may take and the value that it leaves, in any order."""
        deadline = self._deadline
        total = None
        for pair in self.pairs:
            total = total or self.value()
            for index, value in graph_moves(self._edges(pair), side, total, deadline):
                yield pair[index], value
        rest = sorted(self.neutral + [stone for part in self.others for stone in part])
        edges = self._edges(rest)
        if any(sign != -side for _, _, sign in edges):
            forest = self._forest_value(), NOTHING
            for index, value in graph_moves(edges, side, forest, deadline):
                yield rest[index], value
        if side not in map(self._signs.__getitem__, self.forest):
            return
        number, form = deadline.run(graph_value(edges, GROUND, {}, deadline)) if rest else EMPTY
        # Black's moves are White's in the position with the colours swapped.
        signs = self._signs if side > 0 else [-sign for sign in self._signs]
        stalks = stalks_of(self._walk, self.forest, signs, deadline)
        beside = number if side > 0 else dyadic.negate(number)
        for place, left in forest_moves(stalks, beside, deadline, signs_only):
            if side < 0:
                left = dyadic.negate(left)
            yield self.forest[place], (left, form)

    def _edges(self, indexes: list[int]) -> list[Edge]:
        return edges_of([self._stones[index] for index in indexes], self._deadline)

    def _forest_value(self) -> dyadic.Dyadic:
        stalks = stalks_of(self._walk, self.forest, self._signs, self._deadline)
        return forest_value(stalks, self._deadline)
