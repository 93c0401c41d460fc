from itertools import combinations, pairwise
from math import dist, isfinite
from random import Random

import pytest

from hackenbush import parse, random_position
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.routes import distance_to, outline, point_on
from tests.support.drawings import drawing, from_pairs, grid


def segments_that_may_meet(routes):
    """For each two routes that come close: the first, and the segments of the second near it."""

    def box(points):
        xs, ys = zip(*points, strict=True)
        return min(xs) - 1e-4, max(xs) + 1e-4, min(ys) - 1e-4, max(ys) + 1e-4

    def touch(one, other):
        return all(one[low] <= other[low + 1] and other[low] <= one[low + 1] for low in (0, 2))

    lines = [(route, outline(route), box(outline(route))) for route in routes]
    for (one, _, one_box), (_, other_line, other_box) in combinations(lines, 2):
        if touch(one_box, other_box):
            yield one, [part for part in pairwise(other_line) if touch(one_box, box(part))]


def crossings(position):
    def side(a, b, c):
        return round((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 9)

    return sum(
        any(
            side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
            for a, b in pairwise(outline(route))
            for c, d in segments
        )
        for route, segments in segments_that_may_meet(lay_out(position).routes)
    )


def tops(position):
    return [route[-1] for route in lay_out(position).routes]


def check_that_no_stone_lies_on_another(layout):
    for route, segments in segments_that_may_meet(layout.routes):
        points = [point_on(route, step / 20) for step in range(1, 20)]
        on_other = {p for a, b in segments for p in points if distance_to(p, a, b) < 1e-4}
        assert len(on_other) <= 2  # They may cross.


def test_stones_meet_just_where_they_share_a_joint():
    for seed in range(300):
        position = drawing(seed)
        layout = lay_out(position)
        check_that_no_stone_lies_on_another(layout)
        places = {}
        for stone, route in zip(position.stones, layout.routes, strict=True):
            for x, y in outline(route):
                assert isfinite(x + y)
                assert -1e-9 <= x <= layout.width + 1e-9
                assert -1e-9 <= y <= layout.height + 1e-9
            ends = sorted((route[0], route[-1]), key=lambda point: point[1])
            assert sum(y == 0 for _, y in ends) == stone.ends.count(0)
            for joint in set(stone.ends) - {0}:
                places[joint] = places.get(joint, set(ends)) & {end for end in ends if end[1]}
        assert all(places.values())
        points = {end for route in layout.routes for end in (route[0], route[-1]) if end[1]}
        assert len(points) == len(places)
        assert all(dist(one, other) > 0.14 for one, other in combinations(points, 2))


@pytest.mark.parametrize("seed", range(20))
def test_trees_never_cross(seed):
    rng = Random(seed)
    assert not crossings(from_pairs([(rng.randrange(j), j) for j in range(1, 60)]))


def test_generated_graphs_seldom_cross():
    assert sum(crossings(random_position("graphs", 24, seed)) > 0 for seed in range(100)) <= 5


@pytest.mark.parametrize(("columns", "levels"), [(2, 7), (4, 4), (9, 7)])
def test_a_shuffled_grid_comes_out_flat(columns, levels):
    pairs = grid(columns, levels)
    Random(1).shuffle(pairs)
    assert not crossings(from_pairs(pairs))


def test_a_fork_is_symmetric_and_keeps_its_written_order():
    assert tops(parse("o(o;x;e)")) == [(1, 1), (0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize("scale", [1, 1e-200, 1000, 1e300])
def test_placed_joints_keep_their_shape_at_any_scale(scale):
    places = {1: (-2 * scale, 2 * scale), 2: (0, 2 * scale), 3: (-scale, 5 * scale)}
    position = from_pairs([(0, 1), (1, 2), (2, 3)], places)
    assert tops(position) == [pytest.approx(point) for point in [(0, 1), (1, 1), (0.5, 2.5)]]


def test_a_picture_below_zero_is_lifted_onto_the_ground():
    assert tops(from_pairs([(0, 1), (1, 2)], {1: (0, -7), 2: (0, -4)})) == [(0, 1), (0, 2)]


def test_a_placed_ground_gathers_the_feet():
    places = {0: (1, 10), 1: (0, 11), 2: (2, 11)}
    one, other = lay_out(from_pairs([(0, 1), (0, 2)], places)).routes
    assert one[0] == other[0] == (pytest.approx(other[1][0] / 2), 0)


def test_joints_without_places_grow_from_those_that_have_one():
    position = from_pairs([(0, 1), (1, 2), (1, 3), (0, 4)], {1: (7, 1)})
    assert tops(position) == [(0.5, 1), (0, 2), (1, 2), (2, 1)]


def test_depth_needs_no_recursion():
    comb = [(j, j + 1) for j in range(3000)] + [(j, j + 5000) for j in range(1, 3000)]
    assert lay_out(from_pairs(comb)).height == 3000
    assert lay_out(from_pairs([*comb, (3000, 0)])).height > 1400
