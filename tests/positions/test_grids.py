from statistics import mean

import networkx
import pytest

from hackenbush import Color, HackenbushError, evaluate, fair_position, random_position
from hackenbush.positions.grids import GRID_KINDS, random_lattice
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import GROUND, has_neutral, places_of


@pytest.mark.parametrize("full", [True, False])
def test_every_size_is_one_part_whose_stones_join_neighbouring_places(full):
    for stones in range(8, 201):
        position = random_lattice("grids", stones, StableRandom(str(stones)), full=full).position()
        assert len(position.stones) == stones
        assert len(position.parts) == 1
        places = places_of(position)
        assert len(set(places.values())) == len(places)
        for stone in position.stones:
            one, other = sorted(stone.ends)
            x, y = places[other]
            from_x, from_y = (x, 0) if one == GROUND else places[one]
            assert abs(x - from_x) + abs(y - from_y) == 1


@pytest.mark.parametrize("kind", GRID_KINDS)
@pytest.mark.parametrize("stones", [8, 9, 64, 200])
def test_a_grid_is_planar_and_the_colours_are_level(kind, stones):
    position = fair_position(kind, stones, 1)
    colors = [stone.color for stone in position.stones]
    assert len(colors) == stones
    assert len(position.parts) == 1
    assert networkx.is_planar(position.to_networkx())
    assert abs(colors.count(Color.WHITE) - colors.count(Color.BLACK)) <= 1
    assert has_neutral(position) == (kind == "neutral-grids")


def test_only_neutral_stones_hold_a_neutral_grid_up():
    position = fair_position("neutral-grids", 64, 2)
    assert {stone.color for stone in position.stones if GROUND in stone.ends} == {Color.NEUTRAL}


def test_a_seed_repeats_its_grid_in_every_version():
    assert fair_position("grids", 12, 1).key == "[0o1,0o2,0x8,1x2,1o4,2x8,3o4,4o5,5x6,6o7,7x9,8x9]"


def test_small_grids_are_varied_too():
    assert len({fair_position("grids", 20, seed).key for seed in range(40)}) >= 38


def test_where_it_can_be_checked_balancing_brings_the_value_much_nearer_to_zero():
    def distance(positions):
        return mean(abs(float(evaluate(position))) for position in positions)

    balanced = distance(fair_position("grids", 18, seed) for seed in range(30))
    plain = distance(
        random_lattice("grids", 18, StableRandom(str(n))).position() for n in range(30)
    )
    assert balanced < plain / 2


@pytest.mark.parametrize("stones", [0, 7, 201])
def test_other_sizes_are_refused(stones):
    with pytest.raises(HackenbushError, match="from 8 to 200 stones"):
        fair_position("grids", stones, 0)


def test_a_misspelt_kind_is_named_and_random_position_keeps_its_own_kinds():
    with pytest.raises(HackenbushError, match="grids"):
        fair_position("grid", 64, 0)
    with pytest.raises(HackenbushError, match="no kind of position called grids"):
        random_position("grids", 64, 0)
