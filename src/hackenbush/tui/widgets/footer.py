"""The foot of a screen: a line of keys, or with touch a row of buttons."""

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.events import MouseDown, MouseMove
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from hackenbush.i18n import _
from hackenbush.tui.text import FINGER_LINES, buttons, tagged

# The ways to get help or leave, which stay when a narrow window drops the others.
_ALWAYS_SHOWN = ("menu", "help", "back", "quit")
_MORE = "more buttons"
# As wide as a finger, with the gap after it.
_MIN_BUTTON_WIDTH = 6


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
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.update())

    def update(self) -> None:
        self.refresh()

    def render(self) -> Content:
        lines = self._lines(self._shown())
        return Content("\n").join(Content().join(map(self._label, line)) for line in lines)

    def press(self, key: str) -> None:
        self.app.simulate_key(key)

    def on_mouse_down(self, event: MouseDown) -> None:
        if "key" in event.style.meta:
            self.press(event.style.meta["key"])

    def on_mouse_move(self, event: MouseMove) -> None:
        self._hovered_key = event.style.meta.get("key")

    def on_leave(self) -> None:
        self._hovered_key = None

    def _titled(self) -> list[Binding]:
        """List the first key of each action that has a title."""
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        return list(by_action.values())

    def _shown(self) -> list[Binding]:
        """List the keys, without the last ones if they do not fit."""
        shown = self._titled()
        optional = [binding for binding in shown if binding.action not in _ALWAYS_SHOWN]
        while optional and len(self._lines(shown)) > self.size.height:
            shown.remove(optional.pop())
        return shown

    def _lines(self, bindings: list[Binding]) -> list[list[Binding]]:
        lines: list[list[Binding]] = [[]]
        for binding in bindings:
            # The space after the last title need not fit.
            if lines[-1] and sum(map(self._width, [*lines[-1], binding])) > self.size.width + 1:
                lines.append([])
            lines[-1].append(binding)
        return lines

    def _width(self, binding: Binding) -> int:
        return cell_len(f" {self.app.get_key_display(binding)} {binding.description} ")

    def _label(self, binding: Binding) -> Content:
        key = f" {self.app.get_key_display(binding)} "
        label = Content.assemble((key, "bold $footer-key-foreground"), f"{binding.description} ")
        if binding.key == self._hovered_key:
            label = label.stylize("on $block-hover-background")
        return tagged(label, key=binding.key)


class ButtonBar(Footer):
    """The footer for a finger. A button opens more rows, for the actions that do not fit in one."""

    DEFAULT_CSS = "ButtonBar { background: $background; }"

    _is_open = False

    def update(self) -> None:
        self.refresh(layout=self._is_open)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return FINGER_LINES * len(self._rows(width))

    def render(self) -> Content:
        width = self.size.width
        # The usual next step stands out, which is what Enter would do.
        enter = self.screen.active_bindings.get("enter")
        keys = {binding.action: binding.key for binding in self._titled()}
        usual = keys.get(enter.binding.action) if enter else None
        return Content("\n").join(buttons(row, width, "key", usual) for row in self._rows(width))

    def press(self, key: str) -> None:
        self.refresh(layout=self._is_open or key == _MORE)
        self._is_open = key == _MORE and not self._is_open
        if key != _MORE:
            super().press(key)

    def name_of(self, title: str) -> str:
        """Name a button in a sentence, after the one that reveals it if it is hidden."""
        shown = self._rows(self.app.size.width)[-1] if self.is_attached else {}
        if _MORE in shown and title not in shown.values():
            title = _("More") + " › " + title
        return f"[{title}]"

    def _rows(self, width: int) -> list[dict[str, str]]:
        """Return each row's titles by their keys. The last row stays in place as others open."""
        bindings = self._titled()
        titles = {binding.key: binding.description for binding in bindings}
        if _fits(titles, width):
            return [titles]
        by_action = {binding.action: binding.key for binding in bindings}
        way_out = by_action.get("back") or by_action.get("menu")
        ending = {_MORE: _("Less") if self._is_open else _("More")}
        if way_out:
            ending[way_out] = titles.pop(way_out)
        first, *others = _wrapped(titles, width, ending)
        return [*others, first | ending] if self._is_open else [first | ending]


def _wrapped(titles: dict[str, str], width: int, ending: dict[str, str]) -> list[dict[str, str]]:
    """Break buttons into rows, of which the first leaves room for `ending`."""
    rows: list[dict[str, str]] = [{}]
    for key, title in titles.items():
        beside = ending if len(rows) == 1 else {}
        if rows[-1] and not _fits(rows[-1] | {key: title} | beside, width):
            rows.append({})
        rows[-1][key] = title
    return rows


def _fits(titles: dict[str, str], width: int) -> bool:
    widths = [max(cell_len(title) + 3, _MIN_BUTTON_WIDTH) for title in titles.values()]
    return sum(widths) <= width + 1
