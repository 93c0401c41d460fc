"""Running a bot in the caller's own process, for tests, debuggers and the bundled strategies."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hackenbush.plugins import PluginPaths, loading
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import Plugin, StrategyInfo, name_key
from hackenbush.plugins.discovery import find_plugins
from hackenbush.plugins.errors import FaultError, OptionError, blame, too_slow
from hackenbush.plugins.instance import StrategyInstance, data_folder
from hackenbush.plugins.limits import GRACE_SECONDS
from hackenbush.plugins.options import fill_options
from hackenbush.plugins.registry import locate
from hackenbush.plugins.runner import MoveReply, StrategyRunner
from hackenbush.plugins.strategy import Strategy
from hackenbush.plugins.tracebacks import fault_of
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Game


class InProcessRunner(StrategyRunner):
    """Runs a bot in this process, where nothing can stop it.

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
        self._data_dir = data_folder(data, strategy.name)
        self._catch_faults = _CatchFaults(bot.name, contain)
        self._timed = timed
        self._make_options = partial(fill_options, strategy, bot.options, bot.name)
        self._info: StrategyInfo | None = None
        self._seed: int | None = None
        self._instance: StrategyInstance | None = None

    def load(self) -> StrategyInfo:
        if not self._info:
            with self._catch_faults:
                self._make_options()
                self._info = loading.describe(self._strategy, Plugin(self.bot.name))
        return self._info

    def new_game(self, seed: int | None) -> None:
        self.end_game()
        self._seed = seed

    def setup(self) -> None:
        if not self._instance:
            with self._catch_faults:
                options = self._make_options()
                self._instance = StrategyInstance(
                    self._strategy, options, self._data_dir, self._seed
                )

    def choose(self, game: Game) -> MoveReply:
        self._require_playable(game.position)
        self.setup()
        assert self._instance
        with self._catch_faults:
            reply = self._instance.choose(game, self.bot.seconds)
        if self._timed and reply.seconds > self.bot.seconds + GRACE_SECONDS:
            raise blame(self.bot.name, too_slow(self.bot.seconds))
        return reply

    def game_over(self, won: bool) -> None:
        if self._instance:
            with self._catch_faults:
                self._instance.strategy.game_over(won)

    def end_game(self) -> None:
        if self._instance:
            self.ignored_quit = self._instance.quit_engine()
            self._instance = None


def import_strategy(name: str, paths: PluginPaths) -> tuple[type[Strategy], Plugin]:
    """Import the installed strategy of that name into this process. Its plugin comes with it."""
    loaded: dict[Plugin, dict[str, type[Strategy]]] = {}

    def attempt(plugin: Plugin) -> list[StrategyInfo]:
        try:
            loaded[plugin] = loading.load(plugin)
        except (Exception, SystemExit) as error:
            raise fault_of(error) from error
        return [loading.describe(strategy, plugin) for strategy in loaded[plugin].values()]

    with ProcessGroup() as group, _CatchFaults(name, contain=False):
        plugin = locate(name, find_plugins(paths), group, attempt)
        if plugin not in loaded:
            attempt(plugin)
    return loaded[plugin][name_key(name)], plugin


@dataclass
class _CatchFaults:
    """A context that turns a strategy's faults into `StrategyError`.

    It is a class because `contextmanager` would slow every move of the arena.
    """

    name: str
    contain: bool

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None or isinstance(error, OptionError | KeyboardInterrupt):
            return
        if self.contain or isinstance(error, FaultError):
            raise blame(self.name, fault_of(error)) from error
