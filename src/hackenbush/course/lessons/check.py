"""Proving a lesson's claims, such as `ox = 1 − 1/2 > 0`, and that its tasks can be done."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hackenbush.analysis.words import SIDES
from hackenbush.course.lessons import SECONDS
from hackenbush.course.lessons.answers import judge, solution
from hackenbush.course.lessons.lesson import (
    BACKTICKS,
    WORDS_KEYS,
    Lesson,
    LimitError,
    PositionReader,
    Step,
    Task,
    Words,
)
from hackenbush.messages import HackenbushError, NotationError, Phrase, excerpt
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import cause_of
from hackenbush.solver import OutOfTimeError, TimedSolver
from hackenbush.toml_files import KeyPath, line_of
from hackenbush.values import Value, pretty
from hackenbush.values.deadline import Deadline
from hackenbush.values.parser import parse_value, plain_signs

# A whole lesson gets the time of this many proofs.
_PROOFS_IN_ALL = 10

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
    checker = _Checker(lesson, seconds)
    yield from checker.check_words(lesson.title, ("title",))
    for index in range(len(lesson.steps)):
        yield from checker.check_step(index)


def has_mistake(lesson: Lesson, index: int, seconds: float) -> bool:
    """Tell whether a step says something that is false, or that cannot be read."""
    return any(found.result in MISTAKES for found in _Checker(lesson, seconds).check_step(index))


class _Checker:
    """Proves what one lesson says. Once the file is past a limit, it says so and proves no more."""

    def __init__(self, lesson: Lesson, seconds: float) -> None:
        self._lesson = lesson
        self._seconds = seconds
        self._seconds_in_all = _PROOFS_IN_ALL * max(seconds, SECONDS)
        self._deadline = Deadline(self._seconds_in_all)
        self._positions = PositionReader(lesson.stone_count)
        self._stopped = False

    def check_step(self, index: int) -> Iterator[Finding]:
        step = self._lesson.steps[index]
        path = ("step", index)
        if step.unclear_position:
            try:
                look_up(step.unclear_position)
            except NotationError as error:
                line = line_of(self._lesson.source, (*path, "position"))
                yield Finding(Result.UNREADABLE, line, cause_of(error))
        for key in WORDS_KEYS:
            yield from self.check_words(getattr(step, key), (*path, key))
        yield from self._check_claims(step.claims, (*path, "claims"))
        if step.task is not Task.READ and not self._stopped:
            line = line_of(self._lesson.source, (*path, "answer" if step.answer else "task"))
            yield self._prove(partial(_fault_in_task, step, self._seconds), line)

    def check_words(self, words: Words, key: KeyPath) -> Iterator[Finding]:
        for language, text in words.items():
            path = (*key, language)
            claims = list(filter(is_claim, BACKTICKS.findall(text)))
            yield from self._check_claims(claims, path)
            for found in _LOOSE_SIGN.findall(BACKTICKS.sub("", text)):
                remark = Phrase("{text} is not between two backticks.", text=excerpt(found))
                yield Finding(Result.UNMARKED, line_of(self._lesson.source, path), remark)

    def _check_claims(self, claims: Sequence[str], path: KeyPath) -> Iterator[Finding]:
        seen: Counter[str] = Counter()
        for claim in claims:
            if self._stopped:
                return
            line = line_of(self._lesson.source, path, claim, seen[claim])
            seen[claim] += 1
            yield self._prove(partial(disproof, claim, self._seconds, self._positions), line)

    def _prove(self, find_fault: Callable[[], Phrase | None], line: int) -> Finding:
        if self._deadline.left() < 0:
            cause = Phrase("a whole lesson gets {limit:g} s.", limit=self._seconds_in_all)
            return self._stop(Result.OUT_OF_TIME, line, cause)
        try:
            fault = find_fault()
        except LimitError as error:
            return self._stop(Result.UNREADABLE, line, error)
        except OutOfTimeError:
            return Finding(Result.OUT_OF_TIME, line)
        except NotationError as error:
            return Finding(Result.UNREADABLE, line, error)
        except HackenbushError as error:
            return Finding(Result.WRONG, line, error)
        return Finding(Result.WRONG if fault else Result.PROVED, line, fault)

    def _stop(self, result: Result, line: int, cause: Phrase | LimitError) -> Finding:
        self._stopped = True
        return Finding(result, line, Phrase("{cause} Nothing after this is proved.", cause=cause))


def _fault_in_task(step: Step, seconds: float) -> Phrase | None:
    if step.task is Task.WIN:
        return _fault_in_game(step, seconds)
    right = solution(step, seconds)
    given = step.answer.lower()
    if not given:
        return None
    if step.task is Task.MOVE:
        agrees = set(re.findall(r"\w+", given)) == set(re.findall(r"\w+", right))
    else:
        agrees = judge(step, given, seconds).right
    if agrees:
        return None
    return Phrase("the answer is {right}, not {given}.", right=right, given=excerpt(step.answer))


def _fault_in_game(step: Step, seconds: float) -> Phrase | None:
    if not step.position.moves(step.first):
        return Phrase("{side} starts, and has no move.", side=SIDES[step.first])
    position = step.position.play(step.opening) if step.opening else step.position
    mover = step.player if step.opening else step.first
    if TimedSolver(seconds).wins_moving_first(position, mover) == (mover is step.player):
        return None
    return Phrase("{side} cannot win this against best play.", side=SIDES[step.player])


# Claims.

# Each sign that a claim may use, with the results of `_relation` that make it true.
_SIGNS = {
    **dict.fromkeys(("<=", "≤"), "<="),
    **dict.fromkeys((">=", "≥"), ">="),
    **dict.fromkeys(("!=", "≠"), "<>‖"),
    **dict.fromkeys(("||", "‖"), "‖"),
    **dict.fromkeys(("==", "="), "="),
    **{sign: sign for sign in "<>"},
}
# The value v<3> and the edge 0->1 are matched first, so as to be passed over.
_TOKEN = re.compile(rf"[\^v↑↓]<\d+>|->|[{{}}]|{'|'.join(map(re.escape, _SIGNS))}")
_WEIGHT = re.compile(r"weight\((.*)\)", re.DOTALL)
_LIKE_A_VALUE = re.compile(r"[-−+±(\d{*^↑↓]|v(?!alue)")
_POSITION_IN_A_SUM = re.compile(r"(?<![^\s{|,+−-])(?!v(?!alue))[a-z○●◆:][^\s{}|,+]*")


def is_claim(text: str) -> bool:
    """Tell whether the text compares anything."""
    _sides, signs = _split(text)
    return bool(signs)


def disproof(claim: str, seconds: float, positions: PositionReader) -> Phrase | None:
    """Say why a claim is false, or return None if it holds.

    It raises `OutOfTimeError`, or `NotationError` for what cannot be read.
    """
    sides, signs = _split(claim)
    if not (signs and all(sides)):
        raise NotationError("{text} does not compare two things.", text=excerpt(claim))
    solver = TimedSolver(seconds)
    values = []
    for side in sides:
        try:
            values.append(_value_of(side, solver, positions))
        except NotationError as error:
            cause = cause_of(error)
            raise NotationError("in {term}: {cause}", term=excerpt(side), cause=cause) from None
    for sign, (left, right) in zip(signs, pairwise(values), strict=True):
        truth = _relation(left, right)
        if truth not in _SIGNS[sign]:
            return Phrase(
                "{claim} is false, since {left} {sign} {right}.",
                claim=excerpt(claim, 80),
                left=pretty(left, 40),
                sign="≠" if _SIGNS[sign] == "=" else truth,
                right=pretty(right, 40),
            )
    return None


def _relation(one: Value, other: Value) -> str:
    """Return `=`, `<`, `>`, or `‖` for values that are confused with each other."""
    if one == other:
        return "="
    if one < other:
        return "<"
    return ">" if one > other else "‖"


def _split(claim: str) -> tuple[list[str], list[str]]:
    """Return a claim's sides, and the signs between them."""
    claim = plain_signs(claim)
    sides = []
    signs = []
    start = 0
    depth = 0
    for found in _TOKEN.finditer(claim):
        token = found[0]
        # Between braces, || is part of a value such as {0 || 0 | *}.
        is_in_value = token == "||" and depth > 0
        if token == "{":
            depth += 1
        elif token == "}":
            depth -= 1
        elif token in _SIGNS and not is_in_value:
            sides.append(claim[start : found.start()].strip())
            signs.append(token)
            start = found.end()
    return [*sides, claim[start:].strip()], signs


def _value_of(side: str, solver: TimedSolver, positions: PositionReader) -> Value:
    """Read one position or weight, or else a value in which some may stand, as in `{ox | o}`."""
    if not _LIKE_A_VALUE.match(side):
        with suppress(NotationError):
            return _solved(side, solver, positions)
    text = _POSITION_IN_A_SUM.sub(lambda found: f"({_solved(found[0], solver, positions)})", side)
    return Value(*parse_value(text, solver.deadline))


def _solved(text: str, solver: TimedSolver, positions: PositionReader) -> Value:
    solver.deadline.check()
    weighed = _WEIGHT.fullmatch(text)
    if weighed:
        return solver.weight(positions.read(weighed[1]))
    return solver.value(positions.read(text))
