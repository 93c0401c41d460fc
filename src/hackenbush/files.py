"""Users' files: read in whichever encoding their editor chose, and written whole."""

import codecs
import os
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import BinaryIO

from hackenbush.messages import HackenbushError, sanitize

MAX_MEGABYTES = 10
MEGABYTE = 2**20

# Windows replaces no file that is open, and a virus scanner opens each new one for a moment.
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3) if sys.platform == "win32" else ()

# UTF-32's marks come first, because one begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


class FileError(HackenbushError):
    """A file could not be read or written."""


class ContentError(HackenbushError):
    """The bytes are too many, or are not text. The message leaves naming the file to the caller."""


def read_file(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    """The file's bytes, or `FileError`, or `ContentError` if there are too many."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, megabytes)
    except OSError as error:
        raise FileError(
            "Cannot read {path}: {reason}.", path=sanitize(str(path)), reason=error.strerror
        ) from None


def read_stream(stream: BinaryIO, megabytes: int = MAX_MEGABYTES) -> bytes:
    """The stream's bytes. Reading stops at the limit, so that an endless pipe is refused too."""
    data = stream.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise ContentError("The text is longer than the limit of {limit} MB.", limit=megabytes)
    return data


def write_atomically(path: Path, text: str) -> None:
    """Replace the file or raise `OSError`. A crash leaves the old file or the new one, whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(text.encode())
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def _replace(draft: Path, path: Path) -> None:
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        sleep(seconds)
    draft.replace(path)


def decode(data: bytes) -> str:
    """The text, without a byte order mark and with `\\n` for every line end."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise ContentError("This is not text in an encoding that can be read. Save it as UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows by the high bytes of ASCII (00) and of the stones (25, 26).
    even, odd = (sum(data[start:4096:2].count(byte) for byte in b"\0%&") for start in (0, 1))
    share = max(even, odd) * 2 / max(len(data[:4096]), 1)
    if share == 1 or (share > 1 / 3 and b"\0" in data):
        return ("utf-16-le" if odd >= even else "utf-16-be", "utf-8")
    return ("utf-8", "gb18030", "cp1252")
