"""What a guest can and cannot do in the app."""

import errno
from contextlib import asynccontextmanager

import pytest

from hackenbush.config import Settings, UiSettings, paths
from hackenbush.config.settings import Preset
from hackenbush.course.progress import Progress
from hackenbush.play import MatchSetup
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Game, Player
from hackenbush.tui.guest import GuestApp
from tests.support.app import User, playing
from tests.support.serving import catalog_with

READER = """
from dataclasses import dataclass
from hackenbush import Strategy, hookimpl

class Reader(Strategy):
    "Plays from a book."
    name = "reader"

    @dataclass
    class Options:
        book: str = ""

    def choose(self, turn):
        open(self.options.book)

@hookimpl
def hackenbush_strategies():
    return [Reader]
"""


@pytest.fixture
def told(monkeypatch):
    """The messages that the app sends to its server."""
    messages = []

    def tell(_app, _kind, /, **facts):
        if facts.get("kind") != "opened":
            messages.append(facts.get("content", facts))

    monkeypatch.setattr(GuestApp, "tell_server", tell)
    return messages


@asynccontextmanager
async def visiting(white="human", **settings):
    settings = Settings(ui=UiSettings(animation=False, language="en"), **settings)
    setup = MatchSetup(Game(look_up("oxx/xo").position, Player.BLACK), white, "human")
    app = GuestApp(settings, setup, catalog_with(*settings.plugins))
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        await pilot.pause()
        yield User(pilot)


async def test_the_owners_commands_are_neither_offered_nor_run():
    async with visiting() as user:
        game = user.app.screen
        await user.press("L", "f5")
        assert [await user.app.run_on(game, a) for a in ("log", "reload", "suspend")] == [False] * 3
        assert user.app.screen is game
        assert "reloaded" not in user.text
        await user.press("ctrl+p", *"pl")
        await user.sees("Explain the value")
        assert "lugin" not in user.text


async def test_a_plugins_folder_options_and_faults_reach_only_the_server(tmp_path, told):
    (tmp_path / "reader.py").write_text(READER)
    (tmp_path / "broken.py").write_text("1 / 0")
    presets = Settings().presets | {"reader": Preset("reader", options={"book": "private/book"})}
    async with visiting("reader", plugins=(tmp_path,), presets=presets) as user:
        await user.press("enter")
        await user.sees("The AI did not move", "reader could not make a move.")
        seen = user.text
        await user.press("o", "e")
        await user.sees("Who plays?", "reader · reader.py")
        seen += user.text
    hidden = ("private", "Error", "line", "broken", "Options", "Reload", "Plugin log")
    assert [word for word in hidden if word in seen] == []
    assert "private/book" in told[0]["text"]


async def test_the_apps_own_errors_reach_only_the_server(told, logged_errors, monkeypatch):
    monkeypatch.setattr("hackenbush.tui.screens.board_screen.to_text", lambda _: {}["private"])
    async with visiting() as user:
        await user.press("y")
        await user.sees("an error of its own")
        user.app.warn_unsaved(OSError(errno.EROFS, "Read-only", "private"))
        await user.sees("cannot save just now")
        assert "private" not in user.text
    assert ["private" in message["text"] for message in told] == [True, True]
    assert logged_errors.take() == [KeyError]


async def test_copying_shares_a_link_to_the_position_on_show(told):
    async with visiting() as user:
        await user.take("a3")
        await user.press("y")
    assert (told[-1]["link"], told[-1]["text"]) == ("position=ox/xo&first=white", "○●/●○")


async def test_an_ai_that_was_ended_under_another_board_plays_on():
    async with visiting(white="greedy") as user:
        await user.take("a3")
        await user.sees("greedy took")
        await user.press("d")
        await user.sees("Notation")
        await user.press("escape", "u")
        await user.take("a2")
        await user.until(lambda: user.app.screen_stack[0].match.game.ply == 2)


async def test_saving_is_a_download(told, desk):
    async with visiting() as user:
        await user.press("d", "ctrl+s")
        await user.sees("downloading position.txt")
        await user.press("ctrl+c")
        user.app.go("record")
        await user.sees("d Download")
        await user.press("d")
        await user.sees("no record to download yet")
        user.app.progress.finish_lesson("rows")
        await user.press("d", "enter")
        await user.sees("Type your name first.")
        await user.press(*"../李", "enter")
    position, record = told
    assert look_up(position["text"]).position == look_up("oxx/xo").position
    assert record == {"name": "-李.jsonl", "text": paths.progress_file().read_text()}
    assert list(desk.iterdir()) == []


async def test_the_download_has_what_the_server_could_not_save(told, tmp_path):
    paths.progress_file().mkdir(parents=True)
    async with visiting() as user:
        user.app.progress.finish_lesson("rows")
        await user.sees("cannot save just now")
        user.app.go("record")
        await user.sees("d Download")
        await user.press("d", *"Ada", "enter")
    handed_in = Progress(tmp_path / "Ada.jsonl", pytest.fail, told[-1]["text"].encode())
    assert list(handed_in.lessons) == ["rows"]


async def test_the_warning_of_a_limit_outlasts_the_dialog_that_it_explains(monkeypatch):
    monkeypatch.setattr("hackenbush.tui.base_app._URGENT_SECONDS", 1000)
    async with visiting() as user:
        user.app.warn_urgently("Too much memory.")
        await user.press("?")
        await user.sees("Rules", "Too much memory.")


async def test_in_a_terminal_the_record_offers_no_download():
    async with playing(action="record") as user:
        await user.sees("Puzzle rating", "Close")
        assert "Download" not in user.text
