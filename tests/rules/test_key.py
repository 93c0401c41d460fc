import subprocess
import sys
from random import Random

import pytest

from hackenbush import (
    Position,
    eigenvalue,
    evaluate,
    parse,
    random_position,
)
from hackenbush.rules import assemble, key
from tests.support.graphs import sample_edge_lists, sample_positions


def test_the_key_ignores_how_a_position_was_written():
    rng = Random(1)
    for edges in sample_edge_lists():
        numbers = [0, *rng.sample(range(1, 50), 20)]
        other = [(numbers[b], numbers[a], color) for a, b, color in rng.sample(edges, len(edges))]
        assert assemble(edges).key == assemble(other).key


def test_equal_keys_mean_equal_games():
    seen = {}
    for position in sample_positions(2000, most=3):
        facts = evaluate(position), len(position.stones), eigenvalue(position)
        assert seen.setdefault(position.key, facts) == facts


def test_keys_keep_their_spelling_in_every_process():
    # Strategies store them.
    text = "xo/o(xo;x)/:Gox:G"
    spelled = "[0o1,0x1]/o(x;xo)/xo"
    program = f"from hackenbush import parse; print(parse({text!r}).key, end='')"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == spelled
    assert parse(text).key == spelled


def test_moves_lead_to_the_key_and_the_hash_of_the_same_stones_written_down():
    rng = Random(1)
    for start in sample_positions():
        hash(start)
        for _ in range(3):
            position = start
            while position.stones:
                position = position.play(rng.choice(position.stones))
                written = Position(position.stones)
                assert (position.key, hash(position)) == (written.key, hash(written))


@pytest.mark.parametrize("kind", ["trees", "graphs", "neutral"])
def test_a_search_gets_the_same_keys_from_a_cache_that_overflows(kind, monkeypatch):
    monkeypatch.setattr(key, "_MAX_CACHE_ENTRIES", 100)
    start = random_position(kind, 24, 1) + parse("o(o(x;x);o(x;x;o);ox;o;oxe)")
    for one in start.stones:
        middle = start.play(one)
        for other in middle.stones[::3]:
            end = middle.play(other)
            assert end.key == Position(end.stones).key


@pytest.mark.parametrize("height", [key.MAX_CACHED_STONES, 5000])
def test_a_tall_row_has_a_key_after_a_move(height):
    row = parse("o" * height)
    assert row.play(row.stones[-1]).key == "o" * (height - 1)
