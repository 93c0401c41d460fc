"""`neural`: prove what there is time to prove, and otherwise trust a graph network."""

from dataclasses import dataclass, field

from hackenbush import Choice, Outcome, OutOfTimeError, Stone, Strategy, Turn, hookimpl, outcome
from hackenbush_strategies import exact

ESTIMATE = "This is an estimate: my network gives me a chance of {percent}%."
TOO_LARGE = "This is too large for my network, so I take a high stone as a guess."
SOLVER = "Whether it asks the solver. If not, it plays by its network alone."


class Neural(Strategy):
    """Proves what it can, and otherwise trusts a network that learned from its own games."""

    name = "neural"

    @dataclass(frozen=True)
    class Options:
        solver: bool = field(default=True, metadata={"description": SOLVER})

    def setup(self) -> None:
        # Imported here, so that listing the opponents does not load NumPy.
        from hackenbush_strategies.neural import network, search

        network.trained_network()
        self.search = search

    def choose(self, turn: Turn) -> Choice:
        is_too_large = len(turn.position.stones) > self.search.MAX_STONES
        if not self.options.solver:
            if is_too_large:
                return Choice(exact.farthest_first(turn)[0], comment=TOO_LARGE)
            moves, comment = self.by_network(turn, 0.9)
            return Choice(moves[0], comment=comment)

        perfect = exact.with_values(turn)
        if perfect:
            return perfect
        if is_too_large:
            return exact.by_winner(turn)
        moves, comment = self.by_network(turn, 0.5)
        return first_unrefuted(turn, moves, comment)

    def by_network(self, turn: Turn, share: float) -> tuple[tuple[Stone, ...], str]:
        """Search for that share of the time left. Return the moves, best first, and a comment."""
        kept = turn.time_left() - exact.time_for(turn, share)
        chance, moves = self.search.estimate(
            turn.position, turn.player, has_time=lambda: turn.time_left() > kept
        )
        percent = min(max(round(100 * chance), 1), 99)
        return moves, ESTIMATE.format(percent=percent)


def first_unrefuted(turn: Turn, moves: tuple[Stone, ...], unproved: str) -> Choice:
    """Choose the first of `moves` that the solver does not show to lose."""
    winning = (Outcome(turn.player.value), Outcome.SECOND)
    for stone in moves:
        try:
            winner = outcome(turn.position.play(stone), seconds=exact.time_for(turn, 0.9))
        except OutOfTimeError:
            return Choice(stone, comment=unproved)
        if winner in winning:
            return Choice(stone, comment=exact.PROVED_WIN)
    return Choice(moves[0], comment=exact.LOST)


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Neural]
