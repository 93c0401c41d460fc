"""What values say of the game: who wins, and which of several is best for a player."""

from collections.abc import Iterable
from enum import Enum

from hackenbush.rules import Player
from hackenbush.values import Value, arithmetic, number_part
from hackenbush.values.arithmetic import Split
from hackenbush.values.deadline import Deadline
from hackenbush.values.form import HotForm, nimber_of, stop
from hackenbush.values.value import split


# Users' pickles name this module, so the class must stay here.
class Outcome(Enum):
    """Who wins with best play: one colour whoever starts, or whoever moves first or second."""

    WHITE = "white"
    BLACK = "black"
    FIRST = "first"
    SECOND = "second"


def side_of(player: Player) -> int:
    return 1 if Player(player) is Player.WHITE else -1


def outcome_when(white_wins_first: bool, black_wins_first: bool) -> Outcome:
    if white_wins_first:
        return Outcome.FIRST if black_wins_first else Outcome.WHITE
    return Outcome.BLACK if black_wins_first else Outcome.SECOND


def outcome_of(value: Value) -> Outcome:
    return outcome_when(not mover_loses(split(value), 1), not mover_loses(split(value), -1))


def mover_loses(value: Split, side: int) -> bool:
    """Whether `side` loses moving first in a game of this value."""
    (numerator, _), form = value
    if isinstance(form, HotForm):
        numerator, _ = stop(value, side)
    if numerator:
        return (numerator > 0) != (side > 0)
    if form.name and not form.name[0]:
        return not form.name[1]
    wins = form.white_wins if side > 0 else form.black_wins
    return not wins & 1


def wins_by_leaving(value: Value, player: Player) -> bool:
    """Whether `player` wins after a move that leaves `value`."""
    return mover_loses(split(value), -1 if player is Player.WHITE else 1)


def unbeaten_values(values: Iterable[Value], side: int, deadline: Deadline) -> list[Value]:
    """Return the different values that no other beats. Their order is partial, so many can be."""

    def beats(one: Value, other: Value) -> bool:
        deadline.check()
        _, high = split(one if side > 0 else other)
        _, low = split(other if side > 0 else one)
        return arithmetic.at_most(low, high, deadline)

    different = dict.fromkeys(values)
    best_of = max if side > 0 else min
    lead = best_of(map(number_part, different), default=None)
    leaders = [value for value in different if number_part(value) == lead]

    # No nimber beats another, and a neutral row offers thousands.
    nimbers = {value for value in leaders if nimber_of(split(value)[1]) is not None}
    others: list[Value] = []
    for value in leaders:
        if value in nimbers or any(beats(kept, value) for kept in others):
            continue
        others = [kept for kept in others if not beats(value, kept)]
        others.append(value)

    best = {value for value in others if not any(beats(nimber, value) for nimber in nimbers)}
    best |= {nimber for nimber in nimbers if not any(beats(value, nimber) for value in others)}
    return [value for value in leaders if value in best]
