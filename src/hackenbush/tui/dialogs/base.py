"""The kinds of dialog: a box, a list to choose from, and fields to fill in."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError
from hackenbush.tui.base_screen import BaseScreen, Result
from hackenbush.tui.board.board import Board
from hackenbush.tui.text import BAD, styled
from hackenbush.tui.widgets.inputs import Field, Menu
from hackenbush.tui.widgets.prose import Prose

Item = TypeVar("Item")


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

    def __init__(self, heading: str, **footer: str) -> None:
        """`footer` has the title of each action that the footer shows before Close."""
        super().__init__()
        self.box = Vertical(id="dialog")
        self.box.border_title = styled(heading)
        self.details = Prose(id="details")
        """The lines for a note or an error."""
        self._titles_in_footer = footer
        self._titles_in_footer.setdefault("back", _("Close"))

    def compose(self) -> ComposeResult:
        self.set_footer(**self._titles_in_footer)
        with self.box:
            yield from self.compose_body()
            yield self.footer

    def compose_body(self) -> ComposeResult:
        """Yield what the box holds above its footer."""
        raise NotImplementedError

    def assign_keys(self, own: Mapping[str, str]) -> dict[str, str]:
        offered = {key: action for key, action in own.items() if self.app.offers(action)}
        return super().assign_keys(offered)

    def has_button(self, action: str) -> bool:
        # A swipe scrolls.
        return action not in ("up", "down") and super().has_button(action)

    def submit(self) -> None:
        """Close with the dialog's result, or raise an error to show."""
        self.close()

    def show_error(self, error: HackenbushError) -> None:
        self.details.show(styled(translate(error), BAD))

    async def move(self, way: str) -> None:
        """Move the focused widget's cursor, or else scroll it, or else go to the next field."""
        for action in (f"cursor_{way}", f"scroll_{way}"):
            if self.focused and await self.app.run_action(action, self.focused):
                return
        if way == "up":
            self.focus_previous()
        elif way == "down":
            self.focus_next()

    def action_choose(self) -> None:
        try:
            self.submit()
        except HackenbushError as error:
            self.show_error(error)

    def action_take(self) -> None:
        self.action_choose()

    def action_next_field(self) -> None:
        self.focus_next()

    def action_previous_field(self) -> None:
        self.focus_previous()

    async def action_up(self) -> None:
        await self.move("up")

    async def action_down(self) -> None:
        await self.move("down")

    async def action_left(self) -> None:
        await self.move("left")

    async def action_right(self) -> None:
        await self.move("right")


class ListDialog(Dialog[Result], Generic[Item, Result]):
    """A list to choose from, above a few lines about the item that is highlighted.

    A subclass gives `lines`, and may give `first_item`, `describe` and `choose`.
    """

    DEFAULT_CSS = "ListDialog Menu { height: 1fr; max-height: 100%; }"

    def __init__(self, heading: str, **footer: str) -> None:
        super().__init__(heading, **footer)
        self.menu: Menu[Item] = Menu()

    def lines(self) -> Iterable[tuple[Item | None, Content]]:
        """Return each item with its line. A line without an item is a heading."""
        raise NotImplementedError

    def first_item(self) -> Item | None:
        """Return the item to highlight at the start. None stands for the top one."""
        return None

    def describe(self, item: Item) -> Iterable[Content | str]:
        """Return the paragraphs to show for the highlighted item, or raise an error to show."""
        return ()

    def choose(self, item: Item) -> None:
        """Close with the result for `item`, by default the item itself, or raise an error."""
        self.close(cast(Result, item))

    def compose_body(self) -> ComposeResult:
        yield self.menu
        yield self.details

    def on_mount(self) -> None:
        self.fill(at=self.first_item())

    def has_button(self, action: str) -> bool:
        return (action != "choose" or self.menu.first_tap_looks) and super().has_button(action)

    def fill(self, at: Item | None) -> None:
        """Make the lines anew, and highlight `at`."""
        self.menu.fill(self.lines(), at)
        self.update_details()

    def update_details(self) -> None:
        item = self.menu.chosen
        if item is not None:
            try:
                self.details.show(*self.describe(item))
            except HackenbushError as error:
                self.show_error(error)

    def on_option_list_option_highlighted(self) -> None:
        self.update_details()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose()

    def submit(self) -> None:
        if self.menu.chosen is not None:
            self.choose(self.menu.chosen)


class ActionDialog(ListDialog[str, str]):
    """A list of actions for the screen below. An action's usual key chooses it too."""

    def __init__(self, heading: str, actions: Iterable[str], **footer: str) -> None:
        super().__init__(heading, choose=_("Open"), **footer)
        self.actions = [action for action in actions if self.app.offers(action)]
        self._below = self.app.screen

    def configurable_actions(self) -> dict[str, str]:
        usual = {name: name for name in self.app.settings.keys if name in self.actions}
        if isinstance(self._below, BaseScreen):
            for name, action in self._below.configurable_actions().items():
                if action in self.actions:
                    usual.setdefault(name, action)
        picks = {name: f"pick({action!r})" for name, action in usual.items()}
        return super().configurable_actions() | picks

    def key_to_pick(self, action: str) -> str:
        return self.key_for(f"pick({action!r})")

    def action_pick(self, action: str) -> None:
        self.close(action)


class PreviewDialog(ListDialog[Item, Result]):
    """A list of positions, beside a board that shows the highlighted one."""

    DEFAULT_CSS = """
    PreviewDialog {
        & #dialog { width: 100%; height: 100%; max-width: 130; max-height: 44; }
        & Board { margin-left: 1; }
    }
    """

    def __init__(self, heading: str, **footer: str) -> None:
        super().__init__(heading, choose=_("Play"), **footer)
        self.menu.first_tap_looks = True
        self.preview = Board()

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.menu, self.preview, id="body")
        yield self.details


class PromptDialog(Dialog[Result]):
    """Fields to fill in, above a note. A subclass gives `submit`."""

    DEFAULT_CSS = """
    PromptDialog {
        & #dialog { width: 60; }
        & VerticalScroll { height: auto; max-height: 10; margin: 1 0; }
        & #details { height: 2; }
    }
    """

    def __init__(self, heading: str, *fields: Field, confirm: str) -> None:
        """`confirm` is what the footer calls the key that submits."""
        super().__init__(heading, choose=confirm, back=_("Cancel"))
        self._fields = fields

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(*self._fields, can_focus=False)
        yield self.details
