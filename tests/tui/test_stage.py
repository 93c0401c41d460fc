import pytest

from hackenbush import parse
from hackenbush.config import paths
from hackenbush.course.campaign import STAGES
from hackenbush.i18n import LANGUAGES
from hackenbush.tui.text import styled, wrapped
from tests.support.app import playing


async def test_help_and_undo_cost_two_stars_and_help_says_so_first():
    async with playing(action="stage(0)") as user:
        await user.sees("★★ with no hint, Explain")
        await user.press("x")
        await user.sees("With help, a win earns only one star. Press x again", "★★★ with")
        await user.press("t", "t")
        await user.sees("Hint: try a2.")
        assert "★★" not in user.text
        await user.play("a2", "a1")
        await user.sees("★☆☆", "no hint, Explain or undo", "Next stage")

        await user.press("n")
        await user.sees("★★★ with")
        await user.play("a2")
        await user.press("u")
        await user.play("a2", "a1")
        await user.sees("★☆☆")
        assert user.app.progress.stars["tip"] == 1


async def test_a_refused_hint_and_the_menu_cost_a_stage_nothing():
    async with playing(action="stage(0)") as user:
        match = user.app.screen.match
        match._min_move_seconds = 1000  # The reply waits for the step below.
        await user.press(":", "a", "2", "enter", "t")
        await user.sees("A hint is for your own turn.")
        match.pause()
        match.step()
        await user.sees("random took")
        await user.press("t")
        await user.sees("only one star")
        await user.press("/", "e", "o", "a")
        await user.sees("The review opens when the game is over.")
        await user.play("a1")
        await user.sees("★★★  A perfect game!")
        assert user.app.progress.stars["tip"] == 3


async def test_the_result_leaves_the_warning_that_it_could_not_be_saved(monkeypatch):
    monkeypatch.setattr("hackenbush.tui.base_app._URGENT_SECONDS", 1000)
    async with playing(action="stage(0)") as user:
        await user.play("a2")
        paths.progress_file().mkdir(parents=True)
        await user.play("a1")
        await user.sees("A perfect game!", "Cannot save to")


async def test_a_result_waits_while_another_screen_is_on_top():
    async with playing(action="stage(0)") as user:
        await user.play("a2")
        await user.sees("random took")
        screen = user.app.screen
        screen.choose(screen.match.game.position.stone("a1"))
        await screen.action_explain()
        await user.until(lambda: user.app.progress.stars["tip"] == 3)
        await user.sees("No stone is left.")
        await user.press("escape")
        await user.sees("★★★  A perfect game!")


async def test_an_inaccuracy_costs_the_third_star_and_a_stage_shows_no_value(monkeypatch):
    monkeypatch.setitem(vars(STAGES[0]), "position", parse("ooo/x"))
    async with playing(action="stage(0)") as user:
        await user.sees("Take a")
        assert not user.app.screen.board._values
        await user.play("a2", "a1")
        await user.sees("★★☆", "Play only best moves")
        await user.press("1")
        await user.sees("Stage 2 of")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_longest_text_fits(language):
    def lines(index):
        paragraphs = STAGES[index].idea[language].split("\n")
        return sum(len(wrapped(styled(paragraph or " "), 26)) for paragraph in paragraphs)

    longest = max(range(len(STAGES)), key=lines)
    async with playing(action=f"stage({longest})", language=language) as user:
        await user.sees("★★★")
        assert user.app.screen.panel.max_scroll_y == 0
