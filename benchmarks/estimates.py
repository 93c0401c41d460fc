"""How often the app's estimate has the winner right: python benchmarks/estimates.py [GAMES]

The network plays itself on fresh grids. As a game passes each size, the estimate is set against the
game's winner, and at the sizes that the solver can reach, against the proved one. It also times
the making of a grid, and fails if one takes a second.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from time import process_time

from hackenbush import Outcome, OutOfTimeError, Player, Position, fair_position, outcome
from hackenbush.positions.grids import GRID_KINDS
from hackenbush_strategies.neural.search import estimate

SIZES = (64, 48, 36, 28)
MAX_PROVED = 36
SECONDS = 1.0
SURE = 0.8


def play(position: Position, player: Player) -> Iterator[tuple[Position, Player, float]]:
    """Yield each position of a game, with who is to move and their estimated chance."""
    while True:
        chance, moves = estimate(position, player)
        yield position, player, chance
        if not moves:
            return
        position = position.play(moves[0])
        player = player.opponent


def print_row(label: str, pairs: list[tuple[float, bool]]) -> None:
    right = [(chance > 0.5) == won for chance, won in pairs]
    sure = [(chance > 0.5) == won for chance, won in pairs if max(chance, 1 - chance) >= SURE]
    print(f"| {label} | {sum(right)} of {len(right)} | {sum(sure)} of {len(sure)} |", flush=True)


def main(games: int) -> None:
    print(f"| Kind | Stones | Against | Right | When {SURE:.0%} sure |\n" + "|---" * 5 + "|")
    slowest = 0.0
    for kind in GRID_KINDS:
        found = defaultdict(list)
        for seed in range(games):
            started = process_time()
            start = fair_position(kind, 64, seed)
            slowest = max(slowest, process_time() - started)
            plies = list(play(start, list(Player)[seed % 2]))
            _, loser, _ = plies[-1]
            for size in SIZES:
                position, player, chance = next(p for p in plies if len(p[0].stones) <= size)
                found[size, "the game"].append((chance, player is not loser))
                if size > MAX_PROVED:
                    continue
                try:
                    winner = outcome(position, seconds=SECONDS)
                except OutOfTimeError:
                    continue
                wins = winner in (Outcome(player.value), Outcome.FIRST)
                found[size, "proof"].append((chance, wins))
        for (size, against), pairs in found.items():
            print_row(f"{kind} | {size} | {against}", pairs)
    print(f"\nThe slowest grid took {slowest:.2f} s.")
    if slowest >= 1:
        sys.exit("That is too slow.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
