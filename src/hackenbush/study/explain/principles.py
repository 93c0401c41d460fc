"""The general rules behind the steps. An explanation states each of them once at most."""

from hackenbush.messages import Phrase

ONE_COLOR = Phrase("Each stone is a move that the other side cannot take away.")
BRANCHES = Phrase(
    "Branches at a fork add up. By the colon principle one row of that value can take their "
    "place, and the rule for rows does the rest."
)
STAR = Phrase("Either side can take it and leave 0. That is star: {star}.", star="* = {0 | 0}")
NIM_SUM = Phrase(
    "Nimbers on one joint add by the nim-sum, in which equal powers of two cancel. By the colon "
    "principle one row of that value can take their place, so each stone below adds 1."
)
FUSION = Phrase(
    "By the fusion principle, fusing the joints of a neutral cycle keeps the value. A loop is "
    "worth *, and two loops on one joint cancel."
)
STEM = Phrase(
    "Either side can cut a stem, or play above it. By the colon principle, what it carries "
    "matters only by its value."
)
FLOWER = Phrase(
    "The atomic weight is the worth in ups. One cut fells a whole flower, so the size of the lead "
    "on it adds no weight."
)
UP = Phrase(
    "Up is {up}: a win for White, yet less than every positive number. Its negative is down, ↓.",
    up="↑ = {0 | *}",
)

_ALL = (ONE_COLOR, BRANCHES, STAR, NIM_SUM, FUSION, STEM, FLOWER, UP)


def stated_once(steps: list[Phrase]) -> list[Phrase]:
    """Leave out each principle that an earlier step has stated."""
    return [step for n, step in enumerate(steps) if step not in _ALL or step not in steps[:n]]
