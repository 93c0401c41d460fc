import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256
from itertools import islice, pairwise
from random import Random

import pytest

import make_puzzles
from hackenbush import Player
from hackenbush.course import puzzles as module
from hackenbush.course.puzzles import (
    LEVELS,
    all_puzzles,
    bank_line,
    daily_puzzle,
    make_puzzle,
    next_rating,
    performance_rating,
    puzzle_near,
)
from hackenbush.positions.notation import to_line
from hackenbush.rules import KINDS, kind_of
from hackenbush.testing import ask
from tests.support import oracle


@pytest.fixture(scope="module")
def bank():
    return list(all_puzzles())


@pytest.fixture
def own_bank(tmp_path, monkeypatch):
    """A copy of the bank that a test may change."""
    file = tmp_path / "rated.txt"
    file.write_bytes(module.BANK.read_bytes())
    monkeypatch.setattr(module, "BANK", file)
    monkeypatch.setattr(make_puzzles, "BANK", file)
    module._bank.cache_clear()
    yield file
    module._bank.cache_clear()


@pytest.mark.parametrize("level", LEVELS)
def test_exactly_one_move_wins_and_from_level_2_it_is_not_greedys(level):
    puzzles = [make_puzzle(level, seed) for seed in range(-1, 7)]
    assert len({puzzle.position.key for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        side = 1 if puzzle.player is Player.WHITE else -1
        assert oracle.winning_names(puzzle.position, side) == {puzzle.solution.name}
        assert level == 1 or ask("greedy", puzzle.position, puzzle.player) != puzzle.solution


def test_the_bank_is_large_varied_and_without_copies(bank):
    assert [puzzle.id for puzzle in bank] == [str(n + 1) for n in range(len(bank))]
    shares = Counter((kind_of(puzzle.position), puzzle.player) for puzzle in bank)
    assert shares == {(kind, player): len(bank) / 8 for kind in KINDS for player in Player}
    bands = Counter(map(make_puzzles.band_of, bank))
    assert sorted(bands) == list(range(600, 2400, 100))
    assert len(bank) >= 2000
    assert min(bands.values()) >= 25
    keys = [key for puzzle in bank for key in make_puzzles.keys_of(puzzle)]
    assert len(set(keys)) == len(keys)
    assert all(6 <= len(p.position.stones) <= 18 and len(p.line) % 2 for p in bank)


def test_no_rule_of_thumb_beats_chance_from_1500_up(bank):
    totals = defaultdict(Counter)
    for puzzle in bank:
        if puzzle.rating >= 1500:
            group = kind_of(puzzle.position), make_puzzles.band_of(puzzle)
            totals[group].update(make_puzzles.thumb_scores(puzzle))
    assert {kind for kind, _ in totals} == set(KINDS)
    for group, scores in totals.items():
        assert max(scores.values()) == pytest.approx(scores["chance"]), group


def test_the_solver_finds_the_same_lines_and_the_pictures_fit(bank):
    for puzzle in Random(0).sample(bank, 40):
        assert make_puzzles.line_of(puzzle.position, puzzle.player) == puzzle.line
        assert make_puzzles.draws_well(puzzle.position)


def test_the_rules_alone_prove_each_move_to_be_the_only_win(bank):
    small = [puzzle for puzzle in bank if len(puzzle.position.stones) <= 12]
    for puzzle in Random(0).sample(small, 40):
        position, side = puzzle.position, 1 if puzzle.player is Player.WHITE else -1
        for ply, stone in enumerate(puzzle.line):
            if ply % 2:
                assert stone in position.moves(puzzle.player.opponent)
            else:
                assert oracle.winning_names(position, side) == {stone.name}
            position = position.play(stone)


def test_the_check_names_a_wrong_line(bank, own_bank):
    right = bank[0]
    other = next(s for s in right.position.moves(right.player) if s != right.line[0])
    own_bank.write_text(bank_line(replace(right, line=(other,))))
    with pytest.raises(SystemExit, match="these puzzles: 1"):
        make_puzzles.check()


def test_the_search_repeats_itself(monkeypatch):
    monkeypatch.setattr(make_puzzles, "SPARE_PARTS", 300)
    one, other = (
        list(islice(make_puzzles.BankBuilder("rows", 99, [], 7).puzzles(), 3)) for _ in "ab"
    )
    assert one == other


def test_released_puzzles_keep_their_ids_and_dates(bank):
    released = "\n".join(map(bank_line, bank[:2160]))
    assert sha256(released.encode()).hexdigest()[:16] == "a652aa05abef547f"
    assert to_line(bank[0].position) == "●○/●(○;●●)/○(●;○;○)"
    days = (date.min, date(2027, 1, 1), date(2030, 6, 16), date.max)
    assert [daily_puzzle(day).id for day in days] == ["1744", "1452", "1962", "236"]


def test_a_date_keeps_its_puzzle_when_the_bank_grows(bank, own_bank):
    week = [date(2027, 1, day) for day in range(1, 8)]
    before = list(map(daily_puzzle, week))
    with own_bank.open("a") as file:
        for puzzle in bank[:100]:
            print(bank_line(replace(puzzle, id=f"new{puzzle.id}")), file=file)
    module._bank.cache_clear()
    assert list(map(daily_puzzle, week)) == before


def test_weeks_get_harder_from_monday_and_do_not_repeat_in_two_years():
    puzzles = [daily_puzzle(date(2027, 1, 4) + timedelta(days)) for days in range(105 * 7)]
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    for monday in range(0, len(puzzles), 7):
        assert all(a.rating <= b.rating for a, b in pairwise(puzzles[monday : monday + 7]))
    assert {kind_of(puzzle.position) for puzzle in puzzles[::7]} == set(KINDS)


def test_a_near_puzzle_is_near_and_new_while_any_is_left(bank):
    chosen = [puzzle_near(1500, seed) for seed in range(-10, 10)]
    assert all(abs(puzzle.rating - 1500) <= 60 for puzzle in chosen)
    assert len({puzzle.id for puzzle in chosen}) > 15
    assert puzzle_near(-5, 0).rating < 700 < 2300 < puzzle_near(9999, 0).rating
    everything = {puzzle.id for puzzle in bank}
    assert puzzle_near(1500, 0, everything - {"7"}).id == "7"
    assert puzzle_near(1500, 0, everything) == puzzle_near(1500, 0)


def test_a_rating_moves_fast_at_first_and_always_by_a_point():
    assert [next_rating(1000, tries, 1000, True) for tries in (0, 8, 500)] == [1080, 1048, 1016]
    assert next_rating(1000, 500, 1000, False) == 984
    assert (next_rating(2400, 50, 600, True), next_rating(600, 50, 2400, False)) == (2401, 599)


def test_a_puzzle_opens_without_the_solver_or_plugins():
    code = "import sys, hackenbush.course.puzzles as r; r.puzzle_near(900, 0); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"hackenbush.solver", "hackenbush.plugins"} & set(modules)


@pytest.mark.parametrize(("solved", "rating"), [(55, 1500), (100, 1900), (10, 1100), (110, 2436)])
def test_a_performance_rating_expects_the_score(solved, rating):
    # Odds of ten to one are 400 points, and a perfect score counts as 109.5 to 0.5.
    assert performance_rating([1500] * 110, solved) == rating
