"""The count by groups is a true bound, and the stones that it rules out are true blunders."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from hackenbush import Color, evaluate
from hackenbush.rules import GROUND, assemble
from hackenbush.solver import forget, knot_search
from hackenbush.solver.counting import blunders, count
from hackenbush.solver.search_tables import Graph, indexes, knot_of
from tests.support import oracle
from tests.support.oracle import TWO_COLORS

PRECISION = 20
ONE = 1 << PRECISION
COLORS = {1: Color.WHITE, -1: Color.BLACK}
ROWS = {1: "o", 2: "oo", Fraction(1, 2): "ox", -1: "x", -2: "xx", Fraction(-1, 2): "xo"}


def by_the_rules(edges, load_at):
    """The value in units, with a row for each load."""
    stones = [(one, other, COLORS[sign]) for one, other, sign in edges]
    for joint, load in load_at.items():
        foot = joint
        for letter in ROWS[load]:
            top = 100 + len(stones)
            stones.append((foot, top, Color.WHITE if letter == "o" else Color.BLACK))
            foot = top
    return oracle.number(oracle.game_of(assemble(stones))) * ONE


def as_knot(edges, load_at):
    graph = Graph(edges, GROUND, PRECISION)
    knot, joints = knot_of(graph, (1 << len(edges)) - 1, GROUND)
    return graph, knot, tuple(int(load_at.get(joint, 0) * ONE) for joint in joints)


@cache
def loaded_knots():
    """Rings with some stones across them, and their loads."""
    rng = Random(0)
    knots = []
    for _ in range(250):
        joints = rng.randint(3, 6)
        ends = [(joint, (joint + 1) % joints) for joint in range(joints)]
        ends += [rng.sample(range(joints), 2) for _ in range(rng.randint(0, 8 - joints))]
        loaded = rng.sample(range(1, joints), rng.randint(0, 2))
        edges = [(*pair, rng.choice([1, -1])) for pair in ends]
        knots.append((edges, {joint: rng.choice(list(ROWS)) for joint in loaded}))
    return knots


def test_the_count_is_a_bound_and_often_the_value():
    reached = 0
    for edges, load_at in loaded_knots():
        value = by_the_rules(edges, load_at)
        for side in (1, -1):
            counted = count(*as_knot(edges, load_at), side)
            assert counted <= side * value
            reached += counted == side * value
    assert reached > 100


def test_a_blunder_leaves_more_than_the_threshold():
    barely = 0
    for edges, load_at in loaded_knots()[:120]:
        graph, knot, loads = as_knot(edges, load_at)
        for side in (1, -1):
            counted = count(graph, knot, loads, side) & ~1
            for threshold in (counted + ONE * quarters // 4 for quarters in range(5)):
                for stone in indexes(blunders(graph, knot, loads, side, threshold)):
                    assert graph.edges[stone][2] == -side
                    left = graph.edges[:stone] + graph.edges[stone + 1 :]
                    spare = side * by_the_rules(left, load_at) - threshold
                    assert spare > 0
                    barely += spare <= ONE // 4
    assert barely > 50


@pytest.mark.parametrize(
    ("edges", "load_at", "value"),
    [
        ([(0, 1, -1), (0, 1, -1)], {1: 2}, Fraction(-1, 2)),
        ([(0, 1, -1), (1, 2, 1), (0, 2, -1)], {2: 1}, Fraction(-1, 2)),
        ([(0, 1, -1), (0, 1, -1), (0, 1, -1), (1, 2, 1), (1, 2, 1)], {2: 1}, Fraction(-1, 2)),
    ],
)
def test_one_group_counts_its_value(edges, load_at, value):
    assert count(*as_knot(edges, load_at), 1) == by_the_rules(edges, load_at) == value * ONE


@pytest.mark.parametrize("seed", range(40))
def test_knots_on_knots_are_compared_and_not_valued(seed, monkeypatch):
    monkeypatch.setattr(knot_search, "_MIN_STONES_TO_COMPARE", 0)
    forget()
    position = oracle.grid(Random(seed), 14, TWO_COLORS, width=2 + seed % 2)
    assert evaluate(position) == oracle.number(oracle.game_of(position))


def test_a_load_counts_only_in_the_group_that_it_falls_with():
    well_held = [(0, 1, -1), (0, 1, -1), (0, 2, -1), (1, 2, 1)]
    held_once = [(0, 3, -1), (3, 4, 1), (3, 5, 1), (4, 5, 1)]
    edges = well_held + held_once
    assert count(*as_knot(edges, {5: 2}), 1) <= by_the_rules(edges, {5: 2})


@pytest.mark.parametrize("seed", range(30))
def test_comparing_knots_agrees_with_valuing_them_in_larger_graphs(seed, monkeypatch):
    position = oracle.grid(Random(seed), 21, TWO_COLORS, width=2)
    values = set()
    for stones in (0, 100):
        monkeypatch.setattr(knot_search, "_MIN_STONES_TO_COMPARE", stones)
        forget()
        values.add(evaluate(position))
    assert len(values) == 1
