"""What is known about plugins, in plain data that any process may hold."""

import re
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hackenbush.messages import Phrase, sanitize
from hackenbush.rules import SHAPES, Position, has_neutral, shape_of

APP = "hackenbush-tui"
ENGINE_SUFFIX = ".engine.toml"


@dataclass(frozen=True)
class Plugin:
    """A .py file, an engine's file, or a package's entry point. It may hold several strategies."""

    name: str
    file: Path | None = None
    target: str = ""
    """An entry point's `module` or `module:Strategy`."""
    package: str = ""
    version: str = ""
    project: Path | None = None
    """The folder of a package that is run from its source, without being installed."""
    site: Path | None = None
    """The folder into which `plugins install` has put the package and its requirements."""

    @property
    def source(self) -> str:
        return sanitize(str(self.file or self.project or self.package))

    @property
    def bundled(self) -> bool:
        return self.package == APP and not self.project

    @property
    def is_engine(self) -> bool:
        return self.file is not None and is_engine_file(self.file)

    @property
    def top_module(self) -> str:
        """The top-level module or package that an entry point leads into."""
        module = self.target.partition(":")[0]
        return module.partition(".")[0]

    @property
    def import_root(self) -> Path | None:
        """The folder that must be on `sys.path` for an entry point to be imported, if any."""
        if self.project and (self.project / "src").is_dir():
            return self.project / "src"
        return self.project or self.site


@dataclass(frozen=True)
class OptionInfo:
    """One field of a strategy's `Options`."""

    name: str
    type: str
    """As an author would write it: `bool`, `float`, `list[int]`, `'wide' | 'deep'`."""
    default: object
    """A value that TOML or JSON could hold. None if the option has no default."""
    description: str = ""


@dataclass(frozen=True)
class StrategyInfo:
    """What the app can tell about a strategy without importing it."""

    name: str
    description: str
    source: str
    version: str
    plays: frozenset[str]
    options: tuple[OptionInfo, ...]


@dataclass(frozen=True)
class BrokenPlugin:
    """A plugin that cannot be used, the reason, and its author's traceback if there is one."""

    name: str
    source: str
    reason: Phrase
    details: str = ""


@dataclass(frozen=True)
class Catalog:
    """The strategies that can be played, by name, and the plugins that are broken."""

    strategies: Mapping[str, StrategyInfo] = field(default_factory=dict)
    broken: tuple[BrokenPlugin, ...] = ()
    owners: Mapping[str, Plugin] = field(default_factory=dict)
    """The plugin that has each name, even if it is broken, by `name_key`."""

    @property
    def plugin_of(self) -> dict[str, Plugin]:
        """The plugin that each of `strategies` comes from."""
        return {name: self.owners[name_key(name)] for name in self.strategies}


def split_file_name(name: str) -> tuple[str, str]:
    """Split a plugin's file name into its stem and its suffix, which for an engine has two dots."""
    suffix = ENGINE_SUFFIX if name.lower().endswith(ENGINE_SUFFIX) else Path(name).suffix
    cut = len(name) - len(suffix)
    return name[:cut], name[cut:]


def is_engine_file(path: Path) -> bool:
    return path.name.lower().endswith(ENGINE_SUFFIX)


def is_plugin_file(path: Path) -> bool:
    """Tell whether `path` ends in .py or .engine.toml, in capitals or not."""
    return path.suffix.lower() == ".py" or is_engine_file(path)


def kinds_played(plays: Collection[str]) -> tuple[str, ...]:
    """Return `plays` with the simpler shapes added, since moves turn graphs into trees and rows."""
    indexes = [SHAPES.index(kind) for kind in plays if kind in SHAPES]
    shapes = SHAPES[: max(indexes) + 1] if indexes else SHAPES
    return (*shapes, "neutral") if "neutral" in plays else shapes


def missing_kind(plays: Collection[str], position: Position) -> str | None:
    """Return the kind that `position` needs and `plays` lacks, if there is one."""
    if "graphs" in plays and "neutral" in plays:
        return None
    kinds = kinds_played(plays)
    if "neutral" not in kinds and has_neutral(position):
        return "neutral"
    if "graphs" in kinds:
        return None
    shape = shape_of(position)
    return None if shape in kinds else shape


def can_play(plays: Collection[str], position: Position) -> bool:
    return missing_kind(plays, position) is None


def name_key(name: str) -> str:
    """Return the form in which strategies' names are compared, without case or outer spaces."""
    return sanitize(name).strip().casefold()


def is_device_name(name: str) -> bool:
    """Tell whether this system keeps `name` for a device, and so allows no such file or folder."""
    devices = r"(?i)con|prn|aux|nul|(com|lpt)[0-9¹²³]"
    return sys.platform == "win32" and re.fullmatch(devices, name) is not None


def strategy_named(name: str, offered: Iterable[StrategyInfo]) -> StrategyInfo | None:
    return next((info for info in offered if name_key(info.name) == name_key(name)), None)
