"""A box above the screen that opened it."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import ScrollableContainer, Vertical
from textual.message import Message
from textual.screen import ModalScreen

from hackenbush.tui.screens.page import Page, Result
from hackenbush.tui.text import styled


class Dialog(Page[Result], ModalScreen[Result]):
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        & #dialog {
            width: 76;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 0 1;
            border: round $primary;
            border-title-color: $primary;
            border-title-style: bold;
            background: $surface;
        }
        & KeyBar { background: $surface; }
        & OptionList, & OptionList:focus {
            border: none;
            padding: 0;
            background: $surface;
            background-tint: $surface 0%;
        }
        & Input, & Input:focus { background: $panel; }
    }
    """

    KEYS: ClassVar[Mapping[str, str]] = {"escape": "back", "enter": "choose"}

    heading = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            yield from self.compose_body()
            box.border_title = styled(self.heading)
            yield self.key_bar

    def compose_body(self) -> ComposeResult:
        yield from ()

    def on_option_list_option_selected(self, event: Message) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        """Enter, or a click in a menu."""
        self.close()

    async def action_up(self) -> None:
        await self._move("up", self.focus_previous)

    async def action_down(self) -> None:
        await self._move("down", self.focus_next)

    async def _move(self, way: str, change_focus: Callable[[], object]) -> None:
        if hasattr(self.focused, f"action_cursor_{way}"):
            await self.app.run_action(f"cursor_{way}", self.focused)
        elif isinstance(self.focused, ScrollableContainer):
            await self.app.run_action(f"scroll_{way}", self.focused)
        else:
            change_focus()
