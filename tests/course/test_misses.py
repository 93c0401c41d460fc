import json
import random
from datetime import date, timedelta

import pytest

from hackenbush import Player, parse, random_position, winning_moves
from hackenbush.analysis.review import GameReview
from hackenbush.course.misses import BankPuzzle
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import daily_puzzle
from hackenbush.course.turning_points import MAX_STONES, find_turning_point
from hackenbush.positions.lookup import look_up
from hackenbush.rules import HUMAN, KINDS, Game, places_of
from hackenbush.solver import OutOfTimeError, TimedSolver

START = date(2027, 3, 10)
MISSED = {"puzzle": "7", "rating": 1000, "solved": False}


def day(number):
    return START + timedelta(number)


@pytest.fixture
def load(tmp_path):
    """Add some entries to the record's file, and load it."""
    path = tmp_path / "progress.jsonl"

    def load(*entries):
        with path.open("a") as log:
            log.writelines(f"\n{json.dumps({'version': 1} | entry)}" for entry in entries)
        return Progress(path, pytest.fail)

    return load


def due(progress, today):
    return [miss.source.id for miss in progress.misses.due(today)]


def played(position, first, *names):
    game = Game(position, Player(first))
    for name in names:
        game.play(game.position.stone(name), HUMAN)
    return game


@pytest.mark.parametrize(
    ("results", "days"),
    [((True, True, True), [1, 4, 11]), ((True, False, True, True, True), [1, 4, 5, 8, 15])],
)
def test_a_miss_comes_back_ever_later_until_it_is_solved_three_times_in_a_row(load, results, days):
    rating = load(MISSED | {"date": str(START)}).rating
    asked = []
    for number in range(40):
        for miss_id in due(load(), day(number)):
            load().retry(miss_id, results[len(asked)], day(number))
            asked.append(number)
    assert (asked, load().rating, load().misses.waiting) == (days, rating, {})


def test_a_try_counts_only_when_it_is_due_and_once_in_two_apps(load):
    early = load(MISSED | {"date": str(START)})
    early.retry("puzzle-7", True, START)
    assert "retry" not in early.text()
    for progress in (load(), load()):
        progress.retry("puzzle-7", True, day(2))
    assert load().misses.waiting["puzzle-7"].due(day(2)) == day(5)


@pytest.mark.parametrize("stamp", [{}, {"date": "9999-12-31"}, {"date": "soon"}, {"date": 3}])
def test_a_miss_without_a_believable_date_is_due_at_once(load, stamp):
    progress = load(MISSED | stamp, {"level": 2, "seed": 17, "solved": False} | stamp)
    assert due(progress, START) == ["puzzle-7", "level-2-17"]
    progress.retry("puzzle-7", True, START)
    assert due(load(), day(1)) == ["level-2-17"]


def test_only_puzzles_that_were_missed_and_that_exist_come_back(load):
    solved = [MISSED | {"solved": True}, {"level": 1, "seed": 1, "solved": True}]
    daily = {"daily": str(START), "event": "solved"}
    assert load(*solved, daily, MISSED | {"puzzle": "99999"}).misses.waiting == {}


def test_a_daily_puzzle_comes_back_even_if_it_was_once_solved_as_a_rated_one(load):
    number = daily_puzzle(START).id
    events = [{"daily": str(START), "event": event} for event in ("hint", "solved")]
    progress = load(MISSED | {"puzzle": number, "solved": True}, *events)
    assert (due(progress, START), due(progress, day(1))) == ([], [BankPuzzle(number).id])


@pytest.mark.parametrize("kind", KINDS)
async def test_the_turning_point_is_the_reviews_and_has_every_winning_move(load, kind):
    async def solve(function, *arguments):
        return function(*arguments)

    found = 0
    for seed in range(20):
        game = Game(random_position(kind, 9, seed), Player.WHITE)
        choose = random.Random(seed).choice
        while not game.winner:
            game.play(choose(game.position.moves(game.to_move)), HUMAN)
        review = GameReview(game)
        await review.run(solve)
        point = find_turning_point(game, game.to_move)
        assert (point is None) == (review.deciding_move is None)
        if point:
            found += 1
            load().miss_turning_point(point)
            puzzle = load().misses.waiting[point.id].source.puzzle()
            before, after = (game.position_at(review.deciding_move - back) for back in (1, 0))
            assert puzzle.position.key == before.key
            assert puzzle.position.play(puzzle.position.stone(point.played)).key == after.key
            assert puzzle.solutions == winning_moves(puzzle.position, puzzle.player)
    assert found >= 3


def test_a_turning_point_keeps_its_picture():
    game = Game(look_up("house").position, Player.BLACK)
    while not game.winner:
        game.play(game.position.moves(game.to_move)[-1 if game.ply < 4 else 0], HUMAN)
    assert places_of(find_turning_point(game, game.to_move).puzzle().position)


def test_resigning_is_a_turning_point_only_if_there_was_a_move_to_find():
    point = find_turning_point(played(parse("oxx/oxx/xo/xo"), "black"), Player.BLACK)
    assert (point.position, point.winning, point.played) == ("oxx/oxx/xo/xo", "a3 b3 c1 d1", "")
    assert find_turning_point(played(parse("oxx/xo"), "black", "a3"), Player.BLACK) is None
    assert find_turning_point(played(parse("oxx/xo"), "black", "b1"), Player.BLACK).played == "b1"
    assert find_turning_point(played(parse("xx/x"), "black"), Player.BLACK) is None
    assert find_turning_point(played(parse("ox/o"), "black"), Player.BLACK) is None


def test_a_bots_move_and_a_huge_position_are_no_turning_points():
    game = Game(parse("oxx/xo"), Player.BLACK)
    game.play(game.position.stone("b1"), "random")
    assert find_turning_point(game, Player.BLACK) is None
    huge = parse("oxx/xo" + "/o/x" * (MAX_STONES // 2))
    assert find_turning_point(played(huge, "black", "b1"), Player.BLACK) is None


def test_what_the_solver_cannot_prove_is_called_neither_right_nor_wrong(monkeypatch):
    def give_up(*_arguments):
        raise OutOfTimeError("The solver ran out of time.")

    game = played(parse("oxx/xo"), "black", "b1", "a1")
    monkeypatch.setattr(TimedSolver, "wins_moving_first", give_up)
    point = find_turning_point(game, Player.BLACK)
    assert {point.winning, point.unproved} == {"a2", "a3"}
    monkeypatch.setattr(TimedSolver, "winning_move", give_up)
    assert find_turning_point(game, Player.BLACK) is None


@pytest.mark.parametrize(
    "damage",
    [{"position": "oxo/xo"}, {"position": "\ud800"}, {"winning": "b1"}, {"played": None}],
)
def test_a_damaged_turning_point_is_passed_over(load, damage):
    point = find_turning_point(played(parse("oxx/xo"), "black", "b1"), Player.BLACK)
    entry = {"turning_point": point.id, **point._asdict()}
    progress = load(entry | damage)
    assert (progress.misses.waiting, progress.passed_over) == ({}, 1)
    assert list(load(entry, entry).misses.waiting) == [point.id]
