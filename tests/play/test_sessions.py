import asyncio
import json
import os
import shutil
import socket
import ssl
import stat
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from hackenbush.messages import HackenbushError
from hackenbush.play import Live, MatchSetup
from hackenbush.play.live import Host, protocol, tls
from hackenbush.play.live import joiner as joiner_module
from hackenbush.play.live import seat as seat_module
from hackenbush.play.live.certificate import new_identity
from hackenbush.play.live.invitation import Invitation, code_for
from hackenbush.play.live.protocol import NetworkError
from hackenbush.play.live.seat import find_seat, last_hosted
from hackenbush.play.saved_game import dump_game
from hackenbush.play.storage import open_game, saved_games
from hackenbush.positions.notation import parse
from hackenbush.rules import Game, Player
from tests.support.live import (
    GAME,
    IDENTITY,
    LOOPBACK,
    exchange,
    line,
    moves,
    new_host,
    new_joiner,
    play,
    resumed_host,
    running,
    take,
    trusting,
    until,
)

WHITE, BLACK = Player
CODE = code_for(IDENTITY)
TOKEN = "the-token-of-the-friend"


@pytest.fixture(autouse=True)
def no_long_waits(monkeypatch, desk):
    monkeypatch.setattr(protocol, "PING_SECONDS", 0.02)
    monkeypatch.setattr(joiner_module, "RETRY_SECONDS", 0.01)


@pytest.fixture
async def host(desk):
    async with running(new_host(desk / "host" / "games")) as host:
        yield host


@pytest.fixture
def kept(desk):
    """The moves and the resignation of each game in a folder."""

    def read(folder):
        games = [open_game(path) for _, path in saved_games(desk / folder / "games")]
        return sorted((" ".join(m.stone.name for m in g.game.moves), g.resigned) for g in games)

    return read


async def cut(tunnel, *sessions):
    tunnel.cut()
    await until(lambda: not any(session.is_connected for session in sessions))


async def test_both_sides_keep_a_whole_game(host, joiner, kept, desk):
    await play(host, joiner, "b3 a1 c1")
    assert (host.match.winner, joiner.match.winner, joiner.side) == (BLACK, BLACK, WHITE)
    assert kept("host") == kept("joiner") == [("b3 a1 c1", None)]
    saved = open_game(saved_games(desk / "joiner" / "games")[0][1])
    assert (saved.white, saved.black, saved.live.friend) == ("human", "human", BLACK)
    assert [move.by for move in saved.game.moves] == ["friend", "human", "friend"]


@pytest.mark.parametrize("position", ["house - dog", "castle", "o/x/" * 1000], ids=range(3))
async def test_any_position_arrives_and_is_known_again(position, desk, join, kept):
    async with running(new_host(desk / "host" / "games", position)) as host:
        for _ in range(2):
            async with join(host.invitation) as joiner:
                assert joiner.match.game.start.key == host.match.game.start.key
                for side in (BLACK, WHITE):
                    await play(host, joiner, host.match.game.position.moves(side)[-1].name)
    assert kept("host") == kept("joiner") == [(moves(host), None)]


async def test_ipv6(desk, join):
    try:
        host = new_host(desk / "host" / "games", address="::1")
    except OSError:
        pytest.skip("this computer has no IPv6 loopback")
    async with running(host), join(Invitation.parse(str(host.invitation))) as joiner:
        await play(host, joiner, "b3 a3")
    assert (str(host.invitation)[:6], moves(joiner)) == ("[::1]:", "b3 a3")


async def test_two_apps_may_share_a_data_folder(host, join, kept):
    take(host, "b3")
    async with join(host.invitation, "host") as joiner:
        await play(host, joiner, "a3")
    assert kept("host") == [("b3 a3", None)] * 2


# Connections that fail


