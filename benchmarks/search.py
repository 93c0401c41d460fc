"""What a table costs a search, as ratios in one run: python benchmarks/search.py

Each walk visits every position within four moves. With a table for each depth, it looks each one up
and stores it if it is new, but goes on even after a hit. So a ratio is all cost and no gain.
"""

import sys
import time
from collections.abc import Callable
from random import Random

from hackenbush import Player, Position, built_in, parse, random_position

DEPTH = 4
REPEATS = 5


def grid() -> Position:
    """Six columns of three stones, and twelve beams that join them."""
    columns = [(0 if joint < 7 else joint - 6, joint) for joint in range(1, 19)]
    beams = [(joint, joint + 1) for joint in range(1, 15) if joint % 6]
    colors = Random(1).sample(["white", "black"] * 15, 30)
    return Position.from_edges((*e, c) for e, c in zip(columns + beams, colors, strict=True))


# Each case, and the most that a table by `key` may cost. A part with a cycle has no target.
CASES = {
    "classic": (built_in("classic"), 3),
    "random trees": (random_position("trees", 30, 1), 3),
    "one tree": (parse("ox(ox(xo(o;xx);ox(x;oo));xo(ox(xo;o);x(oxox;xoxo)))"), 3),
    "random graphs": (random_position("graphs", 30, 1), None),
    "grid": (grid(), None),
}
POSITION_TARGET = 1.3


def walk(position: Position, player: Player, depth: int) -> None:
    if depth:
        for stone in position.moves(player):
            walk(position.play(stone), player.opponent, depth - 1)


def walk_by_position(position: Position, player: Player, depth: int, tables: list[dict]) -> None:
    if position not in tables[depth]:
        tables[depth][position] = depth
    if depth:
        for stone in position.moves(player):
            walk_by_position(position.play(stone), player.opponent, depth - 1, tables)


def walk_by_key(position: Position, player: Player, depth: int, tables: list[dict]) -> None:
    if position.key not in tables[depth]:
        tables[depth][position.key] = depth
    if depth:
        for stone in position.moves(player):
            walk_by_key(position.play(stone), player.opponent, depth - 1, tables)


def seconds(function: Callable[..., None], start: Position) -> float:
    tables = [] if function is walk else [[{} for _ in range(DEPTH + 1)]]
    # A new position, so that nothing is remembered from an earlier walk.
    position, began = Position(start.stones), time.process_time()
    function(position, Player.WHITE, DEPTH, *tables)
    return time.process_time() - began


def main() -> None:
    missed = []
    print("| Position | Stones | No table | By position | By `key` |\n|---|---|---|---|---|")
    for name, (start, key_target) in CASES.items():
        walks = walk, walk_by_position, walk_by_key
        runs = [[seconds(function, start) for function in walks] for _ in range(REPEATS)]
        bare, by_position, by_key = map(min, zip(*runs, strict=True))
        ratios = f"{by_position / bare:.2f}× | {by_key / bare:.2f}×"
        print(f"| {name} | {len(start.stones)} | {bare * 1000:.0f} ms | {ratios} |")
        if by_position > POSITION_TARGET * bare or (key_target and by_key > key_target * bare):
            missed.append(name)
    if missed:
        sys.exit(f"Missed a target: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
