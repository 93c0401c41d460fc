"""The editor's text."""

from rich.text import Text
from textual.events import Paste
from textual.widgets import TextArea

from hackenbush.i18n import _
from hackenbush.messages import sanitize

_MAX_STEPS_TO_UNDO = 500


class NotationArea(TextArea):
    """A position's notation, in which one character can be marked as wrong."""

    # The scrollbar stays, since Textual crashes if an undo takes it away with the cursor's line.
    DEFAULT_CSS = """
    NotationArea { width: 35%; min-width: 20; max-width: 60; padding: 0; overflow-y: scroll; }
    """

    def __init__(self, text: str) -> None:
        super().__init__(
            text,
            show_line_numbers=True,
            highlight_cursor_line=False,
            max_checkpoints=_MAX_STEPS_TO_UNDO,
            classes="panel",
        )
        self.border_title = _("Notation")
        self._error: tuple[int, int] | None = None

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def on_paste(self, event: Paste) -> None:
        event.text = sanitize(event.text.replace("\r\n", "\n").replace("\r", "\n"), lines=True)

    def rewrite(self, text: str) -> None:
        """Replace all the text, as one step to undo."""
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end)
        self.history.checkpoint()

    def mark(self, line: int | None, column: int | None) -> None:
        self._error = (line - 1, column - 1) if line and column else None
        self.notify_style_update()
        self.refresh()

    def get_line(self, line_index: int) -> Text:
        text = super().get_line(line_index)
        if self._error and self._error[0] == line_index:
            column = min(self._error[1], len(text) - 1)
            text.stylize("bold underline #ffffff on #c0392b", column, column + 1)
        return text
