"""Starting a plugin, and putting it where the app finds it."""

from hackenbush.messages import HackenbushError


class AuthoringError(HackenbushError):
    """A plugin cannot be made, installed or removed as asked."""
