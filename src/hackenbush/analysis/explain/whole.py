"""How the parts of a position add up, and what decides the winner."""

from contextlib import suppress
from functools import reduce

from hackenbush.analysis.explain.jungle import mountain_and_jungle
from hackenbush.analysis.explain.text import MAX_TERMS, equation, leader, shown
from hackenbush.analysis.words import VERDICTS
from hackenbush.messages import Phrase
from hackenbush.rules import Position, has_neutral
from hackenbush.solver import OutOfTimeError, atomic_weight, evaluate, needs_search, outcome_of
from hackenbush.values import HotWeightError, Value
from hackenbush.values.deadline import Deadline

# The value of a garden can take hours. It is not worth a long wait once the winner is explained.
_SECONDS_IF_DECIDED = 2.0


def explain_whole(position: Position, seconds: float) -> Phrase:
    """Say how the parts add up, who wins, and with neutral stones why."""
    if not position.stones:
        return Phrase("No stone is left. That is worth 0, and whoever starts loses.")
    deadline = Deadline(seconds)
    reasons: list[Phrase] = []
    decided = False
    if has_neutral(position):
        with suppress(OutOfTimeError, HotWeightError):
            reasons, decided = _reasons(position, deadline.share(0.5))
    if decided:
        deadline = Deadline(min(deadline.left(), _SECONDS_IF_DECIDED))
    try:
        total = evaluate(position, seconds=deadline.left())
        result = Phrase(
            "All parts: {sum}. {verdict}.",
            sum=_sum_of_parts(position, total, deadline),
            verdict=VERDICTS[outcome_of(total)],
        )
    except OutOfTimeError:
        result = (
            Phrase("The whole value is slow to find, but the winner is clear without it.")
            if decided
            else Phrase("The whole position could not be solved in the time allowed.")
        )
    return reduce(lambda one, other: Phrase("{one} {other}", one=one, other=other), reasons, result)


def _sum_of_parts(position: Position, total: Value, deadline: Deadline) -> Phrase | str:
    parts = position.parts[: MAX_TERMS + 1] if len(position.parts) > 1 else ()
    return equation([evaluate(part, seconds=deadline.left()) for part in parts], total)


def _reasons(position: Position, deadline: Deadline) -> tuple[list[Phrase], bool]:
    """What bears on the winner, and whether that names one who wins whoever starts."""
    mountain, jungle = mountain_and_jungle(position)
    if lead := evaluate(mountain, seconds=deadline.left()):
        reason = Phrase(
            "The mountain is worth {value}. A jungle is too small to outweigh any number but 0, so "
            "{side} wins.",
            value=shown(lead),
            side=leader(lead),
        )
        return [reason], True
    reasons = [Phrase("The mountain is worth 0, so the jungle decides.")] * bool(mountain.stones)
    if needs_search(jungle):
        weights, decided = _by_weight(jungle, deadline)
        return reasons + weights, decided
    total = evaluate(jungle, seconds=deadline.left())
    if mountain.stones:
        nim = Phrase("That is a game of nim: {sum}.", sum=_sum_of_parts(jungle, total, deadline))
    elif total:
        nim = Phrase("The winning moves are those that leave a nim-sum of 0.")
    else:
        nim = Phrase("Every move spoils a nim-sum of 0, and a reply can restore it.")
    return [*reasons, nim], False


def _by_weight(jungle: Position, deadline: Deadline) -> tuple[list[Phrase], bool]:
    weight = atomic_weight(jungle, seconds=deadline.left())
    terms = [atomic_weight(p, seconds=deadline.left()) for p in jungle.parts[: MAX_TERMS + 1]]
    if len(terms) > 1:
        total = Phrase("Atomic weights add: {sum}.", sum=equation(terms, weight))
    else:
        total = Phrase("The atomic weight is {weight}.", weight=shown(weight))
    decided = weight >= 2 or weight <= -2
    if decided:
        rule = Phrase("{side} is at least two ahead, which always wins.", side=leader(weight))
    elif weight >= 1 or weight <= -1:
        rule = Phrase("{side} is at least one ahead, which wins moving first.", side=leader(weight))
    else:
        rule = Phrase("Neither side is one ahead, so it takes the exact value to name the winner.")
    return [total, rule], decided
