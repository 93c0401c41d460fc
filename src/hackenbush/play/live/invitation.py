"""Listening for other computers, and the invitation that leads them here: `ADDRESS:PORT/CODE`."""

import errno
import re
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple

from hackenbush.messages import HackenbushError, Phrase, excerpt

# 32 signs, without i, l, o and u, which are easily misread. 16 of them are 80 bits.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
CODE_LENGTH = 16

_FORM = re.compile(r"(?:\[([^\s\]]+)\]|([^\s/\[\]]+)):([0-9]{1,5})/([0-9A-Za-z]+)")
# These are reserved for documentation, so only the default route leads to them.
_ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}

_CAUSES: dict[int | None, object] = {
    errno.EADDRINUSE: Phrase("the port is in use. Choose another with --port"),
    errno.EADDRNOTAVAIL: Phrase("that is not an address of this computer"),
}


class Invitation(NamedTuple):
    """All that a friend needs to join.

    The host sees only the code, so a tunnel may change the address and the port.
    """

    address: str
    port: int
    code: str

    @classmethod
    def new(cls, server: socket.socket) -> "Invitation":
        """Make an invitation to a listening socket, with a fresh code."""
        address, port = server.getsockname()[:2]
        if ip_address(address).is_unspecified:
            address = _own_address(server.family)
        return cls(address, port, new_code())

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Read an invitation, or raise `ValueError`."""
        found = _FORM.fullmatch(text.strip())
        if not found:
            raise ValueError(f"{excerpt(text, 80)} does not have the form ADDRESS:PORT/CODE.")
        bracketed, bare, port, code = found.groups()
        if not 0 < int(port) < 2**16:
            raise ValueError(f"a port is from 1 to 65535, and not {port}.")
        if len(code) != CODE_LENGTH:
            raise ValueError(f"the code has {len(code)} characters, and not {CODE_LENGTH}.")
        return cls(bracketed or bare, int(port), code.lower())

    @property
    def endpoint(self) -> str:
        """`ADDRESS:PORT`, with an IPv6 address in brackets."""
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"{address}:{self.port}"

    def __str__(self) -> str:
        return f"{self.endpoint}/{self.code}"


def new_code() -> str:
    """Return a secret that can be read out, or copied from a blackboard."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def listen(address: str, port: int) -> socket.socket:
    """Listen on an IPv4 or IPv6 address, or a name for one. Port 0 is any free one."""
    name = address.strip("[] ")
    if not name:
        raise HackenbushError("--bind needs an address, such as 0.0.0.0.")
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM)
        family, _type, _protocol, _name, where = min(found)  # IPv4, if it has both.
        return socket.create_server(where, family=family)
    except (socket.gaierror, UnicodeError):
        cause: object = Phrase("there is no such address")
    except OSError as error:
        cause = _CAUSES.get(error.errno, error.strerror)
    raise HackenbushError(
        "Cannot listen on {address}{port}: {cause}.",
        address=excerpt(address),
        port=Phrase(", port {port}", port=port) if port else "",
        cause=cause,
    )


def _own_address(family: socket.AddressFamily) -> str:
    """Return this computer's address on its network, or else its name."""
    try:
        # Connecting a datagram socket sends nothing. It only has the system choose a route.
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[family], 9))
            return str(probe.getsockname()[0])
    except OSError:
        return socket.gethostname()
