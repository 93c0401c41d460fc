import socket
import ssl
from unittest.mock import MagicMock, Mock

import pytest

from hackenbush.play.live.certificate import new_identity
from hackenbush.play.live.invitation import Invitation, code_for

CODE = "0123456789abcdefghjkmnpqrstv"


def listening_on(address):
    return Mock(family=socket.AF_INET, **{"getsockname.return_value": (address, 4711)})


@pytest.mark.parametrize("address", ["10.0.0.7", "my-laptop.local", "::1", "fe80::1%eth0"])
def test_it_is_read_as_it_is_written(address):
    invitation = Invitation(address, 4711, CODE)
    assert Invitation.parse(str(invitation)) == invitation
    assert Invitation.parse(f" {address}:4711/{CODE.upper()}\n") == invitation


@pytest.mark.parametrize(
    "text",
    [
        "http://10.0.0.7:4711/{}",
        "HTTPS://10.0.0.7:4711/{}/",
        "10.0.0.7:4711/{}.",
        "10.0.0.7:4711/{}。",
        "10.0.0.7：4711/{}",
        "邀请：１０。０。０。７：４７１１／{}快来！",
        "<http://10.0.0.7:4711/{}?from=chat>",
        "[10.0.0.7:4711/{0}](http://10.0.0.7:4711/{0})",
        "“\u200e10.0.0.7:\u200b4711/{}”,",
        "at 18:30 run `hackenbush-tui join 10.0.0.7: 4711/\n {}` please",
    ],
)
def test_it_is_read_as_a_chat_program_passes_it_on(text):
    assert Invitation.parse(text.format(CODE)) == ("10.0.0.7", 4711, CODE)


def test_letters_that_look_like_digits_are_digits():
    assert Invitation.parse(f"http://[::1]:4711/Ol{CODE[2:]}.") == ("::1", 4711, CODE)


def test_it_vouches_for_one_certificate_by_100_bits_and_has_a_secret_of_40():
    identity, other = new_identity(), new_identity()
    ours, theirs = (
        ssl.PEM_cert_to_DER_cert(pem[pem.index(ssl.PEM_HEADER) :]) for pem in (identity, other)
    )
    codes = [code_for(identity) for _ in range(200)]
    secrets = {code[20:] for code in codes}
    assert (len(secrets), set(map(len, secrets)), len(set("".join(secrets)))) == (200, {8}, 32)
    invitation = Invitation("10.0.0.7", 4711, codes[0])
    assert (invitation.vouches_for(ours), invitation.vouches_for(theirs)) == (True, False)
    for place in range(20):
        code = f"{codes[0][:place]}u{codes[0][place + 1 :]}"
        assert not invitation._replace(code=code).vouches_for(ours)


def test_a_host_on_every_address_gives_the_one_on_its_network_or_else_its_name(monkeypatch):
    server, probe = listening_on("0.0.0.0"), MagicMock()
    probe.__enter__.return_value = probe
    probe.getsockname.return_value = ("10.0.0.7", 1)
    monkeypatch.setattr(socket, "socket", lambda *arguments: probe)
    assert Invitation.to(server, CODE).endpoint == "10.0.0.7:4711"
    probe.connect.side_effect = OSError("no route")
    assert Invitation.to(server, CODE).address == socket.gethostname()
