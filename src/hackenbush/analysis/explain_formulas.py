"""Explaining the parts that a formula values: two-colour rows and trees, and neutral graphs."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import takewhile

from hackenbush.analysis.explain_text import (
    BRANCHES,
    FUSION,
    NIM_SUM,
    ONE_COLOR,
    STAR,
    equation,
    glyphs,
    names,
    nimber,
    shown,
    sum_text,
)
from hackenbush.messages import Phrase
from hackenbush.rules import (
    GROUND,
    Color,
    Joints,
    Position,
    Stone,
    shape_of,
    unchecked_position,
    walk_of,
)
from hackenbush.solver import evaluate, ordinal_sum
from hackenbush.values import Value, number

_MAX_BRANCHES = 60
_MAX_FUSIONS = 20
_MAX_NIMBERS = 5


def explain_row(row: Position) -> list[Phrase]:
    """Explain a row of white and black stones."""
    stones = [row.stones[index] for index in walk_of(row).order]
    first_run = list(takewhile(lambda stone: stone.color is stones[0].color, stones))
    whole = len(first_run)
    terms = (
        number(1 if stone.color is Color.WHITE else -1, max(0, height - whole))
        for height, stone in enumerate(stones, 1)
    )
    facts = {"stones": glyphs(stones), "value": shown(evaluate(row))}
    if len(stones) == 1:
        result = Phrase("{stones} = {value}", **facts)
    else:
        result = Phrase("{stones} = {terms} = {value}", terms=sum_text(terms), **facts)
    if whole == len(stones):
        return [result, ONE_COLOR]
    return [
        result,
        Phrase(
            "Stones count 1 until the colour changes. From {name} on, each counts half the one "
            "before.",
            name=stones[whole].name,
        ),
    ]


def explain_tree(tree: Position) -> list[Phrase]:
    """Explain a tree of white and black stones."""
    return [*_from_the_tips(tree), BRANCHES]


def explain_neutral(part: Position) -> list[Phrase]:
    """Explain a part of neutral stones, of any shape."""
    shape = shape_of(part)
    if shape == "rows" or len(part.stones) == 1:
        return _by_mex(part)
    if shape == "trees":
        return [*_from_the_tips(part), NIM_SUM]
    return _by_fusion(part)


def _by_mex(row: Position) -> list[Phrase]:
    heap = len(row.stones)
    result = Phrase("{stones} = {value}", stones=glyphs(row.stones), value=shown(nimber(heap)))
    if heap == 1:
        return [result, STAR]
    options = [shown(nimber(size)) for size in range(min(heap, _MAX_NIMBERS))]
    if heap > _MAX_NIMBERS:
        options[-2:] = ["…", shown(nimber(heap - 1))]
    mex = Phrase(
        "This row is a nim heap, in which either side can leave any of {options}. Its value is "
        "their mex: the least nimber that is missing.",
        options=", ".join(options),
    )
    return [result, mex]


def _by_fusion(part: Position) -> list[Phrase]:
    tree, loops = _fused(part)
    loads = {joint: nimber(len(stones) % 2) for joint, stones in loops.items()}
    value = evaluate(part)
    steps = [
        Phrase("This part is worth {value}. Fuse its cycles:", value=shown(value)),
        *(_fusion_step(loops[joint], loads[joint]) for joint in list(loops)[:_MAX_FUSIONS]),
    ]
    if len(loops) > _MAX_FUSIONS:
        steps.append(Phrase("…and so on, for every cycle."))
    if not tree.stones:
        return [*steps, FUSION]
    branches, grounded = _branches(tree, loads)
    steps += [Phrase("What is left is a tree with loops. Work from the tips down:"), *branches]
    if len(grounded) > 1:
        total = equation(grounded, value)
        steps.append(Phrase("On the ground, the branches and the loops make {sum}.", sum=total))
    return [*steps, FUSION, NIM_SUM]


def _fused(part: Position) -> tuple[Position, dict[int, list[Stone]]]:
    """Fuse every cycle. Return the stones that are on none, and the loops on each joint."""
    stones = list(zip(part.stones, walk_of(part).bridge, strict=True))
    joints = Joints()
    for stone, bridge in stones:
        if not bridge:
            joints.join(*stone.ends)
    tree = []
    loops = defaultdict(list)
    for stone, bridge in stones:
        one, other = map(joints.find, stone.ends)
        if bridge:
            tree.append(Stone(stone.name, stone.color, (one, other)))
        else:
            loops[one].append(stone)
    return unchecked_position(tree), loops


def _fusion_step(stones: list[Stone], value: Value) -> Phrase:
    joints = {joint for stone in stones for joint in stone.ends}
    facts = {"names": names(stones), "loops": len(stones), "value": shown(value)}
    if len(stones) == 1:
        return Phrase("{names} is a loop, worth *.", names=facts["names"])
    if len(joints) == 1:
        return Phrase("{names} are {loops} loops on one joint, together worth {value}.", **facts)
    if GROUND in joints:
        return Phrase(
            "The joints of {names} fuse with the ground. That leaves {loops} loops, together "
            "worth {value}.",
            **facts,
        )
    return Phrase(
        "The {joints} joints of {names} fuse into one. That leaves {loops} loops, together worth "
        "{value}.",
        joints=len(joints),
        **facts,
    )


def _from_the_tips(tree: Position) -> list[Phrase]:
    steps, (value,) = _branches(tree, {})
    result = Phrase("This tree is worth {value}. Work from the tips down:", value=shown(value))
    return [result, *steps]


def _branches(tree: Position, loops: Mapping[int, Value]) -> tuple[list[Phrase], list[Value]]:
    """Value each branch. Return the steps, and the values of all that stands on the ground."""
    walk = walk_of(tree)
    forks = Counter([*walk.foot, *loops])
    loads = defaultdict(list, {joint: [value] for joint, value in loops.items()})
    steps: list[Phrase] = []
    branch: list[int] = []
    # Backwards, the walk meets every branch from its tip down, after all that it carries.
    for index in reversed(walk.order):
        branch.append(index)
        foot = walk.foot[index]
        if foot != GROUND and forks[foot] == 1:
            continue
        stones = [tree.stones[member] for member in reversed(branch)]
        carried = loads.pop(walk.top[branch[0]], [])
        load = sum(carried, Value())
        value = ordinal_sum(stones, load)
        loads[foot].append(value)
        if len(steps) < _MAX_BRANCHES or index == walk.order[0]:
            steps.append(_branch_step(stones, carried[::-1], load, value))
        elif len(steps) == _MAX_BRANCHES:
            steps.append(Phrase("…and so on, down to the trunk."))
        branch = []
    return steps, loads[GROUND][::-1]


def _branch_step(branch: list[Stone], carried: list[Value], load: Value, value: Value) -> Phrase:
    facts = {"names": names(branch), "stones": glyphs(branch), "value": shown(value)}
    if not carried:
        return Phrase("{names} {stones} is worth {value}.", **facts)
    return Phrase(
        "{names} {stones} carries {sum}, and with that is worth {value}.",
        sum=equation(carried, load),
        **facts,
    )
