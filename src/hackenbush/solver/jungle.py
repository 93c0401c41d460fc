"""Who wins when there are neutral stones. This takes far less than the value does."""

from collections.abc import Sequence

from hackenbush.rules import GROUND
from hackenbush.solver import graph as graphs
from hackenbush.solver import mountain
from hackenbush.solver.colon import graph_value
from hackenbush.solver.edges import Climb, Edge, fused, paced
from hackenbush.solver.garden import wins_sum
from hackenbush.solver.graph import Graph, graph_for, indexes
from hackenbush.solver.pieces import Piece, pieces_of
from hackenbush.values.deadline import Deadline, Task
from hackenbush.values.dyadic import ZERO

# A part whose knots with coloured stones are no larger than this is cheap enough to value.
_SMALL_KNOT = 8


def wins_first(edges: Sequence[Edge], side: int, deadline: Deadline) -> Task[bool]:
    """Whether `side` wins moving first. Every edge reaches the ground."""
    climb = Climb(edges, deadline)
    starts = [GROUND]
    while True:
        deadline.check()
        slope, trunks = climb.ascend(*starts)
        # A jungle is infinitesimal, so any lead on the mountain decides.
        if slope and (
            lead := mountain.compare(_set_down(edges, slope, starts, deadline), ZERO, deadline)
        ):
            return lead == side
        if len(trunks) < 2:
            return len(trunks) == 1
        if len(trunks) > 2:
            break
        # Whoever takes one of two trunks loses to the other, so they are as good as ground.
        starts = [joint for trunk in trunks for joint in edges[trunk][:2]]

    jungle = climb.jungle(trunks, GROUND)
    parts = _parts(jungle, deadline)
    least, most = _weights(parts, side, deadline)
    if least >= 1 or most <= -2:
        return least >= 1
    if all(_is_cheap(piece) for part in parts for piece in part):
        forms = []
        for part in parts:
            _, form = yield graph_value([e for p in part for e in p.edges], GROUND, {}, deadline)
            forms.append(form)
        return (yield from wins_sum(forms, side))
    graph, mask = graph_for(jungle, GROUND, 0, deadline)
    return (yield from _search(graph, mask, side, deadline))


def _set_down(
    edges: Sequence[Edge], chosen: list[int], joints: list[int], deadline: Deadline
) -> list[Edge]:
    return fused([edges[index] for index in sorted(chosen)], set(joints), GROUND, deadline)


def _parts(jungle: list[Edge], deadline: Deadline) -> list[list[Piece]]:
    """The pieces of each part, with the one on the ground last."""
    parts: list[list[Piece]] = [[]]
    for piece in pieces_of(jungle, GROUND, deadline):
        parts[-1].append(piece)
        if piece.root == GROUND:
            parts.append([])
    return parts[:-1]


def _is_cheap(piece: Piece) -> bool:
    return bool(piece.row) or len(piece.edges) <= _SMALL_KNOT or not any(e[2] for e in piece.edges)


def _weights(parts: list[list[Piece]], side: int, deadline: Deadline) -> tuple[float, float]:
    """Bounds on the atomic weight, for `side`. With 1 it wins moving first, and with 2 anyhow.

    A part on one trunk weighs 1 for whoever leads on the mountain that the trunk carries.
    """
    weight = doubt = 0
    for part in paced(parts, deadline):
        edges = [edge for piece in part for edge in piece.edges]
        if not any(sign for _, _, sign in edges):
            continue
        if not part[-1].row:
            return -float("inf"), float("inf")
        base = part[-1]
        stem = base.edges[: len(base.row) - len(base.row.lstrip("e"))]
        top = [joint for edge in stem for joint in edge[:2]]
        slope, _ = Climb(edges, deadline).ascend(*top)
        lead = mountain.compare(_set_down(edges, slope, top, deadline), ZERO, deadline)
        weight += lead * side
        doubt += not lead
    return weight - doubt, weight + doubt


def _search(graph: Graph, mask: int, side: int, deadline: Deadline) -> Task[bool]:
    """Try moves stone by stone, until only two trunks are left."""
    key = mask * side
    if (known := graph.first_wins.get(key)) is not None:
        return known
    if graph.size > graphs.TABLE_LIMIT:
        graph.empty_tables(deadline)
    trunks = mask & graph.touching[GROUND]
    if trunks.bit_count() <= 2 or not mask & ~graph.colored[0]:
        wins: bool = yield wins_first([graph.edges[i] for i in indexes(mask)], side, deadline)
    else:
        moves = graph.distinct(mask & ~graph.colored[-side])
        wins = False
        for stone in (*indexes(moves & trunks), *indexes(moves & ~trunks)):
            if not (yield _search(graph, _standing(graph, mask ^ 1 << stone), -side, deadline)):
                wins = True
                break
    graph.first_wins[key] = wins
    graph.size += 1
    return wins


def _standing(graph: Graph, mask: int) -> int:
    """The stones of `mask` that reach the ground."""
    reached = fresh = mask & graph.touching[GROUND]
    neighbours = graph.neighbours
    while fresh and reached != mask:
        bit = fresh & -fresh
        found = neighbours[bit] & mask & ~reached
        reached |= found
        fresh ^= bit | found
    return reached
