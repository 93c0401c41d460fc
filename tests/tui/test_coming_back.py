"""The welcome, the menu, the campaign, rated puzzles, and what the app remembers."""

import json
from datetime import date
from unittest.mock import Mock

import pytest

from hackenbush import parse, winning_moves
from hackenbush.config import paths
from hackenbush.course.campaign import STAGES
from hackenbush.course.puzzles import all_puzzles, daily_puzzle, puzzle_near
from hackenbush.tui.actions import COMMANDS, MENU
from hackenbush.tui.board.cursor import arbitrary_stone
from tests.support.app import playing


async def play(user, *names):
    for name in names:
        await user.until(lambda: not user.app.screen.match.thinking)
        await user.take(str(name))


def wrong_move(position, player):
    return next(s for s in position.moves(player) if s not in winning_moves(position, player))


async def test_a_newcomer_is_offered_the_first_lesson_and_later_what_they_left():
    async with playing() as user:
        await user.sees("New here?", "1 Learn to play")
        await user.press("1")
        await user.sees("Lesson 1 of")
        await user.press("escape", "escape")
        await play(user, "a9")
        await user.sees("greedy took", "Moves")
        assert "New here?" not in user.text
    async with playing("house") as user:
        await user.sees("1 Finish your game", "2 Campaign, stage 1", "3 Today's puzzle")
        await user.pilot.click("Welcome", offset=(5, 1))
        await user.until(lambda: user.moves[:1] == ["a9"])


async def test_the_menu_leads_everywhere_from_anywhere_and_keeps_the_editors_draft():
    async with playing("ox") as user:
        for _heading, actions in MENU:
            for action in actions:
                places = (user.app, user.app.screen)
                assert action in COMMANDS
                assert any(hasattr(place, f"action_{action}") for place in places)
        await user.press("d", *"/xxo", "tab", "/", "enter")
        await user.sees("Campaign · ★ 0/")
        await user.press("enter")
        await user.sees("Stage 1 of", "/ Menu")
        await user.press("/", "d")
        await user.sees("ox/xxo")
        assert len(user.app.screen_stack) == 2


async def test_choices_made_in_the_app_are_remembered():
    async with playing() as user:
        await user.press("e", "e", "o", "end", "enter", "T")
    stored = json.loads((paths.data_folder() / "preferences.json").read_text())
    assert stored == {
        "evaluation": "hidden",
        "side": "black",
        "opponent": "exact",
        "theme": "light",
    }


async def test_the_end_of_a_game_survives_a_spare_enter_and_is_counted_once():
    async with playing("oxx/xo", white="exact") as user:
        await play(user, "a2", "b1")
        await user.sees("Accuracy", "You 50% (1/2)", "Turning point: move 1", "a3 would")
        await user.press("enter", "enter")
        await user.sees("Game over", "Learn how to win")
        await user.press("u")
        await play(user, "b1")
        await user.sees("Game over")
        await user.press("escape", "enter")
        await user.sees("Game over")
        await user.press("escape", "g")
        await user.sees("lost", "White wins.")
        assert user.app.progress.games == {"exact": {False: 1}}
        user.app.go("record")
        await user.sees("exact", "0–1")


async def test_a_win_offers_a_stronger_opponent():
    async with playing("x", white="planner") as user:
        await user.press("enter")
        await user.sees("You win!", "1  Play exact, who knows more", "No turning point")
        await user.press("1")
        await user.sees("You  vs", "s lets exact start")


@pytest.mark.parametrize(
    ("steps", "stars"),
    [(":a2 :a1", "★★★"), ("t :a2 :a1", "★☆☆"), (":a2 u :a2 :a1", "★☆☆"), (":a1", "☆☆☆")],
)
async def test_stars(steps, stars):
    async with playing(action="stage(0)") as user:
        for step in steps.split():
            await user.until(lambda: not user.app.screen.match.thinking)
            await (user.take(step[1:]) if step[0] == ":" else user.press(step))
        await user.sees("Game over", stars)
        assert user.app.progress.stars["tip"] == stars.count("★")
        assert ("Next stage" in user.text) == ("★" in stars)


async def test_a_refused_hint_and_the_menu_cost_a_stage_nothing():
    async with playing(action="stage(0)") as user:
        match = user.app.screen.match
        match._min_move_seconds = 1000  # The reply waits for the step below.
        await user.press(":", "a", "2", "enter", "t")
        await user.sees("A hint is for your own turn.")
        match.pause()
        match.step()
        await user.sees("random took")
        await user.press("/", "e", "o", "a")
        await user.sees("The review opens when the game is over.")
        await play(user, "a1")
        await user.sees("A perfect game!")


async def test_a_new_opponent_after_a_game_starts_another():
    async with playing("x", first="white") as user:
        await user.sees("Game over")
        await user.press("escape", "s", "enter")
        await user.sees("Game over", "Accuracy")
        await user.press("o", "end", "enter")
        await user.sees("s lets exact start")


async def test_an_inaccuracy_costs_the_third_star_and_a_stage_shows_no_value(monkeypatch):
    monkeypatch.setitem(vars(STAGES[0]), "position", parse("ooo/x"))
    async with playing(action="stage(0)") as user:
        await user.sees("Take a")
        assert not user.app.screen.board._values
        await play(user, "a2", "a1")
        await user.sees("★★☆", "Play only best moves")
        await user.press("1")
        await user.sees("Stage 2 of")


async def test_a_rated_puzzle_goes_on_along_its_line_and_moves_the_rating():
    seed, puzzle = next((n, p) for n in range(99) if len((p := puzzle_near(1600, n)).line) == 3)
    async with playing(action=f"puzzles(1600, {seed})") as user:
        await user.sees("to move and win", "Your rating 1000")
        await play(user, puzzle.line[0])
        await user.sees("Right so far!", f"took {puzzle.line[1]}")
        assert not user.app.progress.rated
        await play(user, puzzle.line[2])
        await user.press("enter", "enter")
        await user.sees("Solved!", "(+")
        await user.press("n")
        await user.sees("to move and win")
        game = user.app.screen.match.game
        await play(user, wrong_move(game.position, game.to_move))
        await user.sees("Not that one.", "answers", "(-")


async def test_the_daily_puzzle_gives_a_line_to_share(monkeypatch):
    today = date(2027, 3, 10)
    monkeypatch.setattr("hackenbush.tui.app.date", Mock(today=lambda: today))
    puzzle = daily_puzzle(today)
    async with playing(action="daily") as user:
        await user.sees("to move and win")
        await play(user, wrong_move(puzzle.position, puzzle.player))
        await user.press("u")
        await play(user, *puzzle.line[::2])
        await user.press("enter", "y")
        assert user.app.clipboard == "Hackenbush 2027-03-10 ✗✓ · streak 1"


def test_the_cursor_opens_on_a_solution_no_more_and_no_less_than_by_chance():
    hits = chance = 0
    for puzzle in all_puzzles():
        moves = puzzle.position.moves(puzzle.player)
        hits += arbitrary_stone(moves) == puzzle.line[0]
        chance += 1 / len(moves)
    assert abs(hits - chance) < 3 * chance**0.5
