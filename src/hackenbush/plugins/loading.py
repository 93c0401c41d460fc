"""Importing a plugin into this process, and checking the strategies that it offers."""

import site
import sys
from collections.abc import Collection, Sequence
from dataclasses import is_dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self, TypeVar

import pluggy

from hackenbush.messages import HackenbushError, did_you_mean, excerpt, phrase_of, sanitize
from hackenbush.plugins import BotConfig, hookspecs
from hackenbush.plugins.catalog import Plugin, name_key
from hackenbush.plugins.errors import OptionError, StrategyError, blame, fault_of
from hackenbush.plugins.strategy import Strategy
from hackenbush.rules import HUMAN, KINDS

# In the folder of an installed package, this file says which Python it was installed for.
PYTHON_VERSION_FILE = "python-version.txt"
PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"

_MAX_NAME_LENGTH = 100

_Offered = TypeVar("_Offered")


class _SourceLoader(SourceFileLoader):
    """A loader that ignores .pyc files, which would miss an edit made within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        data = self.get_data(self.path)
        try:
            return self.source_to_code(data, self.path)
        except (SyntaxError, ValueError):
            if _is_python_text(data):
                raise
        raise StrategyError(
            "{file} is not in an encoding that Python reads. Save it as UTF-8.",
            file=sanitize(Path(self.path).name),
        )


def _is_python_text(data: bytes) -> bool:
    try:
        return "\0" not in decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        return False


class SourceFinder:
    """A `sys.meta_path` finder that loads one package from its source alone."""

    def __init__(self, package: str) -> None:
        self._package = package

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != self._package:
            return None
        for finder in sys.meta_path:
            spec = None if finder is self else finder.find_spec(name, path, target)
            if spec:
                if type(spec.loader) is SourceFileLoader:
                    spec.loader = _SourceLoader(name, spec.loader.path)
                return spec
        return None


class _PluginFile(str):
    """The path of a one-file plugin, which makes it importable once it is on `sys.path`.

    A process pool that does not fork imports the module of each function that it is sent. The
    `sys.path` that multiprocessing pickles is all that such a process gets from us beforehand, so
    unpickling one of these installs it there as a finder.
    """

    @property
    def module_name(self) -> str:
        # Under its bare name, a student's random.py would take the place of Python's.
        return "hackenbush_plugin_" + Path(self).stem.replace(".", "_")

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != self.module_name:
            return None
        return spec_from_file_location(name, str(self), loader=_SourceLoader(name, str(self)))

    @classmethod
    def install(cls, path: str) -> Self:
        finder = cls(path)
        sys.meta_path.insert(0, finder)
        return finder

    def __reduce__(self) -> tuple[object, ...]:
        return self.install, (str(self),)


def import_strategy(bot: BotConfig) -> type[Strategy]:
    """Import the strategy of a bot that `find_bot` has returned."""
    assert bot.plugin
    try:
        offered = strategies_of(import_plugin(bot.plugin))
    except (Exception, SystemExit) as error:
        raise blame(bot.name, fault_of(error)) from error
    return pick_strategy(bot, offered)


def pick_strategy(bot: BotConfig, offered: dict[str, _Offered]) -> _Offered:
    """Return the bot's strategy out of those that its plugin offers, or raise `OptionError`."""
    assert bot.plugin
    if name_key(bot.strategy) not in offered:
        raise OptionError(
            "{source} offers no strategy called {name}. {hint}",
            source=bot.plugin.source,
            name=excerpt(bot.strategy),
            hint=did_you_mean(bot.strategy, offered),
        )
    return offered[name_key(bot.strategy)]


def import_plugin(plugin: Plugin) -> object:
    """Return the plugin's module, or the strategy that its entry point or engine file stands for.

    Whatever its code raises comes through.
    """
    if plugin.file and plugin.is_engine:
        from hackenbush.plugins.engine import load_engine

        return load_engine(plugin.file)
    if plugin.file:
        return _import_file(plugin.file)
    if plugin.site:
        return _import_from_site(plugin.target, plugin.site)
    if plugin.project:
        if not plugin.target:
            raise _project_fault(plugin.project)
        sys.path.insert(0, str(plugin.import_root))
    return _import_target(plugin.target)


def strategies_of(module: object) -> dict[str, type[Strategy]]:
    """Call the hook of an imported plugin, and return its checked strategies by `name_key`."""
    if isinstance(module, type):
        strategy = check_class(module)
        return {name_key(strategy.name): strategy}
    hook = _hooks(module).hackenbush_strategies
    if not hook.get_hookimpls():
        raise _missing_hook_fault(module)
    # pluggy leaves out a result that is None.
    results = hook() or [None]
    found: dict[str, type[Strategy]] = {}
    for offered in results:
        if not isinstance(offered, list | tuple) or not offered:
            raise StrategyError(
                "hackenbush_strategies() must return a list of Strategy classes, not {given}.",
                given=excerpt(repr(offered)),
            )
        for strategy in map(check_class, offered):
            if found.setdefault(name_key(strategy.name), strategy) is not strategy:
                raise StrategyError(
                    "two of its strategies are called {name}.", name=sanitize(strategy.name)
                )
    return found


