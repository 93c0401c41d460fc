from random import Random

import pytest

from hackenbush import Color, parse, to_text
from hackenbush.drawing.sketch import Sketch
from hackenbush.positions import editing
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.positions.lookup import look_up
from hackenbush.rules import GROUND
from hackenbush.tui.board.tools import grow_in
from tests.support.drawings import drawing

ROOM = (50, 14)


def followed(sketch, position, room=ROOM):
    """As in the editor, an edit goes through its text."""
    position = parse(to_text(position))
    return position, Sketch(position, *room, last=sketch)


def clicked(position, sketch, x, y):
    foot = sketch.anchor_near(x, y)
    grown, _stone = grow_in(sketch, position, foot, Color.WHITE, sketch.point_of(x, y))
    return followed(sketch, grown)


@pytest.mark.parametrize("text", [*BUILT_IN, "house - dog", "o(x;xo)/e"])
def test_the_first_edit_moves_no_joint(text):
    position = look_up(text).position
    sketch = Sketch(position, *ROOM)
    pinned = editing.pin(position, sketch.places)
    assert pinned.stones == position.stones
    recolored, _stone = editing.recolor(pinned, pinned.stones[0])
    _, after = followed(sketch, recolored)
    assert after.joints == sketch.joints


def test_clicks_anywhere_add_stones_and_move_no_joint():
    for seed in range(10):
        rng = Random(seed)
        position = parse("empty")
        sketch = Sketch(position, *ROOM)
        for count in range(1, 9):
            before = sketch.joints
            # A stone on a joint at the very top would need more room.
            position, sketch = clicked(position, sketch, rng.randrange(50), rng.randrange(4, 14))
            assert len(position.stones) == count
            assert before < sketch.joints


def test_a_row_that_outgrows_the_top_keeps_its_column():
    position = parse("empty")
    sketch = Sketch(position, *ROOM)
    top = (13, 13)
    for _stone in range(12):
        position, sketch = clicked(position, sketch, *top)
        top = min(sketch.joints)
        assert {x for x, _ in sketch.joints} == {top[0]}
        assert top[1] >= 0
    assert to_text(editing.unpin_rows(position)) == "○" * 12


def test_a_click_means_the_joint_or_the_stone_that_is_drawn_there():
    for seed in range(30):
        position = parse(to_text(drawing(seed)))
        sketch = Sketch(position, *ROOM, ascii_only=seed % 2 == 0)
        for joint, point in sketch.places.items():
            assert sketch.anchor_near(*sketch.cell_of(point)).joint == joint
        for stone in position.stones:
            assert sketch.stone_near(*sketch.marker(stone)) == stone
        assert sketch.anchor_near(0, sketch.size[1] - 1).joint == GROUND


def test_a_finger_may_miss_a_stone_by_a_little():
    position = parse("o")
    sketch = Sketch(position, *ROOM)
    x, y = sketch.marker(position.stones[0])
    assert sketch.stone_near(x + 3, y) == position.stones[0]
    assert sketch.stone_near(x + 6, y) is None
