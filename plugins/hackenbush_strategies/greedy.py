"""`greedy`: count the stones, and make the move that leaves the best count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hackenbush import Choice, Color, Stone, Strategy, Turn, hookimpl

BEST_COUNT = "This leaves my best count of stones: {score}."

GROUND = 0
PAIR_DISCOUNT = 1.5  # A row of just two own stones scores 1/2 instead of 2.
CROWDED = 4  # With more stone ends than this at a joint, no one move can leave just a pair there.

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
            for pair, others in pairs(stones, touching, points):
                if not others:
                    score -= PAIR_DISCOUNT
                    for index in pair:
                        costs[index] -= PAIR_DISCOUNT  # Either move breaks the pair up.
                elif len(others) == 1:
                    costs[others.pop()] += PAIR_DISCOUNT  # This move leaves the pair alone.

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
    climb: list[tuple[int, int, int]] = []  # A joint, the stone to it, and the joint below.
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


def pairs(
    stones: Sequence[Stone], touching: Touching, points: list[int]
) -> Iterator[tuple[set[int], set[int]]]:
    """Own stones that stand one on the other on the ground, and the stones that touch them."""
    for lower in touching[GROUND]:
        middle = sum(stones[lower].ends)
        if points[lower] < 1 or middle == GROUND or len(touching[middle]) > CROWDED:
            continue
        for upper in touching[middle]:
            top = sum(stones[upper].ends) - middle
            if points[upper] == 1 and top not in (GROUND, middle) and len(touching[top]) <= CROWDED:
                yield {lower, upper}, {*touching[middle], *touching[top]} - {lower, upper}


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Greedy]
