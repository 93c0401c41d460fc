import re

import pytest

from hackenbush import Color, parse, to_text
from tests.support import oracle
from tests.support.app import playing
from tests.support.graphs import HARD


async def click_on_path(user, text):
    await user.pilot.click(offset=(user.text.splitlines()[0].index(text), 0))


async def test_keys_step_into_either_sides_moves_and_back():
    async with playing("oxxo/ee") as user:
        await user.press("x")
        await user.sees("✓ wins for whoever", "*2. White wins", "If ")
        await user.take("a4")
        await user.sees("start › ○ a4 leaves 1/4*2", "Depth 1", "○●● = 1 − 1/2 − 1/4", "1/2*2")
        await user.take("b2")
        await user.point_at("b1")
        await user.sees("start › ○ a4 › ● b2", "If White takes b1, that leaves 1/4 and wins.")
        await user.press("u")
        await user.sees("Depth 1", "If Black takes b2, that leaves 1/4* and loses.")
        await user.press("enter", "backspace", "enter", "home", "u")
        await user.sees("✓ wins for whoever", "This is where you started.")
        await user.press("enter", "escape")
        assert (user.moves, len(user.app.screen_stack)) == ([], 1)


async def test_the_winner_and_the_count_that_shows_it_come_first():
    async with playing(":Goxoxo:G/x") as user:
        await user.press("x")
        await user.point_at("a1")
        await user.sees("White wins, whoever starts.", "move: after a3, White is sure of")
        assert user.text.index("White wins") < user.text.index("Best for White")


async def test_the_mouse_steps_in_to_the_end_and_back_along_the_path():
    async with playing("oxo") as user:
        await user.press("x")
        for name in ("a3", "a2", "a1"):
            await user.click_on(name)
        await user.sees("start › ○ a3 › ● a2 › ○ a1", "No stone is left.")
        await click_on_path(user, "a3")
        await user.sees("Depth 1", "If Black takes a2, that leaves 1 and loses.")
        await click_on_path(user, "Explain")
        await user.sees("If White takes a3, that leaves 1/2 and wins.")


@pytest.mark.slow
async def test_a_long_path_keeps_its_start_and_its_end_in_view(monkeypatch):
    monkeypatch.setattr("hackenbush.analysis.exploration._KEPT_LEVELS", 3)
    async with playing("o" * 14, white="human", first="white") as user:
        await user.press("x")
        await user.point_at("a14")
        await user.press(*["enter"] * 13)
        await user.sees("Depth 13", "start › … › ○ a", "○ a3 › ○ a2")
        hidden = int(re.search(r"… › ○ a(\d+)", user.text)[1]) + 1
        await click_on_path(user, "…")
        await user.sees(f"Depth {15 - hidden}", f"All parts: {hidden - 1}.")


@pytest.mark.slow
async def test_a_step_does_not_wait_for_the_position_that_it_leaves(monkeypatch):
    monkeypatch.setattr("hackenbush.analysis.exploration._SECONDS", 600)
    async with playing(to_text(oracle.on_a_stone(Color.WHITE, parse(HARD)))) as user:
        await user.press("x")
        await user.sees("Solving…")
        await user.take("a1")
        await user.sees("No stone is left.")


@pytest.mark.slow
async def test_the_text_follows_a_change_of_colours():
    async with playing("o:Ax:A") as user:
        await user.press("x")
        await user.sees("Best for White", "If ")
        await user.app.run_action("colors")
        await user.sees("Best for Blue", "Blue wins, whoever starts")


async def test_explain_follows_the_cursor_and_marks_every_stone():
    async with playing("oxxo/xo") as user:
        await user.press("x")
        await user.sees("○●●○ = 1 − 1/2 − 1/4 + 1/8 = 3/8", "0✓", "-1/4", "Black wins, whoever")
        await user.press("j")
        await user.sees("●○ = −1 + 1/2 = -1/2", "If White takes b2, that leaves -5/8 and loses.")


async def test_explain_writes_ups_as_arrows_throughout():
    async with playing("eo") as user:
        await user.press("x")
        await user.sees("= ↑*", "All parts: ↑*")
        assert "^" not in user.text
