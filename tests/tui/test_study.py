import re

from hackenbush import parse
from hackenbush.course.puzzles import make_puzzle
from tests.support.app import playing


async def test_explain_follows_the_cursor_and_marks_every_stone():
    async with playing("oxxo/xo") as user:
        await user.press("x")
        await user.sees("○●●○ = 1 − 1/2 − 1/4 + 1/8 = 3/8", "0✓", "-1/4", "Black wins, whoever")
        await user.press("j")
        await user.sees("●○ = −1 + 1/2 = -1/2", "If White takes b2, that leaves -5/8 and loses.")


async def test_review_finds_the_deciding_move_and_plays_on_from_it():
    async with playing("oxx/xo", white="exact") as user:
        await user.take("a2")
        await user.turn()
        await user.press("a")
        await user.sees("losing", "best", "So far, move 1 is the last", "a3 leaves 0")
        assert re.search(r"┃\W+a2\W+┃.*│\W+a3\W+│", user.text)
        await user.sees("○  1/2┤", "0┼", "● -1/2┤", "0    1    2")
        await user.press("enter")
        await user.until(lambda: user.moves == [])
        await user.take("a3")
        assert user.moves[0] == "a3"


async def test_review_calls_a_move_deciding_only_when_the_game_is_over():
    async with playing("oxx/xo", white="human") as user:
        for name in ("a2", "b2", "b1", "a1"):
            await user.take(name)
        await user.press("a")
        await user.sees("Move 1 decided the game.")


async def test_explain_writes_ups_as_arrows_throughout():
    async with playing("eo") as user:
        await user.press("x")
        await user.sees("= ↑*", "All parts: ↑*")
        assert "^" not in user.text


async def test_a_wrong_answer_to_a_puzzle_is_refuted_and_counts():
    puzzle = make_puzzle(2, 1)
    wrong = next(
        stone for stone in puzzle.position.moves(puzzle.player) if stone != puzzle.solution
    )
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


async def test_a_puzzle_solved_after_a_hint_is_not_called_solved():
    async with playing(action="practice(2, 1)") as user:
        await user.sees("to move and win")
        await user.press("t")
        await user.sees("Hint:")
        await user.press("enter")
        await user.sees("Solved 0 of 1", "Only a first try without help counts.")
        assert "Solved!" not in user.text


async def test_a_hint_does_not_outlive_its_puzzle():
    async with playing(action="practice(3, 1)") as user:
        await user.sees("to move and win")
        user.app.screen.action_hint()
        user.app.screen.action_new_game()
        await user.sees("puzzle 2", "to move and win")
        await user.app.workers.wait_for_complete()
        assert "Hint:" not in user.text


async def test_the_editor_types_builds_saves_and_plays(desk):
    (desk / "position.txt").write_text("precious")
    async with playing("ox", white="human") as user:
        await user.press("d", "q")
        await user.sees("line 1, column 3: q is not a stone")
        await user.press("backspace", "x")
        await user.sees("Value 1/4")
        await user.press("tab", "o", "X", "c", "u", "x", "d", "f", "k", "f")
        await user.sees("Stones: 6")
        await user.press("ctrl+s", "enter")
        await user.sees("That file exists")
        assert (desk / "position.txt").read_text() == "precious"
        await user.press(*"mine.txt", "enter")
        await user.sees("--file mine.txt")
        await user.press("enter")
        await user.until(lambda: len(user.match.game.start.stones) == 6)
        assert user.match.game.start == parse((desk / "mine.txt").read_text())
        await user.press("y")
        assert parse(user.app.clipboard) == user.match.game.start


async def test_the_editor_keeps_a_draft():
    async with playing("ox") as user:
        await user.press("d", *"/xxo", "escape", "d")
        await user.sees("ox/xxo")
        await user.press("escape", "n", "down", "enter", "d")
        await user.sees("oxxoxxoxxo")
