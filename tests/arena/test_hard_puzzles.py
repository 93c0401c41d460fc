from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

import make_hard_puzzles
from all_subsets import AllSubsets
from hackenbush import Color, winning_moves
from hackenbush.arena.hard_puzzles import hard_puzzles
from hackenbush.positions.grids import GRID_KINDS, random_lattice
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import kind_of, places_of
from hackenbush_strategies.climber import climb


@pytest.fixture(scope="module")
def bank():
    return list(hard_puzzles())


def test_the_bank_has_both_kinds_for_both_players(bank):
    counts = Counter((kind_of(puzzle.position), puzzle.player) for puzzle in bank)
    assert len({puzzle.position.key for puzzle in bank}) == len(bank) >= 400
    assert {kind for kind, _ in counts} == {"graphs", "neutral"}
    assert len(counts) == 4
    assert min(counts.values()) >= 70
    assert [puzzle.id for puzzle in bank] == sorted(puzzle.id for puzzle in bank)


def test_each_is_one_large_part_on_the_lattice_in_which_few_moves_win(bank):
    for puzzle in bank:
        position = puzzle.position
        moves = position.moves(puzzle.player)
        assert len(position.parts) == 1
        assert len(position.stones) >= 19
        assert {Color.WHITE, Color.BLACK} <= {stone.color for stone in position.stones}
        assert set(puzzle.solutions) <= set(moves)
        assert 5 * len(puzzle.solutions) <= len(moves)
        places = places_of(position)
        for one, other in (stone.ends for stone in position.stones if stone.ends[0]):
            assert sum(abs(a - b) for a, b in zip(places[one], places[other], strict=True)) == 1


@pytest.mark.parametrize("extreme", [max, min])
def test_height_does_not_give_the_answer_away(bank, extreme):
    def lead_over_chance(puzzle):
        heights = {step.stone: step.height for step in climb(puzzle.position)}
        moves = puzzle.position.moves(puzzle.player)
        picked = [stone for stone in moves if heights[stone] == extreme(map(heights.get, moves))]
        share = fmean(stone in puzzle.solutions for stone in picked)
        return share - len(puzzle.solutions) / len(moves)

    assert fmean(map(lead_over_chance, bank)) < 0.01


def test_the_check_notices_a_winning_move_that_is_left_out(bank, monkeypatch):
    puzzle = next(puzzle for puzzle in bank if puzzle.other_solutions)
    monkeypatch.setattr(make_hard_puzzles, "hard_puzzles", lambda: [puzzle])
    make_hard_puzzles.check(1)
    puzzle = replace(puzzle, other_solutions=())
    with pytest.raises(SystemExit, match=puzzle.id):
        make_hard_puzzles.check(1)


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_the_search_of_all_subsets_agrees_with_the_solver(kind):
    lattice = random_lattice(kind, 13, StableRandom("subsets")).position()
    checked = 0
    for missing, player, wins in AllSubsets(lattice).without(1, max_wins=13):
        position = lattice.play(*missing)
        if len(position.stones) == 12:
            assert set(wins) == set(winning_moves(position, player))
            checked += 1
    assert checked >= 8
