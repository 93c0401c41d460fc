"""The line of keys at the foot of a screen."""

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.events import MouseDown, MouseMove
from textual.reactive import reactive
from textual.widget import Widget

from hackenbush.tui.text import tagged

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
