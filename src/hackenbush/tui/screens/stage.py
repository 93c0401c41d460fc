"""A stage of the campaign."""

from hackenbush.analysis.review import GameReview
from hackenbush.analysis.words import SIDES, star_text
from hackenbush.course.campaign import STAGES, Stage
from hackenbush.course.lessons import bundled_lesson
from hackenbush.i18n import _, in_language, translate
from hackenbush.play import MatchEvent
from hackenbush.tui.dialogs.choice import GameOverDialog
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.screens.lesson import LessonScreen
from hackenbush.tui.text import KEY, QUIET, glyph, styled


class StageScreen(ExerciseScreen):
    """One stage after another, with the evaluation hidden.

    A win earns a star, a second if it came without help, and a third if each move was also best.
    """

    DEFAULT_CSS = "StageScreen VerticalScroll.panel { width: 38%; }"
    CONCEAL_VALUES = True

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self._helped = False

    def on_mount(self) -> None:
        self._open(self._index)

    def match_changed(self, event: MatchEvent) -> None:
        game = self.match.game
        self._helped |= event is MatchEvent.JUMPED
        if event is MatchEvent.MOVED and game.winner:
            # The work belongs to the app, so that leaving the screen loses no star.
            self.app.run_in_background(
                self._finish(self.view.game_review(), STAGES[self._index], self._helped)
            )
        self._describe()

    async def action_take(self) -> None:
        if self.match.game.winner:
            await self._show_result()
        else:
            await super().action_take()

    def action_new_game(self) -> None:
        self._open(self._index)

    def action_next_stage(self) -> None:
        self._open(self._index + 1)

    async def action_learn(self) -> None:
        """Start the stage again, under the lesson that teaches its idea."""
        lesson = bundled_lesson(STAGES[self._index].lesson)
        self.action_new_game()
        await self.app.open(LessonScreen(lesson, for_stage=True))

    async def action_review(self) -> None:
        if self.match.game.winner:
            await self.view.review()
        else:
            self.show_message(_("The review opens when the game is over."), QUIET)

    def action_back(self) -> None:
        self.app.go("campaign")

    def _open(self, index: int) -> None:
        stage = STAGES[index]
        self._index, self._helped = index, False
        self.panel.border_title = styled(translate(stage.title))
        self.begin(stage.position, stage.player, stage.first, self.bundled_bot(stage.opponent))

    def help_used(self) -> None:
        self._helped |= not self.match.game.winner
        self._describe()

    def _describe(self) -> None:
        stage = STAGES[self._index]
        self.view.show_banner(
            _("Stage {number} of {count}", number=self._index + 1, count=len(STAGES))
        )
        task = _("Win as {stone} {side}.", stone=glyph(stage.player), side=SIDES[stage.player])
        stars = [_("★ for a win")]
        if not self._helped:
            stars += [_("★★ with no hint or undo"), _("★★★ with best moves only")]
        self.prose.show(
            translate(stage.idea),
            "",
            styled(task, "bold $primary"),
            *(styled(line, QUIET) for line in stars),
        )
        self.set_footer(
            take=_("Result") if self.match.game.winner else _("Take"),
            undo=_("Undo"),
            hint=_("Hint"),
            new_game=_("Start again"),
            back=_("Stages"),
        )

    async def _finish(self, review: GameReview, stage: Stage, helped: bool) -> None:
        if won := review.game.winner is stage.player:
            self.app.progress.win_stage(stage.id, 1 if helped else 2)
        await review.run(self.app.solver.call)
        if won:
            self.app.progress.win_stage(stage.id, review.stars(stage.player, helped))
        self.after_last_fall(self._show_result)

    async def _show_result(self) -> None:
        review, stage = self.view.game_review(), STAGES[self._index]
        judging = not (review.is_complete or review.error)
        if not (self.match.game.winner and not judging and self.app.screen is self):
            return
        stars = review.stars(stage.player, self._helped)
        choices = {"new_game": _("Start again"), "review": _("Review the game")}
        if not stars:
            title = in_language(bundled_lesson(stage.lesson).title)
            choices = {"learn": _("Lesson: {title}", title=title)} | choices
        elif self._index + 1 < len(STAGES):
            title = translate(STAGES[self._index + 1].title)
            choices = {"next_stage": _("Next stage: {title}", title=title)} | choices
        advice = [
            _("This stage can be won. The review shows where it slipped."),
            _("Win without hints or undo for a second star."),
            _("Play only best moves for the third star."),
            _("A perfect game!"),
        ]
        best, valued = review.accuracy(stage.player)
        if stars == 2 and best == valued:
            advice[2] = _("Some moves could not be judged in time.")
        line = styled(f"{star_text(stars)}  ", KEY) + styled(advice[stars])
        choices["back"] = _("All stages")
        await self.app.open(GameOverDialog(self.view, choices, line), self.run_action)
