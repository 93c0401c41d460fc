import pytest

from hackenbush import winning_moves
from hackenbush.config import paths
from hackenbush.course.lessons import COURSE, bundled_lesson
from hackenbush.course.lessons.answers import solution
from hackenbush.course.lessons.lesson import Task, parse_lesson
from hackenbush.i18n import LANGUAGES
from hackenbush.solver import Outcome
from tests.support.app import playing
from tests.support.lessons import WEEK_ONE, hard_position

TYPED = str.maketrans("○●◆↑↓", "oxe^v")


def add_lesson(name, source):
    folder = paths.lessons_folder()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(source, encoding="utf-8")


async def solve(user, step):
    screen = user.app.screen
    if step.task is Task.WIN:
        while not screen.match.game.winner:
            if not screen.match.thinking:
                await user.take(winning_moves(screen.match.game.position, step.player)[-1].name)
            await user.until(lambda: not screen.match.thinking)
    elif step.task is Task.MOVE:
        await user.take(step.answer)
    elif step.task is Task.WINNER:
        await user.press(str(list(Outcome).index(Outcome(step.answer)) + 1))
    elif step.task is not Task.READ:
        await user.press(*solution(step, 60).translate(TYPED), "enter")
    await user.until(lambda: screen.attempt.is_solved)


async def test_a_teachers_lesson_with_every_kind_of_question():
    add_lesson("week.toml", WEEK_ONE)
    add_lesson("broken.toml", 'title = "T"\nstpe = 1')
    async with playing() as user:
        await user.press("c")
        await user.sees("✗ broken.toml", "line 2: stpe: there is no such key", "Week [b]one")
        await user.press("down", "enter")
        await user.sees("wrapped by its author is joined.", "○● = 1/2")
        await user.press("enter")
        await user.press("enter", *"1/3", "enter")
        await user.sees("What is this worth?", "No position is worth 1/3")
        await user.press(*["backspace"] * 3, *"two-quarters")
        await user.sees("two-quarters")
        await user.press(*["backspace"] * 12, *"1/2", "enter")
        await user.sees("It is less than 1/2.")
        await user.press(*"↑²", "enter")
        await user.sees("Not quite. It is more than")
        assert "↑2" not in user.text
        await user.press(*"１／４", "enter")
        await user.sees("Right! It is 1/4.")
        await user.press("enter", *"xo", "enter")
        await user.sees("That makes -1/4.")
        assert len(user.app.screen.board.position.stones) == 5
        await user.press("o", "enter")
        await user.sees("Together they are worth 0.")
        await user.press("enter", "enter", "n")
        await user.take("a1")
        await user.sees("a1 leaves -1/2, and Black wins that.")
        await user.take("a3")
        await user.sees("Just so.", "Step 4 is still to do.")
        assert user.app.progress.lessons == {}
        await user.press("enter", "down", "down", "down", "enter")
        await user.sees("Right! Whoever starts wins.")
        assert user.app.progress.lessons == {"file:week": False}


@pytest.mark.parametrize(("key", "sign"), [("?", "Who is ahead"), ("x", "All parts")])
async def test_help_marks_the_lesson(key, sign):
    async with playing(action="lesson('zero')") as user:
        lesson = bundled_lesson("zero")
        if key == "x":
            await user.press("x")
            await user.sees("The lesson will be marked as done with hints. Press x again")
            await user.press("x")
            await user.sees(sign)
            await user.press("escape")
        await solve(user, lesson.steps[0])
        await user.press("enter")
        if key == "?":
            await user.press("?")
            await user.sees("The lesson will be marked as done with hints. Press ? again")
            assert (sign in user.text, user.app.screen.attempt.hinted) == (False, False)
            await user.press("?")
            await user.sees(sign)
            await user.press("tab", "t", "tab")
            await user.sees("The answer: ●●")
        await solve(user, lesson.steps[1])
        await user.press("enter")
        await solve(user, lesson.steps[2])
        await user.sees("Lesson done, with hints.")
        await user.press("escape")
        await user.sees("✓  3. Zero", "with hints")


async def test_in_chinese_a_step_is_not_called_a_puzzle():
    async with playing(action="lesson('up')", language="zh") as user:
        await user.sees("enter 下一步")


async def test_a_finished_lesson_offers_the_next_by_name():
    first, second = map(bundled_lesson, COURSE[:2])
    async with playing(action=f"lesson({first.id!r})") as user:
        for step in first.steps:
            await solve(user, step)
            if step is not first.steps[-1]:
                assert "Next lesson" not in user.text
                await user.press("enter")
        await user.sees(f"Press enter for the next: {second.title['en']}", "Next lesson")
        await user.press("enter")
        await user.sees("Lesson 2 of")


