"""The literature's short names: finding the one for a value, and the value for one.

`^3` is three ups. `^<3>` is up-third, and `^[3]` is up + up-second + up-third. `*4:2` is an ordinal
sum: a stalk of four neutral stones that carries the number 2. These are CGSuite's spellings,
except that a number and three ups are `1/2+^3`, since `1/2^3` looks like a power.

Any other uptimal is the list of its digits. The books' 0.331* is `^(3,3,1)*`, which is no decimal.
"""

from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from hackenbush.values import dyadic
from hackenbush.values.arithmetic import Split, number_between
from hackenbush.values.deadline import NEVER, Task
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING, Form, HotForm, interned, named, nimber_of
from hackenbush.values.uptimals import FORM_COST, Run, Uptimal, as_uptimal

# A few characters can stand for a form that fills the memory. The parser refuses what is past
# these limits, so nothing past them is given a name.
MAX_DIGITS = 200_000
MAX_COUNT = 2**20 - 1
MAX_FORM_SIZE = 400_000  # Counted in options.

_MAX_STALKS = 6  # An ordinal sum with more neutral stalks is no short name.

Brackets = Literal["", "[]", "<>", "()"]


class Term(NamedTuple):
    """A number and an uptimal, written side by side for their sum."""

    number: Dyadic = ZERO
    uptimal: Uptimal = Uptimal()


class Arrows(NamedTuple):
    """How an uptimal's digits are written: an arrow, and then one count or several in brackets."""

    is_up: bool
    brackets: Brackets
    counts: list[int]

    @staticmethod
    def of(uptimal: Uptimal) -> "Arrows":
        length = uptimal.length
        if length < 2:
            return Arrows(uptimal.ups > 0, "", [abs(uptimal.ups)])
        is_up = next(run.digit for run in uptimal.runs if run.digit) > 0
        for brackets in ("[]", "<>"):
            arrows = Arrows(is_up, brackets, [length])
            if arrows.uptimal(uptimal.star) == uptimal:
                return arrows
        return Arrows(is_up, "()", [digit if is_up else -digit for digit in uptimal.digits()])

    def uptimal(self, star: int) -> Uptimal:
        """Return the sum of these arrows and the nimber `*star`."""
        side = 1 if self.is_up else -1
        if self.brackets == "()":
            return Uptimal.of([side * count for count in self.counts], star)
        [count] = self.counts
        if not self.brackets or count < 2:
            return Uptimal.of_ups(side * count, star)
        zeros = (Run(count - 1, 0),) if self.brackets == "<>" else ()
        return Uptimal((*zeros, Run(count, side)), star)

    def listed(self) -> str:
        """Return what stands between the brackets."""
        return ",".join(map(str, self.counts))


Name = tuple[Term, ...]
"""The terms of an ordinal sum, from the ground up, or a single term. Empty if there is no name."""

_names: WeakKeyDictionary[Form, Name] = WeakKeyDictionary()


def name_of(number: Dyadic, form: Form) -> Name:
    """Return the name of `number + form`."""
    numerator, exponent = number
    if max(numerator.bit_length(), exponent) > 3 * MAX_DIGITS or isinstance(form, HotForm):
        return ()
    if form not in _names:
        _names[form] = _find_name(form, _MAX_STALKS, MAX_FORM_SIZE)
    return _with_number(number, _names[form])


def spell(terms: Name) -> str:
    """Write a name in ASCII."""
    return join_terms(terms, [_spell_term(term) for term in terms])


def join_terms(terms: Name, texts: list[str]) -> str:
    """Put the texts of the terms together. `1/2:*2:3` equals the plainer `1/2+*2:3`."""
    if len(terms) < 2:
        return "".join(texts)
    first, *stalks, load = texts
    if "+" in load:
        load = f"({load})"
    sign = ":" if terms[0].number == ZERO else "+"
    return first + sign + ":".join([*stalks, load])


def spell_nimber(size: int, star: str = "*") -> str:
    """Write a nimber as it stands after a number or ups, where 0 is left out."""
    return f"{star}{size}" if size > 1 else star * size


def _spell_term(term: Term) -> str:
    digits = "" if term.number == ZERO else dyadic.to_text(term.number)
    arrows = Arrows.of(term.uptimal)
    arrow = "^" if arrows.is_up else "v"
    if arrows.brackets:
        text = arrow + arrows.listed().join(arrows.brackets)
    elif arrows.counts[0] > 2:
        text = arrow + arrows.listed()
    else:
        text = arrow * arrows.counts[0]
    looks_like_a_power = arrows.brackets == "()" or text[1:].isdigit()
    if digits and arrows.is_up and looks_like_a_power:
        digits += "+"
    return f"{digits}{text}{spell_nimber(term.uptimal.star)}" or "0"


def _with_number(number: Dyadic, terms: Name) -> Name:
    if number == ZERO or not terms:
        return terms
    if len(terms) == 1:
        return (Term(number, terms[0].uptimal),)
    return (Term(number), *terms)


def _find_name(form: Form, stalks: int, budget: int) -> Name:
    """Return the name of `form`, if it has at most `stalks` stalks and `budget` options in all."""
    uptimal = as_uptimal(form, MAX_FORM_SIZE)
    if uptimal:
        return () if max(abs(uptimal.ups), uptimal.star) > MAX_COUNT else (Term(ZERO, uptimal),)

    height = 0
    while _has_stalk(form, height + 1):
        height += 1
    if not height or not stalks:
        return ()
    stalk = _Stalk(height, budget)
    load = NEVER.run(stalk.load_of(form))
    if load is None:
        return ()
    number, infinitesimal = load
    above = _with_number(number, _find_name(infinitesimal, stalks - 1, stalk.budget))
    return (Term(ZERO, Uptimal(star=height)), *above) if above else ()


def _has_stalk(form: Form, height: int) -> bool:
    """Whether both players can move to every nimber below `*height`. Nimbers are sorted first."""
    sides = form.white, form.black
    return all(len(side) >= height and side[height - 1].name == (0, height - 1) for side in sides)


class _Stalk:
    """Undoes `arithmetic.under_neutral`, until it has seen `budget` options."""

    def __init__(self, height: int, budget: int) -> None:
        self.budget = budget
        self._height = height
        self._loads: dict[Form, Split] = {}

    def load_of(self, form: Form) -> Task[Split | None]:
        """Find what the stalk must carry to be worth `form`, if there is such a value."""
        height = self._height
        star = nimber_of(form)
        if star is not None:
            return (ZERO, named(0, star - height)) if star >= height else None
        carried = form.white[height:], form.black[height:]
        self.budget -= 2 * height + FORM_COST * (1 + len(carried[0]) + len(carried[1]))
        if self.budget < 0 or not _has_stalk(form, height):
            return None
        white: list[Split] = []
        black: list[Split] = []
        for loads, options in zip((white, black), carried, strict=True):
            for option in options:
                load = self._loads.get(option) or (yield self.load_of(option))
                if load is None:
                    return None
                loads.append(load)
        load = _from_canonical_options(white, black)
        if load:
            self._loads[form] = load
        return load


def _from_canonical_options(white: list[Split], black: list[Split]) -> Split | None:
    """Do `games.from_options` without its search, for options that need no simplifying."""
    between = number_between(white, black)
    if between:
        return between, NOTHING
    numbers = {number for number, _ in white + black}
    if len(numbers) > 1:
        return None
    white_forms = [form for _, form in white]
    black_forms = [form for _, form in black]
    star = nimber_of(Form(white_forms, black_forms))
    form = interned(white_forms, black_forms) if star is None else named(0, star)
    return numbers.pop(), form
