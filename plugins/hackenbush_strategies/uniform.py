"""`random`: the baseline that every other strategy should beat."""

from hackenbush import Choice, Strategy, Turn, hookimpl

ONLY_MOVE = "It is my only move."
AT_RANDOM = "I picked one of {count} moves at random."


class Uniform(Strategy):
    """Takes any of its stones, each with the same chance."""

    name = "random"

    def choose(self, turn: Turn) -> Choice:
        count = len(turn.moves)
        comment = ONLY_MOVE if count == 1 else AT_RANDOM.format(count=count)
        # `turn.rng` rather than the `random` module, so that a seed repeats the game.
        return Choice(turn.rng.choice(turn.moves), comment=comment)


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Uniform]
