"""From a name to a strategy. `find_bot` does that for every command and screen.

The user's own comes before the app's. A name means the first of:

1. a preset in the user's config,
2. a strategy of the user's plugins, in the order of `discovery.users_plugins`, where those that
   mention the name go before those that compute it,
3. a preset or a strategy that comes with the app.

A plugin keeps a name that it declares even while it is broken, so that nothing else plays in its
place unnoticed.

What the user has typed, and none of these has as its name, may be a path or have options. A name
from anywhere else, such as a saved game, must not choose which code runs or what that is told.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from hackenbush.messages import Phrase, did_you_mean, excerpt
from hackenbush.plugins import BotConfig, PluginPaths, Roster
from hackenbush.plugins.catalog import BrokenPlugin, Catalog, Plugin, StrategyInfo, name_key
from hackenbush.plugins.discovery import (
    bundled_plugins,
    declared_names,
    hides_its_names,
    is_folder_of_plugins,
    mentions,
    plugins_at,
    users_plugins,
)
from hackenbush.plugins.entrants import (
    advice_on,
    bot_at,
    find_path,
    is_entrant,
    split_entrant,
    with_options,
)
from hackenbush.plugins.errors import OptionError, StrategyError
from hackenbush.rules import HUMAN

if TYPE_CHECKING:
    from hackenbush.processes.rpc import ProcessGroup

# What importing a plugin gave: its strategies, or the reason why it is broken.
_Loaded = list[StrategyInfo] | StrategyError


def find_bot(
    name: str,
    roster: Roster,
    group: "ProcessGroup | None" = None,
    catalog: Catalog | None = None,
    *,
    typed: bool = False,
) -> BotConfig:
    """Return the bot that `name` stands for, with its plugin, or raise `OptionError`.

    Plugins are imported in worker processes, which closing `group` stops. Given a `catalog`, this
    goes by that alone, and looks at no plugin. A name that the user has `typed` may be an entrant,
    such as `old/mine.py:depth=3`, whose plugin's fault is then raised too.
    """
    if name in roster.entrants:
        return roster.entrants[name]
    if typed and is_entrant(name.strip()) and not _is_taken(name.strip(), roster, group):
        return _find_entrant(name.strip(), roster, group)
    bot = roster.own_bot(name)
    if bot.name == HUMAN:
        raise OptionError("human is a person, not a strategy. `plugins list` names those.")
    preset = roster.preset(name)
    bundled = bundled_plugins().get(preset.strategy)
    plugins = [] if catalog else users_plugins(roster.paths)
    catalog = catalog or _narrow_catalog(bot.strategy, plugins, group, has_fallback=bool(bundled))

    plugin = catalog.owners.get(name_key(bot.strategy))
    if plugin and not plugin.bundled:
        bot = replace(bot, plugin=plugin)
        return with_clashes(bot, plugins, roster) if plugins else bot
    if bundled:
        return replace(preset, plugin=bundled)
    if not typed and is_entrant(bot.strategy):
        raise OptionError(
            "{name} plays only if you give it a side on the command line.",
            name=excerpt(name, 80),
        )
    raise _unknown_name_error(bot, roster, catalog, advice_on(name) if typed else "")


def bundled_bot(name: str, seconds: float) -> BotConfig:
    """Return one of the app's strategies as it comes, whatever else has its name."""
    return BotConfig(name, name, {}, seconds, plugin=bundled_plugins()[name])


def with_clashes(bot: BotConfig, plugins: Sequence[Plugin], roster: Roster) -> BotConfig:
    """Add a remark for each of `plugins` that has lost its strategy's name to the bot's plugin."""
    assert bot.plugin
    name = bot.strategy
    others = [plugin for plugin in plugins if plugin != bot.plugin]
    sources = [plugin.source for plugin in others if name_key(name) in declared_names(plugin)]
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
    plugins = [*users_plugins(paths), *bundled_plugins().values()]
    return build_catalog(plugins, group, on_progress)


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


def _is_taken(name: str, roster: Roster, group: "ProcessGroup | None") -> bool:
    """Tell whether a preset or one of the user's plugins has this very name."""
    if name.lower() in roster.presets:
        return True
    _base, options = split_entrant(name)
    has_fallback = bool(options or find_path(name))
    catalog = _narrow_catalog(name, users_plugins(roster.paths), group, has_fallback=has_fallback)
    return name_key(name) in catalog.owners


def _find_entrant(text: str, roster: Roster, group: "ProcessGroup | None") -> BotConfig:
    base, options = split_entrant(text)
    if not options:
        return bot_at(text, roster)
    return with_options(find_bot(base, roster, group, typed=True), text, options)


def _narrow_catalog(
    name: str, plugins: Sequence[Plugin], group: "ProcessGroup | None", *, has_fallback: bool
) -> Catalog:
    """Return a catalog of as few of `plugins` as it takes to tell which of them has `name`.

    An import may be slow or hang, so one whose source shows only other names is the last resort.
    It is not tried if the name `has_fallback`: a meaning that it has without any plugin.
    """
    key = name_key(name)
    likely = [plugin for plugin in plugins if mentions(plugin, name)]
    if len(likely) == 1 and not has_fallback and key in declared_names(likely[0]):
        # It has no rival, so its runner may as well be the first to import it.
        return Catalog(owners={key: likely[0]})
    likely += [plugin for plugin in plugins if plugin not in likely and hides_its_names(plugin)]
    for plugin in likely:
        catalog = build_catalog([plugin], group)
        if key in catalog.owners:
            return catalog
    return Catalog() if has_fallback else build_catalog(plugins, group)


def _catalog(plugins: Sequence[Plugin], results: Mapping[Plugin, _Loaded]) -> Catalog:
    """Give each name to the first of `plugins` that has it, by the rule at the top of this file."""
    broken = []
    claims: dict[str, dict[Plugin, StrategyInfo | None]] = {}
    for plugin in plugins:
        loaded = results.get(plugin, [])
        if isinstance(loaded, StrategyError):
            broken.append(BrokenPlugin(plugin.name, plugin.source, loaded.cause, loaded.details))
            offers = dict.fromkeys(declared_names(plugin))
        else:
            offers = {name_key(info.name): info for info in loaded}
        for name, info in offers.items():
            claims.setdefault(name, {})[plugin] = info

    strategies = {}
    owners = {}
    for name, rivals in claims.items():
        owner = _owner(name, list(rivals))
        owners[name] = owner
        for plugin, info in rivals.items():
            if info and plugin == owner:
                strategies[info.name] = info
            elif info and not plugin.bundled:
                reason = _name_taken(info.name, owner)
                broken.append(BrokenPlugin(plugin.name, plugin.source, reason))
    return Catalog(strategies, tuple(broken), owners)


def _owner(name: str, rivals: Sequence[Plugin]) -> Plugin:
    if len(rivals) == 1:
        return rivals[0]
    return min(rivals, key=lambda plugin: (plugin.bundled, not mentions(plugin, name)))


def _name_taken(name: str, winner: Plugin) -> Phrase:
    return Phrase("the name {name} is already taken by {source}.", name=name, source=winner.source)


def _unknown_name_error(
    bot: BotConfig, roster: Roster, catalog: Catalog, advice: str
) -> OptionError:
    # A preset's strategy cannot be another preset.
    presets = roster.presets if bot.name == bot.strategy else {}
    known = dict.fromkeys([*bundled_plugins(), *presets, *catalog.strategies])
    known.pop(bot.name, None)
    hint = advice or did_you_mean(bot.strategy, known)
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
