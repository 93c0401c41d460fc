import subprocess
import sys

import pytest

from hackenbush import Color, HackenbushError, random_position, to_text
from hackenbush.positions.fair import fair_position
from hackenbush.rules import KINDS, has_neutral, shape_of


@pytest.mark.parametrize("kind", KINDS)
def test_exactly_that_many_stones(kind):
    for stones in [*range(40), 5000]:
        assert len(random_position(kind, stones, stones).stones) == stones


@pytest.mark.parametrize("stones", [3, 4, 8, 30])
def test_each_kind_is_what_it_says(stones):
    for seed in range(40):
        for kind in ("rows", "trees", "graphs"):
            position = random_position(kind, stones, seed)
            assert (shape_of(position), has_neutral(position)) == (kind, False)
        neutral = random_position("neutral", stones, seed)
        assert {stone.color for stone in neutral.stones} == set(Color)


def test_seeds_differ_even_by_sign_or_far_beyond_64_bits():
    seeds = [*range(-20, 20), 2**64, 10**5000]
    assert len({random_position("trees", 30, seed).key for seed in seeds}) == len(seeds)


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        ("rows", "o/oo/oxxxoxo"),
        ("trees", "oxo(ox;x)/x(o;x;x)"),
        ("graphs", "[0o1,0o1,1x3,2x3]/[0x1,0x1]/[0x2,1o2,2o3,3x3]"),
        ("neutral", "eox/o(o;xe)/oex"),
    ],
)
def test_a_seed_means_the_same_position_for_good(kind, key):
    assert random_position(kind, 10, 1).key == key


def test_another_process_makes_the_same_positions_and_needs_no_solver_to_import():
    script = (
        "import sys; from hackenbush.positions.fair import fair_position\n"
        "assert 'hackenbush.solver' not in sys.modules\n"
        "from hackenbush import to_text\n"
        "from hackenbush.rules import KINDS\n"
        "print(ascii([to_text(fair_position(kind, 14, 5)) for kind in KINDS]))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    expected = [to_text(fair_position(kind, 14, 5)) for kind in KINDS]
    assert done.stdout.strip() == ascii(expected), done.stderr


@pytest.mark.parametrize("make", [random_position, fair_position])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("tree", 5, 1), "Did you mean trees?"),
        ((None, 5, 1), "Choose from: rows, trees, graphs, neutral"),
        (("rows", -1, 1), "from 0 to 200,000"),
        (("rows", 200_001, 1), "from 0 to 200,000"),
        (("rows", 2.5, 1), "whole number"),
        (("rows", 5, None), "A seed is a whole number, not None."),
    ],
)
def test_a_bad_request_is_explained(make, arguments, message):
    with pytest.raises(HackenbushError) as caught:
        make(*arguments)
    assert message in str(caught.value)
