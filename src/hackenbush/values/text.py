"""How a value is written: whole and in ASCII for programs, and by its name or weight for people."""

from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_EVEN, Decimal, localcontext
from functools import lru_cache
from itertools import accumulate
from math import isfinite
from typing import NamedTuple

from hackenbush.values import dyadic
from hackenbush.values.arithmetic import Split, options
from hackenbush.values.deadline import Deadline, OutOfTimeError
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING, Form, HotForm, followers, named
from hackenbush.values.names import Arrows, Term, join_terms, name_of, spell_nimber
from hackenbush.values.weights import total_weight

# A form is shared many times over in a large one. Texts up to this length are made only once.
_MAX_KEPT_LENGTH = 2000

_WEIGHT_SECONDS = 0.05
_MAX_BRACES_LENGTH = 600  # In characters of `str`. It also keeps `_Style.exact` from recursing far.
_MAX_LATEX_DIGITS = 40
_MAX_LATEX_LENGTH = 2000
_ARROWS = str.maketrans("^v", "↑↓")


def pieces(number: Dyadic, form: Form) -> Iterator[str]:
    """Yield the ASCII text a piece at a time: the whole can be too long ever to finish."""
    texts: dict[Split, str] = {}
    recent: list[str] = []
    count = 0
    length = 0
    # An item is a game, punctuation, or the place where a game that is now complete began.
    waiting: list[Split | str | tuple[Split, int, int]] = [(number, form)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            piece = item
        elif len(item) == 3:
            complete, first_piece, start = item
            if length - start <= _MAX_KEPT_LENGTH:
                texts[complete] = "".join(recent[first_piece - count :])
            continue
        elif item[1].name:
            piece = _side_by_side(_digits(item[0]), *item[1].name)
        elif item in texts:
            piece = texts[item]
        else:
            waiting.append((item, count, length))
            white, black = options(*item)
            for closing, moves in (("}", black), ("|", white)):
                waiting.append(closing)
                for option in reversed(moves):
                    waiting += (option, ",")
                waiting.pop()
            piece = "{"
        if len(recent) > 2 * _MAX_KEPT_LENGTH:
            # No text that is short enough to keep began before these.
            del recent[:-_MAX_KEPT_LENGTH]
        recent.append(piece)
        count += 1
        length += len(piece)
        yield piece


def shortened(number: Dyadic, form: Form, width: int) -> str:
    """Return the ASCII text if it fits in `width`, and else its start and an ellipsis."""
    if form.name:
        # A billion ups start as a few do.
        ups, star = form.name
        form = named(max(-width - 1, min(ups, width + 1)), star)
    text = ""
    for piece in pieces(number, form):
        text += piece
        if len(text) > width:
            break
    if len(text) <= width:
        return text

    after_number = _side_by_side("", *form.name).removeprefix("0") if form.name else text
    if len(text) - len(after_number) <= width // 2 or width < 2:
        return text[: width - 1] + "…" if width > 0 else ""
    # The start of a long numerator would pass for a huge number, so give the decimal instead.
    ending = "…" + after_number if len(after_number) < width // 2 else "…"
    return dyadic.to_decimal(number, width)[: width - len(ending)] + ending


def is_longer(number: Dyadic, form: Form, limit: int) -> bool:
    """Whether the ASCII text has over `limit` characters. It is measured without being written."""
    return _length(number, form, limit) > limit


def _length(number: Dyadic, form: Form, limit: int) -> int:
    """Return the length of the ASCII text, or any length over `limit` if it is longer."""
    digits = _digits(number)
    lengths: dict[Form, int] = {}
    move_lengths: dict[Split, int] = {}
    for inner in followers(form):
        if inner.name:
            lengths[inner] = len(_side_by_side(digits, *inner.name))
        elif isinstance(inner, HotForm):
            lengths[inner] = 1
            for move in (*inner.moves[0], *inner.moves[1]):
                if move not in move_lengths:
                    is_bare = move[0] == ZERO
                    move_lengths[move] = lengths[move[1]] if is_bare else _length(*move, limit)
                lengths[inner] += move_lengths[move] + 1
        else:
            # The opening brace, and each option with the comma, bar or brace after it.
            forms = (*inner.white, *inner.black)
            lengths[inner] = 1 + sum([lengths[option] + 1 for option in forms])
        if lengths[inner] > limit:
            return lengths[inner]
    return lengths[form]


def format_decimal(number: Dyadic, layout: str, rounding: str) -> str:
    """Format as a float is formatted, but from the exact number. Python 3.11's Fraction cannot."""

    def read(text: str) -> Decimal:
        return Decimal(text.replace("%", "e-2"))

    numerator, exponent = number
    exact = Decimal(f"{dyadic.to_text((numerator * 5**exponent, 0))}e-{exponent}")
    with localcontext(rounding=ROUND_HALF_EVEN):
        rounded = read(format(exact, rounding))
        # Decimal spells exponents and trailing zeros in its own way, so a float does the writing
        # whenever it can hold the digits.
        nearest = float(rounded)
        in_range = isfinite(nearest * 100)  # A percentage is a hundred times as large.
        fits_a_float = in_range and read(format(nearest, rounding)) == rounded
        return format(nearest if fits_a_float else exact, layout + rounding)


@lru_cache(maxsize=16)  # A text repeats its numbers, which can be very long.
def _digits(number: Dyadic) -> str:
    return "" if number == ZERO else dyadic.to_text(number)


def _side_by_side(digits: str, ups: int, star: int) -> str:
    arrows = "^" * ups if ups > 0 else "v" * -ups
    return f"{digits}{arrows}{spell_nimber(star)}" or "0"


class _Style(NamedTuple):
    """The signs of one kind of display."""

    number: Callable[[Dyadic], str]
    up: str = "↑"
    down: str = "↓"
    star: str = "*"
    times: str = "·"
    about: str = "≈"
    power: str = "<{}>"
    power_sum: str = "[{}]"
    braces: str = "{{{}|{}}}"
    hidden: str = "{…}"
    space: str = " "

    def name(self, number: Dyadic, form: Form) -> str | None:
        terms = name_of(number, form)
        return join_terms(terms, [self._term(term) for term in terms]) or None

    def exact(self, number: Dyadic, form: Form) -> str | None:
        """Return the name, or else the options in braces, if that is short."""
        name = self.name(number, form)
        if name or form.name:
            return name
        lengths = accumulate(map(len, pieces(number, form)))
        if any(length > _MAX_BRACES_LENGTH for length in lengths):
            return None
        sides = []
        for moves in options(number, form):
            sides.append(",".join(self.exact(*option) or "?" for option in moves))
        return self.braces.format(*sides)

    def estimate(self, number: Dyadic, form: Form) -> str | None:
        """Return the number and atomic weight, as `≈1/2+3·↑`, unless the weight is hot or slow."""
        if isinstance(form, HotForm):
            return None
        try:
            weight, infinitesimal = Deadline(_WEIGHT_SECONDS).run(total_weight([form]))
        except OutOfTimeError:
            return None
        if isinstance(infinitesimal, HotForm):
            return None
        arrow = self.up
        if infinitesimal is NOTHING and weight[0] < 0:
            weight = dyadic.negate(weight)
            arrow = self.down
        count = self.exact(weight, infinitesimal)
        if not count:
            return None
        if not count.isdigit():
            count = f"({count})"
        first = "" if number == ZERO else f"{self.number(number)}+"
        return f"{self.about}{first}{count}{self.times}{arrow}"

    def _term(self, term: Term) -> str:
        arrows = Arrows.of(term.uptimal)
        arrow = self.up if arrows.is_up else self.down
        number = "" if term.number == ZERO else self.number(term.number)
        star = spell_nimber(term.uptimal.star, self.star)
        if arrows.brackets:
            layouts = {"<>": self.power, "[]": self.power_sum, "()": "({})"}
            return number + arrow + layouts[arrows.brackets].format(arrows.listed()) + star
        [count] = arrows.counts
        if count > 2:
            # Side by side, 1 and 3·↑ would read as 13·↑, and 4·↑ and * as four times ↑*.
            return "+".join(filter(None, [number, f"{count}{self.times}{arrow}", star]))
        return f"{number}{arrow * count}{star}" or "0"


def _latex_number(number: Dyadic) -> str:
    numerator, exponent = number
    sign = "{-}" if numerator < 0 else ""
    digits = dyadic.to_text((abs(numerator), 0))
    if len(digits) > _MAX_LATEX_DIGITS:
        whole, _, places = dyadic.to_decimal(number, 12).lstrip("-").partition(".")
        if len(whole) > _MAX_LATEX_DIGITS:
            return rf"{sign}({whole[0]}.{whole[1:13]}{{\ldots}}\times 10^{{{len(whole) - 1}}})"
        return rf"{sign}{whole}.{places}{{\ldots}}"
    denominator = 1 << exponent if exponent <= 32 else f"2^{{{exponent}}}"
    return rf"{sign}\frac{{{digits}}}{{{denominator}}}" if exponent else sign + digits


_SCREEN = _Style(dyadic.to_text)
_LATEX = _Style(
    _latex_number,
    up=r"{\uparrow}",
    down=r"{\downarrow}",
    star=r"{\ast}",
    times=r"{\cdot}",
    about=r"\approx ",
    power="^{{{}}}",
    power_sum="^{{[{}]}}",
    braces=r"\{{{}\mid {}\}}",
    hidden=r"\{\ldots\}",
    space=r"\quad ",
)


def for_screen(number: Dyadic, form: Form, width: int) -> str:
    """Return the name, or else the estimate and what fits of the braces, in `width` cells."""
    name = _SCREEN.name(number, form)
    fitted_name = _fitted(name, number, width)
    if fitted_name:
        return fitted_name

    is_simple = form.name is not None and abs(form.name[0]) <= 2
    estimate = None if is_simple else _fitted(_SCREEN.estimate(number, form), number, width)
    if estimate:
        endings = [] if name else [_SCREEN.exact(number, form), _SCREEN.hidden]
        for ending in filter(None, endings):
            text = estimate + _SCREEN.space + ending
            if len(text) <= width:
                return text
        return estimate

    exact = _SCREEN.exact(number, form)
    if exact and len(exact) <= width:
        return exact
    return shortened(number, form, width).translate(_ARROWS)


def _fitted(text: str | None, number: Dyadic, width: int) -> str | None:
    """Return `text` if it fits in `width`, or does once the long `number` in it is shortened."""
    if text is None or len(text) <= width:
        return text
    digits = _digits(number)
    room = width - len(text) + len(digits)
    if room < max(width // 2, 4) or not digits:
        return None
    return text.replace(digits, shortened(number, NOTHING, room), 1)


def for_latex(number: Dyadic, form: Form) -> str:
    """Return what `for_screen` does, as LaTeX without the dollar signs. It is never long."""
    if form is NOTHING:
        return _LATEX.number(number)
    name = _LATEX.name(number, form)
    if name:
        return name
    braces = _LATEX.exact(number, form)
    if braces is None or len(braces) > _MAX_LATEX_LENGTH:
        braces = _LATEX.hidden
    estimate = _LATEX.estimate(number, form)
    return estimate + _LATEX.space + braces if estimate else braces
