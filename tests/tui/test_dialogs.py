"""Lists and choices, deleting saved games, saving a position, and copying text."""

import os

from hackenbush import parse
from hackenbush.config import paths
from hackenbush.play.storage import saved_games
from hackenbush.positions.notation import to_text
from tests.support.app import playing
from tests.support.scenes import FORMAT_1


def save_games(*names):
    paths.games_folder().mkdir(parents=True)
    for age, name in enumerate(names):
        path = paths.games_folder() / f"{name}.json"
        path.write_bytes(FORMAT_1.read_bytes())
        os.utime(path, (0, 1000 - age))


def saved_names():
    return "".join(path.stem for _when, path in saved_games(paths.games_folder()))


async def test_paging_never_stops_on_a_heading():
    async with playing() as user:
        await user.press("/", "down", "pageup", "enter")
        await user.sees("Campaign ·")


async def test_a_click_chooses_a_side():
    async with playing() as user:
        await user.press("n")
        lines = user.text.split("\n")
        y = next(y for y, line in enumerate(lines) if "You play" in line)
        await user.click(lines[y].index("Both"), y)
        await user.press("enter")
        assert len(user.match.people) == 2


async def test_saved_games_are_deleted_and_brought_back_even_after_the_list_was_closed():
    save_games(*"abc")
    async with playing(size=(140, 24)) as user:
        await user.press("g", "down", "d")
        assert saved_names() == "ac"
        await user.sees("c.json", "d Delete  u Bring back")
        await user.press("delete", "d", "d")
        await user.sees("There are none yet")
        await user.press("escape", "g", "u", "u")
        assert saved_names() == "ac"
        await user.press("u")
        await user.sees("b.json")
        await user.press("u")
        await user.sees("No deleted game is left")
        assert saved_names() == "abc"


async def test_a_saved_game_opens_though_the_keys_come_before_its_line():
    save_games("a")
    async with playing() as user:
        await user.press("g", "enter")
        assert user.moves


async def test_a_double_enter_replaces_no_file(desk):
    (desk / "position.txt").write_text("mine")
    async with playing("ox") as user:
        await user.press("d", "ctrl+s", "enter", "enter")
        await user.sees("That file exists")
        assert (desk / "position.txt").read_text() == "mine"
        await user.press("enter")
        assert (desk / "position.txt").read_text() == "ox\n"


async def test_copying_claims_nothing_and_shows_the_text_on_a_line_of_its_own():
    async with playing("oxx/xo") as user:
        await user.press("y")
        await user.sees("asked to copy", "select the text with the mouse")
        assert "Copied" not in user.text
        assert "○●●/●○" in [line.rstrip() for line in user.text.split("\n")]
        assert user.app.clipboard == "○●●/●○"


async def test_the_copy_screen_names_the_key_that_closes_it_even_after_saving(desk):
    async with playing("ox") as user:
        await user.press("y", "ctrl+s", "enter")
        await user.sees("Saved.", "Press esc to close.")
        await user.press("escape")
        await user.sees("Evaluation")


async def test_a_picture_with_more_lines_than_the_screen_can_be_selected_whole():
    async with playing("house") as user:
        await user.press("y")
        await user.sees("select the text with the mouse")
        selected = "\n".join(user.text.split("\n")[5:-2])
        assert to_text(parse(selected)) == user.app.clipboard


async def test_a_text_that_is_too_large_to_select_can_be_saved(desk):
    async with playing("ox" * 50) as user:
        await user.press("y")
        await user.sees("too large to select", "○…")
        await user.press("ctrl+s", "enter")
        await user.sees("Saved.")
        assert parse((desk / "position.txt").read_text("utf-8")) == parse("ox" * 50)
