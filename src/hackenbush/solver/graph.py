"""Graphs and their knots as bit masks, with the tables of their searches.

A search meets few shapes under many different loads, so all that depends on shape alone is worked
out once. It is kept in tuples where it can be: the garbage collector soon stops looking at
those, and its pauses over a large table would otherwise overrun a deadline.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from hackenbush.solver.edges import Edge, around_joints, safest_first
from hackenbush.solver.shapes import is_regular
from hackenbush.values.deadline import NEVER, Deadline, OutOfTimeError

MAX_STONES = 1000
"""In a larger graph no search could finish, and the masks alone would take too much memory."""

MAX_TABLE_ENTRIES = 2_500_000
"""Entries that one graph's tables may hold. The idle graphs together get a quarter of it."""

_KEPT_GRAPHS = 8
_MIN_STONES_TO_KEEP = 9
_MIN_STONES_TO_SHARE = 14

_NO_SIDE: dict[Any, int] = {}  # Fills index 0 of a table by side.

recent_graphs: list["Graph"] = []

Loads = tuple[int, ...]
"""The load on each joint of a knot, in its graph's units. A joint's index here is its *slot*, and
the root's slot is -1."""

GetLoads = Callable[[list[int]], Loads]

Step = tuple[Any, Any, int]
"""A piece to value, where to read its loads, and the slot that its value is added to. That is
`(sign, slot of its top, slot)` for a stone, and `(Knot, GetLoads, slot)` for a knot."""

Count = tuple[int, tuple[int, ...], tuple[int, ...], bool]
"""`count_stones` in units and slots, and whether its side owns every stone at the root."""

Placed = tuple["Knot", tuple[int, ...]]
"""Some stones as a knot: the `Knot` of their shape, and which of their joints fills each slot."""


def indexes(mask: int) -> Iterator[int]:
    """The bits that are set, highest first."""
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        yield index


class Graph:
    """A graph whose subsets of stones are bit masks, with the tables of its searches.

    Stones are numbered from the safest up, so the highest bit is the first move to try.
    """

    def __init__(self, edges: Sequence[Edge], root: int, precision: int) -> None:
        self.edges = safest_first([_ordered(edge) for edge in edges], root, NEVER)
        self.root = root
        self.precision = precision
        """Numbers are whole multiples of 2**-precision here."""
        self.around = around_joints(self.edges, NEVER)
        self.touching = {
            joint: sum(1 << stone for stone, _, _ in stones)
            for joint, stones in self.around.items()
        }
        self.neighbours = {
            1 << stone: self.touching[one] | self.touching[other]
            for stone, (one, other, _) in enumerate(self.edges)
        }
        self.colored = [0, 0, 0]
        self._first: dict[Edge, int] = {}
        self._repeats = 0
        for stone, edge in enumerate(self.edges):
            self.colored[edge[2]] |= 1 << stone
            if self._first.setdefault(edge, stone) != stone:
                self._repeats |= 1 << stone

        self.knots: dict[tuple[int, int], Placed] = {}
        """By mask and root."""
        self.shapes: dict[bytes, Knot] = {}
        self.first_wins: dict[int, bool] = {}
        self.size = 0

    @cached_property
    def regular(self) -> bool:
        """Whether shapes are likely to recur, so that it pays to recognise them."""
        return len(self.edges) >= _MIN_STONES_TO_SHARE and is_regular(self.edges, self.root)

    def far_end(self, stone: int, joint: int) -> int:
        one, other, _ = self.edges[stone]
        return one + other - joint

    def distinct(self, mask: int) -> int:
        """`mask` with one stone, the last, of each set of parallel stones of one colour."""
        return mask & ~((mask & self._repeats) >> 1)

    def mask_of(self, edges: Sequence[Edge]) -> int | None:
        """The bits of `edges`, or None if they are not all here."""
        mask = 0
        for edge, count in Counter(map(_ordered, edges)).items():
            first = self._first.get(edge)
            if first is None or self.edges[first + count - 1 : first + count] != [edge]:
                return None
            mask |= (1 << count) - 1 << first
        return mask

    def empty_tables(self, deadline: Deadline) -> None:
        """Free the tables a knot at a time, since millions of entries could overrun a deadline."""
        self.first_wins.clear()
        self.shapes.clear()
        while self.knots:
            _, (knot, _) = self.knots.popitem()
            knot.cuts.clear()
            for lower_bounds in knot.lower_bounds:
                lower_bounds.clear()
            deadline.check()
        self.size = 0


def check_size(edges: Sequence[Edge]) -> None:
    if len(edges) > MAX_STONES:
        raise OutOfTimeError("A part of {count} stones is too large to search.", count=len(edges))


def graph_for(
    edges: Sequence[Edge], root: int, precision: int, deadline: Deadline
) -> tuple[Graph, int]:
    """A graph that holds `edges`, and their mask. A recent graph is reused, with its tables."""
    check_size(edges)
    for graph in reversed(recent_graphs):
        if graph.precision >= precision and (mask := graph.mask_of(edges)) is not None:
            recent_graphs.remove(graph)
            break
    else:
        # The spare precision lets the loads grow without a new graph.
        graph, mask = Graph(edges, root, max(precision + 8, 50)), (1 << len(edges)) - 1
        if len(edges) < _MIN_STONES_TO_KEEP:
            return graph, mask
    recent_graphs.append(graph)
    while len(recent_graphs) > _KEPT_GRAPHS or _idle_entries() > MAX_TABLE_ENTRIES // 4:
        recent_graphs[0].empty_tables(deadline)
        del recent_graphs[0]
    return graph, mask


def _idle_entries() -> int:
    return sum(graph.size for graph in recent_graphs[:-1])


def _ordered(edge: Edge) -> Edge:
    one, other, sign = edge
    return edge if one <= other else (other, one, sign)


class Cut(NamedTuple):
    """What is left of a knot without one stone: smaller knots and stones, in up to two arms."""

    steps: Sequence[Step]
    """All that has to be valued exactly, from the top down."""
    main: "Knot | None"
    """The largest knot that stands on no other. It only has to be compared with a threshold."""
    get_loads: GetLoads | None
    """The loads of `main`. None if it is all that is left, under the same loads."""
    stem: Sequence[Step]
    """The stones that carry `main`, from the root up."""


class Knot:
    """A knot as a mask of its graph's stones, with what the search has learned about it."""

    __slots__ = ("counts", "cuts", "cycles", "joints", "lower_bounds", "mask", "moves", "root")

    def __init__(self, mask: int, root: int, joints: Sequence[int], cycles: list[int]) -> None:
        self.mask = mask
        self.root = root
        self.joints = tuple(joints)
        self.cycles = tuple(cycles)
        """A basis in which each cycle has a stone that no other has."""
        self.cuts: dict[int, Cut] = {}
        # These three are indexed by side, and filled in by the search.
        self.moves: list[tuple[int, ...] | None] = [None, None, None]
        self.counts: list[Count | None] = [None, None, None]
        self.lower_bounds: tuple[dict[Loads, int], ...] = (_NO_SIDE, {}, {})