async def test_moves_made_while_apart_arrive(host, tunnel, joiner, kept):
    for mover, name in ((host, "b3"), (joiner, "a3")):
        await cut(tunnel, host, joiner)
        take(mover, name)
        tunnel.is_open = True
        await until(lambda: moves(host) == moves(joiner))
    assert kept("host") == kept("joiner") == [("b3 a3", None)]


async def test_a_connection_that_dies_silently_is_replaced(host, tunnel, joiner, monkeypatch):
    await play(host, joiner, "b3")
    monkeypatch.setattr(protocol, "SILENCE_SECONDS", 0.3)
    take(joiner, "a3")
    await until(lambda: moves(host) == "b3 a3")
    take(host, "b2")
    await until(lambda: moves(joiner) == "b3 a3 b2")
    tunnel.go_silent()
    take(joiner, "a2")
    await until(lambda: moves(host) == "b3 a3 b2 a2")


async def test_a_restarted_joiner_sends_what_it_could_not(host, tunnel, join, kept):
    async with join(tunnel.invitation) as joiner:
        await play(host, joiner, "b3")
        await cut(tunnel, host, joiner)
        take(joiner, "a3")
        joiner.match.resign(WHITE)
    async with join(host.invitation):
        await until(lambda: host.match.winner)
    assert kept("host") == kept("joiner") == [("b3 a3", WHITE)]


# Ends that are started again


@pytest.mark.parametrize("before", ["", "b3", "b3 a3"])
async def test_a_waiting_joiner_gets_back_to_a_resumed_host(desk, join, kept, before):
    folder = desk / "host" / "games"
    async with AsyncExitStack() as joined:
        async with running(new_host(folder, "oooo/xxxx")) as host:
            joiner = await joined.enter_async_context(join(host.invitation))
            await play(host, joiner, before)
        await until(lambda: str(joiner.trouble) == "Your friend has left.")
        mine = joiner.match.game.to_move is joiner.side
        if mine:
            take(joiner, "a2")
        async with running(resumed_host(folder)) as again:
            await until(lambda: joiner.is_connected and moves(again) == moves(joiner))
            await play(again, joiner, "b2")
    assert again.invitation == host.invitation
    assert kept("host") == kept("joiner") == [(f"{before}{' a2' * mine} b2".strip(), None)]


async def test_a_finished_game_is_not_resumed_but_its_seat_leads_to_a_rematch(desk, join):
    folder = desk / "host" / "games"
    async with AsyncExitStack() as joined:
        async with running(new_host(folder)) as host:
            joiner = await joined.enter_async_context(join(host.invitation))
            await play(host, joiner, "b3 a1 c1")
        await until(lambda: not joiner.is_connected)
        assert last_hosted(folder) is None
        seat = find_seat(folder, "host", host.invitation.code)
        async with running(resumed_host(folder, seat)) as host:
            await until(lambda: joiner.is_connected)
            host.offer_rematch(swap=False)
            joiner.offer_rematch(swap=False)
            await until(lambda: not joiner.match.winner)
    assert last_hosted(folder).code == seat.code


async def test_a_joiner_may_start_again_before_the_host_does(desk, join):
    folder = desk / "host" / "games"
    async with running(new_host(folder)) as host, join(host.invitation) as joiner:
        await play(host, joiner, "b3")
    async with join(host.invitation) as joiner:
        assert ("No host answers" in str(joiner.trouble), moves(joiner)) == (True, "b3")
        take(joiner, "a3")
        async with running(resumed_host(folder)) as host:
            await until(lambda: moves(host) == "b3 a3")


async def test_a_game_goes_on_though_its_saved_game_was_deleted(desk, join):
    folder = desk / "host" / "games"
    async with running(new_host(folder)) as host:
        take(host, "b3")
    saved_games(folder)[0][1].unlink()
    async with running(resumed_host(folder)) as host, join(host.invitation) as joiner:
        assert moves(joiner) == "b3"


