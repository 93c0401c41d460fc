"""A choice among a few words, on one line."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from hackenbush.tui.text import QUIET, fitted, styled

Item = TypeVar("Item")

LABEL_WIDTH = 12


class Selector(Widget, Generic[Item], can_focus=True):
    DEFAULT_CSS = "Selector { height: 1; text-wrap: nowrap; }"
    BINDINGS: ClassVar = [Binding("left,h", "turn(-1)"), Binding("right,l,space", "turn(1)")]

    class Turned(Message):
        pass

    def __init__(self, label: str, titles: Mapping[Item, str], chosen: Item) -> None:
        super().__init__()
        self.chosen = chosen
        self._label = label
        self._titles = titles

    def choose(self, item: Item) -> None:
        self.chosen = item
        self.refresh()
        self.post_message(self.Turned())

    def action_turn(self, step: int) -> None:
        items = list(self._titles)
        self.choose(items[(items.index(self.chosen) + step) % len(items)])

    def render(self) -> Content:
        label = styled(self._label, "bold $accent" if self.has_focus else QUIET)
        return fitted(label, LABEL_WIDTH) + Content().join(map(self._word, self._titles))

    def on_click(self, event: Click) -> None:
        edge = LABEL_WIDTH
        for item in self._titles:
            edge += self._word(item).cell_length
            if LABEL_WIDTH <= event.x < edge:
                self.choose(item)
                return

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def _word(self, item: Item) -> Content:
        if item != self.chosen:
            return styled(f" {self._titles[item]}  ", QUIET)
        return styled(f"[{self._titles[item]}]", "bold reverse" if self.has_focus else "bold") + " "
