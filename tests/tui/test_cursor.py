import pytest

from hackenbush.drawing.picture import Picture
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.tui.board.cursor import nearest

DIRECTIONS = (0, -1), (0, 1), (-1, 0), (1, 0)
UP, DOWN, LEFT, RIGHT = DIRECTIONS


@pytest.mark.parametrize(
    ("direction", "cells", "chosen"),
    [
        (RIGHT, [(9, 0), (4, 0), (-2, 0)], (4, 0)),
        (LEFT, [(9, 0), (0, 3), (0, 0)], None),
        (UP, [(8, -1), (0, -4)], (0, -4)),
        (RIGHT, [(1, 3), (10, 0)], (10, 0)),
        (RIGHT, [(4, 1), (30, 0)], (4, 1)),
        (DOWN, [(40, 1)], (40, 1)),
        (DOWN, [], None),
    ],
)
def test_the_nearest_that_way_is_chosen(direction, cells, chosen):
    assert nearest((0, 0), direction, [(cell, cell) for cell in cells]) == chosen


@pytest.mark.parametrize("name", BUILT_IN)
def test_arrows_reach_every_stone_of_a_built_in(name):
    position = BUILT_IN[name].position
    picture = Picture(position, 48, 17)
    markers = {stone: picture.marker(stone) for stone in position.stones}
    reached = [position.stones[0]]
    for stone in reached:
        for direction in DIRECTIONS:
            found = nearest(markers[stone], direction, markers.items())
            if found and found not in reached:
                reached.append(found)
    assert len(reached) == len(markers)
