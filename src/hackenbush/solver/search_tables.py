"""What the searches remember: graphs and knots as bit masks, and what each cut leaves of a knot.

A search meets few shapes under many different loads, so all that depends on shape alone is worked
out once. It is kept in tuples where it can be: the garbage collector soon stops looking at
those, and its pauses over a large table would otherwise overrun a deadline.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from hackenbush.solver.edges import EVERY_EDGE, Edge, around_joints, distances, safest_first
from hackenbush.solver.shapes import is_regular, knot_shape
from hackenbush.values.deadline import NEVER, Deadline, OutOfTimeError

MAX_STONES = 1000
"""In a larger graph no search could finish, and the masks alone would take too much memory."""

TABLE_ENTRIES_VARIABLE = "HACKENBUSH_TABLE_ENTRIES"
"""By this, the server gives smaller tables to every process that works for a visitor."""

MAX_TABLE_ENTRIES = int(os.environ.get(TABLE_ENTRIES_VARIABLE, 2_500_000))
"""Entries that one graph's tables may hold. The idle graphs together get a quarter of it."""

_MAX_KEPT_GRAPHS = 8
_MIN_STONES_TO_KEEP = 9
_MIN_STONES_TO_SHARE = 14

_NO_SIDE: dict[Any, int] = {}  # Fills index 0 of a table by side.

recent_graphs: list["Graph"] = []

Numbers = TypeVar("Numbers", bound=tuple[Any, ...])

Loads = tuple[int, ...]
"""The load on each joint of a knot, in its graph's units. A joint's index here is its *slot*, and
the root's slot is -1."""

GetLoads = Callable[[list[int]], Loads]

Step = tuple[Any, Any, int]
"""A piece to value, where to read its loads, and the slot that its value is added to. That is
`(sign, slot of its top, slot)` for a stone, and `(Knot, GetLoads, slot)` for a knot."""

Move = tuple[float, int, int]
"""How endangered it is, and then a stone and 0, or the slot of a load and the move's cost."""

Region = tuple[int, tuple[int, ...], int]
"""Joints that only one side's stones lead to: its likely lead there, their slots, those stones."""

Group = tuple[int, tuple[int, ...], tuple[int, ...], int]
"""What its stones add to its load, the slots on its core and those beyond, and its holders."""

Plan = tuple[int, tuple[int, ...], tuple[int, ...], tuple[Group, ...], int]
"""How a side counts a knot: its lead outside the groups, the safe slots, the slots on no core, the
groups, and the opponent's stones that are in none."""

Placed = tuple["Knot", tuple[int, ...]]
"""Some stones as a knot: the `Knot` of their shape, and which of their joints fills each slot."""


def indexes(mask: int) -> Iterator[int]:
    """Yield the bits that are set, highest first."""
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        yield index