def unknown_hooks(module: object) -> list[StrategyError]:
    """Describe each `@hookimpl` of an imported plugin that is neither a real hook nor optional."""
    hooks = vars(_hooks(module))
    real = [name for name, hook in hooks.items() if hook.has_spec()]
    return [
        StrategyError(
            "it implements {name}, but there is no such hook. {hint}",
            name=excerpt(name),
            hint=did_you_mean(name, real),
        )
        for name, hook in hooks.items()
        if name not in real and not all(impl.optionalhook for impl in hook.get_hookimpls())
    ]


def check_class(strategy: object) -> type[Strategy]:
    """Return `strategy` if it is a usable subclass of `Strategy`, or raise `StrategyError`."""
    if not (isinstance(strategy, type) and issubclass(strategy, Strategy)):
        raise StrategyError(
            "{given} is not a subclass of Strategy.", given=excerpt(repr(strategy), 80)
        )
    title = excerpt(strategy.__name__)
    name = getattr(strategy, "name", None)
    if not isinstance(name, str) or not name.strip() or len(name) > _MAX_NAME_LENGTH:
        raise StrategyError('{title} needs a short name, such as name = "mine".', title=title)
    if name_key(name) == HUMAN:
        raise StrategyError("the name human is reserved for people.")
    if "choose" in strategy.__abstractmethods__:
        raise StrategyError("{title} has no method choose(self, turn).", title=title)
    if hasattr(strategy, "Options") and not is_dataclass(strategy.Options):
        raise StrategyError("{title}.Options needs the @dataclass decorator.", title=title)
    plays: object = strategy.plays
    if isinstance(plays, str) or not isinstance(plays, Collection) or not plays:
        raise StrategyError('{title}.plays must be a set, such as {{"rows"}}.', title=title)
    for kind in map(str, plays):
        if kind not in KINDS:
            raise StrategyError(
                "{title}.plays holds {kind}, which is no kind of position. {hint}",
                title=title,
                kind=excerpt(kind),
                hint=did_you_mean(kind, KINDS),
            )
    return strategy


def _hooks(module: object) -> pluggy.HookRelay:
    manager = pluggy.PluginManager(hookspecs.hookspec.project_name)
    manager.add_hookspecs(hookspecs)
    manager.register(module)
    return manager.hook


def _import_target(target: str) -> object:
    """Import what an entry point names: a module, or a strategy in one."""
    module_name, _, attributes = target.partition(":")
    module = import_module(module_name)
    if not attributes:
        return module
    found = attrgetter(attributes)(module)
    if not (isinstance(found, type) and issubclass(found, Strategy)):
        raise StrategyError(
            'its entry point names something that is no Strategy. Name the module: "{module}".',
            module=module_name,
        )
    return found


def _project_fault(folder: Path) -> StrategyError:
    """Say why the pyproject.toml of a package gave no entry point that could be followed."""
    from hackenbush.files import decode, read_file
    from hackenbush.toml_files import parse_toml

    try:
        parse_toml(decode(read_file(folder / "pyproject.toml")), dict[str, Any])
    except HackenbushError as error:
        return StrategyError("in its pyproject.toml, {cause}", cause=phrase_of(error))
    return StrategyError(
        'its pyproject.toml needs a name, and entry points such as mine = "its_module".'
    )


def _import_from_site(target: str, folder: Path) -> object:
    """Import an installed package, whose own requirements come before the app's."""
    before = sys.path.copy()
    site.addsitedir(str(folder))
    added = [entry for entry in sys.path if entry not in before]
    sys.path[:] = [*added, *before]
    try:
        return _import_target(target)
    except ImportError:
        version_file = folder / PYTHON_VERSION_FILE
        if not version_file.exists() or version_file.read_text() == PYTHON_VERSION:
            raise
        raise StrategyError(
            "it was installed for Python {version}, which the app no longer uses. "
            "Install it again.",
            version=excerpt(version_file.read_text()),
        ) from None


def _import_file(file: Path) -> ModuleType:
    if not file.is_file():
        raise StrategyError("there is no file {file}.", file=sanitize(str(file)))
    if file.suffix.lower() == ".toml":
        raise StrategyError("an engine's file must be called NAME.engine.toml.")
    entry = _PluginFile(file)
    if entry not in sys.path:
        sys.path.append(entry)
    spec = entry.find_spec(entry.module_name)
    assert spec
    assert spec.loader
    module = module_from_spec(spec)
    sys.modules[spec.name] = module
    spec.loader.exec_module(module)
    return module


def _missing_hook_fault(module: object) -> StrategyError:
    if callable(getattr(module, "hackenbush_strategies", None)):
        return StrategyError("its hackenbush_strategies() needs the @hookimpl decorator.")
    unknown = unknown_hooks(module)
    if unknown:
        return unknown[0]
    for title, value in vars(module).items():
        if isinstance(value, type) and Strategy in value.__mro__[1:]:
            return StrategyError(
                "it defines {title} but does not offer it. "
                "Add @hookimpl above def hackenbush_strategies(): return [{title}]",
                title=excerpt(title),
            )
    return StrategyError("it has no @hookimpl function called hackenbush_strategies.")
