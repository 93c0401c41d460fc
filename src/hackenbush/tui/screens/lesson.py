"""A lesson, a step at a time."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from textual.content import Content

from hackenbush.analysis.background import Analysis
from hackenbush.analysis.words import SIDES, VERDICTS, winner
from hackenbush.course.lessons import COURSE, bundled_lesson
from hackenbush.course.lessons.answers import SECONDS, judge, question, row_of, solution
from hackenbush.course.lessons.attempt import Attempt
from hackenbush.course.lessons.check import has_mistake
from hackenbush.course.lessons.lesson import Lesson, Step, Task, shown
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.play import MatchEvent
from hackenbush.play.participants import Scripted
from hackenbush.rules import Game, Player, Position, Stone
from hackenbush.solver import Outcome
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.text import BAD, GOOD, QUIET, styled
from hackenbush.tui.widgets.answer import AnswerBox
from hackenbush.values import pretty

_ON_THE_BOARD = (Task.WIN, Task.MOVE)
_NO_GAME = Game(Position(), Player.WHITE)


class LessonScreen(ExerciseScreen):
    """Takes a learner through a lesson, and on to the course's next.

    A teacher's position may be of any hardness, so all solving is done in other processes.
    With `for_stage`, the screen closes at the lesson's end, to show the stage below it.
    """

    DEFAULT_CSS = """
    LessonScreen.-no-board {
        & #body { align-horizontal: center; }
        & Board { display: none; }
        & VerticalScroll.panel { width: 100%; max-width: 80; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **ExerciseScreen.OWN_KEYS,
        "b": "previous_step",
        **{str(number): f"pick({number})" for number in range(1, len(Outcome) + 1)},
    }

    def __init__(self, lesson: Lesson, *, for_stage: bool = False) -> None:
        self._answer_box = AnswerBox()
        super().__init__(self._answer_box)
        self._attempt = Attempt(lesson, self.app.progress)
        self._for_stage = for_stage
        self._analysis = Analysis(_NO_GAME, self._describe)
        self._solved = self._hint_read = False
        self._remark = Content()

    @property
    def step(self) -> Step:
        return self._attempt.step

    @property
    def keys(self) -> dict[str, str]:
        """A line for an answer takes every letter, so two other keys lead out of it."""
        own = {"?": "hint", "tab": "switch_focus"} if self._answer_box.line.display else {}
        return self.assign_keys({**self.OWN_KEYS, **own})

    def on_mount(self) -> None:
        self._open(0)

    def on_unmount(self) -> None:
        self._analysis.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_controls)

    def match_changed(self, event: MatchEvent) -> None:
        # Only the rows' values and the remark on a lost win need the analysis.
        game = self.match.game if self.step.values or self.step.task is Task.WIN else _NO_GAME
        if self._analysis.game is not game:
            self._analysis.switch_to(game)
        self._analysis.follow()
        if self.step.task is Task.WIN:
            self._solved = self.match.game.winner is self.step.player
            if self._solved:
                self._attempt.finish_step()
        self._describe()

    def status_lines(self) -> list[Content]:
        if self._solved:
            said = self.view.state_line() if self.step.task is Task.WIN else self._remark
            return [said, self._way_on()]
        if self.step.task not in _ON_THE_BOARD:
            return [self._remark]
        state, last_move = super().status_lines()
        remark = self._remark if self.step.task is Task.MOVE else self._lost_win()
        return [state, remark or last_move]

    def help_used(self) -> None:
        self._attempt.use_help()

    def choose(self, stone: Stone) -> None:
        task = self.step.task
        if task not in _ON_THE_BOARD or self._solved:
            return
        if task is Task.MOVE and stone in self.board.choices:
            self._submit(stone.name)
        else:
            super().choose(stone)

    def move_cursor(self, dx: int, dy: int) -> None:
        menu = self._answer_box.menu
        if menu.display and dy:
            (menu.action_cursor_down if dy > 0 else menu.action_cursor_up)()
        else:
            super().move_cursor(dx, dy)

    def on_option_list_option_selected(self) -> None:
        self._submit(self._answer_box.answer)

    def on_input_changed(self) -> None:
        """Stand the row that is being typed beside the position."""
        if self.step.task is Task.FAIR and not self._solved:
            with suppress(HackenbushError):
                row = self._answer_box.answer
                self._show(self.step.position + row_of(row) if row else self.step.position)

    async def action_take(self) -> None:
        if self._solved:
            self._go_to(self._attempt.next_index)
        elif self.step.task is Task.WIN:
            await super().action_take()
        elif self.step.task is Task.MOVE and self.board.cursor:
            self.choose(self.board.cursor)
        else:
            self._submit(self._answer_box.answer)

    def action_pick(self, number: int) -> None:
        if self._answer_box.menu.display:
            self._answer_box.menu.highlighted = number - 1
            self._submit(self._answer_box.answer)

    def action_switch_focus(self) -> None:
        self.set_focus(None if self.focused else self._answer_box.line)

    def on_descendant_focus(self) -> None:
        self._fit_controls()

    on_descendant_blur = on_descendant_focus

    async def action_type_move(self) -> None:
        if self.step.task in _ON_THE_BOARD:
            await super().action_type_move()

    def action_undo(self) -> None:
        if self.step.task is not Task.WIN:
            self._open(self._attempt.index)
        else:
            super().action_undo()

    def action_hint(self) -> None:
        """Give the author's hint first, if there is one, and then the solver's answer."""
        if self._solved:
            return
        if self.step.hint and not self._hint_read:
            self._hint_read = True
            self.help_used()
            self._describe()
        elif self.step.task in _ON_THE_BOARD:
            super().action_hint()
        else:
            self.run_exclusive("answer", self._give_away, self.step)

    def action_new_game(self) -> None:
        """Skip this step."""
        self._go_to(None if self._attempt.is_last else self._attempt.index + 1)

    def action_previous_step(self) -> None:
        if self._attempt.index:
            self._open(self._attempt.index - 1)

    def action_back(self) -> None:
        if self._for_stage:
            self.close()
        else:
            self.app.go("lessons")

    def _go_to(self, index: int | None) -> None:
        """Open a step, or without one whatever follows the lesson."""
        lesson_id = self._attempt.lesson.id
        if index is not None:
            self._open(index)
        elif self._for_stage or lesson_id not in COURSE:
            self.action_back()
        elif lesson_id == COURSE[-1]:
            self.app.go("campaign")
        else:
            following = bundled_lesson(COURSE[COURSE.index(lesson_id) + 1])
            self._attempt = Attempt(following, self.app.progress)
            self._open(0)

    def _open(self, index: int) -> None:
        self.workers.cancel_group(self, "answer")
        self._attempt.index = index
        step, lesson = self.step, self._attempt.lesson
        self._solved, self._hint_read, self._remark = step.task is Task.READ, False, Content()
        if self._solved:
            self._attempt.finish_step()
        self.set_class(not step.position.stones, "-no-board")
        self._answer_box.ask(step.task, textbook=self.app.color_scheme == "textbook")
        opponent = Scripted([step.opening] if step.opening else [], self.bundled_bot(step.opponent))
        self.begin(step.position, step.player, step.first, opponent)
        if step.task in _ON_THE_BOARD:
            # Always the first stone, so that an author can see that the cursor gives nothing away.
            self.board.point_at(next(iter(self.board.choices), None))
            self.update_status()
        else:
            self._show(step.position)
        if lesson.id not in COURSE:
            self.run_exclusive("check", self._warn_of_mistake, lesson, index)

    def _show(self, position: Position) -> None:
        self.board.show(position, position)

    def _submit(self, answer: str) -> None:
        if answer:
            self._say(_("Checking…"), QUIET)
            self.run_exclusive("answer", self._judge, self.step, answer)

    async def _judge(self, step: Step, answer: str) -> None:
        try:
            right, remark = await self.app.solver.call(judge, step, answer, SECONDS)
        except HackenbushError as error:
            self._say(translate(error), BAD)
            return
        if right:
            self._solved = True
            self._attempt.finish_step()
            self._answer_box.ask(None)
            if step.task is Task.MOVE:
                self.view.take(step.position.stone(answer))
                self.match.pause()
            self._describe()
        elif step.task is not Task.FAIR:
            self._answer_box.line.select_all()
        self._say(translate(remark), GOOD if right else BAD)

    async def _give_away(self, step: Step) -> None:
        self._say(_("Checking…"), QUIET)
        try:
            answer = await self.app.solver.call(solution, step, SECONDS)
        except HackenbushError as error:
            self._say(translate(error), BAD)
            return
        self.help_used()
        if step.task is Task.WINNER:
            answer = translate(VERDICTS[Outcome(answer)])
        self._say(_("The answer: {answer}", answer=answer), "bold")

    async def _warn_of_mistake(self, lesson: Lesson, index: int) -> None:
        with suppress(HackenbushError):
            if await self.app.solver.call(has_mistake, lesson, index, SECONDS):
                self.app.warn(
                    _("Step {step} has a mistake. lesson --check names it.", step=index + 1)
                )

    def _say(self, text: str, style: str) -> None:
        self._remark = styled(text, style)
        self.update_status()

    def _describe(self) -> None:
        """Bring the banner, the words, the values and the footer up to date."""
        step, lesson = self.step, self._attempt.lesson
        title = _("Lesson")
        if lesson.id in COURSE:
            number = COURSE.index(lesson.id) + 1
            title = _("Lesson {number} of {count}", number=number, count=len(COURSE))
        if step.task is Task.WIN:
            self.view.show_banner(title)
        else:
            self.banner.show(title)
        self.panel.border_title = styled(excerpt(shown(lesson.title), 80))
        self.panel.border_subtitle = f"{self._attempt.index + 1}/{len(lesson.steps)}"

        if self._solved:
            more, ask = styled(shown(step.after), "$success"), Content()
        else:
            more = styled(shown(step.hint), "italic") if self._hint_read else Content()
            ask = styled(shown(step.ask) or translate(question(step)), "bold $primary")
        words = Content("\n\n").join(text for text in (styled(shown(step.text)), more) if text)
        self.prose.show(*[words] if words else [])
        self._answer_box.question.show(*[""] if words and ask else [], *[ask] if ask else [])
        self.side_text = f"{words.plain} {ask.plain}"
        if self._hint_read or (self._solved and step.after):
            self.panel.scroll_end(animate=False)

        report = self._analysis.at(self.match.game.ply) if step.values else None
        self.board.show_values(report.parts if report else {})
        self.update_status()
        self.call_after_refresh(self._fit_controls)

    def _fit_controls(self) -> None:
        """Keep the question in view under a text that scrolls, and offer the keys that apply."""
        self._answer_box.set_class(self.panel.max_scroll_y > 0, "-docked")
        task, line = self.step.task, self._answer_box.line
        keys = {"more": _("More text")} if self.panel.max_scroll_y else {}
        if self._solved:
            keys = {"take": _("Next"), **keys}
        else:
            keys = {"take": _("Take") if task in _ON_THE_BOARD else _("Answer"), **keys}
            keys |= {"undo": _("Undo")} if task is Task.WIN else {}
            keys["hint"] = _("Hint")
            if line.display:
                keys["switch_focus"] = _("More keys") if self.focused else _("Type")
            keys["new_game"] = _("Skip")
        if self._attempt.index:
            keys["previous_step"] = _("Previous")
        self.set_footer(**keys, explain=_("Explain"), back=_("Back"))

    def _way_on(self) -> Content:
        attempt, key = self._attempt, self.key_for("take")
        if not attempt.is_last:
            return styled(_("Press {key} to go on.", key=key), QUIET)
        if (skipped := attempt.next_index) is not None:
            return styled(_("Step {step} is still to do. Press {key}.", step=skipped + 1, key=key))
        if attempt.hinted:
            return styled(_("Lesson done, with hints. Press {key}.", key=key), "bold")
        return styled(_("Lesson done. Press {key}.", key=key), GOOD)

    def _lost_win(self) -> Content:
        """Say what the learner's last move did, if it is proved to have left a lost game."""
        game, other = self.match.game, self.step.player.opponent
        ply = game.ply - (game.to_move is not other)
        proved = report.proved if ply > 0 and (report := self._analysis.at(ply)) else None
        if not (proved and proved.outcome and winner(proved.outcome, other) is other):
            return Content()
        text = _(
            "{name} left {value}, and {side} wins that. {key} takes it back.",
            name=game.moves[ply - 1].stone.name,
            value="?" if proved.value is None else pretty(proved.value, 20),
            side=SIDES[other],
            key=self.key_for("undo"),
        )
        return styled(text, BAD)
