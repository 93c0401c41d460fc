"""What a plugin writes against: `Strategy`, `Turn` and `Choice`."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, ClassVar

from hackenbush.rules import KINDS, Player, Position, Stone


@dataclass(frozen=True)
class Turn:
    """All that a strategy knows when it is asked for a move."""

    position: Position
    player: Player
    moves: tuple[Stone, ...] = field(repr=False)
    """The stones that `player` may take, in name order. Never empty."""
    start: Position
    history: tuple[tuple[Player, Stone], ...] = field(repr=False)
    """The moves that lead from `start` to `position`."""
    rng: Random = field(repr=False)
    """The only source of chance that a seed can repeat."""
    _deadline: float = field(repr=False)
    _seconds: float = field(default=inf, repr=False)

    def time_left(self) -> float:
        """Seconds left for this move. The strategy is stopped one second after this reaches 0."""
        return max(0.0, self._deadline - monotonic())


@dataclass(frozen=True)
class Choice:
    """A move, and a line that says why."""

    stone: Stone
    comment: str = ""


class Strategy(ABC):
    """One side of one game. The first paragraph of a subclass's docstring describes it to players.

    An instance may join a game late, or see moves undone. A nested dataclass called `Options`,
    with a default for each field, declares what the config may set.
    """

    name: ClassVar[str]
    plays: ClassVar[Collection[str]] = frozenset(KINDS)

    options: Any = None
    """The checked instance of `Options`, there from `setup` on."""

    _data_dir: Path

    @cached_property
    def data_dir(self) -> Path:
        """A folder of this strategy's own, kept between games. It is made on first use."""
        self._data_dir.mkdir(parents=True, exist_ok=True)
        return self._data_dir

    def setup(self) -> None:  # noqa: B027
        """Called once, before the first move."""

    @abstractmethod
    def choose(self, turn: Turn) -> Stone | Choice:
        """Return one of `turn.moves`, bare or with a comment."""

    def game_over(self, won: bool) -> None:  # noqa: B027
        """Called when the game has been played to its end."""
