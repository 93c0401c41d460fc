"""`position_of` gives what was asked for."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from hackenbush import HackenbushError, Value, all_positions, evaluate, parse, position_of, to_text
from tests.support import oracle


def check(value):
    position = position_of(value)
    assert evaluate(position) == value, to_text(position)
    return position


def test_numbers_and_nimbers_are_single_rows():
    for numerator in range(-40, 41):
        position = check(Fraction(numerator, 16))
        assert len(position.stones) == evaluate(position).birthday
    assert check(Value.parse("*5")) == parse("eeeee")


def test_ups_and_their_sums():
    counts = ["", "1", "2", "3", "8", "9", "17", "[2]", "[5]", "<2>", "<4>"]
    counts += ["(3,3,1)", "(0,2,-1)", "(11,1)"]
    for number, arrow, count, star in product(["", "-3/4"], "↑v", counts, ["", "*", "*2", "*5"]):
        check(Value.parse(number + arrow + count + star))
    assert len(check(Value.parse("^800")).stones) == 900


def test_whatever_a_row_is_worth_if_it_has_a_name():
    rng = Random(1)
    rows = ["".join(rng.choices("oxe", k=rng.randint(1, 8))) for _ in range(300)]
    values = [evaluate(parse(row)) for row in rows]
    named = [value for value in values if value.name]
    assert len(named) > 250
    for value in named:
        check(value)


@pytest.mark.parametrize(
    "text", ["*4:4", "*2:-1/2", "1/2+*3:v3*2", "*:1:*:-1", "*2:^[3]", "*:v(2,1)"]
)
def test_ordinal_sums(text):
    check(Value.parse(text))


@pytest.mark.parametrize("stones", [1, 2, 3, 4, pytest.param(5, marks=pytest.mark.slow)])
def test_whatever_a_small_position_is_worth(stones):
    for value in set(map(evaluate, all_positions("neutral", stones))):
        position = check(value)
        assert value.name or len(position.stones) <= stones


def test_values_that_need_six_stones_with_any_number():
    rng = Random(1)
    values = {evaluate(oracle.grown(rng, 6, oracle.THREE_COLORS, trunks=2)) for _ in range(300)}
    sizes = [len(check(value).stones) for value in values if not value.name]
    assert max(sizes) == 6
    for value in values:
        check(value - Fraction(21, 8))


def test_it_is_no_use_of_the_solver_under_a_ban(monkeypatch, tmp_path):
    value = evaluate(parse("eox/eo"))
    monkeypatch.setattr("hackenbush.solver.ban.SolverBan.record", str(tmp_path / "calls"))
    assert (value.name, len(position_of(value).stones)) == (None, 4)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (Value.parse("{0|{^3|*}}+^9"), "No position is known for"),
        (Value.parse("{^3|vv}+1/2"), "no position of up to 6 stones"),
        (Fraction(1, 3), "not a power of two"),
        (200_001, "over 200,000 stones"),
        (-(10**5000), "over 200,000 stones"),
        (Fraction(1, 2**300_000), "over 200,000 stones"),
        (Value.parse("*200001"), "over 200,000 stones"),
    ],
    ids=range(7),
)
def test_it_says_when_it_knows_none(value, words):
    with pytest.raises(HackenbushError, match=words):
        position_of(value)


def test_text_is_no_value():
    with pytest.raises(TypeError, match=r"not str. Use Value.parse"):
        position_of("5/8")
