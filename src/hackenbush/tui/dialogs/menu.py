"""The menu of everything."""

from collections.abc import Collection
from datetime import date

from textual.app import ComposeResult
from textual.content import Content

from hackenbush.course.lessons import COURSE
from hackenbush.i18n import _, translate
from hackenbush.tui.actions import COMMANDS, MENU
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import KEY, QUIET, fitted, styled
from hackenbush.tui.widgets.inputs import Menu


class MenuDialog(Dialog[str]):
    """Lists all that the app offers. Its result is an action, whose usual key chooses it too."""

    DEFAULT_CSS = """
    MenuDialog {
        & Menu { max-height: 100%; height: 1fr; }
        & #dialog { width: 66; height: 24; }
    }
    """

    def __init__(self, without: Collection[str]) -> None:
        super().__init__()
        self.heading = _("Menu")
        self._sections = [
            (heading, [a for a in actions if a not in without and self.app.offers(a)])
            for heading, actions in MENU
        ]
        self._menu: Menu[str] = Menu()

    def offered_actions(self) -> list[str]:
        return [action for _heading, actions in self._sections for action in actions]

    def compose_body(self) -> ComposeResult:
        yield self._menu

    def on_mount(self) -> None:
        notes = self._notes()
        lines: list[tuple[str | None, Content]] = []
        for heading, actions in self._sections:
            lines.append((None, styled(translate(heading), "bold $primary")))
            for action in actions:
                title = fitted(styled(f"  {translate(COMMANDS[action])}"), 32)
                note = fitted(styled(notes.get(action, ""), QUIET), 22)
                lines.append((action, title + note + styled(self.key_to_pick(action), KEY)))
        self._menu.fill(lines, at=MENU[0][1][0])
        self.set_footer(choose=_("Open"), back=_("Close"))

    def action_choose(self) -> None:
        if self._menu.chosen is not None:
            self.close(self._menu.chosen)

    def action_menu(self) -> None:
        self.close()

    def _notes(self) -> dict[str, str]:
        progress, today = self.app.progress, date.today()
        lessons = progress.lessons_done
        streak = _("Streak: {count}", count=progress.streak(today))
        return {
            "campaign": progress.campaign_score,
            "daily": streak + " ✓" * progress.solved_daily(today),
            "puzzles": _("Your rating {rating}", rating=round(progress.rating)),
            "lessons": f"{lessons}/{len(COURSE)}",
        }
