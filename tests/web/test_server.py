"""Who gets in, what each visitor keeps, and what happens at the limits."""

import asyncio
import os
import re
import shutil
import ssl
import sys
import sysconfig
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import hackenbush
from hackenbush.config import GameSettings, paths
from hackenbush.tui.dialogs.menu import COMMANDS, MENU
from tests.support.command import not_on_windows, spawn
from tests.support.estimates import lattice, unsolved_grid
from tests.support.serving import PATIENCE, SECRET, plain, serving, write_certificates
from tests.support.workers import is_running

pytestmark = pytest.mark.external

CTRL_P, CTRL_Q, PASTE = "\x10", "\x11", "\x1b[200~{}\x1b[201~"

HOG = """
from hackenbush import Strategy, hookimpl

class Hog(Strategy):
    name = "hog"

    def choose(self, turn):
        memory = b"x" * {megabytes} * 2**20
        while True:
            pass

@hookimpl
def hackenbush_strategies():
    return [Hog]
"""


def hog(folder, megabytes):
    """The arguments for a server whose first move is by a bot that never answers."""
    (folder / "hog.py").write_text(HOG.format(megabytes=megabytes))
    return GameSettings(white="hog", first="white", seconds_per_move=600), (folder,)


def descendants():
    import psutil

    return [child for child in psutil.Process().children(recursive=True) if is_running(child.pid)]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


async def test_without_the_secret_or_from_another_site_there_is_nothing():
    from aiohttp import WSServerHandshakeError

    async with serving(url="https://school.example:443/games") as site:
        for start in ("", "/" + SECRET[:-1], f"/{SECRET}x", "/密"):
            for path in ("/", "/socket", "/static/page.js", "/terminal/js/textual.js"):
                response = await site.client.get(start + path)
                assert (response.status, response.cookies) == (404, {})
        for start in (SECRET, SECRET.upper(), f"{SECRET.upper()}/"):
            assert (await site.client.get(f"/{start}")).url.path == f"/{SECRET}/"
        for origin in ("http://other.example", "http://127.0.0.1:1", "null", "", "http://["):
            with pytest.raises(WSServerHandshakeError, match="403"):
                await site.open(Origin=origin)
        through_proxy = await site.open(cookie="", Origin="https://school.example")
        assert "allow this page a cookie" in await through_proxy.gets("end")


async def test_the_page_speaks_the_browsers_language_and_keeps_its_cookie():
    async with serving() as site:
        first = await site.client.get(f"/{SECRET}", headers={"Accept-Language": "de,zh-CN;q=0.8"})
        assert "打开游戏" in await first.text()
        (cookie,) = first.cookies.values()
        again = await site.client.get(f"/{SECRET}/", cookies={cookie.key: cookie.value})
        assert "Open the game" in await again.text()
        assert again.cookies[cookie.key].value == cookie.value


@pytest.mark.parametrize(
    ("url", "path", "secure"),
    [
        ("", "/", ""),
        ("http://school.example", "/", ""),
        ("HTTPS://school.example/games/hackenbush", "/games/hackenbush", True),
        ("https://school.example/棋", "/%E6%A3%8B", True),
    ],
)
async def test_the_cookie_fits_the_public_address_and_keeps_its_value(url, path, secure):
    ours, another_servers = "a" * 32, "b" * 32
    both = f"hackenbush-visitor={ours}; hackenbush-visitor={another_servers}"
    async with serving(url=url) as site:
        (cookie,) = (
            await site.client.get(f"/{SECRET}/", headers={"Cookie": both})
        ).cookies.values()
    assert (cookie.value, cookie["path"], cookie["secure"]) == (ours, path, secure)


async def test_with_a_certificate_it_serves_https(tmp_path):
    import aiohttp

    write_certificates(tmp_path)
    files = ("--cert", tmp_path / "cert.pem", "--key", tmp_path / "key.pem")
    trust = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    with spawn("serve", "--port", 0, *files, text=True) as process:
        try:
            link = process.stdout.readline().strip()
            assert link.startswith("https://127.0.0.1:")
            async with aiohttp.ClientSession() as session, session.get(link, ssl=trust) as page:
                assert page.cookies["hackenbush-visitor"]["secure"]
        finally:
            process.kill()


