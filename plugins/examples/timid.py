"""A whole plugin, with one option. Try it: hackenbush-tui --plugin timid.py --white timid"""

from dataclasses import dataclass, field

from hackenbush import Stone, Strategy, Turn, hookimpl


class Timid(Strategy):
    """Takes the stone that brings the fewest others down."""

    name = "timid"

    @dataclass(frozen=True)
    class Options:
        shuffle: bool = field(default=False, metadata={"description": "Settles ties by chance."})

    def choose(self, turn: Turn) -> Stone:
        moves = list(turn.moves)
        if self.options.shuffle:
            turn.rng.shuffle(moves)
        return min(moves, key=lambda stone: len(turn.position.falls(stone)))


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Timid]
