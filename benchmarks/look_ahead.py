"""The figures that end the tutorial: python benchmarks/look_ahead.py

This file is also the plugin that it measures. Its strategies use the tutorial's rule for rows on
every part, whatever its shape, after looking one move ahead or three.
"""

import json
import subprocess
import sys
from math import inf

from hackenbush import Color, Strategy, hookimpl

KINDS = ("rows", "trees", "graphs", "neutral")
GAMES = 200


def worth(position, player):
    total = 0
    for part in position.parts:
        step, changed = 1, False
        for stone in part.stones:
            changed = changed or stone.color is not part.stones[0].color
            if changed:
                step /= 2
            if stone.color is not Color.NEUTRAL:
                total += step if stone.color.value == player.value else -step
    return total


def search(position, player, depth, low=-inf, high=inf):
    """Return the position's worth to the player to move, by negamax with alpha-beta pruning."""
    moves = position.moves(player)
    if not moves:
        return -inf
    if not depth:
        return worth(position, player)
    for stone in moves:
        low = max(low, -search(position.play(stone), player.opponent, depth - 1, -high, -low))
        if low >= high:
            break
    return low


class DepthOne(Strategy):
    """The rule for rows alone."""

    name, depth = "depth-1", 1

    def choose(self, turn):
        def left_by(stone):
            return -search(turn.position.play(stone), turn.player.opponent, self.depth - 1)

        return max(turn.moves, key=left_by)


class DepthThree(DepthOne):
    """The rule for rows, after every move, reply and second move."""

    name, depth = "depth-3", 3


@hookimpl
def hackenbush_strategies():
    return [DepthOne, DepthThree]


def run(*words):
    command = [sys.executable, "-m", "hackenbush", *words, "--plugin", __file__, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main():
    for name in (DepthOne.name, DepthThree.name):
        print(f"{name}: rated {run('exam', name)[0]['rating']}")
        for kind in KINDS:
            report = run("arena", name, "exact", "--kind", kind, "--games", str(GAMES))
            (own,) = (standing for standing in report["standings"] if standing["name"] == name)
            low, high = own["interval"]
            print(f"  {kind:8} wins {own['score']:.1%} against exact ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main()
