"""Checking the opponents that the settings name: quickly at a start, and fully on request."""

from contextlib import closing
from dataclasses import replace

from hackenbush.config.settings import (
    BUNDLED_STRATEGIES,
    DEFAULT_PRESETS,
    ConfigError,
    Preset,
    Settings,
)
from hackenbush.messages import HackenbushError, did_you_mean, excerpt, sanitize
from hackenbush.plugins import BotConfig
from hackenbush.rules import HUMAN

_MAX_WORKERS = 4


def bundled_opponent(name: str, seconds: float) -> BotConfig:
    """Return one of the app's strategies or presets as it comes, whatever the config says."""
    from hackenbush.plugins.names import bundled_bot

    preset = DEFAULT_PRESETS.get(name, Preset(name))
    return replace(bundled_bot(preset.strategy, seconds), name=name, options=preset.options)


def seems_installed(settings: Settings, name: str) -> bool | None:
    """Tell whether an opponent is installed. None if only importing the plugins would tell."""
    strategy = settings.roster.preset(name).strategy
    if name in settings.entrants or strategy in (HUMAN, *BUNDLED_STRATEGIES):
        return True
    # Imported here, since the usual start need not look for plugins.
    from hackenbush.plugins.discovery import mentions, users_plugins

    plugins = users_plugins(settings.plugin_paths)
    if any(mentions(plugin, strategy) for plugin in plugins):
        return True
    return None if plugins else False


def refuse_if_unknown(settings: Settings, name: str) -> None:
    """Raise for an opponent that is surely not installed. In doubt the app opens, and finds out."""
    if seems_installed(settings, name) is not False:
        return
    strategy = settings.roster.preset(name).strategy
    known = dict.fromkeys([HUMAN, *BUNDLED_STRATEGIES, *settings.presets])
    known.pop(name, None)
    raise HackenbushError(
        "There is no opponent called {name}. {advice}",
        name=excerpt(strategy),
        advice=did_you_mean(strategy, known),
    )


def check_opponents(settings: Settings) -> dict[str, Preset]:
    """Load each bot that the config names, and raise `ConfigError` with the key of a bad one.

    Return each preset as it plays, since a plugin may have taken the name of a built-in one.
    """
    from concurrent.futures import ThreadPoolExecutor

    from hackenbush.plugins.names import find_bot
    from hackenbush.plugins.subprocess_runner import SubprocessRunner
    from hackenbush.processes.rpc import ProcessGroup

    roster = settings.roster
    keys = {settings.game.white: "game.white", settings.game.black: "game.black"}
    keys |= {name: f"opponents.{name}" for name in settings.presets}
    keys.pop(HUMAN, None)

    def check(name: str) -> BotConfig:
        try:
            bot = find_bot(name, roster, group)
            with closing(SubprocessRunner(bot, roster.paths.data, group)) as runner:
                runner.load()
        except HackenbushError as error:
            file = sanitize(str(settings.file or "defaults"))
            raise ConfigError(
                "{path}: {key}: {cause}", path=file, key=keys[name], cause=str(error)
            ) from None
        return bot

    with ThreadPoolExecutor(_MAX_WORKERS) as pool, ProcessGroup() as group:
        bots = {bot.name: bot for bot in pool.map(check, keys)}
    presets = {}
    for name, preset in settings.presets.items():
        bot = bots[name]
        presets[name] = Preset(bot.strategy, preset.seconds, bot.description, bot.options)
    return presets
