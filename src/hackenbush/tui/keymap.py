"""Keys to binding ids and back.

Textual's own keymap is applied anew on every key press, and cannot leave a binding without a key.
"""

from collections.abc import Mapping

from textual.events import Key

_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}


def key_name(event: Key) -> str:
    """As the config writes it: `?` rather than `question_mark`."""
    if event.is_printable and event.character and event.key not in ("space", "comma"):
        return event.key if event.key.startswith(("alt+", "ctrl+")) else event.character
    return event.key


def key_label(key: str) -> str:
    return _LABELS.get(key, key)


class Keymap:
    def __init__(self, keys: Mapping[str, tuple[str, ...]]) -> None:
        self._keys = keys
        self._bindings = {key: binding for binding, some in keys.items() for key in some}

    def binding(self, key: str) -> str | None:
        return self._bindings.get(key)

    def labels(self, binding: str) -> list[str]:
        return [key_label(key) for key in self._keys.get(binding, ())]

    def label(self, binding: str) -> str:
        return next(iter(self.labels(binding)), "")
