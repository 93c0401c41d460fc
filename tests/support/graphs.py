"""Positions for tests: small ones of any shape, and one that is too hard to solve."""

from random import Random

from hypothesis import strategies as st

from hackenbush.rules import Color, assemble

_rng = Random(1)
_GRID = [(max(n - 8, 0), n) for n in range(1, 65)] + [(n, n + 1) for n in range(1, 64) if n % 8]
HARD = "\n".join(f"{one} {other} {_rng.choice('wb')}" for one, other in _GRID)


@st.composite
def edge_lists(draw, most=9):
    """Edges that stand on the ground, in any order, with loops and parallel ones."""
    edges, joints = [], 1
    for _ in range(draw(st.integers(0, most))):
        foot = draw(st.integers(0, joints - 1))
        top = draw(st.just(joints) | st.integers(0, joints))
        joints += top == joints
        edges.append((foot, top, draw(st.sampled_from(Color))))
    return draw(st.just(edges) | st.permutations(edges))


def any_position(most=9):
    return edge_lists(most).map(assemble)


def sample_edge_lists(count=100, most=9):
    """A fixed sample of `edge_lists`, of every size. It costs far less than Hypothesis's."""
    rng = Random(1)
    for number in range(count):
        edges = []
        joints = 1
        for _ in range(number % (most + 1)):
            top = rng.choice([joints, rng.randint(0, joints)])
            edges.append((rng.randrange(joints), top, rng.choice(list(Color))))
            joints = max(joints, top + 1)
        if rng.random() < 0.5:
            rng.shuffle(edges)
        yield edges


def sample_positions(count=100, most=9):
    return [assemble(edges) for edges in sample_edge_lists(count, most)]
