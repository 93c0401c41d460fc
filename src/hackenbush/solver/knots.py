"""Knots as bit masks over one graph's stones, and what each cut leaves of them.

A search meets few shapes under many different loads, so all that depends on shape alone is worked
out here, once. It is kept in tuples where it can be: the garbage collector soon stops looking at
those, and its pauses over a large table would otherwise overrun a deadline.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from hackenbush.solver.graph import Graph, indexes
from hackenbush.values.deadline import Deadline

Loads = tuple[int, ...]
"""What stands on each of a knot's joints, in the units of its graph."""

Pick = Callable[[list[int]], Loads]

Step = tuple[Any, Any, int]
"""Adds a value to the slot that comes last: `(sign, slot of its top, slot)` for a stone, and
`(Knot, Pick of its loads, slot)` for a knot. The root's slot is -1."""


Count = tuple[int, tuple[int, ...], tuple[int, ...], bool]
"""A `Foothold` in units and slots, and whether its side owns every stone at the root."""


class Cut(NamedTuple):
    """What is left of a knot without one stone: smaller knots and stones, in up to two arms."""

    steps: Sequence[Step]
    """All that has to be valued exactly, from the top down."""
    main: "Knot | None"
    """The largest knot that stands on no other. It only has to be compared with a threshold."""
    pick: Pick | None
    """The loads of `main`. None if it is all that is left, under the same loads."""
    stem: Sequence[Step]
    """The stones that carry `main`, from the root up."""


class Knot:
    """Stones of which any two lie on a cycle together, hanging from `root`."""

    __slots__ = ("cuts", "cycles", "floors", "footholds", "joints", "mask", "moves", "root")

    def __init__(self, mask: int, root: int, joints: Sequence[int], cycles: list[int]) -> None:
        self.mask = mask
        self.root = root
        self.joints = tuple(joints)
        self.cycles = tuple(cycles)
        """A basis in which each cycle has a stone that no other has."""
        self.cuts: dict[int, Cut] = {}
        # These three are indexed by side, and filled in by the search.
        self.moves: list[tuple[int, ...] | None] = [None, None, None]
        self.footholds: list[Count | None] = [None, None, None]
        self.floors: tuple[dict[Loads, int], ...] = (_UNUSED, {}, {})


_UNUSED: dict[Loads, int] = {}


def knot_of(graph: Graph, mask: int, root: int) -> Knot:
    if knot := graph.knots.get((mask, root)):
        return knot
    way, reached, cycles, left = {root: 0}, [root], [], mask
    for joint in reached:
        for stone in indexes(graph.touching[joint] & left):
            left ^= 1 << stone
            beyond = graph.far_end(stone, joint)
            if beyond in way:
                cycles.append(way[joint] ^ way[beyond] | 1 << stone)
            else:
                way[beyond] = way[joint] | 1 << stone
                reached.append(beyond)
    knot = graph.knots[mask, root] = Knot(mask, root, sorted(reached[1:]), cycles)
    return knot


def cut_of(graph: Graph, knot: Knot, stone: int, deadline: Deadline) -> Cut:
    deadline.check()
    bit = 1 << stone
    cycles, pivot = [], 0
    for cycle in knot.cycles:
        if not cycle & bit:
            cycles.append(cycle)
        elif pivot:
            cycles.append(cycle ^ pivot)
        else:
            pivot = cycle

    left = knot.mask ^ bit
    if whole := graph.knots.get((left, knot.root)):
        cut = Cut((), whole, None, ())
    elif (groups := _overlapping(cycles)) == [left]:
        whole = graph.knots[left, knot.root] = Knot(left, knot.root, knot.joints, cycles)
        cut = Cut((), whole, None, ())
    else:
        cut = _fall_apart(graph, knot, stone, cycles, groups)
    knot.cuts[stone] = cut
    graph.size += 2 + len(cut.steps) + len(cut.stem) + len(cycles) // 8
    return cut


def _overlapping(cycles: list[int]) -> list[int]:
    """The stones of each knot: in such a basis, those of the cycles that overlap in a chain."""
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


def _fall_apart(graph: Graph, knot: Knot, stone: int, cycles: list[int], groups: list[int]) -> Cut:
    """What is left is a chain between the two ends of `stone`, with the root somewhere along it."""
    touching, edges, root, joints = graph.touching, graph.edges, knot.root, knot.joints
    left = knot.mask ^ 1 << stone
    steps: list[Step] = []
    # For each knot with only stones below it: its place in `steps`, and where those stones end.
    standing: list[tuple[int, int, int]] = []

    for joint in edges[stone][:2]:
        lowest = -1
        while joint != root:
            onward = touching[joint] & left
            if not onward & onward - 1:
                one, other, sign = edges[onward.bit_length() - 1]
                top, joint = joint, one + other - joint
                steps.append(
                    (sign, joints.index(top), -1 if joint == root else joints.index(joint))
                )
                left ^= onward
                continue
            group = next(filter(onward.__and__, groups))
            if group & touching[root]:
                break
            left ^= group
            for joint in joints:
                if touching[joint] & group and touching[joint] & left:
                    break
            lowest, size = len(steps), group.bit_count()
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
    main, pick, _ = steps[start]
    return Cut((*steps[:start], *steps[stop:]), main, pick, tuple(steps[stop - 1 : start : -1]))


def _knot_step(graph: Graph, outer: Knot, mask: int, root: int, cycles: list[int]) -> Step:
    if not (knot := graph.knots.get((mask, root))):
        touching = graph.touching
        joints = [joint for joint in outer.joints if touching[joint] & mask and joint != root]
        own_cycles = [cycle for cycle in cycles if cycle & mask]
        knot = graph.knots[mask, root] = Knot(mask, root, joints, own_cycles)
    slot = outer.joints.index
    return knot, _pick(*map(slot, knot.joints)), -1 if root == outer.root else slot(root)


@lru_cache(maxsize=20_000)
def _pick(*slots: int) -> Pick:
    return itemgetter(*slots) if len(slots) > 1 else lambda loads: (loads[slots[0]],)
