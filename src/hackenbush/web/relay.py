"""Passing the lines of a live game between two visitors' apps, which can open no connection.

The apps' end is `play/live/relayed.py`. Who gets the seat is the host's affair.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hackenbush.files import write_atomically

_FILE = "invitation"


class _Call(NamedTuple):
    """A connection between two apps, each known by its visitor's folder."""

    joiner: Path
    host: Path


class Relay:
    """Knows whose game each code leads to. A visitor has one code, and makes one call at a time.

    `tell` sends a message to a visitor's app, and says whether it is running. `wake` starts the
    app of a host whose page is closed, with the code of their game.
    """

    def __init__(
        self,
        folder: Path,
        tell: Callable[[Path, dict[str, object]], bool],
        wake: Callable[[Path, str], None],
    ) -> None:
        self._tell = tell
        self._wake = wake
        self._calls: dict[str, _Call] = {}
        self._codes: dict[Path, str] = {}
        for file in folder.glob(f"*/{_FILE}"):
            with suppress(OSError):
                self._codes[file.parent] = file.read_text("ascii", "replace").strip()

    def receive(self, sender: Path, message: object) -> None:
        """Act on a message from a visitor's app."""
        match message:
            case {"do": "invite", "code": str(code)}:
                self._set_code(sender, code)
            case {"do": "withdraw", "code": code} if code == self._codes.get(sender):
                self._set_code(sender, "")
            case {"do": "dial", "call": str(call), "code": str(code), "is_new": bool(is_new)}:
                self._dial(sender, call, code, is_new=is_new)
            case {"do": "say", "call": str(call), "line": line}:
                self._tell_other_end(sender, call, "say", line=line)
            case {"do": "hang_up", "call": str(call)}:
                self._hang_up(sender, call)

    def drop(self, visitor: Path) -> None:
        """End the calls of an app that has stopped."""
        for call in list(self._calls):
            self._hang_up(visitor, call)

    def _set_code(self, host: Path, code: str) -> None:
        if code == self._codes.get(host):
            return
        self._codes[host] = code
        # If the disk fails, the link still works until the server stops.
        with suppress(OSError):
            write_atomically(host / _FILE, code)

    def _dial(self, joiner: Path, call: str, code: str, *, is_new: bool) -> None:
        for earlier, ends in list(self._calls.items()):
            if ends.joiner == joiner:
                self._hang_up(joiner, earlier)
        host = next((folder for folder, known in self._codes.items() if known == code), None)
        if not (code and host):
            self._tell(joiner, {"do": "refuse", "call": call})
        elif self._tell(host, {"do": "ring", "call": call, "code": code}):
            self._calls[call] = _Call(joiner, host)
        else:
            self._tell(joiner, {"do": "hang_up", "call": call})
            # Whoever has just sent a link is often still in their chat program.
            if is_new:
                self._wake(host, code)

    def _hang_up(self, sender: Path, call: str) -> None:
        if sender in self._calls.get(call, ()):
            self._tell_other_end(sender, call, "hang_up")
            del self._calls[call]

    def _tell_other_end(self, sender: Path, call: str, do: str, **facts: object) -> None:
        ends = self._calls.get(call)
        if ends and sender in ends:
            other = ends.host if sender == ends.joiner else ends.joiner
            self._tell(other, {"do": do, "call": call, **facts})
