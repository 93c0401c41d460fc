"""`halver`: the rule for rows, used on every way up from the ground as if it were a row.

From the ground, each stone is worth 1 until the colour first changes. From there on, each is
worth half of the one below. That is exact for rows of two colours, and a guess for the rest.
"""

from fractions import Fraction

from hackenbush import Choice, Color, Player, Position, Stone, Strategy, Turn, hookimpl
from hackenbush_strategies.climber import GROUND, ONLY_MOVE, climb

WHOLE_STONE = "Nothing cheap is left, so I give up a whole stone."
COSTS = "By the rule for rows, this costs me only {cost} of a stone."
HALVES = "Stones halve in worth above a change of colour, which makes this move cheap."
AS_ROWS = "I count as if there were only rows, and then this looks cheapest."
GUESS = "I only know the rule for rows. Going by that, I lose least here."
NEUTRAL = "You could have taken this one too, so I took it first."

SIGN = {Color.WHITE: 1, Color.BLACK: -1, Color.NEUTRAL: 0}
MAX_STONES_FOR_FLOATS = 45  # With no more than these, a float holds every worth exactly.
TINY = 2.0**-MAX_STONES_FOR_FLOATS


class Halver(Strategy):
    """Knows the rule for rows, and treats everything as rows."""

    name = "halver"

    def choose(self, turn: Turn) -> Choice:
        costs = row_costs(turn.position, turn.player)
        cost = min(costs.values())
        stone = turn.rng.choice([stone for stone in costs if costs[stone] == cost])

        if len(turn.moves) == 1:
            comments = [ONLY_MOVE]
        elif stone.color is Color.NEUTRAL:
            comments = [NEUTRAL, GUESS]
        elif not (is_rows(turn.position) and is_countable(turn.position)):
            comments = [AS_ROWS, GUESS]
        elif cost < 1:
            comments = [COSTS.format(cost=Fraction(cost)), HALVES]
        else:
            comments = [WHOLE_STONE]
        return Choice(stone, turn.rng.choice(comments))


def row_costs(position: Position, player: Player) -> dict[Stone, float]:
    """Map each move to the worth of its stone and all that stands on it."""
    steps = climb(position)
    sizes: list[float] = []
    for stone, below, _ in steps:
        whole = below < 0 or (sizes[below] == 1 and steps[below].stone.color is stone.color)
        sizes.append(1 if whole else sizes[below] / 2)

    mine = SIGN[Color(player.value)]
    costs = {}
    above = [0.0] * (len(steps) + 1)  # The last entry, at index -1, is for the ground.
    for index in reversed(range(len(steps))):
        stone, below, height = steps[index]
        worth = SIGN[stone.color] * sizes[index] + above[index]
        above[below] += worth
        if SIGN[stone.color] != -mine:
            # Among costs too small for floats to tell apart, the highest stone is the best guess.
            unsure = len(steps) > MAX_STONES_FOR_FLOATS and abs(worth) < TINY
            costs[stone] = TINY / height if unsure else mine * worth
    return costs


def is_rows(position: Position) -> bool:
    """Tell whether the position has no cycle, and no stone carries two."""
    feet = [step.below for step in climb(position) if step.below >= 0]
    return is_trees(position) and len(set(feet)) == len(feet)


def is_trees(position: Position) -> bool:
    """Tell whether the position has no cycle."""
    joints = {joint for stone in position.stones for joint in stone.ends}
    return len(joints - {GROUND}) == len(position.stones)


def is_countable(position: Position) -> bool:
    """Tell whether the position is worth a number, and is small enough for exact floats."""
    stones = position.stones
    return len(stones) <= MAX_STONES_FOR_FLOATS and all(SIGN[stone.color] for stone in stones)


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Halver]
