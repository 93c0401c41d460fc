"""A dialog that says something, and offers a few ways on."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.events import Key

from hackenbush.i18n import _
from hackenbush.tui.keymap import key_name
from hackenbush.tui.screens.dialog import Dialog
from hackenbush.tui.session import Session
from hackenbush.tui.text import KEY, styled
from hackenbush.tui.widgets.menu import Menu
from hackenbush.tui.widgets.prose import Prose


class Question(Dialog[str]):
    """Its result is an action for the screen below. Each action's own key chooses it too."""

    DEFAULT_CSS = """
    Question {
        & VerticalScroll { height: auto; max-height: 9; margin-bottom: 1; }
        & Menu { margin-bottom: 1; }
    }
    """
    AUTO_FOCUS = "Menu"

    def __init__(self, session: Session, text: list[Content], answers: dict[str, str]) -> None:
        super().__init__(session)
        self._text = text
        self._answers = answers
        self._menu: Menu[str] = Menu()

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(Prose(*self._text), can_focus=False)
        yield self._menu

    def on_mount(self) -> None:
        self._menu.fill(
            (action, styled(f" {title}") + styled(f"  {self.key_for(action)}", KEY))
            for action, title in self._answers.items()
        )
        self.list_keys(("choose", _("Choose")), ("back", _("See the board")), ("quit", _("Quit")))

    async def handle_press(self, event: Key) -> None:
        action = self.action_for(key_name(event))
        if action in self._answers:
            self.close(action)
        else:
            await super().handle_press(event)

    def action_choose(self) -> None:
        self.close(self._menu.chosen)
