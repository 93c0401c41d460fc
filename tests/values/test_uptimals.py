"""Uptimals are read and named as the sums that they stand for."""

import unicodedata
from functools import cache
from itertools import product
from random import Random

import pycgt
import pytest

from hackenbush import NotationError, Player, Value, evaluate, parse
from hackenbush.values import pretty
from tests.support import forms
from tests.support.forms import nimber


@cache
def power(n):
    earlier = sum(map(power, range(1, n)), Value())
    return Value.parse(f"{{0|{nimber(1) - earlier}}}")


def total(digits):
    return sum([digit * power(place) for place, digit in enumerate(digits, 1)], Value())


def spelled(digits, star):
    return f"^({','.join(map(str, digits))})*{star}"


def check(digits):
    for star in range(4):
        value = total(digits) + nimber(star)
        # The name comes first, while only the general arithmetic has made this form.
        assert Value.parse(value.name) == value
        assert Value.parse(spelled(digits, star)) == value
        assert Value.parse(unicodedata.normalize("NFKC", pretty(value, 80))) == value


def test_every_short_uptimal():
    for digits in product(range(-2, 3), repeat=3):
        check(digits)
    for digits in product(range(3), repeat=4):
        check(digits)


@pytest.mark.slow
def test_longer_uptimals():
    rng = Random(1)
    for _ in range(200):
        check([rng.randint(-4, 5) for _ in range(rng.randint(4, 8))])


@pytest.mark.parametrize("digits", [(3, 3, 1), (1, -2), (0, 2, -1), (-1, 0, 2), (1, 0, 1)])
def test_pycgt_agrees(digits):
    game = pycgt.STAR
    for place, digit in enumerate(digits, 1):
        unit = forms.from_value(power(place))
        for _ in range(abs(digit)):
            game = pycgt.add(game, unit if digit > 0 else pycgt.negate(unit))
    assert forms.from_value(Value.parse(spelled(digits, 1))) == game


def test_a_form_that_is_nearly_an_uptimal_is_not_named_as_one():
    rng = Random(1)
    uptimals = [total(digits) + nimber(star) for *digits, star in product(range(3), repeat=4)]
    uptimals += [-value for value in uptimals]
    unnamed = 0
    for _ in range(400):
        base = rng.choice([value for value in uptimals if value])
        sides = [list(base.options(player)) for player in (Player.WHITE, Player.BLACK)]
        options = rng.choice(sides)
        options[rng.randrange(len(options))] = rng.choice(uptimals)
        value = Value.parse("{" + "|".join(",".join(map(str, side)) for side in sides) + "}")
        assert value.name is None or Value.parse(value.name) == value
        unnamed += value.name is None
    assert 100 < unnamed < 400


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("↑+↑+↑+↑²+↑²+↑²+↑³+*", "^(3,3,1)*"),
        ("↑（３，−１）", "^(3,-1)"),
        ("^( -12, 345 ,0)", "v(12,-345)"),
        ("-^(2,1)", "v(2,1)"),
        ("-1^(2,1)", "-1+^(2,1)"),
        ("^(1000000,1)", "^(1000000,1)"),
        ("^(1,1,1)", "^[3]"),
        ("v(0,0,1)*2", "v<3>*2"),
        ("^(4,0)", "^4"),
        ("^(0,0)", "0"),
        ("0.25*", "1/4*"),
    ],
)
def test_spellings(text, name):
    assert Value.parse(text).name == name


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("^(3,", "does not belong"),
        ("^()", "does not belong"),
        ("^(1/2,1)", "does not belong"),
        ("2^(3)", "two things"),
        ("^(1,99999)", "too large"),
        ("^(2,1)*999999", "too large"),
        ("^(" + "1,0," * 50_000 + "1)", "too large"),
        ("^(" + "9" * 5000 + ",1)", "too large"),
    ],
    ids=range(8),
)
def test_bad_spellings(text, words):
    with pytest.raises(NotationError, match=words):
        Value.parse(text)


def test_an_uptimal_is_named_just_if_it_can_be_read(monkeypatch):
    values = [(total((0, count)), f"^(0,{count})") for count in (40, 26, 25, 3)]
    for module in ("names", "parser"):
        monkeypatch.setattr(f"hackenbush.values.{module}.MAX_FORM_SIZE", 1000)
    assert [value.name for value, _ in values] == [None, None, "^(0,25)", "^(0,3)"]
    with pytest.raises(NotationError, match="too large"):
        Value.parse("^(0,26)")


def test_str_is_still_the_canonical_form():
    assert str(evaluate(parse("eoo/eoo"))) == "{0|{0,^*|0}}"
