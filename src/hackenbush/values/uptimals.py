"""Uptimals: sums of up, up-second, up-third and so on, and a nimber.

The digits of an uptimal say how many of each power it has, so the books' 0.331* has three ups,
three up-seconds, one up-third and a star. Its canonical options follow from its digits, and one
rule for them serves both to build its form and to recognise it.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hackenbush.values.deadline import NEVER, Task
from hackenbush.values.form import Form, interned, named

FORM_COST = 20  # Making a form takes about as long as this many options do.


class Run(NamedTuple):
    """Equal digits side by side, up to the place `end`. Places count from 1."""

    end: int
    digit: int


class Uptimal(NamedTuple):
    """The digits, in runs so that a high power is cheap, and the nimber. No last digit is 0."""

    runs: tuple[Run, ...] = ()
    star: int = 0

    @staticmethod
    def of(digits: Iterable[int], star: int = 0) -> "Uptimal":
        runs = []
        end = 0
        for digit, equal in groupby(digits):
            end += len(list(equal))
            runs.append(Run(end, digit))
        return _trimmed(runs, star)

    @staticmethod
    def of_ups(ups: int, star: int) -> "Uptimal":
        return Uptimal((Run(1, ups),) if ups else (), star)

    @property
    def length(self) -> int:
        return self.runs[-1].end if self.runs else 0

    @property
    def ups(self) -> int:
        """The first digit, which is the atomic weight."""
        return self.runs[0].digit if self.runs else 0

    def digits(self) -> list[int]:
        digits: list[int] = []
        for end, digit in self.runs:
            digits += [digit] * (end - len(digits))
        return digits

    def size(self) -> int:
        """Return the most work that its form can take to build, counted in options."""
        if self.length < 2:
            return 0
        # Each follower is the first few digits, all changed by the same amount.
        later = [0, *[digit for end, digit in self.runs if end > 1]]
        return self.length * (max(later) - min(later)) * self._cost()

    def form(self) -> Form:
        """Return the canonical form."""
        return self._as_named() or NEVER.run(self._build({}))

    def _build(self, done: dict["Uptimal", Form]) -> Task[Form]:
        white: list[Form] = []
        black: list[Form] = []
        for forms, options in zip((white, black), self._options(), strict=True):
            for option in options:
                forms.append(option._as_named() or done.get(option) or (yield option._build(done)))
        done[self] = interned(white, black)
        return done[self]

    def _as_named(self) -> Form | None:
        return named(self.ups, self.star) if self.length < 2 else None

    def _cost(self) -> int:
        return self.star + max(FORM_COST, len(self.runs))

    def _cut(self, length: int, change: int = 0) -> "Uptimal":
        """Return the first `length` digits. A `change` is added to each, and adds a star too."""
        runs = []
        for end, digit in (*self.runs, (length, 0)):
            runs.append(Run(min(end, length), digit + change))
            if end >= length:
                break
        return _trimmed(runs, self.star ^ abs(change))

    def _options(self) -> tuple[list["Uptimal"], list["Uptimal"]]:
        """Return White's and Black's canonical options, given two digits or more."""
        length, last = self.runs[-1]
        # "I" am the player whom the last digit favours.
        side = 1 if last > 0 else -1
        theirs = [self._cut(length, -side)]
        against_me = [end for end, digit in self.runs if digit * side < 0]
        not_for_me = [end for end, digit in self.runs if digit * side <= 0]

        if against_me:
            mine = [self._cut(against_me[-1], side)]
        elif self.ups == 0:
            mine = [Uptimal((), smaller) for smaller in range(self.star)]
        else:
            # With a star, digits that are 1 until the first 0 are confused with 0.
            are_ones = self.ups == side and (len(self.runs) == 1 or self.runs[1].digit == 0)
            mine = [Uptimal()] if are_ones and self.star == 1 else []

        if last == side:
            mine.append(self._cut(length - 1))
        elif not_for_me:
            mine.append(self._cut(not_for_me[-1]))
        else:
            mine.append(Uptimal())
        return (mine, theirs) if side > 0 else (theirs, mine)


def _trimmed(runs: list[Run], star: int) -> Uptimal:
    if runs and not runs[-1].digit:
        runs.pop()
    return Uptimal(tuple(runs), star)


# The moves of a position share most of their followers.
_readings: WeakKeyDictionary[Form, Uptimal | None] = WeakKeyDictionary()


def as_uptimal(form: Form, max_size: int) -> Uptimal | None:
    """Return the uptimal that `form` is, unless it is none or its `size` is over `max_size`."""
    if form.name:
        return Uptimal.of_ups(*form.name)
    if not _has_lone_option(form):
        return None
    # Each follower may cost one more than the whole does, for its other nimber.
    budget = max_size + max_size // FORM_COST
    uptimal = NEVER.run(_Reader(budget).read(form))
    return uptimal if uptimal and uptimal.size() <= max_size else None


def _has_lone_option(form: Form) -> bool:
    return len(form.white) == 1 or len(form.black) == 1


class _Reader:
    """Reads forms as uptimals, their options first, until it has seen `budget` options."""

    def __init__(self, budget: int) -> None:
        self._budget = budget

    def read(self, form: Form) -> Task[Uptimal | None]:
        if form in _readings:
            return _readings[form]
        self._budget -= FORM_COST
        if self._budget < 0 or not _has_lone_option(form):
            return None
        uptimal = yield from self._from_options(form)
        if uptimal:
            self._budget -= uptimal._cost() - FORM_COST
        if self._budget < 0:
            return None
        _readings[form] = uptimal
        return uptimal

    def _from_options(self, form: Form) -> Task[Uptimal | None]:
        white: set[Uptimal] = set()
        black: set[Uptimal] = set()
        for uptimals, options in ((white, form.white), (black, form.black)):
            for option in options:
                uptimal = Uptimal.of_ups(*option.name) if option.name else (yield self.read(option))
                if uptimal is None:
                    return None
                uptimals.add(uptimal)
        return _with_options(white, black)


def _with_options(white: set[Uptimal], black: set[Uptimal]) -> Uptimal | None:
    """Return the uptimal of two digits or more that has just these options, if there is one."""
    longest = max([option.length for option in white | black])
    for side, replies in ((1, black), (-1, white)):
        if len(replies) > 1:
            continue
        # The lone reply took 1 from each digit. If that left a last digit of 0, it is shorter.
        [reply] = replies
        for length in (longest, longest + 1):
            uptimal = reply._cut(length, side)
            if uptimal.length > 1 and list(map(set, uptimal._options())) == [white, black]:
                return uptimal
    return None
