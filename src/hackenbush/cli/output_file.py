"""The file that `--output` names: checking it before any work is done, and writing it."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from hackenbush.files import FileError, write_atomically
from hackenbush.messages import sanitize


def output_path(
    output: str, suffixes: Sequence[str], source: str | None, flag: str = "--output"
) -> Path | None:
    """Return the path, or None for `-`. It may have no suffix, but must not be the `source`."""
    if output == "-":
        return None
    path = Path(output)
    name = sanitize(output)
    if path.suffix.lower() not in ("", *suffixes):
        raise FileError("{file} should end in {ends}.", file=name, ends=" or ".join(suffixes))
    with explain_write_error(path):
        if path.is_dir():
            raise FileError(
                "{flag} needs a file's name, and {file} is a folder.", flag=flag, file=name
            )
        if not path.parent.is_dir():
            raise FileError("Cannot write {file}: its folder does not exist.", file=name)
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise FileError("Cannot write {file}: it or its folder is read-only.", file=name)
        if is_source(path, source):
            raise FileError(
                "{file} is the file to read. Choose another {flag}.", file=name, flag=flag
            )
    return path


def is_source(path: Path, source: str | None) -> bool:
    """Tell whether writing to `path` would destroy the file that the command reads."""
    if not source or source == "-":
        return False
    return path.exists() and Path(source).exists() and path.samefile(source)


def is_tex(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".tex"


def write_output(path: Path | None, text: str) -> None:
    """Write UTF-8 to the file, or for None to standard output. A failure leaves the old file."""
    if path is None:
        sys.stdout.buffer.write(text.encode())
        return
    with explain_write_error(path):
        write_atomically(path, text)


@contextmanager
def explain_write_error(path: Path) -> Iterator[None]:
    """Turn the system's error into one that names the file."""
    try:
        yield
    except OSError as error:
        name = sanitize(str(path))
        cause = error.strerror or error
        raise FileError("Cannot write {file}: {cause}.", file=name, cause=cause) from None
