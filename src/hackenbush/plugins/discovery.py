"""Finding plugins without running any of them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hackenbush.messages import Phrase, did_you_mean, excerpt, sanitize
from hackenbush.plugins import PluginPaths
from hackenbush.plugins.catalog import ENGINE_SUFFIX, Catalog, Plugin, name_key, split_file_name
from hackenbush.plugins.errors import FaultError, OptionError

_ENTRY_POINT_GROUP = "hackenbush"


def find_plugins(paths: PluginPaths) -> list[Plugin]:
    """List the plugins in order of priority.

    That is: bundled ones with reserved names, `--plugin`, the user's folder, packages, fallbacks.
    """
    installed = sorted(_entry_points(), key=lambda plugin: plugin.package)
    bundled = [plugin for plugin in installed if plugin.bundled]
    given = [plugin for path in paths.extra for plugin in plugins_at(path)]
    # A package's source replaces its installed copy, or their names would clash.
    replaced = {plugin.package for plugin in given}
    others = [plugin for plugin in installed if plugin.package not in replaced]
    plugins = dict.fromkeys([*bundled, *given, *_files_in(paths.folder), *others])
    return sorted(plugins, key=lambda plugin: plugin.is_fallback)


def plugins_at(path: Path) -> list[Plugin]:
    """List the plugins in a file, in a package's source, or in a folder of those.

    A package or an engine may have a folder of its own in there.
    """
    if not path.is_dir():
        return [_file_plugin(path)]
    projects = sorted(file.parent for file in path.glob("*/pyproject.toml"))
    engines = (file for file in path.glob(f"*/*{ENGINE_SUFFIX}") if not is_private(file.parent))
    return _project_plugins(path) or [
        *_files_in(path),
        *_file_plugins(engines),
        *(plugin for project in projects for plugin in _project_plugins(project)),
    ]


def _files_in(folder: Path) -> list[Plugin]:
    try:
        engines, scripts = list(folder.glob(f"*{ENGINE_SUFFIX}")), list(folder.glob("*.py"))
    except OSError:
        return []
    # An engine that is written in Python is a program to run, and must not be imported.
    programs = {folder / word for engine in engines for word in _command_of(engine)}
    return _file_plugins(engines) + _file_plugins(set(scripts) - programs)


def _file_plugins(files: Iterable[Path]) -> list[Plugin]:
    return [_file_plugin(file) for file in sorted(files) if not is_ignored(file)]


def _command_of(engine: Path) -> list[str]:
    from hackenbush.plugins.engine_file import read_engine_file

    with suppress(FaultError):
        return read_engine_file(engine).command
    return []


def is_ignored(file: Path) -> bool:
    """Tell whether a file in a folder of plugins is private or a test, and so no plugin."""
    named_as_test = file.match("test_*.py") or file.name.startswith("conftest.")
    is_test = named_as_test and "@hookimpl" not in _read_text(file)
    return is_test or is_private(file)


def is_private(path: Path) -> bool:
    return path.name.startswith((".", "_"))


def _project_plugins(folder: Path) -> list[Plugin]:
    """List the entry points that the pyproject.toml in `folder` declares."""
    import tomllib

    root = Path(os.path.realpath(folder))
    try:
        project = tomllib.loads(_read_text(folder / "pyproject.toml"))["project"]
        name, version = sanitize(project["name"]), sanitize(project.get("version", ""))
        return [
            Plugin(sanitize(point), None, _target(target), name, version, root)
            for point, target in project["entry-points"][_ENTRY_POINT_GROUP].items()
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        return []


def _target(entry_point: str) -> str:
    """Return `module` or `module:object`, without any spaces or `[extras]`."""
    return "".join(sanitize(entry_point).partition("[")[0].split())


def _file_plugin(file: Path) -> Plugin:
    # A link keeps its own name, so that uninstalling removes the link.
    stem, _ = split_file_name(file.name)
    return Plugin(sanitize(stem), Path(os.path.realpath(file.parent), file.name))


def _read_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    except OSError:
        return ""


def _entry_points() -> Iterator[Plugin]:
    from importlib.metadata import distributions

    seen = set()
    for package in distributions():
        try:
            points = package.entry_points.select(group=_ENTRY_POINT_GROUP)
            if not points or (name := sanitize(package.name)) in seen:
                continue
            version = sanitize(package.version)
        except Exception:  # Some other package's metadata is damaged.
            continue
        seen.add(name)
        for point in points:
            yield Plugin(sanitize(point.name), None, _target(point.value), name, version)


def is_named(plugin: Plugin, name: str) -> bool:
    return name_key(plugin.name).replace("_", "-") == name_key(name).replace("_", "-")


def seems_to_offer(plugin: Plugin, name: str) -> bool:
    """Guess, without importing it, whether `plugin` offers the strategy `name`.

    Such plugins are tried first, and win a clash. So a game need not wait for the others.
    """
    if is_named(plugin, name):
        return True
    text = _read_text(plugin.file).casefold() if plugin.file and not plugin.is_engine else ""
    return any(f"{quote}{name.casefold()}{quote}" in text for quote in "'\"")


def unknown_strategy_error(name: str, catalog: Catalog) -> OptionError:
    hint = did_you_mean(name, catalog.strategies)
    if catalog.broken:
        first = catalog.broken[0]
        hint = Phrase(
            "{hint} The plugin {source} is broken: {reason}",
            hint=hint,
            source=first.source,
            reason=first.reason,
        )
    return OptionError("There is no strategy called {name}. {hint}", name=excerpt(name), hint=hint)
