"""The errors for text that is no position, and the limit on a position's size."""

from typing import NamedTuple

from hackenbush.messages import HackenbushError, Phrase, notation_error, phrase_of
from hackenbush.messages import NotationError as NotationError

MAX_STONES = 200_000


class Location(NamedTuple):
    """A place in a text, counted from 1."""

    line: int
    column: int


def error_at(at: Location, cause: Phrase) -> NotationError:
    """An error that gives its line and column before the cause."""
    return notation_error(at.line, at.column, cause)


def cause_of(error: HackenbushError) -> Phrase:
    """What the error says, without the line and column that `error_at` put before it."""
    phrase = phrase_of(error)
    cause = phrase.facts.get("cause")
    return cause if "column" in phrase.facts and isinstance(cause, Phrase) else phrase


def too_many_stones() -> NotationError:
    return NotationError("A position may have at most {limit} stones.", limit=f"{MAX_STONES:,}")
