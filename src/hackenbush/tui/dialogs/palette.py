"""The command palette."""

from textual.app import ComposeResult
from textual.content import Content
from textual.fuzzy import FuzzySearch

from hackenbush.i18n import _, translate
from hackenbush.tui.actions import COMMANDS
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.keymap import key_label
from hackenbush.tui.text import KEY, fitted, styled
from hackenbush.tui.widgets.inputs import Menu, TextLine


class PaletteDialog(Dialog[str]):
    """Finds an action by its name. Its result is that action, for the screen below."""

    DEFAULT_CSS = """
    PaletteDialog {
        & #dialog { width: 58; height: 31; }
        & Menu { height: 1fr; max-height: 100%; margin-top: 1; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.heading = _("Commands")
        self._input = TextLine(placeholder=_("Type to search"))
        self._menu: Menu[str] = Menu()
        self._menu.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield self._menu

    def on_mount(self) -> None:
        self.set_footer(choose=_("Run"), back=_("Close"))
        self.on_input_changed()

    def action_choose(self) -> None:
        if self._menu.chosen:
            self.close(self._menu.chosen)

    async def action_up(self) -> None:
        self._menu.action_cursor_up()

    async def action_down(self) -> None:
        self._menu.action_cursor_down()

    def on_input_changed(self) -> None:
        query = self._input.value.strip().lower()[:40]
        fuzzy = FuzzySearch()

        def score(command: str) -> float:
            # English finds a command in every language.
            names = (translate(COMMANDS[command]), str(COMMANDS[command]), command)
            return max(100 * (query in n.lower()) + fuzzy.match(query, n)[0] for n in names)

        offered = filter(self.app.offers, COMMANDS)
        found = sorted(filter(score, offered), key=score, reverse=True) if query else offered
        self._menu.fill((command, self._line(command)) for command in found)

    def _line(self, command: str) -> Content:
        key = next(iter(self.app.settings.keys.get(command, ())), "")
        return fitted(styled(translate(COMMANDS[command])), 46) + styled(key_label(key), KEY)
