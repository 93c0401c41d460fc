"""The claims in a lesson, such as `ox = 1 − 1/2 > 0`, and their proofs."""

import re
from contextlib import suppress
from itertools import pairwise
from unicodedata import normalize

from hackenbush.messages import NotationError, Phrase, excerpt
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation.errors import cause_of
from hackenbush.solver import atomic_weight, evaluate
from hackenbush.values import Value, pretty
from hackenbush.values.deadline import Deadline
from hackenbush.values.parser import parse_value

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
    """Whether the text compares anything."""
    return bool(_split(text)[1])


def disproof(claim: str, seconds: float) -> Phrase | None:
    """Say why a claim is false, or return None if it holds.

    It raises `OutOfTimeError`, or `NotationError` for what cannot be read.
    """
    sides, signs = _split(claim)
    if not (signs and all(sides)):
        raise NotationError("{text} does not compare two things.", text=excerpt(claim))
    deadline, values = Deadline(seconds), []
    for side in sides:
        try:
            values.append(_value_of(side, deadline))
        except NotationError as error:
            cause = cause_of(error)
            raise NotationError("in {term}: {cause}", term=excerpt(side), cause=cause) from None
    for sign, (left, right) in zip(signs, pairwise(values), strict=True):
        if (truth := _relation(left, right)) not in _SIGNS[sign]:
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
    return "=" if one == other else "<" if one < other else ">" if one > other else "‖"


def _split(claim: str) -> tuple[list[str], list[str]]:
    """Return a claim's sides, and the signs between them."""
    # Full-width signs come from a Chinese input method.
    claim = normalize("NFKC", claim)
    sides, signs, start, depth = [], [], 0, 0
    for found in _TOKEN.finditer(claim):
        depth += (found[0] == "{") - (found[0] == "}")
        # Between braces, || is part of a value such as {0 || 0 | *}.
        if found[0] in _SIGNS and (found[0] != "||" or depth <= 0):
            sides.append(claim[start : found.start()].strip())
            signs.append(found[0])
            start = found.end()
    return [*sides, claim[start:].strip()], signs


def _value_of(side: str, deadline: Deadline) -> Value:
    """Read one position or weight, or else a value in which some may stand, as in `{ox | o}`."""
    if not _LIKE_A_VALUE.match(side):
        with suppress(NotationError):
            return _solved(side, deadline)
    text = _POSITION_IN_A_SUM.sub(lambda found: f"({_solved(found[0], deadline)})", side)
    return Value(*parse_value(text, deadline))


def _solved(text: str, deadline: Deadline) -> Value:
    if found := _WEIGHT.fullmatch(text):
        return atomic_weight(look_up(found[1]).position, seconds=deadline.left())
    return evaluate(look_up(text).position, seconds=deadline.left())
