"""The line that shows both sides' time in a live game."""

from textual.content import Content
from textual.widget import Widget

from hackenbush.i18n import _
from hackenbush.play.live import Clock, Session
from hackenbush.rules import Player
from hackenbush.tui.match_text import who
from hackenbush.tui.text import BAD, QUIET, spread, styled

_HURRY_SECONDS = 10


class Clocks(Widget):
    """Shows the person's time at the left and the friend's at the right. Refresh it to update."""

    DEFAULT_CSS = "Clocks { height: 1; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def render(self) -> Content:
        session = self._session
        if not session.clock:
            return Content()
        own = self._time_of(session.side, session.clock)
        friends = self._time_of(session.side.opponent, session.clock)
        width = self.size.width
        room = width - own.cell_length - friends.cell_length
        middle = styled(self._middle_text(session.clock), QUIET)
        return spread(own + middle.pad_left((room - middle.cell_length) // 2), friends, width)

    def _time_of(self, player: Player, clock: Clock) -> Content:
        match = self._session.match
        style = BAD if clock.left(player) <= _HURRY_SECONDS else "bold"
        if self._session.is_clock_running and player is match.game.to_move:
            style += " reverse"
        return styled(who(match, player) + " ") + styled(f" {clock.shown(player)} ", style)

    def _middle_text(self, clock: Clock) -> str:
        match = self._session.match
        is_held = match.game.moves and not (self._session.is_clock_running or match.winner)
        return _("stopped") if is_held else str(clock)
