"""Neutral stones: who wins, and the atomic weight. Both take far less than the value does."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf
from operator import attrgetter

from hackenbush.rules import GROUND
from hackenbush.solver import search_tables
from hackenbush.solver.edges import Edge, fused, interruptible, is_neutral
from hackenbush.solver.graph_values import graph_value
from hackenbush.solver.outcomes import mover_loses
from hackenbush.solver.search_tables import Graph, graph_for, indexes
from hackenbush.solver.splitting import MountainFinder, Piece, pieces_of
from hackenbush.solver.two_colors import compare
from hackenbush.values.arithmetic import Split, remember
from hackenbush.values.deadline import Deadline, Task
from hackenbush.values.dyadic import ZERO
from hackenbush.values.form import Form, named
from hackenbush.values.weights import total_weight

# A part whose knots with coloured stones are no larger than this is cheap enough to value.
_SMALL_KNOT = 8

_MAX_CACHED = 500_000

sum_winners: dict[tuple[int, ...], bool] = {}


def wins_first(edges: Sequence[Edge], side: int, deadline: Deadline) -> bool:
    """Whether `side` wins moving first. Every edge reaches the ground."""
    jungle = _settle(edges, side, deadline)
    if isinstance(jungle, bool):
        return jungle
    parts = _parts_of(jungle, deadline)
    least, most = _weights(parts, side, deadline)
    if least >= 1 or most <= -2:
        return least >= 1

    def by_stones(limit: Deadline) -> bool:
        graph, mask = graph_for(jungle, GROUND, 0, limit)
        return limit.run(_search(graph, mask, side, limit))

    def by_parts(limit: Deadline) -> bool:
        forms = [_form_of(_edges_in(part), limit) for part in parts]
        return limit.run(_wins_sum(forms, side))

    def by_value(limit: Deadline) -> bool:
        return not mover_loses((ZERO, _form_of(jungle, limit)), side)

    # Which way is quickest cannot be told beforehand, and they differ a thousandfold.
    if all(_is_cheap(piece) for part in parts for piece in part):
        return deadline.race(by_parts, by_value)
    return deadline.race(by_stones, by_parts) if len(parts) > 1 else by_stones(deadline)


def _settle(edges: Sequence[Edge], side: int, deadline: Deadline) -> bool | list[Edge]:
    """Return whether `side` wins moving first, or a jungle of three trunks or more that decides."""
    finder = MountainFinder(edges, deadline)
    starts = [GROUND]
    while True:
        deadline.check()
        mountain, trunks = finder.next_mountain(*starts)
        # A jungle is infinitesimal, so any lead on the mountain decides.
        lead = _lead(edges, mountain, starts, deadline) if mountain else 0
        if lead:
            return lead == side
        if len(trunks) < 2:
            return len(trunks) == 1
        if len(trunks) > 2:
            return finder.jungle(trunks, GROUND)
        # Whoever takes one of two trunks loses to the other, so they are as good as ground.
        starts = [joint for trunk in trunks for joint in edges[trunk][:2]]


def _lead(edges: Sequence[Edge], mountain: list[int], feet: list[int], deadline: Deadline) -> int:
    """Return the side that is ahead on `mountain`, with the joints `feet` as its ground, or 0."""
    grounded = fused([edges[index] for index in sorted(mountain)], set(feet), GROUND, deadline)
    return compare(grounded, ZERO, deadline)


def _parts_of(jungle: list[Edge], deadline: Deadline) -> list[list[Piece]]:
    """Return the pieces of each part, with the one on the ground last."""
    parts: list[list[Piece]] = [[]]
    for piece in pieces_of(jungle, GROUND, deadline):
        parts[-1].append(piece)
        if piece.root == GROUND:
            parts.append([])
    return parts[:-1]


def _edges_in(part: list[Piece]) -> list[Edge]:
    return [edge for piece in part for edge in piece.edges]


def _form_of(jungle: list[Edge], deadline: Deadline) -> Form:
    _, form = deadline.run(graph_value(jungle, GROUND, {}, deadline))
    return form


def _is_cheap(piece: Piece) -> bool:
    return bool(piece.row) or len(piece.edges) <= _SMALL_KNOT or is_neutral(piece.edges)


def _weights(parts: list[list[Piece]], side: int, deadline: Deadline) -> tuple[float, float]:
    """Bound the atomic weight for `side`, who wins with 2, or with 1 if moving first.

    A part on one trunk weighs 1 for whoever leads on the mountain that the trunk carries.
    """
    weight = 0
    doubt = 0
    for part in interruptible(parts, deadline):
        edges = _edges_in(part)
        if is_neutral(edges):
            continue
        base = part[-1]
        if not base.row:
            return -inf, inf
        stem = base.edges[: base.stem_length]
        top = [joint for edge in stem for joint in edge[:2]]
        mountain, _ = MountainFinder(edges, deadline).next_mountain(*top)
        lead = _lead(edges, mountain, top, deadline)
        weight += lead * side
        if not lead:
            doubt += 1
    return weight - doubt, weight + doubt


def _search(graph: Graph, mask: int, side: int, deadline: Deadline) -> Task[bool]:
    """Try moves stone by stone, until only two trunks are left."""
    key = mask * side
    known = graph.first_wins.get(key)
    if known is not None:
        return known
    if graph.size > search_tables.MAX_TABLE_ENTRIES:
        graph.empty_tables(deadline)
    trunks = mask & graph.touching[GROUND]
    if trunks.bit_count() <= 2:
        left = _settle([graph.edges[stone] for stone in indexes(mask)], side, deadline)
        if isinstance(left, bool):
            wins = left
        else:
            smaller = Graph(left, GROUND, 0)
            wins = yield _search(smaller, (1 << len(left)) - 1, side, deadline)
    elif not mask & ~graph.colored[0]:
        edges = [graph.edges[stone] for stone in indexes(mask)]
        value = yield graph_value(edges, GROUND, {}, deadline)
        wins = not mover_loses(value, side)
    else:
        moves = graph.distinct(mask & ~graph.colored[-side])
        wins = False
        for stone in (*indexes(moves & trunks), *indexes(moves & ~trunks)):
            after = graph.standing(mask ^ (1 << stone), GROUND)
            if not (yield _search(graph, after, -side, deadline)):
                wins = True
                break
    graph.first_wins[key] = wins
    graph.size += 1
    return wins


def _wins_sum(forms: Iterable[Form], side: int) -> Task[bool]:
    """Whether `side`, moving first, wins the sum of all-small `forms`, without adding them up."""
    ups = 0
    star = 0
    terms = []
    for form in forms:
        if form.name:
            ups += form.name[0]
            star ^= form.name[1]
        else:
            terms.append(form)
    if ups or not terms:
        terms.append(named(ups, 0))
    if len(terms) == 1:
        wins = terms[0].white_wins if side > 0 else terms[0].black_wins
        return bool((wins >> star) & 1)

    weight = side * sum(term.weight for term in terms)
    if weight >= 1 or weight <= -2:
        return weight >= 1

    terms.sort(key=attrgetter("serial"))
    key = (side, star, *[term.serial for term in terms])
    known = sum_winners.get(key)
    if known is not None:
        return known
    if star:
        terms.append(named(0, star))
    places = {term: place for place, term in enumerate(terms)}
    moves = []
    for term, place in places.items():
        for option in term.white if side > 0 else term.black:
            loss = side * (term.weight - option.weight)
            moves.append((loss, option.depth, place, option))
    # The moves that gain the most weight come first, and of those the ones that leave the least.
    moves.sort(key=lambda move: move[:3])
    for _, _, place, option in moves:
        after = [*terms[:place], option, *terms[place + 1 :]]
        if not (yield _wins_sum(after, -side)):
            return remember(sum_winners, _MAX_CACHED, key, True)
    return remember(sum_winners, _MAX_CACHED, key, False)


def jungle_weight(edges: Sequence[Edge], deadline: Deadline) -> Split:
    """Return a graph's atomic weight, which is the sum of the weights of its jungle's parts."""
    finder = MountainFinder(edges, deadline)
    _, trunks = finder.next_mountain(GROUND)
    parts = _parts_of(finder.jungle(trunks, GROUND), deadline)
    forms = [_same_weight(_edges_in(part), deadline) for part in parts]
    return deadline.run(total_weight(forms))


def _same_weight(part: list[Edge], deadline: Deadline) -> Form:
    """Return a form that weighs as much as this part of a jungle."""
    if is_neutral(part):
        return named(0, 0)
    if sum(GROUND in edge[:2] for edge in part) > 1:
        return _form_of(part, deadline)
    # On one trunk it weighs -1, 0 or 1, so it is enough to know who wins beside a remote star.
    # A stalk with more stones than the part is one.
    first = max(joint for edge in part for joint in edge[:2]) + 1
    joints = [GROUND, *range(first, first + len(part) + 1)]
    beside = part + [(low, high, 0) for low, high in pairwise(joints)]
    return named(wins_first(beside, 1, deadline) - wins_first(beside, -1, deadline), 0)
