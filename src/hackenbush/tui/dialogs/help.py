"""The rules and the keys."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from hackenbush.i18n import _, translate
from hackenbush.messages import Phrase
from hackenbush.tui.actions import COMMANDS, CURSOR
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.keymap import key_label
from hackenbush.tui.text import KEY, fitted, styled
from hackenbush.tui.widgets.prose import Prose


class HelpDialog(Dialog[None]):
    """The rules, and every action with its keys."""

    DEFAULT_CSS = "HelpDialog #dialog { height: 100%; max-height: 62; }"

    def __init__(
        self,
        keys: Mapping[str, str] | None = None,
        titles: Mapping[str, Phrase] = CURSOR | COMMANDS,
    ) -> None:
        """`keys` has the action for each key of a screen. Without it, the config's are listed."""
        super().__init__()
        self._titles = titles
        self._bound = self.app.settings.keys
        if keys is not None:
            self._bound = {name: tuple(k for k in keys if keys[k] == name) for name in titles}

    def compose_body(self) -> ComposeResult:
        self.heading = _("Help")
        yield VerticalScroll(Prose(*self._rules(), *self._keys()))

    def on_mount(self) -> None:
        self.set_footer(down=_("Scroll"), back=_("Close"))

    def action_help(self) -> None:
        self.close()

    def _rules(self) -> list[Content | str]:
        return [
            _heading(_("Rules")),
            _(
                "White takes ○ and Black takes ●, in turn. Either may take a neutral ◆. "
                "Whatever loses its last path to the ground falls too. "
                "Whoever has no stone to take on their turn loses."
            ),
            "",
            _heading(_("Value")),
            _(
                "Every position has an exact value: how many moves White has to spare. "
                "Above 0 White wins, below 0 Black, and at 0 whoever starts loses. "
                "The eigenvalue only counts stones, and is often wrong. The lessons show why."
            ),
            "",
            _heading(_("On the board")),
            _(
                "[ ] is the cursor, and the faded stones would fall with it. × marks the last "
                "move. A click takes a stone too. If stones or borders do not line up, start "
                "with --ascii, or choose ASCII mode in the command palette."
            ),
            "",
        ]

    def _keys(self) -> list[Content | str]:
        lines: list[Content | str] = [_heading(_("Keys"))]
        for action, title in self._titles.items():
            if keys := " ".join(map(key_label, self._bound.get(action, ()))):
                lines.append(fitted(styled(keys, KEY), max(11, len(keys) + 1)) + translate(title))
        if not self.app.is_web:
            lines += ["", _("To change them, run: hackenbush-tui config init")]
        return lines


def _heading(text: str) -> Content:
    return styled(text, "bold $primary")
