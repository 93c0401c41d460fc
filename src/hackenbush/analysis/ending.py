"""The end of a game in which only counting is left."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from hackenbush.rules import GROUND, Game, Player, Position, Stone, has_neutral


def counted_ending(game: Game) -> list[Stone]:
    """Return the game's remaining moves if they are only counting, and else none.

    That is so when no stone is neutral, and each stone's own colour joins it to the ground. Neither
    side can then ever bring down a stone of the other, so a best move takes one stone alone. A game
    that started so is about just that, and is left to be played.
    """
    stocks = _stocks(game.position)
    if stocks is None or _stocks(game.start) is not None:
        return []
    mine = stocks[game.to_move]
    theirs = stocks[game.to_move.opponent]
    moves = list(chain.from_iterable(zip(mine, theirs, strict=False)))
    if len(mine) > len(theirs):
        moves.append(mine[len(theirs)])
    return moves


def _stocks(position: Position) -> dict[Player, list[Stone]] | None:
    """Return each side's stones in an order in which none falls. None unless all are safe."""
    if has_neutral(position):
        return None
    stocks = {player: _from_the_ground(position.moves(player))[::-1] for player in Player}
    return stocks if sum(map(len, stocks.values())) == len(position.stones) else None


def _from_the_ground(stones: Sequence[Stone]) -> list[Stone]:
    """List those of `stones` that stand without any others, each after those that hold it up."""
    around = defaultdict(list)
    for stone in stones:
        for joint in stone.ends:
            around[joint].append(stone)
    standing: dict[Stone, None] = {}
    joints = [GROUND]
    for joint in joints:
        for stone in around.pop(joint, ()):
            standing[stone] = None
            joints += stone.ends
    return list(standing)
