from itertools import combinations

import pytest

from hackenbush import built_in, parse
from hackenbush.drawing.figure import figure_of
from hackenbush.drawing.labels import LabelPlacer, MoveLabel, Spot, place_move_labels
from hackenbush.drawing.picture import Picture
from hackenbush.drawing.rows import Rows


def test_a_label_takes_the_first_spot_that_touches_no_other():
    placer = LabelPlacer(blocked=[(0, 0)])
    assert placer.place([Spot(0, 0, 3), Spot(1, 0, 3)]) == Spot(1, 0, 3)
    assert placer.place([Spot(4, 0, 2), Spot(2, -1, 1, height=2)]) is None
    assert placer.place([Spot(5, 0, 2), Spot(6, 0, 2)], margin=1) == Spot(6, 0, 2)
    assert placer.place([Spot(1, 1, 3)]) == Spot(1, 1, 3)


@pytest.mark.parametrize(
    ("label", "lines"),
    [
        (MoveLabel("-5/8", False), ["-5/8"]),
        (MoveLabel("147/512✓", True), ["147/", "512✓"]),
        (MoveLabel("12345/65536✓", True), ["…✓"]),
        (MoveLabel("{1|2,3}", False), ["{1|2…"]),
    ],
)
def test_a_long_label_in_a_row_is_folded_or_cut_but_never_reads_as_another(label, lines):
    position = parse("ox" * 4)
    rows = Rows(position, 56, 10, labelled=True)
    placed = place_move_labels({position.stones[0]: label}, rows, signs=False)
    assert [piece.text for ((_, piece, _),) in placed.values()] == lines


@pytest.mark.parametrize("signs", [False, True])
def test_labels_in_a_crowded_picture_hide_neither_each_other_nor_another_stones_marker(signs):
    position = built_in("castle")
    picture = Picture(position, 48, 17)
    labels = dict.fromkeys(position.stones, MoveLabel("-147/512", False))
    owners = {}
    for y, line in place_move_labels(labels, picture, signs=signs).items():
        for x, label, stone in line:
            for column in range(x, x + len(label.text)):
                assert owners.setdefault((column, y), stone) is stone
    assert len(set(owners.values())) > len(labels) * 3 / 4
    for stone in position.stones:
        assert owners.get(picture.marker(stone)) in ([None] if signs else [None, stone])


@pytest.mark.parametrize("name", ["house", "flowers", "castle", "orchard"])
def test_names_in_a_small_figure_do_not_overlap(name):
    names = figure_of(built_in(name), labels=True, room=(330, 165)).texts
    for one, other in combinations(names, 2):
        assert abs(one.x - other.x) >= one.reach + other.reach or abs(one.y - other.y) >= 12
