"""The link to a server: its address, and the secret in it."""

import re
import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil

from hackenbush.files import write_atomically

# A link may have to be copied from a blackboard, so none of these looks like another.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 16


def stored_secret(file: Path) -> str:
    """Return the secret in `file`, which is written anew if it has none. Raises `OSError`."""
    with suppress(FileNotFoundError):
        secret = file.read_text(encoding="utf-8-sig", errors="replace").strip()
        if re.fullmatch(f"[a-z0-9]{{{_SECRET_LENGTH},}}", secret):
            return secret
    secret = "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))
    write_atomically(file, secret + "\n")
    return secret


def urls_of(address: str, port: int) -> list[str]:
    """List the URLs of a server that listens there. For 0.0.0.0 or ::, each network has one."""
    bound = ip_address(address)
    addresses = [bound]
    if bound.is_unspecified:
        ours = (
            ip_address(found.address)
            for interface in psutil.net_if_addrs().values()
            for found in interface
            if found.family == (socket.AF_INET if bound.version == 4 else socket.AF_INET6)
        )
        addresses = [one for one in ours if not (one.is_loopback or one.is_link_local)]
    hosts = [str(one) if one.version == 4 else f"[{one}]" for one in addresses]
    return [f"http://{host}:{port}" for host in hosts or ["localhost"]]
