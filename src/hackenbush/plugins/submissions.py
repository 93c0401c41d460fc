"""A folder of submissions: the bots that enter, and the reason for each file that does not."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from os.path import isdir, realpath
from pathlib import Path
from typing import NamedTuple

from hackenbush.messages import sanitize
from hackenbush.plugins import BotConfig, Roster
from hackenbush.plugins.catalog import ENGINE_SUFFIX, is_plugin_file, name_key
from hackenbush.plugins.discovery import (
    bundled_plugins,
    declared_names,
    entries_of,
    files_of_engine,
    given_plugins,
    is_folder_of_plugins,
    plugins_at,
    users_plugins,
)
from hackenbush.plugins.entrants import split_entrant
from hackenbush.plugins.names import build_catalog, find_bot, with_clashes

_MISNAMED_ENGINE = "an engine's file must be called NAME.engine.toml."
_ARCHIVES = (".zip", ".whl", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar")

# Why a subfolder holds no plugin, by the first pattern that matches something in it.
_FOLDER_REASONS = {
    "pyproject.toml": "its pyproject.toml gives no [project.entry-points.hackenbush].",
    f"*/**/*{ENGINE_SUFFIX}": "its .engine.toml file must be at its top, not in a subfolder.",
    "*/**/pyproject.toml": "its pyproject.toml must be at its top, not in a subfolder.",
    "[!_.]*.toml*": _MISNAMED_ENGINE,
    "*.py": "a .py file in a subfolder is not imported. Move it up, or if it is an engine, "
    "write a NAME.engine.toml file for it.",
}


class Unused(NamedTuple):
    """A file or a subfolder that holds no plugin that can enter."""

    source: str
    reason: str
    is_submission: bool = True
    """False for a file that nobody can have meant as a plugin, such as a README or some data."""

    @property
    def sentence(self) -> str:
        verdict = "left out" if self.is_submission else "passed over"
        return f"{self.source} is {verdict}: {self.reason}"


@dataclass(frozen=True)
class Submissions:
    """The bots that enter a contest, and what the `--plugin` files and folders hold besides."""

    bots: list[BotConfig]
    unused: list[Unused]

    @property
    def left_out(self) -> dict[str, str]:
        """The reasons for each submission that does not enter, by its path."""
        reasons: dict[str, list[str]] = {}
        for unused in self.unused:
            if unused.is_submission:
                reasons.setdefault(unused.source, []).append(unused.reason)
        return {source: " ".join(sentences) for source, sentences in reasons.items()}


def find_submissions(
    roster: Roster, named: Sequence[str] = (), outputs: Collection[Path] = ()
) -> Submissions:
    """Return the bots `named`, then every other strategy that `--plugin` gives, and the rest.

    `outputs` are the paths that the command writes to, which are no submissions.
    """
    given = given_plugins(roster.paths)
    installed = [plugin for plugin in users_plugins(roster.paths) if plugin not in given]
    catalog = build_catalog(given)
    unused = [Unused(broken.source, str(broken.reason)) for broken in catalog.broken]
    named_bots = [_named_bot(name, roster) for name in named]
    plugin_of_named = {bot.name: bot.plugin for bot in named_bots}
    submitted = []
    for name, plugin in catalog.plugin_of.items():
        bot = roster.bot_from(plugin, name)
        if roster.own_bot(name).strategy != bot.strategy:
            unused.append(Unused(plugin.source, f"the name {name} is already taken by a preset."))
        elif bot.name not in plugin_of_named:
            submitted.append(with_clashes(bot, installed, roster))
        elif plugin_of_named[bot.name] != plugin:
            reason = f"the name {name} is already taken by the opponent that you named."
            unused.append(Unused(plugin.source, reason))
    for path in roster.paths.extra:
        unused += unused_in(path, outputs)
    return Submissions([*named_bots, *submitted], unused)


def find_named(roster: Roster, name: str) -> BotConfig:
    """Return a bot that enters by name, with a remark for each submission that wants the name."""
    bot = _named_bot(name, roster)
    assert bot.plugin
    if not bot.plugin.bundled:
        return bot
    base, _options = split_entrant(bot.name)
    remarks = [
        f"{plugin.source} is not used: {base} is the app's own, unless --plugin names the file."
        for plugin in given_plugins(roster.paths)
        if name_key(base) in declared_names(plugin)
    ]
    return replace(bot, clashes=tuple(remarks))


def _named_bot(name: str, roster: Roster) -> BotConfig:
    """Find a bot that the organiser has named.

    One of the app's strategies is meant as a yardstick, so a submission cannot take its place.
    """
    base, _options = split_entrant(name)
    if roster.preset(base).strategy in bundled_plugins():
        own = tuple(path for path in roster.paths.extra if not is_folder_of_plugins(path))
        roster = replace(roster, paths=replace(roster.paths, extra=own))
    return find_bot(name, roster, typed=True)


def unused_in(folder: Path, outputs: Collection[Path] = ()) -> Iterator[Unused]:
    """Yield each file and subfolder in a folder of plugins that is part of none, and why."""
    if not is_folder_of_plugins(folder):
        return
    folder = Path(realpath(folder))
    used = list(outputs)
    for plugin in plugins_at(folder):
        used += filter(None, (plugin.file, plugin.project))
        if plugin.file and plugin.is_engine:
            used += files_of_engine(plugin.file)
    used = [Path(realpath(path)) for path in used]
    for entry in entries_of(folder):
        real_entry = realpath(entry)
        if not any(path.is_relative_to(real_entry) for path in used):
            yield _why_unused(entry)


def engine_advice(file: Path) -> list[str]:
    """Say how to enter a program as an engine, if `file` makes no attempt to be a Python plugin."""
    try:
        if file.suffix == ".toml" or re.search(b"hookimpl|Strategy", file.read_bytes()):
            return []
    except OSError:
        return []
    command = ["python3", file.name] if file.suffix == ".py" else [f"./{file.name}"]
    return [
        f"If it is an engine, check a file {file.stem}{ENGINE_SUFFIX} beside it, with:",
        f"    command = {json.dumps(command, ensure_ascii=False)}",
    ]


def _why_unused(entry: Path) -> Unused:
    source = sanitize(str(entry))
    suffixes = [suffix.lower() for suffix in entry.suffixes]
    if isdir(entry):  # noqa: PTH112 (it never raises)
        reasons = (why for pattern, why in _FOLDER_REASONS.items() if any(entry.glob(pattern)))
        return Unused(source, next(reasons, "it holds no NAME.engine.toml file and no package."))
    if is_plugin_file(entry):
        return Unused(source, "it is named as a test, and has no @hookimpl.", is_submission=False)
    if entry.suffix.lower() in _ARCHIVES:
        return Unused(source, "it is an archive. Unpack it, and give a package its own folder.")
    if ".py" in suffixes or ".ipynb" in suffixes:
        return Unused(source, "a Python plugin must be a file whose name ends in .py.")
    if ".toml" in suffixes and entry.name != "pyproject.toml":
        return Unused(source, _MISNAMED_ENGINE)
    return Unused(source, "it is no .py file and no NAME.engine.toml file.", is_submission=False)
