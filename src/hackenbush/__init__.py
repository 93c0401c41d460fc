"""Hackenbush: its rules, its exact values, and the contract for strategies.

The names in `__all__`, and those of `learning` and `testing`, are the whole public API.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hackenbush import notebook as _notebook

if TYPE_CHECKING:  # `x as x` tells a type checker that the name is exported.
    from hackenbush.messages import HackenbushError as HackenbushError
    from hackenbush.plugins.hookspecs import hookimpl as hookimpl
    from hackenbush.plugins.strategy import Choice as Choice
    from hackenbush.plugins.strategy import Strategy as Strategy
    from hackenbush.plugins.strategy import Turn as Turn
    from hackenbush.positions.built_in import built_in as built_in
    from hackenbush.positions.census import all_positions as all_positions
    from hackenbush.positions.fair import fair_position as fair_position
    from hackenbush.positions.notation import NotationError as NotationError
    from hackenbush.positions.notation import parse as parse
    from hackenbush.positions.notation import to_text as to_text
    from hackenbush.positions.of_value import position_of as position_of
    from hackenbush.positions.seeded import random_position as random_position
    from hackenbush.rules import Color as Color
    from hackenbush.rules import IllegalMoveError as IllegalMoveError
    from hackenbush.rules import Player as Player
    from hackenbush.rules import Position as Position
    from hackenbush.rules import Stone as Stone
    from hackenbush.rules import eigenvalue as eigenvalue
    from hackenbush.rules import move_eigenvalues as move_eigenvalues
    from hackenbush.solver import Outcome as Outcome
    from hackenbush.solver import OutOfTimeError as OutOfTimeError
    from hackenbush.solver import atomic_weight as atomic_weight
    from hackenbush.solver import evaluate as evaluate
    from hackenbush.solver import move_values as move_values
    from hackenbush.solver import outcome as outcome
    from hackenbush.solver import winning_moves as winning_moves
    from hackenbush.values import Value as Value

# Every command passes through this file, so it loads a package only when a name is asked for.
_HOMES = {
    "messages": "HackenbushError",
    "values": "Value",
    "rules": "Color IllegalMoveError Player Position Stone eigenvalue move_eigenvalues",
    "positions.notation": "NotationError parse to_text",
    "solver": "Outcome OutOfTimeError atomic_weight evaluate move_values outcome winning_moves",
    "positions.seeded": "random_position",
    "positions.fair": "fair_position",
    "positions.census": "all_positions",
    "positions.built_in": "built_in",
    "positions.of_value": "position_of",
    "plugins.strategy": "Choice Strategy Turn",
    "plugins.hookspecs": "hookimpl",
}


def _draw_in_notebook(position: "Position") -> str | None:
    from hackenbush.drawing.export import notebook_svg

    return notebook_svg(position)


_notebook.draw = _draw_in_notebook

if not TYPE_CHECKING:
    __all__ = sorted(" ".join(_HOMES.values()).split())

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                found = getattr(import_module(f"{__name__}.{home}"), name)
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
