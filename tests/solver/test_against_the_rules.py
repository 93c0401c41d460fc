"""Every answer, against a solver that knows only the rules."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings

from hackenbush import (
    Color,
    OutOfTimeError,
    Player,
    evaluate,
    move_values,
    outcome,
    parse,
    winning_moves,
)
from hackenbush.solver import (
    TimedSolver,
    forget,
    formulas,
    ordinal_sum,
    outcome_of,
    search_tables,
    two_colors,
)
from hackenbush.values.deadline import Deadline
from tests.support import forms, oracle
from tests.support.oracle import THREE_COLORS, TWO_COLORS

seeded = settings(derandomize=True, deadline=None, max_examples=150)
SIDES = {Player.WHITE: 1, Player.BLACK: -1}
NEUTRAL = (Color.NEUTRAL,)


def check_winners(position):
    assert outcome(position).value == oracle.outcome(position)
    for player, side in SIDES.items():
        wins = winning_moves(position, player)
        names = oracle.winning_names(position, side)
        assert wins == tuple(stone for stone in position.stones if stone.name in names)
        assert TimedSolver().wins_moving_first(position, player) == bool(wins)
        assert TimedSolver().winning_move(position, player) in (wins or [None])


def check_move_values(position):
    for player in Player:
        expected = [(stone, evaluate(position.play(stone))) for stone in position.moves(player)]
        assert list(move_values(position, player).items()) == expected


@seeded
@given(oracle.positions(10, TWO_COLORS, cycles=False))
def test_the_formula_for_rows_and_trees(position):
    assert evaluate(position) == oracle.number(oracle.game_of(position))


@seeded
@given(oracle.positions(7))
def test_canonical_forms_agree_with_pycgt(position):
    assert forms.from_value(evaluate(position)) == forms.from_rules(oracle.game_of(position))


@seeded
@given(oracle.positions(9))
def test_winners_and_moves_in_multigraphs(position):
    check_winners(position)
    check_move_values(position)
    assert outcome_of(evaluate(position)) is outcome(position)


@seeded
@given(oracle.positions(7))
def test_a_game_and_its_negative_cancel(position):
    mirror = oracle.negated(position)
    both = oracle.side_by_side(position, mirror)
    assert evaluate(mirror) == -evaluate(position)
    assert evaluate(both) == 0
    assert outcome(both).value == "second"


@seeded
@given(oracle.positions(6))
def test_one_stone_under_a_load(position):
    for color in Color:
        lifted = oracle.on_a_stone(color, position)
        assert evaluate(lifted) == ordinal_sum(lifted.stones[:1], evaluate(position))


@pytest.mark.parametrize("seed", range(60))
def test_two_colour_graphs_large_enough_to_search(seed):
    position = oracle.grown(Random(seed), 12, TWO_COLORS, cycles=0.45)
    check_winners(position)
    assert evaluate(position) == oracle.number(oracle.game_of(position))
    check_move_values(position)


@pytest.mark.parametrize("seed", range(60))
def test_jungles_on_several_trunks(seed):
    rng = Random(seed)
    check_winners(oracle.grown(rng, 12, THREE_COLORS, rng.choice([0, 0.5]), rng.randint(2, 4)))


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(("colors", "cycles"), [(TWO_COLORS, 0), (NEUTRAL, 0.2)])
def test_the_shortcuts_for_move_values_in_larger_positions(seed, colors, cycles):
    rng = Random(seed)
    lopsided = colors + colors[:1] * (seed % 4)
    check_move_values(oracle.grown(rng, 60, lopsided, cycles))


@pytest.mark.parametrize("seed", range(40))
def test_reduced_knots_find_true_winners(seed, monkeypatch):
    def reduced_first(deadline, *methods):
        for method in methods[:0:-1]:
            with suppress(OutOfTimeError):
                return method(deadline)
        return methods[0](deadline)

    monkeypatch.setattr(Deadline, "race", reduced_first)
    monkeypatch.setattr(two_colors, "_WORTH_REDUCING", 2)
    check_winners(oracle.grown(Random(seed), 12, TWO_COLORS, cycles=0.45))


@pytest.mark.parametrize("seed", range(60))
def test_the_shortcut_for_winning_moves_in_long_rows(seed, monkeypatch):
    monkeypatch.setattr(formulas, "_LONG_ROW", 0)
    rng = Random(seed)
    row = "".join(rng.choices("ox", k=7))
    near_negative = row[: rng.randint(1, 7)].translate(str.maketrans("ox", "xo"))
    check_winners(parse(f"{row}/{near_negative}{rng.choice(['', 'o', 'xo', '/e', '(o;x)'])}"))


@pytest.mark.parametrize("seed", range(8))
def test_full_tables_are_emptied_and_change_no_answer(seed, monkeypatch):
    forget()
    monkeypatch.setattr(search_tables, "MAX_TABLE_ENTRIES", 60)
    knot = oracle.grown(Random(seed), 12, TWO_COLORS, cycles=0.45)
    assert evaluate(knot) == oracle.number(oracle.game_of(knot))
    check_winners(oracle.grown(Random(seed), 12, THREE_COLORS, cycles=0.6, trunks=3))
    assert all(kept.size < 300 for kept in search_tables.recent_graphs)
