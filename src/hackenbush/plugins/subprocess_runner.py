"""Running a bot in a worker process, where it can be stopped and its crash does no harm."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from hackenbush.plugins import PluginPaths, worker_main
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import Plugin, StrategyInfo, strategy_named
from hackenbush.plugins.discovery import find_plugins
from hackenbush.plugins.errors import FaultError, StrategyError, TooSlowError, blame, too_slow
from hackenbush.plugins.limits import ENGINE_MARGIN_SECONDS, GRACE_SECONDS, load_seconds
from hackenbush.plugins.registry import clash_remarks, load_plugin, locate
from hackenbush.plugins.runner import MoveReply, StrategyRunner
from hackenbush.plugins.tracebacks import fault_of_exit
from hackenbush.processes.rpc import Arguments, ProcessGroup, ProcessLostError, Result
from hackenbush.rules import Game, Move, Player, Position

# A larger start is sent on its own, so that unpacking it does not use the strategy's time.
_MAX_STONES_WITH_A_MOVE = 1000


class SubprocessRunner(StrategyRunner):
    """Runs a bot in a worker process, which starts when first needed, and again after a crash.

    Closing `group` kills the worker. Given a `plugin`, it looks for the strategy nowhere else.
    """

    def __init__(
        self,
        bot: BotConfig,
        paths: PluginPaths,
        group: ProcessGroup,
        *,
        plugin: Plugin | None = None,
        rules: worker_main.WorkerRules = worker_main.NO_RULES,
    ) -> None:
        super().__init__(bot)
        self.plugin = plugin
        self._all_plugins: list[Plugin] = []
        self._paths = paths
        self._group = group
        self._rules = rules
        self._process = group.spawn()
        self._info: StrategyInfo | None = None
        self._has_setup = self._has_game_over = self._is_set_up = False
        self._seed: int | None = None
        # What the worker knows of the game, so that only the difference need be sent.
        self._sent_start: tuple[Position, Player] | None = None
        self._sent_moves: Sequence[Move] = ()

    def load(self) -> StrategyInfo:
        if self._process.closed:
            self._process, self._info = self._group.spawn(), None
        if not self._info:
            self.new_game(self._seed)
            try:
                info = self._import()
                self._has_setup, self._has_game_over = self._call(
                    worker_main.select, info.name, self.bot, self._paths.data
                )
            except FaultError as fault:
                raise blame(self.bot.name, fault) from None
            else:
                self._info = info
            finally:
                if not self._info:
                    self._process.close()
        return self._info

    def new_game(self, seed: int | None) -> None:
        self._seed, self._is_set_up, self._sent_start = seed, False, None

    def setup(self) -> None:
        self.load()
        # An instance that has no code to run until it moves is made then, which saves a message.
        if not self._is_set_up and (self._has_setup or self._has_game_over):
            self._call(worker_main.setup, self._seed)
            self._is_set_up = True

    def choose(self, game: Game) -> MoveReply:
        self._require_playable(game.position)
        self.setup()
        start, played = self._unsent_start(game), game.played
        setup = None if self._is_set_up else (self._seed,)
        kept = _common_length(self._sent_moves, played)
        moves = [(move.stone.name, [stone.name for stone in move.fell]) for move in played[kept:]]
        self._is_set_up, self._sent_moves = True, played

        seconds = self.bot.seconds
        try:
            name, comment, took = self._process.call(
                worker_main.choose,
                *(start, setup, kept, moves, seconds),
                seconds=seconds + GRACE_SECONDS + self._margin,
            )
        except FaultError as fault:
            self.new_game(self._seed)
            raise blame(self.bot.name, fault) from None
        except ProcessLostError as error:
            raise blame(self.bot.name, fault_of_exit(error, too_slow(seconds))) from None
        return MoveReply(game.position.stone(name), comment, took)

    def game_over(self, won: bool) -> None:
        if self._is_set_up and self._has_game_over and not self._process.closed:
            self._call(worker_main.game_over, won)

    def end_game(self) -> None:
        if self._is_set_up and self._is_engine and not self._process.closed:
            with suppress(StrategyError):  # The engine has then died with its worker.
                self.ignored_quit = self._call(worker_main.end_game)
        self.new_game(self._seed)

    def clashes(self) -> list[str]:
        """Return a sentence for each other plugin that offers the strategy. Call `load` first."""
        name = self.bot.strategy
        return clash_remarks(name, self.plugin, self._all_plugins) if self.plugin else []

    def unknown_hooks(self) -> list[str]:
        """Return a sentence for each hook of the plugin that does not exist. Call `load` first."""
        return self._call(worker_main.unknown_hooks)

    def close(self) -> None:
        self._process.close()

    @property
    def _is_engine(self) -> bool:
        return self.plugin is not None and self.plugin.is_engine

    @property
    def _margin(self) -> float:
        return ENGINE_MARGIN_SECONDS if self._is_engine else 0

    def _unsent_start(self, game: Game) -> tuple[Position, Player] | None:
        """Return the game's start if it has to be sent with the next request for a move."""
        sent = self._sent_start
        if sent and sent[0] is game.start and sent[1] is game.first:
            return None
        self._sent_start, self._sent_moves = (game.start, game.first), ()
        if len(game.start.stones) <= _MAX_STONES_WITH_A_MOVE:
            return self._sent_start
        self._call(worker_main.start_game, *self._sent_start)
        return None

    def _import(self) -> StrategyInfo:
        name, offered = self.bot.strategy, list[StrategyInfo]()

        def attempt(plugin: Plugin) -> list[StrategyInfo]:
            # Plugins are tried in the worker itself, so that the right one is imported only once.
            if offered or self._process.closed:
                self._process.close()
                self._process = self._group.spawn()
            offered.clear()
            offered.extend(load_plugin(self._process, plugin, self._rules))
            return offered.copy()

        if not self.plugin:
            found = self._call(find_plugins, self._paths, seconds=inf)
            self._all_plugins = [p for p in found if p.bundled or not self.bot.bundled]
            self.plugin = locate(name, self._all_plugins, self._group, attempt)
        if info := strategy_named(name, offered) or strategy_named(name, attempt(self.plugin)):
            return info
        raise FaultError("{source} no longer offers it.", source=self.plugin.source)

    def _call(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments, seconds: float = 0
    ) -> Result:
        """Call a function in the worker, under the time limit for all that is not a move."""
        seconds = seconds or max(load_seconds(), self.bot.seconds)
        try:
            return self._process.call(function, *arguments, seconds=seconds + self._margin)
        except FaultError as fault:
            raise blame(self.bot.name, fault) from None
        except ProcessLostError as error:
            late = TooSlowError(
                "its setup() or game_over() ran past the time limit of {seconds:g} s.",
                seconds=seconds,
            )
            raise blame(self.bot.name, fault_of_exit(error, late)) from None


def _common_length(one: Sequence[Move], other: Sequence[Move]) -> int:
    """Count the moves that the two have in common, from the first."""
    for count, (old, new) in enumerate(zip(one, other, strict=False)):
        if old is not new:
            return count
    return min(len(one), len(other))
