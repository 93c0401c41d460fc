"""Negatives and sums of positions, and what they remember."""

import pickle

import pytest
from hypothesis import given, settings

from hackenbush import Position, Stone, built_in, evaluate, parse, to_text
from hackenbush.drawing.layout import lay_out
from hackenbush.rules import Color, places_of, renamed
from tests.support.oracle import negated, positions, side_by_side

HOUSE, DOG = built_in("house"), built_in("dog")


@settings(max_examples=40)
@given(positions(5), positions(5))
def test_they_are_the_sums_of_the_games(one, other):
    assert -one == negated(one)
    assert one + other == side_by_side(one, other) == parse(to_text(one + other))
    assert evaluate(one - other) == evaluate(one) - evaluate(other)
    for stone in one.stones[:2]:
        left = one.play(stone)
        assert left + left == side_by_side(renamed(left), renamed(left))


def test_a_negative_keeps_the_names_and_a_sum_gives_fresh_ones():
    position = parse("o/xe")
    left = position.play(position.stone("a1"))
    assert [(s.name, s.color.value) for s in (-left).stones] == [("b1", "white"), ("b2", "neutral")]
    assert left + left == parse("xe/xe")
    own = Position([Stone("mine", Color.WHITE, (7, 0))])
    assert own - own == parse("o/x")


def test_sum_adds_many():
    assert sum([parse("eo")] * 60) == parse("/".join(["eo"] * 60))


@pytest.mark.parametrize("other", [1, "ox", None, evaluate(parse("o"))], ids=repr)
def test_only_positions_are_added(other):
    for wrong in (lambda: HOUSE + other, lambda: other + HOUSE, lambda: HOUSE - other):
        with pytest.raises(TypeError):
            wrong()


def shape(routes):
    left = min(x for route in routes for x, _ in route)
    return [(round(x - left, 6), round(y, 6)) for route in routes for x, y in route]


def test_pictures_are_kept_side_by_side_in_order():
    arch = parse("0 1 o / 1 2 x / 2 0 o / at 0 5 1 / at 1 4 2 / at 2 6 2")
    terms = [parse("ox"), HOUSE, -DOG, arch, arch]
    total = pickle.loads(pickle.dumps(terms[0] + HOUSE - (DOG - arch - arch)))
    routes, right = list(lay_out(total).routes), -1
    for term in terms:
        own, routes = routes[: len(term.stones)], routes[len(term.stones) :]
        assert shape(own) == shape(lay_out(term).routes)
        assert min(x for route in own for x, _ in route) > right
        right = max(x for route in own for x, _ in route)


def test_the_text_of_a_sum_has_both_pictures():
    places = list(places_of(parse(to_text(HOUSE - DOG))).values())
    house, dog = places[: len(places_of(HOUSE))], places[len(places_of(HOUSE)) :]
    assert sorted(house) == sorted(places_of(HOUSE).values())
    assert shape([sorted(dog)]) == shape([sorted(places_of(DOG).values())])
    assert max(house)[0] < min(dog)[0]


def test_what_is_left_of_a_sum_can_be_drawn_and_added():
    total = parse("o") + DOG
    left = total.play(total.stone("a1"))
    assert lay_out(left) == lay_out(DOG) == lay_out(left + Position())