async def test_a_host_that_has_lost_moves_does_not_replace_the_joiners_game(desk, join, kept):
    folder = desk / "host" / "games"
    async with running(new_host(folder)) as host, join(host.invitation) as joiner:
        (path,) = (desk / "host" / "seats").iterdir()
        backup = path.read_bytes()
        await play(host, joiner, "b3 a3")
    path.write_bytes(backup)
    notes = []
    joiner = new_joiner(host.invitation, desk / "joiner" / "games")
    joiner.on_note = notes.append
    async with running(resumed_host(folder)) as host, running(joiner):
        await play(host, joiner, "b2")
    assert (kept("joiner"), len(notes)) == ([("b2", None), ("b3 a3", None)], 1)


async def test_secrets_are_only_in_private_files(host, joiner, desk):
    await play(host, joiner, "b3")
    secrets = (host.invitation.code, joiner.seat.token, "PRIVATE KEY")
    telling = [p for p in desk.rglob("*.json") if any(s in p.read_text() for s in secrets)]
    assert [path.parent.name for path in telling] == ["seats", "seats"]
    for path in telling:
        assert json.loads(path.read_text())["version"] == 1
        modes = [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)]
        assert modes == [0o600, 0o700] or sys.platform == "win32"


async def test_only_the_newest_seats_are_kept(desk, monkeypatch):
    monkeypatch.setattr(seat_module, "MAX_SEATS", 3)
    for _ in range(5):
        async with running(new_host(desk / "games")) as host:
            for path in (desk / "seats").iterdir():
                os.utime(path, (0, path.stat().st_mtime - 1))
    assert len(list((desk / "seats").iterdir())) == 3
    assert last_hosted(desk / "games").code == host.invitation.code


async def test_hosting_by_mistake_does_not_hide_the_game_to_resume(desk, join):
    folder = desk / "host" / "games"
    async with running(new_host(folder)) as host, join(host.invitation) as joiner:
        await play(host, joiner, "b3")
    async with running(new_host(folder)):
        pass
    assert last_hosted(folder).code == host.invitation.code


async def test_a_seat_of_format_1_opens(desk):
    (desk / "seats").mkdir()
    shutil.copy(Path(__file__).with_name("seat-1.json"), desk / "seats" / "host-sample.json")
    seat = last_hosted(desk / "games")
    host = Host(seat, Mock(), desk / "games")
    await host.open()
    assert (moves(host), host.side, host.clock.shown(WHITE)) == ("b2", BLACK, "4:52")
    assert (seat.token[:4], seat.station.port) == ("0011", 4711)


@pytest.mark.parametrize("text", ["{", '{"version": 2}'])
async def test_a_seat_that_cannot_be_read_is_named_and_kept(host, desk, text):
    (path,) = (desk / "host" / "seats").iterdir()
    path.write_text(text)
    with pytest.raises(HackenbushError, match=f"{path.name} is damaged, or from a newer"):
        last_hosted(desk / "host" / "games")
    assert path.read_text() == text


# Other callers


async def test_a_wrong_code_and_a_second_person_get_no_seat(host, joiner, desk):
    changes = []
    host.on_change = lambda: changes.append(host.trouble)
    for code, words in ((CODE, "does not know this code"), (host.invitation.code, "already")):
        with pytest.raises(NetworkError, match=words):
            await new_joiner(host.invitation._replace(code=code), desk / "other" / "games").open()
    await play(host, joiner, "b3 a3")
    assert changes == []


async def test_the_seat_stays_with_the_first_joiner(desk, join):
    folder = desk / "host" / "games"
    async with running(new_host(folder)) as host, join(host.invitation):
        pass
    for _ in range(2):
        async with running(resumed_host(folder)) as host:
            with pytest.raises(NetworkError, match="already joined"):
                await new_joiner(host.invitation, desk / "other" / "games").open()
            async with join(host.invitation) as joiner:
                assert joiner.is_connected
            await until(lambda: not host.is_connected)
            with pytest.raises(NetworkError, match="already joined"):
                await new_joiner(host.invitation, desk / "other" / "games").open()


