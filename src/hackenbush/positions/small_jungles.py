"""The smallest jungle that is worth an infinitesimal, found by trying all the small ones.

Every position is worth a number plus a jungle, and what stands on a joint matters only by its
value. So one jungle for each value is enough to build the larger ones from, and three thousand
tries do the work of half a million positions.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from hackenbush.positions.frames import Frame, frames
from hackenbush.rules import GROUND
from hackenbush.solver.edges import Edge
from hackenbush.solver.graph_values import graph_value
from hackenbush.values import dyadic
from hackenbush.values.arithmetic import Split, add, negate, negative
from hackenbush.values.deadline import NEVER
from hackenbush.values.form import NOTHING, Form, birthday

MAX_JUNGLE_STONES = 6


class Piece(NamedTuple):
    """A trunk or a knot on the ground, and the value that stands on each joint from 1 up."""

    edges: list[Edge]
    loads: tuple[Split, ...]

    def swapped(self) -> "Piece":
        edges = [(one, other, -sign) for one, other, sign in self.edges]
        return Piece(edges, tuple([NEVER.run(negative(load)) for load in self.loads]))


Jungle = tuple[Piece, ...]
_Bundles = tuple[tuple[int, ...], ...]  # For each link of a frame, its stones' signs in order.


def smallest_jungle(form: Form) -> Jungle | None:
    """Return the jungle with the fewest stones that is worth `form`, if a small one is."""
    # No line of play is longer than there are stones.
    if birthday(form) > MAX_JUNGLE_STONES:
        return None
    found: set[Form] = set()
    for stones in range(MAX_JUNGLE_STONES + 1):
        jungles = _jungles(stones)
        if form in jungles:
            return jungles[form]
        found.update(jungles)
        # The last size takes by far the longest, and each of its options is a smaller jungle.
        if stones == MAX_JUNGLE_STONES - 1 and not found >= {*form.white, *form.black}:
            break
    return None


@cache
def _jungles(stones: int) -> dict[Form, Jungle]:
    """Return a jungle for each value that needs just that many stones."""
    if not stones:
        return {NOTHING: ()}
    known = {form for fewer in range(stones) for form in _jungles(fewer)}
    jungles: dict[Form, Jungle] = {}
    for form, jungle in (*_sums(stones), *_pieces(stones)):
        if form not in known:
            jungles.setdefault(form, jungle)
    return jungles


def _sums(stones: int) -> Iterator[tuple[Form, Jungle]]:
    for fewer in range(1, stones // 2 + 1):
        pairs = product(_jungles(stones - fewer).items(), _jungles(fewer).items())
        for (one_form, one), (other_form, other) in pairs:
            yield NEVER.run(add(one_form, other_form)), one + other


def _pieces(stones: int) -> Iterator[tuple[Form, Jungle]]:
    for size in range(1, stones + 1):
        for edges, joints in _bare_pieces(size):
            for loads in _loadings(joints, stones - size):
                standing = dict(enumerate(loads, 1))
                _, form = NEVER.run(graph_value(edges, GROUND, standing, NEVER))
                piece = Piece(edges, loads)
                yield form, (piece,)
                yield NEVER.run(negate(form, {})), (piece.swapped(),)


def _bare_pieces(stones: int) -> Iterator[tuple[list[Edge], int]]:
    """Yield the pieces of that many stones that stand on trunks, with their numbers of joints."""
    for size in range(1, stones + 1):
        for frame in frames(size):
            for bundles in _colorings(frame, stones):
                links = zip(frame.links, bundles, strict=True)
                yield [(*link, sign) for link, bundle in links for sign in bundle], frame.joints


def _colorings(frame: Frame, stones: int) -> Iterator[_Bundles]:
    """Yield each way to put the stones on the links, but not its mirror images or its negative."""
    size = len(frame.links)
    orders = [range(size), *[symmetry[:size] for symmetry in frame.symmetries]]
    for repeated in combinations_with_replacement(frame.links, stones - size):
        choices = []
        for link in frame.links:
            signs = (0,) if GROUND in link else (-1, 0, 1)
            choices.append(combinations_with_replacement(signs, 1 + repeated.count(link)))
        for bundles in product(*choices):
            swapped = [tuple([-sign for sign in reversed(bundle)]) for bundle in bundles]
            twins = product((bundles, swapped), orders)
            if all(bundles <= tuple([twin[link] for link in order]) for twin, order in twins):
                yield bundles


def _loadings(joints: int, stones: int) -> Iterator[tuple[Split, ...]]:
    """Yield each way to load the joints with values that need that many stones in all."""
    if not joints:
        if not stones:
            yield ()
        return
    for size in range(stones + 1):
        for rest in _loadings(joints - 1, stones - size):
            for load in _loads(size):
                yield load, *rest


@cache
def _loads(stones: int) -> list[Split]:
    """Return the values that need just that many stones. A number needs no more than its row."""
    loads: list[Split] = []
    for length in range(stones + 1):
        numbers = [dyadic.from_row("".join(row)) for row in product("10", repeat=length)]
        loads += product(numbers, _jungles(stones - length))
    return loads
