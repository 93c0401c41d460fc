"""The app for a visitor in a browser: all that a guest may not do or see, and gets instead.

A screen need not ask whether its user is a guest. Whatever it tries, `web/confinement.py` keeps its
process from the server's other files and from the network.
"""

import errno
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding
from textual.driver import Driver
from textual.drivers.web_driver import WebDriver
from textual.events import AppBlur, Resize
from textual.geometry import Region
from textual.message import Message
from textual.messages import ExitApp
from textual.screen import Screen
from textual.widgets import Input, TextArea

from hackenbush.config import Settings, paths
from hackenbush.course.bookmark_store import BookmarkStore
from hackenbush.course.bookmarks import Bookmark, FriendBookmark
from hackenbush.i18n import _
from hackenbush.messages import HackenbushError, details_of, sanitize
from hackenbush.play import Bot, MatchSetup
from hackenbush.plugins.catalog import Catalog
from hackenbush.processes.background import BackgroundProcess
from hackenbush.rules import Game
from hackenbush.tasks import logger
from hackenbush.tui.app import HackenbushApp
from hackenbush.tui.dialogs.saving import DownloadDialog
from hackenbush.tui.links import bookmark_link, friend_link, position_link
from hackenbush.tui.log import AppLog
from hackenbush.tui.opponents import Opponents
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.screens.match_screen import MatchScreen

if TYPE_CHECKING:
    from hackenbush.play.live import Seat
    from hackenbush.play.live.relayed import Exchange
    from hackenbush.plugins.runner import MoveReply

# A few larger ones would fill the visitor's folder, and then none could be replaced.
_MAX_BOOKMARK_MEGABYTES = 0.5


class GuestApp(HackenbushApp):
    """The app without what belongs to the server's owner. It saves by download."""

    # An opponent's options may name a file, or ask for any amount of time.
    WITHHELD: ClassVar[Collection[str]] = ("log", "reload", "suspend", "options")
    FRUGAL: ClassVar[bool] = True
    # In a browser, people press it to copy.
    BINDINGS: ClassVar = [Binding("ctrl+c", "screen.copy", show=False)]

    def __init__(self, settings: Settings, setup: MatchSetup, catalog: Catalog, **how: Any) -> None:
        keys = {name: bound if self.offers(name) else () for name, bound in settings.keys.items()}
        super().__init__(replace(settings, keys=keys), setup, **how)
        self.is_seen = True
        """If not, the server runs it only to hand a friend their game."""
        self._fields: list[Region] = []
        self.app_log = _GuestLog(self, self.warn)
        self.opponents = _GuestOpponents(self, catalog)

    @cached_property
    def bookmarks(self) -> BookmarkStore:
        return BookmarkStore(self.warn_unsaved, _MAX_BOOKMARK_MEGABYTES)

    @cached_property
    def solver(self) -> BackgroundProcess:
        """One process for all of a visitor's questions, the panel's too. Each takes up to 30 MB."""
        return BackgroundProcess(only_one=True)

    @cached_property
    def exchange(self) -> "Exchange":
        from hackenbush.play.live.relayed import Exchange

        return Exchange(lambda message: self.tell_server("relay", message=message))

    def get_driver_class(self) -> type[Driver]:
        return _BrowserDriver

    def on_load(self) -> None:
        if self.touch:  # The page turns the wheel once for each cell of a swipe.
            self.scroll_sensitivity_x = 1
            self.scroll_sensitivity_y = 1

    def post_display_hook(self) -> None:
        """Tell the page where the text fields are, since a tap on one is to open the keyboard."""
        if not (self.touch and self.screen_stack):
            return
        fields = [one for one in self.screen.focus_chain if isinstance(one, Input | TextArea)]
        regions = [
            self.screen.find_widget(field).visible_region for field in fields if field.region
        ]
        if regions != self._fields:
            self._fields = regions
            self.tell_page("fields", regions)

    def action_text_size(self, steps: int) -> None:
        self.tell_page("text_size", steps)

    def on_ready(self) -> None:
        if isinstance(self._driver, _BrowserDriver):
            self._driver.may_read.set()

    def on_app_blur(self, event: AppBlur) -> None:
        # In a browser Textual starts without the focus, and would then give it to no field.
        event.prevent_default()

    async def run_action(self, action: Any, *arguments: Any, **named: Any) -> bool:
        offered = self.offers(action if isinstance(action, str) else action[1])
        return offered and await super().run_action(action, *arguments, **named)

    async def open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        """Under another board, end the process of a waiting AI. Its next move starts another."""
        below = self.screen
        is_covered = isinstance(screen, BoardScreen)
        if is_covered and isinstance(below, MatchScreen) and not below.match.thinking:
            for participant in below.match.participants.values():
                participant.close()
        await super().open(screen, then)

    def keep_place(self) -> None:
        if self.is_seen:
            super().keep_place()

    def _after_first_paint(self) -> None:
        super()._after_first_paint()
        self.tell_page("opened", None)

    async def reopen(self, bookmark: Bookmark) -> None:
        if isinstance(bookmark, FriendBookmark):
            await self._open_friends_game(bookmark.code)
        else:
            await super().reopen(bookmark)

    async def action_friend(self) -> None:
        from hackenbush.tui.screens.friend import InviteDialog

        dialog = InviteDialog(self._game_screen.fresh_setup())
        await self.open(dialog, lambda seat: self._open_friends_game(seat.code, seat))

    async def _open_friends_game(self, code: str, seat: "Seat | None" = None) -> None:
        """Open the game of a link: as its host, with a new `seat` or a kept one, or as joiner."""
        from hackenbush.play.live import Host, Joiner, Session, find_seat
        from hackenbush.play.live.relayed import Route
        from hackenbush.tui.screens.friend import FriendScreen, JoinScreen

        folder = paths.games_folder()
        seat = seat or find_seat(folder, "host", code)
        route = Route(self.exchange, code, friend_link(code))
        session = Host(seat, route, folder) if seat else Joiner(route, folder)
        route.is_new = not session.seat.game
        self.warn_about(session)

        def show_link(is_shown: bool) -> None:
            if is_shown:
                purpose = _("Send your friend this link. The first to open it gets the seat.")
                self._share(purpose, route.invitation)
            else:
                self.tell_page("share", None)

        async def show(session: Session) -> None:
            await self.open_live(FriendScreen(session, route, show_link))

        if isinstance(session, Joiner):
            await self.open(JoinScreen(session), show)
        else:
            await session.open()
            await show(session)

    async def copy_text(self, text: str, *, is_position: bool) -> None:
        """Have the page show the text, and a link to the puzzle or the position on show."""
        screen = self.screen
        assert isinstance(screen, BoardScreen)
        link = bookmark_link(screen.bookmark())
        purpose = _("The link opens this puzzle.")
        if not link:
            link = position_link(screen.board.position, screen.side_to_move())
            purpose = _("The link opens this position.")
        if not link:
            purpose = _("This position is too large for a link.")
        self.copy_to_clipboard(text)
        self._share(purpose, link, text, file="position.txt" if is_position else "")

    def _share(self, purpose: str, link: str, text: str = "", file: str = "") -> None:
        """Have the page show a link and a text. With the name of a `file`, it offers to save it."""
        self.tell_page("share", {"purpose": purpose, "link": link, "text": text, "file": file})

    async def save_position(self, text: str, report: Callable[[str], None]) -> None:
        report(self._download("position.txt", text + "\n"))

    async def action_download(self) -> None:
        def download(name: str) -> None:
            sentence = self._download(f"{name}.jsonl", self.progress.text())
            self.notify(sentence, markup=False)

        if self.progress.is_empty:
            self.warn(_("There is no record to download yet. Finish a lesson or a game first."))
        else:
            await self.open(DownloadDialog(), download)

    def describe_unsaved(self, error: OSError) -> str:
        if error.errno == errno.ENOSPC:
            return _(
                "The server has no room to save more. You can play on. "
                "Deleting some of your saved games makes room."
            )
        self.tell_server("log", text=str(error))
        return _("The server cannot save just now. You can play on.")

    def tell_server(self, kind: str, /, **facts: object) -> None:
        """Send a message to this app's `Visit`, in `web/visits.py`."""
        if isinstance(self._driver, WebDriver):
            self._driver.write_meta({"type": kind, **facts})

    def tell_page(self, kind: str, content: object) -> None:
        """Send a message to the scripts in `web/static/`."""
        self.tell_server("page", kind=kind, content=content)

    def _download(self, name: str, text: str) -> str:
        # Textual's own delivery opens a pop-up, and its address would miss the link's secret.
        self.tell_page("download", {"name": name, "text": text})
        return _("Your browser is downloading {name}.", name=sanitize(name))


