"""The best of some values. Their order is partial, so several can be best at once."""

from collections.abc import Iterable

from hackenbush.rules import Player
from hackenbush.values import Value, arithmetic, number_part
from hackenbush.values.deadline import Deadline
from hackenbush.values.form import nimber_of
from hackenbush.values.value import split


def unbeaten(
    values: Iterable[Value], player: Player, *, seconds: float | None = None
) -> list[Value]:
    """The different values that none of the others beats for `player`, in the order given."""
    deadline = Deadline(seconds)
    side = 1 if player is Player.WHITE else -1

    def beats(one: Value, other: Value) -> bool:
        deadline.check()
        low, high = (split(other)[1], split(one)[1])[::side]
        known = arithmetic.known_at_most(low, high)
        return deadline.run(arithmetic.search_at_most(low, high)) if known is None else known

    different = dict.fromkeys(values)
    lead = (max if side > 0 else min)(map(number_part, different), default=None)
    leaders = [value for value in different if number_part(value) == lead]
    # No nimber beats another, and a neutral row offers thousands.
    nimbers = {value for value in leaders if nimber_of(split(value)[1]) is not None}
    others: list[Value] = []
    for value in leaders:
        if value not in nimbers and not any(beats(kept, value) for kept in others):
            others = [*(kept for kept in others if not beats(value, kept)), value]
    best = {value for value in others if not any(beats(nimber, value) for nimber in nimbers)}
    best |= {nimber for nimber in nimbers if not any(beats(value, nimber) for value in others)}
    return [value for value in leaders if value in best]
