"""The value of a position: any short game, and in normal play a number plus an all-small one."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from numbers import Complex, Integral, Rational
from typing import Any, overload

from hackenbush.messages import HackenbushError
from hackenbush.rules import Player
from hackenbush.values import arithmetic, dyadic, games
from hackenbush.values.arithmetic import Split
from hackenbush.values.deadline import NEVER, Deadline
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.form import (
    NOTHING,
    Form,
    HotForm,
    birthday,
    followers,
    interned,
    interned_hot,
    named,
    stop,
)
from hackenbush.values.names import name_of, spell
from hackenbush.values.text import (
    for_latex,
    for_screen,
    format_decimal,
    is_longer,
    pieces,
    shortened,
)
from hackenbush.values.weights import total_weight

MAX_TEXT_LENGTH = 100_000_000

_TEXT_FORMAT = r"(?P<align>.?[<>^])?(?P<sign>[-+ ]?)(?P<width>[1-9]\d*)?(?P<grouping>[,_]?)s?"
_DECIMAL_FORMAT = r"(?P<layout>.*?)(?:\.(?P<precision>\d+))?(?P<kind>[eEfFgG%]?)"

_Operation = Callable[[Any, Any], Any]
_Packed = list[tuple[int, int] | list[list[Any]]]


class TooLongError(HackenbushError, ValueError):
    """The value is known, but its text would not fit in memory."""


class HotValueError(HackenbushError, ValueError):
    """The question has an answer only for a value that is not hot."""


def _fraction_operators(operation: _Operation) -> tuple[_Operation, _Operation]:
    """Return the method and the reflected method that do `operation` as a Fraction does."""

    def forward(self: "Value", other: object) -> Any:
        return self._as_fractions(operation, other)

    def reflected(self: "Value", other: object) -> Any:
        return self._as_fractions(lambda ours, theirs: operation(theirs, ours), other)

    return forward, reflected


class Value:
    """An exact game value. It adds, subtracts, and compares with ints, Fractions and its own kind.

    `3 * value` is a multiple, and a value that is a number also does all that a `Fraction` does.
    The order is partial: with neutral stones, `a <= b` and `a >= b` can both be false.
    """

    __slots__ = ("_form", "_number")

    def __init__(self, _number: Dyadic = dyadic.ZERO, _form: Form = NOTHING, /) -> None:
        if type(_number) is not tuple:
            raise TypeError('Values come from evaluate(), or from Value.parse("1/2").')
        self._number = _number
        self._form = _form

    @staticmethod
    def parse(text: str) -> "Value":
        """Read a value as `str`, `name` or CGSuite writes it, or raise `NotationError`."""
        from hackenbush.values.parser import parse_value

        if not isinstance(text, str):
            raise TypeError(f"Value.parse() takes a str, not {type(text).__name__}")
        return Value(*parse_value(text))

    @property
    def number(self) -> Fraction:
        """The number to which this value is infinitesimally close. A hot value has none."""
        return _fraction(_nearest_number(self))

    @property
    def infinitesimal(self) -> "Value":
        """What is left once `number` is taken away. In normal play it is all-small, or 0."""
        if isinstance(self._form, HotForm):
            return self - number_part(self)
        return Value(dyadic.ZERO, self._form)

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The first number that best play reaches if White starts, and if Black does."""
        game = split(self)
        return _fraction(stop(game, 1)), _fraction(stop(game, -1))

    @property
    def name(self) -> str | None:
        """The short name, such as `3/4`, `^3`, `v[3]*` or `*4:4`, or None if there is none."""
        terms = name_of(self._number, self._form)
        return spell(terms) if terms else None

    @property
    def birthday(self) -> int:
        """The length of the longest line of play in the canonical form."""
        return dyadic.birthday(self._number) + birthday(self._form)

    @property
    def atomic_weight(self) -> "Value":
        """How many ups `infinitesimal` is worth, if it is all-small. Else `HackenbushError`."""
        return weight_of(self)

    def options(self, player: Player) -> tuple["Value", ...]:
        """The values to which `player` can move in the canonical form."""
        white, black = arithmetic.options(self._number, self._form)
        options = white if Player(player) is Player.WHITE else black
        return tuple([Value(*option) for option in options])

    @overload
    def __add__(self, other: "Value | int") -> "Value": ...

    @overload
    def __add__(self, other: Fraction | float) -> Any: ...

    def __add__(self, other: object) -> Any:
        addend = as_value(other)
        if addend is None:
            return self._as_fractions(operator.add, other)
        if type(self._form) is HotForm or type(addend._form) is HotForm:
            return Value(*NEVER.run(games.plus(split(self), split(addend))))
        form = arithmetic.known_sum(self._form, addend._form)
        if form is None:
            form = NEVER.run(arithmetic.add(self._form, addend._form))
        return Value(dyadic.add(self._number, addend._number), form)

    __radd__ = __add__

    def __pos__(self) -> "Value":
        return self

    def __neg__(self) -> "Value":
        if self._form is NOTHING:
            return Value(dyadic.negate(self._number))
        return Value(*NEVER.run(games.negative(split(self))))

    @overload
    def __sub__(self, other: "Value | int") -> "Value": ...

    @overload
    def __sub__(self, other: Fraction | float) -> Any: ...

    def __sub__(self, other: object) -> Any:
        subtrahend = as_value(other)
        if subtrahend is None:
            return self._as_fractions(operator.sub, other)
        return self + -subtrahend

    def __rsub__(self, other: Fraction | float) -> Any:
        return (-self).__add__(other)

    @overload
    def __mul__(self, times: int) -> "Value": ...

    @overload
    def __mul__(self, times: "Value | Fraction | float") -> Any: ...

    def __mul__(self, times: object) -> Any:
        if not isinstance(times, Integral):
            return self._as_fractions(operator.mul, times)
        count = int(times)
        numerator, exponent = self._number
        total = number(numerator * count, exponent)
        rest = Value(dyadic.ZERO, self._form)
        doubled = rest if count > 0 else -rest
        for place, digit in enumerate(reversed(f"{abs(count):b}")):
            if place:
                doubled += doubled
            if digit == "1":
                total += doubled
        return total

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._number == other._number and self._form is other._form
        if not isinstance(other, Rational | float):
            return NotImplemented
        return self._form is NOTHING and _compare_numbers(self._number, other) == 0

    def __le__(self, other: "Value | float | Fraction") -> bool:
        return self._compare(other, -1, or_equal=True)

    def __lt__(self, other: "Value | float | Fraction") -> bool:
        return self._compare(other, -1, or_equal=False)

    def __ge__(self, other: "Value | float | Fraction") -> bool:
        return self._compare(other, 1, or_equal=True)

    def __gt__(self, other: "Value | float | Fraction") -> bool:
        return self._compare(other, 1, or_equal=False)

    def _compare(self, other: object, side: int, or_equal: bool) -> bool:
        """Whether this is greater (`side` 1) or less (-1) than `other`, or equal if allowed."""
        is_hot = type(self._form) is HotForm
        if isinstance(other, Value):
            number, form = other._number, other._form
            is_hot = is_hot or type(form) is HotForm
            lead: float = 0 if is_hot else dyadic.compare(self._number, number)
        elif isinstance(other, int | float | Rational):
            # The nearer stop decides, unless `other` is that very number.
            number = stop(split(self), -side) if is_hot else self._number
            form = NOTHING
            lead = _compare_numbers(number, other)
        else:
            return NotImplemented  # type: ignore[no-any-return]
        if lead:
            return lead == side
        if form is self._form:
            return or_equal
        if is_hot:
            return NEVER.run(games.no_better(side, (number, form), split(self)))
        low, high = (form, self._form) if side > 0 else (self._form, form)
        return arithmetic.at_most(low, high, NEVER)

    def __hash__(self) -> int:
        number_hash = dyadic.hash_of(self._number)
        return number_hash if self._form is NOTHING else hash((number_hash, self._form.digest))

    def __bool__(self) -> bool:
        return self._number[0] != 0 or self._form is not NOTHING

    def __str__(self) -> str:
        if is_too_long(self):
            raise TooLongError(
                "The value is too long to print: over {limit} characters.", limit=MAX_TEXT_LENGTH
            )
        return "".join(text_pieces(self))

    def __repr__(self) -> str:
        name = self.name
        return f"<Value {name if name and len(name) <= 200 else brief(self, 200)}>"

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
        return format_decimal(self._as_number(), as_decimal["layout"], rounding)

    def _marked_text(self, sign: str, grouping: str) -> str:
        """Return `str(self)`, with a plus sign or thousands separators if the format asks."""
        if not (sign or grouping):
            return str(self)
        numerator, denominator = self.as_integer_ratio()
        text = format(numerator, sign + grouping)
        return text if denominator == 1 else f"{text}/{denominator:{grouping}}"

    def _repr_latex_(self) -> str:
        return f"${for_latex(self._number, self._form)}$"

    def __reduce__(self) -> tuple[object, ...]:
        # A flat list, since pickle would overflow the stack on a deep form. Options are indexes.
        places = {form: place for place, form in enumerate(followers(self._form))}
        packed: _Packed = []
        for form in places:
            if form.name:
                packed.append(form.name)
            else:
                white = [places[option] for option in form.white]
                black = [places[option] for option in form.black]
                sides: list[list[Any]] = [white, black]
                if isinstance(form, HotForm):
                    sides += [[number for number, _ in moves] for moves in form.moves]
                packed.append(sides)
        return _unpack, (self._number, packed)

    # The rest makes a value that is a number a `Rational`. For any other value, these methods
    # raise `TypeError`, and the properties are missing.

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # `Fraction` would compare itself with any `Rational` by its numerator.
        return _Number if self._form is NOTHING else type(self)

    def _as_number(self, error: type[Exception] = TypeError) -> Dyadic:
        if self._form is not NOTHING:
            white, black = self.stops
            nearest = ".number is the nearest one" if white == black else ".stops are the nearest"
            raise error(f"{self!r} is not a number. Its {nearest}.")
        return self._number

    def _as_fraction(self, error: type[Exception] = TypeError) -> Fraction:
        self._as_number(error)
        return self.number

    def _as_fractions(self, operation: _Operation, other: object) -> Any:
        """Do `operation` on this and `other`, with a Fraction in the place of each value."""
        if isinstance(other, Value):
            other = other._as_fraction()
        if not isinstance(other, Complex):
            return NotImplemented
        return operation(self._as_fraction(), other)

    def as_integer_ratio(self) -> tuple[int, int]:
        numerator, exponent = self._as_number()
        return numerator, 1 << exponent

    @property
    def numerator(self) -> int:
        return self._as_number(AttributeError)[0]

    @property
    def denominator(self) -> int:
        return 1 << self._as_number(AttributeError)[1]

    @property
    def real(self) -> Fraction:
        return self._as_fraction(AttributeError)

    @property
    def imag(self) -> int:
        return self.real.imag

    def conjugate(self) -> Fraction:
        return self._as_fraction()

    def is_integer(self) -> bool:
        return self._as_number()[1] == 0

    def __abs__(self) -> "Value":
        numerator, exponent = self._as_number()
        return Value((abs(numerator), exponent))

    def __float__(self) -> float:
        numerator, denominator = self.as_integer_ratio()
        return numerator / denominator

    def __int__(self) -> int:
        return math.trunc(self._as_fraction())

    __trunc__ = __int__

    def __floor__(self) -> int:
        return math.floor(self._as_fraction())

    def __ceil__(self) -> int:
        return math.ceil(self._as_fraction())

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self._as_fraction(), ndigits)

    __truediv__, __rtruediv__ = _fraction_operators(operator.truediv)
    __floordiv__, __rfloordiv__ = _fraction_operators(operator.floordiv)
    __mod__, __rmod__ = _fraction_operators(operator.mod)
    __divmod__, __rdivmod__ = _fraction_operators(divmod)
    __pow__, __rpow__ = _fraction_operators(operator.pow)


