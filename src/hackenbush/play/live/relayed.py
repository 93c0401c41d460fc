"""The connections of a visitor's app. It can open none, so `web/relay.py` passes its lines on."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from hackenbush.play.live.protocol import MAX_LINE_BYTES, Answer, Connection, FinalError
from hackenbush.tasks import start_task


class Exchange:
    """All of an app's calls. `send` gives the server a message, and `receive` takes one from it."""

    def __init__(self, send: Callable[[dict[str, object]], None]) -> None:
        self.send = send
        self.answers: dict[str, Answer] = {}
        """Who answers the callers that have each code."""
        self._readers: dict[str, asyncio.StreamReader] = {}

    def receive(self, message: object) -> None:
        match message:
            case {"do": "ring", "call": str(call), "code": code} if code in self.answers:
                start_task(self.answers[code](self.open(call)))
            case {"do": "ring", "call": call}:
                self.send({"do": "hang_up", "call": call})
            case {"do": "say", "call": call, "line": str(line)} if self.is_open(call):
                self._readers[call].feed_data(line.encode())
            case {"do": "hang_up", "call": call} if self.is_open(call):
                self._readers.pop(call).feed_eof()
            case {"do": "refuse", "call": call} if self.is_open(call):
                error = FinalError("This link leads to no game. Ask your friend for a new one.")
                self._readers.pop(call).set_exception(error)

    def open(self, call: str) -> Connection:
        self._readers[call] = asyncio.StreamReader(limit=MAX_LINE_BYTES)
        return Connection(self._readers[call], _Writer(self, call))

    def is_open(self, call: str) -> bool:
        return call in self._readers

    def hang_up(self, call: str) -> None:
        if self.is_open(call):
            self._readers.pop(call).feed_eof()
            self.send({"do": "hang_up", "call": call})


@dataclass
class Route:
    """The way between a game's two apps: the `Listener` of one, and the `Dialer` of the other."""

    exchange: Exchange
    code: str
    invitation: str
    is_new: bool = False
    """This joiner has not seen the game yet, so the server should fetch it from an absent host."""

    async def serve(self, answer: Answer) -> None:
        self.exchange.answers[self.code] = answer
        self.exchange.send({"do": "invite", "code": self.code})
        try:
            await asyncio.Event().wait()
        finally:
            del self.exchange.answers[self.code]

    async def connect(self) -> Connection:
        call = secrets.token_hex(8)
        self.exchange.send({"do": "dial", "call": call, "code": self.code, "is_new": self.is_new})
        return self.exchange.open(call)

    def withdraw(self) -> None:
        """End the link, if it is this visitor's."""
        self.exchange.send({"do": "withdraw", "code": self.code})


@dataclass
class _Writer:
    """The sending half of a call."""

    exchange: Exchange
    call: str

    def write(self, data: bytes) -> None:
        self.exchange.send({"do": "say", "call": self.call, "line": data.decode()})

    def close(self) -> None:
        self.exchange.hang_up(self.call)

    def is_closing(self) -> bool:
        return not self.exchange.is_open(self.call)
