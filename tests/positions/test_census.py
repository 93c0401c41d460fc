import os
import subprocess
import sys
import tracemalloc
from collections import defaultdict
from itertools import islice

import networkx as nx
import pytest

from hackenbush import Color, HackenbushError, Position, all_positions, parse, to_text
from hackenbush.positions.census import CENSUS_KINDS, all_plans, count_positions
from hackenbush.positions.notation import to_line
from hackenbush.rules import SHAPES, shape_of

slow = pytest.mark.slow


def size_of(items):
    return sum(1 for _ in items)


class Classes:
    """Positions up to isomorphism, as networkx judges it."""

    def __init__(self):
        self.graphs = defaultdict(list)

    def add(self, position):
        """Return whether the position is new."""
        graph = nx.Graph()
        graph.add_node(0, label="ground")
        for stone in position.stones:
            graph.add_nodes_from(filter(None, stone.ends), label="joint")
            graph.add_node(stone.name, label=stone.color.value)
            graph.add_edges_from((stone.name, joint) for joint in stone.ends)
        alike = self.graphs[nx.weisfeiler_lehman_graph_hash(graph, node_attr="label")]
        if any(nx.vf2pp_is_isomorphic(graph, other, node_label="label") for other in alike):
            return False
        alike.append(graph)
        return True


def brute_force(kind, stones):
    """Add a stone in every way to each smaller position, and keep what is new and of the kind."""
    if not stones:
        return [Position()]
    colors = list(Color)[: 3 if "neutral" in kind else 2]
    shape = "graphs" if kind == "neutral" else kind.removeprefix("neutral-")
    classes = Classes()
    found = []
    for smaller in brute_force(kind, stones - 1):
        edges = [(*stone.ends, stone.color) for stone in smaller.stones]
        joints = 1 + max([edge[1] for edge in edges], default=0)
        ends = [(one, other) for one in range(joints) for other in range(one, joints + 1)]
        for edge in [(*pair, color) for pair in ends for color in colors]:
            position = Position.from_edges([*edges, edge])
            if SHAPES.index(shape_of(position)) <= SHAPES.index(shape) and classes.add(position):
                found.append(position)
    return found


@pytest.mark.parametrize(
    ("kind", "stones"),
    [
        *[(kind, 3) for kind in CENSUS_KINDS],
        pytest.param("trees", 5, marks=slow),
        pytest.param("graphs", 4, marks=slow),
    ],
)
def test_they_are_those_that_a_brute_force_finds_each_once(kind, stones):
    classes = Classes()
    assert all(map(classes.add, all_positions(kind, stones)))
    expected = brute_force(kind, stones)
    assert not any(map(classes.add, expected))
    assert size_of(all_positions(kind, stones)) == len(expected)


@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        ("rows", [1, 2, 7, 20, 59, 162, 449]),
        ("trees", [1, 2, 7, 26, 107, 458, 2058]),
        ("graphs", [1, 4, 21, 128, 870]),
        ("neutral", [1, 6, 45, 399]),
    ],
)
def test_how_many_there_are(kind, counts):
    assert [size_of(all_positions(kind, size)) for size in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("kind", "largest"),
    [
        *[(kind, 6) for kind in CENSUS_KINDS if kind != "neutral"],
        ("neutral", 5),
        pytest.param("graphs", 8, marks=slow),
        pytest.param("neutral", 6, marks=slow),
    ],
)
def test_as_many_are_made_as_polyas_theory_counts(kind, largest):
    for stones in range(largest + 1):
        assert size_of(all_plans(kind, stones)) == count_positions(kind, stones)


def test_no_two_graphs_have_the_same_key():
    keys = [position.key for position in all_positions("graphs", 5)]
    assert len(set(keys)) == len(keys)


def test_each_reads_back_from_its_line_and_a_forest_is_written_with_brackets():
    assert all(parse(to_line(position)) == position for position in all_positions("neutral", 3))
    assert not any(" " in to_text(position) for position in all_positions("trees", 5))


def test_the_order_is_the_same_in_every_run():
    code = "from hackenbush import *; print([p.key for p in all_positions('neutral', 3)])"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == str([position.key for position in all_positions("neutral", 3)])


@pytest.mark.parametrize(("kind", "stones"), [("rows", 21), ("trees", 14), ("neutral", 8)])
def test_the_largest_sizes_stream(kind, stones):
    plans = all_plans(kind, stones)
    tracemalloc.start()
    try:
        assert size_of(islice(plans, 20_000)) == 20_000
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000
    assert len(next(all_positions(kind, stones)).stones) == stones


@pytest.mark.parametrize(
    ("kind", "stones", "cause"),
    [
        ("tree", 3, "trees"),
        ("grids", 8, "only made at random.* kind graphs"),
        ("neutral-grids", 8, "only made at random.* kind neutral"),
        ("rows", -1, "whole number"),
        ("rows", 2.0, "whole number"),
        ("rows", 24, "rough estimate 6,600,000,000, .* 7 days .* up to 21 stones"),
        ("neutral", 200_000, "rough estimate .* or more, .* years or more .* up to 8 stones"),
    ],
)
def test_a_refusal_comes_at_the_call(kind, stones, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        all_positions(kind, stones)
    assert isinstance(raised.value, HackenbushError)
