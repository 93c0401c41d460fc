"""The player's record on one screen."""

from collections.abc import Mapping
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import COURSE, FILE_PREFIX
from hackenbush.i18n import _
from hackenbush.messages import excerpt
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import QUIET, fitted, styled
from hackenbush.tui.widgets.prose import Prose

_BAR_WIDTH = 16


class RecordDialog(Dialog[None]):
    """Shows the rating, the streak, the stars, and the games against each opponent."""

    DEFAULT_CSS = """
    RecordDialog {
        & #dialog { width: 62; }
        & VerticalScroll { height: auto; max-height: 80vh; padding: 1 0; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {**Dialog.OWN_KEYS, "d": "app.download"}

    def compose_body(self) -> ComposeResult:
        self.heading = _("Your record")
        yield VerticalScroll(Prose(*self._totals(), "", *self._games()))

    def on_mount(self) -> None:
        self.set_footer(**{"app.download": _("Download")}, back=_("Close"))

    def _totals(self) -> list[Content]:
        progress = self.app.progress
        solved = progress.rated_solved
        stars = progress.total_stars
        lessons = progress.lessons_done
        added = sum(lesson_id.startswith(FILE_PREFIX) for lesson_id in progress.lessons)
        practice = progress.practice
        return [
            _row(
                _("Puzzle rating"),
                str(round(progress.rating)),
                _("Solved {solved} of {tried}", solved=solved, tried=len(progress.rated)),
            ),
            _row(
                _("Daily streak"),
                str(progress.streak(date.today())),
                _("Longest: {count}", count=progress.best_streak),
            ),
            _row(_("Campaign"), progress.campaign_score, _bar(stars, 3 * len(STAGES))),
            _row(_("Lessons"), f"{lessons}/{len(COURSE)}", _bar(lessons, len(COURSE))),
            *([_row(_("Added lessons"), str(added), "")] if added else []),
            _row(_("Practice puzzles"), f"{sum(practice.values())}/{len(practice)}", ""),
        ]

    def _games(self) -> list[Content]:
        games = sorted(self.app.progress.games.items(), key=lambda item: -item[1].total())
        if not games:
            return [styled(_("Finish a game against an AI, and it is counted here."), QUIET)]
        return [
            fitted(styled(_("Opponent"), QUIET), 20) + styled(_("Won–lost"), QUIET),
            *(
                _row(excerpt(name, 18), f"{won[True]}–{won[False]}", _bar(won[True], won.total()))
                for name, won in games
            ),
        ]


def _row(label: str, figure: str, more: Content | str) -> Content:
    rest = styled(more, QUIET) if isinstance(more, str) else more
    return fitted(styled(label), 20) + fitted(styled(figure, "bold $primary"), 12) + rest


def _bar(part: int, whole: int) -> Content:
    filled = round(_BAR_WIDTH * part / whole)
    return styled("━" * filled, "$primary") + styled("─" * (_BAR_WIDTH - filled), "$frame")
