import sys
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from hackenbush.values import dyadic

seeded = settings(derandomize=True, deadline=None, max_examples=150)
numbers = st.builds(dyadic.reduced, st.integers(-3000, 3000), st.integers(0, 9))
ROWS = ["".join(row) for length in range(7) for row in product("01", repeat=length)]


def exact(number):
    fraction = Fraction(number[0], 1 << number[1])
    assert fraction.numerator == number[0], "not in lowest terms"
    return fraction


@seeded
@given(numbers, numbers)
def test_arithmetic_agrees_with_fractions(one, other):
    a, b = exact(one), exact(other)
    assert exact(dyadic.add(one, other)) == a + b
    assert exact(dyadic.subtract(one, other)) == a - b
    assert dyadic.compare(one, other) == (a > b) - (a < b)
    assert dyadic.hash_of(one) == hash(a)
    assert dyadic.to_text(one) == str(a)


def test_each_number_has_one_row():
    assert [dyadic.to_row(dyadic.from_row(row)) for row in ROWS] == ROWS


def test_a_stone_under_a_load_is_a_longer_row():
    for row in ROWS:
        for sign, letter in ((1, "1"), (-1, "0")):
            assert dyadic.under(sign, dyadic.from_row(row)) == dyadic.from_row(letter + row)


def test_the_simplest_number_between_has_the_shortest_row():
    by_age = [dyadic.from_row(row) for row in ROWS]
    for low, high in product(by_age[:63], repeat=2):
        if exact(low) < exact(high):
            oldest = next(n for n in by_age if exact(low) < exact(n) < exact(high))
            assert dyadic.simplest_between(low, high) == oldest


def test_long_numbers_print_and_leave_the_interpreters_limit_alone():
    limit = sys.get_int_max_str_digits()
    assert dyadic.to_text((-(10**9000) - 7, 0)) == "-1" + "0" * 8999 + "7"
    assert dyadic.to_text((10**9000 - 1, 1)) == "9" * 9000 + "/2"
    assert sys.get_int_max_str_digits() == limit
