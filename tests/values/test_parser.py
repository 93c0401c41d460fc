import re
import sys
from fractions import Fraction

import pycgt
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hackenbush import NotationError, Value, evaluate, parse
from hackenbush.values.parser import carets_as_ups, plain_signs
from tests.support import forms, oracle

seeded = settings(derandomize=True, deadline=None, max_examples=100)


def worth(text):
    return evaluate(parse(text))


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("3/4v[3]*", "oxoexxx"),
        (" −3/4↑ ", "xox/eo/e"),
        ("6/8", "oxo"),
        ("0.75", "oxo"),
        ("-^", "ex/e"),
        ("^3", "eo/eo/eo/e"),
        ("3·↑+*", "eo/eo/eo"),
        ("⇓∗", "ex/ex/e"),
        ("^*6", "eo/eeeeeee"),
        ("2*3", "oo/eee"),
        ("^<2>", "eoo/ex"),
        ("↑²", "eoo/ex"),
        ("↑2", "eo/eo"),
        ("↓₂", "exx/eo"),
        ("１／２＊", "oxe"),
        ("1 - 1^", "ex/e"),
        ("-(*4:4)", "eeeexxxx"),
        ("1 + *2:-1/2:*", "o/eexoe"),
        ("1:-1", "ox"),
        ("0:0:^*", "eo"),
        ("(*:1):(*:-1)", "eoex"),
        ("{|}", "o/x"),
        ("{0|1*}", "o"),
        ("{0,-1|*}", "eo/e"),
        ("{0||0|0}", "eo/e"),
    ],
)
def test_spellings(text, position):
    assert Value.parse(text) == worth(position)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("{^|0||v|vv|||v3}", "{{{^|0}|{v|vv}}|v3}"),
        ("{^3|||^^|*||0,*|v}", "{^3|{{^^|*}|{0,*|v}}}"),
        ("{0||0|v*}", "{0|{0|v*}}"),
        ("+-(*,^)", "{*,^|*,v}"),
        ("1+-{*,^}", "{1*,1^|1*,1v}"),
        ("±1", "{1|-1}"),
        ("3 - {2||1|0}", "{{3|2}|1}"),
        ("±⇑", "{^^|vv}"),
        ("^:1", "{0,^|*}"),
        ("1↑¹²* + ↓³ + ^¹", "1^<12>* + v<3> + ^"),
        ("*₁₂", "*12"),
        ("½", "1/2"),
        ("-1¾↑", "-7/4^"),
        ("3⁄8", "3/8"),
        ("5/2⁶", "5/64"),
        ("5/2**6*", "5/64*"),
        ("2² + 2⁻³ + 0.5**2", "4 + 1/8 + 1/4"),
        ("-2**2", "-4"),
        ("5/2↑6", "5/2^^^^^^"),
        ("1^ - 1", "^"),
        ("{999999999999|}", "1000000000000"),
        ("{-1000000000001|-1000000000000}", "-2000000000001/2"),
    ],
)
def test_texts_that_mean_the_same(short, long):
    assert Value.parse(short) == Value.parse(long)


@seeded
@given(oracle.positions(7))
def test_what_is_printed_is_read_back(position):
    value = evaluate(position)
    assert Value.parse(str(value)) == value


@seeded
@given(forms.nested_games(["0", "*", "^", "v*", "1", "1*", "-1", "1/2", "1/2v"], 4, 0))
def test_any_braces_are_simplified_as_pycgt_does(nested):
    assert forms.from_value(Value.parse(forms.in_braces(nested))) == forms.from_nested(nested)


@pytest.mark.parametrize("base", ["^", "1/2", "-1v*", "^[2]", "{^^|vv}", "*2", "{1|*}"])
@pytest.mark.parametrize("load", ["-2", "1/2", "*2", "1v", "{2|-1*}", "{0||0|-1}"])
def test_an_ordinal_sum_meets_its_definition(base, load):
    below, above = (forms.from_value(Value.parse(text)) for text in (base, load))

    def on_base(game):
        left, right = map(on_base, game.left), map(on_base, game.right)
        return pycgt.game([*below.left, *left], [*below.right, *right])

    assert forms.from_value(Value.parse(f"{base}:{load}")) == on_base(above)


