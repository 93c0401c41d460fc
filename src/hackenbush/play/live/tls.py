"""The connections of `host` and `join`: TLS 1.3, to the certificate that the invitation names."""

import asyncio
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hackenbush.messages import excerpt, sanitize
from hackenbush.play.live import protocol
from hackenbush.play.live.invitation import Invitation
from hackenbush.play.live.protocol import Answer, Connection, NetworkError, Refusal
from hackenbush.tasks import start_task

MAX_CALLERS = 64

_HANDSHAKE = b"\x16"  # The first byte of every TLS connection.
_PEEK_SECONDS = 0.02
_SHUTDOWN_SECONDS = 1.0


class TlsListener:
    """Takes the host's callers from a listening socket."""

    def __init__(self, server: socket.socket, identity: str, code: str) -> None:
        """`identity` is the key and the certificate, as PEM."""
        self.invitation = Invitation.to(server, code)
        self._server = server
        self._context = _new_context(ssl.PROTOCOL_TLS_SERVER)
        # `ssl` reads a key only from a file.
        with TemporaryDirectory() as folder:
            path = Path(folder, "identity.pem")
            path.write_bytes(identity.encode())
            try:
                self._context.load_cert_chain(path)
            except ssl.SSLError:
                raise NetworkError("The key of this live game is damaged.") from None

    async def serve(self, answer: Answer) -> None:
        callers: list[asyncio.Task[None]] = []
        try:
            while True:
                caller = await self._accept()
                callers = [task for task in callers if not task.done()]
                # The oldest gives way, so that idle connections cannot keep the friend out.
                if len(callers) >= MAX_CALLERS:
                    callers.pop(0).cancel()
                callers.append(start_task(self._greet(caller, answer)))
                # A flood of callers must not hold up the game.
                await asyncio.sleep(0)
        finally:
            self._server.close()
            for task in callers:
                task.cancel()

    async def _accept(self) -> socket.socket:
        self._server.setblocking(False)
        while True:
            with suppress(OSError):  # The caller has gone, or no more files can be open.
                caller, _address = await asyncio.get_running_loop().sock_accept(self._server)
                return caller
            await asyncio.sleep(_PEEK_SECONDS)

    async def _greet(self, caller: socket.socket, answer: Answer) -> None:
        reader = asyncio.StreamReader(protocol.MAX_LINE_BYTES)
        try:
            async with asyncio.timeout(protocol.HELLO_SECONDS):
                await _expect_tls(caller)
                transport, _protocol = await asyncio.get_running_loop().connect_accepted_socket(
                    lambda: asyncio.StreamReaderProtocol(reader),
                    caller,
                    ssl=self._context,
                    ssl_shutdown_timeout=_SHUTDOWN_SECONDS,
                )
        except OSError:
            return
        await answer(Connection(reader, transport))


class TlsDialer:
    """Calls the host of an invitation, and tells nobody else anything."""

    def __init__(self, invitation: Invitation) -> None:
        self.invitation = invitation
        self.code = invitation.code
        self._context = _new_context(ssl.PROTOCOL_TLS_CLIENT)
        # No authority knows the host. The handshake still proves that it has its certificate's key.
        self._context.check_hostname = False
        self._context.verify_mode = ssl.CERT_NONE

    async def connect(self) -> Connection:
        reader, writer = await self._shake_hands()
        certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        if not (certificate and self.invitation.vouches_for(certificate)):
            writer.close()
            raise NetworkError(
                "The host at {endpoint} is not the one that made this invitation, so it was told "
                "nothing. Check the code, or ask for a new invitation.",
                endpoint=sanitize(self.invitation.endpoint),
            )
        return Connection(reader, writer)

    async def _shake_hands(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        address, port, _code = self.invitation
        endpoint = sanitize(self.invitation.endpoint)
        try:
            async with asyncio.timeout(protocol.SILENCE_SECONDS):
                return await asyncio.open_connection(
                    address,
                    port,
                    limit=protocol.MAX_LINE_BYTES,
                    ssl=self._context,
                    ssl_shutdown_timeout=_SHUTDOWN_SECONDS,
                )
        except (socket.gaierror, UnicodeError):
            raise NetworkError(
                "No computer called {address} was found.", address=excerpt(address)
            ) from None
        except ssl.SSLError:
            raise NetworkError(
                "What answers at {endpoint} does not speak TLS 1.3. "
                "If it is your friend's hackenbush-tui, they must update it.",
                endpoint=endpoint,
            ) from None
        except OSError:
            raise NetworkError("No host answers at {endpoint}.", endpoint=endpoint) from None


def _new_context(side: int) -> ssl.SSLContext:
    context = ssl.SSLContext(side)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


async def _expect_tls(caller: socket.socket) -> None:
    """Wait until a caller begins a handshake. Otherwise hang up, and raise `OSError`."""
    try:
        if await _peek(caller) != _HANDSHAKE:
            # From the version in this refusal, an app of 0.1.0 tells its user to update.
            caller.recv(protocol.MAX_LINE_BYTES)
            caller.send(protocol.encode(Refusal("protocol")))
            raise ConnectionRefusedError
    except BaseException:
        caller.close()
        raise


async def _peek(caller: socket.socket) -> bytes:
    """Return the first byte and leave it unread. asyncio cannot wait for that on Windows."""
    while True:
        with suppress(BlockingIOError):
            return caller.recv(1, socket.MSG_PEEK)
        await asyncio.sleep(_PEEK_SECONDS)
