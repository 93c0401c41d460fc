"""How people are shown a value: by its name, or else by its atomic weight."""

from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline, OutOfTimeError
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING, Form
from hackenbush.values.names import Term, join_terms, name_of
from hackenbush.values.text import pieces, shortened
from hackenbush.values.weights import HotWeightError, total_weight

_WEIGHT_SECONDS = 0.05
_MAX_BRACES_LENGTH = 600  # In characters of `str`. It also keeps `_Style.exact` from recursing far.
_MAX_DIGITS = 40
_MAX_LATEX_LENGTH = 2000
_ARROWS = str.maketrans("^v", "↑↓")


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
        texts = [self._term(term) for term in terms]
        if len(terms) > 1 and "+" in texts[-1]:
            texts[-1] = f"({texts[-1]})"
        return join_terms(terms, texts) or None

    def exact(self, number: Dyadic, form: Form) -> str | None:
        """The name, or else the options in braces, if that is short."""
        if name := self.name(number, form):
            return name
        if form.name:
            return None
        if any(size > _MAX_BRACES_LENGTH for size in accumulate(map(len, pieces(number, form)))):
            return None
        sides = [[self.exact(number, o) or "?" for o in side] for side in (form.white, form.black)]
        return self.braces.format(*map(",".join, sides))

    def estimate(self, number: Dyadic, form: Form) -> str | None:
        """The number and the atomic weight, as `≈1/2+3·↑`, unless the weight is hot or slow."""
        with suppress(OutOfTimeError, HotWeightError):
            size, rest = Deadline(_WEIGHT_SECONDS).run(total_weight([form]))
            arrow = self.up
            if rest is NOTHING and size[0] < 0:
                size, arrow = dyadic.negate(size), self.down
            if count := self.exact(size, rest):
                count = count if count.isdigit() else f"({count})"
                first = "" if number == ZERO else f"{self.number(number)}+"
                return f"{self.about}{first}{count}{self.times}{arrow}"
        return None

    def _term(self, term: Term) -> str:
        arrow, count = self.up if term.ups > 0 else self.down, abs(term.ups)
        number = "" if term.number == ZERO else self.number(term.number)
        star = f"{self.star}{term.star}" if term.star > 1 else self.star * term.star
        if term.brackets:
            index = self.power if term.brackets == "<>" else self.power_sum
            return number + arrow + index.format(count) + star
        if count > 2:
            # Side by side, 1 and 3·↑ would read as 13·↑, and 4·↑ and * as four times ↑*.
            return "+".join(filter(None, [number, f"{count}{self.times}{arrow}", star]))
        return number + arrow * count + star or "0"


def _latex_number(number: Dyadic) -> str:
    numerator, exponent = number
    sign, digits = "{-}" * (numerator < 0), dyadic.to_text((abs(numerator), 0))
    if len(digits) > _MAX_DIGITS:
        whole, _, places = dyadic.to_decimal(number, 12).lstrip("-").partition(".")
        if len(whole) > _MAX_DIGITS:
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
    """The name, or else the estimate and what fits of the braces, in at most `width` cells."""
    digits = "" if number == ZERO else dyadic.to_text(number)

    def fitted(text: str | None) -> str | None:
        """`text` if it fits, which a long number may give way for."""
        if text is None or len(text) <= width:
            return text
        room = width - len(text) + len(digits)
        if room < max(width // 2, 4) or not digits:
            return None
        return text.replace(digits, shortened(number, NOTHING, room), 1)

    name = _SCREEN.name(number, form)
    if text := fitted(name):
        return text
    is_simple = form.name is not None and abs(form.name[0]) <= 2
    if not is_simple and (estimate := fitted(_SCREEN.estimate(number, form))):
        braces = [] if name else [_SCREEN.exact(number, form), _SCREEN.hidden]
        longer = (f"{estimate}{_SCREEN.space}{text}" for text in braces if text)
        return next((text for text in longer if len(text) <= width), estimate)
    exact = _SCREEN.exact(number, form)
    if exact and len(exact) <= width:
        return exact
    return shortened(number, form, width).translate(_ARROWS)


def for_latex(number: Dyadic, form: Form) -> str:
    """The same as LaTeX mathematics, without the dollar signs. It is never long."""
    if form is NOTHING:
        return _LATEX.number(number)
    if name := _LATEX.name(number, form):
        return name
    braces = _LATEX.exact(number, form)
    if braces is None or len(braces) > _MAX_LATEX_LENGTH:
        braces = _LATEX.hidden
    estimate = _LATEX.estimate(number, form)
    return estimate + _LATEX.space + braces if estimate else braces
