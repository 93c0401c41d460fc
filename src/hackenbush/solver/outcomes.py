"""Who wins."""

from enum import Enum

from hackenbush.values import Value
from hackenbush.values.value import split


class Outcome(Enum):
    """Who wins with best play: one colour whoever starts, or whoever moves first or second."""

    WHITE = "white"
    BLACK = "black"
    FIRST = "first"
    SECOND = "second"


def outcome_when(white_wins_first: bool, black_wins_first: bool) -> Outcome:
    if white_wins_first:
        return Outcome.FIRST if black_wins_first else Outcome.WHITE
    return Outcome.BLACK if black_wins_first else Outcome.SECOND


def outcome_of(value: Value) -> Outcome:
    (numerator, _), form = split(value)
    if numerator:
        return Outcome.WHITE if numerator > 0 else Outcome.BLACK
    return outcome_when(form.white_wins & 1 == 1, form.black_wins & 1 == 1)
