"""Positions that are hard to draw."""

from hypothesis import strategies as st

from hackenbush.rules import Color, assemble

_COORDINATES = st.sampled_from(
    [
        st.integers(0, 2),
        st.integers(-4, 8),
        st.floats(-5, 5),
        st.floats(allow_nan=False, allow_infinity=False),
    ]
)


@st.composite
def multigraphs(draw, *, placed=False):
    """With loops, parallel stones and several parts. If `placed`, some joints have silly places."""
    edges, joints = [], 1
    for _ in range(draw(st.integers(1, 18))):
        one, other = draw(st.integers(0, joints - 1)), draw(st.integers(0, joints - 1))
        if draw(st.booleans()):
            other, joints = joints, joints + 1
        edges.append((one, other, draw(st.sampled_from(Color))))
    places = {}
    if placed:
        coordinate = draw(_COORDINATES)
        chosen = range(1, joints) if draw(st.booleans()) else draw(st.sets(st.integers(0, joints)))
        places = {joint: (draw(coordinate), draw(coordinate)) for joint in chosen}
    return assemble(edges, places)


drawings = multigraphs() | multigraphs(placed=True)


def from_pairs(pairs, places=None):
    return assemble([(one, other, Color.WHITE) for one, other in pairs], places)


def grid(columns, levels):
    def joint(x, y):
        return y and (y - 1) * columns + x + 1

    cells = [(x, y) for y in range(1, levels + 1) for x in range(columns)]
    upright = [(joint(x, y - 1), joint(x, y)) for x, y in cells]
    return upright + [(joint(x - 1, y), joint(x, y)) for x, y in cells if x]
