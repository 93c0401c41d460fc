"""`greedy`: count the stones, and make the move that leaves the best count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hackenbush import Choice, Color, Stone, Strategy, Turn, hookimpl

BEST_COUNT = "This leaves my best count of stones: {score}."

GROUND = 0
PAIR_DISCOUNT = 1.5  # A row of just two own stones scores 1/2 instead of 2.

# In this file a stone goes by its index in `position.stones`.
Touching = dict[int, list[int]]


class Greedy(Strategy):
    """Counts stones: leaves as many of its own, and as few of yours, as it can."""

    name = "greedy"

    @dataclass(frozen=True)
    class Options:
        pair_rule: bool = True

    def choose(self, turn: Turn) -> Choice:
        stones = turn.position.stones
        mine, theirs = Color(turn.player.value), Color(turn.player.opponent.value)
        points = [1 if s.color is mine else -1 if s.color is theirs else 0 for s in stones]
        touching: Touching = defaultdict(list)
        for index, stone in enumerate(stones):
            for joint in stone.ends:
                touching[joint].append(index)

        score: float = sum(points)
        costs: list[float] = list(points_lost(stones, touching, points))
        if self.options.pair_rule:
            for row in rows(stones, touching):
                if len(row) == 2 and points[row[0]] == points[row[1]] == 1:
                    score -= PAIR_DISCOUNT
                    costs[row[0]] -= PAIR_DISCOUNT  # Either move breaks the pair up.
                    costs[row[1]] -= PAIR_DISCOUNT
                elif len(row) > 2 and points[row[0]] == points[row[1]] == 1:
                    costs[row[2]] += PAIR_DISCOUNT  # This move leaves a pair.

        moves = [index for index, point in enumerate(points) if point >= 0]
        best = min(moves, key=costs.__getitem__)  # Of equals, the first in name order.
        left = f"{score - costs[best]:.1f}".removesuffix(".0")
        return Choice(stones[best], comment=BEST_COUNT.format(score=left))


def points_lost(stones: Sequence[Stone], touching: Touching, points: list[int]) -> list[int]:
    """For each stone, the points of all that falls with it.

    Adding up `position.falls(stone)` gives the same, but goes over a long row again and again.
    This climbs once, depth first, and hands the totals down.
    """
    reached: dict[int, int] = {}
    climb = []
    waiting = [(GROUND, -1, GROUND)]
    while waiting:
        joint, _, _ = step = waiting.pop()
        if joint not in reached:
            reached[joint] = len(climb)
            climb.append(step)
            for index in touching[joint]:
                one, other = stones[index].ends
                waiting.append((one + other - joint, index, joint))

    # At and above each joint: the points, and the number of stones that lead down from there.
    carried, ways_down = [0] * len(climb), [0] * len(climb)
    for stone, point in zip(stones, points, strict=True):
        lower, upper = reached[stone.ends[0]], reached[stone.ends[1]]
        if lower > upper:
            lower, upper = upper, lower
        carried[upper] += point
        ways_down[upper] += 1
        ways_down[lower] -= 1

    lost = points.copy()
    for place in range(len(climb) - 1, 0, -1):
        _, index, below = climb[place]
        if ways_down[place] == 1:
            lost[index] = carried[place]
        carried[reached[below]] += carried[place]
        ways_down[reached[below]] += ways_down[place]
    return lost


def rows(stones: Sequence[Stone], touching: Touching) -> Iterator[list[int]]:
    """The parts that are rows, each from the ground up."""
    for first in touching[GROUND]:
        row, joint = [first], sum(stones[first].ends)
        while joint != GROUND and len(touching[joint]) == 2:
            one, other = touching[joint]
            row.append(other if one == row[-1] else one)
            joint = sum(stones[row[-1]].ends) - joint
        if joint != GROUND and len(touching[joint]) == 1:
            yield row


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Greedy]
