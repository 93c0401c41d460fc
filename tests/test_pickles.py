"""A learning strategy may have pickled these with a release, so they must always load."""

import pickle
from pathlib import Path

import pytest

from hackenbush import Color, Outcome, Player, built_in, evaluate, parse
from hackenbush.positions.lookup import look_up
from hackenbush.rules import places_of, summands_of

RELEASES = ["first-release", "second-release"]


def stored(release):
    return pickle.loads(Path(__file__).with_name(f"{release}.pickle").read_bytes())


@pytest.mark.parametrize("release", RELEASES)
def test_values(release):
    texts = {"number": "xoxxo", "nimber": "eeeee", "ups": "oex", "form": "oeoo/exo"}
    for name, text in texts.items():
        assert stored(release)[name] == evaluate(parse(text))


@pytest.mark.parametrize("release", RELEASES)
def test_positions_stones_and_enums(release):
    old = stored(release)
    position = parse("oxx/e(o;x)/:Gox:G")
    assert old["position"] == position
    assert old["played"] == position.play(old["stone"]) == old["position"].play(old["stone"])
    assert old["house"] == built_in("house")
    assert places_of(old["house"]) == places_of(built_in("house")) != {}
    assert old["enums"] == [*Color, *Player, *Outcome]
    assert old["table"] == {position: 1, evaluate(parse("eoo")): 2, position.stones[0]: 3}


def test_the_names_of_joints_and_the_terms_of_a_sum():
    old = stored("second-release")
    assert old["leg"].joints(old["leg"].stone("a2")) == ("hip", (1, 2))
    total = look_up("ox - dog").position
    assert old["sum"] == total
    assert summands_of(old["sum"]) == summands_of(total) != ()
