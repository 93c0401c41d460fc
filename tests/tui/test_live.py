from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from hackenbush.config import paths
from hackenbush.config.settings import DEFAULT_KEYS
from hackenbush.play.live import Clock
from hackenbush.play.live import host as host_module
from hackenbush.play.live.invitation import Invitation
from hackenbush.play.live.protocol import NetworkError
from hackenbush.play.storage import open_game, saved_games
from hackenbush.rules import Player
from hackenbush.tui.app import LiveApp
from hackenbush.tui.screens.live import LiveScreen
from tests.support.app import User, make_app, playing
from tests.support.live import moves, new_host, new_joiner, running, take, until

POSITION = "oxx/xo/xo/ox"


def live_app(session, **ui):
    usual = make_app(**ui)
    return LiveApp(usual.settings, usual._setup, session=session)


@asynccontextmanager
async def showing(session, size=(80, 24), **ui):
    await session.open()
    async with live_app(session, **ui).run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield User(pilot)


@pytest.mark.slow
async def test_the_host_invites_plays_resigns_and_plays_again(desk):
    host = new_host(paths.games_folder(), POSITION)
    async with showing(host, evaluation="preview") as user:
        await user.sees(f"{host.invitation}", "Off until the game ends.")
        await user.press("i", "escape")
        async with running(
            new_joiner(Invitation.parse(user.app.clipboard), desk / "friend" / "games")
        ) as friend:
            await user.take("a3")
            await user.until(lambda: moves(friend) == "a3")
            take(friend, "b2")
            await user.sees("Friend took b2.")
            assert host.invitation.code not in user.text

            await user.press("R", "enter", "R", "2", "escape")
            await user.until(lambda: friend.match.winner is Player.WHITE)
            await user.sees("Black resigned.", "Value")
            await user.press("a", "enter")
            await user.sees("Review", "● resigned")
            assert moves(host) == "a3 b2"

            friend.offer_rematch(swap=True)
            await user.sees("Your friend offers a rematch")
            await user.press("escape", "n")
            await user.sees("○ You", "Off until the game ends.")
            assert "/" not in user.text.replace("/ Menu", "")
        await user.sees("Your friend has left.", f"{host.invitation}")


async def test_a_move_out_of_turn_names_the_friend_and_an_invitation_is_no_position(desk):
    host = new_host(desk / "host" / "games", POSITION)
    async with (
        running(host),
        showing(new_joiner(host.invitation, desk / "friend" / "games"), language="zh") as user,
    ):
        await user.press("enter")
        await user.sees("现在轮到朋友。")
        await user.press("i", "ctrl+s")
        await user.sees(f"{host.invitation}")
        assert "保存" not in user.text


async def test_no_key_leads_to_a_value_or_an_undo_while_the_game_runs(desk):
    async with running(new_host(desk / "host" / "games", POSITION)) as host:
        take(host, "a3")
        async with showing(new_joiner(host.invitation, paths.games_folder())) as user:
            screen = user.app.screen
            await user.take("b2")
            own = {
                "take",
                "type_move",
                "copy",
                "menu",
                "palette",
                "help",
                "quit",
                "suspend",
                "resign",
                "theme",
            }
            await user.press(*(DEFAULT_KEYS[action][0] for action in DEFAULT_KEYS.keys() - own))
            await user.pilot.click("History", offset=(3, 2))
            assert (user.app.screen, screen.match.game.ply) == (screen, 2)
            assert ("Value" in user.text, user.app.reveal) == (False, "value")
            for key in ("/", "ctrl+p"):
                await user.press(key)
                offered = user.app.screen.actions
                assert offered == ["resign", "invitation", "copy", "colors", "theme", "ascii"]
                await user.press("escape")

            await user.press("?", "end")
            await user.sees("Copy the invitation", "offer or accept a rematch", "deciding move")
            assert not any(title in user.text for title in ("Undo", "New game", "Hint"))
            await user.press("escape", "R", "q")
            await user.sees("the same invitation brings you back")
            await user.press("escape", "ctrl+c")
            await user.sees("the same invitation brings you back")
            await user.press("3")
        assert not host.match.winner


