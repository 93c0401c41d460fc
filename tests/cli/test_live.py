import asyncio
import socket

import pytest

from hackenbush.rules import Player
from tests.support.command import refusal, run

HOST = ("host", "--bind", "127.0.0.1")


@pytest.fixture
def opened(monkeypatch):
    """The game below and the session, for each app that a command has opened."""
    apps = []

    def run_app(settings, below, session, **how):
        asyncio.run(session.open())
        apps.append((below, session))

    monkeypatch.setattr("hackenbush.cli.play.run_app", run_app)
    return apps


@pytest.mark.parametrize(
    ("config", "side"),
    [
        ("", "black"),
        ('white = "human"\nblack = "exact"', "white"),
        ('white = "human"\nfirst = "white"', "white"),
        ('black = "exact"', "black"),
    ],
)
def test_the_host_has_the_humans_side(config, side, desk, opened):
    (desk / "mine.toml").write_text(f"[game]\n{config}")
    assert run(*HOST, "house", "--config", "mine.toml").exit_code == 0
    ((below, session),) = opened
    assert (session.side, session.setup.title) == (Player(side), "house")
    assert session.invitation.address == "127.0.0.1"
    assert getattr(below, below.game.first.value) == "human"


def test_what_cannot_be_hosted():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "port is in use" in refusal(*HOST, "--port", taken.getsockname()[1])
    assert "Black moves first, and has no stone" in refusal(*HOST, "oo")
    assert "needs a terminal" in refusal(*HOST)
    assert "no unfinished live game" in refusal("host", "--resume")
    assert "keeps its position" in refusal("host", "--resume", "house")


def test_resuming_keeps_the_invitation_the_game_and_the_clock(opened):
    for arguments in ([*HOST, "dog"], [*HOST, "house", "--clock", "5+3"], ["host", "--resume"]):
        assert run(*arguments).exit_code == 0
    _, (_, first), (_, again) = opened
    assert (again.invitation, again.setup.live) == (first.invitation, first.setup.live)
    assert (again.setup.title, again.clock.start, again.clock.increment) == ("house", 300, 3)

    with socket.create_server(first.invitation[:2]):
        words = refusal("host", "--resume")
        assert f"port {first.invitation.port}: the port is in use" in words
        assert "another window" in words
        assert run("host", "--resume", "--port", "0").exit_code == 0
    assert opened[-1][1].invitation.code == first.invitation.code


@pytest.mark.parametrize(
    ("clock", "words"),
    [("5:00", "such as 5+3"), ("0+3", "more than 0"), ("181", "at most 180"), ("1+999", "at most")],
)
def test_a_bad_clock_says_why(clock, words):
    assert words in refusal(*HOST, "--clock", clock)


@pytest.mark.parametrize(
    ("invitation", "words"),
    [
        ("127.0.0.1:4711", "ADDRESS:PORT/CODE"),
        ("127.0.0.1/0123456789abcdef", "ADDRESS:PORT/CODE"),
        ("127.0.0.1:70000/0123456789abcdef", "not 70000"),
        ("127.0.0.1:4711/0123456789abcde", "has 15 characters"),
        ("127.0.0.1:4711/0123456789abcdef", "friend must update"),
        ("a" * 1001, "limit of 1000"),
        ("\x1b[2J", r"\x1b[2J"),
    ],
)
def test_a_bad_invitation_says_why(invitation, words):
    assert words in refusal("join", invitation)
