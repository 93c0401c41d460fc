"""A game against a friend."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hackenbush.course.bookmarks import Bookmark, GameBookmark
from hackenbush.i18n import _, translate
from hackenbush.messages import Phrase
from hackenbush.play import MatchEvent, MatchSetup
from hackenbush.play.live import FinalError, Host, Session
from hackenbush.play.live.protocol import RematchOffer
from hackenbush.quoting import shell_command
from hackenbush.rules import Stone
from hackenbush.tui.dialogs.choice import ChoiceDialog, GameOverDialog
from hackenbush.tui.dialogs.menu import COMMANDS
from hackenbush.tui.screens.match_screen import NO_GAME, MatchScreen
from hackenbush.tui.screens.sidebar import Sidebar
from hackenbush.tui.text import KEY, QUIET, styled
from hackenbush.tui.widgets.clocks import Clocks
from hackenbush.tui.widgets.prose import Prose


class LiveScreen(MatchScreen[MatchSetup]):
    """Shows a session's match, and runs the session for as long as it is open.

    While the game runs, nothing here leads to a value, an undo or another screen with a board.
    Its result is the game, for the game screen to open.
    """

    DEFAULT_CSS = "LiveScreen #notice { padding: 0 1; background: $surface; }"
    OWN_KEYS: ClassVar[Mapping[str, str]] = {"escape": "decline", "R": "resign", "i": "invitation"}
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {
        "new_game": "rematch",
        "hint": "deciding_move",
        "undo": "unavailable",
        "palette": "menu",
    }
    TITLES: ClassVar[Mapping[str, Phrase]] = {
        "resign": Phrase("Resign"),
        "invitation": Phrase("Copy the invitation"),
        "rematch": Phrase("After the game: offer or accept a rematch"),
        "deciding_move": Phrase("After the game: show the deciding move"),
    }

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sidebar = Sidebar(self, NO_GAME)
        self._notice = Prose(id="notice")
        self._clocks = Clocks(session)
        self._announced: RematchOffer | None = None
        self._quit_dialog: ChoiceDialog | None = None

    def configurable_actions(self) -> dict[str, str]:
        """Add the game screen's other keys, which say why they do nothing here."""
        others = dict.fromkeys(self.app.settings.keys, "unavailable")
        return others | super().configurable_actions()

    def compose_body(self) -> ComposeResult:
        yield self._clocks
        yield self._notice
        yield Horizontal(self.board, self.sidebar, id="body")

    def on_mount(self) -> None:
        self.show_match(self.session.match)
        self.session.on_change = self._session_changed
        self.session.on_clock = self._update_clocks
        self.run_exclusive("session", self.session.run)

    def bookmark(self) -> Bookmark | None:
        """Return the game, to be studied alone. Only `host` and `join` can go on with it."""
        if not self.match.game.moves:
            return None
        return GameBookmark.only_to_show(self.session.setup)

    def choose(self, stone: Stone) -> None:
        if self.session.has_ended:
            self.show_message(_("Your friend is not connected."), QUIET)
        elif self.match.waiting_for:
            self.show_message(_("It is your friend's turn."))
        else:
            super().choose(stone)

    # Playing

    async def action_resign(self) -> None:
        if self._can_play:
            await self.ask_to_resign(_("If you resign, your friend wins this game."))

    def action_give_up(self) -> None:
        if self._can_play:
            super().action_give_up()

    def action_rematch(self) -> None:
        """Accept the friend's offer, or else make one."""
        offer = self.session.friends_offer
        self.action_offer_rematch(swap=bool(offer and offer.swap))

    def action_offer_rematch(self, swap: bool) -> None:
        if self.check_help():
            if self.session.is_connected:
                self.session.offer_rematch(swap=swap)
            else:
                self.show_message(_("Your friend is not connected."), QUIET)

    def action_decline(self) -> None:
        self.session.decline()

    async def action_invitation(self) -> None:
        await self.copy_text(str(self.session.invitation))

    def action_unavailable(self) -> None:
        self.show_message(_("A game against a friend does not have that."), QUIET)

    # Looking

    def action_evaluation(self) -> None:
        if self.check_help():
            self.sidebar.switch_reveal()

    def check_help(self) -> bool:
        if self.match.forbids_help and self.session.has_ended:
            self.show_message(_("To study the game, leave it through the menu."), QUIET)
            return False
        return super().check_help()

    async def action_review(self) -> None:
        await self.open_review()

    async def action_deciding_move(self) -> None:
        """Open the review, which begins at that move and shows a better one."""
        await self.action_review()

    # The menu, and leaving

    async def action_menu(self) -> None:
        choices = {"resign": _("Resign")} if self._can_play else self._next_steps()
        if not self.session.is_connected:
            choices["leave"] = _("Leave, and study the game on your own")
        if not self.session.has_ended:
            choices["invitation"] = _("Copy the invitation")
        for action in ("copy", "colors", "theme", "ascii"):
            choices[action] = translate(COMMANDS[action])
        await self._ask(ChoiceDialog(_("Menu"), choices, _("You are playing against a friend.")))

    def action_leave(self) -> None:
        if self.match.winner or not self.session.is_connected:
            self.close(replace(self.session.setup, game=self.match.game.copy()))

    def ask_before_quitting(self) -> bool:
        """Ask, if quitting would cut a game short. False if it would not, or has been asked."""
        is_begun = self.session.is_connected or self.match.game.moves
        if not (self._can_play and is_begun) or self.app.screen is self._quit_dialog:
            return False
        choices = {"play_on": _("Play on"), "give_up": _("Resign"), "exit": _("Quit")}
        self._quit_dialog = ChoiceDialog(_("Quit"), choices, translate(self.session.on_leaving))
        self._close_screens_above()
        self.app.call_later(self._ask, self._quit_dialog)
        return True

    def action_exit(self) -> None:
        self.app.exit()

    @property
    def _can_play(self) -> bool:
        return not (self.match.winner or self.session.has_ended)

    async def _ask(self, dialog: ChoiceDialog) -> None:
        await self.app.open(dialog, lambda action: self.app.run_on(self, action))

    def _close_screens_above(self) -> None:
        stack = self.app.screen_stack
        for _screen in stack[stack.index(self) + 1 :]:
            self.app.pop_screen()

    def _next_steps(self) -> dict[str, str]:
        steps = {}
        if self.match.winner and self.match.game.moves:
            steps["review"] = _("Review the game")
        # After a reload, the connection comes a moment later than this list.
        if not isinstance(self.session.trouble, FinalError):
            steps["offer_rematch(False)"] = _("Rematch")
            steps["offer_rematch(True)"] = _("Rematch with colours swapped")
        return steps | {"leave": _("Leave, and study the game on your own")}

    async def show_result(self) -> None:
        dialog = GameOverDialog(self.match, self.game_review(), self._next_steps())
        await self.app.open(dialog, self.run_action)

    # Following the session

    def _session_changed(self) -> None:
        if self not in self.app.screen_stack:
            return
        if self.session.match is not self.match:
            # What is open above belongs to the last game, and may show values of this one.
            self._close_screens_above()
            self.show_match(self.session.match)
        offer = self.session.friends_offer
        if offer != self._announced:
            self._announced = offer
            self.app.clear_notifications()
            if offer and self.app.screen is not self:
                self.notify(_offer_text(offer), timeout=10, markup=False)
        self.update_screen()

    def match_changed(self, event: MatchEvent) -> None:
        if self.match.forbids_help:
            self.sidebar.analysis.switch_to(NO_GAME)
        else:
            self.sidebar.analysis.switch_to(self.match.game)
            self.announce_result()

    # Words

    def update_panels(self) -> None:
        self.show_banner(self.session.setup.title)
        self._update_footer()
        notice = self._offer_lines() if self.session.is_connected else self.absence_lines()
        self._notice.display = bool(notice)
        self._notice.show(*notice)
        self._update_clocks()
        self.sidebar.update()

    def _update_clocks(self) -> None:
        self._clocks.display = self.session.clock is not None
        self._clocks.refresh()

    def state_line(self) -> Content:
        if self.session.has_ended and not self.match.winner:
            return styled(_("The game is unfinished."), "bold")
        if self.match.waiting_for and not self.session.is_connected:
            return styled(_("It is your friend's turn."), "$primary")
        return super().state_line()

    def _offer_lines(self) -> list[Content | str]:
        accept = self.key_for("rematch")
        decline = self.key_for("decline")
        offer = self.session.friends_offer
        if offer:
            keys = _("{accept} accepts, {decline} declines.", accept=accept, decline=decline)
            return [styled(_offer_text(offer), KEY) + f" {keys}"]
        if self.session.own_offer:
            return [_("You have offered a rematch. {key} withdraws the offer.", key=decline)]
        return [_("The rematch is off.")] if self.session.was_declined else []

    def invitation_lines(self) -> list[Content | str]:
        """Tell the host how the friend, who is not there, can come."""
        session = self.session
        text = shell_command("join", str(session.invitation))
        if len(text) > self.app.size.width - self._notice.gutter.width:
            # Otherwise the line would break in the middle of the code.
            text = text.replace("/", "/\n")
        command = styled(text, KEY)
        if not session.seat.token:
            return [_("To join, your friend runs this, with version 0.2.0 or later:"), command]
        trouble = (
            translate(session.trouble) if session.trouble else _("Your friend is not connected.")
        )
        return [styled(trouble, "$warning") + " " + _("They can come back with:"), command]

    def absence_lines(self) -> list[Content | str]:
        """Say why the friend is not there, and what happens next."""
        session = self.session
        trouble = styled(translate(session.trouble) if session.trouble else "", "$warning")
        if isinstance(session, Host):
            return self.invitation_lines()
        if session.has_ended or self.match.winner:
            return [trouble + " " + _("{key} opens the menu.", key=self.key_for("menu"))]
        return [trouble + " " + _("Connecting again. No move is lost.")]

    def _update_footer(self) -> None:
        session = self.session
        if session.friends_offer:
            first = {"rematch": _("Accept"), "decline": _("Decline"), "review": _("Review")}
        elif self.match.winner:
            first = {"take": _("Result"), "review": _("Review"), "explain": _("Explain")}
            if session.is_connected:
                first["rematch"] = _("Rematch")
        elif self._can_play:
            first = {"take": _("Take"), "resign": _("Resign"), "invitation": _("Invitation")}
        else:
            first = {}
        if self.app.touch and session.own_offer:
            first = {"decline": _("Withdraw")} | first
        if self.app.touch and self.match.winner:
            first["evaluation"] = _("Evaluation")
        self.set_footer(**first, help=_("Help"), quit=_("Quit"))


def _offer_text(offer: RematchOffer) -> str:
    if offer.swap:
        return _("Your friend offers a rematch with colours swapped.")
    return _("Your friend offers a rematch.")
