"""Printing: results on standard output, remarks and errors on standard error."""

import codecs
import io
import sys

from hackenbush.messages import plain
from hackenbush.messages.ascii import to_ascii


def prepare_streams() -> None:
    """A pipe on Windows, or the C locale, cannot take ○ and ●. Write o and x there."""

    def fall_back(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = to_ascii(error.object[error.start : error.end])
        return text.encode("ascii", "backslashreplace").decode(), error.end

    codecs.register_error("hackenbush", fall_back)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hackenbush")


def say(text: object = "") -> None:
    print(plain(str(text), lines=True))


def say_json(value: object) -> None:
    import json

    unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    print(json.dumps(value, ensure_ascii=not unicode, indent=2))


def mention(remark: object) -> None:
    print(f"Note: {plain(str(remark), lines=True)}", file=sys.stderr)


def complain(error: Exception) -> None:
    """The error's sentence, after a plugin's own traceback if it has one."""
    if details := getattr(error, "details", ""):
        print(plain(details, lines=True).rstrip(), file=sys.stderr)
    print(f"Error: {plain(str(error), lines=True)}", file=sys.stderr)
