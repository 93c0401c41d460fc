"""A visitor's game against a friend, who comes by a link."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content

from hackenbush.course.bookmarks import FriendBookmark
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.play import MatchSetup
from hackenbush.play.live import (
    Clock,
    FinalError,
    Joiner,
    NetworkError,
    Session,
    new_seat,
)
from hackenbush.play.live.invitation import new_code
from hackenbush.play.live.joiner import RETRY_SECONDS
from hackenbush.play.live.relayed import Route
from hackenbush.play.live.seat import Seat
from hackenbush.rules import HUMAN, Player
from hackenbush.tui.dialogs.base import ListDialog
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.screens.live import LiveScreen
from hackenbush.tui.text import BAD, KEY, QUIET, glyph, styled
from hackenbush.tui.widgets.prose import Prose

_CLOCKS = ("3+2", "5+3", "10+5")


class InviteDialog(ListDialog[str, Seat]):
    """Asks for the clock of a game from the start of `setup`. Its result is the host's seat."""

    DEFAULT_CSS = "InviteDialog #dialog { width: 58; height: 12; }"

    def __init__(self, setup: MatchSetup) -> None:
        super().__init__(_("Play a friend"), choose=_("Make the link"))
        self._setup = setup
        self._side = setup.game.first
        if (setup.white == HUMAN) != (setup.black == HUMAN):
            self._side = Player.WHITE if setup.white == HUMAN else Player.BLACK

    def lines(self) -> Iterator[tuple[str, Content]]:
        yield "", styled(" " + _("No clock"))
        for clock in _CLOCKS:
            minutes, seconds = clock.split("+")
            line = _("{minutes} minutes, and {seconds} s a move", minutes=minutes, seconds=seconds)
            yield clock, styled(f" {line}")

    def describe(self, item: str) -> list[Content | str]:
        game = self._setup.game
        facts = _(
            "You play {stone}, and {first} moves first.",
            stone=glyph(self._side),
            first=glyph(game.first),
        )
        advice = _("The game is from the start of this board. For another, open that one first.")
        return [facts, styled(advice, QUIET)]

    def choose(self, item: str) -> None:
        setup = self._setup
        if setup.game.winner:
            raise HackenbushError("There is nothing to play on this board.")
        clock = Clock.parse(item) if item else None
        self.close(new_seat(new_code(), setup.game, setup.title, self._side, clock))


class JoinScreen(BoardScreen[Session]):
    """Waits for a game to come from its host, or says why none will. Its result is the session."""

    DEFAULT_CSS = "JoinScreen #body { padding: 1 2; }"

    def __init__(self, session: Joiner) -> None:
        super().__init__()
        self._session = session
        self._prose = Prose(_("Joining your friend's game…"), id="body")
        self._has_failed = False

    def compose_body(self) -> ComposeResult:
        yield self._prose

    def on_mount(self) -> None:
        self.banner.show(_("Play a friend"))
        self.set_footer(back=_("Back"))
        self.run_exclusive("join", self._join)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Open nothing above, since the game may come at any moment."""
        return action in ("back", "quit")

    def bookmark(self) -> FriendBookmark:
        return FriendBookmark(self._session.seat.code, state="over" if self._has_failed else "new")

    async def _join(self) -> None:
        try:
            while not await self._try_to_join():
                await asyncio.sleep(RETRY_SECONDS)
        except HackenbushError as error:
            self._has_failed = True
            self.app.keep_place()
            self._prose.show(styled(translate(error), BAD))
        else:
            self.close(self._session)

    async def _try_to_join(self) -> bool:
        try:
            await self._session.open()
        except FinalError:
            raise
        except NetworkError:
            return False
        return True


class FriendScreen(LiveScreen):
    """A live game whose invitation is a link, and which a reload comes back to."""

    TITLES: ClassVar[Mapping[str, Phrase]] = {
        **LiveScreen.TITLES,
        "invitation": Phrase("Show the link"),
    }

    def __init__(self, session: Session, route: Route, show_link: Callable[[bool], None]) -> None:
        """`show_link` has the page show the link, or with False hide it."""
        super().__init__(session)
        self._route = route
        self._show_link = show_link
        self._is_inviting = False

    def on_mount(self) -> None:
        self._route.is_new = False
        if not self.session.seat.token:
            self.call_after_refresh(self.action_invitation)

    def bookmark(self) -> FriendBookmark:
        return FriendBookmark(self._route.code, state="begun" if self._can_play else "over")

    def close(self, result: MatchSetup | None = None) -> None:
        self._route.withdraw()
        super().close(result)
        self.app.bookmarks.keep(FriendBookmark(self._route.code, state="over"))

    async def action_invitation(self) -> None:
        self._is_inviting = not self.session.is_connected
        self._show_link(True)

    def update_panels(self) -> None:
        if self._is_inviting and self.session.is_connected:
            self._is_inviting = False
            self._show_link(False)
        super().update_panels()

    def set_footer(self, **titles: str) -> None:
        # A phone shows only the first few.
        first = {} if self.session.seat.token else {"invitation": _("Invitation")}
        super().set_footer(**(first | titles))

    def absence_lines(self) -> list[Content | str]:
        session = self.session
        if session.has_ended:
            return super().absence_lines()
        if self.match.winner:
            return [styled(_("Your friend is not connected."), "$warning")]
        if session.seat.token:
            return [styled(_("Your friend is away. No move is lost."), "$warning")]
        key = self.key_for("invitation")
        return [styled(_("Waiting for your friend. {key} shows the link.", key=key), KEY)]
