import math
import pickle
import subprocess
import sys
from fractions import Fraction

import pycgt
import pytest
from hypothesis import given, settings

from hackenbush import Outcome, Player, Value, evaluate, parse
from hackenbush.solver import forget
from hackenbush.values import (
    approximate,
    arithmetic,
    brief,
    is_too_long,
    number,
    number_part,
)
from hackenbush.values import value as value_module
from hackenbush.values.value import TooLongError
from tests.support import forms, oracle
from tests.support.forms import nimber

seeded = settings(derandomize=True, deadline=None, max_examples=80)


def worth(text):
    return evaluate(parse(text))


STAR = nimber(1)
UP = worth("eo/e")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Value(), "0"),
        (number(-6, 10), "-3/512"),
        (number(3, -2), "12"),
        (STAR, "*"),
        (nimber(8) + nimber(7), "*15"),
        (number(1, 1) + STAR, "1/2*"),
        (UP + STAR, "^*"),
        (1 - UP + STAR, "1v*"),
        (UP + UP, "^^"),
        (-UP - UP - UP + nimber(2), "vvv*2"),
        (worth("eoo"), "{0,^*|0}"),
        (worth("oeoo"), "{1,1^*|1}"),
    ],
)
def test_names(value, text):
    assert str(value) == f"{value}" == text


def test_numbers_compare_and_hash_like_pythons_own():
    half = number(1, 1)
    assert half == Fraction(1, 2) == half == 0.5
    assert Fraction(1, 3) < half < Fraction(2, 3)
    assert -math.inf < 0 < half <= 0.5 < math.inf > half
    assert not any([half < math.nan, half >= math.nan, half == math.nan, half == "1/2"])
    assert {half: "half", number(-1): "minus one"} == {Fraction(1, 2): "half", -1: "minus one"}
    assert sum([half, Fraction(1, 4), half, 1]) == Fraction(9, 4)
    assert [bool(value) for value in (Value(), half, STAR)] == [False, True, True]


@pytest.mark.parametrize("other", [0.5, Fraction(1, 3), "1"])
def test_only_dyadic_numbers_can_be_added_to_what_is_no_number(other):
    with pytest.raises(TypeError):
        STAR + other


def test_a_value_is_not_made_from_a_bare_number():
    with pytest.raises(TypeError, match="evaluate"):
        Value(3)


def test_the_order_is_partial():
    assert not any([STAR <= 0, STAR >= 0, STAR == 0, UP >= STAR, UP <= STAR])
    assert 0 < UP < number(1, 500)
    assert UP + UP > STAR


@seeded
@given(oracle.positions(4), oracle.positions(4))
def test_sums_negatives_and_order_agree_with_pycgt(one, other):
    a, b = evaluate(one), evaluate(other)
    x, y = forms.from_value(a), forms.from_value(b)
    assert forms.from_value(a + b) == pycgt.add(x, y)
    assert forms.from_value(-a) == pycgt.negate(x)
    assert (a <= b, a >= b, a == b) == (pycgt.leq(x, y), pycgt.geq(x, y), x == y)
    assert (a < b, a > b) == (pycgt.greater(y, x), pycgt.greater(x, y))
    assert a + b - b == a


@seeded
@given(oracle.positions(6))
def test_the_members_agree_with_pycgt(position):
    value = evaluate(position)
    game = forms.from_value(value)
    assert value.birthday == pycgt.birthday(game)
    assert value.number == pycgt.stops(game)[0]
    assert value.number + value.infinitesimal == value
    for player, options in zip(Player, (game.left, game.right), strict=True):
        assert {forms.from_value(option) for option in value.options(player)} == set(options)


@pytest.mark.parametrize(
    ("text", "birthday"),
    [("0", 0), ("-1823437481924", 1823437481924), ("25/16", 6), ("9/8*", 6), ("v*", 2),
     ("^*6", 8), ("^^", 3), ("^3*", 4), ("^[4]", 5), ("{^3|vv}", 5), ("^1000000", 1000001)],
)  # fmt: skip
def test_birthdays(text, birthday):
    assert Value.parse(text).birthday == birthday


def test_options_need_a_player():
    assert Value.parse("1/2").options(Player.BLACK) == (1,)
    with pytest.raises(ValueError, match="A player is"):
        STAR.options("left")


@pytest.mark.parametrize("times", [0, 1, 2, 3, 6, -1, -5])
def test_a_multiple_is_a_repeated_sum(times):
    value = worth("oxeoo")
    assert times * value == value * times == sum([value if times > 0 else -value] * abs(times))


def test_a_huge_multiple_holds_nobody_up():
    ups = 10**12 * UP
    assert (ups.atomic_weight, ups.name, is_too_long(ups)) == (10**12, None, True)
    assert brief(ups, 4) == "^^^…"


