import re
import shutil

import pytest

from hackenbush.config import paths
from hackenbush.course.campaign import STAGES
from hackenbush.course.misses import TurningPoint
from hackenbush.course.puzzles import make_puzzle
from hackenbush.solver import TimedSolver, winning_moves
from tests.support.app import playing
from tests.support.records import let_days_pass, lose_a_game, miss_every, own_record


async def click_on_text(user, text):
    y, line = next((y, line) for y, line in enumerate(user.text.splitlines()) if text in line)
    await user.click(line.index(text), y)


async def lose(user):
    """Make the first losing move at every turn."""
    match = user.app.screen.match
    while not match.winner:
        position, player = match.game.position, match.game.to_move
        winning = winning_moves(position, player)
        await user.play(next(stone for stone in position.moves(player) if stone not in winning))
        await user.until(lambda: not match.thinking)


async def test_a_missed_puzzle_comes_back_until_it_is_learned():
    own_record().try_puzzle(1, 1, solved=False)
    endings = {1: "back in 3 days.", 3: "back in 7 days.", 7: "You have learned this one"}
    for days, ending in endings.items():
        let_days_pass(days)
        async with playing(action="missed") as user:
            await user.sees("1 due", "to move and win", "Level 1, puzzle 1")
            await user.take(make_puzzle(1, 1).solution.name)
            await user.sees("0 due", "Solved!", ending)
            await user.press("enter")
            await user.sees("None is due today" if days < 7 else "You have no misses to learn")
    assert own_record().score(1) == (0, 1)


async def test_with_none_due_they_can_be_practised_early_which_changes_nothing():
    lose_a_game()
    before = own_record().text()
    async with playing(action="missed") as user:
        await user.sees("None is due today. You have 1 to learn", "tomorrow.")
        await click_on_text(user, "Practise them now")
        await user.sees("to move and win", "This try does not count.", "Here you took a2")
        await user.take("c1")
        await user.sees("Solved!")
        await user.press("enter")
        await user.sees("None is due today.")
        await user.press("1")
        await user.sees("Your rating 1000")
    assert own_record().text() == before


async def test_a_lost_game_comes_back_and_any_winning_move_is_right(monkeypatch):
    async with playing("oxx/oxx/xo/xo", "exact") as user:
        await lose(user)
        await user.sees("Game over")
        await user.press("escape", "n")
        await user.until(lambda: user.app.progress.misses.waiting)
    shutil.rmtree(paths.games_folder())
    let_days_pass(1)
    async with playing("o", action="missed") as user:
        await user.sees("Black to move and win", "Here you took a2", "Any winning move will do.")
        monkeypatch.setattr(TimedSolver, "assess", pytest.fail)
        await user.take("d1")
        await user.sees("Right!", "d1 wins.", "Also winning: a3 b3 c1", "1 of 3")


async def test_a_resigned_rated_game_comes_back():
    async with playing(action="rated_game") as user:
        await user.sees("The start is a proved win.")
        game = user.app.screen.match.game
        await user.press("Q", "2")
        await user.until(lambda: user.app.progress.misses.waiting)
    (miss,) = own_record().misses.waiting.values()
    assert miss.source.puzzle().position.key == game.start.key


async def test_a_puzzle_that_is_played_out_is_not_missed_twice():
    async with playing(action="practice(1, 1)") as user:
        await user.sees("to move and win")
        await lose(user)
        await user.app.workers.wait_for_complete()
    assert list(own_record().misses.waiting) == ["level-1-1"]


async def test_a_lost_stage_comes_back():
    stage = STAGES[0]
    winning = winning_moves(stage.position, stage.player)
    async with playing(action="stage(0)") as user:
        await lose(user)
        await user.until(lambda: user.app.progress.misses.waiting)
        place = user.app.bookmarks.last_screens(pytest.fail)
    async with playing() as user:
        await user.app.action_reopen(*place)
        await user.sees("Game over")
    (miss,) = own_record().misses.waiting.values()
    assert miss.source.puzzle().solutions == winning
    assert own_record().text().count("turning_point") == 1


async def test_an_unproved_move_costs_nothing_and_a_hint_starts_the_miss_over():
    own_record().miss_turning_point(TurningPoint("oxx/oxx/xo/xo", "black", "a3", "b3 c1 d1", ""))
    let_days_pass(1)
    async with playing(action="missed") as user:
        await user.sees("Your game ended here", "to move and win")
        await user.take("c1")
        await user.sees("c1 is not proved to win or to lose.", "1 due")
        await user.press("t", "t")
        await user.sees("Hint: a3 wins.", "It comes back tomorrow.")
        await user.press("enter")
        await user.sees("Only a first try without help counts.", "0 of 3")


async def test_coming_back_to_a_failed_try_neither_repeats_nor_mends_it():
    lose_a_game()
    let_days_pass(1)
    async with playing(action="missed") as user:
        await user.sees("to move and win")
        await user.take("b2")
        await user.sees("Not that one.", "b2 loses against", "0 due")
        place = user.app.bookmarks.last_screens(pytest.fail)
    let_days_pass(1)
    async with playing() as user:
        await user.app.action_reopen(*place)
        await user.sees("b2 loses against")
        await user.press("u")
        await user.take("a3")
        await user.sees("Only a first try without help counts.", "1 due")
        await user.press("enter")
        await user.sees("Still due today: 1")
        await user.press("1")
        await user.sees("to move and win")
        await user.take("a3")
        await user.sees("Solved!", "1 of 3")
    assert own_record().text().count("retry") == 2


@pytest.mark.parametrize(("size", "last"), [((80, 24), "4 Today's"), ((80, 22), "3 Your misses")])
async def test_the_welcome_has_a_rated_game_however_much_else_is_waiting(size, last):
    own_record().try_rated("7", 1000, solved=False)
    let_days_pass(1)
    async with playing(action="stage(2)") as user:
        await user.press("t", "t")
    async with playing(size=size) as user:
        await user.sees("1 Back to stage 3", "2 Rated game", "3 Your misses", last, "All the rest")
        await user.press("2")
        await user.sees("counts as lost until")


async def test_the_welcome_and_the_menu_say_how_many_are_due():
    lose_a_game()
    own_record().try_rated("7", 1000, solved=False)
    let_days_pass(1)
    async with playing() as user:
        await user.sees("Your misses", "2 due")
        await user.press("/")
        assert re.search(r"Your misses +2 due", user.text)
        await user.press("escape", "2")
        await user.sees("to move and win", "2 due")


@pytest.mark.parametrize("by_click", [False, True])
async def test_the_record_offers_the_lesson_for_a_weakness(by_click):
    miss_every("trees")
    async with playing(action="record") as user:
        await user.sees("You are weakest in trees.", "Solved 0 of")
        await (click_on_text(user, "Lesson: ") if by_click else user.press("c"))
        await user.sees("Lesson ", "1/")
        assert user.app.screen.attempt.lesson.id == "trees"


async def test_without_evidence_the_record_names_no_weakness():
    async with playing(action="record") as user:
        await user.press("c")
        await user.sees("Your record", "0 due")
        assert "weakest" not in user.text
        assert "c Lesson" not in user.text
