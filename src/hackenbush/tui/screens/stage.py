"""A stage of the campaign."""

from collections.abc import Mapping
from typing import ClassVar

from hackenbush.analysis.review import GameReview
from hackenbush.analysis.words import SIDES, star_text
from hackenbush.course.attempts import StageAttempt
from hackenbush.course.bookmarks import StageBookmark
from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import bundled_lesson
from hackenbush.i18n import _, in_language
from hackenbush.messages import Phrase
from hackenbush.play import MatchEvent
from hackenbush.tui.dialogs.choice import GameOverDialog
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.screens.lesson import LessonScreen
from hackenbush.tui.text import HEADING, KEY, QUIET, glyph, styled


class StageScreen(ExerciseScreen):
    """One stage after another, with the evaluation hidden."""

    conceals_values = True
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {"new_game": "restart"}
    TITLES: ClassVar[Mapping[str, Phrase]] = {"restart": Phrase("Start again")}

    attempt: StageAttempt

    def __init__(self, index: int, bookmark: StageBookmark | None = None) -> None:
        """Without a `bookmark`, it opens on the stage's unfinished game, if there is one."""
        super().__init__()
        self._choose_stage(index, bookmark)

    def on_mount(self) -> None:
        self._begin_stage()

    def bookmark(self) -> StageBookmark:
        return self.attempt.bookmark()

    def match_changed(self, event: MatchEvent) -> None:
        if event is MatchEvent.JUMPED:
            self.attempt.use_undo()
        if event is MatchEvent.MOVED:
            self._judge_if_over()
        super().match_changed(event)

    def update_panels(self) -> None:
        stage = self.attempt.stage
        self.show_banner(_("Stage {number} of {count}", number=self._index + 1, count=len(STAGES)))
        task = _("Win as {stone} {side}.", stone=glyph(stage.player), side=SIDES[stage.player])
        stars = [_("★ for a win")]
        if not self.attempt.helped:
            stars += [_("★★ with no hint, Explain or undo"), _("★★★ with best moves only")]
        words = [styled(in_language(stage.idea)), styled(""), styled(task, HEADING)]
        if self.is_cramped:  # The panel may have to scroll, and the task must be seen.
            words = [words[-1], *words[:-1]]
        self.prose.show(*words, *(styled(line, QUIET) for line in stars))
        self.set_footer(
            take=_("Result") if self.match.winner else _("Take"),
            undo=_("Undo"),
            hint=_("Hint"),
            restart=_("Start again"),
            **({"explain": _("Explain")} if self.app.touch else {}),
            back=_("Stages"),
        )

    async def show_result(self) -> None:
        review = self.game_review()
        if not (self.match.winner and (review.is_complete or review.error)):
            return
        stars = self.attempt.stars(review)
        line = styled(f"{star_text(stars)}  ", KEY) + styled(self._advice(stars, review))
        dialog = GameOverDialog(self.match, review, self._next_steps(won=stars > 0), line)
        await self.app.open(dialog, self.run_action)

    def action_restart(self) -> None:
        self._choose_stage(self._index, StageBookmark(self.attempt.stage.id))
        self._begin_stage()

    def action_finish(self) -> None:
        self.finish_by_counting()

    def action_next_stage(self) -> None:
        self._choose_stage(self._index + 1, None)
        self._begin_stage()

    async def action_learn(self) -> None:
        """Start the stage again, under the lesson that teaches its idea."""
        self.action_restart()
        await self.app.open(LessonScreen(bundled_lesson(self.attempt.stage.lesson), for_stage=True))

    async def action_review(self) -> None:
        if self.match.winner:
            await self.open_review()
        else:
            self.show_message(_("The review opens when the game is over."), QUIET)

    def action_back(self) -> None:
        """Show the list, which moves on only if this stage has been won."""
        is_won = self.app.progress.stars[self.attempt.stage.id]
        self.app.go("campaign" if is_won else f"campaign({self._index})")

    def _choose_stage(self, index: int, bookmark: StageBookmark | None) -> None:
        stage = STAGES[index]
        self._index = index
        bookmark = bookmark or self.app.bookmarks.find(StageBookmark(stage.id))
        self.attempt = StageAttempt(stage, self.app.progress, bookmark)

    def _begin_stage(self) -> None:
        stage = self.attempt.stage
        self.panel.border_title = styled(in_language(stage.title))
        self.begin(self.attempt.game, stage.player, self.bundled_bot(stage.opponent))
        self._judge_if_over()

    def _judge_if_over(self) -> None:
        if self.match.winner:
            # The work belongs to the app, so that leaving the screen loses no star.
            self.app.run_in_background(self._finish(self.attempt, self.game_review()))

    async def _finish(self, attempt: StageAttempt, review: GameReview) -> None:
        await attempt.finish(review, self.app.solver.call)
        if attempt is self.attempt or attempt.stage is not self.attempt.stage:
            self.app.bookmarks.keep(attempt.bookmark())
        self.app.keep_place()
        self.announce_result()

    def _advice(self, stars: int, review: GameReview) -> str:
        if stars == 0:
            return _("This stage can be won. The review shows where it slipped.")
        if stars == 1:
            return _("Win with no hint, Explain or undo for a second star.")
        if stars == 3:
            return _("A perfect game!")
        best, judged = review.accuracy(self.attempt.stage.player)
        if best == judged:
            return _("Some moves could not be judged in time.")
        return _("Play only best moves for the third star.")

    def _next_steps(self, *, won: bool) -> dict[str, str]:
        steps = {}
        if not won:
            title = in_language(bundled_lesson(self.attempt.stage.lesson).title)
            steps["learn"] = _("Lesson: {title}", title=title)
        elif self._index + 1 < len(STAGES):
            title = in_language(STAGES[self._index + 1].title)
            steps["next_stage"] = _("Next stage: {title}", title=title)
        steps["restart"] = _("Start again")
        steps["review"] = _("Review the game")
        steps["back"] = _("All stages")
        return steps
