"""`exact`: ask the solver."""

from dataclasses import dataclass

from hackenbush import Choice, OutOfTimeError, Player, Strategy, Turn, hookimpl, move_values

SLIPPED = "I moved at random."
WINNING = "This wins, however you reply."
LOSING = "I lose against best play, so I give up as little as I can."
GUESS = "I ran out of time to prove a move, so this is a guess."


class Exact(Strategy):
    """Plays perfectly, and sets traps when it is lost."""

    name = "exact"

    @dataclass(frozen=True)
    class Options:
        slip: float = 0.0

        def __post_init__(self) -> None:
            if not 0 <= self.slip <= 1:
                raise ValueError(f"slip is a chance, from 0 to 1, not {self.slip}")

    def choose(self, turn: Turn) -> Choice:
        if turn.rng.random() < self.options.slip:
            return Choice(turn.rng.choice(turn.moves), comment=SLIPPED)
        try:
            values = move_values(turn.position, turn.player, seconds=turn.time_left() * 0.8)
        except OutOfTimeError:
            return Choice(turn.moves[-1], comment=GUESS)
        if turn.player is Player.BLACK:
            values = {stone: -value for stone, value in values.items()}
        wins = [stone for stone in values if values[stone] >= 0]
        best = max(wins or values, key=values.__getitem__)
        return Choice(best, comment=WINNING if wins else LOSING)


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Exact]
