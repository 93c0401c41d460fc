"""From the config's `[keys]` to Textual's bindings, and keeping typed keys in their order."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from textual.app import App
from textual.binding import Binding, BindingsMap
from textual.dom import DOMNode
from textual.events import Key, Paste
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
    configured = [(key, name) for name in actions for key in config[name]]
    keys = {key: actions[name] for key, name in configured if key not in DEFAULT_KEYS[name]}
    for key, action in [*own.items(), *((key, actions[name]) for key, name in configured)]:
        keys.setdefault(key, action)
    spare = (key for key in _SPARE_KEYS if key not in keys)
    for action in own.values():
        if action not in keys.values() and (free := next(spare, None)):
            keys[free] = action
    return keys


def make_bindings(keys: Mapping[str, str], titles: Mapping[str, str]) -> BindingsMap:
    """Build a screen's bindings. The footer shows the actions in `titles`, in that order.

    Textual's own keymap is not used, because it cannot leave an action without a key.
    """
    order = {action: place for place, action in enumerate(titles)}
    return BindingsMap(
        Binding(
            _textual_key(key),
            action,
            titles.get(action, ""),
            key_display=key_label(key),
            priority=True,
        )
        for key, action in sorted(keys.items(), key=lambda item: order.get(item[1], len(order)))
    )


def _textual_key(key: str) -> str:
    """Return Textual's name for a key, such as `colon` for both `:` and `：`."""
    return _character_to_key(key.translate(_FULL_WIDTH)) if len(key) == 1 else key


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
        app, chain = self._app, self._focus_chain()
        await self._handle(event)
        # A cursor key on the board has been handled by now, and skips the wait.
        is_done = not (event.is_forwarded or app.focused or app.message_queue_size)
        if not is_done or chain != self._focus_chain():
            # The key bubbles up, and may close a dialog, whose callback the app then runs.
            await self._wait_for([*chain, app, app])
            # That may open another screen, which then gives the focus to one of its widgets.
            while chain != (chain := self._focus_chain()):
                await self._wait_for(chain)

    def _focus_chain(self) -> list[DOMNode]:
        """List the nodes that a key passes, from the focused widget or the screen up to the app."""
        app = self._app
        return (app.focused or app.screen).ancestors_with_self if takes_input(app) else []

    async def _wait_for(self, nodes: list[DOMNode]) -> None:
        """Wait until each node in turn has handled the messages that it has now."""
        for node in nodes:
            handled = asyncio.get_running_loop().create_future()
            if node.call_later(handled.set_result, None):
                await asyncio.wait([handled], timeout=_MAX_WAIT_SECONDS)
