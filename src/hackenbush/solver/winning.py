"""Winning moves, found one at a time and without valuing more than is needed."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate

from hackenbush.rules import GROUND, Position, Stone, signs_of, unchecked_position, walk_of
from hackenbush.solver.edges import edges_of, interruptible
from hackenbush.solver.jungle import wins_first
from hackenbush.solver.outcomes import mover_loses
from hackenbush.solver.parts import SMALL_PART, Parts
from hackenbush.solver.search_tables import MAX_STONES
from hackenbush.solver.splitting import MountainFinder
from hackenbush.solver.two_colors import compare
from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline

# Past this many stones in a part, it pays to look for a move that spares the search.
_LARGE_PART = 16


def winning_stones(position: Position, side: int, deadline: Deadline) -> Iterator[Stone]:
    """Yield the winning moves of `side`, in an order that no cache or earlier search affects."""
    parts = Parts(position, deadline)
    known: set[Stone] = set()
    if parts.pairs:
        # The pairs add up to 0. Whoever can win at all can win by a move outside them.
        rest = parts.unpaired()
        wins = False
        for stone in winning_stones(unchecked_position(rest), side, deadline):
            wins = True
            yield stone
        if not wins:
            return
        known.update(rest)
    elif not parts.others:
        for index, left in parts.moves(side, signs_only=True):
            if mover_loses(left, -side):
                yield position.stones[index]
        return
    else:
        for stone in _mirror_moves(position, parts, side, deadline):
            known.add(stone)
            yield stone
    for stone in _searched_moves(position, side, known, bool(parts.pairs), deadline):
        if stone not in known:
            yield stone


def _mirror_moves(
    position: Position, parts: Parts, side: int, deadline: Deadline
) -> Iterator[Stone]:
    """Yield the winning moves that turn a large part into the negative of others."""
    largest = max(parts.others, key=len)
    if not _LARGE_PART < len(largest) <= MAX_STONES:
        return
    walk = walk_of(position)
    signs = signs_of(position.stones)
    leads = [0, *accumulate(map(signs.__getitem__, walk.order))]

    def count(stone: int) -> tuple[int, int]:
        """Count the stones that the walk finds from this one on, and add up their signs."""
        start, stop = walk.first[stone], walk.last[stone]
        return stop - start, leads[stop] - leads[start]

    feet = [stone for stone in walk.order if walk.foot[stone] == GROUND and stone != largest[0]]
    beside = {(0, 0), *map(count, feet)}
    size, lead = count(largest[0])
    for index in largest:
        if signs[index] == -side:
            continue
        deadline.check()
        fallen, lost = count(index) if walk.bridge[index] else (1, signs[index])
        size_left = size - fallen
        lead_left = lead - lost
        # A move leaves at most two parts of one. Counting rules out most moves at little cost.
        still_unmatched = {(size_left - stones, -lead_left - ahead) for stones, ahead in beside}
        if still_unmatched.isdisjoint(beside):
            continue
        after = Parts(position.play(position.stones[index]), deadline)
        is_easy = all(len(part) <= _LARGE_PART for part in after.others)
        if is_easy and not wins_first(edges_of(after.unpaired(), deadline), -side, deadline):
            yield position.stones[index]


def _searched_moves(
    position: Position, side: int, known: Container[Stone], cancel: bool, deadline: Deadline
) -> Iterator[Stone]:
    """Yield the winning moves. Those already `known` to win or lose may be left out."""
    stones = position.stones

    def wins_after(stone: Stone) -> bool:
        if stone in known:
            return False
        after = position.play(stone)
        left = Parts(after, deadline).unpaired() if cancel else after.stones
        return not wins_first(edges_of(left, deadline), -side, deadline)

    edges = edges_of(stones, deadline)
    mountain, trunks = MountainFinder(edges, deadline).next_mountain(GROUND)
    mountain.sort()
    lead = side * compare([edges[index] for index in mountain], dyadic.ZERO, deadline)
    if lead < 0:
        return
    settled = {*mountain, *trunks}
    jungle = trunks + [index for index in reversed(range(len(edges))) if index not in settled]
    jungle = [index for index in interruptible(jungle, deadline) if edges[index][2] != -side]
    if lead > 0:
        # No move in the jungle changes the lead.
        yield from (stones[index] for index in jungle)
        for stone, kept in _leads_kept([stones[index] for index in mountain], side, deadline):
            if kept > 0 or (kept == 0 and (not trunks or wins_after(stone))):
                yield stone
    elif len(trunks) == 1:
        yield stones[trunks[0]]
    elif known or wins_first(edges, side, deadline):
        # Every move on the mountain would hand the lead to the opponent.
        yield from (stones[index] for index in jungle if wins_after(stones[index]))


def _leads_kept(
    stones: Sequence[Stone], side: int, deadline: Deadline
) -> Iterator[tuple[Stone, int]]:
    """Yield each move in a two-colour position, with the sign of what it leaves for `side`."""
    position = unchecked_position(stones)
    largest = max(Parts(position, deadline, cancel=False).others, key=len, default=[])
    hard = set(largest) if len(largest) > SMALL_PART else set()
    easy_stones = [stone for index, stone in enumerate(stones) if index not in hard]
    easy = Parts(unchecked_position(easy_stones) if hard else position, deadline)
    part = unchecked_position([stones[index] for index in sorted(hard)])

    def lead(of: Position, beside: dyadic.Dyadic) -> int:
        edges = edges_of(of.stones, deadline)
        return side * compare(edges, dyadic.negate(beside), deadline)

    if hard:
        beside, _ = easy.value()
        signs = signs_of(part.stones)
        for index in reversed(walk_of(part).order):
            if signs[index] == side:
                deadline.check()
                yield part.stones[index], lead(part.play(part.stones[index]), beside)
    for index, (left, _) in easy.moves(side, signs_only=not hard):
        kept = lead(part, left) if hard else side * dyadic.compare(left, dyadic.ZERO)
        yield easy_stones[index], kept
