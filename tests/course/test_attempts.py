from dataclasses import replace
from datetime import date

import pytest

from hackenbush import parse
from hackenbush.analysis.review import GameReview
from hackenbush.analysis.words import winner
from hackenbush.course.attempts import LessonAttempt, PuzzleAttempt, StageAttempt
from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons.lesson import parse_lesson
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import START_RATING, all_puzzles, make_puzzle
from hackenbush.course.series import DailySeries, PracticeSeries, RatedSeries
from hackenbush.rules import Game
from hackenbush.solver import outcome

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


async def solve_here(function, *arguments):
    return function(*arguments)


def replay(game, moves):
    game.replay((name, "", "") for name in moves.split())


@pytest.mark.parametrize(
    ("moves", "help_", "stars"),
    [
        ("a3 b1 a2", None, 3),
        ("a2 b1 a1", None, 2),
        ("a3 b1 a2", "use_help", 1),
        ("a3 b1 a2", "use_undo", 1),
        ("a1 b1", None, 0),
    ],
)
async def test_a_stages_stars(load, moves, help_, stars):
    attempt = StageAttempt(replace(STAGES[0], stones="ooo/x"), load())
    if help_:
        getattr(attempt, help_)()
    assert bool(attempt.cost_of_help()) == (not help_)
    replay(attempt.game, moves)
    assert attempt.cost_of_help() is None
    attempt.use_help()
    review = GameReview(attempt.game)
    await attempt.finish(review, solve_here)
    assert attempt.stars(review) == load().stars["tip"] == stars


async def test_a_win_is_recorded_before_its_moves_are_judged_and_an_undo_takes_nothing(load):
    async def solve_while_the_player_undoes(function, *arguments):
        assert load().stars["tip"] == 2
        attempt.use_undo()
        return function(*arguments)

    attempt = StageAttempt(STAGES[0], load())
    replay(attempt.game, "a2 b1 a1")
    await attempt.finish(GameReview(attempt.game), solve_while_the_player_undoes)
    assert load().stars["tip"] == 3


def lesson_attempt(position, progress):
    source = f'title = "T"\n[[step]]\ntask = "win"\nposition = "{position}"'
    return LessonAttempt(parse_lesson("file:t", source), progress)


@pytest.mark.parametrize(
    ("position", "moves", "mistake"),
    [
        ("oooo/xxx", "a4 b3", None),
        ("oooo/xxx", "a4 b3 a2", 2),
        # The later moves are blameless: first all of them lose, and then there is only one.
        ("oooo/xxx", "a3 b3 a2", 0),
        ("oooo/xxx", "a3 b3 a2 b2 a1 b1", 0),
        # The opponent gives the win back.
        ("oooo/xxx", "a3 b2 a2", None),
        ("oooo/xxx", "a3 b2 a1", 2),
        ("o/xx", "a1", None),
    ],
)
def test_a_lesson_blames_only_the_move_that_threw_the_win_away(load, position, moves, mistake):
    attempt = lesson_attempt(position, load())
    game = Game(parse(position), attempt.step.first)
    replay(game, moves)

    def winner_at(ply):
        return winner(outcome(game.position_at(ply)), game.player_at(ply))

    assert attempt.mistake(game, winner_at) == mistake
    assert attempt.mistake(game, lambda ply: winner_at(ply) if ply >= game.ply - 1 else None) in (
        None,
        mistake,
    )


def test_help_marks_a_lesson_only_while_its_task_is_to_do(load):
    attempt = lesson_attempt("o", load())
    assert "done with hints" in str(attempt.cost_of_help())
    attempt.finish_step()
    attempt.use_help()
    assert (attempt.cost_of_help(), attempt.hinted) == (None, False)
