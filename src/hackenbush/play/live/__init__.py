"""A live game between two apps. docs/friends.md describes the protocol.

`Host` and `Joiner` work on any connection. `tls.py` makes those of the commands `host` and `join`.
"""

from hackenbush.play.live.clock import Clock
from hackenbush.play.live.host import Host, new_seat
from hackenbush.play.live.joiner import Joiner
from hackenbush.play.live.protocol import Connection, Dialer, FinalError, Listener, NetworkError
from hackenbush.play.live.seat import Seat, find_seat
from hackenbush.play.live.session import Session

__all__ = [
    "Clock",
    "Connection",
    "Dialer",
    "FinalError",
    "Host",
    "Joiner",
    "Listener",
    "NetworkError",
    "Seat",
    "Session",
    "find_seat",
    "new_seat",
]
