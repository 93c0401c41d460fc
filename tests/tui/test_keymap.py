"""The config's keys on every screen, keys that are typed ahead, and double keys and clicks."""

import pytest
from textual.events import Paste

from hackenbush.config.file import settings_from
from hackenbush.config.settings import LADDER
from tests.support.app import PATIENCE, playing


def keys(text):
    return settings_from(f"[keys]\n{text}".encode())


async def test_keys_can_be_remapped_and_unbound():
    settings = keys('take = "x"\nundo = "ctrl+z"\nquit = ""')
    async with playing(white="human", settings=settings) as user:
        await user.press("enter", "q", "x", "u")
        assert user.moves == ["d3"]
        await user.sees("x Take", "ctrl+z Undo")
        await user.press("ctrl+z")
        assert user.moves == []


async def test_a_users_key_comes_before_a_dialogs_own_which_moves_to_a_function_key():
    async with playing(settings=keys('down = "e"\ntake = "z"')) as user:
        await user.press("o")
        await user.sees("f2 Options", "Never loses")
        await user.press(*"e" * (LADDER.index("exact") - LADDER.index("greedy")), "z")
        await user.sees("○ exact")
        await user.press("o", "f2")
        await user.sees("Options of exact")


async def test_the_new_game_and_game_over_dialogs_follow_the_keys():
    settings = keys('down = "s"\nleft = "a"\nright = "d"\nup = "w"\nnew_game = "N"')
    async with playing("empty", settings=settings) as user:
        await user.sees("Game over", "N  New game")
        await user.press("N", "tab", "a", "s", "d", "d", "a")
        await user.sees("You play    [○ White]", "First move  [○ White]")


async def test_the_editor_names_the_keys_that_are_left_to_it():
    async with playing("ox", settings=keys('down = "e"\nright = "d"\neditor = "D"')) as user:
        await user.press("D", "tab", "e", "d")
        await user.sees("Stones: 2", "o x f2: grow", "recolour. delete:")
        await user.press("f2")
        await user.sees("Stones: 3")


async def test_keys_typed_ahead_keep_their_order_across_screens_and_fields():
    async with playing(white="human") as user:
        await user.press(
            *("n", *["down"] * 7, *"lrx", "backspace", *"r/rl", "enter"),
            *(":", *"a9", "backspace", "3", "enter"),
            *("ctrl+p", *"undo", "enter"),
            *("d", "/", "o", "ctrl+g", ":", *"b1", "enter"),
        )
        assert (user.match.game.start.key, user.moves) == ("o/oxx/xo", ["b1"])


@pytest.mark.parametrize("width", [40, 80])
async def test_the_footer_keeps_help_and_quit_and_takes_clicks(width):
    async with playing(size=(width, 24)) as user:
        await user.sees("/ Menu  ? Help  q Quit")
        await user.pilot.click(offset=(user.text.split("\n")[-1].index("Help"), 23))
        await user.sees("Rules")


async def test_the_full_width_keys_of_a_chinese_keyboard():
    async with playing(white="human") as user:
        await user.press("：", "ｄ", "３", "enter", "ｕ", "ｒ", "？")
        await user.sees("Rules")
        assert user.moves == ["d3"]


async def test_the_move_prompt_takes_a_paste():
    async with playing(white="human") as user:
        await user.press(":")
        user.app.post_message(Paste(" D3\n"))
        await user.press("enter")
        assert user.moves == ["d3"]


async def test_the_move_prompt_ends_with_its_game():
    async with playing(white="human") as user:
        await user.press(":")
        await user.sees("Type a stone's name")
        user.app.screen.action_rematch()
        await user.press("j", "enter")
        assert user.moves == ["e1"]
        assert "Type a stone's name" not in user.text


@pytest.fixture
def patient_guard(monkeypatch):
    """However slow the machine, a test's second click comes soon after its first."""
    monkeypatch.setattr("hackenbush.tui.keymap._REPEAT_SECONDS", PATIENCE)


@pytest.mark.parametrize("key", ["enter", "z"])
async def test_a_double_key_in_the_menu_spends_no_try_at_a_rated_puzzle(key):
    async with playing(settings=keys(f'take = "{key}"')) as user:
        await user.press("/", "down", "down", key, key)
        await user.sees("Your rating")
        assert user.app.screen.match.game.ply == 0
        assert not user.app.progress.rated
        await user.press(key)
        assert user.app.progress.rated or user.app.screen.match.game.ply


async def test_a_double_enter_that_closes_a_dialog_takes_no_stone_but_other_keys_run_ahead():
    async with playing(white="human") as user:
        await user.press("n", "enter", "enter")
        assert user.moves == []
        await user.press("n", "enter", "j", "enter", "enter")
        assert (user.moves[0], len(user.moves)) == ("e1", 2)
        await user.press("o", "?", "escape", "escape", "u", "u")
        assert user.moves == []


async def test_a_double_click_in_a_dialog_takes_no_stone_beneath_it(patient_guard):
    async with playing(white="human") as user:
        place = user.place_of("b4")
        await user.press("o")
        await user.click(*place, times=2)
        assert "Who plays?" not in user.text
        assert user.moves == []
        await user.click(*place)
        assert user.moves[0] == "b4"
