"""An alpha-beta search with a table. To make it stronger, write a better `estimate`.

Try it: hackenbush-tui arena alphabeta greedy --plugin alphabeta.py --kind trees
"""

from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from hackenbush import Choice, Player, Position, Stone, Strategy, Turn, eigenvalue, hookimpl


def estimate(position: Position, player: Player) -> float:
    """Guess how good the position is for `player`, by counting stones."""
    return eigenvalue(position) if player is Player.WHITE else -eigenvalue(position)


class Search:
    """One search, to one depth. A score is for the player to move: inf is a win, -inf a loss."""

    def __init__(self, turn: Turn, depth: int) -> None:
        self.turn = turn
        self.depth = depth
        # The least and the most that each position can score. Here the depth tells who is to move.
        self.tables: list[dict[Position, tuple[float, float]]] = [{} for _ in range(depth)]

    def best_move(self) -> Stone:
        turn = self.turn
        best = turn.moves[-1]
        alpha = -inf
        for stone in reversed(turn.moves):  # High stones are often best, so they come first.
            after = turn.position.play(stone)
            score = -self.score(after, turn.player.opponent, self.depth - 1, -inf, -alpha)
            if score > alpha:
                best = stone
                alpha = score
        return best

    def score(
        self, position: Position, player: Player, depth: int, alpha: float, beta: float
    ) -> float:
        """Return the score if it is between `alpha` and `beta`, and otherwise a bound on it."""
        if not self.turn.time_left():
            raise TimeoutError
        moves = position.moves(player)
        if not moves:
            return -inf
        if depth == 0:
            return estimate(position, player)
        table = self.tables[depth]
        least, most = table.get(position, (-inf, inf))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most

        best = -inf
        for stone in reversed(moves):
            after = position.play(stone)
            floor = max(alpha, best)
            best = max(best, -self.score(after, player.opponent, depth - 1, -beta, -floor))
            if best >= beta:
                break
        if best > alpha:
            least = best
        if best < beta:
            most = best
        table[position] = (least, most)
        return best


class AlphaBeta(Strategy):
    """Looks a few moves ahead, and counts the stones there."""

    name = "alphabeta"

    @dataclass(frozen=True)
    class Options:
        depth: int = field(default=4, metadata={"description": "The most moves to look ahead."})

    def choose(self, turn: Turn) -> Choice:
        choice = Choice(turn.moves[-1], "I did not look ahead.")
        with suppress(TimeoutError):  # Each search is deeper, and the last that finishes counts.
            for depth in range(1, min(self.options.depth, len(turn.position.stones)) + 1):
                choice = Choice(Search(turn, depth).best_move(), f"I searched to depth {depth}.")
        return choice


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [AlphaBeta]
