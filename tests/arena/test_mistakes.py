import sys
from math import inf
from random import Random

import pytest

from hackenbush import OutOfTimeError, Player, parse, random_position, winning_moves
from hackenbush.arena import mistakes
from hackenbush.arena.mistakes import Mistake, small_positions
from hackenbush.rules import Game, has_neutral, shape_of
from hackenbush.solver import TimedSolver


def graded_game(kind, seed):
    game, rng = Game(random_position(kind, 12, seed), Player.WHITE), Random(seed)
    grader = mistakes.Grader(game)
    grader.observe()
    while game.winner is None:
        game.play(rng.choice(game.position.moves(game.to_move)))
        grader.observe()
    wins = [winning_moves(game.position_at(ply), m.player) for ply, m in enumerate(game.moves)]
    won = [ply for ply, stones in enumerate(wins) if stones]
    return grader.finish(), won, [ply for ply in won if game.moves[ply].stone not in wins[ply]]


@pytest.mark.parametrize("kind", ["rows", "trees", "graphs", "neutral"])
def test_grades_agree_with_the_winning_moves(kind):
    for seed in range(25):
        grade, won, thrown = graded_game(kind, seed)
        assert grade == (won, thrown, 0)


def test_what_the_solver_cannot_prove_is_not_counted(monkeypatch):
    class WeakSolver(TimedSolver):
        def wins_moving_first(self, position, player):
            if self.seconds_left < inf and len(position.stones) > 8:
                raise OutOfTimeError("Out of time.")
            return super().wins_moving_first(position, player)

    monkeypatch.setattr(mistakes, "TimedSolver", WeakSolver)
    grades = [graded_game("graphs", seed) for seed in range(25)]
    assert any(grade.unproved for grade, _, _ in grades)
    for grade, won, thrown in grades:
        assert grade.won == [ply for ply in won if ply >= grade.unproved]
        assert grade.thrown == [ply for ply in thrown if ply >= grade.unproved]


def test_every_order_of_rows_is_tried():
    # Each stone has two colours, and each but the first starts a row or goes on with one.
    for stones in range(1, 6):
        assert len(set(small_positions("rows", stones))) == 2**stones * 2 ** (stones - 1)


@pytest.mark.parametrize("kind", ["trees", "graphs", "neutral"])
def test_small_positions_hold_whatever_chance_finds(kind):
    positions = list(small_positions(kind, 3))
    assert {random_position(kind, 3, seed).key for seed in range(200)} <= {p.key for p in positions}
    assert any(map(has_neutral, positions)) == (kind == "neutral")
    assert ("graphs" in map(shape_of, positions)) == (kind != "trees")


def test_a_printed_command_is_quoted_for_powershell(monkeypatch):
    position = parse("o/x(o;o)")
    mistake = Mistake(position, Player.WHITE, position.stone("a1"), 0)
    monkeypatch.setattr(sys, "platform", "win32")
    command = mistake.command("$me", [])
    assert command.startswith('hackenbush-tui --position "○/●(○;○)" --first white')
    assert "--white '$me'" in command


def test_a_long_position_is_printed_once_in_the_command():
    position = parse("/".join(["ox"] * 40))
    mistake = Mistake(position, Player.WHITE, position.stones[0], seed=0)
    sentence, command = mistake.describe("greedy", [])
    assert sentence.startswith("as White in a position of 80 stones it takes a1")
    assert command.count("○●") == 40
