import numpy as np
import pytest

from hackenbush import HackenbushError, Player, Position, fair_position, parse, random_position
from hackenbush.learning import FEATURES, encode
from hackenbush.rules import GROUND, KINDS

POSITIONS = [
    *(random_position(kind, 16, seed) for kind in KINDS for seed in range(5)),
    fair_position("neutral-grids", 30, 0),
    parse("0 0 white\n0 1 black\n1 1 neutral\n1 2 white\n1 2 black"),
]


def columns(position, player=Player.WHITE):
    return dict(zip(FEATURES, encode(position, player).features.T.tolist(), strict=True))


@pytest.mark.parametrize("position", POSITIONS)
def test_it_agrees_with_the_rules(position):
    found = columns(position)
    touching = encode(position, Player.WHITE).touching
    for i, stone in enumerate(position.stones):
        falling = [other.color.value for other in position.falls(stone) if other != stone]
        for name, color in (("mine", "white"), ("theirs", "black"), ("neutral", "neutral")):
            assert found[name][i] == (stone.color.value == color)
            assert found[f"falling_{name}"][i] == falling.count(color)
        for j, other in enumerate(position.stones):
            shared = set(stone.ends) & set(other.ends) - {GROUND}
            assert bool(touching[i, j]) == (bool(shared) and i != j)


@pytest.mark.parametrize("position", POSITIONS)
def test_black_sees_what_white_sees_with_the_colours_swapped(position):
    assert columns(position, Player.BLACK) == columns(-position, Player.WHITE)


def test_clusters_say_how_firmly_stones_are_held():
    # A white triangle on two black legs, and a black stone on top with a white one above it.
    position = parse(
        "0 1 black\n0 2 black\n1 2 white\n1 3 white\n2 3 white\n3 4 black\n4 5 white\n0 6 white"
    )
    found = columns(position)
    assert found["upper_height"] == [1, 1, 1, 2, 2, 3, 4, 1]
    assert found["upper_depth_mine"] == [1, 1, 1, 1, 1, 2, 2, 0]
    assert found["upper_safe_mine"] == [0, 0, 0, 0, 0, 0, 0, 1]
    assert found["legs"] == [2, 2, 2, 2, 2, 2, 2, 1]
    triangle = {
        name: found[f"upper_{name}_mine"][3] for name in ("size", "cycles", "holds", "supports")
    }
    assert triangle == {"size": 3, "cycles": 1, "holds": 3, "supports": 2}


def test_the_empty_position_has_no_rows():
    features, touching = encode(Position(), Player.WHITE)
    assert features.shape == (0, len(FEATURES))
    assert features.dtype == np.float32
    assert touching.shape == (0, 0)


def test_wrong_and_oversized_input_is_refused():
    with pytest.raises(TypeError, match="parse"):
        encode("ox", Player.WHITE)
    with pytest.raises(HackenbushError, match="at most 2,000 stones"):
        encode(parse("o" * 2001), Player.WHITE)