@pytest.mark.slow
async def test_a_rematch_closes_the_review_and_a_left_game_can_be_studied(desk):
    host = new_host(desk / "host" / "games", "xx/o")
    async with running(host), showing(new_joiner(host.invitation, paths.games_folder())) as user:
        take(host, "a2")
        await user.sees("Friend took a2.")
        await user.take("b1")
        await user.until(lambda: moves(host) == "a2 b1")
        take(host, "a1")
        await user.sees("Game over", "Friend wins as Black.")
        await user.press("2", "a")
        await user.until(lambda: host.friends_offer)
        await user.press("/", "n")
        await user.sees("First leave the game")
        host.offer_rematch(swap=False)
        await user.sees("Off until the game ends.")
        assert isinstance(user.app.screen, LiveScreen)

        host.match.resign(Player.BLACK)
        await user.sees("Game over", "You win!")
        await user.press("3")
        await user.until(lambda: str(host.trouble) == "Your friend has left.")
        assert (len(user.app.screen_stack), user.match.resigned) == (1, Player.BLACK)


async def test_the_clock_is_shown_and_a_loss_on_time_is_called_one(desk, monkeypatch):
    monkeypatch.setattr(host_module, "TICK_SECONDS", 1000)
    host = new_host(desk / "host" / "games", "ooo/xx", clock=Clock.parse("2+3"))
    async with running(host), showing(new_joiner(host.invitation, paths.games_folder())) as user:
        await user.sees("○ You  2:00", "2+3", "● Friend  2:00")
        take(host, "b2")
        host.pass_time(61)
        await user.sees("○ You  0:59", "● Friend  2:03")
        host.pass_time(59)
        await user.sees("White ran out of time, but could still have won.")
        await user.press("1")
        await user.sees("Review", "○ timed out", "White ran out of time, but could")
    async with playing(setup=open_game(saved_games(paths.games_folder())[0][1])) as user:
        await user.sees("Black wins. White ran out of time.")
        await user.press("g")
        await user.sees("○ timed out", "White ran out of time. Moves played: 1")


async def test_a_joiner_waits_for_a_host_who_has_quit_or_leaves(desk):
    host = new_host(desk / "host" / "games", POSITION, clock=Clock.parse("5"))
    async with AsyncExitStack() as hosting:
        await hosting.enter_async_context(running(host))
        take(host, "a3")
        async with showing(new_joiner(host.invitation, paths.games_folder())) as user:
            await hosting.aclose()
            await user.sees("Your friend has left. Connecting again.", "stopped")
            await user.press("/", "2")
            await user.until(lambda: len(user.app.screen_stack) == 1)
            assert (user.match.game.ply, user.match.winner) == (1, None)


async def test_a_narrow_screen_does_not_break_the_code():
    host = new_host(paths.games_folder())
    async with showing(host) as user:
        await user.sees(str(host.invitation))
        await user.pilot.resize_terminal(40, 24)
        await user.sees(f"{host.invitation.endpoint}/ ", f" {host.invitation.code}")


async def test_a_refusal_comes_before_anything_is_drawn(desk):
    async with running(new_host(desk / "host" / "games")) as host:
        app = live_app(
            new_joiner(
                host.invitation._replace(code=host.invitation.code + "0"), desk / "friend" / "games"
            )
        )
        with pytest.raises(NetworkError, match="does not know this code"):
            await app.run_async(headless=True)
        assert not app.screen_stack


async def resigned_game(desk):
    """Black could win, and resigns."""
    host = new_host(paths.games_folder(), "xxx/oo")
    async with (
        running(host),
        running(new_joiner(host.invitation, desk / "friend" / "games")) as friend,
    ):
        take(host, "a3")
        await until(lambda: moves(friend))
        take(friend, "b1")
        await until(lambda: moves(host) == "a3 b1")
        host.match.resign(Player.BLACK)
    return open_game(saved_games(paths.games_folder())[0][1])


async def test_a_resigned_game_opens_as_finished_and_is_kept_if_played_on(desk):
    async with playing(setup=await resigned_game(desk)) as user:
        await user.sees("○ Friend", "White wins. Black resigned.")
        await user.take("a2")
        await user.sees("The game is over.")
        await user.press("a")
        await user.sees("● resigned", "Black resigned, but could still have won.")
        await user.press("escape", "u")
        await user.take("b2")
        await user.sees("● to move")
    saved = [open_game(path) for _, path in saved_games(paths.games_folder())]
    assert {(game.resigned, bool(game.live)) for game in saved} == {
        (Player.BLACK, True),
        (None, False),
    }


@pytest.mark.slow
async def test_the_dialogs_show_a_resignation(desk):
    async with playing(setup=await resigned_game(desk)) as user:
        await user.press("enter")
        await user.sees("Game over", "Black resigned, but could still have won.")
        assert "no stone" not in user.text
        await user.press("escape", "g")
        await user.sees("○ Friend", "● resigned", "Black resigned. Moves played: 2")
