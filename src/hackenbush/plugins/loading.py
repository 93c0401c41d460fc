"""Importing a plugin into this process, and checking the strategies that it offers."""

import inspect
import sys
from collections.abc import Collection, Sequence
from dataclasses import is_dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

import pluggy

from hackenbush.messages import did_you_mean, excerpt, sanitize
from hackenbush.plugins import hookspecs
from hackenbush.plugins.catalog import Plugin, StrategyInfo, name_key
from hackenbush.plugins.errors import FaultError
from hackenbush.plugins.options import describe_options
from hackenbush.plugins.strategy import Strategy
from hackenbush.rules import HUMAN, KINDS


class _SourceLoader(SourceFileLoader):
    """A loader that ignores .pyc files, which would miss an edit made within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class SourceFinder:
    """A `sys.meta_path` finder that loads one package from its source alone."""

    def __init__(self, plugin: Plugin) -> None:
        self._package = plugin.target.partition(":")[0].partition(".")[0]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != self._package:
            return None
        for finder in sys.meta_path:
            if finder is not self and (spec := finder.find_spec(name, path, target)):
                if type(spec.loader) is SourceFileLoader:
                    spec.loader = _SourceLoader(name, spec.loader.path)
                return spec
        return None


def load(plugin: Plugin) -> dict[str, type[Strategy]]:
    """Return the plugin's strategies by `name_key`. Whatever its code raises comes through."""
    return strategies_of(import_plugin(plugin))


def import_plugin(plugin: Plugin) -> object:
    """Return the plugin's module, or the object in it that its entry point names.

    For an engine, that object is its strategy.
    """
    if plugin.file and plugin.is_engine:
        from hackenbush.plugins.engine import load_engine

        return load_engine(plugin.file)
    if plugin.project:
        source = plugin.project / "src"
        sys.path.insert(0, str(source if source.is_dir() else plugin.project))
    return _import_file(plugin.file) if plugin.file else _import_target(plugin.target)


def strategies_of(module: object) -> dict[str, type[Strategy]]:
    """Call the hook of an imported plugin, and check what it returns."""
    hook = _hooks(module).hackenbush_strategies
    if hook.get_hookimpls():
        results = hook() or [None]
    elif isinstance(module, type) and issubclass(module, Strategy):
        results = [[module]]
    else:
        raise _missing_hook_fault(module)
    found: dict[str, type[Strategy]] = {}
    for offered in results:
        if not isinstance(offered, list | tuple) or not offered:
            raise FaultError(
                "hackenbush_strategies() must return a list of Strategy classes, not {given}.",
                given=excerpt(repr(offered)),
            )
        for strategy in map(check_class, offered):
            if found.setdefault(name_key(strategy.name), strategy) is not strategy:
                raise FaultError(
                    "two of its strategies are called {name}.", name=sanitize(strategy.name)
                )
    return found


def unknown_hooks(module: object) -> list[FaultError]:
    """Describe each `@hookimpl` of an imported plugin that is neither a real hook nor optional."""
    hooks = vars(_hooks(module))
    real = [name for name, hook in hooks.items() if hook.has_spec()]
    return [
        FaultError(
            "it implements {name}, but there is no such hook. {hint}",
            name=excerpt(name),
            hint=did_you_mean(name, real),
        )
        for name, hook in hooks.items()
        if name not in real and not all(impl.optionalhook for impl in hook.get_hookimpls())
    ]


def check_class(strategy: object) -> type[Strategy]:
    """Return `strategy` if it is a usable subclass of `Strategy`, or raise `FaultError`."""
    if not (isinstance(strategy, type) and issubclass(strategy, Strategy)):
        raise FaultError(
            "{given} is not a subclass of Strategy.", given=excerpt(repr(strategy), 80)
        )
    title = excerpt(strategy.__name__)
    name = getattr(strategy, "name", None)
    if not isinstance(name, str) or not name.strip() or len(name) > 100:
        raise FaultError('{title} needs a short name, such as name = "mine".', title=title)
    if name_key(name) == HUMAN:
        raise FaultError("the name human is reserved for people.")
    if "choose" in strategy.__abstractmethods__:
        raise FaultError("{title} has no method choose(self, turn).", title=title)
    if hasattr(strategy, "Options") and not is_dataclass(strategy.Options):
        raise FaultError("{title}.Options needs the @dataclass decorator.", title=title)
    plays: object = strategy.plays
    if isinstance(plays, str) or not isinstance(plays, Collection) or not plays:
        raise FaultError('{title}.plays must be a set, such as {{"rows"}}.', title=title)
    for kind in map(str, plays):
        if kind not in KINDS:
            raise FaultError(
                "{title}.plays holds {kind}, which is no kind of position. {hint}",
                title=title,
                kind=excerpt(kind),
                hint=did_you_mean(kind, KINDS),
            )
    return strategy


def describe(strategy: type[Strategy], plugin: Plugin) -> StrategyInfo:
    summary = inspect.cleandoc(strategy.__doc__ or "").partition("\n\n")[0]
    version = plugin.version or getattr(sys.modules.get(strategy.__module__), "__version__", "")
    return StrategyInfo(
        name=sanitize(strategy.name),
        description=excerpt(summary, 300),
        source=plugin.source,
        version=excerpt(str(version)),
        plays=frozenset(kind for kind in KINDS if kind in strategy.plays),
        options=describe_options(strategy),
    )


def _hooks(module: object) -> pluggy.HookRelay:
    manager = pluggy.PluginManager(hookspecs.hookspec.project_name)
    manager.add_hookspecs(hookspecs)
    manager.register(module)
    return manager.hook


def _import_target(target: str) -> object:
    """Import what an entry point names: a module, a strategy, a class with hooks, or a hook."""
    module_name, _, attributes = target.partition(":")
    found: object = (module := import_module(module_name))
    for attribute in filter(None, attributes.split(".")):
        found = getattr(found, attribute)
    if inspect.isfunction(found):
        return module
    hook = inspect.getattr_static(found, "hackenbush_strategies", None)
    if isinstance(found, type) and inspect.isfunction(hook) and hook.__code__.co_argcount:
        return found()  # The hook is a method, and needs its `self`.
    return found


def _import_file(file: Path) -> ModuleType:
    if not file.is_file():
        raise FaultError("there is no file {file}.", file=sanitize(str(file)))
    if file.suffix.lower() == ".toml":
        raise FaultError("an engine's file must be called NAME.engine.toml.")
    # Under its bare name, a student's random.py would take the place of Python's.
    name = f"hackenbush_plugin_{file.stem.replace('.', '_')}"
    loader = _SourceLoader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _missing_hook_fault(module: object) -> FaultError:
    if callable(getattr(module, "hackenbush_strategies", None)):
        return FaultError("its hackenbush_strategies() needs the @hookimpl decorator.")
    if unknown := unknown_hooks(module):
        return unknown[0]
    if isinstance(module, type):
        return FaultError("its entry point names a class that is not a Strategy. Name the module.")
    for title, value in getattr(module, "__dict__", {}).items():
        if isinstance(value, type) and Strategy in value.__mro__[1:]:
            return FaultError(
                "it defines {title} but does not offer it. "
                "Add @hookimpl above def hackenbush_strategies(): return [{title}]",
                title=excerpt(title),
            )
    return FaultError("it has no @hookimpl function called hackenbush_strategies.")
