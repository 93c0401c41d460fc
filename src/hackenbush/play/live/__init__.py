"""A live game between two apps. docs/friends.md describes the protocol."""

from hackenbush.play.live.host import Host
from hackenbush.play.live.invitation import Invitation
from hackenbush.play.live.joiner import Joiner
from hackenbush.play.live.session import Session

__all__ = ["Host", "Invitation", "Joiner", "Session"]
