"""Neutral graphs, by the fusion principle: a stone on a cycle is a loop, and its ends are one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hackenbush.rules import GROUND, Walk
from hackenbush.solver.edges import paced
from hackenbush.solver.pieces import Piece
from hackenbush.values.deadline import Deadline
from hackenbush.values.form import nimber_of
from hackenbush.values.value import Split

MOST_FOR_CUTS = 30_000
"""Stones in a knot. `nimbers_after_cuts` holds a bit for each stone and each cycle."""


def fused_nimber(walk: Walk, order: list[int], deadline: Deadline) -> int:
    """The nimber of the stones of `order`, which are whole parts in the walk's order."""
    loads: defaultdict[int, int] = defaultdict(int)
    for stone in paced(order[::-1], deadline):
        # The walk finds nothing beyond a stone that closes a cycle.
        carried = loads.pop(walk.top[stone], 0) if walk.last[stone] > walk.first[stone] + 1 else 0
        loads[walk.foot[stone]] ^= carried + 1 if walk.bridge[stone] else carried ^ 1
    return loads[GROUND]


def nimber_loads(piece: Piece, loads: Sequence[Split]) -> list[int] | None:
    """The loads as nimbers, if they all are and the piece is neutral, so that fusion holds."""
    stars = []
    for number, form in loads:
        if number[0] or (star := nimber_of(form)) is None:
            return None
        stars.append(star)
    return None if any(sign for _, _, sign in piece.edges) else stars


def nimbers_after_cuts(
    piece: Piece, stars: Sequence[int], deadline: Deadline
) -> Iterator[tuple[int, int]]:
    """For each stone of a neutral knot, its place in the piece and the nimber left without it.

    Stones that lie on just the same cycles form a necklace, with a fused bead between each two.
    Cutting one leaves the rest of its necklace hanging in two arms, and changes nothing else.
    """
    slot = {joint: place for place, joint in enumerate((piece.root, *piece.joints))}
    walk = Walk([(slot[one], slot[other]) for one, other, _ in piece.edges])
    # For all at and above a joint: its fused nimber, and the cycles that lead down from there.
    fused, cycles = [0, *stars], [0] * len(slot)
    entrance = {walk.top[stone]: stone for stone in reversed(walk.order)}
    necklaces: defaultdict[int, list[int]] = defaultdict(list)
    closing: dict[int, int] = {}
    for stone in paced(walk.order[::-1], deadline):
        foot, top = walk.foot[stone], walk.top[stone]
        if top != GROUND and entrance[top] == stone:
            necklaces[cycles[top]].append(stone)
            fused[foot] ^= fused[top] ^ 1
            cycles[foot] ^= cycles[top]
        else:
            bit = 1 << len(closing)
            closing[bit] = stone
            fused[foot] ^= 1
            cycles[foot] ^= bit
            cycles[top] ^= bit

    for shared in paced([*(closing.keys() | necklaces.keys())], deadline):
        stones = necklaces[shared][::-1]
        above = [fused[walk.top[stone]] for stone in stones]
        if shared in closing:
            stones.append(closing[shared])
            above.append(0)
        beads = [above[place] ^ above[place + 1] ^ 1 for place in range(len(stones) - 1)]
        base = fused[GROUND] ^ len(stones) & 1
        for bead in beads:
            base ^= bead
        for place, stone in enumerate(stones):
            yield stone, base ^ _arm(beads[:place][::-1]) ^ _arm(beads[place:])
            deadline.check()


def _arm(beads: list[int]) -> int:
    """The nimber of beads, outermost first, that each hang from the next by one stone."""
    star = 0
    for bead in beads:
        star = (star ^ bead) + 1
    return star
