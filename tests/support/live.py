"""Live games on the loopback: sessions, a tunnel that can fail, and a hand-written peer."""

import asyncio
import json
import socket
import ssl
from contextlib import asynccontextmanager

from hackenbush.play.live import Host, Joiner, new_seat
from hackenbush.play.live.certificate import new_identity
from hackenbush.play.live.invitation import code_for
from hackenbush.play.live.seat import Station, last_hosted
from hackenbush.play.live.tls import TlsDialer, TlsListener
from hackenbush.positions.lookup import look_up
from hackenbush.rules import Game, Player
from tests.support.app import PATIENCE

LOOPBACK = "127.0.0.1"
GAME = "the-game"
IDENTITY = new_identity()


def new_host(folder, position="ooo/xxx/e", address=LOOPBACK, clock=None):
    """A host who plays Black, and moves first."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    reading = look_up(position)
    game = Game(reading.position, Player.BLACK)
    server = socket.create_server((address, 0), family=family)
    seat = new_seat(code_for(IDENTITY), game, reading.title, Player.BLACK, clock)
    seat.station = Station(address, server.getsockname()[1], IDENTITY)
    return Host(seat, TlsListener(server, IDENTITY, seat.code), folder)


def resumed_host(folder, seat=None):
    seat = seat or last_hosted(folder)
    server = socket.create_server((seat.station.bind, seat.station.port))
    return Host(seat, TlsListener(server, seat.station.identity, seat.code), folder)


def new_joiner(invitation, folder):
    return Joiner(TlsDialer(invitation), folder)


@asynccontextmanager
async def running(session):
    await session.open()
    task = asyncio.create_task(session.run())
    await asyncio.sleep(0)
    try:
        yield session
    finally:
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled() or task.result() is None


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


def take(session, name):
    session.match.take(session.match.game.position.stone(name))


def moves(session):
    return " ".join(move.stone.name for move in session.match.game.moves)


async def play(host, joiner, names):
    for name in names.split():
        take(host if host.match.game.to_move is host.side else joiner, name)
        await until(lambda: moves(host) == moves(joiner))


class Tunnel:
    """Passes bytes between a port of its own and the host."""

    def __init__(self, invitation):
        self._target = invitation
        self._writers = []
        self._silenced = set()
        self._tasks = []
        self.is_open = True
        self.recorded = bytearray()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, LOOPBACK, 0)
        self.invitation = self._target._replace(port=self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        """Close the connections, and take no new one until `is_open` is set."""
        self.is_open = False
        for writer in self._writers:
            writer.close()

    def go_silent(self):
        """Lose all that the present connections send, their closing included."""
        self._silenced.update(self._writers)

    def _accept(self, reader, writer):
        self._tasks.append(asyncio.create_task(self._relay(reader, writer)))

    async def _relay(self, reader, writer):
        if self.is_open:
            far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self._target.port)
            self._writers += [writer, far_writer]
            if not self.is_open:
                self.cut()
            await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        else:
            writer.close()

    async def _copy(self, reader, writer):
        try:
            while not reader.at_eof():
                data = await reader.read(65536)
                self.recorded += data
                if writer not in self._silenced and not writer.is_closing():
                    writer.write(data)
        except ConnectionError:
            pass
        if writer not in self._silenced:
            writer.close()


def line(kind, version=2, **fields):
    return json.dumps({"version": version, "type": kind, "game": GAME, **fields}).encode() + b"\n"


def trusting():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


async def exchange(invitation, data, *, plain=False):
    """Send bytes to a host, and return its messages up to the end of the connection."""
    reader, writer = await asyncio.open_connection(
        invitation.address, invitation.port, ssl=None if plain else trusting()
    )
    writer.write(data)
    heard = []
    try:
        async with asyncio.timeout(PATIENCE):
            async for text in reader:
                heard.append(json.loads(text))
    except ConnectionError:
        pass
    writer.close()
    return [message for message in heard if message["type"] != "ping"]