async def test_the_joiners_second_window_takes_over(host, joiner, join):
    async with join(host.invitation) as second:
        await until(lambda: joiner.has_ended)
        await play(host, second, "b3 a3")
    assert ("another window" in str(joiner.trouble), moves(joiner)) == (True, "")


async def test_a_relay_sees_no_secret_and_no_move(host, tunnel, joiner):
    await play(host, joiner, "b3 a3")
    words = (host.invitation.code[-8:], joiner.seat.token, '"b3"', '"a3"', "stone", "hackenbush")
    assert len(tunnel.recorded) > 1000
    assert [word for word in words if word.encode() in tunnel.recorded] == []


async def test_an_impostor_is_told_nothing(host, desk):
    heard = asyncio.Future()

    async def answer(reader, writer):
        heard.set_result(await reader.read())
        writer.close()

    async with await tls_server(answer, new_identity(), desk) as impostor:
        invitation = host.invitation._replace(port=impostor.sockets[0].getsockname()[1])
        with pytest.raises(NetworkError, match="not the one that made this invitation"):
            await new_joiner(invitation, desk / "joiner" / "games").open()
        assert await heard == b""


async def test_an_older_tls_is_refused(host):
    context = trusting()
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises((ssl.SSLError, ConnectionError)):
        await asyncio.open_connection(*host.invitation[:2], ssl=context)


async def test_a_caller_without_tls_learns_only_the_version(host):
    hello = line("hello", 1, code=host.invitation.code, token=TOKEN)
    refusal = {"type": "refusal", "version": 2, "reason": "protocol"}
    assert await exchange(host.invitation, hello, plain=True) == [refusal]
    assert host.seat.token == ""


async def test_a_host_without_tls_must_be_updated(desk):
    async def answer(reader, writer):
        await reader.read(4096)
        writer.write(line("refusal", 1, reason="protocol"))
        writer.close()

    async with await asyncio.start_server(answer, LOOPBACK, 0) as older:
        invitation = Invitation(LOOPBACK, older.sockets[0].getsockname()[1], CODE)
        with pytest.raises(NetworkError, match="they must update it"):
            await new_joiner(invitation, desk / "games").open()


@pytest.mark.parametrize(
    "junk",
    [b"GET / HTTP/1.1\r\n", b"\xff\n", line("move", stone="a1"), line("hello", 3, code=CODE)],
    ids=range(4),
)
async def test_junk_learns_only_the_version(host, joiner, junk):
    refusal = {"type": "refusal", "version": 2, "reason": "protocol"}
    assert await exchange(host.invitation, junk) == [refusal]
    await play(host, joiner, "b3 a3")


async def test_idle_callers_neither_keep_the_friend_out_nor_push_them_out(host, join, monkeypatch):
    monkeypatch.setattr(tls, "MAX_CALLERS", 3)
    monkeypatch.setattr(protocol, "HELLO_SECONDS", 1000)

    async def crowd():
        idle = [await asyncio.open_connection(*host.invitation[:2]) for _ in range(5)]
        await idle[0][0].read()
        return idle

    idle = await crowd()
    async with join(host.invitation) as joiner:
        host.on_change = lambda: pytest.fail("The friend lost the seat.")
        idle += await crowd()
        await play(host, joiner, "b3 a3")
        host.on_change = lambda: None
    for _, writer in idle:
        writer.close()


async def test_a_caller_that_only_pings_is_dropped(host, monkeypatch):
    monkeypatch.setattr(protocol, "HELLO_SECONDS", 0.5)
    (refusal,) = await exchange(host.invitation, line("ping"))
    assert refusal["reason"] == "protocol"


# Peers at fault


