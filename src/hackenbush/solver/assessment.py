"""As much as can be proved about a position in a given time."""

from contextlib import suppress
from dataclasses import dataclass

from hackenbush.rules import GROUND, Position
from hackenbush.solver.answers import evaluate, needs_search, outcome
from hackenbush.solver.bounds import bound
from hackenbush.solver.edges import Climb, edges_of, signs_of
from hackenbush.solver.outcomes import Outcome, outcome_of
from hackenbush.solver.pieces import pieces_of
from hackenbush.values import OutOfTimeError, Value, number
from hackenbush.values.deadline import Deadline

# Any positive number is more than a jungle is worth.
_ROOM_FOR_JUNGLE = number(1, 10)
_LONGEST_FOR_BOUNDS = 3.0


@dataclass(frozen=True)
class Assessment:
    """What is proved of a position. It is worth at least `bounds[0]` and at most `bounds[1]`."""

    value: Value | None
    outcome: Outcome | None
    bounds: tuple[Value, Value]


def assess(position: Position, seconds: float | None) -> Assessment:
    """The value if there is time, else the winner if there is time, and bounds in any case."""
    deadline = Deadline(seconds)
    winner = None
    searching = seconds is not None and needs_search(position)
    if searching:
        with suppress(OutOfTimeError):
            winner = outcome(position, seconds=deadline.left() * 0.7)
    with suppress(OutOfTimeError):
        share = 0.85 if winner else 0.5 if searching else 1
        value = evaluate(position, seconds=deadline.left() * share)
        return Assessment(value, outcome_of(value), (value, value))

    least, most = _bounds(position, Deadline(min(deadline.left(), _LONGEST_FOR_BOUNDS)))
    if winner in (Outcome.WHITE, Outcome.SECOND):
        least = max(least, Value())
    if winner in (Outcome.BLACK, Outcome.SECOND):
        most = min(most, Value())
    if least == most:
        return Assessment(least, outcome_of(least), (least, most))
    if least > 0 or most < 0:
        winner = outcome_of(least)
    return Assessment(None, winner, (least, most))


def _bounds(position: Position, deadline: Deadline) -> tuple[Value, Value]:
    try:
        edges = edges_of(position.stones, deadline)
        slope, trunks = Climb(edges, deadline).ascend(GROUND)
        pieces = pieces_of([edges[index] for index in sorted(slope)], GROUND, deadline)
        least = bound(pieces, 1, deadline.share(0.5), searching=True)
        most = bound(pieces, -1, deadline, searching=True)
    except OutOfTimeError:
        # Nobody can make more moves than there are stones to take.
        signs = signs_of(position.stones)
        return number(signs.count(1) - len(signs)), number(len(signs) - signs.count(-1))
    room = _ROOM_FOR_JUNGLE if trunks else 0
    return Value(least) - room, Value(most) + room
