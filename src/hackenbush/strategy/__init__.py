"""The plugin contract, the discovery of plugins, and the worker processes that run them."""

from importlib import import_module
from typing import TYPE_CHECKING

from hackenbush.strategy.errors import OptionError, StrategyError
from hackenbush.strategy.opponent import Opponent, Sources

if TYPE_CHECKING:
    from hackenbush.strategy.catalog import (
        BrokenPlugin,
        Catalog,
        OptionInfo,
        StrategyInfo,
        can_play,
    )
    from hackenbush.strategy.engine import Engine, check_opponent, survey
    from hackenbush.strategy.process.background import Background

__all__ = [
    "Background",
    "BrokenPlugin",
    "Catalog",
    "Engine",
    "Opponent",
    "OptionError",
    "OptionInfo",
    "Sources",
    "StrategyError",
    "StrategyInfo",
    "can_play",
    "check_opponent",
    "survey",
]

if not TYPE_CHECKING:
    # Every worker and every reader of the config passes through here, and needs no asyncio.
    def __getattr__(name: str) -> object:
        for home in ("catalog", "process.background", "engine") if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
