"""Finding plugins, and reading their source, without running any of them."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from hackenbush.messages import sanitize
from hackenbush.plugins import PluginPaths
from hackenbush.plugins.catalog import (
    APP,
    Plugin,
    is_engine_file,
    is_plugin_file,
    name_key,
    split_file_name,
)
from hackenbush.plugins.errors import StrategyError

_ENTRY_POINT_GROUP = "hackenbush"
# A line such as: name = "mine"
_NAME_LINE = re.compile(r"""(?im)^[ \t]*name *(?::[^=\n]+)?= *(["'])([^"'\n]+)\1[ \t]*(?:#.*)?$""")


def users_plugins(paths: PluginPaths) -> list[Plugin]:
    """List the plugins of `--plugin`, then of the user's folder, then of installed packages."""
    given = given_plugins(paths)
    # Only the first copy of a package counts, or their names would clash.
    seen = {package_key(plugin.package) for plugin in given}
    installed = []
    for package in installed_packages(paths):
        key = package_key(package[0].package)
        if key not in seen:
            seen.add(key)
            installed += package
    installed.sort(key=lambda plugin: plugin.package)
    return list(dict.fromkeys([*given, *_files_in(paths.folder), *installed]))


def given_plugins(paths: PluginPaths) -> list[Plugin]:
    """List the plugins of `--plugin`, each once."""
    plugins = [plugin for path in paths.extra for plugin in plugins_at(path)]
    return list(dict.fromkeys(plugins))


@cache
def bundled_plugins() -> dict[str, Plugin]:
    """Return the app's own plugins. Each offers one strategy, and has its name."""
    return {plugin.name: plugin for plugin in _entry_points(distribution(APP))}


def installed_packages(paths: PluginPaths) -> Iterator[list[Plugin]]:
    """Yield the plugins of each package: first those of `plugins install`, then the others."""
    for site in entries_of(paths.packages):
        plugins = plugins_in_site(site, site.name)
        if plugins:
            yield plugins
    # Python may have put the current folder on our path, and nothing is loaded from there.
    folders = [folder for folder in sys.path if not _is_current_folder(folder)]
    for package in distributions(path=folders):
        plugins = _entry_points(package)
        if plugins and not plugins[0].bundled:
            yield plugins


def plugins_in_site(site: Path, package: str) -> list[Plugin]:
    """List the entry points of the package that is installed in the folder `site`."""
    found = distributions(name=package, path=[str(site)])
    return [plugin for one in found for plugin in _entry_points(one, site)]


def plugins_at(path: Path) -> list[Plugin]:
    """List the plugins in a file, in a package's source, or in a folder of those.

    A package or an engine may have a folder of its own in there.
    """
    if not path.is_dir():
        return [_file_plugin(path)]
    project = _project_plugins(path)
    if project:
        return project
    plugins = _files_in(path)
    subfolders = [entry for entry in entries_of(path) if os.path.isdir(entry)]  # noqa: PTH112
    for folder in subfolders:
        plugins += _file_plugins(filter(is_engine_file, entries_of(folder)))
    for folder in subfolders:
        plugins += _project_plugins(folder)
    return _copies_last(plugins)


def _copies_last(plugins: list[Plugin]) -> list[Plugin]:
    """Move back each plugin that declares another's name, so that zoe.py keeps the name zoe."""
    names = {name_key(plugin.name) for plugin in plugins}

    def is_copy(plugin: Plugin) -> bool:
        return bool(declared_names(plugin) & (names - {name_key(plugin.name)}))

    return sorted(plugins, key=is_copy)


def is_folder_of_plugins(path: Path) -> bool:
    """Tell whether `path` is a folder, and not that of one package."""
    return path.is_dir() and not _project_plugins(path)


def entries_of(folder: Path) -> list[Path]:
    """List what a folder holds, if it can be read, but for names that start with . or _."""
    try:
        return sorted(entry for entry in folder.iterdir() if not is_private(entry))
    except OSError:
        return []


def is_private(path: Path) -> bool:
    return path.name.startswith((".", "_"))


def is_test(file: Path) -> bool:
    """Tell whether a file is named as pytest's are, and implements no hook."""
    named_as_test = file.match("test_*.py") or file.name.startswith("conftest.")
    return named_as_test and "@hookimpl" not in _read_text(file)


def files_of_engine(engine: Path) -> list[Path]:
    """Return each word of an engine's command as a path beside its file, which may not exist."""
    from hackenbush.plugins.engine_file import read_engine_file

    try:
        return [engine.parent / word for word in read_engine_file(engine).command]
    except StrategyError:
        return []


def package_key(name: str) -> str:
    """Return the form in which the names of packages, and of plugins' files, are compared."""
    return re.sub(r"[-_.]+", "-", sanitize(name)).casefold()


def declared_names(plugin: Plugin) -> set[str]:
    """Return the names in a plugin's lines `name = "mine"`, or else its file's or entry point's."""
    lines = _NAME_LINE.findall(_source_text(plugin))
    return {name_key(name) for _quote, name in lines} or {name_key(plugin.name)}


def hides_its_names(plugin: Plugin) -> bool:
    """Tell whether only an import can show what the plugin's strategies are called."""
    return not plugin.is_engine and not _NAME_LINE.search(_source_text(plugin))


def mentions(plugin: Plugin, name: str) -> bool:
    """Tell whether `name` is that of the plugin's file or entry point, or a string in its code."""
    if package_key(name) == package_key(plugin.name):
        return True
    text = _source_text(plugin).casefold()
    return f'"{name.casefold()}"' in text or f"'{name.casefold()}'" in text


def _source_text(plugin: Plugin) -> str:
    """Return the Python source of a plugin, as far as it can be found without importing it."""
    if plugin.is_engine or plugin.bundled:
        return ""
    files = [plugin.file] if plugin.file else _package_files(plugin)
    return "\n".join(map(_read_text, files))


def _package_files(plugin: Plugin) -> list[Path]:
    if not plugin.top_module:
        return []
    root = plugin.import_root
    folders = [str(root)] if root else sys.path.copy()
    if plugin.site:
        # An editable package lies where a .pth file points.
        for file in plugin.site.glob("*.pth"):
            folders += _read_text(file).splitlines()
    spec = PathFinder.find_spec(plugin.top_module, folders)
    if not spec or not spec.origin:
        return []
    origin = Path(spec.origin)
    return list(origin.parent.rglob("*.py")) if spec.submodule_search_locations else [origin]


def _files_in(folder: Path) -> list[Plugin]:
    files = list(filter(is_plugin_file, entries_of(folder)))
    engines = list(filter(is_engine_file, files))
    scripts = [file for file in files if file not in engines]
    if scripts:
        # An engine that is written in Python is a program to run, and must not be imported.
        programs = {program for engine in engines for program in files_of_engine(engine)}
        scripts = [file for file in scripts if file not in programs]
    return _file_plugins([*engines, *scripts])


def _file_plugins(files: Iterable[Path]) -> list[Plugin]:
    return [_file_plugin(file) for file in files if not is_test(file)]


def _file_plugin(file: Path) -> Plugin:
    # A link keeps its own name, so that uninstalling removes the link.
    stem, _ = split_file_name(file.name)
    return Plugin(sanitize(stem), Path(os.path.realpath(file.parent), file.name))


def _project_plugins(folder: Path) -> list[Plugin]:
    """List the entry points that the pyproject.toml in `folder` declares.

    One that tries to, but cannot be read, gives a plugin with no target, which is then broken.
    """
    import tomllib

    # This may run before the first paint. pip, too, reads the file only as UTF-8.
    text = _read_text(folder / "pyproject.toml")
    root = Path(os.path.realpath(folder))
    try:
        project = tomllib.loads(text).get("project", {})
        points = project.get("entry-points", {}).get(_ENTRY_POINT_GROUP, {})
        return [
            Plugin(
                sanitize(point),
                target=_target(target),
                package=sanitize(project["name"]),
                version=sanitize(project.get("version", "")),
                project=root,
            )
            for point, target in points.items()
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        is_meant = f"entry-points.{_ENTRY_POINT_GROUP}" in text
        return [Plugin(sanitize(root.name), project=root)] if is_meant else []


def _entry_points(package: Distribution, site: Path | None = None) -> list[Plugin]:
    try:
        points = package.entry_points.select(group=_ENTRY_POINT_GROUP)
        if not points:
            return []
        metadata = package.metadata
        name = sanitize(metadata["Name"])
        version = sanitize(metadata["Version"])
    except Exception:  # Some other package's metadata is damaged.
        return []
    return [
        Plugin(sanitize(point.name), None, _target(point.value), name, version, site=site)
        for point in points
    ]


def _target(entry_point: str) -> str:
    """Return `module` or `module:Strategy`, without the spaces or `[extras]` that it may have."""
    without_extras = sanitize(entry_point).partition("[")[0]
    return "".join(without_extras.split())


def _is_current_folder(folder: str) -> bool:
    with suppress(OSError):
        return Path(folder).samefile(".")
    return False


def _read_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    except OSError:
        return ""
