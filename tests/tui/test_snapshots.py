import asyncio
from datetime import date
from unittest.mock import Mock

import pytest

from hackenbush import to_text
from hackenbush.config import paths
from hackenbush.play.live import Clock, Host, new_seat
from hackenbush.positions.winnable import winnable_grids
from hackenbush.rules import Player
from hackenbush.tui.app import LiveApp
from hackenbush.tui.guest import GuestApp
from tests.support.app import User, make_app
from tests.support.command import WINDOWS
from tests.support.estimates import FakeSolver, grid_game
from tests.support.records import (
    keep_rated_game,
    let_days_pass,
    lose_a_game,
    miss_every,
    play_for_a_month,
)
from tests.support.scenes import SCENES, Scene, add_files, hold_still
from tests.support.serving import catalog_with

USUAL = (80, 24)


@pytest.fixture
def looks_right(snap_compare, monkeypatch, tmp_path):
    def compare(name, size=USUAL, **ui):
        if name in ("saved_games", "bot_error", "log"):
            add_files(monkeypatch, tmp_path)
        scene = SCENES[name]
        return snap_compare(scene.make_app(**ui), terminal_size=size, run_before=scene.run)

    return compare


@pytest.mark.parametrize("name", SCENES)
def test_screen(looks_right, name):
    if WINDOWS and name == "saved_games":
        pytest.skip("the snapshot shows a path with /")
    assert looks_right(name)


@pytest.mark.parametrize(
    "name",
    [
        "start",
        "game",
        "opponents",
        "new_game",
        "help",
        "review",
        "lesson",
        "question",
        "puzzle",
        "editor",
        "menu",
        "campaign",
        "stage",
        "game_over",
        "record",
        "daily",
    ],
)
def test_in_chinese(looks_right, name):
    assert looks_right(name, language="zh")


@pytest.mark.parametrize("name", ["start", "picture", "new_game", "review", "lesson"])
def test_small(looks_right, name):
    assert looks_right(name, size=(60, 20))


@pytest.mark.parametrize("name", ["start", "lesson", "menu"])
def test_narrow(looks_right, name):
    assert looks_right(name, size=(40, 24))


@pytest.mark.parametrize(
    ("name", "language"),
    [("start", "zh"), ("game_over", "en"), ("question", "en"), ("new_game", "zh"), ("menu", "en")],
)
def test_upright_phone(looks_right, name, language):
    assert looks_right(name, size=(40, 35), touch=True, language=language)


@pytest.mark.parametrize("name", ["start", "stage"])
def test_phone_on_its_side(looks_right, name):
    assert looks_right(name, size=(71, 20), touch=True)


@pytest.mark.parametrize("name", ["game", "explain"])
def test_large(looks_right, name):
    assert looks_right(name, size=(200, 60))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("steps", "moves"), [("e t", 6), ("a home" + " j" * 11, 99)], ids=["game", "review"]
)
def test_estimates(snap_compare, monkeypatch, steps, moves, language):
    FakeSolver(monkeypatch)
    scene = Scene(steps, {"setup": grid_game(moves), "language": language})
    assert snap_compare(scene.make_app(), terminal_size=USUAL, run_before=scene.run)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("steps", "action"),
    [(":c1", "missed"), ("", "misses_to_come"), ("", "record")],
    ids=["solved", "to_come", "weakest"],
)
def test_misses(snap_compare, steps, action, language):
    lose_a_game()
    if action == "missed":
        let_days_pass(1)
    miss_every("trees")
    if action == "record":  # Its chart shows the dates.
        let_days_pass((date.today() - date(2026, 3, 1)).days)
    scene = Scene(steps, {"action": action, "language": language})
    assert snap_compare(scene.make_app(), terminal_size=USUAL, run_before=scene.run)


@pytest.mark.parametrize("name", ["game", "picture"])
def test_light_and_ascii(looks_right, name):
    assert looks_right(name, theme="light", ascii=True)


@pytest.mark.parametrize(("language", "size"), [("en", USUAL), ("zh", (40, 24))], ids=["en", "zh"])
def test_live_game(snap_compare, monkeypatch, language, size):
    listener = Mock(invitation="192.168.1.20:40213/7k2m9xq4c8vd1fhz3tb60wre5ngy")
    listener.serve = lambda answer: asyncio.Event().wait()
    usual = make_app("house", language=language)
    seat = new_seat("code", usual._setup.game, "house", Player.BLACK, Clock.parse("5+3"))
    host = Host(seat, listener, paths.games_folder())
    asyncio.run(host.open())
    monkeypatch.delattr(LiveApp, "run_async")  # It would not return the screenshot.
    app = LiveApp(usual.settings, usual._setup, session=host)

    async def at_rest(pilot):
        await User(pilot).sees("5:00")

    assert snap_compare(app, terminal_size=size, run_before=at_rest)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("steps", "ends_on"),
    [("", ""), (":a3", "F"), (":a3 F", "(4/4)  ○ climber 100% (3/3)")],
    ids=["grids", "counting", "over"],
)
def test_rated_game(snap_compare, steps, ends_on, language):
    if steps:
        keep_rated_game()
    else:
        keep_rated_game(to_text(winnable_grids(66, 2, Player.BLACK)), "neural", 1630)
    scene = Scene(steps, {"action": "rated_game", "language": language}, ends_on)
    assert snap_compare(scene.make_app(), terminal_size=USUAL, run_before=scene.run)


@pytest.mark.parametrize(("language", "size"), [("en", USUAL), ("zh", (40, 30))], ids=["en", "zh"])
def test_rating_chart(snap_compare, language, size):
    play_for_a_month()
    scene = Scene("", {"action": "record", "language": language})
    assert snap_compare(scene.make_app(), terminal_size=size, run_before=scene.run)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "steps",
    ["/", "ctrl+p f r i e n d enter", "ctrl+p f r i e n d enter end enter"],
    ids=["menu", "clock", "waiting"],
)
def test_a_visitor_invites_a_friend(snap_compare, steps, language):
    usual = make_app(language=language)
    app = GuestApp(usual.settings, usual._setup, catalog_with())

    async def run(pilot):
        await Scene("").run(pilot)
        user = User(pilot)
        await user.press(*steps.split())
        await hold_still(user)

    assert snap_compare(app, terminal_size=USUAL, run_before=run)
