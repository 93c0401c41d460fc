import os
import pickle
import subprocess
import sys
from random import Random

import pytest

from hackenbush import (
    Color,
    IllegalMoveError,
    Player,
    Position,
    Stone,
    eigenvalue,
    evaluate,
    move_eigenvalues,
    parse,
)
from hackenbush.rules import fresh_names, renamed, shape_of
from tests.support.graphs import sample_positions


def names(stones):
    return [stone.name for stone in stones]


def test_stones_are_named_by_part_and_place():
    position = parse("○●●/●○")
    assert names(position.stones) == ["a1", "a2", "a3", "b1", "b2"]
    assert names(position.moves(Player.WHITE)) == ["a1", "b2"]
    assert (position.stone("a1").color, position.stone("a1").ends) == (Color.WHITE, (0, 1))
    assert eigenvalue(position) == -1


def test_letters_go_on_past_z():
    assert names(parse("o/" * 28).stones)[-3:] == ["z1", "aa1", "ab1"]


def test_a_stone_keeps_its_name_as_others_fall():
    position = parse("○●●/●○")
    assert names(position.falls(position.stone("a2"))) == ["a2", "a3"]
    assert names(position.play(position.stone("a1")).stones) == ["b1", "b2"]


def test_either_side_may_take_a_neutral_stone():
    assert [names(parse("oex").moves(player)) for player in Player] == [["a1", "a2"], ["a2", "a3"]]


@pytest.mark.parametrize("stone", [parse("x").stones[0], parse("o/o").stones[1], "a1", None])
def test_only_a_stone_that_is_there_can_be_played(stone):
    with pytest.raises(IllegalMoveError):
        parse("oo").play(stone)


def test_cutting_an_arch_makes_two_parts():
    arch = parse(":Goxo:G")
    assert [len(arch.parts), len(arch.play(arch.stone("a2")).parts)] == [1, 2]


@pytest.mark.parametrize(
    ("text", "shape"), [("oo/x", "rows"), ("o(x;x)", "trees"), ("o:Ax:A", "graphs")]
)
def test_shapes(text, shape):
    assert shape_of(parse(text)) == shape


def test_what_falls_is_what_loses_its_path_to_the_ground():
    for position in sample_positions():
        for taken in position.stones:
            others = [stone for stone in position.stones if stone != taken]
            reached = {0}
            for _ in others:
                reached |= {end for s in others if reached & set(s.ends) for end in s.ends}
            standing = [stone for stone in others if reached & set(stone.ends)]
            assert list(position.play(taken).stones) == standing
            assert set(position.falls(taken)) == set(position.stones) - set(standing)


def test_each_move_is_given_the_eigenvalue_that_it_leaves():
    for position in sample_positions():
        for player in Player:
            expected = [
                (stone, eigenvalue(position.play(stone))) for stone in position.moves(player)
            ]
            assert list(move_eigenvalues(position, player).items()) == expected


def test_parts_share_only_the_ground_and_match_the_letters():
    for position in sample_positions():
        joints = [
            {end for stone in part.stones for end in stone.ends} - {0} for part in position.parts
        ]
        assert sum(map(len, joints)) == len(set().union(*joints))
        letters = [{stone.name[0] for stone in part.stones} for part in position.parts]
        assert letters == [{letter} for letter in "abcdefghi"[: len(letters)]]


def test_fresh_names_follow_the_stones():
    for position in sample_positions():
        for stone in position.stones:
            left = position.play(stone)
            fresh = fresh_names(left)
            for old, new in fresh.items():
                assert left.play(old).key == renamed(left).play(new).key


def test_equality_includes_names_and_survives_pickling():
    position = parse("o/x")
    left = position.play(position.stone("a1"))
    assert (left == parse("x"), left.key == parse("x").key) == (False, True)
    assert {left: 1}[pickle.loads(pickle.dumps(left))] == 1


def test_depth_is_no_obstacle():
    comb = parse("o(x;" * 5000 + "o" + ")" * 5000)
    assert len(comb.falls(comb.stones[0])) == 10_001
    assert len(comb.key) == 25_001


ROW = parse("oxx").stones


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ([ROW + ROW], ValueError, "Two stones are named a1"),
        ([ROW[::2]], ValueError, "a3 has no path to the ground"),
        ([[Stone("a1", Color.WHITE, (1, 1))]], ValueError, "a1 has no path to the ground"),
        ([[Stone("a1", Color.WHITE, (0, -1))]], ValueError, "must be 0 or more"),
        ([[Stone("a1", Color.WHITE, (0, 1, 2))]], TypeError, "must be two ints"),
        ([[Stone("a1", Color.WHITE, (0, "hip"))]], TypeError, "must be two ints"),
        ([[Stone("a1", "white", (0, 1))]], TypeError, "must be a Color, not 'white'"),
        ([[Stone("a1", Player.WHITE, (0, 1))]], TypeError, "must be a Color"),
        ([[(0, 1, Color.WHITE)]], TypeError, "made of Stones, not tuple"),
        (["ox"], TypeError, r'not str. Use parse\("ox"\)'),
        ([ROW[0]], TypeError, "iterable of Stones, not Stone"),
        ([ROW[:1], ROW[1:]], TypeError, "one iterable of Stones"),
    ],
)
def test_stones_that_make_no_position_are_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Position(*arguments)


def test_stones_may_have_any_names_order_and_joint_numbers():
    rng = Random(1)
    for position in sample_positions(most=6):
        numbers = [0, *rng.sample(range(1, 10**6), 20)]
        stones = [
            Stone(f"my {stone}", stone.color, [numbers[end] for end in rng.sample(stone.ends, 2)])
            for stone in rng.sample(position.stones, len(position.stones))
        ]
        assert evaluate(Position(iter(stones))) == evaluate(position)
        assert Position(position.stones) == position


def test_hashes_are_the_same_in_every_process():
    # The second process makes other objects first, so its addresses differ on any system.
    program = (
        "import sys; spare = [type('T', (), {})() for _ in range(int(sys.argv[1]))]\n"
        "from hackenbush import *\n"
        "evaluate(parse('exo' * (len(spare) > 0) + 'e'))\n"
        "positions = [parse(text) for text in ('ox', 'ee', 'oex', 'eoo/exox')]\n"
        "things = [*positions, *map(evaluate, positions), *positions[0].stones]\n"
        "print([hash(thing) for thing in (*things, *Color, *Player, *Outcome)])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    one, other = (
        subprocess.check_output([sys.executable, "-c", program, spare], env=environment)
        for spare in ("0", "999")
    )
    assert one == other


def test_the_colourings_of_one_shape_hash_apart():
    assert len({hash(parse(a + b)) for a in "oxe" for b in "oxe"}) == 9


def test_the_positions_of_a_search_hash_apart():
    start = parse("o/x/" * 5)
    found = [{start}]
    while found[-1]:
        found.append({position.play(stone) for position in found[-1] for stone in position.stones})
    assert len({hash(position) for level in found for position in level}) > 0.99 * 2**10
