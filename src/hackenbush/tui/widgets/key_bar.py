"""The line of keys at the foot of a screen."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from hackenbush.tui.text import KEY


class KeyHint(NamedTuple):
    key: str
    title: str
    action: str

    @property
    def content(self) -> Content:
        return Content.assemble(" ", (self.key, KEY), f" {self.title} ")


class KeyBar(Widget):
    """When space runs out, the last two keys stay and those before them go."""

    DEFAULT_CSS = "KeyBar { height: 1; dock: bottom; background: $panel; text-wrap: nowrap; }"

    @dataclass
    class Chosen(Message):
        action: str

    def __init__(self) -> None:
        super().__init__()
        self._hints: list[KeyHint] = []

    def show(self, hints: list[KeyHint]) -> None:
        hints = [hint for hint in hints if hint.key]
        if hints != self._hints:
            self._hints = hints
            self.refresh()

    def render(self) -> Content:
        return Content().join(hint.content for hint in self._fitting())

    def on_click(self, event: Click) -> None:
        edge = 0
        for hint in self._fitting():
            edge += hint.content.cell_length
            if event.x < edge:
                self.post_message(self.Chosen(hint.action))
                return

    def _fitting(self) -> list[KeyHint]:
        hints = list(self._hints)
        while len(hints) > 2 and sum(h.content.cell_length for h in hints) > self.size.width + 1:
            del hints[-3]
        return hints
