"""Positions as arrays, and the game as an environment, for strategies that learn."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any, Literal

from hackenbush.learning.encoding import FEATURES, Encoding, encode
from hackenbush.rules import Player, Position

__all__ = ["FEATURES", "Encoding", "encode", "env"]


def env(
    kind: str = "grids",
    stones: int = 64,
    *,
    positions: Iterable[Position] | None = None,
    first: Player | None = None,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """Return a PettingZoo AEC environment, or raise `ImportError` without the extra `rl`.

    Each game begins in a new `fair_position` of that kind and size or, if `positions` are given,
    in one of those. Who moves first is drawn by lot, unless `first` says.
    """
    if not find_spec("pettingzoo"):
        raise ImportError(
            'env() needs the extra "rl". In the folder that you installed from, run '
            'pip install ".[rl]".'
        )
    from pettingzoo.utils import OrderEnforcingWrapper

    from hackenbush.learning.environment import Environment

    return OrderEnforcingWrapper(Environment(kind, stones, positions, first, render_mode))