class _Number(Value):
    """The class that a value which is a number reports to `isinstance`. It has no instances."""


Rational.register(_Number)


def _unpack(number: Dyadic, packed: _Packed) -> Value:
    """Rebuild a pickled value. Stored pickles name this function, so it must stay here."""
    forms: list[Form] = []
    for item in packed:
        if isinstance(item, tuple):
            forms.append(named(*item))
        else:
            white = [forms[place] for place in item[0]]
            black = [forms[place] for place in item[1]]
            if len(item) == 2:
                forms.append(interned(white, black))
            else:
                white_moves = zip(item[2], white, strict=True)
                black_moves = zip(item[3], black, strict=True)
                forms.append(interned_hot(white_moves, black_moves))
    return Value(number, forms[-1])


def _fraction(number: Dyadic) -> Fraction:
    numerator, exponent = number
    return Fraction(numerator, 1 << exponent)


def _compare_numbers(number: Dyadic, other: Rational | float) -> float:
    """Return the sign of `number` minus `other`, or nan for nan."""
    if isinstance(other, int | Rational):
        top, bottom = int(other.numerator), int(other.denominator)
    elif math.isfinite(other):
        top, bottom = other.as_integer_ratio()
    elif math.isnan(other):
        return other
    else:
        return -1 if other > 0 else 1
    numerator, exponent = number
    return dyadic.compare((numerator * bottom, exponent), (top, 0))


