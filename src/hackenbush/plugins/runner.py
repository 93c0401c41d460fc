"""Running a bot: the interface, the runner for this process, and a game between two bots."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import inf
from pathlib import Path
from random import Random
from time import monotonic, perf_counter
from typing import NamedTuple, TypeVar, TypeVarTuple
from zlib import crc32

from hackenbush.messages import excerpt
from hackenbush.plugins import BotConfig
from hackenbush.plugins.catalog import Plugin, StrategyInfo, is_device_name, missing_kind
from hackenbush.plugins.errors import OptionError, StrategyError, blame, fault_of, too_slow
from hackenbush.plugins.options import describe, fill_options
from hackenbush.plugins.strategy import Choice, Strategy, Turn
from hackenbush.rules import Game, Player, Position, Stone, can_take

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# A bot is stopped when it has overrun its time by this much.
GRACE_SECONDS = 1.0

# An engine's time to end after `quit`. It gets longer after a result, which it may want to store.
QUIT_SECONDS = 0.3
QUIT_AFTER_RESULT_SECONDS = 2.0
# An engine's worker times the engine itself, so that a fault can show the last lines exchanged.
# The worker is therefore stopped this much later than another.
ENGINE_MARGIN_SECONDS = QUIT_AFTER_RESULT_SECONDS + 1

_MAX_COMMENT_LENGTH = 300


def load_seconds() -> float:
    """Return the time allowed for an import, and for `setup` and `game_over`."""
    try:
        seconds = float(os.environ.get("HACKENBUSH_LOAD_SECONDS", ""))
    except ValueError:
        seconds = 0
    return seconds if 0 < seconds < inf else 10.0


class MoveReply(NamedTuple):
    """A bot's legal move, its comment, and the time that it took."""

    stone: Stone
    comment: str = ""
    seconds: float = 0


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

    def data_name(self) -> str:
        """Return the name by which `data_folder` finds the bot's `data_dir`."""
        return self.bot.data_name or self.load().name

    def choose_first(self, position: Position, player: Player, seed: int | None) -> MoveReply:
        """Return the first move of a new game that starts at `position`."""
        self.new_game(seed)
        try:
            return self.choose(Game(position, player))
        finally:
            self.end_game()

    def _require_playable(self, position: Position) -> None:
        """Raise a fault if the strategy's `plays` does not cover `position`."""
        kind = missing_kind(self.load().plays, position)
        if kind == "neutral":
            fault = StrategyError("it does not play positions with {neutral} stones.")
        elif kind == "graphs":
            fault = StrategyError("it does not play graphs, and this position has a cycle.")
        elif kind == "trees":
            fault = StrategyError("it plays only rows, and this position has branches.")
        else:
            return
        raise blame(self.bot.name, fault)


