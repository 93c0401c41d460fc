import socket

import pytest

from hackenbush.rules import Player
from tests.support.command import refusal, run

HOST = ("host", "--bind", "127.0.0.1")


@pytest.mark.parametrize(
    ("config", "side"),
    [
        ("", "black"),
        ('white = "human"\nblack = "exact"', "white"),
        ('white = "human"\nfirst = "white"', "white"),
        ('black = "exact"', "black"),
    ],
)
def test_the_host_has_the_humans_side(config, side, desk, monkeypatch):
    calls = []
    monkeypatch.setattr("hackenbush.cli.play.run_app", lambda *a, **how: calls.append((*a, how)))
    (desk / "mine.toml").write_text(f"[game]\n{config}")
    assert run(*HOST, "house", "--config", "mine.toml").exit_code == 0
    ((_, below, how),) = calls
    session = how["session"]
    assert (session.side, session.setup.title) == (Player(side), "house")
    assert session.invitation.address == "127.0.0.1"
    assert getattr(below, below.game.first.value) == "human"


def test_what_cannot_be_hosted():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "port is in use" in refusal(*HOST, "--port", taken.getsockname()[1])
    assert "Black moves first, and has no stone" in refusal(*HOST, "oo")
    assert "needs a terminal" in refusal(*HOST)


@pytest.mark.parametrize(
    ("invitation", "words"),
    [
        ("127.0.0.1:4711", "ADDRESS:PORT/CODE"),
        ("127.0.0.1/0123456789abcdef", "ADDRESS:PORT/CODE"),
        ("127.0.0.1:70000/0123456789abcdef", "not 70000"),
        ("127.0.0.1:4711/0123456789abcde", "has 15 characters"),
        ("\x1b[2J", r"\x1b[2J"),
    ],
)
def test_a_bad_invitation_says_why(invitation, words):
    assert words in refusal("join", invitation)
