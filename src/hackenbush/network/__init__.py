"""A live game between two apps. docs/friends.md describes the protocol."""

from hackenbush.network.host import Host
from hackenbush.network.invitation import Invitation
from hackenbush.network.joiner import Joiner
from hackenbush.network.session import Session

__all__ = ["Host", "Invitation", "Joiner", "Session"]
