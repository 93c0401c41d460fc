"""From a name to a strategy. `find_bot` does that for every command and screen.

The rule for a clash is that the user's own comes before the app's. A name means the first of:

1. a preset in the user's config,
2. a strategy of the user's plugins, in the order of `discovery.find_plugins`,
3. a preset or a strategy that comes with the app.

A plugin keeps the name that it declares even while it is broken, so that nothing else plays in its
place unnoticed. An import may be slow or hang, so a plugin's source decides whether it is worth
asking: see `_Claim`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import TYPE_CHECKING

from hackenbush.messages import Phrase, did_you_mean, excerpt
from hackenbush.plugins import BotConfig, PluginPaths, Roster
from hackenbush.plugins.catalog import (
    BrokenPlugin,
    Catalog,
    Plugin,
    StrategyInfo,
    name_key,
    strategy_named,
)
from hackenbush.plugins.discovery import (
    bundled_plugins,
    find_plugins,
    is_folder_of_plugins,
    package_key,
    plugins_at,
    source_text,
)
from hackenbush.plugins.errors import OptionError, StrategyError
from hackenbush.rules import HUMAN

if TYPE_CHECKING:
    from hackenbush.processes.rpc import ProcessGroup

# What importing a plugin gave: its strategies, or the reason why it is broken.
_Loaded = list[StrategyInfo] | StrategyError

# A line of a class such as: name = "mine"
_NAME_LINE = re.compile(
    r"""^[ \t]+name[ \t]*(?::[^=\n]+)?=[ \t]*(?:"([^"\n]+)"|'([^'\n]+)')[ \t]*(?:#.*)?$""",
    re.MULTILINE,
)


class _Claim(IntEnum):
    """What a plugin's source says about a name. Plugins are asked in this order."""

    DECLARED = 0
    """It is the name of its file or its entry point, or it has the line `name = "NAME"`."""
    POSSIBLE = 1
    """It holds the name as a string, or it declares no name at all and so must compute one."""
    BUNDLED = 2
    UNLIKELY = 3
    """It declares only other names. It is imported only if nothing else has this one."""


def find_bot(
    name: str,
    roster: Roster,
    group: "ProcessGroup | None" = None,
    catalog: Catalog | None = None,
) -> BotConfig:
    """Return the bot that `name` stands for, with its plugin, or raise `OptionError`.

    Where the source leaves a doubt, plugins are imported in worker processes, which closing
    `group` stops. Given a `catalog`, this goes by that alone, and looks at no plugin.
    """
    preset = roster.preset(name)
    if preset.name == HUMAN:
        raise OptionError("human is a person, not a strategy. `plugins list` names those.")
    is_built_in = preset.name in roster.built_in
    # A built-in preset gives its name up to a plugin, which then plays as it comes.
    bot = BotConfig(preset.name, preset.name, {}, roster.seconds) if is_built_in else preset
    wanted = name_key(bot.strategy)
    app_has_it = is_built_in or wanted in bundled_plugins()

    if catalog:
        plugins = []
        plugin = _users_plugin(wanted, catalog)
    else:
        plugins = [plugin for plugin in find_plugins(roster.paths) if not plugin.bundled]
        plugin = _ask_likely_plugins(wanted, plugins, group, app_has_it)
    if not plugin and app_has_it:
        return replace(preset, plugin=bundled_plugins()[name_key(preset.strategy)])
    if not plugin:
        catalog = catalog or build_catalog(plugins, group)
        plugin = _users_plugin(wanted, catalog)
        if not plugin:
            raise _unknown_name_error(bot, roster, catalog)
    bot = replace(bot, plugin=plugin)
    return with_clashes(bot, plugins, roster) if plugins else bot


def bundled_bot(name: str, seconds: float) -> BotConfig:
    """Return one of the app's strategies as it comes, whatever else has its name."""
    return BotConfig(name, name, {}, seconds, plugin=bundled_plugins()[name])


def bot_from(plugin: Plugin, strategy: str, roster: Roster) -> BotConfig:
    """Return the bot that plays a strategy of `plugin`, with the config's options for it."""
    bot = roster.preset(strategy)
    name = bot.name
    if name in roster.built_in or name_key(bot.strategy) != name_key(name):
        bot = BotConfig(name, name, {}, roster.seconds)
    return replace(bot, plugin=plugin)


def seems_to_exist(name: str, roster: Roster) -> bool | None:
    """Tell whether `find_bot` would find `name`. None if only importing plugins would tell."""
    wanted = name_key(roster.preset(name).strategy)
    if wanted in bundled_plugins():
        return True
    plugins = [plugin for plugin in find_plugins(roster.paths) if not plugin.bundled]
    if any(_claim(plugin, wanted) is _Claim.DECLARED for plugin in plugins):
        return True
    return None if plugins else False


def clashes(name: str, plugins: Sequence[Plugin]) -> list[Plugin]:
    """Return those of the user's `plugins` whose source declares a strategy called `name`."""
    users = [plugin for plugin in plugins if not plugin.bundled]
    return [plugin for plugin in users if name_key(name) in _declared_names(plugin)]


def with_clashes(bot: BotConfig, plugins: Sequence[Plugin], roster: Roster) -> BotConfig:
    """Add a remark for each of `plugins` that has lost its strategy's name to the bot's plugin."""
    assert bot.plugin
    name = bot.strategy
    losers = clashes(name, [plugin for plugin in plugins if plugin != bot.plugin])
    sources = [loser.source for loser in losers]
    # People know the names of their own plugins, but not all that a folder of submissions has.
    is_the_apps = name in bundled_plugins() or name in roster.built_in
    folders = filter(is_folder_of_plugins, roster.paths.extra)
    if is_the_apps and any(bot.plugin in plugins_at(path) for path in folders):
        sources.append(f"The app's own {name}")
    remarks = [f"{source} is not used: {_name_taken(name, bot.plugin)}" for source in sources]
    return replace(bot, clashes=tuple(remarks))


