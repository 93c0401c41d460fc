"""How a number plus an all-small form is written."""

from collections.abc import Iterator

from hackenbush.values import dyadic
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.form import Form

# A form is shared many times over in a large one. Texts up to this length are made only once.
_KEPT_LENGTH = 2000


def pieces(number: Dyadic, form: Form) -> Iterator[str]:
    """The text from its start, a piece at a time: the whole can be too long ever to finish."""
    digits = dyadic.to_text(number) if number[0] else ""
    texts: dict[Form, str] = {}
    written: list[str] = []
    length = 0
    # An item is a form, punctuation, or the place where a form that is now complete began.
    waiting: list[Form | str | tuple[Form, int, int]] = [form]
    while waiting:
        item = waiting.pop()
        if isinstance(item, tuple):
            complete, first_piece, start = item
            if length - start <= _KEPT_LENGTH:
                texts[complete] = "".join(written[first_piece:])
            continue
        if isinstance(item, str):
            piece = item
        elif item.name:
            piece = _name(digits, *item.name)
        elif item in texts:
            piece = texts[item]
        else:
            waiting.append((item, len(written), length))
            for closing, options in (("}", item.black), ("|", item.white)):
                waiting.append(closing)
                for option in reversed(options):
                    waiting += (option, ",")
                waiting.pop()
            piece = "{"
        written.append(piece)
        length += len(piece)
        yield piece


def _name(digits: str, ups: int, star: int) -> str:
    nimber = f"*{star}" if star > 1 else "*" * star
    return digits + "^" * ups + "v" * -ups + nimber or "0"