def _nearest_number(value: Value) -> Dyadic:
    """Return the number that is both of the stops, or raise `HotValueError`."""
    if not isinstance(value._form, HotForm):
        return value._number
    white, black = value._form.stops
    if white != black:
        raise HotValueError(
            "{value} is hot, so it is close to no one number. Ask for its stops.",
            value=brief(value, 40),
        )
    return white


# The other packages use what follows. They are not methods, so as to stay out of the public API.


def as_value(other: object) -> Value | None:
    """Return the value that equals a Value, an int or a dyadic Fraction, and None for the rest."""
    if isinstance(other, Value):
        return other
    if not isinstance(other, int | Rational):
        return None
    denominator = int(other.denominator)
    if denominator.bit_count() != 1:
        return None
    return number(int(other.numerator), denominator.bit_length() - 1)


def number(numerator: int, exponent: int = 0) -> Value:
    """Return the value `numerator / 2**exponent`."""
    return Value(dyadic.reduced(numerator, exponent))


def split(value: Value) -> Split:
    """Return the number and the form that add up to `value`."""
    return value._number, value._form


def number_part(value: Value) -> Value:
    """Return the number to which `value` is infinitesimally close: both of its stops."""
    return Value(_nearest_number(value))


def is_number(value: Value) -> bool:
    return value._form is NOTHING


