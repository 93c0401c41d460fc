"""The end of a live game that connects, and connects again whenever that is needed."""

import asyncio
import secrets
from pathlib import Path

import msgspec

from hackenbush.files import MEGABYTE
from hackenbush.messages import Phrase, excerpt, phrase_of
from hackenbush.play import Live, MatchEvent, MatchSetup
from hackenbush.play.live.protocol import (
    Connection,
    Dialer,
    FinalError,
    Hello,
    Message,
    NetworkError,
    Part,
    Refusal,
    Resign,
    Times,
    out_of_turn,
)
from hackenbush.play.live.seat import Seat, find_seat
from hackenbush.play.live.session import Session
from hackenbush.play.participants import FRIEND
from hackenbush.play.saved_game import (
    MAX_MEGABYTES,
    SavedGameError,
    SavedMove,
    load_record,
    replay_record,
)
from hackenbush.rules import HUMAN, Game, Stone
from hackenbush.tasks import run_in_thread

RETRY_SECONDS = 1.0


class Joiner(Session):
    """Plays the host's game, after checking each of its moves."""

    on_leaving = Phrase("If you quit, the same invitation brings you back while the host waits.")

    def __init__(self, dialer: Dialer, folder: Path) -> None:
        seat = find_seat(folder, "joiner", dialer.code)
        seat = seat or Seat(role="joiner", code=dialer.code, token=secrets.token_hex(16))
        super().__init__(seat, dialer.invitation, folder)
        self._dialer = dialer

    async def open(self) -> None:
        """Connect, and get the game. A joiner who has it already can wait for the host."""
        await super().open()
        try:
            await self._join()
        except NetworkError as error:
            if isinstance(error, FinalError) or not self.seat.game:
                raise
            self.trouble = error

    async def _join(self) -> None:
        connection = await self._dialer.connect()
        try:
            # The token is kept before the host learns it, so that a crash cannot lose the seat.
            self._keep_seat()
            connection.send(Hello(self.seat.code, self.seat.token))
            answer = await connection.receive()
            if isinstance(answer, Refusal):
                raise _refused(answer)
            await self._follow_host(answer, connection)
        except BaseException:
            connection.close()
            raise

    async def run(self) -> None:
        try:
            while not self.has_ended:
                if self._connection:
                    await self._listen(self._connection)
                else:
                    await self._rejoin()
                self.has_ended = isinstance(self.trouble, FinalError)
                self.on_change()
        finally:
            self._leave()

    async def _rejoin(self) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        try:
            await self._join()
        except FinalError as error:
            self.trouble = error
        except NetworkError:
            pass  # Why the connection ended says more than that there is no new one yet.

    async def _handle(self, message: Message, connection: Connection) -> None:
        match message:
            case Part():
                await self._follow_host(message, connection)
                self.on_change()
            case Times():
                self.seat.clock = message.clock
                self.on_clock()
            case Refusal():
                raise _refused(message)
            case _:
                await super()._handle(message, connection)

    def _match_changed(self, event: MatchEvent) -> None:
        super()._match_changed(event)
        if event is MatchEvent.RESIGNED:
            self._send(Resign(self._game_id))

    async def _follow_host(self, first_part: Message, connection: Connection) -> None:
        """Read the host's game, and make it the current one if it is not that already."""
        data = await _read_parts(first_part, connection)
        # Reading a large position must not hold up the pings.
        setup = await run_in_thread(lambda: _from_our_side(data))
        assert setup.live
        # From here on nothing is awaited, so that no move of the person's comes in between.
        current = self.setup if setup.live.id == self._game_id else None
        if connection is self._connection and not self._is_expected(setup, current):
            raise out_of_turn()
        self._connection = connection
        if current and _outline(current) == _outline(setup):
            return
        if current and not _continues(setup, current):
            self.on_note(
                Phrase("The host's game differs from yours, which is kept as a saved game.")
            )
            self._begin(setup)
            return
        self._go_on(setup)
        if current:
            self._repeat_unsent(current)

    def _is_expected(self, hosts: MatchSetup, current: MatchSetup | None) -> bool:
        """Whether a game that comes unasked is the end of this one, or the agreed rematch."""
        if hosts.timed_out and not self.clock:
            return False
        if current:
            return bool(hosts.winner) and _continues(hosts, current)
        offer = self.own_offer
        if not (offer and hosts.live):
            return False
        friend = self.side if offer.swap else self.side.opponent
        ours = self.match.game
        rematch: tuple[object, ...] = (ours.start, ours.first, [], None, False)
        return _outline(hosts) == rematch and hosts.live.friend is friend

    def _repeat_unsent(self, ours: MatchSetup) -> None:
        """Make once more the move and the resignation that have not reached the host."""
        game = self.match.game
        if len(ours.game.moves) > game.ply and not self.match.winner:
            self.match.take(game.position.stone(ours.game.moves[-1].stone.name))
        if ours.resigned is self.side:
            self.match.resign(self.side)


