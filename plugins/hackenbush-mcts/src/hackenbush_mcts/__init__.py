"""`mcts`: a Monte Carlo tree search, which needs only the rules."""

from dataclasses import dataclass, field

from hackenbush import Choice, Player, Strategy, Turn, hookimpl
from hackenbush_mcts.board import Bitboard
from hackenbush_mcts.search import TreeSearch

# The tables of a board grow with the square of its stones.
_MAX_STONES = 5000


class MonteCarlo(Strategy):
    """Plays many quick games in its head, and makes the move that did best in them."""

    name = "mcts"

    @dataclass(frozen=True)
    class Options:
        playouts: int = field(
            default=1000, metadata={"description": "The most games that it plays out for one move."}
        )
        exploration: float = field(
            default=0.7, metadata={"description": "Higher spreads the playouts more evenly."}
        )
        time_share: float = field(
            default=0.8, metadata={"description": "The share of its time that it may use."}
        )

        def __post_init__(self) -> None:
            if self.playouts < 1:
                raise ValueError("playouts must be at least 1")
            if not self.exploration >= 0:
                raise ValueError("exploration must not be negative")
            if not 0 < self.time_share <= 1:
                raise ValueError("time_share must be above 0 and at most 1")

    options: Options

    def choose(self, turn: Turn) -> Choice:
        if len(turn.moves) == 1:
            return Choice(turn.moves[0], "It is my only move.")
        if len(turn.position.stones) > _MAX_STONES:
            return Choice(turn.moves[-1], "This board is too large to search.")
        reserve = turn.time_left() * (1 - self.options.time_share)
        side = int(turn.player is Player.BLACK)
        search = TreeSearch(Bitboard(turn.position), side, turn.rng, self.options.exploration)
        search.step()
        while (
            search.root.visits < self.options.playouts
            and search.root.won is None
            and turn.time_left() > reserve
        ):
            search.step()

        best = search.best()
        stone = turn.position.stones[best.move]
        if best.won is not None:
            return Choice(stone, "I see a forced win." if best.won else "Every move of mine loses.")
        return Choice(stone, f"It won {best.wins} of its {best.visits} playouts.")


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [MonteCarlo]
