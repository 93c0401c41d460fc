"""From the config's `[keys]` to Textual's bindings, and keeping input to its own screen."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

from textual._time import get_time
from textual.app import App
from textual.binding import Binding, BindingsMap
from textual.dom import DOMNode
from textual.events import Event, Key, MouseDown, MouseEvent, MouseUp, Paste
from textual.geometry import Offset
from textual.keys import _character_to_key

from hackenbush.config.settings import DEFAULT_KEYS
from hackenbush.tasks import log_exceptions, start_task

_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}
# A Chinese input method types these in place of the ASCII signs and letters.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "。、\u3000", "./ "
)
_SPARE_KEYS = tuple(f"f{number}" for number in range(2, 13))
# A widget that is removed while it has messages may never get to them.
_MAX_WAIT_SECONDS = 2.0
# Longer than the gap in a double click, and about what it takes to see a new screen and act on it.
_REPEAT_SECONDS = 0.4


def key_label(key: str) -> str:
    return _LABELS.get(key, key)


def assign_keys(
    config: Mapping[str, tuple[str, ...]], actions: Mapping[str, str], own: Mapping[str, str]
) -> dict[str, str]:
    """Return the action for each key of one screen.

    `actions` gives the screen's action for each id of `[keys]` that it uses, and `own` the action
    for each key of its own. A key that the user chose comes first, then the screen's own, then the
    defaults. An action that so loses all its own keys gets a function key.
    """
    keys = {}
    defaults: dict[str, str] = {}
    for name, action in actions.items():
        for key in config[name]:
            if key in DEFAULT_KEYS[name]:
                defaults.setdefault(key, action)
            else:
                keys[key] = action
    for key, action in [*own.items(), *defaults.items()]:
        keys.setdefault(key, action)
    spare = [key for key in _SPARE_KEYS if key not in keys]
    for action in own.values():
        if spare and action not in keys.values():
            keys[spare.pop(0)] = action
    return keys


def make_bindings(keys: Mapping[str, str], titles: Mapping[str, str]) -> BindingsMap:
    """Build a screen's bindings. The footer shows the actions in `titles`, in that order.

    Textual's own keymap is not used, because it cannot leave an action without a key.
    """
    order = {action: place for place, action in enumerate(titles)}
    bindings = []
    for key in sorted(keys, key=lambda key: order.get(keys[key], len(order))):
        action = keys[key]
        title = titles.get(action, "")
        label = key_label(key)
        bindings.append(Binding(_textual_key(key), action, title, key_display=label, priority=True))
    return BindingsMap(bindings)


def _textual_key(key: str) -> str:
    """Return Textual's name for a key, such as `colon` for both `:` and `：`."""
    return _character_to_key(key.translate(_FULL_WIDTH)) if len(key) == 1 else key


def is_tap(event: MouseEvent) -> bool:
    """Tell a finger from a mouse. The web page sends a tap as a click with all three modifiers."""
    return event.shift and event.meta and event.ctrl


def takes_input(app: App[Any]) -> bool:
    """Tell whether the app is not yet closing: what was typed after `q` must not play a move."""
    return app.is_running and app.return_code is None and bool(app.screen_stack)


class KeyQueue:
    """Gives Textual each key or paste only when it has finished with the one before.

    Textual picks a key's target on arrival, and handles it later. Without this queue, a key typed
    ahead of a dialog would go to the screen below, and Enter could overtake the text before it.
    """

    def __init__(self, app: App[Any], handle: Callable[[Key | Paste], Awaitable[None]]) -> None:
        self._app = app
        self._handle = handle
        self._events: asyncio.Queue[Key | Paste] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = start_task(self._run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def put(self, event: Key | Paste) -> None:
        if isinstance(event, Key) and event.is_printable and event.character:
            modified = event.key.startswith(("alt+", "ctrl+"))
            # Some terminals send `?` as shift+slash.
            event.key = event.key if modified else _textual_key(event.character)
        self._events.put_nowait(event)

    async def join(self) -> None:
        """Wait until every key so far has been handled."""
        await self._events.join()

    async def _run(self) -> None:
        app = self._app
        await self._wait_for(self._focus_chain()[::-1])
        while True:
            event = await self._events.get()
            if takes_input(app):
                with log_exceptions():
                    await self._deliver(event)
            self._events.task_done()

    async def _deliver(self, event: Key | Paste) -> None:
        app = self._app
        chain = self._focus_chain()
        await self._handle(event)
        # A cursor key on the board has been handled by now, and skips the wait.
        is_done = not (event.is_forwarded or app.focused or app.message_queue_size)
        if not is_done or chain != self._focus_chain():
            # The key bubbles up, and may close a dialog, whose callback the app then runs.
            await self._wait_for([*chain, app, app])
            # That may open another screen, which then gives the focus to one of its widgets.
            while chain != self._focus_chain():
                chain = self._focus_chain()
                await self._wait_for(chain)

    def _focus_chain(self) -> list[DOMNode]:
        """List the nodes that a key passes, from the focused widget or the screen up to the app."""
        app = self._app
        return (app.focused or app.screen).ancestors_with_self if takes_input(app) else []

    async def _wait_for(self, nodes: list[DOMNode]) -> None:
        """Wait until each node in turn has handled the messages that it has now."""
        for node in nodes:
            handled = asyncio.get_running_loop().create_future()
            if node.call_later(_settle, handled):
                await asyncio.wait([handled], timeout=_MAX_WAIT_SECONDS)


def _settle(future: asyncio.Future[None]) -> None:
    # Textual reads each callback's signature, which is slow for the built-in `set_result`.
    future.set_result(None)


class RepeatGuard:
    """Tells the second half of a double Enter or a double click, if the first changed the screen.

    Only a key that confirms or answers can be such a repeat, and only if no other key came between.
    So a typist may run ahead of the screen, and press Esc or Undo as fast as they like.
    """

    def __init__(self, take_keys: Iterable[str]) -> None:
        self._confirming = {"enter", *"123456789", *map(_textual_key, take_keys)}
        # The Enter that starts the app may be doubled too.
        self._last_key = "enter"
        self._last_click: Offset | None = None
        self._ignored_keys = {"enter"}
        self._is_repeated_click = False
        self.deadline = 0.0
        """What arrives later is meant for the new screen."""

    def start(self, keys: Iterable[str] = ()) -> None:
        """Take the last key or click for a repeat if it comes again soon, and `keys` too."""
        self._ignored_keys |= self._confirming & {self._last_key, *map(_textual_key, keys)}
        self.deadline = get_time() + _REPEAT_SECONDS

    def end_start_up(self) -> None:
        self.deadline = max(self.deadline, get_time())

    def is_repeat(self, event: Event) -> bool:
        """Tell whether to ignore `event`. Every key and click must pass here, in its order."""
        is_early = event.time < self.deadline
        if isinstance(event, Key):
            if is_early and event.key in self._ignored_keys:
                return True
            self._last_key = event.key
            self._ignored_keys.clear()
        elif isinstance(event, MouseDown):
            self._is_repeated_click = is_early and self._is_near_last_click(event)
            self._last_click = event.screen_offset
            self._last_key = ""
        return isinstance(event, MouseDown | MouseUp) and self._is_repeated_click

    def _is_near_last_click(self, event: MouseDown) -> bool:
        # The mouse may slip into the next cell between the two clicks, and a finger further.
        reach = 4 if is_tap(event) else 2
        last = self._last_click
        return last is not None and last.get_distance_to(event.screen_offset) < reach