def as_friend(host, data):
    """The lines after a good hello, and about the host's game."""
    hello = line("hello", code=host.invitation.code, token=TOKEN)
    return hello + data.replace(GAME.encode(), host.setup.live.id.encode())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (line("move", stone="b1"), "illegal move: b1 is black"),
        (line("move", stone="\x1b[2J"), r"no stone \x1b[2J"),
        (line("move", stone=3), "malformed"),
        (line("undo"), "malformed"),
        (b'{"version": 2, "x": ' + b"[" * 4000 + b"\n", "malformed"),
        (line("move", stone="a" * 5000), "too big"),
        (line("move", 3, stone="a1"), "protocol 3, and this app 2"),
        (line("part", text="", last=True), "out of turn"),
        (line("offer", swap=False), "out of turn"),
    ],
    ids=range(9),
)
async def test_a_bad_message_ends_only_its_connection(host, data, words):
    take(host, "b3")
    await exchange(host.invitation, as_friend(host, data))
    assert (words in str(host.trouble), moves(host)) == (True, "b3")
    await exchange(host.invitation, as_friend(host, line("move", stone="a3") + line("bye")))
    assert moves(host) == "b3 a3"


async def test_a_move_out_of_turn_is_not_played(host):
    await exchange(host.invitation, as_friend(host, line("move", stone="c1")))
    assert ("out of turn" in str(host.trouble), moves(host)) == (True, "")


async def test_a_message_about_an_earlier_game_is_ignored(host):
    await exchange(host.invitation, as_friend(host, line("resign", game="old") + line("bye")))
    assert (str(host.trouble), host.match.winner) == ("Your friend has left.", None)


def hosts_game(**changes):
    game = Game(parse("oo/xx"), BLACK)
    saved = dump_game(MatchSetup(game, "human", "human", live=Live(GAME, WHITE)))
    return line("part", text=json.dumps(json.loads(saved) | changes), last=True)


async def tls_server(answer, identity, folder):
    (folder / "identity.pem").write_text(identity)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "identity.pem")
    return await asyncio.start_server(answer, LOOPBACK, 0, ssl=context)


@asynccontextmanager
async def host_that_sends(data):
    writers = []

    def answer(reader, writer):
        writer.write(data)
        writers.append(writer)

    server = await tls_server(answer, IDENTITY, Path())
    yield Invitation(LOOPBACK, server.sockets[0].getsockname()[1], CODE)
    server.close()
    for writer in writers:
        writer.close()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"SSH-2.0-OpenSSH\r\n", "malformed"),
        (line("refusal", 3, why="new"), "protocol 3, and this app 2"),
        (line("move", stone="a1"), "out of turn"),
        (hosts_game(moves=[{"stone": "a1"}]), "move 1 is illegal"),
        (hosts_game(position="oq"), "position is damaged"),
        (hosts_game(live=None), "not a live game"),
    ],
    ids=range(6),
)
async def test_the_joiner_checks_the_hosts_game(data, words, desk):
    async with host_that_sends(data) as invitation:
        with pytest.raises(NetworkError, match=words):
            await new_joiner(invitation, desk / "friend" / "games").open()


