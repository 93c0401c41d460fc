"""A position for a given value, built from the value's short name or found by a search."""

from typing import TYPE_CHECKING

from hackenbush.messages import HackenbushError
from hackenbush.positions.notation import MAX_STONES
from hackenbush.positions.small_jungles import MAX_JUNGLE_STONES, smallest_jungle
from hackenbush.rules import GROUND, Color, Edge, Position, assemble
from hackenbush.values import Value, as_value, brief, dyadic, has_weight
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.form import Form
from hackenbush.values.names import Name, Term, name_of
from hackenbush.values.uptimals import Uptimal
from hackenbush.values.value import split

if TYPE_CHECKING:
    from fractions import Fraction

# A wider fan would save few stones, and cost the solver far more time.
_MAX_FAN_WIDTH = 8

_COLORS = {1: Color.WHITE, -1: Color.BLACK, 0: Color.NEUTRAL}


class NoPositionError(HackenbushError, ValueError):
    """No position is known that has this value and is within the limit on stones."""


def position_of(value: "Value | int | Fraction") -> Position:
    """A small position that is worth `value`, though not always the smallest.

    It knows one for each value that has a `name`, and for any number plus the value of a position
    of up to six stones. For any other, and past the limit on stones, it raises `HackenbushError`.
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
    name = name_of(number, form)
    if form.name:
        # Even if it is too large for a name.
        name = (Term(number, Uptimal.of_ups(*form.name)),)
    builder = _Builder()
    if name:
        builder.add_name(name)
    elif smallest_jungle(form):
        builder.add_small(number, form, GROUND)
    else:
        raise NoPositionError(
            "No position is known for {value}. It has no short name, and no position of up to "
            "{stones} stones is worth it.",
            value=brief(value, 40),
            stones=MAX_JUNGLE_STONES,
        )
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


class _Builder:
    """Collects stones. No joint has a higher number than there are stones so far."""

    def __init__(self) -> None:
        self.edges: list[Edge] = []

    def add_name(self, name: Name) -> None:
        # The terms make an ordinal sum, and each but the last is one row.
        base = GROUND
        for term in name:
            self._number(term.number, base)
            self._uptimal(term.uptimal, base)
            base = len(self.edges)

    def add_small(self, number: Dyadic, form: Form, base: int) -> None:
        """Stand a row and a small jungle on the joint `base`."""
        self._number(number, base)
        for piece in smallest_jungle(form) or ():
            first = len(self.edges) + 1
            joints = [base, *range(first, first + len(piece.loads))]
            self._make_room(len(piece.edges))
            for one, other, sign in piece.edges:
                self.edges.append((joints[one], joints[other], _COLORS[sign]))
            for joint, load in enumerate(piece.loads, first):
                self.add_small(*load, joint)

    def _uptimal(self, uptimal: Uptimal, base: int) -> None:
        """Stand flowers on `base`, the tallest first. One with n white petals is `^[n]*`."""
        star = uptimal.star
        planted = 0
        for length, digit in reversed(uptimal.runs):
            count = abs(digit - planted)
            color = Color.WHITE if digit > planted else Color.BLACK
            if length == 1:
                self._fans(color, count, base)
            else:
                for _ in range(count):
                    self._flower(color, length, base)
            star ^= count % 2
            planted = digit
        self._row(Color.NEUTRAL, star, base)

    def _fans(self, color: Color, count: int, base: int) -> None:
        """Stand `count` times `^*` or `v*` on `base`: neutral stones that meet under one petal."""
        for done in range(0, count, _MAX_FAN_WIDTH):
            width = min(count - done, _MAX_FAN_WIDTH)
            top = self._row(Color.NEUTRAL, 1, base)
            self.edges += [(base, top, Color.NEUTRAL)] * (width - 1)
            self._row(color, 1, top)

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
