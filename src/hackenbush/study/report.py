"""All that the evaluation panel says of one position."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from time import monotonic

from hackenbush.rules import Position, eigenvalue, part_letter
from hackenbush.solver import Assessment, OutOfTimeError, assess, evaluate, needs_search
from hackenbush.values import Value

# Formulas value this many stones in a few milliseconds.
INSTANT_STONES = 400


@dataclass(frozen=True)
class Report:
    proved: Assessment
    eigenvalue: int
    parts: Mapping[str, Value]
    """The value of the stones of each letter, where there was time for it."""
    seconds: float
    """The time that it was given."""


def is_instant(position: Position) -> bool:
    return len(position.stones) <= INSTANT_STONES and not needs_search(position)


def report_on(position: Position, seconds: float) -> Report:
    proved = assess(position, seconds)
    deadline = monotonic() + seconds
    lettered = {name: Position(stones) for name, stones in groupby(position.stones, part_letter)}
    parts = {}
    # The small ones first, so that one hard part does not hide the others.
    for letter in sorted(lettered, key=lambda letter: len(lettered[letter].stones)):
        try:
            parts[letter] = evaluate(lettered[letter], seconds=max(0, deadline - monotonic()))
        except OutOfTimeError:
            break
    in_order = {letter: parts[letter] for letter in lettered if letter in parts}
    return Report(proved, eigenvalue(position), in_order, seconds)
