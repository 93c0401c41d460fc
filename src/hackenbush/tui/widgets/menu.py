"""A list to choose from, whose items are plain values."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from textual.content import Content
from textual.events import Click
from textual.widgets import OptionList

Item = TypeVar("Item")


class Menu(OptionList, Generic[Item]):
    DEFAULT_CSS = "Menu { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._items: list[Item] = []

    @property
    def chosen(self) -> Item | None:
        return None if self.highlighted is None else self._items[self.highlighted]

    def highlight(self, item: Item) -> None:
        self.highlighted = self._items.index(item)

    def on_click(self, event: Click) -> None:
        # The list may have grown shorter since the click, and Textual would crash on that.
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

    def action_page_down(self) -> None:
        self._leap(self.size.height)

    def action_page_up(self) -> None:
        self._leap(-self.size.height)

    def _leap(self, lines: int) -> None:
        # Textual's own paging crashes in a window too small to have laid the lines out.
        if self.highlighted is not None:
            self.highlighted += lines

    def fill(self, lines: Iterable[tuple[Item, Content]], at: Item | None = None) -> None:
        """The highlight goes to `at` if that is there, and else to the top."""
        pairs = list(lines)
        self._items = [item for item, _ in pairs]
        self.set_options(line for _, line in pairs)
        if pairs:
            self.highlighted = self._items.index(at) if at in self._items else 0
