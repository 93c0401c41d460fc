"""A lesson, a step at a time."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from msgspec.structs import replace
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click

from hackenbush.analysis.background import Analysis
from hackenbush.analysis.words import SIDES, VERDICTS, winner
from hackenbush.course.attempts import LessonAttempt
from hackenbush.course.bookmarks import LessonBookmark
from hackenbush.course.lessons import COURSE, SECONDS, bundled_lesson
from hackenbush.course.lessons.answers import (
    MAX_ANSWER_LENGTH,
    judge,
    question,
    row_of,
    solution,
)
from hackenbush.course.lessons.check import has_mistake
from hackenbush.course.lessons.lesson import Lesson, Step, Task, shown
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, Phrase, excerpt
from hackenbush.play import MatchEvent
from hackenbush.play.participants import Scripted
from hackenbush.rules import Player, Position, Stone, has_neutral
from hackenbush.solver import Outcome
from hackenbush.tui.base_app import BaseApp
from hackenbush.tui.screens.exercise import ExerciseScreen
from hackenbush.tui.screens.match_screen import NO_GAME
from hackenbush.tui.text import BAD, GOOD, HEADING, KEY, QUIET, buttons, styled
from hackenbush.tui.widgets.inputs import Menu, TextLine
from hackenbush.tui.widgets.prose import Prose
from hackenbush.values import pretty
from hackenbush.values.parser import plain_signs

_ON_THE_BOARD = (Task.WIN, Task.MOVE)
_TEXTBOOK_LETTERS = str.maketrans("brg", "oxe")


class _AnswerLine(TextLine):
    """A line that keeps the arrows for its cursor, and leaves `?` to the screen, for a hint."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_text = super().check_consume_key(key, character) and character != "?"
        return is_text or key in ("left", "right")


class _OutcomeButtons(Prose):
    """The four outcomes for a finger. As a list they would not fit beside the text."""

    def lines(self, width: int) -> list[Content]:
        sides = {1: _("{White} wins"), 2: _("{Black} wins")}
        turns = {3: _("Starter wins"), 4: _("Starter loses")}
        return [line for row in (sides, turns) for line in buttons(row, width, "number").split()]

    async def on_click(self, event: Click) -> None:
        if "number" in event.style.meta:
            await self.screen.run_action(f"pick({event.style.meta['number']})")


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

    app: BaseApp

    def __init__(self) -> None:
        self.question = Prose()
        self.buttons = _OutcomeButtons()
        self.menu: Menu[Outcome] = Menu()
        self.line = _AnswerLine()
        self.line.max_length = MAX_ANSWER_LENGTH
        super().__init__(self.question, self.menu, self.buttons, self.line)
        self._is_textbook_row = False

    @property
    def answer(self) -> str:
        """What has been chosen or typed, or "" if nothing has."""
        if self.menu.display:
            return self.menu.chosen.value if self.menu.chosen else ""
        text = self.line.value.strip()
        if self._is_textbook_row:
            # Full-width letters come from a Chinese input method.
            return plain_signs(text).translate(_TEXTBOOK_LETTERS)
        return text

    def ask(self, task: Task | None, *, textbook: bool = False, neutral: bool = False) -> None:
        """Show an empty form for the task, if it needs one, and give that the focus."""
        self.menu.display = task is Task.WINNER and not self.app.touch
        self.buttons.display = task is Task.WINNER and self.app.touch
        self.line.display = task in (Task.VALUE, Task.WEIGHT, Task.FAIR)
        self.menu.fill(
            (outcome, styled(f"{number} ", KEY) + styled(translate(VERDICTS[outcome])))
            for number, outcome in enumerate(Outcome, 1)
        )
        # A spare Enter must not be an answer.
        self.menu.highlighted = None
        self.line.value = ""
        self._is_textbook_row = textbook and task is Task.FAIR
        # The first lessons come before neutral stones.
        row = (
            _("o for {White}, x {Black}, e {neutral}")
            if neutral
            else _("o for {White}, x for {Black}")
        )
        self.line.placeholder = row if task is Task.FAIR else _("Type your answer")
        form = next((widget for widget in (self.menu, self.line) if widget.display), None)
        self.screen.set_focus(form, scroll_visible=False)


