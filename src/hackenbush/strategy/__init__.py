"""The plugin contract, the discovery of plugins, and the worker processes that run them."""

from hackenbush.strategy.opponent import Opponent, Sources

__all__ = ["Opponent", "Sources"]
