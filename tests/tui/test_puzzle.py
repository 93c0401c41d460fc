from datetime import date
from unittest.mock import Mock

import pytest

from hackenbush import winning_moves
from hackenbush.course.puzzles import all_puzzles, daily_puzzle, make_puzzle, puzzle_near
from hackenbush.i18n import LANGUAGES
from hackenbush.tui.board.cursor import arbitrary_stone
from tests.support.app import playing


def wrong_move(position, player):
    return next(s for s in position.moves(player) if s not in winning_moves(position, player))


async def test_a_wrong_answer_to_a_puzzle_is_refuted_and_counts():
    puzzle = make_puzzle(2, 1)
    wrong = wrong_move(puzzle.position, puzzle.player)
    async with playing(action="practice(2)") as user:
        await user.sees("Level 2, puzzle 1", "White to move and win")
        await user.take(wrong.name)
        await user.sees("Not that one", "Black answers")
        await user.press("u")
        await user.take(puzzle.solution.name)
        await user.sees("Right!", "Solved 0 of 1", "Only a first try")
        await user.press("enter")
        await user.sees("Level 2, puzzle 2", "Black to move and win")
        await user.take(make_puzzle(2, 2).solution.name)
    async with playing() as user:
        await user.press("/", "p", "2")
        await user.sees("Level 2, puzzle 3", "Solved 1 of 2")
        await user.press("4")
        await user.sees("Level 4, puzzle 1", "to move and win")


async def test_a_hint_says_its_cost_first_and_does_not_outlive_its_puzzle():
    async with playing(action="practice(2, 1)") as user:
        await user.sees("to move and win")
        await user.press("t")
        await user.sees("With help, this puzzle will not count as solved. Press t again")
        assert user.app.progress.is_empty
        await user.press("t")
        await user.sees("Hint:")
        await user.press("enter", "enter")
        await user.sees("puzzle 1", "Solved 0 of 1", "Only a first try without help counts.")
        assert "Solved!" not in user.text

        await user.press("n")
        await user.sees("puzzle 2", "to move and win")
        for action in ("hint", "hint", "next_puzzle"):
            getattr(user.app.screen, f"action_{action}")()
        await user.sees("puzzle 3", "to move and win")
        await user.app.workers.wait_for_complete()
        assert "Hint:" not in user.text


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_says_what_it_will_take_from_the_rating(language):
    async with playing(action="puzzles(1000, 1)", language=language) as user:
        await user.until(lambda: user.app.screen.attempt)
        screen, progress = user.app.screen, user.app.progress
        # Each kind of help has to be asked for twice.
        await user.press("t", "x")
        assert (user.app.screen, progress.rated) == (screen, {})
        (said,) = [line for line in user.text.splitlines() if " x " in line and "1000" in line]
        assert said.rstrip().endswith(("go ahead.", "继续。"))
        await user.press("x")
        assert user.app.screen is not screen
        assert f" {round(progress.rating)}" in said
        assert progress.rating < 1000
        await user.press("escape", "x")
        assert user.app.screen is not screen


async def test_a_rated_puzzle_goes_on_along_its_line_and_moves_the_rating():
    seed = next(seed for seed in range(99) if len(puzzle_near(1600, seed).line) == 3)
    puzzle = puzzle_near(1600, seed)
    async with playing(action=f"puzzles(1600, {seed})") as user:
        await user.sees("to move and win", "Your rating 1000")
        await user.play(puzzle.line[0])
        await user.sees("Right so far!", f"took {puzzle.line[1]}")
        assert not user.app.progress.rated
        await user.play(puzzle.line[2])
        await user.press("enter", "enter")
        await user.sees("Solved!", "(+")
        await user.press("n")
        await user.sees("to move and win")
        game = user.app.screen.match.game
        await user.play(wrong_move(game.position, game.to_move))
        await user.sees("Not that one.", "answers", "(-")


async def test_the_daily_puzzle_gives_a_line_to_share(monkeypatch):
    today = date(2027, 3, 10)
    monkeypatch.setattr("hackenbush.tui.app.date", Mock(today=lambda: today))
    puzzle = daily_puzzle(today)
    async with playing(action="daily") as user:
        await user.sees("to move and win")
        await user.play(wrong_move(puzzle.position, puzzle.player))
        await user.press("u")
        await user.play(*puzzle.line[::2])
        await user.press("enter", "y")
        assert user.app.clipboard == "Hackenbush 2027-03-10 ✗✓ · streak 1"
    async with playing(action="daily") as user:
        await user.sees("to move and win", "Hackenbush 2027-03-10 ✗✓ · streak 1", "y Copy")


def test_the_cursor_opens_on_a_solution_no_more_and_no_less_than_by_chance():
    hits = chance = 0
    for puzzle in all_puzzles():
        moves = puzzle.position.moves(puzzle.player)
        hits += arbitrary_stone(moves) == puzzle.line[0]
        chance += 1 / len(moves)
    assert abs(hits - chance) < 3 * chance**0.5
