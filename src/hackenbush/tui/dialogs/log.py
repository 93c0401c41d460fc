"""What plugins have printed, and their tracebacks."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.widgets import Log

from hackenbush.i18n import _
from hackenbush.messages import Phrase
from hackenbush.tui.dialogs.base import Dialog

# A plugin may print without end, and painting every line would hold up the keys.
_REFRESH_SECONDS = 0.2


class LogDialog(Dialog[None]):
    """Shows the app's log, and follows it as it grows."""

    DEFAULT_CSS = """
    LogDialog {
        & #dialog { width: 100%; height: 100%; }
        & Log, & Log:focus { background: $surface; background-tint: $surface 0%; overflow: auto; }
    }
    """
    FOOTER: ClassVar[Mapping[str, Phrase]] = {"up": Phrase("Scroll"), "back": Phrase("Close")}

    def __init__(self) -> None:
        super().__init__(_("Plugin log"))
        self._log = Log(auto_scroll=False)
        self._stale = False

    def compose_body(self) -> ComposeResult:
        yield self._log

    def on_mount(self) -> None:
        self.app.app_log.changed.subscribe(self, self._changed)
        self._fill()

    def action_log(self) -> None:
        self.close()

    def _changed(self, _nothing: None) -> None:
        if not self._stale:
            self._stale = True
            self.set_timer(_REFRESH_SECONDS, self._fill)

    def _fill(self) -> None:
        self._stale = False
        log = self._log
        top = None if log.is_vertical_scroll_end else log.scroll_y
        entries = self.app.app_log.lines
        lines = [f"{source}: {line}" if source else line for source, line in entries]
        log.clear().write_lines(lines or [_("No plugin has printed anything.")])
        log.scroll_to(y=len(lines) if top is None else top, animate=False)
