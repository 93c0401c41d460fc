"""The player's record, as a dialog."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.events import Click

from hackenbush.course.campaign import MAX_STARS, STAGES
from hackenbush.course.lessons import COURSE, FILE_PREFIX, bundled_lesson
from hackenbush.i18n import _, in_language, translate
from hackenbush.messages import Phrase, excerpt
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import HEADING, KEY, QUIET, fitted, styled, tagged
from hackenbush.tui.widgets.prose import Prose
from hackenbush.tui.widgets.rating_chart import RatingChart

_LABEL_WIDTH = 20
_BAR_WIDTH = 16
_WEAKEST_IN = {
    "rows": Phrase("You are weakest in rows."),
    "trees": Phrase("You are weakest in trees."),
    "graphs": Phrase("You are weakest in cycles."),
    "neutral": Phrase("You are weakest with {neutral} stones."),
}


class RecordDialog(Dialog[None]):
    """Shows the ratings, the streak, the stars, the weakest kind and the games played."""

    DEFAULT_CSS = """
    RecordDialog {
        & #dialog { width: 62; }
        & VerticalScroll { height: auto; max-height: 80vh; padding: 1 0; }
        & RatingChart { margin: 1 1 1 0; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {**Dialog.OWN_KEYS, "d": "app.download"}

    def __init__(self) -> None:
        super().__init__(_("Your record"), lessons=_("Lesson"), **{"app.download": _("Download")})
        self._weakness = self.app.progress.weakness

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "lessons" or self._weakness is not None

    def action_lessons(self) -> None:
        assert self._weakness
        self.app.go(f"lesson({self._weakness.lesson!r})")

    def compose_body(self) -> ComposeResult:
        progress = self.app.progress
        puzzles = list(progress.rated.values())
        games = list(progress.rated_games.changes().values())
        with VerticalScroll():
            yield Prose(*self._advice(), *self._ratings())
            if puzzles or games:
                yield RatingChart(puzzles, games)
            yield Prose(*self._totals(), "", *self._games())

    def on_click(self, event: Click) -> None:
        if "action" in event.style.meta:
            self.action_lessons()

    def _advice(self) -> Iterator[Content]:
        weakness = self._weakness
        if weakness is None:
            return
        score = _("Solved {solved} of {tried}", solved=weakness.solved, tried=weakness.tried)
        yield styled(translate(_WEAKEST_IN[weakness.kind]), HEADING) + styled(f"  {score}", QUIET)
        if not weakness.is_clear:
            yield styled(_("So far, that may be only luck."), QUIET)
        title = in_language(bundled_lesson(weakness.lesson).title)
        key = styled(f"{self.key_for('lessons')}  ", KEY)
        offer = key + styled(_("Lesson: {title}", title=title))
        yield tagged(offer, action="lessons")
        yield Content()

    def _ratings(self) -> Iterator[Content]:
        progress = self.app.progress
        solved = _(
            "Solved {solved} of {tried}", solved=progress.rated_solved, tried=len(progress.rated)
        )
        yield self._row(_("Puzzle rating"), round(progress.rating), styled(solved, QUIET))
        games = progress.rated_games.changes().values()
        wins = sum(change.is_gain for change in games)
        won = styled(_("Won {won} of {played}", won=wins, played=len(games)), QUIET)
        yield self._row(_("Game rating"), round(progress.rated_games.rating), won)

    def _totals(self) -> Iterator[Content]:
        progress = self.app.progress
        longest = _("Longest: {count}", count=progress.best_streak)
        yield self._row(_("Daily streak"), progress.streak(date.today()), styled(longest, QUIET))
        stars = _bar(progress.total_stars, MAX_STARS * len(STAGES))
        yield self._row(_("Campaign"), progress.campaign_score, stars)
        done = progress.lessons_done
        yield self._row(_("Lessons"), f"{done}/{len(COURSE)}", _bar(done, len(COURSE)))
        added = sum(lesson_id.startswith(FILE_PREFIX) for lesson_id in progress.lessons)
        if added:
            yield self._row(_("Added lessons"), added)
        practice = progress.practice
        yield self._row(_("Practice puzzles"), f"{sum(practice.values())}/{len(practice)}")
        misses = progress.misses
        due = _("{count} due", count=len(misses.due(date.today())))
        yield self._row(_("Your misses"), len(misses.waiting), styled(due, QUIET))

    def _games(self) -> Iterator[Content]:
        games = self.app.progress.games
        if not games:
            yield styled(_("Finish a game against an AI, and it is counted here."), QUIET)
            return
        yield fitted(styled(_("Opponent"), QUIET), _LABEL_WIDTH) + styled(_("Won–lost"), QUIET)
        for name in sorted(games, key=lambda name: -games[name].total()):
            wins = games[name][True]
            losses = games[name][False]
            label = excerpt(name)
            if cell_len(label) >= _LABEL_WIDTH:  # It gets a line of its own.
                yield styled(label)
                label = ""
            yield self._row(label, f"{wins}–{losses}", _bar(wins, wins + losses))

    def _row(self, label: str, figure: int | str, note: Content | None = None) -> Content:
        row = fitted(styled(label), _LABEL_WIDTH) + fitted(styled(str(figure), HEADING), 12)
        if note is None:
            return row
        return row + "\n" + note if self.has_class("-tiny") else row + note


def _bar(part: int, whole: int) -> Content:
    filled = round(_BAR_WIDTH * part / whole)
    return styled("━" * filled, "$primary") + styled("─" * (_BAR_WIDTH - filled), "$frame")
