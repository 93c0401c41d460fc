from datetime import date, timedelta

import pytest

from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import START_RATING, all_puzzles, make_puzzle
from hackenbush.course.series import DailySeries, PracticeSeries, PuzzleAttempt, RatedSeries

TODAY = date(2027, 3, 10)
THREE_MOVES = next(puzzle for puzzle in all_puzzles() if len(puzzle.line) == 3)


@pytest.fixture
def load(tmp_path):
    return lambda: Progress(tmp_path / "progress.jsonl", pytest.fail)


def rated_attempt(progress):
    return PuzzleAttempt(THREE_MOVES, RatedSeries(progress, puzzle=THREE_MOVES))


def play(attempt, *stones):
    for stone in stones:
        attempt.game.play(stone)
        attempt.judge_last_move()


def other_move(game, stone=None):
    return next(move for move in game.position.moves(game.to_move) if move != stone)


def test_a_puzzle_is_solved_only_at_the_end_of_its_line(load):
    attempt = rated_attempt(load())
    first, reply, last = THREE_MOVES.line
    play(attempt, first)
    assert not attempt.is_asking
    play(attempt, reply)
    assert (attempt.is_asking, attempt.is_solved, load().rated) == (True, False, {})
    play(attempt, last)
    assert (attempt.is_solved, attempt.retry_ply, attempt.cost_of_help()) == (True, 0, None)
    assert load().rating > START_RATING


def test_a_mistake_is_recorded_once_and_another_try_begins_before_it(load):
    series = DailySeries(load(), TODAY, TODAY)
    attempt = PuzzleAttempt(THREE_MOVES, series)
    first, reply, last = THREE_MOVES.line
    play(attempt, first, reply)
    play(attempt, other_move(attempt.game, last))
    play(attempt, other_move(attempt.game))
    assert (attempt.mistake, attempt.is_solved, attempt.is_asking) == (2, False, False)
    attempt.game.go_to(attempt.retry_ply)
    play(attempt, last)
    assert load().dailies == {TODAY: ["wrong", "solved"]}


def test_help_costs_the_rating_that_was_said_and_then_no_more(load):
    attempt = rated_attempt(load())
    said = str(attempt.cost_of_help())
    assert load().is_empty
    attempt.use_help()
    assert said == f"Help takes your rating from 1000 to {round(load().rating)}."
    assert load().rating < START_RATING
    assert attempt.cost_of_help() is None


def test_help_costs_a_practice_puzzle_its_place_in_the_score(load):
    attempt = PuzzleAttempt(make_puzzle(1, 1), PracticeSeries(load(), 1, 1))
    assert "will not count" in str(attempt.cost_of_help())
    attempt.use_help()
    assert attempt.cost_of_help() is None
    play(attempt, attempt.puzzle.solution)
    assert load().score(1) == (0, 1)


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