async def test_today_is_the_visitors_own():
    async with serving() as site:
        # These two never have the same date.
        for zone, hours in (("Pacific/Kiritimati", 14), ("../no/such/zone", -12)):
            tab = await site.open(str(hours), query=f"?zone={zone}&east={hours * 60}")
            await tab.type(f"{CTRL_P}daily\r")
            today = (datetime.now(UTC) + timedelta(hours=hours)).date()
            await tab.sees(f"Daily puzzle {today}")


async def test_each_browser_has_its_own_game_which_outlasts_the_server():
    async with serving() as site:
        ada = await site.open("../ada")
        await ada.sees("New here?", "Menu")
        await ada.type(":a9\r")
        await ada.sees("greedy took")
        await ada.type("g")
        await ada.sees("unfinished", ".json")
        assert "visitors" not in plain(ada.output)
    async with serving() as site:
        ada, bob = await site.open("../ada"), await site.open("bob", **{"Accept-Language": "zh"})
        await ada.sees("greedy took")
        await bob.type("g")
        await bob.sees("还没有棋谱")
        await bob.type(CTRL_Q)
        assert await bob.gets("end") == "你的棋谱和战绩都已保存。"
    (kept,) = paths.data_folder().glob("*/*")
    assert {file.name for file in kept.iterdir()} == {"bookmarks", "games"}


async def test_all_of_the_menu_works_within_a_guests_confinement(capsys):
    async with serving() as site:
        tab = await site.open()
        await tab.type(":a9\r")
        await tab.sees("greedy took")
        for command in (command for _heading, commands in MENU for command in commands):
            tab.output = b""
            await tab.type(CTRL_P)
            await tab.sees("Type to search")
            for keys in (PASTE.format(COMMANDS[command]), "\r", "\x1b"):
                await tab.type(keys)
        await tab.type("q")
        assert await tab.gets("end") == "Your games and your record are kept."
    assert capsys.readouterr() == ("", "")


async def test_places_are_limited_and_a_second_tab_takes_over_the_first():
    async with serving(visitors=1) as site:
        first = await site.open("ada")
        await first.sees("classic")
        assert "places are taken" in await (await site.open("bob")).gets("end")
        second = await site.open("ada")
        assert await first.gets("end") == "The game has moved to another tab."
        await second.sees("classic")


async def test_a_full_server_refuses_only_new_browsers(capsys):
    async with serving(browsers=1, disk_megabytes=0.001) as site:
        ada = await site.open("ada")
        await ada.type(":a9\r")
        await ada.sees("no room to save more", "greedy took")
        assert "no room for new visitors" in await (await site.open("bob")).gets("end")
        await (await site.open("ada")).sees("You took a9")
    assert "To make room" in capsys.readouterr().err


async def test_bad_messages_disturb_nothing():
    async with serving(paste_characters=50, columns=100) as site:
        tab = await site.open(query="?width=99999999&height=x")
        for text in ("", "[" * 9999, "7", '["stdin"]', '["stdin", ""]', '["resize", {}]'):
            await tab.socket.send_str(text)
        await tab.socket.send_json(["resize", {"width": 10**9, "height": 30}])
        await tab.type("\x1b[48;30;300;0;0t")  # A terminal's own way to give its size.
        await tab.type("\ud800")  # It arrives as a question mark.
        await tab.sees("Rules")
        await tab.type("q" * 51)
        await tab.sees("paste up to 50 characters")
        assert max(map(int, re.findall(rb"\x1b\[\d+;(\d+)H", tab.output))) <= 100


@not_on_windows("wine reports a paused process as running")
async def test_a_busy_worker_is_paused_and_a_closed_tab_leaves_no_process(tmp_path):
    before = set(descendants())
    async with serving(*hog(tmp_path, 0), cpu_seconds=0, core_share=0.01) as site:
        tab = await site.open()
        await tab.sees("slowed down")
        processes = set(descendants()) - before
        await until(lambda: "stopped" in [process.status() for process in processes])
        await tab.type("?")
        await tab.sees("Rules")
        await tab.socket.close()
        await until(lambda: not any(is_running(process.pid) for process in processes))


