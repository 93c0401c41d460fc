"""Keeping a guest's app to its own folder, and off the network.

This catches what our own code might do by oversight, in any screen. It would not stop hostile code,
and a guest has no way to run any.
"""

import errno
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hackenbush.files import MEGABYTE, size_on_disk

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_LISTINGS = frozenset({"os.listdir", "os.scandir"})
_CHANGES = frozenset(
    f"os.{name}"
    for name in ("chmod", "link", "mkdir", "remove", "rename", "rmdir", "symlink", "truncate")
)
_MIN_FREE_BYTES = 200 * MEGABYTE


class Confinement:
    """A hook for `sys.addaudithook`, which refuses by raising `OSError`.

    It lets the process change only what is in `home`, and add to no folder there that holds
    `megabytes`. The process may also read `readable`, and the code that it can import.
    """

    def __init__(self, home: Path, readable: Iterable[Path], megabytes: float) -> None:
        self._home = _absolute(home)
        package = Path(__file__).parents[1]
        # An installer may have linked each file, and not their folder.
        linked_package = Path(__file__).resolve().parents[1]
        self._code = _spellings([*sys.path, package, linked_package])
        self._readable = [self._home, *self._code, *_spellings(readable)]
        self._max_bytes = megabytes * MEGABYTE

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, _mode, flags = arguments
            self._check_open(name, flags)
        elif event in _LISTINGS:
            self._check_read(_absolute(arguments[0] or "."))
        elif event in _CHANGES:
            for name in arguments:
                if isinstance(name, str | bytes | os.PathLike):
                    self._check_change(_absolute(name))
        elif event.startswith("socket."):
            _require(False)

    def _check_open(self, name: Any, flags: int) -> None:
        if isinstance(name, int) or name == os.devnull:
            return
        if flags & _WRITE_FLAGS:
            self._check_write(_absolute(name))
        else:
            self._check_read(_absolute(name))

    def _check_read(self, path: Path) -> None:
        _require(any(map(path.is_relative_to, self._readable)))

    def _check_change(self, path: Path) -> None:
        # Without their bytecode, the modules would be compiled again for every visit.
        is_bytecode = "__pycache__" in path.parts and any(map(path.is_relative_to, self._code))
        _require(is_bytecode or path.is_relative_to(self._home))

    def _check_write(self, path: Path) -> None:
        self._check_change(path)
        if path.is_relative_to(self._home):
            with os.scandir(path.parent) as files:
                used = sum(map(size_on_disk, files))
            if used >= self._max_bytes or shutil.disk_usage(self._home).free < _MIN_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _spellings(folders: Iterable[str | Path]) -> list[Path]:
    """Return each folder as it is named, and with its links followed, as some libraries do."""
    named = [_absolute(folder) for folder in folders]
    return [*named, *(folder.resolve() for folder in named)]


def _absolute(name: Any) -> Path:
    """Return the path without any `..`. Links stay, since only the server's owner can make one."""
    return Path(os.path.abspath(os.fsdecode(name)))  # noqa: PTH100


def _require(allowed: bool) -> None:
    if not allowed:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
