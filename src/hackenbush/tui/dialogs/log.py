"""What plugins have printed, and their tracebacks."""

from textual.app import ComposeResult
from textual.widgets import Log

from hackenbush.i18n import _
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

    def __init__(self) -> None:
        super().__init__(_("Plugin log"), up=_("Scroll"))
        self._log = Log(auto_scroll=False)
        self._shown: list[str] = []

    def compose_body(self) -> ComposeResult:
        yield self._log

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(_REFRESH_SECONDS, self._follow)

    def action_log(self) -> None:
        self.close()

    def _follow(self) -> None:
        lines = list(self.app.app_log.lines) or [_("No plugin has printed anything.")]
        if lines != self._shown:
            self._shown = lines
            top = len(lines) if self._log.is_vertical_scroll_end else self._log.scroll_y
            self._log.clear().write_lines(lines)
            self._log.scroll_to(y=top, animate=False)
