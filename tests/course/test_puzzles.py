import pytest

from hackenbush import Player
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import LEVELS, make_puzzle
from hackenbush.testing import ask
from tests.support import oracle


@pytest.mark.parametrize("level", LEVELS)
def test_exactly_one_move_wins_and_from_level_2_it_is_not_greedys(level):
    puzzles = [make_puzzle(level, seed) for seed in range(-1, 7)]
    assert len({puzzle.position.key for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        side = 1 if puzzle.player is Player.WHITE else -1
        assert oracle.winning_names(puzzle.position, side) == {puzzle.solution.name}
        assert level == 1 or ask("greedy", puzzle.position, puzzle.player) != puzzle.solution


def test_progress_of_format_1_opens_whole_and_what_is_unknown_stays(tmp_path):
    file = tmp_path / "progress.jsonl"
    before = (
        b'\n{"version": 1, "lesson": "zero"}'
        b'\n{"version": 1, "level": 2, "seed": 1, "solved": true}'
        b'\n{"version": 2, "lesson": "later"}\n\xff[]\n{"version": 1, "lev'
    )
    file.write_bytes(before)
    Progress(file, pytest.fail).try_puzzle(2, 2, solved=False)
    progress = Progress(file, pytest.fail)
    assert (progress.lessons, progress.score(2), progress.level) == ({"zero": False}, (1, 2), 2)
    assert (progress.next_seed(2), progress.next_seed(1)) == (3, 1)
    assert file.read_bytes().startswith(before)


def test_two_apps_keep_each_others_progress_and_only_the_first_try_counts(tmp_path):
    one, other = Progress(tmp_path / "log", pytest.fail), Progress(tmp_path / "log", pytest.fail)
    one.try_puzzle(1, 1, solved=False)
    other.finish_lesson("half")
    one.try_puzzle(1, 1, solved=True)
    both = Progress(tmp_path / "log", pytest.fail)
    assert (both.lessons, both.score(1)) == ({"half": False}, (0, 1))
