"""Reading positions from text, and writing them as text."""

from hackenbush.positions.notation.errors import MAX_STONES, NotationError
from hackenbush.positions.notation.reader import Reading, parse, read, read_each, read_line
from hackenbush.positions.notation.writer import to_line, to_text

__all__ = [
    "MAX_STONES",
    "NotationError",
    "Reading",
    "parse",
    "read",
    "read_each",
    "read_line",
    "to_line",
    "to_text",
]
