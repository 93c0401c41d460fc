"""The labels of an expression's terms, made fit to be drawn. They are users' text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from unicodedata import category, east_asian_width

from hackenbush.drawing.cells import ASCII_STONES
from hackenbush.drawing.layout import Caption
from hackenbush.messages import to_ascii
from hackenbush.positions.notation.alphabet import STONES

MAX_CAPTION_LENGTH = 30
AS_LETTERS = {ord(sign): ASCII_STONES[color] for sign, color in STONES.items()}


def shortened(label: str, length: int) -> str:
    """The label with a true minus sign, in at most `length` printable characters."""
    text = "−" + label[1:] if label.startswith("- ") else label
    text = text if len(text) <= length else text[: length - 1] + "…" if length > 0 else ""
    return "".join(sign if sign.isprintable() else "?" for sign in text)


def in_columns(label: str, columns: int, *, ascii_only: bool) -> str:
    """As `shortened`, with each character one column of a terminal wide."""
    # In the light colour of text, a ● would look like a white stone.
    text = shortened(label, columns).translate(AS_LETTERS)
    if ascii_only:
        return to_ascii(text).encode("ascii", "replace").decode()
    return "".join(sign if _is_narrow(sign) else "?" for sign in text)


def _is_narrow(sign: str) -> bool:
    return east_asian_width(sign) not in ("W", "F") and not category(sign).startswith("M")


def borders(captions: Sequence[Caption]) -> Iterator[float]:
    """The middle of each gap between two terms."""
    return ((one.right + other.left) / 2 for one, other in pairwise(captions))
