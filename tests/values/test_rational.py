"""A value that is a number does what the equal Fraction does. Any other value refuses."""

import math
import operator
from fractions import Fraction
from itertools import product
from numbers import Rational

import pytest

from hackenbush import Value

NUMBERS = ["1/16", "-5/2", "7/2", "3", "-1/2**80", "1 - 1/2**80"]
UNARY = [abs, int, float, complex, round, math.trunc, math.floor, math.ceil, operator.pos, Fraction]
BINARY = [operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv]
BINARY += [operator.mod, divmod]
NO_NUMBER = Value.parse("1/16*")


def same(ours, expected):
    """Whether they are equal, and a float only where a Fraction would give one."""
    return ours == expected and isinstance(ours, float) == isinstance(expected, float)


@pytest.mark.parametrize("function", [*UNARY, lambda number: round(number, 2)])
def test_functions_of_one_number(function):
    for value in map(Value.parse, NUMBERS):
        assert same(function(value), function(value.number))
    if function is not operator.pos:
        with pytest.raises(TypeError):
            function(NO_NUMBER)


@pytest.mark.parametrize("operation", BINARY)
def test_operators_on_either_side(operation):
    half = Value.parse("1/2")
    for value, other in product(map(Value.parse, NUMBERS), [2, 0.3, Fraction(1, 3), half]):
        plain = other.number if other is half else other
        assert same(operation(value, other), operation(value.number, plain))
        assert same(operation(other, value), operation(plain, value.number))
    for left, right in [(NO_NUMBER, 0.3), (Fraction(1, 3), NO_NUMBER), (half, "1")]:
        with pytest.raises(TypeError):
            operation(left, right)


def test_powers():
    half, two = Value.parse("1/2"), Value.parse("2")
    assert (half**3, half**-two, 4**half, Fraction(1, 3) ** two) == (0.125, 4, 2, Fraction(1, 9))


def test_every_member_of_a_rational_is_there():
    value = Value.parse("-5/2")
    assert isinstance(value, Rational)
    assert [name for name in Rational.__abstractmethods__ if not hasattr(value, name)] == []
    assert (value.real, value.imag, value.conjugate()) == (-2.5, 0, -2.5)
    assert (value.as_integer_ratio(), value.is_integer()) == ((-5, 2), False)
    assert not isinstance(NO_NUMBER, Rational)
    assert not any(hasattr(NO_NUMBER, name) for name in ("numerator", "denominator", "real"))


@pytest.mark.parametrize(
    "spec", [".3", "f", ".0f", ".2f", "+010.2f", "*^12,.1f", "_.1f", "e", ".2E", "g", "#.3g", ".1%"]
)
def test_a_decimal_is_formatted_as_a_float_is(spec):
    for number in (0.0625, -2.5, 0.125, 12345.5, 2**-30, -(2**-80)):
        value = Value() + Fraction(number)
        assert format(value, spec) == format(number, spec)
    with pytest.raises(TypeError, match="not a number"):
        format(NO_NUMBER, spec)


@pytest.mark.parametrize(
    ("text", "spec", "written"),
    [
        ("1/16 + 1/2**80", ".3f", "0.063"),
        ("1 - 1/2**80", ".26f", "0.99999999999999999999999917"),
        ("1/2**5000", ".2e", "7.08e-1506"),
        ("10**400", ".2g", "1.0e+400"),
        pytest.param("10**400", ".0%", "1" + "0" * 402 + "%", id="a huge percentage"),
    ],
)
def test_a_decimal_is_right_where_a_float_is_not(text, spec, written):
    assert format(Value.parse(text), spec) == written


def test_without_a_precision_the_text_is_laid_out_whole():
    value = Value.parse("1/1024")
    assert f"[{value}|{value:8}|{value:.<8}|{value:+,}|{value:3}]" == (
        "[1/1024|  1/1024|1/1024..|+1/1,024|1/1024]"
    )
    assert f"[{NO_NUMBER:6}|{NO_NUMBER:<6}]" == "[ 1/16*|1/16* ]"
    for spec in ("010", "d", ".3s"):
        with pytest.raises(ValueError, match=r"(?i)format"):
            format(value, spec)
