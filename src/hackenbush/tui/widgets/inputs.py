"""The widgets with which a user chooses or types something."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar
from unicodedata import normalize

from rich.segment import Segment
from textual.binding import Binding, BindingsMap
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Click, Paste
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from hackenbush.i18n import _
from hackenbush.messages import sanitize
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.keymap import is_tap
from hackenbush.tui.text import (
    QUIET,
    TINY_COLUMNS,
    buttons,
    divider,
    fitted,
    spread,
    styled,
    tagged,
)
from hackenbush.tui.widgets.prose import Prose

Item = TypeVar("Item")

_LABEL_WIDTH = 12
# What parts the columns of a list's line. The indent after a mark such as ✓ does not.
_GAP = re.compile(r"(?<=\S\S) {2,}")


class Menu(OptionList, Generic[Item]):
    """A list to choose from, whose items are plain values.

    In a tiny window the columns of its lines close up, and with touch each is a finger high.
    """

    app: BaseApp

    DEFAULT_CSS = """
    Menu {
        height: auto;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option-disabled { color: $primary; }
    }
    """

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.first_tap_looks = False
        """A tap chooses only the item that is highlighted, and highlights any other."""
        self._items: list[Item | None] = []
        self._texts: list[Content] = []

    @property
    def chosen(self) -> Item | None:
        return None if self.highlighted is None else self._items[self.highlighted]

    def fill(self, lines: Iterable[tuple[Item | None, Content]], at: Item | None = None) -> None:
        """Replace the items, and highlight `at` if that is among them, or else the first.

        A line without an item is a heading.
        """
        pairs = list(lines)
        self._items = [item for item, _line in pairs]
        self._texts = [line for _item, line in pairs]
        prompts = zip(self._items, self._prompts(), strict=True)
        self.set_options(Option(prompt, disabled=item is None) for item, prompt in prompts)
        if at is not None and at in self._items:
            self.highlight(at)
        else:
            self.action_first()

    def highlight(self, item: Item) -> None:
        self.highlighted = self._items.index(item)

    def render_line(self, y: int) -> Strip:
        """Give the highlighted line one text colour, since the others would be lost on its bar."""
        strip = super().render_line(y)
        if self.highlighted is None or self.highlighted != _option_of(strip):
            return strip
        bar = self.get_visual_style("option-list--option-highlighted").rich_style
        segments = []
        for text, style, _control in strip:
            if style and style.bgcolor == bar.bgcolor:
                segments.append(Segment(text.replace("▁", " "), style + bar))
            else:
                segments.append(Segment(text, style))
        return Strip(segments)

    def on_click(self, event: Click) -> None:
        index = event.style.meta.get("option")
        if index is None:
            return
        # The list may have grown shorter since the click, and Textual would crash on that.
        if index >= self.option_count:
            event.prevent_default()
        elif self.first_tap_looks and is_tap(event) and index != self.highlighted:
            event.prevent_default()
            self.highlighted = index

    def on_resize(self) -> None:
        for index, prompt in enumerate(self._prompts()):
            self.replace_option_prompt_at_index(index, prompt)
        self.call_after_refresh(self.scroll_to_highlight)

    def _prompts(self) -> list[Content]:
        """Fit the lines to the list's width."""
        if not (self.app.touch or self.app.size.width < TINY_COLUMNS):
            return self._texts
        # Until it is laid out, assume that it is as wide as a dialog. A scrollbar takes a cell.
        width = (self.size.width or self.app.size.width - 2) - 1
        lines = [text.rstrip() for text in self._texts]
        notes = [Content()] * len(lines)
        if any(line.cell_length > width for line in lines):
            lines, notes = _closed_up(lines, width, has_second_line=self.app.touch)
        if not self.app.touch:
            return lines
        prompts = []
        for item, line, note in zip(self._items, lines, notes, strict=True):
            if item is None:
                prompts.append(line)
            elif note:
                prompts.append(Content("\n").join([line, note, divider(width)]))
            else:
                prompts.append(Content("\n").join([note, line, divider(width)]))
        return prompts

    # Textual's own paging crashes in a window too small to have laid the lines out.
    def action_page_down(self) -> None:
        self._jump(self.size.height)

    def action_page_up(self) -> None:
        self._jump(-self.size.height)

    def _jump(self, lines: int) -> None:
        if self.highlighted is not None:
            self.highlighted += lines
            if self.chosen is None:  # It is a heading.
                self.action_cursor_down()


def _option_of(strip: Strip) -> int | None:
    style = next((segment.style for segment in strip), None)
    return style.meta.get("option") if style else None


def _closed_up(
    lines: Sequence[Content], width: int, *, has_second_line: bool
) -> tuple[list[Content], list[Content]]:
    """Fit lines of columns to `width`. Return the first line of each, and the second."""
    pairs = list(map(_title_and_rest, lines))
    blanks = [Content()] * len(lines)
    if all(title.cell_length + rest.cell_length < width for title, rest in pairs):
        return [spread(title, rest, width) for title, rest in pairs], blanks
    if has_second_line:
        return [title for title, _rest in pairs], [rest and "  " + rest for _title, rest in pairs]
    return [title + "  " + rest for title, rest in pairs], blanks


