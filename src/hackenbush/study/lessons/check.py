"""Proving what a lesson claims, and that each of its tasks can be done."""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import NamedTuple

from hackenbush.messages import HackenbushError, Phrase, did_you_mean, excerpt
from hackenbush.solver import Outcome, OutOfTimeError, wins_moving_first
from hackenbush.study.lessons.answers import judge, solution
from hackenbush.study.lessons.claims import disproof, is_claim, quoted, unquoted
from hackenbush.study.lessons.lesson import WORDS_KEYS, KeyPath, Lesson, Step, Task, line_of
from hackenbush.study.words import SIDES

_Proof = Callable[[float], Phrase | None]
"""Given some seconds, says why something is false, or returns None if it holds."""


class Result(Enum):
    """What became of one thing that a lesson says."""

    PROVED = "proved"
    FALSE = "wrong"
    OUT_OF_TIME = "not proved in time"
    UNMARKED = "not checked"


class Finding(NamedTuple):
    """The result for one claim or task, and the key that holds it."""

    result: Result
    path: KeyPath
    quote: str = ""
    remark: Phrase | HackenbushError | None = None

    def line(self, source: str) -> int:
        """Return the number of its line, which in a long text may come after the key's."""
        first = line_of(source, self.path)
        rest = source.split("\n", first - 1)[-1]
        return first + rest.count("\n", 0, max(rest.find(self.quote), 0))


def check_step(lesson: Lesson, index: int, seconds: float) -> list[Finding]:
    """Check a step's claims in every language, and then its task. Each gets `seconds`."""
    step, path = lesson.steps[index], ("step", index)
    findings = list(_check_words(step, path, seconds))
    for claim in step.claims:
        proof = partial(disproof, claim) if is_claim(claim) else partial(_no_sign, claim)
        findings.append(_prove(proof, seconds, (*path, "claims"), claim))
    if step.task is not Task.READ:
        key = "answer" if step.answer else "task"
        findings.append(_prove(partial(_fault_in_task, step), seconds, (*path, key)))
    return findings


def has_mistake(lesson: Lesson, index: int, seconds: float) -> bool:
    return any(found.result is Result.FALSE for found in check_step(lesson, index, seconds))


def _check_words(step: Step, step_path: KeyPath, seconds: float) -> Iterator[Finding]:
    for key in WORDS_KEYS:
        for language, text in getattr(step, key).items():
            path = (*step_path, key, language)
            for quote in filter(is_claim, quoted(text)):
                yield _prove(partial(disproof, quote), seconds, path, f"`{quote}`")
            if found := re.search(r"\S* ?[=`] ?\S*", unquoted(text)):
                remark = Phrase("{text} is not between two backticks.", text=excerpt(found[0]))
                yield Finding(Result.UNMARKED, path, found[0], remark)


def _prove(proof: _Proof, seconds: float, path: KeyPath, quote: str = "") -> Finding:
    fault: Phrase | HackenbushError | None
    try:
        fault = proof(seconds)
    except OutOfTimeError:
        return Finding(Result.OUT_OF_TIME, path, quote)
    except HackenbushError as error:
        fault = error
    return Finding(Result.FALSE if fault else Result.PROVED, path, quote, fault)


def _no_sign(claim: str, seconds: float) -> Phrase:
    return Phrase("{text} compares nothing. Put spaces round < and >.", text=excerpt(claim))


def _fault_in_task(step: Step, seconds: float) -> Phrase | None:
    if step.task is Task.WIN:
        return _fault_in_game(step, seconds)
    right, given = solution(step, seconds), step.answer.lower()
    if step.task is Task.WINNER and given not in ("", *(names := [o.value for o in Outcome])):
        return did_you_mean(given, names)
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
