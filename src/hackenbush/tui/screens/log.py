"""What plugins have printed, and their tracebacks."""

from textual.app import ComposeResult
from textual.widgets import Log

from hackenbush.i18n import _
from hackenbush.tui.screens.dialog import Dialog

# A plugin may print without end, and painting every line would hold up the keys.
_REFRESH_SECONDS = 0.2


class LogScreen(Dialog[None]):
    DEFAULT_CSS = """
    LogScreen {
        & #dialog { width: 100%; height: 100%; }
        & Log, & Log:focus { background: $surface; background-tint: $surface 0%; overflow: auto; }
    }
    """

    _stale = False

    def compose_body(self) -> ComposeResult:
        self.heading = _("Plugin log")
        yield Log(auto_scroll=False)

    def on_mount(self) -> None:
        self.list_keys(("up", _("Scroll")), ("back", _("Close")))
        self.session.watchers.append(self._changed)
        self._fill()

    def on_unmount(self) -> None:
        self.session.watchers.remove(self._changed)

    def action_log(self) -> None:
        self.close()

    def _changed(self) -> None:
        if not self._stale:
            self._stale = True
            self.call_later(self.set_timer, _REFRESH_SECONDS, self._fill)

    def _fill(self) -> None:
        self._stale = False
        log = self.query_one(Log)
        top = None if log.is_vertical_scroll_end else log.scroll_y
        lines = [f"{source}: {line}" if source else line for source, line in self.session.log]
        log.clear().write_lines(lines or [_("No plugin has printed anything.")])
        log.scroll_to(y=len(lines) if top is None else top, animate=False)
