"""Strategies: finding them by name, running them, and installing the plugins that offer them.

This file holds only what the config needs, since it is imported before the first paint.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeGuard

if TYPE_CHECKING:
    from hackenbush.plugins.catalog import Plugin, StrategyInfo

MAX_SECONDS = 1_000_000


def is_seconds(value: object) -> TypeGuard[float]:
    """Tell whether a value can be a time limit."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return 0 < value <= MAX_SECONDS


@dataclass(frozen=True)
class PluginPaths:
    """Where plugins come from, besides the entry points in the app's own environment."""

    folder: Path
    """The user's plugin folder, which need not exist."""
    extra: tuple[Path, ...]
    """The files and folders given with `--plugin`."""
    data: Path
    """Each strategy's `data_dir` is a folder in here."""
    packages: Path
    """Each package that `plugins install` has added is a folder in here."""


@dataclass(frozen=True)
class BotConfig:
    """A strategy with its options and its time for a move, under a name."""

    name: str
    strategy: str
    options: Mapping[str, object]
    seconds: float
    description: str = ""
    plugin: "Plugin | None" = None
    """The plugin that offers the strategy, as `names.find_bot` has found it."""
    clashes: tuple[str, ...] = ()
    """A sentence for each other plugin that wants the strategy's name, or has data under it."""
    info: "StrategyInfo | None" = None
    """The strategy of a bot that was given by its path, which no catalog describes."""
    data_name: str = ""
    """What its `data_dir` is named after, if not the strategy."""


@dataclass(frozen=True)
class Roster:
    """All that a name may stand for: the presets, and the plugins in `paths`."""

    paths: PluginPaths
    presets: Mapping[str, BotConfig]
    """The config's tables, with nothing of the app's presets in them."""
    built_in: Mapping[str, BotConfig]
    """The app's presets, as the config changes them. Each gives its name up to a user's plugin."""
    seconds: float
    """The time for a move of a bot that has no preset."""
    entrants: Mapping[str, BotConfig] = field(default_factory=dict)
    """The bots that the app's command line has given by path or with options, by name."""

    def own_bot(self, name: str) -> BotConfig:
        """Return the config's preset of that name, or else a bot with no options."""
        name = name.strip().lower()
        return self.presets.get(name) or BotConfig(name, name, {}, self.seconds)

    def preset(self, name: str) -> BotConfig:
        """Return the bot that `name` stands for, unless a user's plugin has taken the name."""
        bot = self.own_bot(name)
        return self.built_in.get(bot.name, bot)

    def bot_from(self, plugin: "Plugin", strategy: str) -> BotConfig:
        """Return the bot that plays a strategy of `plugin`, with the config's options for it."""
        bot = self.own_bot(strategy)
        if bot.strategy != bot.name:
            bot = BotConfig(bot.name, bot.name, {}, self.seconds)
        return replace(bot, plugin=plugin)
