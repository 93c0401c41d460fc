"""Reading positions from text, and writing them as text. `reader.py` is the place to begin."""

from hackenbush.messages import NotationError
from hackenbush.positions.notation.lines import MAX_STONES, TooManyStonesError, cause_of
from hackenbush.positions.notation.reader import Reading, parse, read
from hackenbush.positions.notation.writer import to_line, to_text

__all__ = [
    "MAX_STONES",
    "NotationError",
    "Reading",
    "TooManyStonesError",
    "cause_of",
    "parse",
    "read",
    "to_line",
    "to_text",
]
