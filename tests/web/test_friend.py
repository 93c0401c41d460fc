"""Links to things and to a friend's game, between real apps on a server."""

import re

import pytest

from hackenbush.config import GameSettings, paths
from tests.support.serving import plain, serving

pytestmark = pytest.mark.external

CTRL_P, UP, DOWN = "\x10", "\x1b[A", "\x1b[B"
ROWS = GameSettings(position="xx/xx/ooo")


async def invite(site, clock_keys=""):
    """Return the tab of a host, who is Black and to move, and their link."""
    host = await site.open("host")
    await host.type(f"{CTRL_P}friend\r")
    await host.sees("No clock")
    await host.type(f"{UP}{DOWN}{clock_keys}\r")
    return host, (await host.gets("share"))["link"]


async def take(tab, stone):
    await tab.type(f":{stone}\r")


async def test_the_seat_and_the_moves_outlast_reloads_and_the_server(capsys):
    async with serving(ROWS) as site:
        host, link = await invite(site, DOWN)
        friend = await site.open("friend", link=link)
        await friend.sees("3:00")
        assert await host.gets("share") is None
        await take(host, "a2")
        await friend.sees("took a2")
        await host.socket.close()
        await friend.sees("Your friend is away")
        await take(friend, "c3")
        await friend.sees("You took c3")
    async with serving(ROWS) as site:
        host = await site.open("host")
        stranger = await site.open("stranger", link=link)
        await stranger.sees("Someone has already joined")
        friend = await site.open("friend")
        await host.sees("took c3")
        await take(host, "b1")
        await friend.sees("took b1")
    assert capsys.readouterr() == ("", "")


async def test_a_friend_gets_the_board_while_the_hosts_page_is_closed():
    async with serving(ROWS) as site:
        host, link = await invite(site)
        await host.socket.close()
        friend = await site.open("friend", link=link)
        await friend.sees("Resign")
        host = await site.open("host")
        await host.sees("Resign")
        await take(host, "a2")
        await friend.sees("took a2")


async def test_after_a_reload_at_the_end_there_is_still_a_rematch():
    async with serving(ROWS) as site:
        host, link = await invite(site)
        friend = await site.open("friend", link=link)
        await friend.sees("Resign")
        await take(host, "a1")
        await host.type("R2")
        await friend.sees("You win")
        host = await site.open("host", link="puzzle=none")
        await host.sees("Rematch with colours swapped", "The link cannot be opened")


async def test_a_link_ends_when_its_host_leaves():
    async with serving(ROWS) as site:
        host, link = await invite(site)
        host.output = b""
        await host.type("/")
        await host.sees("Leave")
        await host.type("2")
        await host.sees("Eigenvalue")
        await (await site.open("friend", link=link)).sees("This link leads to no game")
    assert not any(file.read_text() for file in paths.data_folder().glob("*/*/invitation"))


async def test_after_other_links_the_welcome_leads_back_to_the_friend():
    async with serving(ROWS) as site:
        await invite(site)
        await (await site.open("host", link="friend=unknown")).sees("leads to no game")
        host = await site.open("host", link="position=oxo")
        await host.sees("Back to your friend")
        await host.type(f"{UP}1")
        await host.sees("Waiting for your friend")


async def test_a_position_opens_by_its_link_and_the_game_before_it_is_kept():
    async with serving(ROWS) as site:
        ada = await site.open("ada")
        await ada.type(":a2\r")
        await ada.sees("greedy took")
        await ada.type("y")
        link = (await ada.gets("share"))["link"]
        assert re.fullmatch(r"position=x/xx/o+&first=black", link)

        ada = await site.open("ada", link="position=oxo/ooox&first=white")
        await ada.gets("opened")
        await ada.sees("Finish your game")
        await ada.type(":b3\r")
        await ada.sees("You took b3", "greedy took")
        await (await site.open("ada")).sees("greedy took", "b3")


async def test_a_puzzle_opens_by_its_link_and_a_reload_stays_on_it():
    async with serving() as site:
        tab = await site.open(link="puzzle=17")
        await tab.gets("opened")
        tab = await site.open()
        await tab.sees("Puzzle 17")
        await tab.type("y")
        assert (await tab.gets("share"))["link"] == "puzzle=17"


async def test_a_bad_link_leaves_the_visitor_where_they_were():
    async with serving() as site:
        await (await site.open(link="level=2&seed=5")).gets("opened")
        tab = await site.open(link="position=" + "o" * 5000)
        await tab.sees("up to 4000 characters", "Level 2, puzzle 5")
        assert "oooo" not in plain(tab.output)
