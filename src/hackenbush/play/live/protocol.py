"""The messages of a live game, and a connection that carries them as lines of JSON."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal, Protocol

import msgspec

from hackenbush.messages import HackenbushError, excerpt
from hackenbush.play.live.clock import Clock
from hackenbush.tasks import start_task

VERSION = 2
MAX_LINE_BYTES = 4096
# Even if JSON spells each as \u0000, so many characters fit in a line.
PART_CHARACTERS = 640

HELLO_SECONDS = 5.0
PING_SECONDS = 2.0
SILENCE_SECONDS = 10.0


class NetworkError(HackenbushError):
    """A connection could not be made, or cannot go on."""


class FinalError(NetworkError):
    """As `NetworkError`, and connecting again would not help."""


class _Versioned(msgspec.Struct):
    """The key that a message of any version has."""

    version: Annotated[int, msgspec.Meta(ge=0, lt=1000)]


class _Message(msgspec.Struct, tag=str.lower, kw_only=True):
    """A message. Its `type` is its `tag`, or else the name of its class in lower case."""

    version: int = VERSION


class Hello(_Message):
    """The joiner asks for the seat."""

    code: str
    token: Annotated[str, msgspec.Meta(min_length=16, max_length=64)]


class Refusal(_Message):
    """The host gives no seat, or has moved it to the same joiner's newer connection."""

    reason: Literal["code", "taken", "moved", "protocol"]


class Part(_Message):
    """A part of the host's saved game, which may be too long for one message."""

    text: str
    last: bool


class AboutGame(_Message):
    """A message that counts only in one game, and is ignored if it crosses a rematch's start."""

    game: str


class Take(AboutGame, tag="move"):
    """The sender takes a stone."""

    stone: str


class Resign(AboutGame):
    """The joiner resigns. The host's own resignation is in the game that it sends."""


class Times(AboutGame, tag="clock"):
    """What the host's clock shows."""

    clock: Clock


class RematchOffer(AboutGame, tag="offer"):
    """The sender wants a rematch. To make the same offer is to accept."""

    swap: bool


class Decline(AboutGame):
    """The offers of both sides are off."""


class Ping(_Message):
    """The sender is still there."""


class Bye(_Message):
    """The sender has left."""


Message = Hello | Refusal | Part | Take | Resign | Times | RematchOffer | Decline | Ping | Bye


class Writer(Protocol):
    """Where a connection's lines go, one to a call."""

    def write(self, data: bytes, /) -> None: ...

    def close(self) -> None: ...

    def is_closing(self) -> bool: ...


class Connection:
    """One connection to the other app. It sends pings, and takes a long silence for the end."""

    def __init__(self, reader: asyncio.StreamReader, writer: Writer) -> None:
        """`reader` must have `MAX_LINE_BYTES` as its limit."""
        self._reader = reader
        self._writer = writer
        self._pings = start_task(self._ping())

    def send(self, message: Message) -> None:
        """Send a message. If the connection has failed, `receive` will say so."""
        if not self._writer.is_closing():
            self._writer.write(encode(message))

    async def receive(self) -> Message:
        """Return the next message that is no ping, or raise `NetworkError`."""
        while True:
            message = _decode(await self._read_line())
            if not isinstance(message, Ping):
                return message

    def close(self) -> None:
        self._pings.cancel()
        self._writer.close()

    async def _read_line(self) -> bytes:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                return await self._reader.readuntil()
        except TimeoutError:
            raise NetworkError("The other side does not answer.") from None
        except (OSError, asyncio.IncompleteReadError):
            raise NetworkError("The connection was lost.") from None
        except asyncio.LimitOverrunError:
            raise NetworkError("The other side sent a message that is too big.") from None

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            self.send(Ping())


Answer = Callable[[Connection], Coroutine[Any, Any, None]]
"""Gives a caller the seat, or else hangs up, within `HELLO_SECONDS`."""


class Listener(Protocol):
    """How callers reach a host."""

    @property
    def invitation(self) -> object:
        """What the friend needs. It is shown as text."""

    async def serve(self, answer: Answer) -> None:
        """Start a task of `answer` for each caller, until cancelled."""


class Dialer(Protocol):
    """How a joiner reaches its host."""

    code: str

    @property
    def invitation(self) -> object:
        """What leads to the host. It is shown as text."""

    async def connect(self) -> Connection:
        """Return a connection that only the host can read, or raise `NetworkError`."""


def out_of_turn() -> NetworkError:
    return NetworkError("The other side sent a message out of turn.")


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def _decode(line: bytes) -> Message:
    try:
        version = msgspec.json.decode(line, type=_Versioned).version
        if version != VERSION:
            raise FinalError(
                "The other side speaks protocol {theirs}, and this app {ours}. "
                "Update hackenbush-tui on both computers.",
                theirs=version,
                ours=VERSION,
            )
        message: Message = msgspec.json.decode(line, type=Message)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise NetworkError(
            "The other side sent a malformed message: {cause}", cause=excerpt(str(error), 80)
        ) from None
    return message