def test_depth_and_digits_are_not_limited_by_python():
    size = 2 * sys.getrecursionlimit()
    flower, row = worth("e" + "o" * size), worth("ox" * 10_000)
    assert Value.parse(str(flower)) == flower
    assert Value.parse(str(row)) == row
    assert Value.parse("(" * size + "1/2" + ")" * size) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "ends before"),
        ("{0|*", 5, "ends before"),
        ("1 2", 3, "“2” does not belong"),
        ("1 * 2", 3, "does not belong"),
        ("^^3", 3, "does not belong"),
        ("(1,2)", 3, "does not belong"),
        ("+-{}", 4, "does not belong"),
        ("\x1b[31m", 1, "“\\x1b[31m”"),
        ("{0,1}", 1, "need a |"),
        ("{0|0|0}", 5, "two ways"),
        ("{0|1/3}", 4, "No position is worth 1/3"),
        ("1/0", 1, "power of two"),
        ("0.1", 1, "power of two"),
        ("⅓", 1, "power of two"),
        ("0**-1", 1, "power of two"),
        ("^<0>", 1, "start at 1"),
        ("↑⁰", 1, "start at 1"),
        ("1 + ↑₂", 5, "Write ^<2> for one power of up, or ^[2] for the sum"),
        ("½^3", 2, "“^3” does not belong"),
        ("2**2^3", 5, "“^3” does not belong"),
        ("5/2 ^ 6", 1, "Write 5/64 if"),
        ("5/2^{6}", 1, "Write 5/64 if"),
        ("2^(-3)", 1, "Write 1/8 if"),
        ("1 + ", 5, "ends before"),
        ("*²", 2, "“²” does not belong"),
        ("1₂", 2, "“₂” does not belong"),
        ("⇑²", 2, "“²” does not belong"),
        ("2**999999", 1, "too large"),
        ("^999999999", 1, "^999999999 is too large"),
        ("^[99999]", 1, "too large"),
        ("*:99999999999", 1, "too large"),
        ("99999999999:1", 1, "too large"),
        ("*:{99999999999|0}", 1, "too large"),
        ("{1|0}:99999999999", 1, "too large"),
        ("{1|0} + *999999", 1, "too large"),
        ("*999999 + ^[2]", 1, "too large"),
        ("{*99999|^}", 1, "too large"),
        pytest.param("*" + "9" * 5000, 1, "too large", id="a long count"),
        pytest.param("9" * 300_000, 1, "too large", id="a long number"),
    ],
)
def test_a_refusal_gives_its_place_and_cause(text, column, cause):
    with pytest.raises(NotationError) as caught:
        Value.parse(text)
    assert (caught.value.line, caught.value.column) == (1, column)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "as_power", "as_ups"),
    [
        ("5/2^6", "5/64", "5/2^^^^^^"),
        ("５／２＾６", "5/64", "5/2^^^^^^"),
        ("-1/2^3*", "-1/8*", "-1/2^^^*"),
        ("2^2", "4", "2^^"),
        ("0.5^2", "1/4", "1/2^^"),
        ("2^-3", "1/8", "-1^"),
        ("1/2^200", f"1/{2**200}", "1/2" + "^" * 200),
        ("1 - 2^3", "-7", "-1vvv"),
        ("*:2^3", "*:8", "*:2^^^"),
        ("{0|1/2^2}", "1/8", "1/2"),
    ],
    ids=lambda text: text[:12],
)
def test_a_caret_between_numbers_is_refused_with_a_spelling_of_each_sense(text, as_power, as_ups):
    with pytest.raises(NotationError) as caught:
        Value.parse(text)
    pattern = r": (\S+) can mean two things. Write (\S+) if \^ is a power, or (\S+) if it is up"
    quoted, power, ups = re.search(pattern, str(caught.value)).groups()
    assert Value.parse(plain_signs(text).replace(quoted, power)) == Value.parse(as_power)
    assert Value.parse(plain_signs(text).replace(quoted, ups)) == Value.parse(as_ups)
    assert Value.parse(carets_as_ups(plain_signs(text))) == Value.parse(as_ups)


def test_only_full_width_signs_are_made_plain():
    assert plain_signs("ｏｘ　＝（↑²＋½）↓₂") == "ox =(↑²+½)↓₂"


def test_time_and_nesting_have_limits(monkeypatch):
    monkeypatch.setattr("hackenbush.values.parser._MAX_DEPTH", 50)
    with pytest.raises(NotationError, match="nested too deeply"):
        Value.parse("(" * 51)
    monkeypatch.setattr("hackenbush.values.parser._SECONDS", 0.02)
    with pytest.raises(NotationError, match="takes too long"):
        Value.parse("^999999 + ^[2]")


@seeded
@given(st.text("012/^v*[]<>{}|,:()+-·.²₂½ \n", max_size=9))
def test_any_text_is_read_or_refused(text):
    try:
        value = Value.parse(text)
    except NotationError as error:
        assert 1 <= error.line <= text.count("\n") + 1  # noqa: PT017
    else:
        assert Value.parse(str(value)) == value


def test_only_text_is_read():
    with pytest.raises(TypeError, match="takes a str, not int"):
        Value.parse(3)
