"""The app's log, which the log dialog shows."""

import logging
from collections import deque
from collections.abc import Callable
from typing import Any

from textual.app import App

from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, details_of, excerpt, sanitize

_MAX_LINES = 2000


class AppLog(logging.Handler):
    """What plugins have printed, and every error with its traceback.

    As a logging handler, it also tells the user of the exceptions that `hackenbush.tasks` and the
    event loop have caught.
    """

    def __init__(self, app: App[Any], warn: Callable[[str], None]) -> None:
        super().__init__(logging.ERROR)
        self.warn = warn
        self.lines: deque[str] = deque(maxlen=_MAX_LINES)
        self._app = app
        self._reported: set[str] = set()

    def write(self, source: str, text: str) -> None:
        """Log each line of `text`, after the name of the plugin that it concerns, if any."""
        for line in sanitize(text, lines=True).splitlines():
            self.lines.append(f"{source}: {line}" if source else line)

    def write_error(self, error: HackenbushError) -> None:
        text = f"{details_of(error)}\n{translate(error)}".strip()
        self.write(getattr(error, "opponent", ""), text)

    def report(self, error: HackenbushError) -> None:
        """Log an error, and show it too."""
        self.write_error(error)
        self.warn(translate(error))

    def emit(self, record: logging.LogRecord) -> None:
        cause = repr(record.exc_info[1]) if record.exc_info else record.getMessage()
        # A record may come from any thread.
        self._app.call_later(self._report_exception, excerpt(cause, 120), self.format(record))

    def _report_exception(self, cause: str, traceback: str) -> None:
        self.write("", traceback)
        if cause not in self._reported:
            self._reported.add(cause)
            text = _("The app met an error of its own: {cause}. The log has more.", cause=cause)
            self._app.notify(text, severity="error", timeout=15, markup=False)
