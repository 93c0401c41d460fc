import socket
from unittest.mock import MagicMock, Mock

import pytest

from hackenbush.play.live import Invitation

CODE = "0123456789abcdef"


def listening_on(address):
    return Mock(family=socket.AF_INET, **{"getsockname.return_value": (address, 4711)})


@pytest.mark.parametrize("address", ["10.0.0.7", "my-laptop.local", "::1", "fe80::1%eth0"])
def test_it_is_read_as_it_is_written(address):
    invitation = Invitation(address, 4711, CODE)
    assert Invitation.parse(str(invitation)) == invitation
    assert Invitation.parse(f" {address}:4711/{CODE.upper()}\n") == invitation


def test_each_has_a_long_code_of_its_own():
    codes = {Invitation.new(listening_on("127.0.0.1")).code for _ in range(200)}
    assert (len(codes), set(map(len, codes)), len(set("".join(codes)))) == (200, {16}, 32)


def test_a_host_on_every_address_gives_the_one_on_its_network_or_else_its_name(monkeypatch):
    server, probe = listening_on("0.0.0.0"), MagicMock()
    probe.__enter__.return_value = probe
    probe.getsockname.return_value = ("10.0.0.7", 1)
    monkeypatch.setattr(socket, "socket", lambda *arguments: probe)
    assert Invitation.new(server).endpoint == "10.0.0.7:4711"
    probe.connect.side_effect = OSError("no route")
    assert Invitation.new(server).address == socket.gethostname()
