"""Text that must stay text in a printed command and in a spreadsheet."""

import csv
import io
import re
import shlex
import sys
from collections.abc import Iterable

from hackenbush.messages import sanitize


def shell_command(*words: str) -> str:
    """Return a command of this program for this system's shell, which on Windows is PowerShell."""
    quote = _windows_word if sys.platform == "win32" else shlex.quote
    return " ".join(["hackenbush-tui", *map(quote, words)])


def _windows_word(word: str) -> str:
    # PowerShell splits a bare word such as -x.y, and reads 1e3 as a number.
    if re.fullmatch(r"(?a)--[\w-]+|[a-zA-Z_.][\w./\\:-]*|0|[1-9]\d*", word):
        return word
    # Double quotes suit cmd.exe too, but PowerShell expands what is inside them.
    if not re.search(r'[$`"“”„]', word):
        return f'"{word}"'
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows as CSV. Text that a spreadsheet would run as a formula gets a `'` before it."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for row in rows:
        writer.writerow(_csv_cell(cell) for cell in row)
    text = output.getvalue()
    # Without a byte order mark, Excel and Windows PowerShell take UTF-8 for the local code page.
    return text if text.isascii() else f"\ufeff{text}"


def _csv_cell(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = sanitize(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
