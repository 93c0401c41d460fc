"""The socket on which `host` and `serve` listen."""

import errno
import socket

from hackenbush.messages import HackenbushError, excerpt


def listen(address: str, port: int) -> socket.socket:
    """Listen on an IPv4 or IPv6 address, or a name for one. Port 0 is any free one."""
    if not (name := address.strip("[] ")):
        raise HackenbushError("--bind needs an address, such as 0.0.0.0.")
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM)
        family, _type, _protocol, _name, where = min(found)  # IPv4, if it has both.
        return socket.create_server(where, family=family)
    except (socket.gaierror, UnicodeError):
        cause = "there is no such address"
    except OSError as error:
        cause = {
            errno.EADDRINUSE: "the port is in use. Choose another with --port",
            errno.EADDRNOTAVAIL: "that is not an address of this computer",
        }.get(error.errno or 0, str(error))
    raise HackenbushError(
        "Cannot listen on {address}{port}: {cause}.",
        address=excerpt(address),
        port=f", port {port}" if port else "",
        cause=cause,
    )
