"""The lines above a live game's board."""

from collections.abc import Callable

from textual.content import Content

from hackenbush.i18n import _, translate
from hackenbush.play.live import Host, Session
from hackenbush.play.live.protocol import RematchOffer
from hackenbush.quoting import shell_command
from hackenbush.tui.text import KEY, styled
from hackenbush.tui.widgets.prose import Prose


class SessionNotice(Prose):
    """Shows the invitation, what became of the connection, or an offer. Else it takes no room."""

    DEFAULT_CSS = "SessionNotice { padding: 0 1; background: $surface; }"

    def __init__(self, session: Session, key_for: Callable[[str], str]) -> None:
        super().__init__()
        self._session = session
        self._key_for = key_for

    def update(self) -> None:
        lines = self._offer_lines() if self._session.is_connected else self._absence_lines()
        self.display = bool(lines)
        self.show(*lines)

    def _offer_lines(self) -> list[Content | str]:
        accept, decline = map(self._key_for, ("new_game", "back"))
        if offer := self._session.friends_offer:
            keys = _("{accept} accepts, {decline} declines.", accept=accept, decline=decline)
            return [styled(offer_text(offer), KEY) + f" {keys}"]
        if self._session.own_offer:
            return [_("You have offered a rematch. {key} withdraws the offer.", key=decline)]
        return [_("The rematch is off.")] if self._session.was_declined else []

    def _absence_lines(self) -> list[Content | str]:
        session = self._session
        trouble = styled(translate(session.trouble) if session.trouble else "", "$warning")
        if isinstance(session, Host):
            command = shell_command("join", str(session.invitation))
            if session.trouble:
                lead = trouble + " " + _("They can come back with:")
            else:
                lead = styled(_("To join, your friend runs:"))
            return [lead, styled(command, KEY)]
        if session.has_ended:
            return [trouble + " " + _("{key} opens the menu.", key=self._key_for("menu"))]
        return [trouble + " " + _("Connecting again. No move is lost.")]


def offer_text(offer: RematchOffer) -> str:
    if offer.swap:
        return _("Your friend offers a rematch with colours swapped.")
    return _("Your friend offers a rematch.")