async def test_the_joiner_checks_each_move_and_keeps_none_of_the_hosts_text(join, monkeypatch):
    monkeypatch.setattr(joiner_module, "RETRY_SECONDS", 1000)
    played = [{"stone": "b2", "by": "x", "comment": "x"}, {"stone": "a2"}]
    game = hosts_game(moves=played, black="plugin", note="x", title="\x1b" + "t" * 300)
    async with host_that_sends(game + line("move", stone="a1")) as to, join(to) as joiner:
        await until(lambda: joiner.trouble)
    setup = joiner.setup
    assert "a1 is white" in str(joiner.trouble)
    assert [(m.by, m.comment) for m in setup.game.moves] == [("friend", ""), ("human", "")]
    assert (setup.black, setup.note, setup.title[:5], len(setup.title)) == (
        "human",
        "",
        r"\x1bt",
        200,
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"moves": [{"stone": "b1"}, {"stone": "a1"}], "resigned": None},
        {"moves": [{"stone": "b2"}, {"stone": "a1"}, {"stone": "b1"}]},
        {"resigned": "white"},
        {"resigned": "white", "timed_out": True},
        {"live": {"id": "a-rematch", "friend": "white"}},
    ],
    ids=range(5),
)
async def test_the_host_cannot_move_resign_or_accept_for_the_joiner(changes, join, monkeypatch):
    monkeypatch.setattr(joiner_module, "RETRY_SECONDS", 1000)
    async with host_that_sends(hosts_game() + hosts_game(**changes)) as to, join(to) as joiner:
        await until(lambda: joiner.trouble)
    assert "out of turn" in str(joiner.trouble)
    assert (moves(joiner), joiner.match.winner, joiner.setup.live.id) == ("", None, GAME)


async def test_nobody_listens(desk):
    with socket.socket() as unused:
        unused.bind((LOOPBACK, 0))
        with pytest.raises(NetworkError, match="No host answers at 127"):
            await new_joiner(
                Invitation(*unused.getsockname(), CODE), desk / "friend" / "games"
            ).open()


# Resigning and rematches


@pytest.mark.parametrize("side", Player)
async def test_either_side_may_resign_at_any_time(host, joiner, kept, side):
    (host if side is BLACK else joiner).match.resign(side)
    await until(lambda: host.match.winner and joiner.match.winner)
    assert kept("host") == kept("joiner") == [("", side)]


@pytest.mark.parametrize(
    ("before", "hosts", "joiners", "result"),
    [
        ("b3", "resign", "a3", ("b3", BLACK)),
        ("b3 a3", "b2", "resign", ("b3 a3 b2", WHITE)),
        ("b3", "resign", "resign", ("b3", BLACK)),
        ("b3 a1", "c1", "resign", ("b3 a1 c1", None)),
    ],
)
@pytest.mark.parametrize("apart", [False, True])
async def test_a_resignation_that_crosses_leaves_one_result(
    host, tunnel, joiner, kept, before, hosts, joiners, result, apart
):
    await play(host, joiner, before)
    if apart:
        await cut(tunnel, host, joiner)
    for session, action in ((host, hosts), (joiner, joiners)):
        session.match.resign(session.side) if action == "resign" else take(session, action)
    tunnel.is_open = True
    await until(lambda: all((moves(s), s.match.resigned) == result for s in (host, joiner)))
    assert kept("host") == kept("joiner") == [result]


async def test_a_move_made_while_the_hosts_game_is_read_leaves_one_file(
    host, joiner, kept, monkeypatch
):
    async def move_meanwhile(job):
        result = job()
        if moves(joiner) == "b3":
            take(joiner, "a3")
        return result

    await play(host, joiner, "b3")
    monkeypatch.setattr(joiner_module, "run_in_thread", move_meanwhile)
    host.match.resign(BLACK)
    await until(lambda: joiner.match.resigned)
    assert kept("host") == kept("joiner") == [("b3", BLACK)]


async def test_a_rematch_needs_both_to_want_the_same(host, joiner, kept):
    await play(host, joiner, "b3 a1 c1")
    host.offer_rematch(swap=False)
    await until(lambda: joiner.friends_offer)
    joiner.decline()
    await until(lambda: host.was_declined)
    host.offer_rematch(swap=False)
    joiner.offer_rematch(swap=True)
    await until(lambda: host.friends_offer and joiner.friends_offer)
    assert host.match.winner

    host.offer_rematch(swap=True)
    await until(lambda: not joiner.match.winner)
    assert (host.side, joiner.side, joiner.own_offer) == (WHITE, BLACK, None)
    await play(host, joiner, "b2")
    assert kept("host") == kept("joiner") == [("b2", None), ("b3 a1 c1", None)]