def _title_and_rest(line: Content) -> tuple[Content, Content]:
    edges = [edge for gap in _GAP.finditer(line.plain) for edge in gap.span()]
    title, *others = line.divide(edges)[::2]
    return title, Content("  ").join(others)


class Selector(Widget, Generic[Item], can_focus=True):
    """A choice among a few words, on one line. With touch, the words are buttons."""

    app: BaseApp

    DEFAULT_CSS = "Selector { height: 1; text-wrap: nowrap; }"
    BINDINGS: ClassVar = [Binding("space", "cursor_right")]

    def __init__(
        self, label: str, titles: Mapping[Item, str], chosen: Item, on_change: Callable[[], None]
    ) -> None:
        super().__init__()
        self.chosen = chosen
        self._on_change = on_change
        self._label = label
        self._titles = titles

    def action_cursor_left(self) -> None:
        self._select(list(self._titles).index(self.chosen) - 1)

    def action_cursor_right(self) -> None:
        self._select(list(self._titles).index(self.chosen) + 1)

    def render(self) -> Content:
        label = styled(self._label, "bold $accent" if self.has_focus else QUIET)
        label = fitted(label, _LABEL_WIDTH)
        room = self.size.width - _LABEL_WIDTH
        titles = dict(enumerate(self._titles.values()))
        at = list(self._titles).index(self.chosen)
        words = [tagged(self._word(item), index=index) for index, item in enumerate(self._titles)]
        if sum(word.cell_length for word in words) > room + 2:
            # Only the chosen word has room, and a click on it leads to the next.
            titles = {at + 1: f"{titles[at]} ›"}
            words = [tagged(self._word(self.chosen) + "›", index=at + 1)]
        if not self.app.touch:
            return label + Content().join(words)
        margins = [fitted(Content(), _LABEL_WIDTH), label, fitted(Content(), _LABEL_WIDTH)]
        lines = buttons(titles, room, "index", at).split()
        return Content("\n").join(left + line for left, line in zip(margins, lines, strict=True))

    def on_click(self, event: Click) -> None:
        if "index" in event.style.meta:
            self._select(event.style.meta["index"])

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.refresh()

    def _select(self, index: int) -> None:
        self.chosen = list(self._titles)[index % len(self._titles)]
        self.refresh()
        self._on_change()

    def _word(self, item: Item) -> Content:
        if item != self.chosen:
            return styled(f" {self._titles[item]}  ", QUIET)
        style = "bold reverse" if self.has_focus else "bold"
        return styled(f"[{self._titles[item]}]", style) + " "


class TextLine(Input):
    """A line to type in, which keeps control codes out of a paste."""

    BINDINGS: ClassVar = [Binding("ctrl+a", "select_all")]

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # Textual gives no character for these signs, so a screen's keys would take them.
        signs = ("plus", "minus", "slash", "backslash", "at", "underscore")
        return key in signs or super().check_consume_key(key, character)

    def on_paste(self, event: Paste) -> None:
        """Leave a paste of several lines to the screen. Textual would keep only the first."""
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default()
        else:
            event.text = sanitize(event.text.strip())


class Field(Horizontal):
    """A line to type in, after its label."""

    DEFAULT_CSS = """
    Field {
        height: 1;
        & Prose { width: 12; height: 1; }
        & Input { width: 1fr; }
    }
    """

    def __init__(self, label: str, value: str = "", placeholder: str = "") -> None:
        self.input = TextLine(value, placeholder)
        super().__init__(Prose(styled(label, QUIET)), self.input)

    @property
    def text(self) -> str:
        return self.input.value.strip()


class MovePrompt(TextLine):
    """The line for a stone's name. It lies over the first line of the widget after it."""

    DEFAULT_CSS = "MovePrompt { overlay: screen; margin: 0 1; }"

    @dataclass
    class Edited(Message):
        """The name has changed, or is `done`. It is empty if the prompt was cancelled."""

        name: str
        done: bool

    def __init__(self) -> None:
        super().__init__(placeholder=_("Type a stone's name, such as a1, and press enter."))
        # Bound here, since the titles are in the language of the moment.
        titled = BindingsMap([("enter", "submit", _("Take")), ("escape", "cancel", _("Cancel"))])
        self._bindings.key_to_bindings |= titled.key_to_bindings

    def on_input_changed(self, event: Input.Changed | Input.Submitted) -> None:
        event.stop()
        # Full-width letters come from a Chinese input method.
        name = "".join(normalize("NFKC", event.value).lower().split())
        self.post_message(self.Edited(name, done=isinstance(event, Input.Submitted)))

    on_input_submitted = on_input_changed

    def action_cancel(self) -> None:
        self.post_message(self.Edited("", done=True))

    def action_delete_left(self) -> None:
        if self.value:
            super().action_delete_left()
        else:
            self.action_cancel()
