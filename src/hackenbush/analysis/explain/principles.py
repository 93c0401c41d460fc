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
STEM = Phrase("By the colon principle, what a stem carries matters only by its value.")
FLOWER = Phrase("Atomic weight counts ups. More petals add none, since one cut fells them all.")
UP = Phrase("Up, {up}, wins for White, yet is below every positive number.", up="↑ = {0 | *}")
DOWN = Phrase(
    "Down, {down}, wins for Black, yet is above every negative number.", down="↓ = {* | 0}"
)

_ALL = (ONE_COLOR, BRANCHES, STAR, NIM_SUM, FUSION, STEM, FLOWER, UP, DOWN)


def stated_once(steps: list[Phrase]) -> list[Phrase]:
    """Leave out each principle that an earlier step has stated."""
    return [step for n, step in enumerate(steps) if step not in _ALL or step not in steps[:n]]
