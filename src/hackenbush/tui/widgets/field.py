"""A line to type in, with its label."""

from textual.containers import Horizontal
from textual.widgets import Input

from hackenbush.tui.text import QUIET, styled
from hackenbush.tui.widgets.prose import Prose


class Field(Horizontal):
    DEFAULT_CSS = """
    Field {
        height: 1;
        & Prose { width: 12; height: 1; }
        & Input { width: 1fr; }
    }
    """

    def __init__(self, label: str, value: str = "", placeholder: str = "") -> None:
        self.label = Prose(styled(label, QUIET))
        self.input = Input(value, placeholder, compact=True)
        super().__init__(self.label, self.input)
