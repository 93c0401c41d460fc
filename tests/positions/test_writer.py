import pytest

from hackenbush import parse, to_text
from hackenbush.positions.notation import to_line
from hackenbush.rules import places_of, renamed
from tests.support.graphs import sample_positions


@pytest.mark.parametrize("text", ["empty", "○●●/●○", "○(○;●(◆;◆))", "0 1 white\n1 1 black"])
def test_the_plainest_form_is_written(text):
    assert to_text(parse(text)) == text


def test_every_position_comes_back_with_fresh_names():
    for position in sample_positions():
        assert parse(to_text(position)) == position
        for left in map(position.play, position.stones):
            assert parse(to_text(left)) == parse(to_line(left)) == renamed(left)
            assert renamed(left).key == left.key


def test_places_come_back_but_for_those_of_fallen_joints():
    position = parse("0 a w\na b b\nat a -1.5 2\nat b 0 1e3")
    assert places_of(parse(to_line(position))) == {1: (-1.5, 2), 2: (0, 1000)}
    assert to_text(position.play(position.stone("a2"))) == "0 1 white\nat 1 -1.5 2"
