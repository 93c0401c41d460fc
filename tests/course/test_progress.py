from datetime import date, timedelta

import pytest

from hackenbush.course.campaign import STAGES
from hackenbush.course.progress import Progress
from hackenbush.course.rated import START_RATING
from hackenbush.course.series import DailySeries, RatedSeries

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


def test_a_daily_puzzles_tries_outlast_the_app_and_only_the_first_is_rated(load):
    DailySeries(load(), TODAY, TODAY).record("wrong")
    series = DailySeries(load(), TODAY, TODAY)
    for event in ("hint", "solved", "wrong"):
        series.record(event)
    assert str(series.share_line()) == "Hackenbush 2027-03-10 ✗?✓ · streak 1"
    assert (len(load().rated), load().rating < START_RATING) == (1, True)


def test_another_days_puzzle_adds_nothing_to_the_streak(load):
    for day in (TODAY - timedelta(1), TODAY + timedelta(1)):
        DailySeries(load(), day, TODAY).record("solved")
    assert (load().dailies, len(load().rated)) == ({}, 2)


def test_skipped_and_tried_puzzles_do_not_come_again(load):
    series, titles = RatedSeries(load()), set()
    for number in range(40):
        titles.add(str(series.title()))
        if number % 4 == 0:
            series.record("wrong")
        series = series.following()
    assert len(titles) == 40