def has_weight(value: Value) -> bool:
    """Whether `value` is a number plus an all-small game, as every value of normal play is."""
    return not isinstance(value._form, HotForm)


def weight_of(value: Value, seconds: float | None = None) -> Value:
    """Return `value.atomic_weight`, or raise `OutOfTimeError` after `seconds`."""
    if not has_weight(value):
        raise HotValueError(
            "{value} is hot or holds a hot game. Only a number plus an all-small game is weighed.",
            value=brief(value, 40),
        )
    return Value(*Deadline(seconds).run(total_weight([value._form])))


def approximate(value: Value) -> float:
    """Return the float nearest to the number part. For display only."""
    numerator, exponent = _nearest_number(value)
    return numerator / (1 << exponent)


def is_too_long(value: Value) -> bool:
    """Whether `str(value)` would be refused. A value with neutral stones can run to gigabytes."""
    if value._form.name:
        ups, _ = value._form.name
        return abs(ups) > MAX_TEXT_LENGTH
    return is_longer(value._number, value._form, MAX_TEXT_LENGTH)


def text_pieces(value: Value) -> Iterator[str]:
    """Yield `str(value)` a piece at a time, to write it out in little memory."""
    return pieces(value._number, value._form)


def brief(value: Value, width: int) -> str:
    """Return `str(value)` if it fits in `width`, and else shorten it with an ellipsis."""
    return shortened(value._number, value._form, width)


@lru_cache(maxsize=512)
def pretty(value: Value, width: int) -> str:
    """Write a value for people to read: its name, such as `3·↑`, in at most `width` cells.

    Where it has none that fits, its atomic weight comes first, as `≈3·↑`.
    """
    return for_screen(value._number, value._form, width)
