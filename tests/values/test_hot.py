"""Values that are no number plus an all-small game, with pycgt as a second opinion."""

import math
import pickle
from fractions import Fraction
from random import Random

import pycgt
import pytest

from hackenbush import HackenbushError, NotationError, Player, Value, position_of
from hackenbush.solver import Outcome, outcome_of
from hackenbush.values import brief, is_too_long, pretty
from hackenbush.values import value as value_module
from tests.support import forms

LEAVES = ["0", "0", "*", "^", "v*", "1", "1*", "-1", "1/2", "-1/2v", "2", "-2*2"]
SWITCH = Value.parse("{4|-2}")
TINY = Value.parse("{0||0|-1}")


def random_game(rng, depth):
    if not depth or rng.random() < 0.25:
        return rng.choice(LEAVES)
    counts = rng.choices(range(4), weights=[1, 8, 6, 2], k=2)
    return tuple([random_game(rng, depth - 1) for _ in range(count)] for count in counts)


def random_values(seed, count, depth):
    rng = Random(seed)
    for _ in range(count):
        nested = random_game(rng, depth)
        yield Value.parse(forms.in_braces(nested)), forms.from_nested(nested)


def test_the_members_agree_with_pycgt():
    hot = 0
    for value, game in random_values(1, 150, 3):
        assert forms.from_value(value) == game
        assert value.stops == tuple(pycgt.stops(game))
        assert value.birthday == pycgt.birthday(game)
        for player, options in zip(Player, (game.left, game.right), strict=True):
            assert {forms.from_value(option) for option in value.options(player)} == set(options)
        assert Value.parse(str(value)) == value == pickle.loads(pickle.dumps(value))
        assert Value.parse(pretty(value, 600).split()[-1]) == value
        hot += value.stops[0] > value.stops[1]
    assert hot > 20


def test_sums_negatives_and_order_agree_with_pycgt():
    for (a, x), (b, y) in zip(random_values(2, 120, 2), random_values(3, 120, 2), strict=True):
        assert forms.from_value(a + b) == pycgt.add(x, y)
        assert forms.from_value(-a) == pycgt.negate(x)
        assert (a <= b, a >= b, a == b) == (pycgt.leq(x, y), pycgt.geq(x, y), x == y)
        assert (a < b, a > b) == (pycgt.greater(y, x), pycgt.greater(x, y))
        assert a + b - b == a
        assert hash(a + b - b) == hash(a)


def test_comparisons_with_numbers_and_the_winner_agree_with_pycgt():
    outcomes = {(1, 1): "second", (0, 1): "white", (1, 0): "black", (0, 0): "first"}
    for value, game in random_values(4, 150, 2):
        for stop in value.stops:
            number = pycgt.number(stop)
            expected = pycgt.leq(game, number), pycgt.geq(game, number)
            assert (value <= stop, value >= stop) == expected
            assert (float(stop) >= value, float(stop) <= value) == expected
            assert outcome_of(value - stop) is Outcome(outcomes[expected])


def test_the_stops_settle_a_comparison_with_any_number():
    assert -math.inf < Fraction(-7, 3) < SWITCH < 4.1 < math.inf
    for between in (Fraction(1, 3), -2, 4.0, math.nan):
        assert not any([between <= SWITCH, between >= SWITCH, between == SWITCH])
    assert 0 < TINY < Value.parse("^<3>")


def test_numbers_far_apart_cost_nothing():
    wide = Value.parse("{999999999999|-999999999999}")
    assert wide + wide == 0
    assert str(wide + SWITCH) == "{{1000000000003|999999999997}|{-999999999995|-1000000000001}}"
    assert wide.birthday == 10**12


def test_multiples():
    assert [str(times * SWITCH) for times in (0, 2, -3)] == ["0", "2", "{0|-6}"]
    assert 10**20 * SWITCH == 10**20


def test_spelling():
    value = Value.parse("{1/2+^3,{5|0}|-1*}")
    assert (value.name, str(value)) == (None, "{1/2^^^,{5|0}|-1*}")
    assert (repr(SWITCH), f"{SWITCH:>7}") == ("<Value {4|-2}>", " {4|-2}")
    assert (pretty(value, 40), brief(value, 6)) == ("{1/2+3·↑,{5|0}|-1*}", "{1/2^…")
    assert SWITCH._repr_latex_() == r"$\{4\mid {-}2\}$"


def test_the_length_of_a_text_is_known_without_writing_it(monkeypatch):
    value = Value.parse("+-10 +-1/2 + {^[3]|-20*2}")
    length = len(str(value))
    for limit in (length, length - 1):
        monkeypatch.setattr(value_module, "MAX_TEXT_LENGTH", limit)
        assert is_too_long(value) == (limit < length)


def test_a_value_with_equal_stops_is_close_to_a_number():
    assert ((3 + TINY).number, (3 + TINY).infinitesimal) == (3, TINY)


@pytest.mark.parametrize(
    "question",
    [
        lambda: SWITCH.number,
        lambda: SWITCH.infinitesimal,
        lambda: SWITCH.atomic_weight,
        lambda: TINY.atomic_weight,
        lambda: position_of(SWITCH),
        lambda: position_of(TINY),
    ],
)
def test_a_question_without_an_answer_says_why(question):
    with pytest.raises(HackenbushError, match="hot"):
        question()


@pytest.mark.parametrize("convert", [float, int, round, abs, "{:.2f}".format, lambda v: v / 2])
def test_a_hot_value_is_no_number(convert):
    with pytest.raises(TypeError, match=r"not a number\. Its \.stops"):
        convert(SWITCH)


def test_a_deep_form_needs_no_deep_stack():
    depth = 1000
    text = "".join(f"{{{level}|" for level in range(depth, 0, -1)) + "0" + "}" * depth
    value = Value.parse(text)
    assert str(value) == text
    assert pickle.loads(pickle.dumps(value)) == value == 1 - (1 - value)
    assert value + Value.parse("^") > value


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("".join(f"{{{n}|" for n in range(1001, 0, -1)) + "0" + "}" * 1001, id="deep"),
        pytest.param("{" + ",".join(f"*{n}" for n in range(1000)) + "|-1}", id="wide"),
    ],
)
def test_a_hot_game_past_the_limits_is_refused(text):
    with pytest.raises(NotationError, match="too large"):
        Value.parse(text)


def test_a_sum_that_doubles_with_each_term_is_refused(monkeypatch):
    monkeypatch.setattr("hackenbush.values.parser._SECONDS", 0.02)
    with pytest.raises(NotationError, match="takes too long"):
        Value.parse("".join(f"+-{2**power}" for power in range(40)))


def test_a_stored_pickle_loads():
    stored = (
        b"chackenbush.values.value\n_unpack\np0\n((I0\nI0\ntp1\n(lp2\n(I0\nI0\ntp3\na("
        b"I1\nI0\ntp4\na(lp5\n(lp6\nI0\naa(lp7\nI0\naa(lp8\n(I0\nI0\ntp9\naa(lp10\n(I-3\nI"
        b"0\ntp11\naaa(lp12\n(lp13\nI1\naa(lp14\nI2\naa(lp15\n(I1\nI1\ntp16\naa(lp17\ng1"
        b"\naaatp18\nRp19\n."
    )
    assert pickle.loads(stored) == Value.parse("{1/2^||0|-3}")
