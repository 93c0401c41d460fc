"""What the evaluation panel says of one position.

A child process works it out, so this file is apart from `background.py`: asyncio takes 5 MB.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from hackenbush.rules import Position, eigenvalue, has_neutral, part_letter, unchecked_position
from hackenbush.solver import Assessment, OutOfTimeError, TimedSolver
from hackenbush.values import Value


class PositionReport(NamedTuple):
    """All that the evaluation panel says of one position."""

    proved: Assessment
    eigenvalue: int
    parts: Mapping[str, Value]
    """The value of the stones of each letter, where there was time for it."""
    seconds: float
    """The time that it was given."""
    weight: Value | None = None
    """The atomic weight, where the value has no name or is out of reach."""


def report_on(position: Position, seconds: float) -> PositionReport:
    """Assess a position in `seconds`, and then give its parts as long again."""
    proved = TimedSolver(seconds).assess(position)
    parts = _values_by_letter(position, proved, TimedSolver(seconds))
    weight = None
    if has_neutral(position) and (proved.value is None or proved.value.name is None):
        with suppress(OutOfTimeError):
            weight = TimedSolver(seconds / 5).weight(position)
    return PositionReport(proved, eigenvalue(position), parts, seconds, weight)


def _values_by_letter(
    position: Position, proved: Assessment, solver: TimedSolver
) -> dict[str, Value]:
    by_letter = groupby(position.stones, part_letter)
    parts = {letter: unchecked_position(stones) for letter, stones in by_letter}
    if len(parts) == 1 and proved.value is None:
        return {}  # The one part is the whole, which has had its try.
    values = zip(parts, solver.values(list(parts.values())), strict=True)
    return {letter: value for letter, value in values if value is not None}
