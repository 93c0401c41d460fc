"""A lesson's questions: how each is put, its answer, and the verdict on the learner's."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from hackenbush.analysis.words import SIDES, VERDICTS
from hackenbush.course.lessons.lesson import Step, Task
from hackenbush.messages import HackenbushError, NotationError, Phrase, excerpt
from hackenbush.positions.notation import cause_of, parse, to_text
from hackenbush.positions.of_value import NoPositionError, position_of
from hackenbush.rules import Position, shape_of
from hackenbush.solver import Outcome, TimedSolver, outcome_of
from hackenbush.values import Value, pretty

MAX_ANSWER_LENGTH = 60

_T = TypeVar("_T")


class Judgement(NamedTuple):
    """Whether an answer is right, and a sentence about it."""

    right: bool
    remark: Phrase


def question(step: Step) -> Phrase:
    """Return the usual words for a step's task."""
    side = SIDES[step.player]
    return {
        Task.READ: Phrase(""),
        Task.WIN: Phrase("Win this game as {side}.", side=side),
        Task.MOVE: Phrase("Find a winning move for {side}.", side=side),
        Task.VALUE: Phrase("What is this worth?"),
        Task.WEIGHT: Phrase("What is its atomic weight?"),
        Task.WINNER: Phrase("Who wins?"),
        Task.FAIR: Phrase("Add a row to make it fair, so that whoever starts loses."),
    }[step.task]


def solution(step: Step, seconds: float) -> str:
    """Return a right answer as a file would give it. `HackenbushError` if there is none."""
    solver = TimedSolver(seconds)
    match step.task:
        case Task.MOVE:
            moves = solver.winning_moves(step.position, step.player)
            if not moves:
                raise HackenbushError("{side} has no winning move.", side=SIDES[step.player])
            return ", ".join(stone.name for stone in moves)
        case Task.WINNER:
            return solver.outcome(step.position).value
        case Task.FAIR:
            return _typeable(_balancing_row(step, solver))
        case _:
            return _typeable(pretty(_asked_value(step, solver), MAX_ANSWER_LENGTH))


def judge(step: Step, answer: str, seconds: float) -> Judgement:
    """Judge an answer by the solver. `HackenbushError` if it cannot be read or judged in time."""
    solver = TimedSolver(seconds)
    match step.task:
        case Task.MOVE:
            return _judge_move(step, answer, solver)
        case Task.WINNER:
            return _judge_winner(solver.outcome(step.position), Outcome(answer))
        case Task.FAIR:
            return _judge_fairness(solver.value(step.position + row_of(answer)))
        case _:
            return _judge_value(_asked_value(step, solver), _read(Value.parse, answer))


def row_of(text: str) -> Position:
    """Read an answer that must be one row."""
    row = _read(parse, text)
    if not _is_one_row(row):
        raise HackenbushError("{text} is not a single row.", text=excerpt(text))
    return row


def _read(reader: Callable[[str], _T], answer: str) -> _T:
    try:
        return reader(answer)
    except NotationError as error:
        # A line and a column would only confuse, in so short a text.
        raise NotationError("{cause}", cause=cause_of(error)) from None


def _is_one_row(position: Position) -> bool:
    return len(position.parts) == 1 and shape_of(position) == "rows"


def _typeable(answer: str) -> str:
    if len(answer) > MAX_ANSWER_LENGTH or "…" in answer:
        raise HackenbushError("The answer is too long to type.")
    return answer


def _asked_value(step: Step, solver: TimedSolver) -> Value:
    if step.task is Task.WEIGHT:
        return solver.weight(step.position)
    return solver.value(step.position)


def _judge_winner(truth: Outcome, guess: Outcome) -> Judgement:
    if guess is truth:
        return Judgement(True, Phrase("Right! {verdict}.", verdict=VERDICTS[truth]))
    return Judgement(False, Phrase("Not quite. Think it through with each side starting."))


def _judge_fairness(total: Value) -> Judgement:
    if total == 0:
        return Judgement(True, Phrase("Right! Together they are worth 0."))
    verdict = VERDICTS[outcome_of(total)]
    remark = Phrase("That makes {value}. {verdict}.", value=pretty(total, 24), verdict=verdict)
    return Judgement(False, remark)


def _judge_value(value: Value, guess: Value) -> Judgement:
    text = pretty(guess, 24)
    if value == guess:
        return Judgement(True, Phrase("Right! It is {value}.", value=text))
    if value < guess:
        return Judgement(False, Phrase("Not quite. It is less than {value}.", value=text))
    if value > guess:
        return Judgement(False, Phrase("Not quite. It is more than {value}.", value=text))
    return Judgement(False, Phrase("Not quite. It is confused with {value}.", value=text))


def _judge_move(step: Step, name: str, solver: TimedSolver) -> Judgement:
    left = step.position.play(step.position.stone(name))
    other = step.player.opponent
    wins = not solver.wins_moving_first(left, other)
    [value] = solver.share(0.1).values([left])
    facts = {"name": name, "value": "?" if value is None else pretty(value, 24)}
    if wins:
        return Judgement(True, Phrase("Right! {name} leaves {value}, and wins.", **facts))
    return Judgement(
        False, Phrase("{name} leaves {value}, and {side} wins that.", side=SIDES[other], **facts)
    )


def _balancing_row(step: Step, solver: TimedSolver) -> str:
    value = solver.value(step.position)
    if value == 0:
        raise HackenbushError("The position is fair already.")
    candidates = [row_of(step.answer)] if step.answer else []
    with suppress(NoPositionError):
        candidates.append(position_of(-value))
    for row in candidates:
        if _is_one_row(row) and solver.value(row) == -value:
            return to_text(row)
    raise HackenbushError("No row is known that is worth {value}.", value=pretty(-value, 40))
