"""`greedy`: count the stones, and make the move that leaves the best count."""

from collections import defaultdict
from dataclasses import dataclass, field

from hackenbush import Choice, Color, Player, Strategy, Turn, hookimpl, move_eigenvalues

BEST_COUNT = "This leaves my best count of stones: {score}."
PAIR_RULE = "Counts a row of just two own stones as 1/2 instead of 2."

GROUND = 0  # The joint that `Stone.ends` gives for the ground.
PAIR_PENALTY = 2 - 1 / 2


class Greedy(Strategy):
    """Counts stones: leaves as many of its own, and as few of yours, as it can."""

    name = "greedy"

    @dataclass(frozen=True)
    class Options:
        pair_rule: bool = field(default=True, metadata={"description": PAIR_RULE})

    def choose(self, turn: Turn) -> Choice:
        sign = 1 if turn.player is Player.WHITE else -1
        counts = move_eigenvalues(turn.position, turn.player)
        pairs, change = count_pairs(turn) if self.options.pair_rule else (0, {})
        scores = [
            sign * count - PAIR_PENALTY * (pairs + change.get(stone.name, 0))
            for stone, count in counts.items()
        ]
        best = scores.index(max(scores))  # Of equals, the first in name order.
        score = f"{scores[best]:.1f}".removesuffix(".0")
        return Choice(list(counts)[best], comment=BEST_COUNT.format(score=score))


def count_pairs(turn: Turn) -> tuple[int, dict[str, int]]:
    """Count the rows of just two own stones, and how taking each stone changes that."""
    mine = Color(turn.player.value)
    touching = defaultdict(list)
    for stone in turn.position.stones:
        touching[stone.ends[0]].append(stone)
        touching[stone.ends[1]].append(stone)
    pairs = 0
    change = {}
    for lower in touching[GROUND]:
        middle = sum(lower.ends)
        if lower.color is not mine or middle == GROUND or len(touching[middle]) > 4:
            continue  # With more ends at a joint, no one move could leave only a pair there.
        for upper in touching[middle]:
            top = sum(upper.ends) - middle
            if upper.color is mine and top not in (GROUND, middle) and len(touching[top]) <= 4:
                names = {stone.name for stone in touching[middle] + touching[top]}
                if len(names) == 2:  # A pair already, and taking either stone breaks it.
                    pairs += 1
                    change[lower.name] = -1
                    change[upper.name] = -1
                elif len(names) == 3:  # Taking the third stone leaves a pair.
                    (third,) = names - {lower.name, upper.name}
                    change[third] = change.get(third, 0) + 1
    return pairs, change


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Greedy]
