"""`greedy`: count the stones, and keep the count as high as it will stay."""

from collections import defaultdict
from dataclasses import dataclass

from hackenbush import Choice, Color, Position, Stone, Strategy, Turn, hookimpl

BEST_COUNT = "This leaves my best count of stones: {score}."

GROUND = 0
PAIR_DISCOUNT = 1.5  # A row of two own stones scores 1/2 instead of 2.


class Greedy(Strategy):
    """Counts stones: leaves as many of its own, and as few of yours, as it can."""

    name = "greedy"

    @dataclass(frozen=True)
    class Options:
        pair_rule: bool = True

    def choose(self, turn: Turn) -> Choice:
        position, mine = turn.position, Color(turn.player.value)
        points = {
            stone: 1 if stone.color is mine else 0 if stone.color is Color.NEUTRAL else -1
            for stone in position.stones
        }
        now = sum(points.values())
        lost = points_lost(position, points)
        scores: dict[Stone, float] = {stone: now - lost[stone] for stone in turn.moves}

        pairs = 0
        if self.options.pair_rule:
            for row in rows_starting_with_two(position, mine):
                if len(row) == 2:
                    pairs += 1
                    scores[row[0]] += PAIR_DISCOUNT  # Either move breaks the pair up.
                    scores[row[1]] += PAIR_DISCOUNT
                elif row[2] in scores:
                    scores[row[2]] -= PAIR_DISCOUNT  # This move leaves a new pair.

        best = max(scores, key=scores.__getitem__)  # Of equals, the first in name order.
        score = scores[best] - pairs * PAIR_DISCOUNT
        return Choice(best, comment=BEST_COUNT.format(score=f"{score:+.1f}".removesuffix(".0")))


def points_lost(position: Position, points: dict[Stone, int]) -> dict[Stone, int]:
    """For each stone, the points of all that falls with it.

    Asking `position.falls` about every stone of a long row would go over the row again and again.
    So we prune from the tips instead, handing each branch's total down to the joint below it.
    """
    touching = stones_by_joint(position)
    carried: defaultdict[int, int] = defaultdict(int)
    lost = {}
    for joint in list(touching):
        while joint != GROUND and len(touching[joint]) == 1:
            stone = touching[joint].pop()
            below = sum(stone.ends) - joint
            if below == joint:
                break
            lost[stone] = points[stone] + carried[joint]
            carried[below] += lost[stone]
            touching[below].remove(stone)
            joint = below
    # What cannot be pruned lies on a cycle, or holds one up.
    for stone in points.keys() - lost.keys():
        lost[stone] = sum(points[fallen] for fallen in position.falls(stone))
    return lost


def rows_starting_with_two(position: Position, color: Color) -> list[list[Stone]]:
    """The parts that are rows and begin with two stones of `color`, each from the ground up."""
    touching = stones_by_joint(position)
    rows = []
    for first in touching[GROUND]:
        row, joint = [first], sum(first.ends)
        while joint != GROUND and len(touching[joint]) == 2:
            (above,) = touching[joint] - {row[-1]}
            row.append(above)
            joint = sum(above.ends) - joint
        is_row = joint != GROUND and len(touching[joint]) == 1
        if is_row and len(row) > 1 and row[0].color is row[1].color is color:
            rows.append(row)
    return rows


def stones_by_joint(position: Position) -> defaultdict[int, set[Stone]]:
    touching = defaultdict(set)
    for stone in position.stones:
        for joint in stone.ends:
            touching[joint].add(stone)
    return touching


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Greedy]
