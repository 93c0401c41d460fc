from datetime import date, timedelta

import pytest

from hackenbush.course.campaign import STAGES
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import START_RATING

TODAY = date(2027, 3, 10)


@pytest.fixture
def load(tmp_path):
    return lambda: Progress(tmp_path / "progress.jsonl", pytest.fail)


def test_every_kind_of_line_is_read_beside_the_old_and_the_damaged(load, tmp_path):
    (tmp_path / "progress.jsonl").write_text(
        """\
{"version": 1, "lesson": "half"}
{"version": 1, "level": 2, "seed": 17, "solved": true}
{"version": 1, "puzzle": "7", "rating": 1000, "solved": true}
{"version": 1, "puzzle": "7", "rating": 1000, "solved": false}
{"version": 1, "puzzle": "8", "rating": 99999999999, "solved": true}
{"version": 1, "daily": "2027-03-10", "event": "wrong"}
{"version": 1, "daily": "2027-03-10", "event": "solved"}
{"version": 1, "daily": "2027-13-40", "event": "solved"}
{"version": 1, "stage": "tip", "stars": 3}
{"version": 1, "stage": "tip", "stars": 1}
{"version": 1, "stage": "gone", "stars": 2}
{"version": 2, "stage": "topple", "stars": 3}
{"version": 1, "opponent": "club", "won": false}
[1]
{"version": 1, "oppo"""
    )
    progress = load()
    assert (progress.lessons, progress.score(2)) == ({"half": False}, (1, 1))
    assert (progress.rating, list(progress.rated)) == (START_RATING + 80, ["7"])
    assert progress.dailies == {TODAY: ["wrong", "solved"]}
    assert (progress.total_stars, progress.next_stage) == (3, 1)
    assert progress.games == {"club": {False: 1}}


def test_a_streak_lasts_until_a_whole_day_is_missed(load):
    progress = load()
    for ago in (1, 2, 4, 5, 6):
        progress.try_daily(TODAY - timedelta(ago), "solved")
    progress.try_daily(TODAY - timedelta(3), "wrong")
    assert [load().streak(TODAY + timedelta(ahead)) for ahead in (-1, 0, 1)] == [2, 2, 0]
    assert load().best_streak == 3


def test_the_campaign_ends(load):
    for stage in STAGES:
        load().win_stage(stage.id, 1)
    assert (load().next_stage, load().total_stars) == (None, len(STAGES))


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
