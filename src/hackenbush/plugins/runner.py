"""The interface of a running bot, and the loop that plays a game between two."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import StrategyInfo, missing_kind
from hackenbush.plugins.errors import FaultError, StrategyError, blame
from hackenbush.rules import Game, Player, Position, Stone


class MoveReply(NamedTuple):
    """A bot's legal move, its comment, and the time that it took."""

    stone: Stone
    comment: str = ""
    seconds: float = 0


class Fault(NamedTuple):
    """The failure of the bot that played one side of a game."""

    player: Player
    error: StrategyError


class StrategyRunner(ABC):
    """Runs one bot, a game at a time. Calls block, and raise `StrategyError` or `OptionError`."""

    def __init__(self, bot: BotConfig) -> None:
        self.bot = bot
        self.ignored_quit = False
        """Whether the bot is an engine that had to be killed at the end of its last game."""

    @abstractmethod
    def load(self) -> StrategyInfo:
        """Import the strategy and check its options, unless that is done."""

    @abstractmethod
    def new_game(self, seed: int | None) -> None:
        """Drop the strategy's instance, so that the next game gets a new one."""

    @abstractmethod
    def setup(self) -> None:
        """Make the instance and run its `setup`, unless that is done."""

    @abstractmethod
    def choose(self, game: Game) -> MoveReply:
        """Return a move for the player to move, who must have one."""

    @abstractmethod
    def game_over(self, won: bool) -> None:
        """Tell the instance the result, if there is an instance."""

    @abstractmethod
    def end_game(self) -> None:
        """Be done with the instance, with or without a result. An engine's process ends here."""

    def close(self) -> None:  # noqa: B027
        """Stop the worker process, if there is one. The next call starts a fresh one."""

    def choose_first(self, position: Position, player: Player, seed: int | None) -> MoveReply:
        """Return the first move of a new game that starts at `position`."""
        self.new_game(seed)
        try:
            return self.choose(Game(position, player))
        finally:
            self.end_game()

    def _require_playable(self, position: Position) -> None:
        kind = missing_kind(self.load().plays, position)
        if kind == "neutral":
            fault = FaultError("it does not play positions with neutral stones.")
        elif kind == "graphs":
            fault = FaultError("it does not play graphs, and this position has a cycle.")
        elif kind == "trees":
            fault = FaultError("it plays only rows, and this position has branches.")
        else:
            return
        raise blame(self.bot.name, fault)


def play_to_end(
    game: Game,
    runners: Mapping[Player, StrategyRunner],
    seed: int,
    on_move: Callable[[MoveReply], None] = lambda reply: None,
) -> list[Fault]:
    """Play `game` between two bots, tell them the result, and return their faults.

    A fault before the end stops the game. Neither bot is then told a result, since a forfeit has
    nothing to teach one that learns. However it ends, no engine is left running.
    """
    try:
        return _play(game, runners, seed, on_move)
    finally:
        for runner in runners.values():
            runner.end_game()


def _play(
    game: Game,
    runners: Mapping[Player, StrategyRunner],
    seed: int,
    on_move: Callable[[MoveReply], None],
) -> list[Fault]:
    try:
        for player in (game.first, game.first.opponent):
            runners[player].new_game(seed)
            runners[player].setup()
        while (winner := game.winner) is None:
            runner = runners[player := game.to_move]
            reply = runner.choose(game)
            game.play(reply.stone, runner.bot.name, reply.comment)
            on_move(reply)
    except StrategyError as error:
        return [Fault(player, error)]

    faults = []
    for player in (winner.opponent, winner):
        try:
            runners[player].game_over(player is winner)
        except StrategyError as error:
            faults.append(Fault(player, error))
    return faults
