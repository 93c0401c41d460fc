"""The installed hackenbush-tui.exe, used as on a Windows computer that has had no setting up."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from subprocess import CREATE_NO_WINDOW, PIPE

import pytest
from aiohttp import ClientSession, CookieJar

from tests.support.serving import Tab
from tests.support.workers import wait_for

PROGRAM = Path(sys.executable).with_name("hackenbush-tui.exe")
CHECKOUT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A user's folder whose name has a space, and letters that the code page lacks."""
    folder = tmp_path / "张 伟"
    folder.mkdir()
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
    monkeypatch.delenv("PYTHONUTF8", raising=False)
    monkeypatch.chdir(folder)
    return folder


def run(*words):
    done = subprocess.run([PROGRAM, *map(str, words)], input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def open_app(*flags, keys):
    """Start the app in a hidden console, and have Textual press the keys."""
    environment = os.environ | {"TEXTUAL_PRESS": keys}
    return subprocess.Popen([PROGRAM, *flags], env=environment, creationflags=CREATE_NO_WINDOW)


def test_a_pipe_gets_ascii_for_stones():
    assert run("solve", "○●●/●○").split()[:4] == ["Position", "oxx/xo", "Value", "-1/4"]


def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen([PROGRAM, "solve", "ox" * 999, "--moves"], stdout=PIPE, stderr=PIPE) as p:
        p.stdout.readline()
        p.stdout.close()
        assert (p.stderr.read(), p.wait()) == (b"", 141)


def test_a_plugin_is_installed_and_moves():
    run("config", "init")
    assert "--white timid" in run("plugins", "install", CHECKOUT / "plugins/examples/timid.py")
    assert run("move", "ox/x", "--strategy", "timid", "--player", "white").split()[0] == "a1"


def test_a_game_is_played_saved_and_recorded(home):
    record = home / "hackenbush/progress.jsonl"
    with open_app("--position", "oo/x", "--white", "exact", keys="colon,b,1,enter") as app:
        try:
            wait_for(lambda: record.exists() and record.read_bytes(), seconds=60)
        finally:
            app.kill()
    (game,) = home.glob("hackenbush/games/*.json")
    assert [move["by"] for move in json.loads(game.read_bytes())["moves"]] == ["human", "exact"]
    assert open_app("--resume", "--lang", "zh", keys="escape,q").wait(60) == 0

    # PowerShell leaves the * to the program.
    run("progress", "--export", "李")
    (row,) = csv.DictReader(run("progress", "*.jsonl", "--csv").splitlines())
    assert (row["\ufeffname"], row["losses"]) == ("李", "1")


def test_a_contest_is_resumed(home):
    contest = "arena", "greedy", "random", "--position", "ox/x", "--games", 4, "--jobs", 1
    flags = "--no-learning", "--save", "games", "--json"
    whole = json.loads(run(*contest, *flags))
    max(home.glob("games/[0-9]*.json")).unlink()
    assert json.loads(run(*contest, *flags, "--resume"))["standings"] == whole["standings"]


def test_a_worksheet_is_utf8_with_plain_line_ends(home):
    (home / "set.txt").write_text("○●/●\n", encoding="utf-16")  # As Windows PowerShell's > writes.
    for name in ("sheet.tex", "sheet.html"):
        run("worksheet", "--file", "set.txt", "--title", "Café", "-o", name)
        data = (home / name).read_bytes()
        assert ("Café".encode() in data, b"\r" in data) == (True, False)


async def test_a_visitor_plays_on_the_server():
    with subprocess.Popen([PROGRAM, "serve", "--port", "0"], stdout=PIPE) as server:
        try:
            link = server.stdout.readline().decode().strip()
            async with ClientSession(cookie_jar=CookieJar(unsafe=True)) as browser:
                page = await browser.get(link)
                assert "Loading…" in await page.text()
                tab = Tab(await browser.ws_connect(f"{link}socket", origin=str(page.url.origin())))
                await tab.type(":a9\r")
                await tab.sees("greedy took")
        finally:
            server.kill()