@lru_cache(maxsize=20_000)
def shared(numbers: Numbers) -> Numbers:
    """Return an equal tuple of ints that is stored already. Few differ, so it saves much memory."""
    return numbers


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
        """The mask of each sign's stones."""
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
        self._clusters: dict[int, dict[int, int]] = {}
        self.size = 0

    @cached_property
    def regular(self) -> bool:
        """Whether shapes are likely to recur, so that it pays to recognise them."""
        return len(self.edges) >= _MIN_STONES_TO_SHARE and is_regular(self.edges, self.root)

    @cached_property
    def far(self) -> dict[int, dict[int, int]]:
        """For each side, each joint's distance from the root."""
        return {
            side: distances(self.around, self.root, side, EVERY_EDGE, NEVER) for side in (1, -1)
        }

    def far_end(self, stone: int, joint: int) -> int:
        one, other, _ = self.edges[stone]
        return one + other - joint

    def standing(self, mask: int, root: int) -> int:
        """Return the stones of `mask` that reach `root`."""
        reached = mask & self.touching[root]
        fresh = reached
        neighbours = self.neighbours
        while fresh and reached != mask:
            bit = fresh & -fresh
            found = neighbours[bit] & mask & ~reached
            reached |= found
            fresh ^= bit | found
        return reached

    def clusters(self, mask: int) -> dict[int, int]:
        """Return, for each joint that `mask` touches, the stones of `mask` joined to it."""
        clusters = self._clusters.get(mask)
        if clusters is None:
            clusters = {}
            left = mask
            while left:
                joint = self.edges[left.bit_length() - 1][0]
                cluster = self.standing(left, joint)
                left ^= cluster
                for stone in indexes(cluster):
                    one, other, _ = self.edges[stone]
                    clusters[one] = cluster
                    clusters[other] = cluster
            self._clusters[mask] = clusters
            self.size += 2 + len(clusters) // 3
        return clusters

    def distinct(self, mask: int) -> int:
        """Return `mask` with one stone, the last, of each set of parallel stones of one colour."""
        return mask & ~((mask & self._repeats) >> 1)

    def mask_of(self, edges: Sequence[Edge]) -> int | None:
        """Return the bits of `edges`, or None if they are not all here."""
        mask = 0
        for edge, count in Counter(map(_ordered, edges)).items():
            first = self._first.get(edge)
            if first is None or self.edges[first + count - 1 : first + count] != [edge]:
                return None
            mask |= ((1 << count) - 1) << first
        return mask

    def empty_tables(self, deadline: Deadline) -> None:
        """Free the tables a knot at a time, since millions of entries could overrun a deadline."""
        self.first_wins.clear()
        self.shapes.clear()
        self._clusters.clear()
        while self.knots:
            _, (knot, _) = self.knots.popitem()
            knot.cuts.clear()
            knot.plans.clear()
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
    """Return a graph that holds `edges`, and their mask. A recent one is reused with its tables."""
    check_size(edges)
    for graph in reversed(recent_graphs):
        mask = graph.mask_of(edges) if graph.precision >= precision else None
        if mask is not None:
            recent_graphs.remove(graph)
            break
    else:
        # The spare precision lets the loads grow without a new graph.
        graph = Graph(edges, root, max(precision + 8, 50))
        mask = (1 << len(edges)) - 1
        if len(edges) < _MIN_STONES_TO_KEEP:
            return graph, mask
    recent_graphs.append(graph)
    while len(recent_graphs) > _MAX_KEPT_GRAPHS or _idle_entries() > MAX_TABLE_ENTRIES // 4:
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
    """All that stands on `main` or beside it, from the top down."""
    main: "Knot | None"
    """The largest knot that stands on no other. It only has to be compared with a threshold."""
    get_loads: GetLoads | None
    """The loads of `main`. None if it is all that is left, under the same loads."""
    stem: Sequence[Step]
    """The stones that carry `main`, from the root up."""


class Knot:
    """A knot as a mask of its graph's stones, with what the search has learned about it."""

    __slots__ = (
        "cuts",
        "cycles",
        "joints",
        "lower_bounds",
        "mask",
        "moves",
        "plans",
        "regions",
        "root",
    )

    def __init__(self, mask: int, root: int, joints: Sequence[int], cycles: list[int]) -> None:
        self.mask = mask
        self.root = root
        self.joints = tuple(joints)
        self.cycles = tuple(cycles)
        """A basis in which each cycle has a stone that no other has."""
        self.cuts: dict[int, Cut] = {}
        self.plans: dict[tuple[int, int], Plan] = {}
        """By side, and the stones that it gives up."""
        # These three are indexed by side, and filled in by the search.
        self.moves: list[tuple[Move, ...] | None] = [None, None, None]
        self.regions: list[tuple[Region, ...] | None] = [None, None, None]
        self.lower_bounds: tuple[dict[Loads, int], ...] = (_NO_SIDE, {}, {})


def knot_of(graph: Graph, mask: int, root: int) -> Placed:
    """Return the graph's one `Knot` for these stones and root, and their joints in its order."""
    if (mask, root) in graph.knots:
        return graph.knots[mask, root]
    way = {root: 0}  # For each joint, the stones of a path to it.
    reached = [root]
    cycles = []
    left = mask
    for joint in reached:
        for stone in indexes(graph.touching[joint] & left):
            left ^= 1 << stone
            beyond = graph.far_end(stone, joint)
            if beyond in way:
                cycles.append((way[joint] ^ way[beyond]) | (1 << stone))
            else:
                way[beyond] = way[joint] | (1 << stone)
                reached.append(beyond)
    return _add_knot(graph, mask, root, sorted(reached[1:]), cycles)


def _add_knot(
    graph: Graph, mask: int, root: int, joints: Sequence[int], cycles: list[int]
) -> Placed:
    """Store a knot. In a regular graph, all those of one shape share one `Knot`."""
    if graph.regular:
        edges = graph.edges
        shape, joints = knot_shape([edges[stone] for stone in indexes(mask)], root, joints)
        knot = graph.shapes.get(shape)
        if knot is None:
            knot = Knot(mask, root, joints, cycles)
            graph.shapes[shape] = knot
        graph.size += 2 + len(joints) // 8
    else:
        knot = Knot(mask, root, joints, cycles)
        joints = knot.joints
    placed = knot, joints
    graph.knots[mask, root] = placed
    return placed


