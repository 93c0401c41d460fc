"""What an entrant is made of: its options, its code and its data files.

The report publishes this, and `--resume` refuses to go on with an entrant that has changed.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import file_digest, sha256
from importlib.machinery import PathFinder
from itertools import chain
from pathlib import Path
from time import monotonic, time
from typing import TYPE_CHECKING

from hackenbush.arena.terms import Terms
from hackenbush.plugins.catalog import Plugin, StrategyInfo
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import data_folder

if TYPE_CHECKING:
    from hackenbush.plugins.engine_file import EngineFile

# Each saved game lists the data files of its two players.
MAX_DATA_FILES = 200

_SECONDS_BETWEEN_LOOKS = 1.0
_DATA_DIR = "data_dir"
_QUOTED_PATH = re.compile(r"""(?<=["'])[\w./\\:~ -]{1,200}(?=["'])""")
_IMPORTED_MODULE = re.compile(r"\b(?:import|from) (\w+)")
_WORD = re.compile(r"[\w.*-]+")
# Caches, installed libraries and build products go by these names, or hold one of these files.
_TOOL_FOLDERS = {"__pycache__", "node_modules"}
_MARKS_OF_TOOL_FOLDERS = {"CACHEDIR.TAG", "pyvenv.cfg"}


@dataclass(frozen=True)
class Entrant:
    """A bot, as it entered. The fields after `seconds` are empty if its plugin did not load."""

    name: str
    strategy: str
    options: Mapping[str, object]
    seconds: float
    source: str | None = None
    version: str | None = None
    sha256: str | None = None
    """The checksum of its code."""
    is_bundled: bool = False
    is_engine: bool = False


def describe_entrant(terms: Terms, bot: int, info: StrategyInfo | None) -> Entrant:
    config = terms.bots[bot]
    # TOML has dates and infinities, which JSON lacks.
    options = json.loads(json.dumps(dict(config.options), default=str), parse_constant=str)
    entrant = Entrant(terms.labels[bot], config.strategy, options, config.seconds)
    if not info:
        return entrant
    plugin = terms.plugin_of(bot)
    return replace(
        entrant,
        source=Path(plugin.source).name,
        version=info.version or plugin.version or None,
        sha256=code_checksum(plugin),
        is_bundled=plugin.bundled,
        is_engine=plugin.is_engine,
    )


def code_checksum(plugin: Plugin) -> str | None:
    """Hash the plugin's code, or return None if it has no files or they cannot be read."""
    try:
        contents = [file.read_bytes() for file in _code_files(plugin)]
    except (OSError, StrategyError):
        return None
    return sha256(b"".join(contents)).hexdigest() if contents else None


def _code_files(plugin: Plugin) -> list[Path]:
    if plugin.file and plugin.is_engine:
        return [plugin.file, *_engine_file(plugin.file).code_files()]
    if plugin.file:
        return [plugin.file]
    if not plugin.project:
        return []
    found = {}
    for file in plugin.project.rglob("*.py"):
        parts = file.relative_to(plugin.project).parts
        if file.is_file() and not parts[0].startswith("."):
            found[parts] = file
    return [found[parts] for parts in sorted(found)]


def _engine_file(file: Path) -> "EngineFile":
    from hackenbush.plugins.engine_file import read_engine_file  # It would slow every job.

    return read_engine_file(file)


@dataclass(frozen=True)
class DataRecord:
    """The data that an entrant played a game with. Saved games hold these fields by name."""

    files: dict[str, str]
    """The checksum of each data file that has not been written to during the contest."""
    writes: bool
    """Whether any has been written to, made or removed."""

    def merged_with(self, other: "DataRecord") -> "DataRecord":
        files = {name: digest for name, digest in self.files.items() if name in other.files}
        return DataRecord(files, self.writes or other.writes)


class DataWatch:
    """Follows an entrant's data files through a contest.

    A file that changes while the contest runs is taken to be the entrant's own log or memory. It
    may go on changing, and all the other files may not. Under `--no-learning` the entrant writes
    only to a copy of its `data_dir`, so nothing in the original is excused.
    """

    def __init__(self, files: "DataFiles", began: float, *, no_learning: bool) -> None:
        """Note the files as they are. `began` is the time before the entrant was loaded."""
        self._files = files
        self._no_learning = no_learning
        self._next_look = 0.0
        found = files.find()
        self.is_partial = len(found) == MAX_DATA_FILES
        self._stamps = _stamps(found)
        self._checksums = {name: _checksum(file) for name, file in found.items()}
        self._written: set[str] = set()
        now = time()
        self._excuse({name for name, (_, at) in self._stamps.items() if began <= at <= now})

    def record(self, *, look_now: bool = False) -> DataRecord:
        """Return the record for a game that has just ended."""
        if look_now or monotonic() > self._next_look:
            self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
            differences = _stamps(self._files.find()).items() ^ self._stamps.items()
            self._excuse({name for name, _ in differences})
        checksums = self._checksums.items()
        kept = {name: digest for name, digest in checksums if name not in self._written}
        return DataRecord(kept, writes=bool(self._written))

    def changes_since(self, old: DataRecord) -> Iterator[tuple[str, str]]:
        """Yield each file that differs from an earlier record, and a clause that says how."""
        for name, digest in old.files.items():
            if name not in self._checksums:
                yield name, "is gone"
            elif self._checksums[name] != digest and name not in self._written:
                yield name, "has changed"
        for name in self._checksums:
            may_be_its_own = name in self._written or (old.writes and self._can_write(name))
            if name not in old.files and not may_be_its_own:
                yield name, "is new"

    def _excuse(self, names: set[str]) -> None:
        self._written.update(filter(self._can_write, names))

    def _can_write(self, name: str) -> bool:
        return not (self._no_learning and name.startswith(f"{_DATA_DIR}/"))


def watch_data(terms: Terms, bot: int, info: StrategyInfo, began: float) -> DataWatch | None:
    """Start to follow a bot's data, unless it is bundled or its code cannot be read."""
    plugin = terms.plugin_of(bot)
    if plugin.bundled or not terms.games_folder:
        return None
    data_dir = data_folder(terms.data, info.name)
    try:
        files = DataFiles(plugin, terms.bots[bot].options, data_dir, terms.games_folder)
    except (OSError, StrategyError):
        return None
    return DataWatch(files, began, no_learning=terms.rules.no_learning)


class DataFiles:
    """Finds the files that an entrant may read, besides its code.

    They are those in its `data_dir`, those that its code, its options or its command name, and
    all those in its folder if it has one to itself.
    """

    def __init__(
        self, plugin: Plugin, options: Mapping[str, object], data_dir: Path, games_folder: Path
    ) -> None:
        self._data_dir = data_dir
        self._games_folder = Path(os.path.realpath(games_folder))
        self._stem = plugin.name
        self._folder = _folder_of(plugin)
        self._has_own_folder = _has_own_folder(plugin, self._folder)
        self._code = {Path(os.path.realpath(file)) for file in _code_files(plugin)}
        self._words: set[str] = set()
        self._named: set[Path] = set()

        # An engine runs in its folder, and a Python plugin in the current one.
        current = self._folder if plugin.is_engine else Path.cwd()
        arguments = list(_strings_in(options))
        if plugin.file and plugin.is_engine:
            arguments = _engine_arguments(plugin.file)
        for argument in arguments:
            self._add_named(argument, [current, self._folder])
        for file in filter(self._is_own_code, self._code):
            self._read_names_in(file, current)

    def find(self) -> dict[str, Path]:
        """Return the files that exist now, under names that last if their folders are moved."""
        places = [self._data_dir, *sorted(self._named), *self._neighbours()]
        found: dict[str, Path] = {}
        for file in chain.from_iterable(map(self._files_at, places)):
            if file not in self._code and _has_content(file):
                found[self._name_of(file)] = file
            if len(found) == MAX_DATA_FILES:
                break
        return found

    def _is_own_code(self, file: Path) -> bool:
        """Tell the author's code from an engine's file, its interpreter and installed libraries."""
        if file.suffix.lower() == ".toml" or not file.is_relative_to(self._folder):
            return False
        return "site-packages" not in file.relative_to(self._folder).parts

    def _read_names_in(self, file: Path, current: Path) -> None:
        code = file.read_bytes().decode(errors="replace")
        self._words.update(_WORD.findall(code))
        for text in set(_QUOTED_PATH.findall(code)):
            # Code names folders such as /tmp for other reasons than to read them.
            if not os.path.isabs(text) or not os.path.isdir(text):  # noqa: PTH112, PTH117
                self._add_named(text, [current, file.parent])
        if file.suffix == ".py":
            for module in set(_IMPORTED_MODULE.findall(code)):
                self._named.update([file.with_name(module), file.with_name(f"{module}.py")])

    def _add_named(self, text: str, folders: Sequence[Path]) -> None:
        for folder in folders:
            path = Path(os.path.normpath(folder / os.path.expanduser(text)))  # noqa: PTH111
            if not self._folder.is_relative_to(path) and not _is_shared(path):
                self._named.add(path)

    def _neighbours(self) -> list[Path]:
        """List what belongs to the entrant in its folder."""
        if self._has_own_folder:
            return [self._folder]
        return [file for file in sorted(self._folder.glob("*.*")) if self._is_mentioned(file)]

    def _is_mentioned(self, file: Path) -> bool:
        """Tell whether the code has the file's name, a pattern for it, or its own name's twin."""
        if file.name in self._words or f"*{file.suffix}" in self._words:
            return True
        return file.stem == self._stem and file.suffix in self._words

    def _files_at(self, place: Path) -> Iterator[Path]:
        if os.path.isfile(place):  # noqa: PTH113 (it never raises)
            yield place
            return
        for top, folders, files in os.walk(place):
            folder = Path(top)
            if folder == self._games_folder or _MARKS_OF_TOOL_FOLDERS.intersection(files):
                folders.clear()
                continue
            folders[:] = filter(_is_plain, sorted(folders))
            yield from (folder / name for name in sorted(files) if _is_plain(name))

    def _name_of(self, file: Path) -> str:
        if file.is_relative_to(self._data_dir):
            return f"{_DATA_DIR}/{file.relative_to(self._data_dir).as_posix()}"
        if file == self._folder:
            return file.name
        if file.is_relative_to(self._folder):
            return file.relative_to(self._folder).as_posix()
        if file.is_relative_to(Path.cwd()):
            return f"./{file.relative_to(Path.cwd()).as_posix()}"
        return file.as_posix()


def _folder_of(plugin: Plugin) -> Path:
    """Return the folder that a plugin runs from, or for an installed module, its file."""
    if plugin.file and plugin.is_engine:
        return Path(os.path.realpath(_engine_file(plugin.file).folder))
    if plugin.file:
        return Path(os.path.realpath(plugin.file)).parent
    if plugin.project:
        return plugin.project
    spec = PathFinder.find_spec(plugin.top_module, [str(plugin.site)] if plugin.site else None)
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)))
    if spec and spec.origin:
        return Path(spec.origin)
    raise FileNotFoundError(plugin.top_module)


