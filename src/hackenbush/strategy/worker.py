"""An opponent in a process of its own, seen from the parent. Every call blocks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hackenbush.rules import Game, Move, Player, Position, Stone
from hackenbush.strategy import hosted
from hackenbush.strategy.catalog import Plugin, StrategyInfo, missing_kind, strategy_named
from hackenbush.strategy.discovery import find_plugins
from hackenbush.strategy.errors import FaultError, blame
from hackenbush.strategy.opponent import Opponent, Sources
from hackenbush.strategy.probing import load_in, load_seconds, locate
from hackenbush.strategy.process.child import Arguments, Brood, ChildLostError, Result
from hackenbush.strategy.tracebacks import fault_of_loss

GRACE_SECONDS = 1.0


class Question(NamedTuple):
    """A game as it stood at one moment."""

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


class Worker:
    """It starts when first needed, and again after an accident. Closing `brood` kills it.

    Its methods raise `StrategyError` or `OptionError`. Given a `plugin`, it looks nowhere else.
    """

    def __init__(
        self,
        opponent: Opponent,
        sources: Sources,
        brood: Brood,
        *,
        plugin: Plugin | None = None,
        no_solver: bool = False,
    ) -> None:
        self.opponent = opponent
        self.plugin = plugin
        self._sources = sources
        self._brood = brood
        self._no_solver = no_solver
        self._child = brood.spawn()
        self._info: StrategyInfo | None = None
        self._prepares = self._learns = False
        self._start: tuple[Position, Player] | None = None
        self._told: Sequence[Move] = ()
        self.new_game(None)

    def load(self) -> StrategyInfo:
        """Import the strategy and check its options, unless that is done."""
        if self._child.closed:
            self._child, self._info = self._brood.spawn(), None
        if not self._info:
            self._seated, self._start = False, None
            try:
                info = self._import()
            except FaultError as fault:
                self._child.close()
                raise blame(self.opponent.name, fault) from None
            given = dict(self.opponent.options)
            try:
                self._prepares, self._learns = self._call(
                    hosted.pick, info.name, given, self.opponent.name, self._sources.data
                )
            except Exception:
                self._child.close()
                raise
            self._info = info
        return self._info

    def new_game(self, seed: int | None, *, seed_module: bool = False) -> None:
        """The next move is asked of a new instance. `seed_module` also seeds Python's `random`."""
        self._seeding = seed, seed_module
        self._seated = False
        self._start = None

    def sit(self) -> None:
        """Make the instance and run its `setup`, unless that is done."""
        self.load()
        if not self._seated:
            self._call(hosted.sit, *self._seeding)
            self._seated = True

    def choose(self, question: Question) -> Answer:
        start, first, played, position = question
        if kind := missing_kind(self.load().plays, position):
            raise blame(self.opponent.name, cannot_play(kind))
        self.sit()
        if not self._start or self._start[0] is not start or self._start[1] is not first:
            self._call(hosted.lay_out, hosted.pack(start), first.value)
            self._start, self._told = (start, first), ()

        kept = _shared(self._told, played)
        steps = [(m.stone.name, [stone.name for stone in m.fell]) for m in played[kept:]]
        self._told, seconds = played, self.opponent.seconds
        try:
            name, comment, took = self._child.call(
                hosted.choose, kept, steps, seconds, seconds=seconds + GRACE_SECONDS
            )
        except FaultError as fault:
            raise blame(self.opponent.name, fault) from None
        except ChildLostError as loss:
            late = FaultError(
                "it gave no move within its time limit of {seconds:g} s.", seconds=seconds
            )
            raise blame(self.opponent.name, fault_of_loss(loss, late)) from None
        return Answer(position.stone(name), comment, took)

    def game_over(self, won: bool) -> None:
        """Nothing happens if no instance has played, or if it has died."""
        if self._seated and self._learns and not self._child.closed:
            self._call(hosted.game_over, won)

    def close(self) -> None:
        self._child.close()

    def _import(self) -> StrategyInfo:
        name, offered = self.opponent.strategy, list[StrategyInfo]()

        def attempt(plugin: Plugin) -> list[StrategyInfo]:
            """In the worker itself, so that the right plugin is imported only once."""
            if offered or self._child.closed:
                self._child.close()
                self._child = self._brood.spawn()
            offered[:] = load_in(self._child, plugin, no_solver=self._no_solver)
            return offered.copy()

        if not self.plugin:
            plugins = self._child.call(find_plugins, self._sources)
            self.plugin = locate(name, plugins, self._brood, attempt)
        if info := strategy_named(name, offered) or strategy_named(name, attempt(self.plugin)):
            return info
        raise FaultError("{source} no longer offers it.", source=self.plugin.source)

    def _call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Anything but a move."""
        seconds = max(load_seconds(), self.opponent.seconds)
        try:
            return self._child.call(function, *arguments, seconds=seconds)
        except FaultError as fault:
            raise blame(self.opponent.name, fault) from None
        except ChildLostError as loss:
            late = FaultError(
                "its setup() or game_over() ran past the time limit of {seconds:g} s.",
                seconds=seconds,
            )
            raise blame(self.opponent.name, fault_of_loss(loss, late)) from None


def cannot_play(kind: str) -> FaultError:
    if kind == "neutral":
        return FaultError("it does not play positions with neutral stones.")
    if kind == "trees":
        return FaultError("it plays only rows, and this position has branches.")
    return FaultError("it does not play graphs, and this position has a cycle.")


def _shared(told: Sequence[Move], played: Sequence[Move]) -> int:
    """How many moves the two have in common, from the first."""
    for count, (old, new) in enumerate(zip(told, played, strict=False)):
        if old is not new:
            return count
    return min(len(told), len(played))
