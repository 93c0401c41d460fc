"""Positions from edges, and from and to networkx."""

import pickle
import sys

import networkx as nx
import pytest
from hypothesis import given, settings

from hackenbush import Color, IllegalMoveError, NotationError, Position, evaluate, parse
from tests.support.oracle import positions

EDGES = [("hip", 0, "blue"), (0, (1, 2), "green"), ("foot", "hip", Color.BLACK), (0, 0, "Red")]


def own_edges(position):
    return [(*position.joints(stone), stone.color.value) for stone in position.stones]


def test_joints_are_anything_hashable_and_follow_the_ends():
    position = Position.from_edges(iter(EDGES))
    assert position == parse("ox/e/:Gx:G")
    assert [position.joints(stone) for stone in position.stones] == [
        (0, "hip"),
        ("hip", "foot"),
        (0, (1, 2)),
        (0, 0),
    ]


def test_the_way_back_survives_all_that_makes_a_position():
    position = Position.from_edges(EDGES)
    left = position.play(position.stone("b1"))
    wanted = [(0, "hip", "white"), ("hip", "foot", "black"), (0, 0, "black")]
    assert own_edges(left) == own_edges(pickle.loads(pickle.dumps(left))) == wanted
    assert [edge for part in left.parts for edge in own_edges(part)] == wanted
    assert own_edges(-(-left)) == wanted  # noqa: B002
    assert own_edges(parse("e") + left - (-left)) == [(0, 1, "neutral"), *wanted, *wanted]
    with pytest.raises(IllegalMoveError):
        left.joints(position.stone("b1"))


def test_names_stay_with_their_joints_when_a_sum_renumbers_them():
    ring = Position.from_edges([("g", "a"), ("a", "b"), ("c", "g"), ("b", "c")], ground="g")
    total = ring.play(ring.stone("a1")) + Position()
    names = {pair for s in total.stones for pair in zip(s.ends, total.joints(s), strict=True)}
    assert sorted(name for _, name in names) == ["a", "b", "c", "g"]
    assert (0, "g") in names


def test_a_list_or_a_set_is_several_grounds_and_a_tuple_is_one():
    edges = [(1, 0, "l"), (2, 0, "r"), ((1, 2), 1, "e")]
    for ground in ([1, 2], {1, 2}):
        position = Position.from_edges(edges, ground=ground)
        assert position == parse("0 1 o / 0 1 x / 0 2 e")
        assert position.joints(position.stone("a2")) == (2, 0)
    assert Position.from_edges(edges, ground=(1, 2)).key == "eox"
    assert Position.from_edges([]) == Position()


@pytest.mark.parametrize(
    ("edges", "error", "words"),
    [
        ([(0, 1, "bleu")], NotationError, r"\(0, 1, 'bleu'\): bleu is not a colour.*blue"),
        ([(0, 1, 1)], NotationError, "1 is not a colour"),
        ([(0, 1, ["red"])], NotationError, "is not a colour"),
        ([(0, 1, "red"), (0, 2, "o"), (1, 2, "r")], NotationError, r"\(1, 2, 'r'\).*alphabet"),
        ([(0, 1, "b")], NotationError, "could be blue"),
        ([(0, 1, "red"), (1, 2)], NotationError, r"\(1, 2\): this stone has no colour"),
        ([(0, "red")], NotationError, "needs two joints"),
        ([(0, 1, "red"), ("a", "b", "red")], NotationError, "'a', 'b'.*not reach the ground"),
        ([("0", "1", "red")], NotationError, "No stone touches the ground, which is 0"),
        ([(0, float("nan"), "red")], NotationError, "NaN is a missing value"),
        ("0 1 red", TypeError, "not str"),
        ((0, 1, "red"), TypeError, "An edge is"),
        (["01o"], TypeError, "An edge is"),
        ([(0, [1], "red")], TypeError, "hashable"),
    ],
)
def test_bad_edges(edges, error, words):
    with pytest.raises(error, match=words):
        Position.from_edges(edges)


@settings(max_examples=30)
@given(positions(7))
def test_every_position_comes_back_from_networkx(position):
    graph = position.to_networkx()
    edges = {
        key: (tuple(sorted(ends)), c) for *ends, key, c in graph.edges(keys=True, data="color")
    }
    assert edges == {stone.name: (stone.ends, stone.color.value) for stone in position.stones}
    assert Position.from_networkx(graph).key == position.key


@pytest.mark.parametrize("ground", [(0, 0), [(0, 0), (1, 0)]])
def test_a_graph_keeps_its_nodes_unless_a_sum_has_them_twice(ground):
    grid = nx.MultiGraph(nx.grid_2d_graph(2, 2))
    grid.add_edges_from([((1, 1), (1, 1)), ((0, 1), (1, 1))])
    nx.set_edge_attributes(grid, "blue", "color")
    position = Position.from_networkx(grid, ground=ground)
    graph = position.to_networkx()
    assert sorted(map(sorted, graph.edges())) == sorted(map(sorted, grid.edges()))
    assert Position.from_networkx(graph).key == position.key
    double = position + position
    assert Position.from_networkx(double.to_networkx(), ground=0).key == double.key


def test_a_graph_without_colours_is_neutral_unless_they_are_misnamed():
    graph = nx.path_graph(4)
    nx.set_edge_attributes(graph, 2.5, "weight")
    assert str(evaluate(Position.from_networkx(graph))) == "*3"
    nx.set_edge_attributes(graph, "red", "side")
    with pytest.raises(NotationError, match="call its attribute color, not side"):
        Position.from_networkx(graph)
    with pytest.raises(TypeError, match="takes a networkx graph, not list"):
        Position.from_networkx(EDGES)


def test_without_networkx(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ImportError, match="pip install networkx"):
        Position.from_edges(EDGES).to_networkx()


def test_a_mistyped_ground_and_letters_under_another_name_are_refused():
    with pytest.raises(NotationError, match="ground '3'"):
        Position.from_edges([(1, 2, "blue"), (3, 2, "red")], ground=[1, "3"])
    graph = nx.Graph([(0, 1, {"c": "L"}), (1, 2, {"c": "R"})])
    with pytest.raises(NotationError, match="color, not c"):
        Position.from_networkx(graph)
    graph = nx.Graph([(0, 1, {"color": "blue"})])
    graph.add_node("bare")
    assert Position.from_networkx(graph, ground=[0, "bare"]).key == "o"