def _has_own_folder(plugin: Plugin, folder: Path) -> bool:
    from hackenbush.plugins.discovery import plugins_at  # It would slow the start of every job.

    if _is_shared(folder):
        return False
    if plugin.is_engine:
        return len(plugins_at(folder)) <= 1
    return plugin.file is None


def _is_shared(folder: Path) -> bool:
    """Tell whether a folder holds the current one or the user's home, and so much else."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (it never raises)
    return Path.cwd().is_relative_to(folder) or home.is_relative_to(folder)


def _engine_arguments(file: Path) -> list[str]:
    """List the arguments of an engine's command, taking the value of one like --book=FILE."""
    _, *arguments = _engine_file(file).command
    return [argument.rpartition("=")[2] for argument in arguments]


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if value.isprintable():
            yield value
    elif isinstance(value, Mapping):
        yield from _strings_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _strings_in(item)


def _is_plain(name: str) -> bool:
    return not name.startswith(".") and name not in _TOOL_FOLDERS


def _has_content(file: Path) -> bool:
    """Tell whether `file` is an ordinary one with bytes in it, unlike a lock or a file of /proc."""
    with suppress(OSError):
        return file.is_file() and file.stat().st_size > 0
    return False


def _stamps(files: Mapping[str, Path]) -> dict[str, tuple[int, float]]:
    """Return each file's size, and the time of its last change."""
    stamps = {}
    for name, file in files.items():
        with suppress(OSError):
            status = file.stat()
            stamps[name] = status.st_size, status.st_mtime
    return stamps


def _checksum(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return file_digest(stream, "sha256").hexdigest()[:12]
    except OSError:
        return "unreadable"
