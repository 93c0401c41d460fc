"""Listening for other computers, and the invitation that leads them here: `ADDRESS:PORT/CODE`."""

import base64
import errno
import re
import secrets
import socket
import ssl
import unicodedata
from hashlib import sha256
from ipaddress import ip_address
from typing import NamedTuple

from hackenbush.messages import HackenbushError, Phrase, excerpt

# 32 signs of 5 bits each, without i, l, o and u, which are easily misread.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_MISREAD = str.maketrans("ilo", "110")
_FROM_BASE32 = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", _ALPHABET)
CODE_LENGTH = 16

# An invitation's code is the start of the certificate's hash, which an impostor would need 2**100
# tries to match, and then a secret. That can be short, since each guess at it takes a connection.
_FINGERPRINT_LENGTH = 20
_SECRET_LENGTH = 8
_LENGTH = _FINGERPRINT_LENGTH + _SECRET_LENGTH
_LENGTH_WITHOUT_TLS = 16

MAX_CHARACTERS = 1000
_FORM = re.compile(
    r"""(?: \[ ([\w:.%-]+) \] | ( [0-9a-f]*:[0-9a-f]*:[\w:.%-]* | [\w.-]+ ) )
    \s*:\s* ([0-9]+) \s*/\s* ([0-9A-Za-z]+)""",
    re.VERBOSE,
)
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
    def to(cls, server: socket.socket, code: str) -> "Invitation":
        """Make the invitation to a listening socket."""
        address, port = server.getsockname()[:2]
        if ip_address(address).is_unspecified:
            address = _own_address(server.family)
        return cls(address, port, code)

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Find an invitation in what a chat program has made of it, or raise `ValueError`."""
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"it is longer than the limit of {MAX_CHARACTERS} characters.")
        signs = unicodedata.normalize("NFKC", text).replace("。", ".")
        visible = "".join(sign for sign in signs if unicodedata.category(sign) != "Cf")
        found = _FORM.search(visible)
        if not found:
            raise ValueError(f"{excerpt(text, 80)} does not have the form ADDRESS:PORT/CODE.")
        bracketed, bare, port, code = found.groups()
        if not 0 < int(port) < 2**16:
            raise ValueError(f"a port is from 1 to 65535, and not {port}.")
        if len(code) == _LENGTH_WITHOUT_TLS:
            raise ValueError(
                "it is from hackenbush-tui 0.1.0, which does not encrypt. "
                "Your friend must update hackenbush-tui, and host again."
            )
        if len(code) != _LENGTH:
            raise ValueError(f"the code has {len(code)} characters, and not {_LENGTH}.")
        return cls(bracketed or bare, int(port), code.lower().translate(_MISREAD))

    def vouches_for(self, certificate: bytes) -> bool:
        """Tell whether a certificate, in DER, is that of the host who made the invitation."""
        return self.code.startswith(_fingerprint(certificate))

    @property
    def endpoint(self) -> str:
        """`ADDRESS:PORT`, with an IPv6 address in brackets."""
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"{address}:{self.port}"

    def __str__(self) -> str:
        return f"{self.endpoint}/{self.code}"


def new_code(length: int = CODE_LENGTH) -> str:
    """Return a secret that can be read out, or copied from a blackboard."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def code_for(identity: str) -> str:
    """Return a new code for the host with this key and certificate, which are in PEM."""
    certificate = ssl.PEM_cert_to_DER_cert(identity[identity.index(ssl.PEM_HEADER) :])
    return _fingerprint(certificate) + new_code(_SECRET_LENGTH)


def _fingerprint(certificate: bytes) -> str:
    digits = base64.b32encode(sha256(certificate).digest()).decode()
    return digits[:_FINGERPRINT_LENGTH].translate(_FROM_BASE32)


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
