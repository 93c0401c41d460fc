"""A position for a given value, built from the value's short name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hackenbush.messages import HackenbushError
from hackenbush.positions.notation import MAX_STONES
from hackenbush.rules import GROUND, Color, Edge, Position, assemble
from hackenbush.rules.stone import OPPOSITE
from hackenbush.values import Value, as_value, brief, dyadic, has_weight
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.names import Term, name_of
from hackenbush.values.value import split

if TYPE_CHECKING:
    from fractions import Fraction

# A wider fan would save few stones, and cost the solver far more time.
_MAX_FAN_WIDTH = 8


class NoPositionError(HackenbushError, ValueError):
    """No position is known that has this value and is within the limit on stones."""


def position_of(value: "Value | int | Fraction") -> Position:
    """A small position that is worth `value`, though not always the smallest.

    It knows one for each value that has a `name`. For any other, and past the limit on stones, it
    raises `HackenbushError`.
    """
    return assemble(edges_for(_as_value(value)))


def edges_for(value: Value) -> list[Edge]:
    """The stones of `position_of(value)`, which are far cheaper to count than to name."""
    if not has_weight(value):
        raise NoPositionError(
            "No position is worth {value} in normal play, since it is a hot game or holds one.",
            value=brief(value, 40),
        )
    number, form = split(value)
    if form.name:
        ups, star = form.name
        terms: Sequence[Term] | None = [Term(number, ups, "", star)]
    else:
        terms = name_of(number, form)
    if not terms:
        raise NoPositionError(
            "No position is known for {value}. There is one for each number, nimber and multiple "
            "of up, for their sums, and for any other value with a short name.",
            value=brief(value, 40),
        )
    builder = _TermBuilder()
    # The terms make an ordinal sum, and each but the last is one row.
    base = GROUND
    for term in terms:
        builder.add(term, base)
        base = len(builder.edges)
    return builder.edges


def _as_value(given: "Value | int | Fraction") -> Value:
    value = as_value(given)
    if value is not None:
        return value
    if hasattr(given, "denominator"):
        raise NoPositionError(
            "No position is worth {number}, whose denominator is not a power of two.", number=given
        )
    advice = " Use Value.parse to read one." if isinstance(given, str) else ""
    raise TypeError(f"position_of() takes a Value, not {type(given).__name__}.{advice}")


class _TermBuilder:
    """Collects stones. The one that is added as the nth, if it has a new top, ends in joint n."""

    def __init__(self) -> None:
        self.edges: list[Edge] = []

    def add(self, term: Term, base: int) -> None:
        """Stand a position that is worth `term` on the joint `base`."""
        self._number(term.number, base)
        count = abs(term.ups)
        star = term.star
        mine = Color.WHITE if term.ups > 0 else Color.BLACK
        if term.brackets:
            # A neutral stone under n white ones is ^[n]*, and ^<n> is ^[n] - ^[n-1].
            self._flower(mine, count, base)
            if term.brackets == "<>":
                self._flower(OPPOSITE[mine], count - 1, base)
            else:
                star ^= 1
        else:
            # n neutral stones that meet under a white one are n times ^*.
            for done in range(0, count, _MAX_FAN_WIDTH):
                width = min(count - done, _MAX_FAN_WIDTH)
                top = self._row(Color.NEUTRAL, 1, base)
                self.edges += [(base, top, Color.NEUTRAL)] * (width - 1)
                self._row(mine, 1, top)
            star ^= count % 2
        self._row(Color.NEUTRAL, star, base)

    def _number(self, number: Dyadic, base: int) -> None:
        numerator, exponent = number
        self._make_room((abs(numerator) >> exponent) + exponent)
        for digit in dyadic.to_row(number):
            base = self._row(Color.WHITE if digit == "1" else Color.BLACK, 1, base)

    def _flower(self, color: Color, length: int, base: int) -> None:
        """Stand a neutral stone on `base`, and a row of one colour on that."""
        top = self._row(Color.NEUTRAL, 1, base)
        self._row(color, length, top)

    def _row(self, color: Color, length: int, base: int) -> int:
        """Stand a row of one colour on `base`, and return its top."""
        self._make_room(length)
        for top in range(len(self.edges) + 1, len(self.edges) + 1 + length):
            self.edges.append((base, top, color))
            base = top
        return base

    def _make_room(self, stones: int) -> None:
        if len(self.edges) + stones > MAX_STONES:
            raise NoPositionError(
                "The position for this value would have over {limit} stones.",
                limit=f"{MAX_STONES:,}",
            )
