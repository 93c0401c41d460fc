"""`climber`: a high stone may soon fall anyway, so use it while it is there."""

from collections import defaultdict
from typing import NamedTuple

from hackenbush import Choice, Position, Stone, Strategy, Turn, hookimpl

ONLY_MOVE = "It is my only move."
ON_THE_GROUND = "All that I can take is on the ground, so I just picked one."
BRINGS_DOWN = "This was as high as I could reach, and it brings down {count} more."
ONE_OF_SEVERAL = "I could reach {count} stones this high, and picked one."
HIGHEST = "I climbed as high as I could, to level {height}."
SAVES_LOW = "I take the high stones first, and save the low ones for later."

GROUND = 0  # The joint that `Stone.ends` gives for the ground.


class Step(NamedTuple):
    """A stone, as it is met on the shortest way up from the ground."""

    stone: Stone
    below: int
    """The index of the step that leads to this one, or -1 on the ground."""
    height: int


class Climber(Strategy):
    """Takes its highest stone, whatever stands around it."""

    name = "climber"

    def choose(self, turn: Turn) -> Choice:
        heights = {step.stone: step.height for step in climb(turn.position)}
        height = max(heights[stone] for stone in turn.moves)
        highest = [stone for stone in turn.moves if heights[stone] == height]
        stone = turn.rng.choice(highest)

        if len(turn.moves) == 1:
            return Choice(stone, ONLY_MOVE)
        if height == 1:
            return Choice(stone, ON_THE_GROUND)
        comments = [HIGHEST.format(height=height), SAVES_LOW]
        if len(highest) > 1:
            comments[0] = ONE_OF_SEVERAL.format(count=len(highest))
        others_falling = len(turn.position.falls(stone)) - 1
        if others_falling:
            comments.append(BRINGS_DOWN.format(count=others_falling))
        return Choice(stone, turn.rng.choice(comments))


def climb(position: Position) -> list[Step]:
    """List the stones from the lowest to the highest.

    This sees every position as trees: a stone that closes a cycle hangs from its lower end.
    """
    touching = defaultdict(list)
    for stone in position.stones:
        touching[stone.ends[0]].append(stone)
        touching[stone.ends[1]].append(stone)
    steps: list[Step] = []
    queue = [(GROUND, -1, 1)]
    reached = {GROUND}
    met = set()
    for joint, below, height in queue:
        for stone in touching[joint]:
            if stone.name in met:
                continue
            met.add(stone.name)
            top = sum(stone.ends) - joint
            if top not in reached:
                reached.add(top)
                queue.append((top, len(steps), height + 1))
            steps.append(Step(stone, below, height))
    return steps


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Climber]
