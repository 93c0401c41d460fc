"""Running plugins in worker processes, where they can be stopped and a crash does no harm."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from pathlib import Path

from hackenbush.plugins import BotConfig, worker
from hackenbush.plugins.catalog import Plugin, StrategyInfo, strategy_named
from hackenbush.plugins.errors import StrategyError, blame, fault_of_exit, too_slow
from hackenbush.plugins.runner import (
    ENGINE_MARGIN_SECONDS,
    GRACE_SECONDS,
    MoveReply,
    StrategyRunner,
    load_seconds,
)
from hackenbush.processes.rpc import Arguments, ProcessGroup, ProcessLostError, Result, RpcProcess
from hackenbush.processes.spawn import max_children
from hackenbush.rules import Game, Move, Player, Position

# A larger start is sent on its own, so that unpacking it does not use the strategy's time.
_MAX_STONES_WITH_A_MOVE = 1000
# More than the cores, so that a few plugins that hang do not hold up the rest.
_MAX_PARALLEL_IMPORTS = 8


class SubprocessRunner(StrategyRunner):
    """Runs a bot that `find_bot` has returned in a worker process.

    The worker starts when it is first needed, and again after a crash. Closing `group` kills it.
    The strategy's `data_dir` is a folder in `data`.
    """

    def __init__(
        self,
        bot: BotConfig,
        data: Path,
        group: ProcessGroup,
        *,
        rules: worker.WorkerRules = worker.NO_RULES,
    ) -> None:
        super().__init__(bot)
        assert bot.plugin
        self.plugin = bot.plugin
        self._margin = ENGINE_MARGIN_SECONDS if bot.plugin.is_engine else 0
        self._data = data
        self._group = group
        self._rules = rules
        self._process = group.spawn()
        self._info: StrategyInfo | None = None
        self._has_setup = False
        self._has_game_over = False
        self._is_set_up = False
        self._seed: int | None = None
        # What the worker knows of the game, so that only the difference need be sent.
        self._sent_start: tuple[Position, Player] | None = None
        self._sent_moves: Sequence[Move] = ()

    def load(self) -> StrategyInfo:
        if self._process.closed:
            self._process = self._group.spawn()
            self._info = None
        if not self._info:
            self.new_game(self._seed)
            try:
                self._info = self._import()
            except BaseException:
                self._process.close()
                raise
        return self._info

    def new_game(self, seed: int | None) -> None:
        self._seed = seed
        self._is_set_up = False
        self._sent_start = None

    def setup(self) -> None:
        self.load()
        # An instance that has no code to run until it moves is made then, which saves a message.
        if not self._is_set_up and (self._has_setup or self._has_game_over):
            self._call(worker.setup, self._seed)
            self._is_set_up = True

    def choose(self, game: Game) -> MoveReply:
        self._require_playable(game.position)
        self.setup()
        start = self._unsent_start(game)
        setup = None if self._is_set_up else (self._seed,)
        played = game.played
        kept = _common_length(self._sent_moves, played)
        moves = [_as_sent(move) for move in played[kept:]]
        self._is_set_up = True
        self._sent_moves = played

        seconds = self.bot.seconds
        limit = seconds + GRACE_SECONDS + self._margin
        try:
            name, comment, took = self._process.call(
                worker.choose, start, setup, kept, moves, seconds=limit
            )
        except StrategyError as fault:
            self.new_game(self._seed)
            raise blame(self.bot.name, fault) from None
        except ProcessLostError as error:
            raise blame(self.bot.name, fault_of_exit(error, too_slow(seconds))) from None
        return MoveReply(game.position.stone(name), comment, took)

    def game_over(self, won: bool) -> None:
        if self._is_set_up and self._has_game_over and not self._process.closed:
            self._call(worker.game_over, won)

    def end_game(self) -> None:
        if self._is_set_up and self.plugin.is_engine and not self._process.closed:
            with suppress(StrategyError):  # The engine has then died with its worker.
                self.ignored_quit = self._call(worker.end_game)
        self.new_game(self._seed)

    def unknown_hooks(self) -> list[str]:
        """Return a sentence for each hook of the plugin that does not exist. Call `load` first."""
        return self._call(worker.unknown_hooks)

    def close(self) -> None:
        self._process.close()

    def _import(self) -> StrategyInfo:
        """Have the worker import the strategy and check its options."""
        offered = _import_plugin(self._process, self.plugin, self._rules)
        if isinstance(offered, StrategyError):
            raise blame(self.bot.name, offered)
        self._has_setup, self._has_game_over = self._call(worker.select, self.bot, self._data)
        info = strategy_named(self.bot.strategy, offered)
        assert info
        return info

    def _unsent_start(self, game: Game) -> tuple[Position, Player] | None:
        """Return the game's start if it has to be sent with the next request for a move."""
        sent = self._sent_start
        if sent and sent[0] is game.start and sent[1] is game.first:
            return None
        self._sent_start = (game.start, game.first)
        self._sent_moves = ()
        if len(game.start.stones) <= _MAX_STONES_WITH_A_MOVE:
            return self._sent_start
        self._call(worker.start_game, game.start, game.first)
        return None

    def _call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call a function in the worker, under the time limit for all that is not a move."""
        seconds = max(load_seconds(), self.bot.seconds)
        try:
            return self._process.call(function, *arguments, seconds=seconds + self._margin)
        except StrategyError as fault:
            raise blame(self.bot.name, fault) from None
        except ProcessLostError as error:
            late = StrategyError(
                "its setup() or game_over() ran past the time limit of {seconds:g} s.",
                seconds=seconds,
            )
            raise blame(self.bot.name, fault_of_exit(error, late)) from None


def import_in_workers(
    plugins: Sequence[Plugin], group: ProcessGroup | None = None
) -> Iterator[tuple[Plugin, list[StrategyInfo] | StrategyError]]:
    """Yield each plugin as soon as it is imported, with its strategies or its fault.

    Each has a process of its own, but for the bundled ones, which can be trusted to share one.
    """
    batches = [[plugin] for plugin in plugins if not plugin.bundled]
    batches.insert(0, [plugin for plugin in plugins if plugin.bundled])
    group = group or ProcessGroup()
    processes = [group.spawn() for _ in batches]

    def load(
        batch: list[Plugin], process: RpcProcess
    ) -> dict[Plugin, list[StrategyInfo] | StrategyError]:
        with closing(process):
            return {plugin: _import_plugin(process, plugin) for plugin in batch}

    with ThreadPoolExecutor(min(_MAX_PARALLEL_IMPORTS, max_children())) as pool:
        try:
            futures = [pool.submit(load, *task) for task in zip(batches, processes, strict=True)]
            for future in as_completed(futures):
                yield from future.result().items()
        finally:
            for process in processes:
                process.close()


def _import_plugin(
    process: RpcProcess, plugin: Plugin, rules: worker.WorkerRules = worker.NO_RULES
) -> list[StrategyInfo] | StrategyError:
    """Import `plugin` in `process`. Return its strategies, or its fault."""
    seconds = load_seconds()
    try:
        process.call(worker.prepare, rules, plugin)
        return process.call(worker.load, plugin, seconds=seconds)
    except StrategyError as fault:
        return fault
    except ProcessLostError as error:
        late = StrategyError(
            "it was still being imported at the time limit of {seconds:g} s.", seconds=seconds
        )
        return fault_of_exit(error, late)


def _as_sent(move: Move) -> worker.SentMove:
    return move.stone.name, [stone.name for stone in move.fell]


def _common_length(one: Sequence[Move], other: Sequence[Move]) -> int:
    """Count the moves that the two have in common, from the first."""
    for count, (old, new) in enumerate(zip(one, other, strict=False)):
        if old is not new:
            return count
    return min(len(one), len(other))
