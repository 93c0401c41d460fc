import pytest
from hypothesis import given

from hackenbush import Player, parse
from hackenbush.analysis.advice import Advice, advise
from hackenbush.analysis.review import Grade, Verdict, deciding_move, judge
from tests.support import oracle
from tests.support.graphs import HARD, any_position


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


def test_the_last_losing_move_decides():
    best, losing = Verdict(Grade.BEST), Verdict(Grade.LOSING)
    assert (deciding_move([losing, losing, best]), deciding_move([best])) == (1, None)
