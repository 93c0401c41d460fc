"""Text from users and plugins, made safe to put on a terminal."""

import re

# Control codes, line and direction overrides, and the lone surrogates that no encoding takes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str, *, lines: bool = False) -> str:
    """Spell out whatever a terminal would obey. Line ends become spaces unless `lines`."""

    def spell(found: re.Match[str]) -> str:
        if found[0] == "\n" and lines:
            return "\n"
        return " " if found[0] in "\t\n" else ascii(found[0])[1:-1]

    return _UNSAFE.sub(spell, text.replace("\r\n", "\n"))


def excerpt(text: str, limit: int = 40) -> str:
    """One plain line of at most `limit` characters, to quote in a message."""
    line = plain(text[: limit * 2 + 2])
    return line if len(line) <= limit else line[: limit - 1] + "…"


def details_of(error: Exception) -> str:
    """A plugin's own traceback, if the error has one."""
    return plain(getattr(error, "details", ""), lines=True).rstrip()
