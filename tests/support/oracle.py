"""A solver that knows only the rules, and small positions to try it on.

A game here is a frozenset of `(label, joint, joint, sign)`, with 1 for white, -1 for black and 0
for neutral. Nothing in the search comes from the package under test.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache

from hypothesis import strategies as st

from hackenbush.rules import Color, assemble

SIGNS = {Color.WHITE: 1, Color.BLACK: -1, Color.NEUTRAL: 0}
TWO_COLORS = (Color.WHITE, Color.BLACK)
THREE_COLORS = tuple(Color)


def game_of(position):
    return frozenset((s.name, *s.ends, SIGNS[s.color]) for s in position.stones)


class _Search:
    """Tries every move in what is left of one game. A set of its stones is a bit mask here."""

    def __init__(self, game):
        self.stones = {1 << place: stone for place, stone in enumerate(sorted(game))}
        self.everything = sum(self.stones)
        self.unit = 2 ** len(game)  # No value has more binary places than the game has stones.
        touching = defaultdict(int)
        for bit, (_, one, other, _) in self.stones.items():
            touching[one] |= bit
            touching[other] |= bit
        self._on_ground = touching[0]
        self._next_to = {bit: touching[s[1]] | touching[s[2]] for bit, s in self.stones.items()}
        self._moves = {
            side: [bit for bit, stone in self.stones.items() if stone[3] != -side]
            for side in (1, -1)
        }
        self.standing = cache(self._standing)
        self.wins_first = cache(self._wins_first)
        self.number = cache(self._number)

    def game(self, mask):
        return frozenset(stone for bit, stone in self.stones.items() if bit & mask)

    def _standing(self, mask):
        """The stones of `mask` that reach the ground."""
        reached = 0
        waiting = mask & self._on_ground
        while waiting:
            bit = waiting & -waiting
            reached |= bit
            waiting = (waiting | self._next_to[bit]) & mask & ~reached
        return reached

    def options(self, mask, side):
        return (self.standing(mask ^ bit) for bit in self._moves[side] if bit & mask)

    def _wins_first(self, mask, side):
        return any(not self.wins_first(left, -side) for left in self.options(mask, side))

    def _number(self, mask):
        """The simplest number between the two sides' options, times `unit`."""
        beyond = (len(self.stones) + 1) * self.unit
        low = max(map(self.number, self.options(mask, 1)), default=-beyond)
        high = min(map(self.number, self.options(mask, -1)), default=beyond)
        guess, step = 0, self.unit
        while guess <= low:
            guess += step
        while guess >= high and guess - step > low:
            guess -= step
        while not low < guess < high:
            step //= 2
            guess += step if guess <= low else -step
        return guess


_search = lru_cache(maxsize=16)(_Search)


def after(game, stone):
    """`game` without `stone` and whatever no longer reaches the ground."""
    search = _search(frozenset(game))
    left = sum(bit for bit, other in search.stones.items() if other != stone)
    return search.game(search.standing(left))


def options(game, side):
    search = _search(game)
    return tuple(map(search.game, search.options(search.everything, side)))


def wins_first(game, side):
    search = _search(game)
    return search.wins_first(search.everything, side)


def outcome(position):
    game = game_of(position)
    names = {(1, 1): "first", (1, 0): "white", (0, 1): "black", (0, 0): "second"}
    return names[wins_first(game, 1), wins_first(game, -1)]


def winning_names(position, side):
    search = _search(game_of(position))
    names = set()
    for bit, (name, _, _, sign) in search.stones.items():
        left = search.standing(search.everything ^ bit)
        if sign != -side and not search.wins_first(left, -side):
            names.add(name)
    return names


def number(game):
    """The value of a two-colour game."""
    search = _search(game)
    return Fraction(search.number(search.everything), search.unit)


def negated(position):
    swap = {Color.WHITE: Color.BLACK, Color.BLACK: Color.WHITE, Color.NEUTRAL: Color.NEUTRAL}
    return assemble([(*stone.ends, swap[stone.color]) for stone in position.stones])


def side_by_side(one, other):
    shift = max((stone.ends[1] for stone in one.stones), default=0)
    moved = [(*(j and j + shift for j in stone.ends), stone.color) for stone in other.stones]
    return assemble([(*stone.ends, stone.color) for stone in one.stones] + moved)


def grown(rng, stones, colors, cycles=0.35, trunks=0):
    """A random multigraph, with loops and parallel stones, on at least `trunks` neutral stones."""
    edges = [(0, joint + 1, Color.NEUTRAL) for joint in range(trunks)]
    joints, lowest = trunks + 1, min(trunks, 1)
    while len(edges) < stones:
        foot = rng.choice([joints - 1, rng.randrange(lowest, joints)])
        if rng.random() < cycles:
            top = rng.randrange(lowest, joints)
        else:
            top, joints = joints, joints + 1
        edges.append((foot, top, rng.choice(colors)))
    return assemble(edges)


@st.composite
def positions(draw, most, colors=THREE_COLORS, cycles=True):
    """Multigraphs of up to `most` stones, or forests if not `cycles`."""
    edges, joints = [], 1
    for _ in range(draw(st.integers(0, most))):
        foot = draw(st.integers(0, joints - 1))
        top = draw(st.integers(0, joints - 1)) if cycles and draw(st.booleans()) else joints
        joints = max(joints, top + 1)
        edges.append((foot, top, draw(st.sampled_from(colors))))
    return assemble(edges)


def on_a_stone(color, position):
    lifted = [(stone.ends[0] + 1, stone.ends[1] + 1, stone.color) for stone in position.stones]
    return assemble([(0, 1, color), *lifted])


def grid(rng, stones, colors, width=3):
    """Posts and beams: the hardest kind of graph for its size."""
    ends = []
    for joint in range(1, stones + 1):
        ends.append((max(0, joint - width), joint))
        if (joint - 1) % width:
            ends.append((joint - 1, joint))
    return assemble([(*pair, rng.choice(colors)) for pair in ends[:stones]])


def disguised(position):
    """The same value in another shape: a white and a black loop on the highest joint."""
    top = max(stone.ends[1] for stone in position.stones)
    loops = [(top, top, color) for color in TWO_COLORS]
    return assemble([(*stone.ends, stone.color) for stone in position.stones] + loops)


def renumbered(rng, position):
    """The same shape, with its joints numbered and its stones listed at random."""
    joints = sorted({joint for stone in position.stones for joint in stone.ends} - {0})
    new = {0: 0, **dict(zip(joints, rng.sample(joints, len(joints)), strict=True))}
    edges = [(*map(new.get, stone.ends), stone.color) for stone in position.stones]
    return assemble(rng.sample(edges, len(edges)))


def mirrored_grid(rng, stones):
    """A grid beside its negative in disguise: worth 0, and no shortcut finds the winner."""
    half = grid(rng, stones, TWO_COLORS, width=5)
    return side_by_side(half, disguised(negated(half)))