class LessonScreen(ExerciseScreen):
    """Takes a learner through a lesson, and on to the course's next.

    A teacher's position may be of any hardness, so all solving is done in other processes.
    With `for_stage`, the screen closes at the lesson's end, to show the stage below it.
    """

    DEFAULT_CSS = """
    LessonScreen VerticalScroll.panel { width: 50%; }
    LessonScreen.-no-board {
        & #body { align-horizontal: center; }
        & Board { display: none; }
        & VerticalScroll.panel { width: 100%; max-width: 80; }
    }
    """
    KEEPS_TURNING_POINTS = False
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **ExerciseScreen.OWN_KEYS,
        "b": "previous_step",
        **{str(number): f"pick({number})" for number in range(1, len(Outcome) + 1)},
    }
    BORROWED_KEYS: ClassVar[Mapping[str, str]] = {"new_game": "skip"}
    TITLES: ClassVar[Mapping[str, Phrase]] = {
        "skip": Phrase("Skip"),
        "previous_step": Phrase("Previous"),
    }

    attempt: LessonAttempt

    def __init__(
        self, lesson: Lesson, bookmark: LessonBookmark | None = None, *, for_stage: bool = False
    ) -> None:
        """Without a `bookmark`, it opens where the lesson was left unfinished, if it was."""
        self._answer_box = AnswerBox()
        super().__init__(self._answer_box)
        self._choose_lesson(lesson, bookmark)
        self._for_stage = for_stage
        self._analysis = Analysis(NO_GAME, self.update_screen, shared=self.app.shared_solver)
        self._remark = Content()

    @property
    def step(self) -> Step:
        return self.attempt.step

    @property
    def keys(self) -> dict[str, str]:
        """The action for each key. A line for an answer takes every letter, so two others help."""
        own = {"?": "hint", "tab": "switch_focus"} if self._answer_box.line.display else {}
        return self.assign_keys({**self.OWN_KEYS, **own})

    def bookmark(self) -> LessonBookmark:
        return replace(self.attempt.bookmark(), for_stage=self._for_stage)

    def on_mount(self) -> None:
        self._begin_step()

    def on_unmount(self) -> None:
        self._analysis.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_controls)

    def on_descendant_focus(self) -> None:
        self._fit_controls()

    def on_descendant_blur(self) -> None:
        self._fit_controls()

    def match_changed(self, event: MatchEvent) -> None:
        # Only the rows' values and the remark on a lost win need the analysis.
        game = self.match.game if self.step.values or self.step.task is Task.WIN else NO_GAME
        if self._analysis.game is not game:
            self._analysis.switch_to(game)
        self._analysis.follow()
        self.attempt.follow_game(self.match.game)
        super().match_changed(event)

    # Answering

    def choose(self, stone: Stone) -> None:
        if self.step.task not in _ON_THE_BOARD or self.attempt.is_solved:
            return
        if self.step.task is Task.MOVE and stone in self.board.choices:
            self._submit(stone.name)
        else:
            super().choose(stone)

    def move_cursor(self, dx: int, dy: int) -> None:
        menu = self._answer_box.menu
        if menu.display and dy > 0:
            menu.action_cursor_down()
        elif menu.display and dy < 0:
            menu.action_cursor_up()
        else:
            super().move_cursor(dx, dy)

    def on_option_list_option_selected(self) -> None:
        self._submit(self._answer_box.answer)

    def on_input_changed(self) -> None:
        """Stand the row that is being typed beside the position."""
        if self.step.task is Task.FAIR and not self.attempt.is_solved:
            with suppress(HackenbushError):
                row = self._answer_box.answer
                self._show(self.step.position + row_of(row) if row else self.step.position)

    async def action_take(self) -> None:
        if self.attempt.is_solved:
            self._go_to(self.attempt.next_index)
        elif self.step.task in _ON_THE_BOARD:
            await super().action_take()
        else:
            self._submit(self._answer_box.answer)

    def action_pick(self, number: int) -> None:
        if self.step.task is Task.WINNER and not self.attempt.is_solved:
            self._answer_box.menu.highlighted = number - 1
            self._submit(list(Outcome)[number - 1].value)

    def action_switch_focus(self) -> None:
        self.set_focus(None if self.focused else self._answer_box.line)

    async def action_type_move(self) -> None:
        if self.step.task in _ON_THE_BOARD:
            await super().action_type_move()

    def action_undo(self) -> None:
        """Start a question again, or take back the move that lost a game, or else the last."""
        mistake = self._mistake()
        if self.step.task is not Task.WIN:
            self._open(self.attempt.index)
        elif mistake is not None:
            self.match.go_to(mistake)
        else:
            super().action_undo()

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
            self.attempt.finish_step()
            self._answer_box.ask(None)
            if step.task is Task.MOVE:
                self.match.take(step.position.stone(answer))
                self.match.pause()
            self.update_screen()
        elif step.task is not Task.FAIR:
            self._answer_box.line.select_all()
        self._say(translate(remark), GOOD if right else BAD)

    # Hints

    def action_hint(self) -> None:
        """Give the author's hint first, if there is one, and then the solver's answer."""
        if self.attempt.is_solved:
            return
        is_authors = self.step.hint and not self.attempt.hint_read
        if self.step.task in _ON_THE_BOARD and not is_authors:
            super().action_hint()
        elif not self.allow_help("hint"):
            return
        elif is_authors:
            self.attempt.hint_read = True
            self.update_screen()
        else:
            self.run_exclusive("answer", self._give_away, self.step)

    async def _give_away(self, step: Step) -> None:
        self._say(_("Checking…"), QUIET)
        try:
            answer = await self.app.solver.call(solution, step, SECONDS)
        except HackenbushError as error:
            self._say(translate(error), BAD)
            return
        if step.task is Task.WINNER:
            answer = translate(VERDICTS[Outcome(answer)])
        self._say(_("The answer: {answer}", answer=answer), "bold")

    # From step to step

    def action_skip(self) -> None:
        self._go_to(None if self.attempt.is_last else self.attempt.index + 1)

    def action_previous_step(self) -> None:
        if self.attempt.index:
            self._open(self.attempt.index - 1)

    def action_back(self) -> None:
        if self._for_stage:
            self.close()
        else:
            self.app.go("lessons")

    def _go_to(self, index: int | None) -> None:
        """Open a step, or without one whatever follows the lesson."""
        following = self._next_lesson()
        if index is not None:
            self._open(index)
        elif following:
            self._choose_lesson(following, None)
            self._begin_step()
        elif self._ends_course():
            self.app.go("campaign")
        else:
            self.action_back()

    def _next_lesson(self) -> Lesson | None:
        lesson_id = self.attempt.lesson.id
        if self._for_stage or lesson_id not in COURSE[:-1]:
            return None
        return bundled_lesson(COURSE[COURSE.index(lesson_id) + 1])

    def _ends_course(self) -> bool:
        return self.attempt.lesson.id == COURSE[-1] and not self._for_stage

    def _choose_lesson(self, lesson: Lesson, bookmark: LessonBookmark | None) -> None:
        bookmark = bookmark or self.app.bookmarks.find(LessonBookmark(lesson.id))
        self.attempt = LessonAttempt(lesson, self.app.progress, bookmark)

    def _open(self, index: int) -> None:
        self.attempt.open_step(index)
        self._begin_step()

    def _begin_step(self) -> None:
        self.workers.cancel_group(self, "answer")
        attempt = self.attempt
        self._remark = Content()
        step = self.step
        self.conceals_values = step.task is Task.WIN and not step.values
        self.set_class(not step.position.stones, "-no-board")
        task = None if attempt.is_solved else step.task
        textbook = self.app.color_scheme == "textbook"
        self._answer_box.ask(task, textbook=textbook, neutral=has_neutral(step.position))
        opening = [step.opening] if step.opening else []
        opponent = Scripted(opening, self.bundled_bot(step.opponent))
        self.begin(attempt.game, step.player, opponent)
        if step.task is Task.MOVE and attempt.is_solved:
            self.match.pause()
        if step.task in _ON_THE_BOARD:
            # Always the first stone, so that an author can see that the cursor gives nothing away.
            self.board.point_at(next(iter(self.board.choices), None))
            self.update_status()
        else:
            self._show(step.position)
        if attempt.lesson.id not in COURSE:
            self.run_exclusive("check", self._warn_of_false_claim, attempt.lesson, attempt.index)

    async def _warn_of_false_claim(self, lesson: Lesson, index: int) -> None:
        with suppress(HackenbushError):
            if await self.app.solver.call(has_mistake, lesson, index, SECONDS):
                text = _("Step {step} has a mistake. lesson --check names it.", step=index + 1)
                self.app.warn(text)

    # What is shown

    def update_panels(self) -> None:
        self._show_titles()
        self._show_words()
        report = self._analysis.at(self.match.game.ply) if self.step.values else None
        self.board.show_values(report.parts if report else {})
        self.call_after_refresh(self._fit_controls)

    def status_lines(self) -> list[Content]:
        task = self.step.task
        if self.attempt.is_solved:
            said = self.state_line() if task is Task.WIN else self._remark
            return [said, self._way_on()]
        if task not in _ON_THE_BOARD:
            return [self._remark]
        state, last_move = super().status_lines()
        remark = self._remark if task is Task.MOVE else self._mistake_line()
        return [state, remark or last_move]

    def _show(self, position: Position) -> None:
        self.board.show(position, position)

    def _say(self, text: str, style: str) -> None:
        self._remark = styled(text, style)
        self.update_status()

    def _show_titles(self) -> None:
        lesson = self.attempt.lesson
        title = _("Lesson")
        if lesson.id in COURSE:
            number = COURSE.index(lesson.id) + 1
            title = _("Lesson {number} of {count}", number=number, count=len(COURSE))
        if self.step.task is Task.WIN:
            self.show_banner(title)
        else:
            self.banner.show(title)
        self.panel.border_title = styled(excerpt(shown(lesson.title), 80))
        self.panel.border_subtitle = f"{self.attempt.index + 1}/{len(lesson.steps)}"

    def _show_words(self) -> None:
        step = self.step
        paragraphs = [styled(shown(step.text))]
        question_lines: list[Content] = []
        if self.attempt.is_solved:
            paragraphs.append(styled(shown(step.after), "$success"))
        else:
            ask = shown(step.ask) or translate(question(step))
            question_lines.append(styled(ask, HEADING))
            if self.attempt.hint_read:
                paragraphs.append(styled(shown(step.hint), "italic"))
        words = Content("\n\n").join(filter(None, paragraphs))
        if words and question_lines:
            question_lines.insert(0, Content())
        self.prose.show(*([words] if words else []))
        self._answer_box.question.show(*question_lines)
        self.side_text = " ".join(text.plain for text in [words, *question_lines])
        if self.attempt.hint_read or (self.attempt.is_solved and step.after):
            self.panel.scroll_end(animate=False)

    def _fit_controls(self) -> None:
        """Keep the question in view under a text that scrolls, and offer the keys that apply."""
        scrolls = self.panel.max_scroll_y > 0
        self._answer_box.set_class(scrolls, "-docked")
        task = self.step.task
        is_open = not self.attempt.is_solved
        keys = {"take": _("Next")}
        if is_open:
            keys["take"] = _("Take") if task in _ON_THE_BOARD else _("Answer")
        elif self.attempt.next_index is None and self._next_lesson():
            keys["take"] = _("Next lesson")
        if self._answer_box.buttons.display:
            del keys["take"]
        if scrolls:
            keys["more"] = _("More text")
        if is_open:
            if task is Task.WIN:
                keys["undo"] = _("Undo")
            keys["hint"] = _("Hint")
            if self._answer_box.line.display:
                keys["switch_focus"] = _("More keys") if self.focused else _("Type")
            keys["skip"] = _("Skip")
        if self.attempt.index:
            keys["previous_step"] = _("Previous")
        self.set_footer(**keys, explain=_("Explain"), back=_("Back"))

    def _way_on(self) -> Content:
        key = self.key_for("take")
        if not self.attempt.is_last:
            return styled(_("Press {key} to go on.", key=key), QUIET)
        skipped = self.attempt.next_index
        if skipped is not None:
            return styled(_("Step {step} is still to do. Press {key}.", step=skipped + 1, key=key))
        if self.attempt.hinted:
            return styled(_("Lesson done, with hints. {offer}", offer=self._offer(key)), "bold")
        return styled(_("Lesson done. {offer}", offer=self._offer(key)), GOOD)

    def _offer(self, key: str) -> str:
        """Say where the key leads from a finished lesson."""
        following = self._next_lesson()
        if following:
            return _("Press {key} for the next: {title}", key=key, title=shown(following.title))
        if self._ends_course():
            return _("Press {key} for the campaign.", key=key)
        if self._for_stage:
            return _("Press {key} to try the stage again.", key=key)
        return _("Press {key} to choose the next.", key=key)

    def _mistake(self) -> int | None:
        """Return the index of the move that is proved to have lost a game to win, if one is."""
        game = self.match.game

        def winner_at(ply: int) -> Player | None:
            report = self._analysis.at(ply)
            outcome = report.proved.outcome if report else None
            return winner(outcome, game.player_at(ply)) if outcome else None

        return self.attempt.mistake(game, winner_at) if self.step.task is Task.WIN else None

    def _mistake_line(self) -> Content:
        mistake = self._mistake()
        if mistake is None:
            return Content()
        facts = {
            "name": self.match.game.moves[mistake].stone.name,
            "side": SIDES[self.step.player.opponent],
            "key": self.key_for("undo"),
        }
        report = self._analysis.at(mistake + 1)
        value = report.proved.value if report else None
        if value is None or self.conceals_values:
            return styled(_("After {name}, {side} can win. {key} takes it back.", **facts), BAD)
        facts["value"] = pretty(value, 20)
        text = _("{name} left {value}, and {side} wins that. {key} takes it back.", **facts)
        return styled(text, BAD)
