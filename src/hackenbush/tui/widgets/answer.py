"""The widget in which a learner answers a lesson's question."""

from unicodedata import normalize

from textual.containers import Vertical

from hackenbush.analysis.words import VERDICTS
from hackenbush.course.lessons.answers import MAX_ANSWER_LENGTH
from hackenbush.course.lessons.lesson import Task
from hackenbush.i18n import _, translate
from hackenbush.solver import Outcome
from hackenbush.tui.text import KEY, styled
from hackenbush.tui.widgets.inputs import Menu, TextLine
from hackenbush.tui.widgets.prose import Prose


class _AnswerLine(TextLine):
    """A line that keeps the arrows for its cursor, and leaves `?` to the screen, for a hint."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_text = super().check_consume_key(key, character) and character != "?"
        return is_text or key in ("left", "right")


class AnswerBox(Vertical):
    """A question and, if it needs one, a list of the outcomes or a line for a value or a row."""

    DEFAULT_CSS = """
    AnswerBox {
        height: auto;
        &.-docked { dock: bottom; background: $background; }
        & Menu, & Menu:focus { border: none; padding: 0; background: $background; }
        & Input, & Input:focus { background: $panel; }
    }
    """

    def __init__(self) -> None:
        self.question = Prose()
        self.menu: Menu[Outcome] = Menu()
        self.line = _AnswerLine()
        self.line.max_length = MAX_ANSWER_LENGTH
        super().__init__(self.question, self.menu, self.line)
        self._letters: dict[int, int] = {}

    @property
    def answer(self) -> str:
        """What has been chosen or typed, or "" if nothing has."""
        if self.menu.display:
            return self.menu.chosen.value if self.menu.chosen else ""
        # Full-width signs come from a Chinese input method.
        return normalize("NFKC", self.line.value).strip().translate(self._letters)

    def ask(self, task: Task | None, *, textbook: bool = False) -> None:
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
        self._letters = str.maketrans("brg", "oxe") if textbook and task is Task.FAIR else {}
        row = _("o for White, x Black, e neutral")
        self.line.placeholder = row if task is Task.FAIR else _("Type your answer")
        form = next((widget for widget in (self.menu, self.line) if widget.display), None)
        self.screen.set_focus(form, scroll_visible=False)
