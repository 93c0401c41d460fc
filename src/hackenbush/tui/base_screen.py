"""The base of every screen and dialog."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from textual import on
from textual.events import Resize
from textual.geometry import Size
from textual.screen import Screen

from hackenbush.tasks import log_exceptions
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.keymap import assign_keys, key_label, make_bindings
from hackenbush.tui.text import TINY_COLUMNS
from hackenbush.tui.theme import THEMES
from hackenbush.tui.widgets.footer import ButtonBar, Footer

Result = TypeVar("Result")
# A tap or a swipe does what these do, and a page is left by closing it.
_WITHOUT_A_BUTTON = (
    "more",
    "next_field",
    "next_stone",
    "other_side",
    "quit",
    "switch",
    "switch_focus",
)
# A window with fewer lines is short. Buttons take up more of them than keys.
_MIN_USUAL_LINES = 22
_MIN_USUAL_LINES_WITH_TOUCH = 28


class BaseScreen(Screen[Result]):
    """A screen with a footer, whose bindings follow the config.

    A screen that has `action_undo` gets the keys that `[keys]` gives to `undo`, and so on.
    For app.tcss, it may have the classes `-touch`, `-short` and one for its width, such as `-tiny`.
    """

    app: BaseApp

    OWN_KEYS: ClassVar[Mapping[str, str]] = {"escape": "back"}
    """The keys of this screen that `[keys]` does not list, each with its action."""

    def __init__(self) -> None:
        super().__init__(classes="-touch" if self.app.touch else "")
        # The first paint comes before the event that tells of the size.
        self._mark_size(self.app.size)
        self.footer = ButtonBar() if self.app.touch else Footer()
        self._footer_titles: list[tuple[str, str]] | None = None

    @cached_property
    def keys(self) -> dict[str, str]:
        """The action for each key."""
        return self.assign_keys(self.OWN_KEYS)

    @property
    def is_cramped(self) -> bool:
        """Whether the window is as narrow as an upright phone, or as short as one on its side."""
        return self.has_class("-tiny") or self.has_class("-short")

    def assign_keys(self, own: Mapping[str, str]) -> dict[str, str]:
        return assign_keys(self.app.settings.keys, self.configurable_actions(), own)

    def configurable_actions(self) -> dict[str, str]:
        """Return this screen's action for each id of `[keys]` that it uses."""
        return {name: name for name in self.app.settings.keys if hasattr(self, f"action_{name}")}

    def key_for(self, action: str) -> str:
        """Return the key to name in a sentence, or with touch the button, or "" if it has none."""
        if isinstance(self.footer, ButtonBar):
            title = dict(self._footer_titles or ()).get(action)
            return self.footer.name_of(title) if title else ""
        return next((key_label(key) for key, bound in self.keys.items() if bound == action), "")

    def set_footer(self, **titles: str) -> None:
        """Show these actions in the footer, with these titles."""
        if list(titles.items()) != self._footer_titles:
            self._footer_titles = list(titles.items())
            keys = self.keys
            if self.app.touch:
                titles = {name: titles[name] for name in titles if self.has_button(name)}
                # A button presses a key of its own, since a field would take a letter as text.
                keys = {f"button_{index}": name for index, name in enumerate(titles)} | keys
            self._bindings = make_bindings(keys, titles)
            self.refresh_bindings()

    def has_button(self, action: str) -> bool:
        """Tell whether an action of the footer is of use with touch."""
        return self.app.offers(action) and action not in _WITHOUT_A_BUTTON

    def on_mount(self) -> None:
        if self._footer_titles is None:
            self.set_footer()

    @on(Resize)
    def _follow_size(self, event: Resize) -> None:
        self._mark_size(event.size)

    def _mark_size(self, size: Size) -> None:
        usual = _MIN_USUAL_LINES_WITH_TOUCH if self.app.touch else _MIN_USUAL_LINES
        self.set_class(size.height < usual, "-short")
        self.set_class(size.width < TINY_COLUMNS, "-tiny")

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
