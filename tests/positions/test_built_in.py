from fractions import Fraction
from importlib.resources import files

import pytest

from hackenbush import NotationError, Outcome, Player, evaluate, outcome, parse, winning_moves
from hackenbush.positions.built_in import BUILT_IN, CLASSIC
from hackenbush.rules import has_neutral, places_of

GALLERY = [name for name, built_in in BUILT_IN.items() if not built_in.notation]


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_name_is_also_notation(name):
    with pytest.raises(NotationError):
        parse(name)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (CLASSIC, "-3/512"),
        ("ahead", "1"),
        ("behind", "-2"),
        ("zero", "0"),
        ("halves", "0"),
        ("quarters", "0"),
        ("outnumbered", "1/16"),
        ("nim", "*2"),
    ],
)
def test_rows_are_worth_what_their_descriptions_say(name, value):
    assert str(evaluate(BUILT_IN[name].position)) == value


def test_white_is_outnumbered_two_to_one():
    position = BUILT_IN["outnumbered"].position
    assert len(position.moves(Player.BLACK)) == 2 * len(position.moves(Player.WHITE))


def test_the_gallery_lists_its_dozen_files():
    folder = files("hackenbush.positions") / "gallery"
    assert sorted(file.name for file in folder.iterdir()) == sorted(f"{n}.txt" for n in GALLERY)
    assert len(GALLERY) == 12


@pytest.mark.parametrize("name", GALLERY)
def test_a_picture_places_every_joint(name):
    position = BUILT_IN[name].position
    assert set(places_of(position)) == {j for stone in position.stones for j in stone.ends} - {0}


@pytest.mark.parametrize("name", GALLERY)
def test_a_picture_is_a_close_game_that_black_can_win_with_care(name):
    position = BUILT_IN[name].position
    if has_neutral(position):
        assert outcome(position) is Outcome.FIRST
    else:
        assert Fraction(-1, 8) <= evaluate(position) < 0
    assert 0 < len(winning_moves(position, Player.BLACK)) <= len(position.moves(Player.BLACK)) / 4
