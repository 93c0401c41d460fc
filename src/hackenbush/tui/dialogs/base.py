"""The base of every dialog."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.screen import ModalScreen

from hackenbush.tui.screens.base import BaseScreen, Result
from hackenbush.tui.text import styled


class Dialog(BaseScreen[Result], ModalScreen[Result]):
    """A box above the screen that opened it. The board's cursor keys move about in it too."""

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
        & Footer { background: $surface; }
        & OptionList, & OptionList:focus {
            border: none;
            padding: 0;
            background: $surface;
            background-tint: $surface 0%;
        }
        & Input, & Input:focus { background: $panel; }
    }
    """

    # These work whatever `[keys]` says, since a field takes all printable keys as text.
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        "escape": "back",
        "enter": "choose",
        "tab": "next_field",
        "shift+tab": "previous_field",
        **{arrow: arrow for arrow in ("up", "down", "left", "right")},
    }

    heading = ""

    def compose(self) -> ComposeResult:
        # It is kept, since a late callback could not query it once the dialog is closing.
        self.box = Vertical(id="dialog")
        with self.box:
            yield from self.compose_body()
            self.box.border_title = styled(self.heading)
            yield self.footer

    def compose_body(self) -> ComposeResult:
        yield from ()

    def offered_actions(self) -> list[str]:
        """List the actions that the dialog can give as its result. Their usual keys pick them."""
        return []

    def assign_keys(self, own: Mapping[str, str]) -> dict[str, str]:
        offered = {key: action for key, action in own.items() if self.app.offers(action)}
        return super().assign_keys(offered)

    def configurable_actions(self) -> dict[str, str]:
        keyed = (action for action in self.offered_actions() if action in self.app.settings.keys)
        return super().configurable_actions() | {action: f"pick({action!r})" for action in keyed}

    def key_to_pick(self, action: str) -> str:
        return self.key_for(f"pick({action!r})")

    def action_pick(self, action: Result) -> None:
        self.close(action)

    def on_option_list_option_selected(self, event: Message) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        """Accept the dialog, after Enter or a click in a menu."""
        self.close()

    def action_take(self) -> None:
        self.action_choose()

    def action_next_field(self) -> None:
        self.focus_next()

    def action_previous_field(self) -> None:
        self.focus_previous()

    async def action_up(self) -> None:
        if not await self._move("up"):
            self.focus_previous()

    async def action_down(self) -> None:
        if not await self._move("down"):
            self.focus_next()

    async def action_left(self) -> None:
        await self._move("left")

    async def action_right(self) -> None:
        await self._move("right")

    async def _move(self, way: str) -> bool:
        """Move the focused widget's cursor, or else scroll it. False if it can do neither."""
        run, widget = self.app.run_action, self.focused
        return bool(widget) and (
            await run(f"cursor_{way}", widget) or await run(f"scroll_{way}", widget)
        )
