"""Positions that are hard to draw."""

import sys
from functools import cache
from random import Random

from hackenbush.rules import Color, assemble

_EXTREMES = (0.0, -0.0, 5e-324, 1e-300, 1e-9, 1.0, 2.0**53, 1e300, sys.float_info.max)
_COORDINATES = (
    lambda rng: rng.randint(0, 2),
    lambda rng: rng.randint(-4, 8),
    lambda rng: rng.uniform(-5, 5),
    lambda rng: rng.choice((1, -1)) * rng.choice(_EXTREMES),
)


@cache
def drawing(seed):
    """With loops, parallel stones and several parts. Every other one has joints in silly places."""
    rng = Random(seed)
    edges = []
    joints = 1
    for _ in range(rng.randint(1, 18)):
        one = rng.randrange(joints)
        other = rng.randrange(joints)
        if rng.random() < 0.5:
            other = joints
            joints += 1
        edges.append((one, other, rng.choice(list(Color))))
    if seed % 2 == 0:
        return assemble(edges, {})
    coordinate = rng.choice(_COORDINATES)
    placed = range(1, joints)
    if rng.random() < 0.5:
        placed = [joint for joint in range(joints) if rng.random() < 0.5]
    return assemble(edges, {joint: (coordinate(rng), coordinate(rng)) for joint in placed})


def from_pairs(pairs, places=None):
    return assemble([(one, other, Color.WHITE) for one, other in pairs], places)


def grid(columns, levels):
    def joint(x, y):
        return y and (y - 1) * columns + x + 1

    cells = [(x, y) for y in range(1, levels + 1) for x in range(columns)]
    upright = [(joint(x, y - 1), joint(x, y)) for x, y in cells]
    return upright + [(joint(x - 1, y), joint(x, y)) for x, y in cells if x]
