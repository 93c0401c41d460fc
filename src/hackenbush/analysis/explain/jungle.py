"""Three colours: the mountain and the jungle, flowers, and what an atomic weight decides."""

from collections.abc import Container, Iterable
from contextlib import suppress

from hackenbush.analysis.explain.options import explain_by_options
from hackenbush.analysis.explain.principles import DOWN, FLOWER, STEM, UP
from hackenbush.analysis.explain.text import UNSOLVED, by_definition, leader, names, shown
from hackenbush.messages import Phrase
from hackenbush.rules import (
    GROUND,
    Color,
    Player,
    Position,
    Stone,
    has_neutral,
    unchecked_position,
    walk_of,
)
from hackenbush.solver import OutOfTimeError, atomic_weight, evaluate
from hackenbush.solver.edges import edges_of
from hackenbush.solver.splitting import MountainFinder
from hackenbush.values import HotWeightError
from hackenbush.values.deadline import NEVER, Deadline

_ARROWS = {"↑": UP, "↑*": UP, "↓": DOWN, "↓*": DOWN}


def mountain_and_jungle(position: Position) -> tuple[Position, Position]:
    """Split a position in two, whose values add up to its own. The stones keep their names."""
    if all(stone.color is Color.NEUTRAL for stone in position.stones if GROUND in stone.ends):
        return Position(), position
    finder = MountainFinder(edges_of(position.stones, NEVER), NEVER)
    indexes = set(finder.next_mountain(GROUND)[0])
    mountain = [stone for index, stone in enumerate(position.stones) if index in indexes]
    jungle = [stone for index, stone in enumerate(position.stones) if index not in indexes]
    return unchecked_position(mountain), _grounded(jungle, finder.joints)


def explain_jungle(part: Position, deadline: Deadline) -> list[Phrase]:
    """Explain a part that has coloured stones, but only neutral ones on the ground."""
    stem, load = _stem_and_load(part)
    # The weight is tried first, since it is often found where the value is out of reach.
    weight = []
    with suppress(OutOfTimeError, HotWeightError):
        weight = _explain_weight(part, stem, load, deadline.share(0.5))
    try:
        value = evaluate(part, seconds=deadline.left())
        if has_neutral(load):
            steps = explain_by_options(part, deadline)
        else:
            # On a stem, the canonical form already has the moves that matter.
            white, black = map(value.options, Player)
            steps = [by_definition(white, black, value)]
    except OutOfTimeError:
        return [UNSOLVED, *weight]
    arrow = _ARROWS.get(shown(value))
    return [*steps, *weight, arrow] if arrow else [*steps, *weight]


def _explain_weight(
    part: Position, stem: list[Stone], load: Position, deadline: Deadline
) -> list[Phrase]:
    petals, beyond = mountain_and_jungle(load)
    lead = evaluate(petals, seconds=deadline.left())
    facts = {"stem": names(stem), "names": names(petals.stones), "value": shown(lead)}
    if beyond.stones:
        carries = Phrase("The stem {stem} carries the mountain {names}, worth {value}.", **facts)
    else:
        carries = Phrase("The stem {stem} carries {names}, worth {value}.", **facts)
    if lead:
        flower = Phrase(
            "{side} leads there, so this is a flower for {side}, of atomic weight {weight}.",
            side=leader(lead),
            weight=1 if lead > 0 else -1,
        )
        return [carries, STEM, flower, FLOWER]
    weight = shown(atomic_weight(part, seconds=deadline.left()))
    weighs = Phrase("Its atomic weight, or worth in ups, is {weight}.", weight=weight)
    return [weighs] if beyond.stones else [carries, STEM, weighs]


def _stem_and_load(part: Position) -> tuple[list[Stone], Position]:
    """The neutral row on which all else stands, if any, and all else set on the ground."""
    walk = walk_of(part)
    stem, top = [], GROUND
    for index in walk.order:
        carries_all = walk.bridge[index] and walk.last[index] == len(walk.order)
        if not carries_all or part.stones[index].color is not Color.NEUTRAL:
            break
        stem.append(part.stones[index])
        top = walk.top[index]
    above = sorted(walk.order[len(stem) :])
    return stem, _grounded([part.stones[index] for index in above], {top})


def _grounded(stones: Iterable[Stone], joints: Container[int]) -> Position:
    """These stones, with `joints` as the ground."""

    def lowered(stone: Stone) -> Stone:
        one, other = stone.ends
        ends = GROUND if one in joints else one, GROUND if other in joints else other
        return stone if ends == stone.ends else Stone(stone.name, stone.color, ends)

    return unchecked_position(map(lowered, stones))