def scan_plugins(
    paths: PluginPaths, group: "ProcessGroup", on_progress: Callable[[Catalog], None] | None = None
) -> Catalog:
    """Return the catalog of all plugins, as `build_catalog` makes it."""
    return build_catalog(find_plugins(paths), group, on_progress)


def build_catalog(
    plugins: Sequence[Plugin],
    group: "ProcessGroup | None" = None,
    on_progress: Callable[[Catalog], None] | None = None,
) -> Catalog:
    """Import each of `plugins` in a worker, and return their strategies and those that are broken.

    A plugin that hangs holds the result up until its time limit. `on_progress` gets the catalog
    so far, each time that another plugin has answered.
    """
    from hackenbush.plugins.subprocess_runner import import_in_workers

    results: dict[Plugin, _Loaded] = {}
    for plugin, loaded in import_in_workers(plugins, group):
        results[plugin] = loaded
        if on_progress and len(results) < len(plugins):
            on_progress(_catalog(plugins, results))
    return _catalog(plugins, results)


def _ask_likely_plugins(
    name: str, plugins: Sequence[Plugin], group: "ProcessGroup | None", app_has_it: bool
) -> Plugin | None:
    """Return the first of the user's plugins that may offer `name` and does, or is broken."""
    claims = {plugin: _claim(plugin, name) for plugin in plugins}
    likely = [plugin for plugin in plugins if claims[plugin] is not _Claim.UNLIKELY]
    if len(likely) == 1 and not app_has_it and name in _declared_names(likely[0]):
        return likely[0]  # It has no rival, so its runner may as well be the first to import it.
    for plugin in sorted(likely, key=claims.__getitem__):
        catalog = build_catalog([plugin], group)
        if _users_plugin(name, catalog) or (catalog.broken and claims[plugin] is _Claim.DECLARED):
            return plugin
    return None


def _users_plugin(name: str, catalog: Catalog) -> Plugin | None:
    info = strategy_named(name, catalog.strategies.values())
    plugin = catalog.plugin_of.get(info.name) if info else None
    return plugin if plugin and not plugin.bundled else None


def _catalog(plugins: Sequence[Plugin], results: Mapping[Plugin, _Loaded]) -> Catalog:
    """Give each name to the plugin that `find_bot` would choose."""
    broken: dict[Plugin, BrokenPlugin] = {}
    offers: dict[str, dict[Plugin, StrategyInfo]] = {}
    for plugin in plugins:
        loaded = results.get(plugin, [])
        if isinstance(loaded, StrategyError):
            broken[plugin] = BrokenPlugin(plugin.name, plugin.source, loaded.cause, loaded.details)
            continue
        for info in loaded:
            offers.setdefault(name_key(info.name), {})[plugin] = info

    strategies = {}
    plugin_of = {}
    losers = []
    for name, offer_of in offers.items():
        keepers = {plugin for plugin in broken if _claim(plugin, name) is _Claim.DECLARED}
        rivals = [plugin for plugin in plugins if plugin in offer_of or plugin in keepers]
        winner = _strongest(rivals, name)
        for plugin, info in offer_of.items():
            if plugin == winner:
                strategies[info.name] = info
                plugin_of[info.name] = plugin
            elif not plugin.bundled:
                reason = _name_taken(info.name, winner)
                losers.append(BrokenPlugin(plugin.name, plugin.source, reason))
    return Catalog(strategies, (*broken.values(), *losers), plugin_of)


def _strongest(rivals: Sequence[Plugin], name: str) -> Plugin:
    if len(rivals) == 1:
        return rivals[0]
    return min(rivals, key=lambda plugin: _claim(plugin, name))


def _claim(plugin: Plugin, name: str) -> _Claim:
    if plugin.bundled:
        return _Claim.BUNDLED
    declared = _declared_names(plugin)
    if name in declared or package_key(name) == package_key(plugin.name):
        return _Claim.DECLARED
    if plugin.is_engine:
        return _Claim.UNLIKELY
    text = source_text(plugin).casefold()
    if not declared or f'"{name}"' in text or f"'{name}'" in text:
        return _Claim.POSSIBLE
    return _Claim.UNLIKELY


def _declared_names(plugin: Plugin) -> set[str]:
    if plugin.is_engine:
        return {name_key(plugin.name)}
    lines = _NAME_LINE.findall(source_text(plugin))
    return {name_key(double or single) for double, single in lines}


def _name_taken(name: str, winner: Plugin) -> Phrase:
    return Phrase("the name {name} is already taken by {source}.", name=name, source=winner.source)


def _unknown_name_error(bot: BotConfig, roster: Roster, catalog: Catalog) -> OptionError:
    # A preset's strategy cannot be another preset.
    presets = {} if bot.name in roster.presets else roster.presets
    known = dict.fromkeys([*bundled_plugins(), *presets, *catalog.strategies])
    hint = did_you_mean(bot.strategy, known)
    if catalog.broken:
        first = catalog.broken[0]
        hint = Phrase(
            "{hint} The plugin {source} is broken: {reason}",
            hint=hint,
            source=first.source,
            reason=first.reason,
        )
    return OptionError(
        "There is no strategy called {name}. {hint}", name=excerpt(bot.strategy), hint=hint
    )