async def test_a_hard_position_gets_an_estimate_from_workers_with_small_tables():
    before = set(descendants())
    game = GameSettings(position=hackenbush.to_text(unsolved_grid()), white="human")
    async with serving(game, table_entries=1234) as site:
        tab = await site.open()
        await tab.sees("Estimate: ", "The winner is not proved")
        processes = set(descendants()) - before
        workers = [one for one in processes if "hackenbush.processes.serve" in one.cmdline()]
        assert {worker.environ()["HACKENBUSH_TABLE_ENTRIES"] for worker in workers} == {"1234"}


async def test_the_editor_asks_the_solver_that_the_game_has_started():
    before = set(descendants())
    game = GameSettings(position=hackenbush.to_text(lattice(3, 3)), white="human")
    async with serving(game) as site:
        tab = await site.open()
        await tab.sees(" wins")
        await tab.type("d")
        await tab.sees("Notation", "· Value")
        processes = set(descendants()) - before
        workers = [one for one in processes if "hackenbush.processes.serve" in one.cmdline()]
        # On Windows a worker has a launcher, with the same command.
        assert len([one for one in workers if one.parent() not in workers]) == 1


async def test_a_worker_with_too_much_memory_is_killed_and_the_visit_goes_on(tmp_path, capsys):
    async with serving(*hog(tmp_path, 250), memory_megabytes=250) as site:
        tab = await site.open()
        await tab.sees("needs more than a visitor's 250 MB", "hog could not make a move")
    assert "hog failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("limits", "sentence"),
    [
        ({"memory_megabytes": 1}, "1 MB of memory"),
        ({"idle_seconds": 0}, "You were away"),
        ({"cpu_seconds": 0, "overdraft_seconds": 0, "core_share": 0}, "share of the server's time"),
    ],
)
async def test_past_a_limit_the_visit_ends_politely(limits, sentence):
    async with serving(**limits) as site:
        assert sentence in await (await site.open()).gets("end")


async def test_an_app_that_is_stuck_is_killed():
    before = set(descendants())
    async with serving() as site:
        tab = await site.open()
        await tab.sees("classic")
        processes = set(descendants()) - before  # On Windows the app has a launcher.
        assert processes
        for process in processes:
            process.suspend()
        await tab.socket.close()
        await until(lambda: not any(is_running(process.pid) for process in processes))


@not_on_windows("Windows needs special rights for links")
async def test_each_installed_file_may_be_a_symbolic_link(tmp_path, monkeypatch):
    import aiohttp
    import textual_serve

    for package in (hackenbush, textual_serve):
        folder = Path(package.__file__).parent
        shutil.copytree(folder, tmp_path / "linked" / folder.name, copy_function=os.symlink)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "linked"))
    with spawn("serve", "--port", 0, text=True) as process:
        try:
            link = process.stdout.readline().strip()
            for path in ("static/page.js", "terminal/js/textual.js"):
                async with aiohttp.request("GET", link + path) as response:
                    assert response.status == 200
        finally:
            process.kill()


@not_on_windows("Windows needs special rights for links")
async def test_the_install_may_lie_behind_a_symbolic_link(tmp_path, monkeypatch):
    (tmp_path / "link").symlink_to(Path(hackenbush.__file__).parents[1])
    (tmp_path / "python").symlink_to(sys.prefix)
    # Without `site`, the real folders are not on the path as well.
    packages = tmp_path / "python" / Path(sysconfig.get_path("purelib")).relative_to(sys.prefix)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path / 'link'}{os.pathsep}{packages}")
    command = [sys.executable, "-S", "-P", "-m", "hackenbush.web.guest_main"]
    monkeypatch.setattr("hackenbush.web.visits._COMMAND", command)
    async with serving() as site:
        tab = await site.open()
        await tab.sees("Eigenvalue")
