"""Atomic weights, against their definition: G - w·↑ lies between ↓ and ↑, beside a remote star."""

import random
from functools import cache

import pycgt
import pytest
from hypothesis import example, given, settings

from hackenbush import (
    OutOfTimeError,
    Player,
    Value,
    atomic_weight,
    evaluate,
    parse,
)
from hackenbush.values.deadline import NEVER
from hackenbush.values.value import split
from hackenbush.values.weights import total_weight
from tests.support import forms, oracle
from tests.support.graphs import HARD

UP, DOUBLE_UP_STAR = Value.parse("^"), Value.parse("^^*")
REMOTE = forms.nimber(16)
UPS = ["0", "*", "*2", "^", "v*", "^^", "vv", "^3", "v3*", "^5*", "v4"]


def times_up(weight):
    """Norton's multiple of up."""
    if weight == int(weight.stops[0]):
        return int(weight) * UP
    white = [str(times_up(option) + DOUBLE_UP_STAR) for option in weight.options(Player.WHITE)]
    black = [str(times_up(option) - DOUBLE_UP_STAR) for option in weight.options(Player.BLACK)]
    return Value.parse(forms.in_braces((white, black)))


def weighs(value, weight):
    return REMOTE - UP < value.infinitesimal - times_up(weight) < REMOTE + UP


@cache
def by_pycgt(value):
    """The weight as a pycgt game, which may be hot, by the recursion in Winning Ways."""
    white, black = (
        [pycgt.add(by_pycgt(option), pycgt.integer(shift)) for option in value.options(player)]
        for player, shift in zip(Player, (-2, 2), strict=True)
    )
    fitting = [
        whole
        for whole in map(pycgt.integer, range(-12, 13))
        if not any(pycgt.leq(whole, o) for o in white)
        and not any(pycgt.leq(o, whole) for o in black)
    ]
    if not fitting:
        return pycgt.game(white, black)
    return fitting[-1] if value > REMOTE else fitting[0] if value < REMOTE else pycgt.ZERO


def test_positions_meet_the_definition():
    rng = random.Random(1)
    seen = set()
    for _ in range(150):
        position = oracle.grown(rng, 7, oracle.THREE_COLORS, trunks=rng.randrange(4))
        weight, value = atomic_weight(position), evaluate(position)
        assert weighs(value, weight)
        assert value.atomic_weight == weight
        seen.add(weight)
    assert seen >= {-2, -1, 0, 1, 2}


def test_the_definition_holds_by_the_rules_alone():
    rng = random.Random(2)
    remote, up = forms.from_value(forms.nimber(6)), forms.from_value(UP)
    for _ in range(15):
        position = oracle.grown(rng, 5, oracle.THREE_COLORS, trunks=rng.randint(1, 2))
        game = pycgt.add(forms.from_rules(oracle.game_of(position)), remote)
        rest = pycgt.add(game, forms.from_value(-times_up(atomic_weight(position))))
        assert pycgt.greater(up, rest)
        assert pycgt.greater(rest, pycgt.negate(up))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(forms.nested_games(UPS, 3))
@example((["{^5*|v4}"], ["{^5*|v4}"]))
def test_any_all_small_game_meets_the_definition(nested):
    value = Value.parse(forms.in_braces(nested))
    assert forms.from_value(value.atomic_weight) == by_pycgt(value)
    assert weighs(value, value.atomic_weight)


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("5/8", "0"),
        ("1v*", "-1"),
        ("^*6", "1"),
        ("^[4]", "1"),
        ("^<2>", "0"),
        ("{^^|vv}", "*"),
        ("{^^|v}", "1/2"),
        ("{^3|vv}", "{1|0}"),
        ("{{^3|vv}|vv}", "-2"),  # White's option has a hot weight.
        ("{0||0,v*|vv|||{0||0,v*|vv|||vv,{0,v*|vv}},{0||0,v*|vv}|{0||0,v*|vv|||vv,{0,v*|vv}||||vv}}",
         "0"),
    ],
)  # fmt: skip
def test_known_weights(text, weight):
    value = Value.parse(text)
    assert value.atomic_weight == Value.parse(weight)
    assert weighs(value, value.atomic_weight)


def test_hot_weights_may_add_up_to_a_number():
    value = Value.parse("{^3|vv}")  # It weighs {1|0}.
    for other, total in ((value, 1), (-value, 0)):
        assert Value(*NEVER.run(total_weight([split(value)[1], split(other)[1]]))) == total
        assert (value + other).atomic_weight == total


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("0 1 neutral/0 1 neutral/1 2 black", -2),
        ("0 1 neutral/1 2 black/0 1 neutral/0 2 neutral/0 2 neutral/1 2 neutral/1 3 neutral", -4),
        ("0 1 neutral/1 1 neutral/0 1 neutral/0 2 neutral/2 3 black/1 3 white", 1),
        ("xxeo/oeo", 2),
    ],
)
def test_known_positions(text, weight):
    assert atomic_weight(parse(text)) == weight


def test_a_garden_is_weighed_without_its_value():
    rng = random.Random(3)
    petals = rng.choices("ox", k=1000)
    garden = "/".join("e" * rng.randint(1, 8) + petal * rng.randint(1, 5) for petal in petals)
    assert atomic_weight(parse(garden), seconds=60) == petals.count("o") - petals.count("x")


def test_a_hard_mountain_is_never_valued():
    assert atomic_weight(oracle.side_by_side(parse(HARD), parse("eoo")), seconds=60) == 1


def test_out_of_time():
    with pytest.raises(OutOfTimeError):
        atomic_weight(parse("eoo"), seconds=-1)
