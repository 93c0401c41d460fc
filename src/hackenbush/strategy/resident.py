"""A strategy in the caller's own process, for tests and debuggers. Nothing stops it here."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from hackenbush.strategy import loading
from hackenbush.strategy.catalog import Plugin, StrategyInfo, name_key
from hackenbush.strategy.contestant import Answer, Question, require_playable
from hackenbush.strategy.contract import Strategy
from hackenbush.strategy.discovery import find_plugins
from hackenbush.strategy.errors import FaultError, OptionError, blame
from hackenbush.strategy.opponent import Opponent, Sources
from hackenbush.strategy.options import fill_options
from hackenbush.strategy.probing import locate
from hackenbush.strategy.process.child import Brood
from hackenbush.strategy.seat import Seat, data_folder, take_seat
from hackenbush.strategy.tracebacks import fault_of


class Resident:
    """A `Contestant`. Unless `contain`, what the strategy raises comes through as it is."""

    def __init__(
        self, strategy: type[Strategy], opponent: Opponent, data: Path, *, contain: bool = False
    ) -> None:
        self.opponent = opponent
        self._strategy = strategy
        self._data = data
        self._contain = contain
        self._info: StrategyInfo | None = None
        self._seed: int | None = None
        self._seat: Seat | None = None

    def load(self) -> StrategyInfo:
        if not self._info:
            with _blamed(self.opponent.name, self._contain):
                fill_options(self._strategy, self.opponent.options, self.opponent.name)
                self._info = loading.describe(self._strategy, Plugin(self.opponent.name))
        return self._info

    def new_game(self, seed: int | None) -> None:
        self._seed, self._seat = seed, None

    def sit(self) -> None:
        self._seated()

    def choose(self, question: Question) -> Answer:
        start, first, played, position = question
        require_playable(self, position)
        seat = self._seated()
        history = tuple([(move.player, move.stone) for move in played])
        player = first.opponent if len(played) % 2 else first
        began = perf_counter()
        with _blamed(self.opponent.name, self._contain):
            choice = seat.choose(start, history, position, player, self.opponent.seconds)
        return Answer(choice.stone, choice.comment, perf_counter() - began)

    def game_over(self, won: bool) -> None:
        if self._seat:
            with _blamed(self.opponent.name, self._contain):
                self._seat.strategy.game_over(won)

    def _seated(self) -> Seat:
        if not self._seat:
            with _blamed(self.opponent.name, self._contain):
                options = fill_options(self._strategy, self.opponent.options, self.opponent.name)
                folder = data_folder(self._data, self._strategy.name)
                self._seat = take_seat(self._strategy, options, folder, self._seed)
        return self._seat


def import_strategy(name: str, sources: Sources) -> tuple[type[Strategy], Plugin]:
    """The installed strategy of that name, imported into this process, and its plugin."""
    loaded: dict[Plugin, dict[str, type[Strategy]]] = {}

    def attempt(plugin: Plugin) -> list[StrategyInfo]:
        try:
            loaded[plugin] = loading.load(plugin)
        except (Exception, SystemExit) as error:
            raise fault_of(error) from error
        return [loading.describe(strategy, plugin) for strategy in loaded[plugin].values()]

    with Brood() as brood, _blamed(name, contain=False):
        plugin = locate(name, find_plugins(sources), brood, attempt)
        if plugin not in loaded:
            attempt(plugin)
    return loaded[plugin][name_key(name)], plugin


@contextmanager
def _blamed(opponent: str, contain: bool) -> Iterator[None]:
    try:
        yield
    except OptionError:
        raise
    except (Exception, SystemExit) as error:
        if contain or isinstance(error, FaultError):
            raise blame(opponent, fault_of(error)) from error
        raise
