"""The bundled lessons, against the checker and against a solver that knows only the rules."""

from itertools import starmap
from pathlib import Path

import pytest

from hackenbush import Player, Value, parse
from hackenbush.analysis.cycle_count import count, move_by_count
from hackenbush.course import lessons
from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import COURSE, bundled_lesson
from hackenbush.course.lessons.check import Result, check_lesson, is_claim
from hackenbush.course.lessons.lesson import BACKTICKS, WORDS_KEYS, Task
from hackenbush.i18n import LANGUAGES
from hackenbush.testing import ask
from tests.support import oracle


def step_of(lesson_id, index=0):
    return bundled_lesson(lesson_id).steps[index]


def test_the_course_keeps_its_ids_and_has_every_file():
    released = "rules counting zero half rows greedy trees simplest comparing cycles neutral nim "
    released += "mex colon fusion up flowers weight mountain"
    files = (Path(lessons.__file__).parent / "bundled").iterdir()
    assert set(released.split()) <= set(COURSE) == {file.stem for file in files}
    assert {stage.lesson for stage in STAGES} <= set(COURSE)


@pytest.mark.parametrize("lesson_id", COURSE)
def test_everything_is_proved(lesson_id):
    findings = check_lesson(bundled_lesson(lesson_id), 60)
    assert {found.result for found in findings} == {Result.PROVED}


@pytest.mark.parametrize("lesson_id", COURSE)
def test_every_language_has_every_text_with_the_same_claims(lesson_id):
    lesson = bundled_lesson(lesson_id)
    texts = [getattr(step, key) for step in lesson.steps for key in WORDS_KEYS]
    for words in [lesson.title, *filter(None, texts)]:
        assert set(words) == set(LANGUAGES)
        claims = {tuple(filter(is_claim, BACKTICKS.findall(text))) for text in words.values()}
        assert len(claims) == 1


@pytest.mark.parametrize("lesson_id", COURSE)
def test_the_rules_agree_with_each_task(lesson_id):
    for step in bundled_lesson(lesson_id).steps:
        position = step.position
        if step.task is Task.WIN:
            starts = [position]
            if step.first is Player.BLACK:
                moves = [step.opening] if step.opening else position.moves(step.first)
                starts = map(position.play, moves)
            assert all(oracle.winning_names(start, 1) for start in starts)
        elif step.task is Task.MOVE:
            assert oracle.winning_names(position, 1) == {step.answer}
            assert position.moves(step.player)[0].name != step.answer, "The cursor starts there."
        elif step.task is Task.WINNER:
            assert oracle.outcome(position) == step.answer
        elif step.task is Task.FAIR:
            assert oracle.outcome(oracle.side_by_side(position, parse(step.answer))) == "second"


def test_the_claims_in_words():
    rules, greedy = step_of("rules").position, step_of("greedy")
    assert len(rules.moves(Player.BLACK)) > len(rules.moves(Player.WHITE))
    games = [("counting", 2), ("rows", 0), ("trees", 1), ("simplest", 4), ("cycles", 2)]
    for step in starmap(step_of, [*games, ("neutral", 2)]):
        (only,) = oracle.winning_names(step.position, 1)
        assert step.position.moves(step.player)[0].name != only
    assert ask("greedy", greedy.position, Player.BLACK) == greedy.opening
    assert len(greedy.position.falls(greedy.opening)) > 1
    assert oracle.winning_names(step_of("neutral").position, 1) == {"a4"}


@pytest.mark.parametrize(("index", "best"), [(1, (0.25, 1.5)), (2, (0.125, 1)), (3, (-2, 0))])
def test_the_best_moves_that_the_simplest_number_is_taught_with(index, best):
    game = oracle.game_of(step_of("simplest", index).position)
    white, black = (map(oracle.number, oracle.options(game, side)) for side in (1, -1))
    assert (max(white), min(black)) == best


def test_the_lessons_on_the_count_agree_with_it():
    steps = [*bundled_lesson("safe").steps, *bundled_lesson("held").steps]
    asked = [step for step in steps if step.task is Task.VALUE]
    assert len(asked) == 5
    for step in asked:
        assert count(step.position, Player.WHITE) == Value.parse(step.answer)
    said = {("safe", 0): 1, ("held", 0): 0, ("held", 5): -1}
    assert {key: count(step_of(*key).position, Player.WHITE) for key in said} == said
    assert count(step_of("held", 4).position, Player.BLACK) == -0.5
    assert move_by_count(step_of("held", 3).position, Player.WHITE).name == "b2"
    assert move_by_count(step_of("held", 5).position, Player.WHITE).name == "c1"
