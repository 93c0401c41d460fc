"""Where each key stands in a TOML text, which tomllib does not keep."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

KeyPath = tuple[str | int, ...]
"""The way to a value in a TOML document, such as `("step", 2, "answer")`."""

# Strings and comments are matched whole, so that the brackets and line ends in them do not count.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]''',
    re.DOTALL,
)


def line_of(source: str, path: KeyPath, quote: str = "", repeats: int = 0) -> int:
    """Return the line of the key at `path` in valid TOML, or of the nearest key that holds it.

    With `quote`, it is the line in the key's value that has this text between quotes or backticks,
    after `repeats` earlier copies.
    """
    statements = _statements_by_key(source)
    while path not in statements:
        path = path[:-1]
    line, text = statements[path]
    copies = list(re.finditer(f"(?<=[`\"']){re.escape(quote)}(?=[`\"'])", text)) if quote else []
    return line + (text.count("\n", 0, copies[repeats].start()) if repeats < len(copies) else 0)


@lru_cache(maxsize=1)
def _statements_by_key(source: str) -> dict[KeyPath, tuple[int, str]]:
    found: dict[KeyPath, tuple[int, str]] = {(): (1, "")}
    table: KeyPath = ()
    last_index: dict[str | int, int] = {}
    for line, text in _statements(source):
        path = _first_keys(tomllib.loads(text))
        if text.lstrip().startswith("["):
            name, *inner = path
            if text.lstrip().startswith("[[") and not inner:
                last_index[name] = last_index.get(name, -1) + 1
            table = path = (name, last_index[name], *inner) if name in last_index else path
        else:
            path = table + path
        for length in range(1, len(path) + 1):
            found.setdefault(path[:length], (line, text))
    return found


def _statements(source: str) -> Iterator[tuple[int, str]]:
    """Yield each heading, and each key with its value, after the number of its first line."""
    line, start, depth = 1, 0, 0
    for token in _TOKEN.finditer(source + "\n"):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            text = source[start : token.end()]
            yield line, text
            line, start = line + text.count("\n"), token.end()


def _first_keys(value: Any) -> KeyPath:
    """Return the keys of `a.b = 1` or of `[a.b]`."""
    if isinstance(value, dict) and len(value) == 1:
        ((key, inner),) = value.items()
        return (key, *_first_keys(inner))
    return ()
