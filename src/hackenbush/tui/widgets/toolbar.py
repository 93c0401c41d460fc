"""Groups of buttons that are always in view, whatever has the focus."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rich.cells import cell_len
from textual.content import Content
from textual.events import Click
from textual.message import Message

from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.text import buttons, styled, tagged
from hackenbush.tui.widgets.prose import Prose

_GAP = "   "


class Toolbar(Prose):
    """Buttons, in groups that go to the next line together."""

    app: BaseApp

    DEFAULT_CSS = "Toolbar { padding: 0 1; }"

    @dataclass
    class Pressed(Message):
        """A button was clicked or tapped."""

        name: str

    def __init__(self) -> None:
        super().__init__()
        self._groups: tuple[Mapping[str, str], ...] = ()
        self._chosen: Collection[str] = ()

    def show_buttons(self, *groups: Mapping[str, str], chosen: Collection[str]) -> None:
        """Show each group's titles, which are given by name, and light up the `chosen` names."""
        self._groups = groups
        self._chosen = chosen
        self.refresh(layout=True)

    def on_click(self, event: Click) -> None:
        if "button" in event.style.meta:
            self.post_message(self.Pressed(event.style.meta["button"]))

    def lines(self, width: int) -> list[Content]:
        rows: list[list[Content]] = []
        for group in map(self._group_lines, self._groups):
            if rows and rows[-1][0].cell_length + len(_GAP) + group[0].cell_length <= width:
                rows[-1] = [
                    left + _GAP + right for left, right in zip(rows[-1], group, strict=True)
                ]
            else:
                rows.append(group)
        return [line for row in rows for line in row]

    def _group_lines(self, titles: Mapping[str, str]) -> list[Content]:
        if not self.app.touch:
            return [Content(" ").join(self._button(*button) for button in titles.items())]
        width = sum(cell_len(title) + 3 for title in titles.values()) - 1
        chosen = next((name for name in titles if name in self._chosen), None)
        return buttons(titles, width, "button", chosen).split()

    def _button(self, name: str, title: str) -> Content:
        if name in self._chosen:  # The brackets tell it where there is no colour.
            return tagged(styled(f"[{title}]", "bold $background on $primary"), button=name)
        return tagged(styled(f" {title} ", "$foreground on $button"), button=name)
