"""The file that `--output` names: checking it before any work is done, and writing it."""

import sys
from collections.abc import Sequence
from pathlib import Path

from hackenbush.files import FileError
from hackenbush.messages import sanitize


def output_path(output: str, suffixes: Sequence[str], source: str | None) -> Path | None:
    """The path, or None for `-`. It may have no suffix, but must not be the `source` file."""
    if output == "-":
        return None
    path, name = Path(output), sanitize(output)
    if path.suffix.lower() not in ("", *suffixes):
        raise FileError("{file} should end in {ends}.", file=name, ends=" or ".join(suffixes))
    try:
        if path.is_dir():
            raise FileError("--output needs a file's name, and {file} is a folder.", file=name)
        if not path.parent.is_dir():
            raise FileError("Cannot write {file}: its folder does not exist.", file=name)
        if source not in (None, "-") and path.exists() and path.samefile(str(source)):
            raise FileError("{file} is the file to read. Choose another --output.", file=name)
    except OSError as error:
        raise _unwritable(path, error) from None
    return path


def is_tex(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".tex"


def write_output(path: Path | None, data: bytes) -> None:
    """Write to the file, or for None to standard output."""
    if path is None:
        sys.stdout.buffer.write(data)
        return
    try:
        path.write_bytes(data)
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> FileError:
    return FileError("Cannot write {file}: {cause}.", file=path, cause=error.strerror or error)