@pytest.mark.parametrize(
    ("task", "key", "hint"),
    [("win", "t", "Hint: "), ("value", "?", "The answer: 1/2")],
)
async def test_the_solvers_hint_says_its_cost_first(task, key, hint):
    lesson = parse_lesson("file:t", f'title = "T"\n[[step]]\ntask = "{task}"\nposition = "ox"')
    async with playing() as user:
        await user.app.action_lesson(lesson)
        await user.press(key)
        await user.sees(f"marked as done with hints. Press {key} again")
        assert not user.app.screen.attempt.hinted
        await user.press(key)
        await user.sees(hint)
        assert user.app.screen.attempt.hinted


async def test_a_long_text_leaves_the_question_in_view_and_explain_before_it_is_help():
    long = "A paragraph.\\n\\n" * 12
    steps = f'[[step]]\nposition = "oo"\ntext = "Look."\n[[step]]\ntask = "fair"\ntext = "{long}"'
    add_lesson("long.toml", f'title = "Long"\n{steps}')
    async with playing(colors="textbook") as user:
        await user.press("c")
        await user.sees("Long")
        await user.press("enter", "x", "x")
        await user.sees("All parts")
        await user.press("escape", "enter")
        await user.sees("Add a row", "o for Blue", "More text")
        await user.press("r", "r", "enter")
        await user.sees("Lesson done, with hints.")


async def test_a_lesson_names_the_move_that_lost_and_not_a_later_one():
    step = '[[step]]\ntask = "win"\nposition = "oooo/xxx"'
    add_lesson("count.toml", f'title = "Spare"\n{step}')
    async with playing() as user:
        await user.press("c")
        await user.sees("Spare")
        await user.press("enter")
        await user.play("a3")
        await user.sees("a3 left -1, and Black wins that.")
        await user.play("a2", "a1")
        await user.sees("exact wins as Black", "a3 left -1, and Black wins that. u takes it back.")
        await user.press("u")
        assert user.app.screen.match.game.ply == 0

        await user.press("?", "end")
        await user.sees("Skip")
        assert "New game" not in user.text


async def test_a_hard_position_holds_up_no_key_and_a_false_claim_is_flagged():
    hard = f'[[step]]\ntask = "value"\nvalues = true\nposition = "{hard_position()}"\n'
    add_lesson("hard.toml", f'title = "Hard"\n{hard}[[step]]\nposition = "o"\ntext = "`o = 2`"')
    async with playing() as user:
        await user.press("c")
        await user.sees("Hard")
        await user.press("enter", "0", "enter")
        await user.sees("Checking…")
        await user.press("tab", "n")
        await user.sees("○ = 2", "Step 2 has a mistake")
        assert "Checking…" not in user.text


async def test_a_lost_stage_offers_its_lesson_and_then_starts_again():
    async with playing(action="stage(0)") as user:
        await user.take("a1")
        await user.sees("☆☆☆", "Lesson: The rules")
        assert ("Next stage" in user.text, user.app.progress.stars["tip"]) == (False, 0)
        await user.press("1")
        await solve(user, bundled_lesson("rules").steps[0])
        await user.press("enter")
        await user.sees("Stage 1 of")
        assert user.app.screen.match.game.ply == 0


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_whole_course_fits_can_be_done_and_is_remembered(language):
    too_long = []
    async with playing(language=language) as user:
        await user.press("c", "enter")
        screen = user.app.screen
        for lesson in map(bundled_lesson, COURSE):
            for number, step in enumerate(lesson.steps, 1):
                assert screen.step is step
                if step.hint and language == "en":
                    presses = 2 if screen.attempt.cost_of_help() else 1
                    await user.press(*[screen.key_for("hint")] * presses)
                too_long += [(lesson.id, number)] * screen.panel.max_scroll_y
                await solve(user, step)
                too_long += [(lesson.id, number)] * screen.panel.max_scroll_y
                await user.press("enter")
    assert too_long == []
    async with playing() as user:
        assert list(user.app.progress.lessons) == list(COURSE)
        assert any(user.app.progress.lessons.values()) == (language == "en")


async def test_the_first_lessons_use_no_word_that_comes_later():
    async with playing(action="lesson('rules')") as user:
        await user.press("t", "t")
        await user.sees("Hint: try a1.")
        await user.take("b1")
        await user.sees("After b1, Black can win. u takes it back.")
    async with playing(action="lesson('zero')") as user:
        await user.press("n")
        await user.sees("o for White, x for Black")
