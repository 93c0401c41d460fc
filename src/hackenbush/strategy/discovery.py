"""Finding plugins without running any of them."""

import os
from collections.abc import Iterator
from pathlib import Path

from hackenbush.messages import did_you_mean, excerpt, plain
from hackenbush.strategy.catalog import Catalog, Plugin, name_key
from hackenbush.strategy.errors import OptionError
from hackenbush.strategy.opponent import Sources

GROUP = "hackenbush"


def find_plugins(sources: Sources) -> list[Plugin]:
    """The bundled ones, then `--plugin`, the user's folder, and installed packages."""
    installed = sorted(_entry_points(), key=lambda plugin: plugin.package)
    paths = [*sources.extra, *([sources.folder] if os.path.isdir(sources.folder) else [])]  # noqa: PTH112
    files = [plugin for path in paths for plugin in plugins_at(path)]
    return list(dict.fromkeys([*(p for p in installed if p.bundled), *files, *installed]))


def plugins_at(path: Path) -> list[Plugin]:
    """A file is a plugin. So is each `*.py` in a folder, but for private files and tests."""
    files = [path]
    if path.is_dir():
        skipped = (".", "_", "test_", "conftest.")
        files = sorted(file for file in path.glob("*.py") if not file.name.startswith(skipped))
    return [Plugin(plain(file.stem), Path(os.path.realpath(file))) for file in files]


def _entry_points() -> Iterator[Plugin]:
    from importlib.metadata import distributions

    seen = set()
    for package in distributions():
        try:
            points = package.entry_points.select(group=GROUP)
            if not points or (name := plain(package.name)) in seen:
                continue
            version = plain(package.version)
        except Exception:  # Some other package's metadata is damaged.
            continue
        seen.add(name)
        for point in points:
            yield Plugin(plain(point.name), target=point.value, package=name, version=version)


def is_named(plugin: Plugin, name: str) -> bool:
    return name_key(plugin.name).replace("_", "-") == name_key(name).replace("_", "-")


def claims(plugin: Plugin, name: str) -> bool:
    """Whether `plugin` looks like the home of the strategy `name`, from the outside.

    Those that do are tried first, and win a clash. So a game need not wait for the others to load.
    """
    if is_named(plugin, name):
        return True
    try:
        text = plugin.file.read_text("utf-8", "replace").casefold() if plugin.file else ""
    except OSError:
        return False
    return any(f"{quote}{name.casefold()}{quote}" in text for quote in "'\"")


def unknown_strategy(name: str, catalog: Catalog) -> OptionError:
    hint = did_you_mean(name, catalog.strategies)
    if not catalog.broken:
        return OptionError(
            "There is no strategy called {name}. {hint}", name=excerpt(name), hint=hint
        )
    first = catalog.broken[0]
    return OptionError(
        "There is no strategy called {name}. {hint} The plugin {source} is broken: {reason}",
        name=excerpt(name),
        hint=hint,
        source=first.source,
        reason=first.reason,
    )
