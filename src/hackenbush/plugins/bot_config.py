"""The old home of `BotConfig`, until its last callers have moved."""

from hackenbush.plugins import BotConfig as BotConfig
