from hackenbush import Color, parse, to_text
from hackenbush.positions import editing
from hackenbush.rules import GROUND
from tests.support.graphs import sample_positions


def edited(text, edit, *names):
    position = parse(text)
    facts = [position.stone(name) if isinstance(name, str) else name for name in names]
    position, stone = edit(position, *facts)
    return to_text(position).replace("\n", ", "), stone and stone.name


def test_edits():
    assert edited("ox/x", editing.grow, 1, Color.NEUTRAL) == ("○(●;◆)/●", "a3")
    assert edited("ox", editing.grow, GROUND, Color.BLACK) == ("○●/●", "b1")
    assert edited("ox", editing.recolor, "a2") == ("○◆", "a2")
    assert edited("ox", editing.recolor, "a2", Color.WHITE) == ("○○", "a2")
    assert edited("ox", editing.recolor, "a2", Color.BLACK) == ("○◆", "a2")
    assert edited("ox/x", editing.remove, "a1") == ("●", "a1")
    assert edited("o", editing.remove, "a1") == ("empty", None)
    assert edited("o/x", editing.join_tops, "a1", "b1") == ("0 1 white, 1 2 white, 0 2 black", "a2")
    assert edited("x", editing.join_tops, "a1", None) == ("0 1 black, 0 1 black", "a2")


def test_removing_what_was_grown_gives_the_position_back():
    for position in sample_positions():
        for stone in position.stones:
            grown, new = editing.grow(position, editing.top_of(position, stone), Color.NEUTRAL)
            assert (new.color, len(grown.stones)) == (Color.NEUTRAL, len(position.stones) + 1)
            assert editing.remove(grown, new)[0].key == position.key
