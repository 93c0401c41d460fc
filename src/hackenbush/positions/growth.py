"""Random parts. Each numbers its own joints from 1, and has no more joints than stones."""

from collections.abc import Iterable, Sequence

from hackenbush.positions.dice import Dice
from hackenbush.rules import GROUND, Color, Edge, Position, assemble

Ends = tuple[int, int]

_TWO_COLORS = (Color.WHITE, Color.BLACK)
_THREE_COLORS = (Color.WHITE, Color.BLACK, Color.NEUTRAL)


def grow(kind: str, size: int, dice: Dice) -> list[Edge]:
    """One part of `size` stones, which forks or has a cycle if its kind and its size allow."""
    if kind == "neutral":
        shape = dice.pick((_row, _tree, _tree, _graph))
        colors = [*_THREE_COLORS, *(dice.pick(_THREE_COLORS) for _ in range(size - 3))]
        colors = dice.shuffled(colors)[:size]
    else:
        shape = {"rows": _row, "trees": _tree, "graphs": _graph}[kind]
        colors = [dice.pick(_TWO_COLORS) for _ in range(size)]
    return [(*ends, color) for ends, color in zip(shape(size, dice), colors, strict=True)]


def plant(parts: Iterable[Sequence[Edge]]) -> Position:
    """Stand the parts side by side."""
    edges: list[Edge] = []
    for part in parts:
        used = len(edges)
        edges += [(one and one + used, other and other + used, color) for one, other, color in part]
    return assemble(edges)


def _row(size: int, dice: Dice) -> list[Ends]:
    return [(joint, joint + 1) for joint in range(size)]


def _tree(size: int, dice: Dice) -> list[Ends]:
    ends = [(GROUND, 1)]
    forked = False
    for joint in range(2, size + 1):
        # Growing from recent joints makes a tree; growing from any would make a flat bush.
        foot = dice.between(max(1, joint - 3), joint - 1)
        forked = forked or foot < joint - 1
        ends.append((foot if forked or joint < size else max(1, foot - 1), joint))
    return ends


def _graph(size: int, dice: Dice) -> list[Ends]:
    """Grown upward on a lattice of triangles, where no two stones can cross."""
    joints = {(0, 1): 1}
    ends = [(GROUND, 1)]
    while len(ends) < size:
        x, y = dice.pick(list(joints))
        across, up = dice.pick(((-1, 1), (1, 1), (-1, 1), (1, 1), (-2, 0), (2, 0)))
        source = joints[x, y]
        x, y = x + across, y + up
        if (x, y) in joints or (not up and (y > 1 or len(ends) + 2 > size)):
            continue
        feet = [source] if up else [GROUND, source]
        for site in ((x - 1, y - 1), (x + 1, y - 1), (x - 2, y), (x + 2, y)):
            if site in joints and joints[site] != source and dice.chance(0.5):
                feet.append(joints[site])
        joints[x, y] = len(joints) + 1
        ends += [(foot, len(joints)) for foot in feet[: size - len(ends)]]
    if len(joints) == size:
        # No cycle came about, so the last twig becomes a loop or doubles another stone.
        foot = ends.pop()[0]
        ends.append(dice.pick([(foot, foot), *ends]))
    return ends
