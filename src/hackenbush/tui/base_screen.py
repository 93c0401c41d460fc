"""The base of every screen and dialog, and the line of keys at its foot."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.events import MouseDown, MouseMove
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget

from hackenbush.tasks import log_exceptions
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.keymap import assign_keys, key_label, make_bindings
from hackenbush.tui.text import tagged
from hackenbush.tui.theme import THEMES

Result = TypeVar("Result")
# The ways to get help or leave, which stay when a narrow window drops the others.
_ALWAYS_SHOWN = ("menu", "help", "back", "quit")


class Footer(Widget):
    """Shows the keys that work just now and have a title. A click presses one.

    Textual's footer cuts off its last keys, and builds a widget for each key at every change.
    """

    DEFAULT_CSS = """
    Footer {
        dock: bottom;
        height: 1;
        text-wrap: nowrap;
        color: $footer-foreground;
        background: $footer-background;
    }
    """

    _hovered_key: reactive[str | None] = reactive(None)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def render(self) -> Content:
        return Content().join(map(self._label, self._shown()))

    def on_mouse_down(self, event: MouseDown) -> None:
        if "key" in event.style.meta:
            self.app.simulate_key(event.style.meta["key"])

    def on_mouse_move(self, event: MouseMove) -> None:
        self._hovered_key = event.style.meta.get("key")

    def on_leave(self) -> None:
        self._hovered_key = None

    def _shown(self) -> list[Binding]:
        """List the first key of each action, without the last ones if they do not fit."""
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        shown = list(by_action.values())
        optional = [binding for binding in shown if binding.action not in _ALWAYS_SHOWN]
        # The space after the last title need not fit.
        while optional and sum(map(self._width, shown)) > self.size.width + 1:
            shown.remove(optional.pop())
        return shown

    def _width(self, binding: Binding) -> int:
        return cell_len(f" {self.app.get_key_display(binding)} {binding.description} ")

    def _label(self, binding: Binding) -> Content:
        key = f" {self.app.get_key_display(binding)} "
        label = Content.assemble((key, "bold $footer-key-foreground"), f"{binding.description} ")
        if binding.key == self._hovered_key:
            label = label.stylize("on $block-hover-background")
        return tagged(label, key=binding.key)


class BaseScreen(Screen[Result]):
    """A screen with a footer, whose bindings follow the config.

    A screen that has `action_undo` gets the keys that `[keys]` gives to `undo`, and so on.
    """

    app: BaseApp

    OWN_KEYS: ClassVar[Mapping[str, str]] = {"escape": "back"}
    """The keys of this screen that `[keys]` does not list, each with its action."""

    def __init__(self) -> None:
        super().__init__()
        self.footer = Footer()
        self._footer_titles: list[tuple[str, str]] | None = None

    @cached_property
    def keys(self) -> dict[str, str]:
        """The action for each key."""
        return self.assign_keys(self.OWN_KEYS)

    def assign_keys(self, own: Mapping[str, str]) -> dict[str, str]:
        return assign_keys(self.app.settings.keys, self.configurable_actions(), own)

    def configurable_actions(self) -> dict[str, str]:
        """Return this screen's action for each id of `[keys]` that it uses."""
        return {name: name for name in self.app.settings.keys if hasattr(self, f"action_{name}")}

    def key_for(self, action: str) -> str:
        """Return the key to name in a sentence, or "" if the action has none."""
        return next((key_label(key) for key, bound in self.keys.items() if bound == action), "")

    def set_footer(self, **titles: str) -> None:
        """Show these actions in the footer, with these titles."""
        if list(titles.items()) != self._footer_titles:
            self._footer_titles = list(titles.items())
            self._bindings = make_bindings(self.keys, titles)
            self.refresh_bindings()

    def on_mount(self) -> None:
        if self._footer_titles is None:
            self.set_footer()

    def on_screen_suspend(self) -> None:
        # Its keys do nothing under a dialog, which has a footer of its own.
        self.footer.visible = False

    def on_screen_resume(self) -> None:
        self.footer.visible = True

    def close(self, result: Result | None = None) -> None:
        # A key and a click may both ask, and the second would close the screen below.
        if self.app.screen is self:
            self.app.ignore_repeats()
            self.dismiss(result)

    def run_exclusive(self, group: str, work: Callable[..., Awaitable[None]], *args: Any) -> None:
        """Run `work` in the background while this screen is open, and cancel the group's last."""

        async def run() -> None:
            with log_exceptions():
                await work(*args)

        job: Any = run
        self.run_worker(job, name=group, group=group, description=group, exclusive=True)

    def action_back(self) -> None:
        self.close()

    async def action_quit(self) -> None:
        await self.app.action_quit()

    def action_suspend(self) -> None:
        if sys.platform != "win32" and not self.app.is_headless:
            # The whole group, as the terminal would: the shell also waits for a launcher like uvx.
            os.killpg(0, signal.SIGTSTP)

    def action_theme(self) -> None:
        name = "light" if self.app.current_theme.dark else "dark"
        self.app.theme = THEMES[name].name
        self.app.remember(theme=name)
