"""Printing: results on standard output, remarks and errors on standard error."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO

from hackenbush.messages import details_of, sanitize, to_ascii

# The exit status when a strategy or a check has failed.
FAILED = 1
# The exit status when something could not be proved in time.
OUT_OF_TIME = 3


def prepare_streams() -> None:
    """Make the standard streams behave alike on every system.

    A closed pipe raises `BrokenPipeError`, and ASCII stands in where a stream cannot take ○ and ●.
    """

    def fall_back(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = to_ascii(error.object[error.start : error.end])
        return text.encode("ascii", "backslashreplace").decode(), error.end

    codecs.register_error("hackenbush", fall_back)
    # A stream that was closed before the start is None.
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    if sys.platform == "win32":
        sys.stdout = _reopen_if_piped(sys.stdout)
        sys.stderr = _reopen_if_piped(sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hackenbush")


class _WindowsPipe(io.FileIO):
    """A pipe that raises `BrokenPipeError` once its reader has gone, where Windows says EINVAL."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def _reopen_if_piped(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    pipe = io.BufferedWriter(_WindowsPipe(stream.fileno(), "w", closefd=False))
    is_prompt = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(pipe, stream.encoding, line_buffering=is_prompt)


def discard_the_rest() -> None:
    """Silence standard output after it has failed, since Python flushes it again at exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_utf8() -> bool:
    """Tell whether standard output is encoded as UTF-8."""
    return (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"


def echo(text: object = "") -> None:
    """Print a result, with anything that a terminal would obey spelled out."""
    print(sanitize(str(text), lines=True))


def echo_json(value: object) -> None:
    import json

    print(json.dumps(value, ensure_ascii=not is_utf8(), indent=2))


def echo_csv(text: str) -> None:
    """Print CSV. A file or a pipe gets UTF-8 whatever the system's encoding, so no name is lost."""
    if sys.stdout.isatty():
        sys.stdout.write(text.removeprefix("\ufeff"))
    else:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))


def echo_plugin(line: str) -> None:
    """Pass on a line that a plugin printed, to standard error, where it cannot spoil a result."""
    with suppress(OSError, ValueError):
        sys.stderr.write(f"{line}\n")


def note(remark: object) -> None:
    """Print a remark on standard error."""
    print(f"Note: {sanitize(str(remark), lines=True)}", file=sys.stderr)


def error(exception: Exception) -> None:
    """Print the error's sentence, after a plugin's own traceback if it has one."""
    details = details_of(exception)
    if details:
        print(details, file=sys.stderr)
    print(f"Error: {sanitize(str(exception), lines=True)}", file=sys.stderr)