@pytest.mark.parametrize("other", [0.5, Fraction(1, 2), number(2)])
def test_what_is_no_number_has_only_whole_multiples(other):
    with pytest.raises(TypeError):
        UP * other
    with pytest.raises(TypeError):
        other * UP


def test_a_fraction_compares_with_any_value():
    assert Fraction(1, 2) != number(1, 1) + STAR
    assert Fraction(1, 2) < number(1, 1) + UP
    assert type(Fraction(1, 2) + number(1)) is type(number(1)) is Value


def test_number_part_and_its_kin():
    value = worth("oxeoo")
    assert (number_part(value), approximate(value)) == (0.5, 0.5)
    assert approximate(worth("o" + "xo" * 3000)) == pytest.approx(2 / 3)


def test_another_process_prints_and_pickles_the_same_forms():
    # It meets the parts in another order, so its forms are made in another order.
    script = (
        "import pickle, sys; from hackenbush import evaluate, parse;"
        "value = evaluate(parse('eeox/exxe/eoeo'));"
        "sys.stdout.buffer.write(pickle.dumps((value, str(value))))"
    )
    answer = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    value = worth("eoeo/exxe/eeox")
    assert pickle.loads(answer.stdout) == (value, str(value))
    assert len(str(value)) > 100


def test_released_pickles_of_values_and_outcomes_load():
    stored = (
        b"(lp0\nchackenbush.values.value\n_unpack\np1\n((I-3\nI2\ntp2\n(lp3\n(I0\nI0\ntp4\natp5\n"
        b"Rp6\nag1\n((I5\nI1\ntp7\n(lp8\n(I6\nI1\ntp9\natp10\nRp11\nag1\n((I0\nI0\ntp12\n(lp13\n"
        b"g4\na(I-1\nI1\ntp14\na(lp15\n(lp16\nI0\naa(lp17\nI1\naaatp18\nRp19\n"
        b"achackenbush.solver.outcomes\nOutcome\np20\n(Vfirst\np21\ntp22\nRp23\na."
    )
    values = map(Value.parse, ["-3/4", "5/2+^6*", "^<2>"])
    assert pickle.loads(stored) == [*values, Outcome.FIRST]


def test_a_deep_form_needs_no_deep_stack():
    petals = 2 * sys.getrecursionlimit()
    flower, smaller = worth("e" + "o" * petals), worth("e" + "o" * (petals - 1))
    assert str(flower) == "{0," * (petals - 1) + "^*" + "|0}" * (petals - 1)
    assert pickle.loads(pickle.dumps(flower)) == flower
    assert -flower == worth("e" + "x" * petals)
    assert flower > smaller


def test_brief_shortens_only_what_does_not_fit():
    assert brief(worth("eoo"), 8) == "{0,^*|0}"
    assert brief(worth("eoo"), 7) == "{0,^*|…"
    assert brief(worth("x" + "ox" * 50), 8) == "-0.6666…"
    assert brief(worth("o" + "xo" * 50 + "e"), 8) == "0.6666…*"
    assert brief(worth("o" + "/eo" * 20), 8) == "1^^^^^^…"


@pytest.mark.parametrize("text", ["eoo", "oxeoox", "eoeo/exxe/eeox", "e" * 30 + "oxe" * 3])
def test_the_length_of_a_text_is_known_without_writing_it(text, monkeypatch):
    value = worth(text)
    length = len(str(value))
    for limit in (length, length - 1):
        monkeypatch.setattr(value_module, "MAX_TEXT_LENGTH", limit)
        assert is_too_long(value) == (limit < length)


def test_reusing_short_texts_changes_no_long_one(monkeypatch):
    value = worth("eoeeox/exoexx/eooe")
    text = str(value)
    for kept in (0, 30):
        monkeypatch.setattr("hackenbush.values.text._MAX_KEPT_LENGTH", kept)
        assert str(value) == text
    assert len(text) > 9000


def test_an_astronomically_long_text_holds_nobody_up():
    value = worth("eox" * 25)
    assert len(brief(value, 40)) == 40
    assert len(repr(value)) < 250
    with pytest.raises(TooLongError):
        str(value)


def test_caches_stay_within_their_limits_and_change_no_answer(monkeypatch):
    garden = "eoo/exxx/eeo/eex"
    expected = worth(garden)
    forget()
    monkeypatch.setattr(arithmetic, "MAX_CACHED_ORDERS", 40)
    monkeypatch.setattr(arithmetic, "MAX_CACHED_SUMS", 40)
    assert worth(garden) == expected
    assert 0 < len(arithmetic.orders) <= 40
    assert 0 < len(arithmetic.sums) <= 40
