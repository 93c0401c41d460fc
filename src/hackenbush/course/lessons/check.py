"""Proving what a lesson claims, and that each of its tasks can be done."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple

from hackenbush.analysis.words import SIDES
from hackenbush.course.lessons.answers import judge, solution
from hackenbush.course.lessons.claims import disproof, is_claim
from hackenbush.course.lessons.lesson import BACKTICKS, WORDS_KEYS, Lesson, Step, Task, Words
from hackenbush.course.lessons.source import KeyPath, line_of
from hackenbush.messages import HackenbushError, NotationError, Phrase, excerpt
from hackenbush.solver import OutOfTimeError, wins_moving_first

_LOOSE_SIGN = re.compile(r"\S{0,20} ?[`=<>≤≥≠‖＝＜＞] ?\S{0,20}")


class Result(Enum):
    """What became of one thing that a lesson says."""

    PROVED = "proved"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    OUT_OF_TIME = "not proved in time"
    UNMARKED = "not checked"


MISTAKES = (Result.WRONG, Result.UNREADABLE)


class Finding(NamedTuple):
    """The result for one claim or task."""

    result: Result
    line: int
    remark: Phrase | HackenbushError | None = None


def check_lesson(lesson: Lesson, seconds: float) -> Iterator[Finding]:
    """Check every claim in every language, and every task. Each gets `seconds`."""
    yield from _check_words(lesson, lesson.title, ("title",), seconds)
    for index in range(len(lesson.steps)):
        yield from _check_step(lesson, index, seconds)


def has_mistake(lesson: Lesson, index: int, seconds: float) -> bool:
    return any(found.result in MISTAKES for found in _check_step(lesson, index, seconds))


def _check_step(lesson: Lesson, index: int, seconds: float) -> Iterator[Finding]:
    step, path = lesson.steps[index], ("step", index)
    for key in WORDS_KEYS:
        yield from _check_words(lesson, getattr(step, key), (*path, key), seconds)
    yield from _check_claims(lesson, step.claims, (*path, "claims"), seconds)
    if step.task is not Task.READ:
        line = line_of(lesson.source, (*path, "answer" if step.answer else "task"))
        yield _prove(partial(_fault_in_task, step, seconds), line)


def _check_words(lesson: Lesson, words: Words, key: KeyPath, seconds: float) -> Iterator[Finding]:
    for language, text in words.items():
        path = (*key, language)
        claims = list(filter(is_claim, BACKTICKS.findall(text)))
        yield from _check_claims(lesson, claims, path, seconds)
        for found in _LOOSE_SIGN.findall(BACKTICKS.sub("", text)):
            remark = Phrase("{text} is not between two backticks.", text=excerpt(found))
            yield Finding(Result.UNMARKED, line_of(lesson.source, path), remark)


def _check_claims(
    lesson: Lesson, claims: Sequence[str], path: KeyPath, seconds: float
) -> Iterator[Finding]:
    for number, claim in enumerate(claims):
        line = line_of(lesson.source, path, claim, claims[:number].count(claim))
        yield _prove(partial(disproof, claim, seconds), line)


def _prove(find_fault: Callable[[], Phrase | None], line: int) -> Finding:
    try:
        fault = find_fault()
    except OutOfTimeError:
        return Finding(Result.OUT_OF_TIME, line)
    except NotationError as error:
        return Finding(Result.UNREADABLE, line, error)
    except HackenbushError as error:
        return Finding(Result.WRONG, line, error)
    return Finding(Result.WRONG if fault else Result.PROVED, line, fault)


def _fault_in_task(step: Step, seconds: float) -> Phrase | None:
    if step.task is Task.WIN:
        return _fault_in_game(step, seconds)
    right, given = solution(step, seconds), step.answer.lower()
    if step.task is Task.MOVE:
        agrees = not given or set(re.findall(r"\w+", given)) == set(re.findall(r"\w+", right))
    else:
        agrees = not given or judge(step, given, seconds).right
    if agrees:
        return None
    return Phrase("the answer is {right}, not {given}.", right=right, given=excerpt(step.answer))


def _fault_in_game(step: Step, seconds: float) -> Phrase | None:
    position, mover = step.position, step.first
    if step.opening:
        position, mover = position.play(step.opening), step.player
    if not step.position.moves(step.first):
        return Phrase("{side} starts, and has no move.", side=SIDES[step.first])
    if wins_moving_first(position, mover, seconds=seconds) == (mover is step.player):
        return None
    return Phrase("{side} cannot win this against best play.", side=SIDES[step.player])
