"""A line that shows the way to where the reader is, and leads back with a click."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from hackenbush.tui.text import QUIET, spread, styled

_SEPARATOR = " › "


class Breadcrumbs(Widget):
    """The steps so far, and a text at the right. Early steps give way if there is no room."""

    DEFAULT_CSS = "Breadcrumbs { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"

    @dataclass
    class Selected(Message):
        """A step was clicked."""

        index: int

    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[str] = [""]
        self._right = ""

    def show(self, steps: Sequence[str], right: str) -> None:
        self._steps, self._right = steps, right
        self.refresh()

    def render(self) -> Content:
        *earlier, here = self._visible().values()
        steps = [*(styled(step, "$primary") for step in earlier), styled(here, "bold")]
        return spread(styled(_SEPARATOR, QUIET).join(steps), styled(self._right), self.size.width)

    def on_click(self, event: Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            x = offset.x
            for index, step in self._visible().items():
                if 0 <= x < cell_len(step):
                    self.post_message(self.Selected(index))
                x -= cell_len(step + _SEPARATOR)

    def _visible(self) -> dict[int, str]:
        """The text for each step in view, by its index. `…` stands for the last that is not."""
        first, *others = self._steps
        room = self.size.width - cell_len(f"{first}{_SEPARATOR}… {self._right}")
        visible: dict[int, str] = {}
        for index in range(len(others), 0, -1):
            room -= cell_len(_SEPARATOR + self._steps[index])
            if room < 0 and visible:
                visible[index] = "…"
                break
            visible[index] = self._steps[index]
        return {0: first} | dict(reversed(visible.items()))
