import pytest
from hypothesis import given

from hackenbush import Player, parse
from hackenbush.analysis.advice import Advice, advise
from hackenbush.analysis.review import GameReview, Grade, Verdict, judge
from hackenbush.rules import Game
from tests.support import oracle
from tests.support.graphs import HARD, any_position, sample_positions


@pytest.mark.parametrize(
    ("text", "name", "grade", "better"),
    [
        ("oxo/ox/xo", "a3", Grade.BEST, None),
        ("oxo/ox/xo", "b1", Grade.INACCURATE, "a3"),
        ("oxo/ox/xo/xo", "b1", Grade.LOSING, "a3"),
        ("oxo/xx", "a1", Grade.INACCURATE, "a3"),
    ],
)
def test_grades(text, name, grade, better):
    position = parse(text)
    verdict = judge(position, Player.WHITE, position.stone(name), 60)
    assert (verdict.grade, verdict.better and verdict.better.name) == (grade, better)


@given(any_position(7))
def test_losing_means_that_a_win_was_thrown_away(position):
    winning = oracle.winning_names(position, -1)
    for stone in position.moves(Player.BLACK):
        verdict = judge(position, Player.BLACK, stone, 60)
        assert (verdict.grade is Grade.LOSING) == bool(winning and stone.name not in winning)
        advice = advise(position, Player.BLACK, 60)
        assert advice.wins == bool(winning) == (advice.stone.name in winning)


def test_without_time_nothing_is_claimed():
    position = parse(HARD)
    stone = position.moves(Player.WHITE)[0]
    assert judge(position, Player.WHITE, stone, 0) == Verdict(Grade.UNPROVED)
    assert advise(position, Player.WHITE, 0) == Advice(None)


def test_without_values_the_winner_still_grades(monkeypatch):
    monkeypatch.setattr("hackenbush.solver.api._MAX_BITS_FOR_MOVES", 0)
    position = parse("oxo/ox/xo/xo")
    grades = [judge(position, Player.WHITE, position.stone(n), 60).grade for n in ("a3", "b1")]
    assert grades == [Grade.NOT_LOSING, Grade.LOSING]


async def solve_here(function, *arguments):
    return function(*arguments)


async def test_the_last_losing_move_decides():
    game = Game(parse("oxx/xo/ox/xo"), Player.BLACK)
    for name in ("a2", "a1", "c2", "b2"):
        game.play(game.position.stone(name))
    review = GameReview(game)
    await review.run(solve_here)
    assert (review.losing_moves, review.deciding_move) == ({1, 2}, 2)


@pytest.mark.parametrize("has_values", [True, False])
async def test_the_verdicts_give_the_winner_at_every_ply(has_values, monkeypatch):
    if not has_values:
        monkeypatch.setattr("hackenbush.solver.api._MAX_BITS_FOR_MOVES", 0)
    for position in sample_positions(40, 7):
        game = Game(position, Player.BLACK)
        while not game.winner:
            game.play(game.position.moves(game.to_move)[-1])
        review = GameReview(game)
        await review.run(solve_here)
        for ply, move in enumerate(game.moves):
            side = 1 if move.player is Player.WHITE else -1
            can_win = bool(oracle.winning_names(game.position_at(ply), side))
            assert review.winner_at(ply) is (move.player if can_win else move.player.opponent)
