"""What the two ends of a live game have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from hackenbush.messages import HackenbushError, Phrase, phrase_of
from hackenbush.play import Friend, Match, MatchEvent, MatchSetup, Person
from hackenbush.play.live.clock import Clock
from hackenbush.play.live.protocol import (
    AboutGame,
    Bye,
    Connection,
    Decline,
    Message,
    NetworkError,
    RematchOffer,
    Take,
    out_of_turn,
)
from hackenbush.play.live.seat import Seat, save_seat
from hackenbush.play.saved_game import dump_game, load_game
from hackenbush.play.storage import Autosave, find_live_game
from hackenbush.rules import IllegalMoveError, Player


class Session(ABC):
    """One end of a live game and its rematches. It outlasts connections, and knows no screen.

    The person plays on `match`, connected or not, and the session passes on what they do.
    """

    match: Match
    """The current game. A rematch or the host's word may put another in its place."""
    side: Player
    """The side of the person at this keyboard."""
    on_leaving: ClassVar[Phrase]
    """What becomes of an unfinished game when the person leaves."""
    _setup: MatchSetup
    _friend: Friend

    def __init__(self, seat: Seat, invitation: object, folder: Path) -> None:
        """`folder` is that of the saved games."""
        self.seat = seat
        self.invitation = invitation
        """What leads the friend to this game. It is shown as text."""
        self.on_change: Callable[[], None] = lambda: None
        self.on_clock: Callable[[], None] = lambda: None
        self.on_unsaved: Callable[[OSError], None] = lambda error: None
        self.on_note: Callable[[Phrase], None] = lambda note: None
        self.trouble: NetworkError | None = None
        """Why the last connection ended, while there is no new one."""
        self.has_ended = False
        """There will be no new connection."""
        self.own_offer: RematchOffer | None = None
        self.friends_offer: RematchOffer | None = None
        self.was_declined = False
        """The last offer of a rematch was declined or withdrawn."""
        self._folder = folder
        self._game_id = ""
        self._connection: Connection | None = None

    @property
    def is_connected(self) -> bool:
        return self._connection is not None

    @property
    def setup(self) -> MatchSetup:
        """The current game, as it would be saved."""
        return replace(self._setup, resigned=self.match.resigned, timed_out=self.match.timed_out)

    @property
    def clock(self) -> Clock | None:
        return self.seat.clock

    @property
    def is_clock_running(self) -> bool:
        """Whether the side to move is using its time."""
        is_begun = self.clock and self.match.game.moves
        return bool(is_begun) and self.is_connected and not self.match.winner

    async def open(self) -> None:
        """Get a `match` to show, or raise `HackenbushError`."""
        if self.seat.game and not self._game_id:
            self._go_on(load_game(self.seat.game.encode()))

    @abstractmethod
    async def run(self) -> None:
        """Keep in touch with the friend, until the session has ended. Cancel it to leave."""

    def offer_rematch(self, *, swap: bool) -> None:
        """Offer a rematch, or accept the friend's offer if it is the same."""
        if self.is_connected and self.match.winner:
            self.own_offer = RematchOffer(self._game_id, swap)
            self._send(self.own_offer)
            self._offers_changed()

    def decline(self) -> None:
        """Decline the friend's offer, and withdraw one's own."""
        if self.own_offer or self.friends_offer:
            self._send(Decline(self._game_id))
            self._clear_offers(declined=True)
            self._offers_changed()

    def _leave(self) -> None:
        """Tell the friend that the person has left."""
        if self._connection:
            self._connection.send(Bye())
            self._connection.close()
        self._connection = None
        self.has_ended = True

    def _go_on(self, setup: MatchSetup) -> None:
        """As `_begin`, for a game that takes the place of what was saved of it."""
        if not setup.live:
            raise HackenbushError("It is not a live game.")
        saved = find_live_game(self._folder, setup.live)
        self._begin(replace(setup, source=saved.source if saved else None))

    def _begin(self, setup: MatchSetup) -> None:
        """Make the game of `setup`, which must be a live one, the current match."""
        assert setup.live
        if setup.live.id != self._game_id:
            self._clear_offers()
        self._setup = setup
        self._game_id = setup.live.id
        self.side = setup.live.friend.opponent
        self._friend = Friend()
        participants = {self.side: Person(), setup.live.friend: self._friend}
        self.match = Match(
            setup.game, participants, resigned=setup.resigned, timed_out=setup.timed_out
        )
        autosave = Autosave(self.match, setup, self._folder, None, self._report_unsaved)
        # A move is saved before it is sent.
        self.match.listeners += [autosave, self._match_changed]
        self.match.start()
        if setup.game.moves or setup.resigned:
            autosave.save()
        self._keep_game()

    def _keep_game(self) -> None:
        self.seat.game = dump_game(self.setup)
        self.seat.is_over = bool(self.match.winner)
        self._keep_seat()

    def _keep_seat(self) -> None:
        try:
            save_seat(self._folder, self.seat)
        except OSError as error:
            self._report_unsaved(error)

    def _report_unsaved(self, error: OSError) -> None:
        # Not `on_unsaved` itself, which may be set after the game has begun.
        self.on_unsaved(error)

    def _match_changed(self, event: MatchEvent) -> None:
        if event in (MatchEvent.MOVED, MatchEvent.RESIGNED):
            self._keep_game()
        move = self.match.game.last_move
        if event is MatchEvent.MOVED and move and move.player is self.side:
            self._send(Take(self._game_id, move.stone.name))

    def _clear_offers(self, *, declined: bool = False) -> None:
        self.own_offer = None
        self.friends_offer = None
        self.was_declined = declined

    def _offers_changed(self) -> None:
        self.on_change()

    def _send(self, message: Message) -> None:
        if self._connection:
            self._connection.send(message)

    async def _listen(self, connection: Connection) -> None:
        """Act on the friend's messages, until the connection fails or one is at fault."""
        self.trouble = None
        self.on_change()
        try:
            while True:
                message = await connection.receive()
                if not isinstance(message, AboutGame) or message.game == self._game_id:
                    await self._handle(message, connection)
        except NetworkError as error:
            self.trouble = error
        # Not reached on a cancellation, after which `_leave` still has to say goodbye.
        connection.close()
        self._connection = None
        self._clear_offers()

    async def _handle(self, message: Message, connection: Connection) -> None:
        """Act on a message that either end may send."""
        match message:
            case Take():
                # It may have crossed a resignation. The host's game then settles whether it counts.
                if not self.match.resigned:
                    self._take(message.stone)
            case RematchOffer() if self.match.winner:
                self.friends_offer = message
                self._offers_changed()
            case Decline() if self.match.winner:
                self._clear_offers(declined=True)
                self._offers_changed()
            case Bye():
                raise NetworkError("Your friend has left.")
            case _:
                raise out_of_turn()

    def _take(self, name: str) -> None:
        if self.match.waiting_for is not self._friend:
            raise out_of_turn()
        try:
            self._friend.take(self.match.game.position.stone(name))
        except IllegalMoveError as error:
            raise NetworkError(
                "The other side sent an illegal move: {cause}", cause=phrase_of(error)
            ) from None
