"""What every screen has: the session, keys by binding id, and a bar that lists them."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, ClassVar, Protocol, TypeVar, runtime_checkable

from textual.events import Key
from textual.screen import Screen

from hackenbush.tui.keymap import key_label, key_name
from hackenbush.tui.session import Session
from hackenbush.tui.styles.themes import THEMES
from hackenbush.tui.widgets.key_bar import KeyBar, KeyHint

Result = TypeVar("Result")


@runtime_checkable
class TakesText(Protocol):
    def take_key(self, event: Key) -> bool:
        """Whether the key was text, which is now in the field."""


class Page(Screen[Result]):
    """The binding with the id `undo` runs `action_undo`, on the screens that have one."""

    KEYS: ClassVar[Mapping[str, str]] = {"escape": "back"}
    """Fixed keys of this screen and their actions. They come before the user's bindings."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.key_bar = KeyBar()
        self.opened = asyncio.Event()

    def on_mount(self) -> None:
        # Textual calls a base class's handler after those of its subclasses.
        self.opened.set()

    async def handle_press(self, event: Key) -> None:
        """To the text field that has the focus, else to an action, else to a widget's binding."""
        if isinstance(self.focused, TakesText) and self.focused.take_key(event):
            return
        key = key_name(event)
        action = "quit" if key == "ctrl+c" else self.action_for(key)
        if action and hasattr(self, f"action_{action.partition('(')[0]}"):
            await self.app.run_action(action, self)
        else:
            await self.run_widget_binding(event)

    async def run_widget_binding(self, event: Key) -> None:
        if active := self.active_bindings.get(event.key):
            await self.app.run_action(active.binding.action, active.node)

    def action_for(self, key: str) -> str | None:
        return self.KEYS.get(key) or self.session.keymap.binding(key)

    def key_for(self, action: str) -> str:
        """The key to name in a sentence or in the bar."""
        fixed = next((key for key, bound in self.KEYS.items() if bound == action), None)
        return key_label(fixed) if fixed else self.session.keymap.label(action)

    def list_keys(self, *titles: tuple[str, str]) -> None:
        """Fill the bar from (action, title) pairs."""
        self.key_bar.show(
            [KeyHint(self.key_for(action), title, action) for action, title in titles]
        )

    async def open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        """`then` gets the screen's result, unless that is None."""

        def closed(result: object) -> Any:
            return then(result) if then and result is not None else None

        self.app.clear_notifications()
        await self.app.push_screen(screen, closed)

    def set_to_work(self, group: str, work: Callable[..., Awaitable[None]], *facts: object) -> None:
        """In place of the group's earlier work, and only for as long as this screen is open."""
        job: Any = partial(work, *facts)
        self.run_worker(job, name=group, group=group, description=group, exclusive=True)

    def close(self, result: Result | None = None) -> None:
        # A key and a click may both ask, and the second would close the screen below.
        if self.app.screen is self:
            self.dismiss(result)

    async def on_key_bar_chosen(self, message: KeyBar.Chosen) -> None:
        await self.app.run_action(message.action, self)

    def action_back(self) -> None:
        self.close()

    def action_quit(self) -> None:
        self.app.exit()

    def action_theme(self) -> None:
        self.app.theme = THEMES["light" if self.app.current_theme.dark else "dark"].name
