import json

import pytest

from hackenbush.play.live import Clock
from hackenbush.play.live import host as host_module
from hackenbush.play.live import joiner as joiner_module
from hackenbush.play.live.seat import last_hosted
from hackenbush.play.storage import open_game, saved_games
from hackenbush.rules import Player
from tests.support.live import (
    moves,
    new_host,
    play,
    resumed_host,
    running,
    take,
    until,
)

WHITE, BLACK = Player


@pytest.fixture(autouse=True)
def time_passes_only_when_told(monkeypatch):
    monkeypatch.setattr(host_module, "TICK_SECONDS", 1000)
    monkeypatch.setattr(joiner_module, "RETRY_SECONDS", 0.01)


@pytest.fixture
async def host(desk):
    async with running(new_host(desk / "host" / "games", clock=Clock.parse("1+5"))) as host:
        yield host


def times(session):
    return session.clock and (session.clock.shown(BLACK), session.clock.shown(WHITE))


@pytest.mark.parametrize(
    ("text", "name", "shown"),
    [("5+3", "5+3", "5:00"), (" 10 ", "10+0", "10:00"), ("０.５ ＋ ２", "0.5+2", "0:30")],
)
def test_a_clock_is_minutes_plus_seconds(text, name, shown):
    clock = Clock.parse(text)
    assert (str(clock), clock.shown(WHITE), clock.shown(BLACK)) == (name, shown, shown)


async def test_it_runs_for_the_side_to_move_from_the_first_move_to_the_last(host, joiner):
    host.pass_time(100)
    await play(host, joiner, "b3")
    host.pass_time(20.5)
    await until(lambda: times(joiner) == ("1:05", "0:40"))
    await play(host, joiner, "a1")
    host.pass_time(64.9)
    await until(lambda: times(joiner) == ("0:01", "0:45"))
    await play(host, joiner, "c1")
    host.pass_time(100)
    assert (times(host), host.match.resigned) == (("0:06", "0:45"), None)


@pytest.mark.parametrize(("played", "loser"), [("b3", WHITE), ("b3 a3", BLACK)])
async def test_a_loss_on_time_is_saved_by_both_and_a_rematch_resets_the_clock(
    host, joiner, desk, played, loser
):
    await play(host, joiner, played)
    host.pass_time(100)
    await until(lambda: joiner.match.winner)
    assert joiner.clock.shown(loser) == "0:00"
    for folder in ("host", "joiner"):
        ((_, path),) = saved_games(desk / folder / "games")
        assert (open_game(path).winner, open_game(path).timed_out) == (loser.opponent, True)
        # This is all that release 0.1.0 reads of the result.
        assert json.loads(path.read_text())["resigned"] == loser.value

    host.offer_rematch(swap=False)
    joiner.offer_rematch(swap=False)
    await until(lambda: times(joiner) == ("1:00", "1:00"))
    assert (joiner.match.winner, joiner.setup.timed_out) == (None, False)


async def test_a_move_that_is_on_its_way_comes_too_late(host, joiner, desk):
    await play(host, joiner, "b3")
    take(joiner, "a3")
    host.pass_time(60)
    await until(lambda: joiner.match.timed_out)
    assert (moves(host), moves(joiner), joiner.match.winner) == ("b3", "b3", BLACK)
    assert len(saved_games(desk / "joiner" / "games")) == 1


async def test_it_stands_still_while_the_two_are_apart(host, tunnel, joiner):
    await play(host, joiner, "b3")
    tunnel.cut()
    await until(lambda: not host.is_connected)
    host.pass_time(100)
    tunnel.is_open = True
    await until(lambda: host.is_connected)
    host.pass_time(1)
    await until(lambda: times(joiner) == ("1:05", "0:59"))


async def test_a_host_that_is_killed_resumes_with_the_same_times(host, joiner, desk):
    await play(host, joiner, "b3")
    host.pass_time(10)
    assert times(last_hosted(desk / "host" / "games")) == ("1:05", "0:50")


async def test_a_resumed_clock_goes_on(desk, join):
    folder = desk / "host" / "games"
    for left, new in (("0:50", True), ("0:40", False)):
        host = new_host(folder, clock=Clock.parse("1")) if new else resumed_host(folder)
        async with running(host), join(host.invitation) as joiner:
            await play(host, joiner, "b3" if new else "")
            host.pass_time(10)
            assert times(host) == ("1:00", left)


async def test_the_hosts_sleep_costs_a_second(desk, join, monkeypatch):
    now = 0
    monkeypatch.setattr(host_module, "monotonic", lambda: now)
    monkeypatch.setattr(host_module, "TICK_SECONDS", 0)
    host = new_host(desk / "host" / "games", clock=Clock.parse("1"))
    async with running(host), join(host.invitation) as joiner:
        await play(host, joiner, "b3")
        now = 3600
        await until(lambda: times(joiner) == ("1:00", "0:59"))
        now = 3600.5
        await until(lambda: host.clock.white == 58.5)