class InProcessRunner(StrategyRunner):
    """Runs a bot in this process, where nothing can stop it. A worker, too, runs its bot with one.

    With `contain`, an exception in the strategy becomes a `StrategyError`, and without it comes
    through as it is. With `timed`, a move that a worker would have been killed for is a fault.
    """

    def __init__(
        self,
        strategy: type[Strategy],
        bot: BotConfig,
        data: Path,
        *,
        contain: bool = False,
        timed: bool = False,
    ) -> None:
        super().__init__(bot)
        self._strategy = strategy
        self._data_dir = data_folder(data, bot.data_name or strategy.name)
        self._contain = contain
        self._timed = timed
        self._info: StrategyInfo | None = None
        self._seed: int | None = None
        self._instance: Strategy | None = None

    def load(self) -> StrategyInfo:
        if not self._info:
            self._run(fill_options, self._strategy, self.bot.options, self.bot.name)
            self._info = self._run(describe, self._strategy, Plugin(self.bot.name))
        return self._info

    def new_game(self, seed: int | None) -> None:
        self.end_game()
        self._seed = seed

    def setup(self) -> None:
        if self._instance is None:
            self._instance = self._run(self._new_instance)

    def choose(self, game: Game) -> MoveReply:
        self._require_playable(game.position)
        self.setup()
        reply = self._run(self.ask, game)
        if self._timed and reply.seconds > self.bot.seconds + GRACE_SECONDS:
            raise blame(self.bot.name, too_slow(self.bot.seconds))
        return reply

    def ask(self, game: Game) -> MoveReply:
        """Ask the instance for its move, and check it. Whatever its code raises comes through."""
        assert self._instance is not None
        position = game.position
        player = game.to_move
        history = tuple([(move.player, move.stone) for move in game.played])
        began = perf_counter()
        seconds = self.bot.seconds
        deadline = monotonic() + seconds
        # The history is left out of the seed, so that `move` repeats what a game did.
        colors = "".join([stone.color._value_ for stone in position.stones])
        rng = Random(f"{self._seed} {player._value_} {colors}")
        moves = position.moves(player)
        turn = Turn(position, player, moves, game.start, history, rng, deadline, seconds)
        stone, comment = _check_answer(self._instance.choose(turn), position, player)
        return MoveReply(stone, comment, perf_counter() - began)

    def game_over(self, won: bool) -> None:
        if self._instance is not None:
            self._run(self._instance.game_over, won)

    def end_game(self) -> None:
        if self._instance is None:
            return
        # Not by `isinstance`, for which every worker would have to import the engines' code.
        connection = vars(self._instance).get("_engine_connection")
        self.ignored_quit = connection is not None and connection.quit()
        self._instance = None

    def _new_instance(self) -> Strategy:
        if self._seed is None:
            self._seed = Random().getrandbits(64)
        options = fill_options(self._strategy, self.bot.options, self.bot.name)
        instance = self._strategy()
        # Not by assignment, which a strategy that is a frozen dataclass would refuse.
        vars(instance).update(options=options, _data_dir=self._data_dir)
        instance.setup()
        return instance

    def _run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call code of the strategy's, and blame the bot for a fault."""
        try:
            return function(*arguments)
        except (OptionError, KeyboardInterrupt):
            raise
        except BaseException as error:
            if self._contain or isinstance(error, StrategyError):
                raise blame(self.bot.name, fault_of(error)) from error
            raise


def data_folder(root: Path, name: str) -> Path:
    """Return a strategy's folder, which is right inside `root` whatever its name holds."""
    safe = re.sub(r"[^\w-]", "_", name)[:40]
    # Newer versions of Windows let some of the devices' names through, so one may be in use.
    if safe == name and (not is_device_name(name) or os.path.isdir(root / name)):  # noqa: PTH112
        return root / name
    return root / f"{safe}-{crc32(ascii(name).encode()):08x}"


def _check_answer(answer: object, position: Position, player: Player) -> tuple[Stone, str]:
    """Return the stone of `position` that a strategy's answer means, and its comment made safe."""
    stone = answer
    comment = ""
    if isinstance(answer, Choice):
        stone = answer.stone
        comment = answer.comment
    if not isinstance(stone, Stone):
        raise StrategyError(
            "it returned {given}, not one of the stones in turn.moves.",
            given=excerpt(repr(stone), 60),
        )
    for here in position.stones:
        if here.name == stone.name and (here is stone or here == stone):
            break
    else:
        raise StrategyError(
            "it returned a stone that is not in this position: {name}.",
            name=excerpt(str(stone.name)),
        )
    if not can_take(player, here):
        raise StrategyError("it returned {name}, which is its opponent's stone.", name=here.name)
    if type(comment) is not str or len(comment) > _MAX_COMMENT_LENGTH or not comment.isprintable():
        comment = excerpt(str(comment), _MAX_COMMENT_LENGTH) if comment else ""
    return here, comment


def play_to_end(
    game: Game,
    runners: Mapping[Player, StrategyRunner],
    seed: int,
    on_move: Callable[[MoveReply], None] = lambda reply: None,
) -> list[StrategyError]:
    """Play `game` between two bots, tell them the result, and return their faults.

    Each fault has its `player`. One before the end stops the game. Neither bot is then told a
    result, since a forfeit has nothing to teach one that learns. No engine is left running.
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
) -> list[StrategyError]:
    try:
        for player in (game.first, game.first.opponent):
            runners[player].new_game(seed)
            runners[player].setup()
        while game.winner is None:
            player = game.to_move
            runner = runners[player]
            reply = runner.choose(game)
            game.play(reply.stone, runner.bot.name, reply.comment)
            on_move(reply)
    except StrategyError as error:
        error.player = player
        return [error]

    faults = []
    winner = game.to_move.opponent
    for player in (winner.opponent, winner):
        try:
            runners[player].game_over(player is winner)
        except StrategyError as error:
            error.player = player
            faults.append(error)
    return faults