class _BrowserDriver(WebDriver):
    """Shows the server's warnings, and ends the app when the server lets go of it or dies."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.may_read = Event()
        """Set once the app is ready. A new size that came sooner would make Textual spin."""

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        self.may_read.set()

    def run_input_thread(self) -> None:
        self.may_read.wait()
        super().run_input_thread()
        self._app.post_message(ExitApp())

    def process_message(self, message: Message) -> None:
        # A size that is typed as an escape sequence has not passed the server's limit.
        if not isinstance(message, Resize):
            super().process_message(message)

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        app = self._app
        assert isinstance(app, GuestApp)
        if packet_type == "warn":
            app.call_later(app.warn_urgently, payload["text"])
        elif packet_type == "relay":
            app.call_later(lambda: app.exchange.receive(payload["message"]))
        else:
            super().on_meta(packet_type, payload)


class _GuestLog(AppLog):
    """Keeps nothing. Errors, which may name the server's files, go to the server's terminal."""

    _app: GuestApp

    def write(self, source: str, text: str) -> None:
        pass

    def report(self, error: HackenbushError) -> None:
        self._app.tell_server("log", text=f"{details_of(error)}\n{error}".strip())

    def _report_exception(self, cause: str, traceback: str) -> None:
        if cause not in self._reported:
            self._reported.add(cause)
            self._app.tell_server("log", text=traceback)
            self._app.warn(_("The app met an error of its own. The server has been told."))


class _GuestBot(Bot):
    """A bot whose faults reach the guest without their cause."""

    async def choose(self, game: Game) -> "MoveReply":
        try:
            return await super().choose(game)
        except HackenbushError as error:
            self._on_error(error)
        except Exception:
            logger.exception("Unexpected error")
        raise HackenbushError("{name} could not make a move.", name=sanitize(self.name))


class _GuestOpponents(Opponents):
    """The strategies that the server has found, without their folders and their options."""

    bot_class = _GuestBot
    scans_once = True

    def __init__(self, app: GuestApp, catalog: Catalog) -> None:
        super().__init__(app, app.settings, app.seed, app.app_log)
        strategies = {
            name: replace(info, source=Path(info.source).name, options=())
            for name, info in catalog.strategies.items()
        }
        self.catalog = replace(catalog, strategies=strategies, broken=())

    async def scan(self) -> None:
        pass
