"""The widget in which a learner answers a lesson's question."""

from unicodedata import normalize

from textual.containers import Vertical

from hackenbush.i18n import _, translate
from hackenbush.solver import Outcome
from hackenbush.study.lessons.answers import LONGEST_ANSWER
from hackenbush.study.lessons.lesson import Task
from hackenbush.study.words import VERDICTS
from hackenbush.tui.text import KEY, styled
from hackenbush.tui.widgets.inputs import Menu, TextLine


class _AnswerLine(TextLine):
    """A line that keeps the arrows for its cursor, and leaves `?` to the screen, for a hint."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_text = super().check_consume_key(key, character) and character != "?"
        return is_text or key in ("left", "right")


class AnswerBox(Vertical):
    """A list of the four outcomes, or a line for a value or a row, or neither."""

    DEFAULT_CSS = """
    AnswerBox {
        height: auto;
        & Menu, & Menu:focus { border: none; padding: 0; background: $background; }
        & Input, & Input:focus { background: $panel; }
    }
    """

    def __init__(self) -> None:
        self.menu: Menu[Outcome] = Menu()
        self.line = _AnswerLine()
        self.line.max_length = LONGEST_ANSWER
        super().__init__(self.menu, self.line)

    @property
    def answer(self) -> str:
        """What has been chosen or typed, or "" if nothing has."""
        if self.menu.display:
            return self.menu.chosen.value if self.menu.chosen else ""
        # Full-width signs come from a Chinese input method.
        return normalize("NFKC", self.line.value).strip() if self.line.display else ""

    def ask(self, task: Task | None) -> None:
        """Show an empty form for the task, if it needs one, and give that the focus."""
        self.menu.display = task is Task.WINNER
        self.line.display = task in (Task.VALUE, Task.WEIGHT, Task.FAIR)
        self.menu.fill(
            (outcome, styled(f"{number} ", KEY) + styled(translate(VERDICTS[outcome])))
            for number, outcome in enumerate(Outcome, 1)
        )
        # A spare Enter must not be an answer.
        self.menu.highlighted = None
        self.line.value = ""
        self.line.placeholder = _("Type o, x or e") if task is Task.FAIR else _("Type your answer")
        form = next((widget for widget in self.children if widget.display), None)
        self.screen.set_focus(form, scroll_visible=False)
