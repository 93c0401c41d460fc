"""Users' files: read in whichever encoding their editor chose, and written whole."""

import errno
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import BinaryIO

from hackenbush.messages import HackenbushError, sanitize

MAX_MEGABYTES = 10
MEGABYTE = 2**20
_BLOCK_BYTES = 4096

# Windows replaces no file that is open, and a virus scanner opens each new one for a moment.
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3) if sys.platform == "win32" else ()

# What editors save on Western and Chinese systems. GB18030 includes GBK.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "gb18030",
    "cp1252",
)
# chardet is not shown the words that would mislead it. Those in ASCII outvote a short Chinese
# title, and rows of stones in GBK have too few different characters to pass for Chinese.
_SIGNS_IN_GBK = b"|".join(sign.encode("gbk") for sign in "○●◆〇白黑↑↓／，；＋（）")
_PLAIN_WORD = re.compile(rb"(?:^\s*+|(?<!\S))(?:[!-~]++|%s)++(?:\s++|$)(?!\0)" % _SIGNS_IN_GBK)


class FileError(HackenbushError):
    """A file could not be read or written."""


class ContentError(HackenbushError):
    """The bytes are too many, or are not text. The message leaves naming the file to the caller."""


def read_file(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    """Return the file's bytes. Raise `FileError`, or `ContentError` if there are too many."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, megabytes)
    except OSError as error:
        raise FileError(
            "Cannot read {path}: {reason}.", path=sanitize(str(path)), reason=error.strerror
        ) from None


def read_stream(stream: BinaryIO, megabytes: int = MAX_MEGABYTES) -> bytes:
    """Return the stream's bytes. Reading stops at the limit, so an endless pipe is refused too."""
    data = stream.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise ContentError("The text is longer than the limit of {limit} MB.", limit=megabytes)
    return data


def size_on_disk(file: Path | os.DirEntry[str]) -> int:
    """Return the bytes that a file takes up. Even the smallest takes a whole block."""
    return max(file.stat().st_size, _BLOCK_BYTES)


def decode(data: bytes) -> str:
    """Return the text, without a byte order mark and with `\\n` for every line end."""
    try:
        text = data.decode(_encoding_of(data))
    except (LookupError, UnicodeDecodeError):
        raise ContentError(
            "This is not text in an encoding that can be read. Save it as UTF-8."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(data: bytes) -> str:
    """Return the name of the text's encoding, or raise `LookupError` if it is no text."""
    telling = _PLAIN_WORD.sub(b"", data)
    if not telling:
        return "gb18030"  # It reads all plain words, so a usual config need not wait for chardet.
    import chardet

    found = chardet.detect(telling, include_encodings=_ENCODINGS, max_bytes=len(telling))
    if found["encoding"] is None:
        raise LookupError
    return found["encoding"]


def write_atomically(path: Path, content: str | bytes, *, durable: bool = True) -> None:
    """Replace the file, or raise `OSError`. A crash or a full disk leaves the old file whole.

    Text is written as UTF-8. A link stays a link, and the file keeps its permissions. Unless it
    is `durable`, the write does not wait for the disk, and a power cut may damage the file.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, has nothing to lose and must not be replaced.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # There is no old file, or the disk has no permissions.
                shutil.copymode(target, draft)
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        sleep(seconds)
    draft.replace(path)
