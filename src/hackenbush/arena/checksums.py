"""What an entrant is made of: its options, its code and its data files.

The report publishes this, and `--resume` refuses to go on with an entrant that has changed.

An entrant's data files are those that its code, its options or its command mention by name or by
ending, those in its `data_dir`, and all in its folder if it is a package or an engine that has one
to itself. One that changes while the contest runs is taken for its own log or memory.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import file_digest, sha256
from importlib.machinery import PathFinder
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
_DATA_DIR = "data_dir/"
# A string, or its folders if the rest is computed: "nets/{size}.npz", or "{HERE}/nets/a.npz".
_QUOTED_PATH = re.compile(r"""(?:(?<=["'])|(?<=}/))[\w./\\:~ -]{1,200}(?=["'/])""")
_IMPORTED_MODULE = re.compile(r"\b(?:import|from) (\w+)")
# A placeholder is a word of its own, so that "net%d.npz" leaves ".npz", as "net{n}.npz" does.
_WORD = re.compile(r"[%$]\w+|[\w.-]+")
# Hidden files, caches, installed libraries and the arena's saved games.
_NOT_DATA = re.compile(r"\..*|__pycache__|node_modules|\d+-.*-vs-.*\.json")
# A folder of build products or a virtual environment holds one of these.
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
    """Follows an entrant's data files through a contest, to tell which of them it writes.

    Under `--no-learning` it writes only to a copy of its `data_dir`, so nothing there is its own.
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
        now = time()
        fresh = [name for name, (_, at) in self._stamps.items() if began <= at <= now]
        self._written = set(filter(self._can_write, fresh))

    def look(self) -> None:
        """Note each file that has been changed, made or removed."""
        differences = _stamps(self._files.find()).items() ^ self._stamps.items()
        self._written.update(name for name, _ in differences if self._can_write(name))
        self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS

    def record(self) -> DataRecord:
        """Return the record for a game that has just ended."""
        if monotonic() > self._next_look:
            self.look()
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

    def _can_write(self, name: str) -> bool:
        return not (self._no_learning and name.startswith(_DATA_DIR))


def watch_data(
    terms: Terms, loaded: Mapping[int, StrategyInfo], began: float
) -> dict[str, DataWatch]:
    """Start to follow the data of each bot, unless it is bundled or its code cannot be read."""
    watches = {}
    for bot, info in sorted(loaded.items()):
        plugin = terms.plugin_of(bot)
        if plugin.bundled:
            continue
        data_dir = data_folder(terms.data, terms.bots[bot].data_name or info.name)
        try:
            files = DataFiles(plugin, terms.bots[bot].options, data_dir, terms.output_files)
        except (OSError, StrategyError):
            continue
        watches[terms.labels[bot]] = DataWatch(files, began, no_learning=terms.rules.no_learning)
    return watches


class DataFiles:
    """Finds an entrant's data files, by the rule at the top of this module."""

    def __init__(
        self,
        plugin: Plugin,
        options: Mapping[str, object],
        data_dir: Path,
        output_files: Iterable[Path] = (),
    ) -> None:
        self._data_dir = data_dir
        self._folder = _folder_of(plugin)
        code = {Path(os.path.realpath(file)) for file in _code_files(plugin)}
        self._ignored = code | {Path(os.path.realpath(file)) for file in output_files}
        # An engine runs in its folder, and a Python plugin in the current one.
        self._current = self._folder if plugin.is_engine else Path.cwd()
        self._places = {data_dir}
        self._endings: set[str] = set()
        self._folders_of_endings = {self._current}
        if _has_own_folder(plugin, self._folder):
            self._places.add(self._folder)
        for argument in _arguments(plugin, options):
            self._add_path(argument, self._folder)
        for file in filter(self._is_own_code, code):
            self._add_mentions(file)

    def find(self) -> dict[str, Path]:
        """Return the files that exist now, under names that last if their folders are moved."""
        places = self._places.copy()
        for folder in self._folders_of_endings:
            places.update(filter(self._has_mentioned_ending, folder.glob("*.*")))
        found: dict[str, Path] = {}
        # A learner may fill its `data_dir` up to the limit, so that comes last.
        for place in sorted(places, key=lambda place: (place == self._data_dir, place)):
            for file in _files_at(place):
                if file not in self._ignored and _has_content(file):
                    found[self._name_of(file)] = file
                if len(found) == MAX_DATA_FILES:
                    return found
        return found

    def _is_own_code(self, file: Path) -> bool:
        """Tell the author's code from an engine's file, its interpreter and installed libraries."""
        if file.suffix.lower() == ".toml" or not file.is_relative_to(self._folder):
            return False
        return "site-packages" not in file.relative_to(self._folder).parts

    def _add_mentions(self, file: Path) -> None:
        code = file.read_bytes().decode(errors="replace")
        self._endings.update(word for word in _WORD.findall(code) if "." in word)
        self._folders_of_endings.update([self._folder, file.parent])
        for text in set(_QUOTED_PATH.findall(code)):
            # Code names folders such as /tmp for other reasons than to read them.
            if not os.path.isabs(text) or not os.path.isdir(text):  # noqa: PTH112, PTH117
                self._add_path(text, file.parent)
        for module in set(_IMPORTED_MODULE.findall(code)):
            self._places.update([file.with_name(module), file.with_name(f"{module}.py")])

    def _add_path(self, text: str, beside: Path) -> None:
        for folder in (self._current, beside):
            path = Path(os.path.normpath(folder / os.path.expanduser(text)))  # noqa: PTH111
            if not self._folder.is_relative_to(path) and not _is_shared(path):
                self._places.add(path)

    def _has_mentioned_ending(self, file: Path) -> bool:
        name = file.name
        return _is_plain(name) and any(name[start:] in self._endings for start in range(len(name)))

    def _name_of(self, file: Path) -> str:
        if file == self._folder:
            return file.name
        prefixes = (self._data_dir, _DATA_DIR), (self._folder, ""), (Path.cwd(), "./")
        for folder, prefix in prefixes:
            if folder in file.parents:
                return prefix + file.relative_to(folder).as_posix()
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


def _arguments(plugin: Plugin, options: Mapping[str, object]) -> list[str]:
    """List the strings in the options, or an engine's arguments: of --book=FILE, the FILE."""
    if plugin.file and plugin.is_engine:
        _, *arguments = _engine_file(plugin.file).command
        return [argument.rpartition("=")[2] for argument in arguments]
    return list(_strings_in(options))


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if value.isprintable():
            yield value
    elif isinstance(value, Mapping):
        yield from _strings_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _strings_in(item)


def _files_at(place: Path) -> Iterator[Path]:
    """Yield the file, or those in the folder and below it that may be data."""
    if os.path.isfile(place):  # noqa: PTH113 (it never raises)
        yield place
    for folder, subfolders, files in os.walk(place):
        if _MARKS_OF_TOOL_FOLDERS.intersection(files):
            subfolders.clear()
            continue
        subfolders[:] = sorted(filter(_is_plain, subfolders))
        for name in sorted(filter(_is_plain, files)):
            yield Path(folder, name)


def _is_plain(name: str) -> bool:
    return not _NOT_DATA.fullmatch(name)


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
