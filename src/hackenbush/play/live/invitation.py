"""The invitation, `ADDRESS:PORT/CODE`: where the host listens, and the secret that gets a seat."""

import re
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple

from hackenbush.messages import excerpt

# 32 signs, without i, l, o and u, which are easily misread. 16 of them are 80 bits.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_CODE_LENGTH = 16

_FORM = re.compile(r"(?:\[([^\s\]]+)\]|([^\s/\[\]]+)):([0-9]{1,5})/([0-9A-Za-z]+)")
# These are reserved for documentation, so only the default route leads to them.
_ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


class Invitation(NamedTuple):
    """All that a friend needs to join. The host sees only the code, so a tunnel may change the
    address and the port."""

    address: str
    port: int
    code: str

    @classmethod
    def new(cls, server: socket.socket) -> "Invitation":
        """Make an invitation to a listening socket, with a fresh code."""
        address, port = server.getsockname()[:2]
        if ip_address(address).is_unspecified:
            address = _own_address(server.family)
        return cls(address, port, "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH)))

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Read an invitation, or raise `ValueError`."""
        found = _FORM.fullmatch(text.strip())
        if not found:
            raise ValueError(f"{excerpt(text, 80)} does not have the form ADDRESS:PORT/CODE.")
        bracketed, bare, port, code = found.groups()
        if not 0 < int(port) < 2**16:
            raise ValueError(f"a port is from 1 to 65535, and not {port}.")
        if len(code) != _CODE_LENGTH:
            raise ValueError(f"the code has {len(code)} characters, and not {_CODE_LENGTH}.")
        return cls(bracketed or bare, int(port), code.lower())

    @property
    def endpoint(self) -> str:
        """`ADDRESS:PORT`, with an IPv6 address in brackets."""
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"{address}:{self.port}"

    def __str__(self) -> str:
        return f"{self.endpoint}/{self.code}"


def _own_address(family: socket.AddressFamily) -> str:
    """Return this computer's address on its network, or else its name."""
    try:
        # Connecting a datagram socket sends nothing. It only has the system choose a route.
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[family], 9))
            return str(probe.getsockname()[0])
    except OSError:
        return socket.gethostname()
