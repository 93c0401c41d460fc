"""Learning what plugins hold, by importing them in other processes."""

from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from threading import Timer

from hackenbush.messages import Phrase, phrase_of
from hackenbush.plugins import PluginPaths, worker_main
from hackenbush.plugins.catalog import (
    BrokenPlugin,
    Catalog,
    Plugin,
    StrategyInfo,
    name_key,
    strategy_named,
)
from hackenbush.plugins.discovery import (
    find_plugins,
    is_named,
    seems_to_offer,
    unknown_strategy_error,
)
from hackenbush.plugins.errors import FaultError, TooSlowError
from hackenbush.plugins.limits import load_seconds
from hackenbush.plugins.tracebacks import fault_of_exit
from hackenbush.processes.output import OnOutput, discard
from hackenbush.processes.rpc import ProcessGroup, ProcessLostError, RpcProcess
from hackenbush.processes.spawn import max_children

# What importing a plugin gave: its strategies, or the reason why it is broken.
_Loaded = list[StrategyInfo] | FaultError

# More than the cores, so that a few plugins that hang do not hold up the rest.
_MAX_PARALLEL_IMPORTS = 8
# A remark about a clash of names is not worth a longer wait.
_CLASH_SECONDS = 2.0


def load_plugin(
    process: RpcProcess, plugin: Plugin, rules: worker_main.WorkerRules = worker_main.NO_RULES
) -> list[StrategyInfo]:
    """Import `plugin` in `process` and describe its strategies, or raise `FaultError`."""
    seconds = load_seconds()
    try:
        process.call(worker_main.prepare, rules, plugin.bundled)
        return process.call(worker_main.load, plugin, seconds=seconds)
    except FaultError:
        process.close()
        raise
    except ProcessLostError as error:
        late = TooSlowError(
            "it was still being imported at the time limit of {seconds:g} s.", seconds=seconds
        )
        raise fault_of_exit(error, late) from None


def list_plugins(paths: PluginPaths, group: ProcessGroup | None = None) -> list[Plugin]:
    """Find the plugins as a worker sees them. Our own `sys.path` may hold the current folder."""
    with closing(group.spawn() if group else RpcProcess()) as process:
        return process.call(find_plugins, paths)


def build_catalog(
    plugins: Sequence[Plugin],
    group: ProcessGroup,
    on_progress: Callable[[Catalog], None] | None = None,
) -> Catalog:
    """Import each of `plugins`, and return their strategies and those that are broken.

    A plugin that hangs holds the result up until its time limit. `on_progress` gets the catalog
    so far, each time that another plugin has answered.
    """
    results: dict[Plugin, _Loaded] = {}
    for plugin, loaded in _load_all(plugins, group):
        results[plugin] = loaded
        if on_progress and len(results) < len(plugins):
            on_progress(_catalog(plugins, results))
    return _catalog(plugins, results)


def scan_plugins(
    paths: PluginPaths, group: ProcessGroup, on_progress: Callable[[Catalog], None] | None = None
) -> Catalog:
    """Return the catalog of all plugins, as `build_catalog` makes it."""
    return build_catalog(list_plugins(paths, group), group, on_progress)


def inspect_plugins(
    plugins: Sequence[Plugin], paths: PluginPaths, on_output: OnOutput = discard
) -> tuple[dict[str, Plugin], tuple[BrokenPlugin, ...]]:
    """Return the plugin of each strategy in `plugins`, and those of them that are broken.

    One that takes a reserved name, such as `greedy`, counts as broken.
    """
    with ProcessGroup(on_output) as group:
        reserved = [p for p in list_plugins(paths, group) if p.bundled and not p.is_fallback]
        catalog = build_catalog(list(dict.fromkeys([*reserved, *plugins])), group)
    return {name: p for name, p in catalog.plugin_of.items() if not p.bundled}, catalog.broken


