"""The end of a live game that listens, gives the seat, and has the last word on the game."""

import asyncio
import secrets
import socket
from dataclasses import replace
from pathlib import Path

from hackenbush.messages import Phrase
from hackenbush.play import Live, MatchEvent, MatchSetup
from hackenbush.play.live import protocol
from hackenbush.play.live.invitation import Invitation
from hackenbush.play.live.protocol import (
    Connection,
    Hello,
    Message,
    NetworkError,
    Part,
    Refusal,
    Resign,
)
from hackenbush.play.live.session import Session
from hackenbush.play.saved_game import dump_game
from hackenbush.positions.lookup import with_labels
from hackenbush.rules import HUMAN, Game, Player, renamed
from hackenbush.tasks import start_task

HELLO_SECONDS = 5.0
MAX_CALLERS = 64


class Host(Session):
    """Gives one seat, to whoever has the code. Other callers change nothing."""

    on_leaving = Phrase("If you quit, the game stays unfinished, and the invitation ends.")

    def __init__(
        self, server: socket.socket, folder: Path, game: Game, title: str, side: Player
    ) -> None:
        """`server` is a listening socket. Of `game`, only the start and who is first count."""
        super().__init__(Invitation.new(server), folder)
        self._server = server
        self._callers: dict[Connection, asyncio.Task[None]] = {}
        """Each open connection with its task, the oldest first."""
        # The friend reads the position from text, which names its stones anew.
        start = with_labels(renamed(game.start), title)
        self._new_game(MatchSetup(Game(start, game.first), HUMAN, HUMAN, title), side)

    async def run(self) -> None:
        server = await asyncio.start_server(
            self._answer, sock=self._server, limit=protocol.MAX_LINE_BYTES
        )
        try:
            await asyncio.Event().wait()
        finally:
            server.close()
            self._leave()
            for task in self._callers.values():
                task.cancel()

    def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # The oldest caller gives way, so that idle connections cannot keep the friend out.
        if len(self._callers) >= MAX_CALLERS:
            oldest = next(caller for caller in self._callers if caller is not self._connection)
            self._callers.pop(oldest).cancel()
        connection = Connection(reader, writer)
        task = start_task(self._serve(connection))
        self._callers[connection] = task
        task.add_done_callback(lambda task: self._hang_up(connection))

    def _hang_up(self, connection: Connection) -> None:
        connection.close()
        self._callers.pop(connection, None)
        if connection is self._connection:
            self._connection = None

    async def _serve(self, connection: Connection) -> None:
        refusal = await self._refusal(connection)
        if refusal:
            connection.send(refusal)
            return
        self._connection = connection
        self._send_game()
        await self._listen(connection)
        self.on_change()

    async def _refusal(self, connection: Connection) -> Refusal | None:
        """Return why a caller gets no seat, or None once the seat is free for them."""
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = await connection.receive()
        except (NetworkError, TimeoutError):
            return Refusal("protocol")
        if not isinstance(hello, Hello):
            return Refusal("protocol")
        if not secrets.compare_digest(hello.code.encode(), self.invitation.code.encode()):
            return Refusal("code")
        # The caller may be the friend, back before their old connection is known to be dead.
        while self._connection:
            if await self._connection.is_alive():
                return Refusal("taken")
        return None

    async def _handle(self, message: Message, connection: Connection) -> None:
        if isinstance(message, Resign):
            self.match.resign(self.side.opponent)
        else:
            await super()._handle(message, connection)

    def _match_changed(self, event: MatchEvent) -> None:
        super()._match_changed(event)
        # A resignation may cross a move or another one, and both sides must keep the same result.
        if event in (MatchEvent.MOVED, MatchEvent.RESIGNED) and self.match.winner:
            self._send_game()

    def _offers_changed(self) -> None:
        offer = self.own_offer
        if offer and offer == self.friends_offer:
            self._new_game(self._setup, self.side.opponent if offer.swap else self.side)
            self._send_game()
        super()._offers_changed()

    def _new_game(self, setup: MatchSetup, side: Player) -> None:
        game = Game(setup.game.start, setup.game.first)
        self._begin(replace(setup, game=game, live=Live(secrets.token_hex(8), side.opponent)))

    def _send_game(self) -> None:
        text = dump_game(self.setup)
        for start in range(0, len(text), protocol.PART_CHARACTERS):
            end = start + protocol.PART_CHARACTERS
            self._send(Part(text[start:end], last=end >= len(text)))
