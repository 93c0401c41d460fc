"""Graphs with a bit for each stone, and the few recent ones whose search tables are kept."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hackenbush.solver.edges import Edge, around_joints, by_danger
from hackenbush.values.deadline import NEVER, Deadline, OutOfTimeError

if TYPE_CHECKING:
    from hackenbush.solver.knots import Knot

MOST_STONES = 1000
"""Past this no search could finish, and its masks alone would take too much memory."""

TABLE_LIMIT = 2_500_000
"""Entries that one graph's tables may hold, and all the idle graphs' together."""

_KEPT_GRAPHS = 8
_WORTH_KEEPING = 9

_recent: list["Graph"] = []


def indexes(mask: int) -> Iterator[int]:
    """The bits that are set, highest first."""
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        yield index


class Graph:
    """Stones are numbered so that the highest, the most endangered, is the first move to try."""

    def __init__(self, edges: Sequence[Edge], root: int, precision: int) -> None:
        self.edges = by_danger([_ordered(edge) for edge in edges], root, NEVER)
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

        self.knots: dict[tuple[int, int], Knot] = {}
        self.first_wins: dict[int, bool] = {}
        self.size = 0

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
        """A knot at a time, since freeing millions of entries takes a while."""
        self.first_wins.clear()
        while self.knots:
            _, knot = self.knots.popitem()
            knot.cuts.clear()
            for floors in knot.floors:
                floors.clear()
            deadline.check()
        self.size = 0


def check_size(edges: Sequence[Edge]) -> None:
    if len(edges) > MOST_STONES:
        raise OutOfTimeError("A part of {count} stones is too large to search.", count=len(edges))


def graph_for(
    edges: Sequence[Edge], root: int, precision: int, deadline: Deadline
) -> tuple[Graph, int]:
    """A graph that holds `edges`, and their mask. A later position of a game finds an old graph."""
    check_size(edges)
    for graph in reversed(_recent):
        if graph.precision >= precision and (mask := graph.mask_of(edges)) is not None:
            _recent.remove(graph)
            break
    else:
        # The spare precision lets the loads grow without a new graph.
        graph, mask = Graph(edges, root, max(precision + 8, 50)), (1 << len(edges)) - 1
        if len(edges) < _WORTH_KEEPING:
            return graph, mask
    _recent.append(graph)
    while len(_recent) > _KEPT_GRAPHS or sum(idle.size for idle in _recent[:-1]) > TABLE_LIMIT // 4:
        _recent[0].empty_tables(deadline)
        del _recent[0]
    return graph, mask


def forget_graphs() -> None:
    _recent.clear()


def _ordered(edge: Edge) -> Edge:
    one, other, sign = edge
    return edge if one <= other else (other, one, sign)
