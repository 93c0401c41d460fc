"""The folder of bookmarks: the screens that were open last, and the unfinished attempts."""

import errno
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from hackenbush.config import paths
from hackenbush.course.bookmarks import AnyBookmark, Bookmark, GameBookmark
from hackenbush.files import MEGABYTE, read_file, size_on_disk, write_atomically
from hackenbush.messages import HackenbushError
from hackenbush.play import MatchSetup
from hackenbush.play.storage import open_game, saved_games

VERSION = 1

# Room for the largest saved game.
_MAX_FILE_MEGABYTES = 100
# The attempts of each kind are kept up to this size, which is well within a visitor's limit.
_MAX_ATTEMPTS_BYTES = MEGABYTE

OnError = Callable[[HackenbushError], None]
Kind = TypeVar("Kind", bound=Bookmark)


class _Header(msgspec.Struct):
    """The key that every version of the format has."""

    version: int


class _File(_Header):
    """A file's content: its screens, the lowest first."""

    screens: list[AnyBookmark]


class BookmarkStore:
    """Keeps the open screens in `last.json`, and each unfinished attempt in a file of its own.

    So two apps overwrite each other only on the same screen, and damage costs one bookmark.
    """

    def __init__(
        self,
        on_failure: Callable[[OSError], None] = lambda _error: None,
        max_megabytes: float = _MAX_FILE_MEGABYTES,
    ) -> None:
        """`on_failure` hears of each bookmark that cannot be written, or is too large."""
        self._folder = paths.bookmarks_folder()
        self._last = self._folder / "last.json"
        self._max_bytes = max_megabytes * MEGABYTE
        self._on_failure = on_failure
        # It starts with no screen, so that merely opening the app writes nothing.
        self._kept: dict[Path, Sequence[Bookmark]] = {self._last: []}
        self._unsaved: set[Path] = set()
        """The files that could not be written. What they should hold lasts until the app ends."""

    def last_screens(self, on_error: OnError) -> Sequence[Bookmark] | None:
        """Return the screens that were open last, the lowest first. The start alone is no screen.

        If they are not known, the newest saved game stands in. None if there is none either.
        """
        try:
            if os.path.exists(self._last):  # noqa: PTH110 (it never raises)
                return _read(self._last)
        except HackenbushError as error:
            on_error(error)
        for _time, path in saved_games(paths.games_folder()):
            try:
                return [GameBookmark.of(open_game(path), path)]
            except HackenbushError as error:
                on_error(error)
        return None

    def to_offer(self, besides: Bookmark | None = None) -> Bookmark | None:
        """Return the last screen that is not over, or else the newest unfinished attempt."""
        passed_over = self._path_of(besides) if besides else None
        for bookmark in self._recent():
            is_open = bookmark.state != "over" and bookmark.offer() is not None
            if is_open and self._path_of(bookmark) != passed_over:
                return bookmark
        return None

    def find(self, blank: Kind) -> Kind:
        """Return the unfinished attempt of the same kind and subject as `blank`, or else that."""
        path = self._path_of(blank)
        for bookmark in self._kept[path] if path in self._unsaved else _read_if_sound(path):
            if isinstance(bookmark, type(blank)) and bookmark.subject == blank.subject:
                return bookmark
        return blank

    def keep_screens(self, screens: Sequence[Bookmark]) -> None:
        """Store the screens that are open, the lowest first, if they have changed."""
        for bookmark in screens:
            self.keep(bookmark)
        if self._kept.get(self._last) != screens:
            self._write(self._last, screens)

    def keep(self, bookmark: Bookmark) -> None:
        """Store an attempt that has begun, and forget one that is over or has started again."""
        path = self._path_of(bookmark)
        if self._kept.get(path) == [bookmark]:
            return
        if bookmark.state == "begun":
            is_first = path not in self._kept
            self._write(path, [bookmark])
            if is_first:
                self._forget_oldest(bookmark.kind)
            return
        self._kept[path] = [bookmark]
        self._unsaved.discard(path)
        if _read_if_sound(path):
            with suppress(OSError):
                path.unlink()

    def _recent(self) -> Iterator[Bookmark]:
        yield from reversed(self.last_screens(on_error=lambda _error: None) or [])
        for path in self._attempts():
            yield from _read_if_sound(path)

    def _path_of(self, bookmark: Bookmark) -> Path:
        subject = bookmark.subject.encode(errors="replace")
        return self._folder / f"{bookmark.kind}-{crc32(subject):08x}.json"

    def _attempts(self, kind: str = "*") -> list[Path]:
        """List the files of the attempts, the newest first."""
        times = {}
        with suppress(OSError):
            for path in self._folder.glob(f"{kind}-*.json"):
                with suppress(OSError):
                    times[path] = path.stat().st_mtime_ns
        return sorted(times, key=lambda path: -times[path])

    def _forget_oldest(self, kind: str) -> None:
        size = 0
        for path in self._attempts(kind)[1:]:
            with suppress(OSError):
                size += size_on_disk(path)
                if size > _MAX_ATTEMPTS_BYTES:
                    path.unlink()

    def _write(self, path: Path, screens: Sequence[Bookmark]) -> None:
        self._kept[path] = screens
        # Unlike msgspec's own JSON, this can spell a file's name that is not valid Unicode.
        text = json.dumps(msgspec.to_builtins({"version": VERSION, "screens": screens}))
        try:
            if len(text) > self._max_bytes:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            self._folder.mkdir(parents=True, exist_ok=True)
            # No key should wait for the disk, and only a power cut can damage the file.
            write_atomically(path, text, durable=False)
        except OSError as error:
            self._unsaved.add(path)
            self._on_failure(error)
        else:
            self._unsaved.discard(path)


def take_game(
    screens: Sequence[Bookmark], on_error: OnError
) -> tuple[MatchSetup | None, Sequence[Bookmark]]:
    """Return the game to start the app with, if `screens` have one, and the screens above it."""
    if not (screens and isinstance(screens[0], GameBookmark)):
        return None, screens
    try:
        return screens[0].setup(), screens[1:]
    except HackenbushError as error:
        on_error(error)
        return None, screens[1:]


def _read(path: Path) -> Sequence[Bookmark]:
    data = read_file(path, _MAX_FILE_MEGABYTES)
    try:
        content = json.loads(data)
        if msgspec.convert(content, _Header).version > VERSION:
            raise HackenbushError("Your place was kept by a newer release, and cannot be opened.")
        return msgspec.convert(content, _File).screens
    except (msgspec.ValidationError, ValueError, RecursionError):
        raise HackenbushError("The file that kept your place is damaged.") from None


def _read_if_sound(path: Path) -> Sequence[Bookmark]:
    try:
        return _read(path)
    except HackenbushError:
        return []
