"""What lets a value that is a number stand in for a `Fraction`: its operators, and its formats.

`fractions` and `decimal` are imported only when they are used, since the app starts without them.
"""

import math
import operator
import re
from collections.abc import Callable
from numbers import Complex
from typing import TYPE_CHECKING, Any

from hackenbush.values import dyadic
from hackenbush.values.dyadic import Dyadic

if TYPE_CHECKING:
    from fractions import Fraction

_Operation = Callable[[Any, Any], Any]

_TEXT_FORMAT = r"(?P<align>.?[<>^])?(?P<sign>[-+ ]?)(?P<width>[1-9]\d*)?(?P<grouping>[,_]?)s?"
_DECIMAL_FORMAT = r"(?P<layout>.*?)(?:\.(?P<precision>\d+))?(?P<kind>[eEfFgG%]?)"


def _as_fractions(operation: _Operation, *, reflected: bool = False) -> _Operation:
    """Return a method that does `operation` with a Fraction in the place of each value."""

    def method(self: "RationalMixin", other: object) -> Any:
        if not isinstance(other, Complex):
            return NotImplemented
        ours = self._fraction()
        theirs = other._fraction() if isinstance(other, RationalMixin) else other
        return operation(theirs, ours) if reflected else operation(ours, theirs)

    return method


class RationalMixin:
    """The members of `numbers.Rational` that games in general lack.

    Each gives what the equal `Fraction` would. For a value that is no number, a method raises
    `TypeError`, and a property is missing.
    """

    __slots__ = ()

    def _as_number(self, error: type[Exception] = TypeError) -> Dyadic:
        """Return the number that this is, or raise `error`."""
        raise NotImplementedError

    def _fraction(self) -> "Fraction":
        from fractions import Fraction

        return Fraction(*self.as_integer_ratio())

    def as_integer_ratio(self) -> tuple[int, int]:
        """Return the numerator and the denominator of a value that is a number."""
        numerator, exponent = self._as_number()
        return numerator, 1 << exponent

    @property
    def numerator(self) -> int:
        """The numerator of a value that is a number. Other values have none."""
        return self._as_number(AttributeError)[0]

    @property
    def denominator(self) -> int:
        """The denominator of a value that is a number. Other values have none."""
        return 1 << self._as_number(AttributeError)[1]

    @property
    def real(self) -> "Fraction":
        """A value that is a number, as a Fraction."""
        self._as_number(AttributeError)
        return self._fraction()

    @property
    def imag(self) -> int:
        """0, for a value that is a number."""
        self._as_number(AttributeError)
        return 0

    def conjugate(self) -> "Fraction":
        """Return a value that is a number, as a Fraction."""
        return self._fraction()

    def is_integer(self) -> bool:
        """Whether a value that is a number is a whole one."""
        return self._as_number()[1] == 0

    def __float__(self) -> float:
        numerator, denominator = self.as_integer_ratio()
        return numerator / denominator

    def __int__(self) -> int:
        return math.trunc(self._fraction())

    __trunc__ = __int__

    def __floor__(self) -> int:
        return math.floor(self._fraction())

    def __ceil__(self) -> int:
        return math.ceil(self._fraction())

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self._fraction(), ndigits)

    __truediv__ = _as_fractions(operator.truediv)
    __rtruediv__ = _as_fractions(operator.truediv, reflected=True)
    __floordiv__ = _as_fractions(operator.floordiv)
    __rfloordiv__ = _as_fractions(operator.floordiv, reflected=True)
    __mod__ = _as_fractions(operator.mod)
    __rmod__ = _as_fractions(operator.mod, reflected=True)
    __divmod__ = _as_fractions(divmod)
    __rdivmod__ = _as_fractions(divmod, reflected=True)
    __pow__ = _as_fractions(operator.pow)
    __rpow__ = _as_fractions(operator.pow, reflected=True)

    # `Value` falls back on these where the result need not be a value.
    _add_as_fraction = _as_fractions(operator.add)
    _subtract_as_fraction = _as_fractions(operator.sub)
    _multiply_as_fraction = _as_fractions(operator.mul)

    def __format__(self, spec: str) -> str:
        """Lay out the value's text or, given a precision or a type such as `f`, its decimal."""
        as_text = re.fullmatch(_TEXT_FORMAT, spec, re.DOTALL)
        if as_text:
            text = self._marked_text(as_text["sign"], as_text["grouping"])
            return format(text, f"{as_text['align'] or '>'}{as_text['width'] or ''}")

        as_decimal = re.fullmatch(_DECIMAL_FORMAT, spec, re.DOTALL)
        if not as_decimal or not (as_decimal["precision"] or as_decimal["kind"]):
            raise ValueError(f"Invalid format specifier {spec!r} for a Value")
        rounding = f".{as_decimal['precision'] or 6}{as_decimal['kind'] or 'g'}"
        return _format_decimal(self._as_number(), as_decimal["layout"], rounding)

    def _marked_text(self, sign: str, grouping: str) -> str:
        """Return `str(self)`, with a plus sign or thousands separators if the format asks."""
        if not (sign or grouping):
            return str(self)
        numerator, denominator = self.as_integer_ratio()
        text = format(numerator, sign + grouping)
        return text if denominator == 1 else f"{text}/{denominator:{grouping}}"


def _format_decimal(number: Dyadic, layout: str, rounding: str) -> str:
    """Format as a float is formatted, but from the exact number. Python 3.11's Fraction cannot."""
    from decimal import ROUND_HALF_EVEN, Decimal, localcontext

    def read(text: str) -> Decimal:
        return Decimal(text.replace("%", "e-2"))

    numerator, exponent = number
    exact = Decimal(f"{dyadic.to_text((numerator * 5**exponent, 0))}e-{exponent}")
    with localcontext(rounding=ROUND_HALF_EVEN):
        rounded = read(format(exact, rounding))
        # Decimal spells exponents and trailing zeros in its own way, so a float does the writing
        # whenever it can hold the digits.
        nearest = float(rounded)
        in_range = math.isfinite(nearest * 100)  # A percentage is a hundred times as large.
        fits_a_float = in_range and read(format(nearest, rounding)) == rounded
        return format(nearest if fits_a_float else exact, layout + rounding)
