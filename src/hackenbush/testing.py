"""Helpers for the tests of a strategy. It runs in the caller's process, so debuggers work.

A strategy is given as its class, or by the name that it is installed under. Its `data_dir` is a
temporary folder, so that a test neither sees nor spoils what it has learned.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from types import UnionType

from hackenbush.arena.contract_check import ContractCheck
from hackenbush.config import Settings
from hackenbush.messages import excerpt
from hackenbush.plugins import BotConfig, PluginPaths, Roster
from hackenbush.plugins.errors import StrategyError, blame
from hackenbush.plugins.loading import check_class, import_strategy
from hackenbush.plugins.names import find_bot
from hackenbush.plugins.runner import InProcessRunner, play_to_end
from hackenbush.plugins.strategy import Strategy
from hackenbush.positions.notation import to_line
from hackenbush.rules import Game, IllegalMoveError, Player, Position, Stone

__all__ = ["GameResult", "Report", "ask", "check_strategy", "play_game"]

_Options = Mapping[str, object] | None

# For each parameter, the types that it takes, and how an error describes them.
_TYPES: dict[str, tuple[type | UnionType, str]] = {
    "position": (Position, 'a Position, such as parse("ox")'),
    "player": (Player | str, "Player.WHITE or Player.BLACK"),
    "first": (Player | str, "Player.WHITE or Player.BLACK"),
    "seed": (Real | str | None, "an int"),  # A float or a string seeds a game just as well.
    "seconds": (Real | None, "a number"),
    "options": (Mapping | None, "a dict"),
    "white_options": (Mapping | None, "a dict"),
    "black_options": (Mapping | None, "a dict"),
    "data_dir": (PathLike | str | None, "a path"),
}

# Strategies by name, kept because looking through the packages takes longer than most moves.
_installed: dict[tuple[str, PluginPaths], tuple[BotConfig, type[Strategy]]] = {}


@dataclass(frozen=True)
class GameResult:
    """The winner and the moves of a game that `play_game` played."""

    winner: Player
    history: tuple[tuple[Player, Stone], ...]


@dataclass(frozen=True)
class Report:
    """What `check_strategy` saw of a strategy that keeps the contract."""

    chances: int
    """The positions in which the strategy was to move, and could have won."""
    thrown: int
    """Those of them that its move lost."""
    remarks: tuple[str, ...]


def ask(
    strategy: type[Strategy] | str,
    position: Position,
    player: Player,
    *,
    seed: int = 0,
    seconds: float | None = None,
    options: _Options = None,
) -> Stone:
    """Return the stone that `strategy` takes for `player`. An illegal answer raises an error."""
    _check_types(position=position, player=player, seed=seed, seconds=seconds, options=options)
    player = Player(player)
    if not position.moves(player):
        raise IllegalMoveError("{side} has no stone to take.", side=player.value.title())
    with _temporary_folder() as data:
        runner = _make_runner(strategy, seconds, options, data)
        return runner.choose_first(position, player, seed).stone


def play_game(
    white: type[Strategy] | str,
    black: type[Strategy] | str,
    position: Position,
    *,
    first: Player = Player.BLACK,
    seed: int = 0,
    seconds: float | None = None,
    white_options: _Options = None,
    black_options: _Options = None,
    data_dir: Path | None = None,
) -> GameResult:
    """Play `position` to its end.

    To keep what is learned for the next game, give a `data_dir`: each strategy gets a folder in it.
    """
    _check_types(position=position, first=first, seed=seed, seconds=seconds, data_dir=data_dir)
    _check_types(white_options=white_options, black_options=black_options)
    game = Game(position, Player(first))
    with _temporary_folder() as temporary:
        data = Path(data_dir or temporary)
        runners = {
            Player.WHITE: _make_runner(white, seconds, white_options, data),
            Player.BLACK: _make_runner(black, seconds, black_options, data),
        }
        faults = play_to_end(game, runners, seed)
    if faults:
        raise faults[0]
    history = tuple((move.player, move.stone) for move in game.moves)
    return GameResult(game.to_move.opponent, history)


def check_strategy(
    strategy: type[Strategy] | str,
    *,
    seed: int = 0,
    seconds: float | None = None,
    options: _Options = None,
) -> Report:
    """Hold `strategy` to the contract of `plugins check`. A fault raises `AssertionError`."""
    __tracebackhide__ = True
    _check_types(seed=seed, seconds=seconds, options=options)
    with _temporary_folder() as data:
        runner = _make_runner(strategy, seconds, options, data, strict=True)
        check = ContractCheck(runner, seed or 0)
        try:
            list(check.stages())
        except StrategyError as error:
            if error.player is None or error.position is None:
                raise
            raise AssertionError(
                f"{error}\nIt was {error.player.value.title()} in "
                f"{to_line(error.position)}, with seed {error.seed}.\n{error.details}"
            ) from None
    return Report(check.chances, len(check.mistakes), tuple(check.remarks))


def _check_types(**arguments: object) -> None:
    for name, value in arguments.items():
        types, expected = _TYPES[name]
        if not isinstance(value, types):
            raise TypeError(f"{name} must be {expected}, not {type(value).__name__}.")


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="hackenbush-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _make_runner(
    strategy: type[Strategy] | str,
    seconds: float | None,
    options: _Options,
    data: Path,
    *,
    strict: bool = False,
) -> InProcessRunner:
    # The defaults and not the user's config, so that a test gives the same result for everyone.
    roster = Settings().roster
    if isinstance(strategy, str):
        bot, strategy_class = _import_by_name(strategy, roster)
    elif isinstance(strategy, type) and issubclass(strategy, Strategy):
        try:
            strategy_class = check_class(strategy)
        except StrategyError as fault:
            raise blame(strategy.__name__, fault) from None
        bot = BotConfig(strategy.name, strategy.name, {}, roster.seconds)
    else:
        given = excerpt(repr(strategy), 60)
        raise TypeError(f"A strategy must be a subclass of Strategy, or its name, not {given}.")
    seconds = bot.seconds if seconds is None else seconds
    bot = replace(bot, options={**bot.options, **(options or {})}, seconds=seconds)
    return InProcessRunner(strategy_class, bot, data, contain=strict, timed=strict)


def _import_by_name(name: str, roster: Roster) -> tuple[BotConfig, type[Strategy]]:
    key = (name, roster.paths)
    if key in _installed:
        return _installed[key]
    bot = find_bot(name, roster)
    found = (bot, import_strategy(bot))
    # A file is read anew each time, since its author may be editing it.
    if bot.plugin and not bot.plugin.file:
        _installed[key] = found
    return found