def _refused(refusal: Refusal) -> NetworkError:
    if refusal.reason == "code":
        return FinalError("The host does not know this code. Check it, or ask for a new one.")
    if refusal.reason == "taken":
        return FinalError("Someone has already joined with this invitation.")
    if refusal.reason == "moved":
        return FinalError("You have joined this game again in another window.")
    return NetworkError("The host did not understand this app.")


async def _read_parts(part: Message, connection: Connection) -> bytes:
    data = bytearray()
    while isinstance(part, Part):
        data += part.text.encode()
        if len(data) > MAX_MEGABYTES * MEGABYTE:
            raise NetworkError("The other side sent a message that is too big.")
        if part.last:
            return bytes(data)
        part = await connection.receive()
    raise out_of_turn()


def _from_our_side(data: bytes) -> MatchSetup:
    """Replay the host's saved game as the joiner's. The title is the only text that is kept."""
    try:
        record = load_record(data)
        if not (record.live and record.live.id):
            raise SavedGameError("It is not a live game.")
        side = record.live.friend
        names = (HUMAN, FRIEND) if record.first is side else (FRIEND, HUMAN)
        moves = [SavedMove(move.stone, names[ply % 2]) for ply, move in enumerate(record.moves)]
        hosts = replay_record(msgspec.structs.replace(record, moves=moves, undone=0))
    except SavedGameError as error:
        raise NetworkError(
            "The host's game cannot be played. {cause}", cause=phrase_of(error)
        ) from None
    live = Live(excerpt(record.live.id), side.opponent)
    title = excerpt(hosts.title, 200)
    return MatchSetup(
        hosts.game,
        HUMAN,
        HUMAN,
        title,
        resigned=hosts.resigned,
        timed_out=hosts.timed_out,
        live=live,
    )


def _continues(hosts: MatchSetup, ours: MatchSetup) -> bool:
    """Whether the host's game is ours, but for what may have been on its way.

    That is the friend's next move or resignation, our own last one, and a loss on time.
    """
    assert hosts.live
    friend = hosts.live.friend
    theirs, mine = hosts.game, ours.game
    if (theirs.start, theirs.first) != (mine.start, mine.first):
        return False
    if hosts.resigned not in (None, friend, ours.resigned) and not hosts.timed_out:
        return False
    shared = min(len(theirs.moves), len(mine.moves))
    return (
        _stones_taken(theirs)[:shared] == _stones_taken(mine)[:shared]
        and all(move.player is friend for move in theirs.moves[shared:])
        and all(move.player is not friend for move in mine.moves[shared:])
    )


def _outline(setup: MatchSetup) -> tuple[object, ...]:
    """Return all that both ends must agree on: the start, the moves and any early end."""
    game = setup.game
    return game.start, game.first, _stones_taken(game), setup.resigned, setup.timed_out


def _stones_taken(game: Game) -> list[Stone]:
    return [move.stone for move in game.moves]