def locate(
    name: str,
    plugins: Sequence[Plugin],
    group: ProcessGroup,
    attempt: Callable[[Plugin], list[StrategyInfo]],
) -> Plugin:
    """Return the plugin that offers the strategy `name`, without waiting for the others.

    The likely ones are imported first, one by one, by `attempt`. If none offers the strategy, this
    raises the fault of a likely one that is broken. Failing that it returns the bundled fallback
    of that name, or raises `OptionError`.
    """
    fallback = next((p for p in plugins if p.is_fallback and is_named(p, name)), None)
    if fallback:
        plugins = [plugin for plugin in plugins if not plugin.bundled]
    likely = [plugin for plugin in plugins if seems_to_offer(plugin, name)]
    results: dict[Plugin, _Loaded] = {}
    for plugin in likely:
        try:
            results[plugin] = attempt(plugin)
        except FaultError as fault:
            if is_named(plugin, name):
                raise
            results[plugin] = fault
        if _offered(name, results[plugin]):
            return plugin
    with closing(_load_all([p for p in plugins if p not in results], group)) as others:
        for plugin, loaded in others:
            results[plugin] = loaded
            if _offered(name, loaded):
                return plugin
    for plugin in likely:
        if isinstance(loaded := results[plugin], FaultError):
            raise loaded
    if fallback:
        return fallback
    raise unknown_strategy_error(name, _catalog(plugins, results))


def clashes(name: str, chosen: Plugin, plugins: Sequence[Plugin]) -> list[BrokenPlugin]:
    """Return the plugins besides `chosen` that offer `name`. Only likely ones are imported."""
    others = [p for p in plugins if p != chosen and not p.is_fallback and seems_to_offer(p, name)]
    if not others:
        return []
    with ProcessGroup() as group:
        timer = Timer(_CLASH_SECONDS, group.close)
        timer.daemon = True
        timer.start()
        results = dict(_load_all(others, group))
        timer.cancel()
    return [_clash(p, info, chosen) for p in others if (info := _offered(name, results[p]))]


def clash_remarks(name: str, chosen: Plugin, plugins: Sequence[Plugin]) -> list[str]:
    return [f"{lost.source} is not used: {lost.reason}" for lost in clashes(name, chosen, plugins)]


def _load_all(plugins: Sequence[Plugin], group: ProcessGroup) -> Generator[tuple[Plugin, _Loaded]]:
    """Yield each plugin as soon as it is imported. Closing the iterator stops the rest.

    Each has a process of its own, but for the bundled ones, which can be trusted to share one.
    """

    def attempt(process: RpcProcess, plugin: Plugin) -> _Loaded:
        try:
            return load_plugin(process, plugin)
        except FaultError as fault:
            return fault

    def load(batch: tuple[Plugin, ...]) -> list[tuple[Plugin, _Loaded]]:
        with closing(processes[batch]) as process:
            return [(plugin, attempt(process, plugin)) for plugin in batch]

    bundled = tuple(plugin for plugin in plugins if plugin.bundled)
    batches = [bundled, *((plugin,) for plugin in plugins if not plugin.bundled)]
    processes = {batch: group.spawn() for batch in batches if batch}
    with ThreadPoolExecutor(min(_MAX_PARALLEL_IMPORTS, max_children())) as pool:
        try:
            for future in as_completed([pool.submit(load, batch) for batch in processes]):
                yield from future.result()
        finally:
            for process in processes.values():
                process.close()


def _offered(name: str, loaded: _Loaded) -> StrategyInfo | None:
    return None if isinstance(loaded, FaultError) else strategy_named(name, loaded)


def _clash(loser: Plugin, info: StrategyInfo, winner: Plugin) -> BrokenPlugin:
    reason = Phrase(
        "the name {name} is already taken by {source}.", name=info.name, source=winner.source
    )
    return BrokenPlugin(loser.name, loser.source, reason)


def _catalog(plugins: Sequence[Plugin], results: Mapping[Plugin, _Loaded]) -> Catalog:
    broken, failed = [], list[Plugin]()
    offers_by_name: dict[str, list[tuple[Plugin, StrategyInfo]]] = {}
    for plugin in plugins:
        if isinstance(loaded := results.get(plugin, []), FaultError):
            reason = phrase_of(loaded)
            broken.append(BrokenPlugin(plugin.name, plugin.source, reason, loaded.details))
            failed.append(plugin)
            continue
        for info in loaded:
            # Fallbacks come last. As in `locate`, one gives way even to a plugin that is broken.
            if plugin.is_fallback and (
                name_key(info.name) in offers_by_name
                or any(seems_to_offer(other, info.name) for other in failed)
            ):
                continue
            offers_by_name.setdefault(name_key(info.name), []).append((plugin, info))

    strategies, plugin_of = {}, {}
    for offers in offers_by_name.values():
        if len(offers) > 1:
            # The winner must be the one that `locate` would find.
            offers.sort(key=lambda offer: not seems_to_offer(offer[0], offer[1].name))
        (winner, info), *losers = offers
        strategies[info.name], plugin_of[info.name] = info, winner
        broken += [_clash(loser, info, winner) for loser, _ in losers]
    return Catalog(strategies, tuple(broken), plugin_of)
