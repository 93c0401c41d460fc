from datetime import date, timedelta

import pytest

from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import START_RATING
from hackenbush.course.series import DailySeries, RatedSeries

TODAY = date(2027, 3, 10)


@pytest.fixture
def load(tmp_path):
    return lambda: Progress(tmp_path / "progress.jsonl", pytest.fail)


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
