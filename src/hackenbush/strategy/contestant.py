"""What a referee needs of a player, whether that is in a worker or in this process."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hackenbush.rules import Game, Move, Player, Position, Stone
from hackenbush.strategy.catalog import StrategyInfo, missing_kind
from hackenbush.strategy.errors import FaultError, blame
from hackenbush.strategy.opponent import Opponent

GRACE_SECONDS = 1.0


class Question(NamedTuple):
    """A game as it stood at one moment. The player to move has a stone to take."""

    start: Position
    first: Player
    played: Sequence[Move]
    position: Position

    @classmethod
    def of(cls, game: Game) -> "Question":
        return cls(game.start, game.first, game.played, game.position)


class Answer(NamedTuple):
    stone: Stone
    comment: str
    seconds: float


class Contestant(Protocol):
    """Its methods raise `StrategyError` or `OptionError`."""

    opponent: Opponent

    def load(self) -> StrategyInfo:
        """Import the strategy and check its options, unless that is done."""

    def new_game(self, seed: int | None) -> None:
        """From here on a new instance plays."""

    def sit(self) -> None:
        """Make the instance and run its `setup`, unless that is done."""

    def choose(self, question: Question) -> Answer: ...

    def game_over(self, won: bool) -> None:
        """Nothing happens unless there is an instance."""


def ask_once(
    contestant: Contestant, position: Position, player: Player, seed: int | None
) -> Answer:
    """The first move of a game that starts at `position`."""
    contestant.new_game(seed)
    return contestant.choose(Question(position, player, (), position))


def require_playable(contestant: Contestant, position: Position) -> None:
    kind = missing_kind(contestant.load().plays, position)
    if kind == "neutral":
        fault = FaultError("it does not play positions with neutral stones.")
    elif kind == "graphs":
        fault = FaultError("it does not play graphs, and this position has a cycle.")
    elif kind == "trees":
        fault = FaultError("it plays only rows, and this position has branches.")
    else:
        return
    raise blame(contestant.opponent.name, fault)


def too_slow(seconds: float) -> FaultError:
    return FaultError("it gave no move within its time limit of {seconds:g} s.", seconds=seconds)
