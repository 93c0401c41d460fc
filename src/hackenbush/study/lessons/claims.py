"""What a lesson's words say between backticks: stones to show, and claims to prove."""

import re
from itertools import pairwise

from hackenbush.i18n import in_language
from hackenbush.messages import HackenbushError, NotationError, Phrase, excerpt, sanitize
from hackenbush.notation.errors import cause_of
from hackenbush.positions.lookup import look_up
from hackenbush.solver import atomic_weight, evaluate
from hackenbush.study.lessons.lesson import Words
from hackenbush.values import Value, pretty
from hackenbush.values.deadline import Deadline

# Each sign that a claim may use, with the results of `_relation` that make it true.
_SIGNS = {
    **dict.fromkeys(("<=", "≤"), "<="),
    **dict.fromkeys((">=", "≥"), ">="),
    **dict.fromkeys(("!=", "≠"), "<>‖"),
    **dict.fromkeys(("||", "‖"), "‖"),
    **{sign: sign for sign in "=<>"},
}
# Spaces tell a sign from the > of v<3>, and only braces tell || from the one in {0 || 0 | *}.
_SIGN_OR_BRACE = re.compile(rf"[{{}}]|(?<=\s)(?:{'|'.join(map(re.escape, _SIGNS))})(?=\s)|[=≤≥≠‖]")
_QUOTED = re.compile("`([^`]*)`")
_STONE_LETTERS = re.compile("(?<![a-z])[oxe]+(?![a-z])")
_GLYPHS = str.maketrans("oxe", "○●◆")
_WEIGHT = re.compile(r"weight\((.*)\)", re.DOTALL)
_LIKE_A_VALUE = re.compile(r"[-−+±(\d{*^↑↓]|v(?!alue)")
# A line break stays at a blank line, round a line of backticks, and before an item of a list.
_SOFT_BREAK = re.compile(r"(?m)^(?!`[^`]*`$)(.+)\n(?!$|`[^`]*`$|\s|- |\d+\. )")


def shown(words: Words) -> str:
    """Return the words for the screen, with their lines joined and their stones as glyphs."""
    text = "\n".join(line.rstrip() for line in in_language(words).splitlines())
    # Chinese has no space between its words.
    text = _SOFT_BREAK.sub(lambda found: found[1] + " " * (found[1][-1] < "\u2e80"), text)
    return sanitize(_QUOTED.sub(lambda found: _with_glyphs(found[1]), text), lines=True)


def quoted(text: str) -> list[str]:
    """List what stands between backticks."""
    return _QUOTED.findall(text)


def unquoted(text: str) -> str:
    return _QUOTED.sub("", text)


def is_claim(text: str) -> bool:
    return bool(_split(text)[1])


def disproof(claim: str, seconds: float) -> Phrase | None:
    """Say why a claim such as `ox = 1 − 1/2 > 0` is false, or return None if it holds.

    It raises `OutOfTimeError`, or another `HackenbushError` for a side that cannot be read.
    """
    sides, signs = _split(claim)
    deadline = Deadline(seconds)
    values = [_value_of(side, deadline) for side in sides]
    for sign, (left, right) in zip(signs, pairwise(values), strict=True):
        if (truth := _relation(left, right)) not in _SIGNS[sign]:
            return Phrase(
                "{claim} is false, since {left} {sign} {right}.",
                claim=excerpt(claim, 80),
                left=pretty(left, 40),
                sign="≠" if sign == "=" else truth,
                right=pretty(right, 40),
            )
    return None


def _relation(one: Value, other: Value) -> str:
    """Return `=`, `<`, `>`, or `‖` for values that are confused with each other."""
    return "=" if one == other else "<" if one < other else ">" if one > other else "‖"


def _with_glyphs(text: str) -> str:
    return _STONE_LETTERS.sub(lambda found: found[0].translate(_GLYPHS), text)


def _split(claim: str) -> tuple[list[str], list[str]]:
    """Return a claim's sides, and the signs between them."""
    sides, signs, start, depth = [], [], 0, 0
    for found in _SIGN_OR_BRACE.finditer(claim):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[0] in _SIGNS and depth <= 0:
            sides.append(claim[start : found.start()].strip())
            signs.append(found[0])
            start = found.end()
    return [*sides, claim[start:].strip()], signs


def _value_of(side: str, deadline: Deadline) -> Value:
    try:
        if found := _WEIGHT.fullmatch(side):
            return atomic_weight(look_up(found[1]).position, seconds=deadline.left())
        if _LIKE_A_VALUE.match(side):
            return Value.parse(side)
        return evaluate(look_up(side).position, seconds=deadline.left())
    except NotationError as error:
        cause = cause_of(error)
        raise HackenbushError("in {term}: {cause}", term=excerpt(side), cause=cause) from None
