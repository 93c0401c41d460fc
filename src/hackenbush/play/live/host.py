"""The end of a live game that listens, gives the seat, and has the last word on the game."""

import asyncio
import secrets
from pathlib import Path
from time import monotonic

from hackenbush.messages import Phrase
from hackenbush.play import Live, MatchEvent, MatchSetup
from hackenbush.play.live import protocol
from hackenbush.play.live.clock import Clock
from hackenbush.play.live.protocol import (
    Connection,
    Hello,
    Listener,
    Message,
    NetworkError,
    Part,
    Refusal,
    Resign,
    Times,
)
from hackenbush.play.live.seat import Seat
from hackenbush.play.live.session import Session
from hackenbush.play.saved_game import dump_game
from hackenbush.rules import HUMAN, Game, Player
from hackenbush.tasks import start_task

TICK_SECONDS = 0.1
# A longer gap between two ticks means that this computer slept, which is no player's time.
MAX_TICK_SECONDS = 1.0


def new_seat(code: str, game: Game, title: str, side: Player, clock: Clock | None = None) -> Seat:
    """Return the host's seat at a new game. Of `game`, only the start and who is first count."""
    setup = _new_game(MatchSetup(game, HUMAN, HUMAN, title), side)
    return Seat(role="host", code=code, game=dump_game(setup), clock=clock)


class Host(Session):
    """Gives the other seat for good to the first who has the code. Other callers change nothing."""

    on_leaving = Phrase("If you quit, the game waits for you. To go on with it, run host --resume.")

    def __init__(self, seat: Seat, listener: Listener, folder: Path) -> None:
        """`seat` is a new one or one that was kept, and `folder` is that of the saved games."""
        super().__init__(seat, listener.invitation, folder)
        self._listener = listener
        self._listening: asyncio.Task[None] | None = None

    async def run(self) -> None:
        ticks = start_task(self._run_clock())
        try:
            await self._listener.serve(self._answer)
        finally:
            self._leave()
            ticks.cancel()
            if self._listening:
                self._listening.cancel()

    def pass_time(self, seconds: float) -> None:
        """Take `seconds` from the side to move if its clock runs, and end the game at zero."""
        before = self.clock
        if not (before and self.is_clock_running):
            return
        player = self.match.game.to_move
        clock = before.plus(player, -seconds)
        self.seat.clock = clock
        if clock.shown(player) != before.shown(player):
            self._keep_seat()
            self._send_clock()
        if not clock.left(player):
            self.match.resign(player, timed_out=True)

    async def _run_clock(self) -> None:
        while self.clock:
            before = monotonic()
            await asyncio.sleep(TICK_SECONDS)
            self.pass_time(min(monotonic() - before, MAX_TICK_SECONDS))

    async def _answer(self, connection: Connection) -> None:
        try:
            refusal = await self._refusal(connection)
            if refusal:
                connection.send(refusal)
            elif not self.has_ended:
                self._admit(connection)
        finally:
            if connection is not self._connection:
                connection.close()

    async def _refusal(self, connection: Connection) -> Refusal | None:
        """Return why a caller gets no seat, or None if it is theirs."""
        try:
            async with asyncio.timeout(protocol.HELLO_SECONDS):
                hello = await connection.receive()
        except (NetworkError, TimeoutError):
            return Refusal("protocol")
        if not isinstance(hello, Hello):
            return Refusal("protocol")
        if not _is_same_secret(hello.code, self.seat.code):
            return Refusal("code")
        self.seat.token = self.seat.token or hello.token
        return None if _is_same_secret(hello.token, self.seat.token) else Refusal("taken")

    def _admit(self, connection: Connection) -> None:
        # The friend may be back before their old connection is known to be dead.
        if self._connection and self._listening:
            self._listening.cancel()
            self._connection.send(Refusal("moved"))
            self._connection.close()
            self._clear_offers()
        self._connection = connection
        self._keep_seat()
        self._send_game()
        self._listening = start_task(self._serve(connection))

    async def _serve(self, connection: Connection) -> None:
        await self._listen(connection)
        self.on_change()

    async def _handle(self, message: Message, connection: Connection) -> None:
        if isinstance(message, Resign):
            self.match.resign(self.side.opponent)
        else:
            await super()._handle(message, connection)

    def _match_changed(self, event: MatchEvent) -> None:
        move = self.match.game.last_move
        if event is MatchEvent.MOVED and move and self.clock:
            self.seat.clock = self.clock.plus(move.player, self.clock.increment)
            self._send_clock()
        super()._match_changed(event)
        # A resignation may cross a move or another one, and both sides must keep the same result.
        if event in (MatchEvent.MOVED, MatchEvent.RESIGNED) and self.match.winner:
            self._send_game()

    def _offers_changed(self) -> None:
        offer = self.own_offer
        if offer and offer == self.friends_offer:
            self.seat.clock = self.clock.reset() if self.clock else None
            self._begin(_new_game(self._setup, self.side.opponent if offer.swap else self.side))
            self._send_game()
        super()._offers_changed()

    def _send_game(self) -> None:
        text = dump_game(self.setup)
        for start in range(0, len(text), protocol.PART_CHARACTERS):
            end = start + protocol.PART_CHARACTERS
            self._send(Part(text[start:end], last=end >= len(text)))
        self._send_clock()

    def _send_clock(self) -> None:
        if self.clock:
            self._send(Times(self._game_id, self.clock))
            self.on_clock()


def _new_game(setup: MatchSetup, side: Player) -> MatchSetup:
    """Return a game from the same start as that of `setup`, in which the host plays `side`."""
    game = Game(setup.game.start, setup.game.first)
    live = Live(secrets.token_hex(8), side.opponent)
    return MatchSetup(game, HUMAN, HUMAN, setup.title, live=live)


def _is_same_secret(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(), other.encode())
