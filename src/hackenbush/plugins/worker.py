"""The functions that a `SubprocessRunner` calls in its worker process."""

import random
import sys
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, ParamSpec, TypeVar

from hackenbush.messages import phrase_of
from hackenbush.plugins import BotConfig, loading
from hackenbush.plugins.catalog import Plugin, StrategyInfo
from hackenbush.plugins.errors import OptionError, StrategyError, fault_of
from hackenbush.plugins.options import describe
from hackenbush.plugins.runner import InProcessRunner
from hackenbush.plugins.strategy import Strategy
from hackenbush.rules import Game, Move, Player, Position

if TYPE_CHECKING:
    from hackenbush.solver.ban import SolverBan

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# A move as it is sent: the name of the stone taken, and the names of all that fell.
SentMove = tuple[str, list[str]]


class WorkerRules(NamedTuple):
    """The extra rules that a tournament sets for a worker."""

    no_solver: bool = False
    seed_random: bool = False
    """Seed Python's `random` for each game too, for the strategies that ignore `turn.rng`."""


NO_RULES = WorkerRules()


class _WorkerState:
    """What this process keeps between calls. It runs one plugin, and one game at a time."""

    rules: WorkerRules
    ban: "SolverBan | None" = None
    module: object
    offered: dict[str, type[Strategy]]
    runner: InProcessRunner
    game: Game


_state = _WorkerState()


def _catch_faults(
    function: Callable[Parameters, Result], *, allowed: tuple[type[Exception], ...] = ()
) -> Callable[Parameters, Result]:
    """Turn whatever a plugin raises into a `StrategyError`, which holds only text."""

    @wraps(function)
    def wrapper(*arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
        try:
            return function(*arguments, **named)
        except allowed:
            raise
        except BaseException as error:
            raise fault_of(error) from None
        finally:
            violation = _state.ban.take_violation() if _state.ban else None
            if violation:
                raise StrategyError("{cause}", cause=phrase_of(violation))

    return wrapper


def prepare(rules: WorkerRules, plugin: Plugin) -> None:
    """Do our own start-up, which does not count against the plugin's time."""
    sys.breakpointhook = _skip_breakpoint
    _state.rules = rules
    if rules.no_solver and not (plugin.bundled or plugin.is_engine):
        from hackenbush.solver.ban import SolverBan

        _state.ban = SolverBan()


def _skip_breakpoint(*_: object, **__: object) -> None:
    """Stand in for the debugger, since a worker has no terminal."""
    print("breakpoint() was skipped. It works under `move --in-process`.", file=sys.stderr)


@_catch_faults
def load(plugin: Plugin) -> list[StrategyInfo]:
    """Import the plugin, and describe its strategies."""
    if plugin.target and not plugin.bundled:
        sys.meta_path.insert(0, loading.SourceFinder(plugin.top_module))
    _state.module = loading.import_plugin(plugin)
    _state.offered = loading.strategies_of(_state.module)
    return [describe(strategy, plugin) for strategy in _state.offered.values()]


@_catch_faults
def unknown_hooks() -> list[str]:
    return list(map(str, loading.unknown_hooks(_state.module)))


@partial(_catch_faults, allowed=(OptionError,))
def select(bot: BotConfig, data: Path) -> tuple[bool, bool]:
    """Choose the strategy to run. Return whether it has code for a game's start, and its end."""
    strategy = loading.pick_strategy(bot, _state.offered)
    _state.runner = InProcessRunner(strategy, bot, data)
    _state.runner.load()
    has_setup = strategy.setup is not Strategy.setup or strategy.__init__ is not Strategy.__init__
    return has_setup, strategy.game_over is not Strategy.game_over


@_catch_faults
def setup(seed: int | None) -> None:
    """Make a new instance of the strategy, and run its `setup`."""
    _state.runner.new_game(seed)
    if _state.rules.seed_random:
        random.seed(seed)
    _state.runner.setup()


def start_game(start: Position, first: Player) -> None:
    _state.game = Game(start, first)


@_catch_faults
def choose(
    start_arguments: tuple[Position, Player] | None,
    setup_arguments: tuple[int | None] | None,
    kept: int,
    new_moves: list[SentMove],
) -> tuple[str, str, float]:
    """Keep `kept` moves of the game, add `new_moves`, and return the strategy's reply.

    To save messages, the arguments of `start_game` and of `setup` may come along.
    """
    if start_arguments:
        start_game(*start_arguments)
    game = _state.game
    game.go_to(kept)
    del game.moves[kept:]
    stone = game.start.stone
    for ply, (name, fell) in enumerate(new_moves, kept):
        fallen = tuple(map(stone, fell))
        game.moves.append(Move(game.player_at(ply), stone(name), fallen))
    game.go_to(len(game.moves))
    if setup_arguments:
        setup(*setup_arguments)
    reply = _state.runner.ask(game)
    return reply.stone.name, reply.comment, reply.seconds


@_catch_faults
def game_over(won: bool) -> None:
    _state.runner.game_over(won)


def end_game() -> bool:
    """End the process of an engine, if one is running. Return whether it had to be killed."""
    _state.runner.end_game()
    return _state.runner.ignored_quit
