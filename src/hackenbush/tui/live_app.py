"""The app as `host` and `join` open it."""

from typing import Any

from hackenbush.config import Settings
from hackenbush.i18n import _, translate
from hackenbush.play import MatchSetup
from hackenbush.play.live import Session
from hackenbush.tui.app import HackenbushApp
from hackenbush.tui.screens.game import GameScreen
from hackenbush.tui.screens.live import LiveScreen


class LiveApp(HackenbushApp):
    """The whole app, with a game against a friend open above the usual one."""

    def __init__(self, settings: Settings, setup: MatchSetup, *, session: Session) -> None:
        super().__init__(settings, setup, action="live")
        self.session = session
        session.on_unsaved = self.warn_unsaved
        session.on_note = lambda note: self.warn(translate(note))

    async def run_async(self, **how: Any) -> None:
        """Connect before anything is drawn, so that a refusal is an error on the command line."""
        await self.session.open()
        await super().run_async(**how)

    def go(self, action: str) -> None:
        """Refuse while the friend may be waiting, since it would close the live game."""
        if self._live_screen and not self.session.has_ended:
            # Later, since a warning would go with the menu that is closing.
            self.call_later(self.warn, _("First leave the game with your friend."))
        else:
            super().go(action)

    async def action_quit(self) -> None:
        if not (self._live_screen and self._live_screen.ask_before_quitting()):
            self.exit()

    @property
    def _live_screen(self) -> LiveScreen | None:
        live = [screen for screen in self.screen_stack if isinstance(screen, LiveScreen)]
        return live[0] if live else None

    async def action_live(self) -> None:
        game_screen = self.screen
        assert isinstance(game_screen, GameScreen)
        await self.open(LiveScreen(self.session), game_screen.begin)
