"""Rules of thumb, which must not solve the puzzles that the scripts here make.

A ranking gives each of the player's moves a merit, in name order. A rule picks by lot among the
moves at some places of a ranking, such as the best.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from math import inf
from random import Random

from hackenbush import Choice, Color, Player, Position, Stone, Strategy, Turn, move_eigenvalues
from hackenbush.rules import GROUND
from hackenbush_strategies.climber import climb
from hackenbush_strategies.forester import tree_worth
from hackenbush_strategies.halver import row_costs

Ranking = Callable[[Position, Player], Sequence[float]]
Picks = list[float]
"""The chance that a rule picks each move."""

BEST = slice(1)
WORST = slice(-1, None)


def by_lot(position: Position, player: Player) -> list[float]:
    return [0 for _ in position.moves(player)]


def by_name(position: Position, player: Player) -> list[float]:
    return list(range(len(position.moves(player))))


def by_height(position: Position, player: Player) -> list[float]:
    heights = {step.stone: step.height for step in climb(position)}
    return [heights[stone] for stone in position.moves(player)]


def by_distance(position: Position, player: Player) -> list[float]:
    """Rank by how far both ends are from the ground, which is how `exact` guesses."""
    distances = _distances(position, lambda stone: 1)
    return [sum(distances[end] for end in stone.ends) for stone in position.moves(player)]


def by_exposure(position: Position, player: Player) -> list[float]:
    """Rank by the fewest stones on a way to the ground that the opponent may take."""
    theirs = set(position.moves(player.opponent))
    distances = _distances(position, theirs.__contains__)
    return [min(distances[end] for end in stone.ends) for stone in position.moves(player)]


def by_falling(position: Position, player: Player) -> list[float]:
    return [len(position.falls(stone)) for stone in position.moves(player)]


def by_count(position: Position, player: Player) -> list[float]:
    sign = 1 if player is Player.WHITE else -1
    return [sign * count for count in move_eigenvalues(position, player).values()]


def by_neutral(position: Position, player: Player) -> list[float]:
    return [stone.color is Color.NEUTRAL for stone in position.moves(player)]


def by_rule_for_rows(position: Position, player: Player) -> list[float]:
    """Rank as `halver` does."""
    costs = row_costs(position, player)
    return [-costs[stone] for stone in position.moves(player)]


def by_rule_for_trees(position: Position, player: Player) -> list[float]:
    """Rank as `forester` does, which leaves ties to the rule for rows."""
    worths = [tree_worth(position.play(stone), player) for stone in position.moves(player)]
    merits = list(zip(worths, by_rule_for_rows(position, player), strict=True))
    return [sorted(merits).index(merit) for merit in merits]


def picks(merits: Sequence[float], places: slice) -> Picks:
    """Return the picks among those places of a ranking, best first. Equal moves share theirs."""
    chosen = sorted(merits, reverse=True)[places]
    return [chosen.count(merit) / len(chosen) / merits.count(merit) for merit in merits]


def choice_of(strategy: Strategy, position: Position, player: Player, seed: int) -> Stone:
    """Return a strategy's move, with no limit on its time."""
    turn = Turn(position, player, position.moves(player), position, (), Random(seed), inf)
    choice = strategy.choose(turn)
    assert isinstance(choice, Choice)
    return choice.stone


def success(rule: Picks, moves: Sequence[Stone], wins: Collection[Stone]) -> float:
    """Return the chance that a rule picks one of `wins`."""
    return sum(chance for chance, stone in zip(rule, moves, strict=True) if stone in wins)


def _distances(position: Position, length: Callable[[Stone], int]) -> dict[int, float]:
    """Return the length of each joint's shortest way to the ground."""
    distances: defaultdict[int, float] = defaultdict(lambda: inf, {GROUND: 0})
    changed = True
    while changed:
        changed = False
        for stone in position.stones:
            near, far = sorted(stone.ends, key=distances.__getitem__)
            if distances[near] + length(stone) < distances[far]:
                distances[far] = distances[near] + length(stone)
                changed = True
    return distances