def cut_of(graph: Graph, knot: Knot, stone: int, deadline: Deadline) -> Cut:
    """Work out and store what is left of `knot` without `stone`."""
    deadline.check()
    bit = 1 << stone
    cycles = []
    pivot = 0
    for cycle in knot.cycles:
        if not cycle & bit:
            cycles.append(cycle)
        elif pivot:
            cycles.append(cycle ^ pivot)
        else:
            pivot = cycle

    left = knot.mask ^ bit
    whole = graph.knots.get((left, knot.root))
    groups = [left] if whole else _overlapping(cycles)
    if groups == [left]:
        main, joints = whole or _add_knot(graph, left, knot.root, knot.joints, cycles)
        reorder = None if joints == knot.joints else _loads_getter(*map(knot.joints.index, joints))
        cut = Cut((), main, reorder, ())
    else:
        cut = _split_knot(graph, knot, stone, cycles, groups)
    knot.cuts[stone] = cut
    graph.size += 2 + (len(cut.steps) + len(cut.stem)) // 2 + len(cycles) // 8
    return cut


def _overlapping(cycles: list[int]) -> list[int]:
    """Return the mask of each knot, found by merging the basis cycles that share a stone."""
    groups: list[int] = []
    seen = 0
    for cycle in cycles:
        if cycle & seen:
            apart = []
            for group in groups:
                if group & cycle:
                    cycle |= group
                else:
                    apart.append(group)
            groups = apart
        groups.append(cycle)
        seen |= cycle
    return groups


def _split_knot(graph: Graph, knot: Knot, stone: int, cycles: list[int], groups: list[int]) -> Cut:
    """Return the cut for a knot that falls into a chain of pieces, between the ends of `stone`."""
    touching = graph.touching
    edges = graph.edges
    root = knot.root
    joints = knot.joints
    left = knot.mask ^ (1 << stone)
    steps: list[Step] = []
    # For each knot with only stones below it: its size, its place in `steps`, and where they end.
    standing: list[tuple[int, int, int]] = []

    for joint in edges[stone][:2]:
        lowest = -1
        while joint != root:
            onward = touching[joint] & left
            if onward.bit_count() <= 1:
                one, other, sign = edges[onward.bit_length() - 1]
                top_slot = joints.index(joint)
                joint = one + other - joint
                foot_slot = -1 if joint == root else joints.index(joint)
                steps.append(shared((sign, top_slot, foot_slot)))
                left ^= onward
                continue
            group = next(filter(onward.__and__, groups))
            if group & touching[root]:
                break
            left ^= group
            for joint in joints:
                if touching[joint] & group and touching[joint] & left:
                    break
            lowest = len(steps)
            size = group.bit_count()
            steps.append(_knot_step(graph, knot, group, joint, cycles))
        if joint == root and lowest >= 0:
            standing.append((size, lowest, len(steps)))
    for group in groups:
        if group & left:
            standing.append((group.bit_count(), len(steps), len(steps) + 1))
            steps.append(_knot_step(graph, knot, group, root, cycles))

    if not standing:
        return Cut(tuple(steps), None, None, ())
    _, start, stop = max(standing)
    main, get_loads, _ = steps[start]
    stem = tuple(steps[stop - 1 : start : -1])
    return Cut((*steps[:start], *steps[stop:]), main, get_loads, stem)


def _knot_step(graph: Graph, outer: Knot, mask: int, root: int, cycles: list[int]) -> Step:
    placed = graph.knots.get((mask, root))
    if placed is None:
        touching = graph.touching
        own_joints = [joint for joint in outer.joints if touching[joint] & mask and joint != root]
        own_cycles = [cycle for cycle in cycles if cycle & mask]
        placed = _add_knot(graph, mask, root, own_joints, own_cycles)
    knot, joints = placed
    slot = outer.joints.index
    root_slot = -1 if root == outer.root else slot(root)
    return knot, _loads_getter(*map(slot, joints)), root_slot


@lru_cache(maxsize=20_000)
def _loads_getter(*slots: int) -> GetLoads:
    return itemgetter(*slots) if len(slots) > 1 else lambda loads: (loads[slots[0]],)
