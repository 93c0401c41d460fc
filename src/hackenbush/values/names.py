"""The literature's short names: finding the one for a value, and the value for one.

`^3` is three ups. `^<3>` is up-third, and `^[3]` is up + up-second + up-third. `*4:2` is an ordinal
sum: a stalk of four neutral stones that carries the number 2. These are CGSuite's spellings,
except that a number and three ups are `1/2+^3`, since `1/2^3` looks like a power.
"""

from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from hackenbush.values import dyadic
from hackenbush.values.arithmetic import Split, number_between
from hackenbush.values.deadline import NEVER, Task
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING, Form, HotForm, interned, named, nimber_of

# A few characters can stand for a form that fills the memory. The parser refuses what is past
# these limits, so nothing past them is given a name.
MAX_DIGITS = 200_000
MAX_COUNT = 2**20 - 1
MAX_FORM_SIZE = 400_000  # Counted in options.

_FORM_COST = 20  # Making a form takes about as long as this many options do.
_MAX_STALKS = 6  # An ordinal sum with more neutral stalks is no short name.

Brackets = Literal["", "[]", "<>"]


class Term(NamedTuple):
    """A number, ups (or, below zero, downs) and a nimber, written side by side for their sum."""

    number: Dyadic = ZERO
    ups: int = 0
    brackets: Brackets = ""
    star: int = 0

    def is_too_large(self) -> bool:
        if self.brackets:
            return abs(self.ups) * (self.star + _FORM_COST) > MAX_FORM_SIZE
        return max(abs(self.ups), self.star) > MAX_COUNT

    def form(self) -> Form:
        """Return the canonical form of the ups and the nimber."""
        side = 1 if self.ups > 0 else -1
        star = self.star
        if not self.brackets or abs(self.ups) < 2:
            return named(self.ups, star)
        if self.brackets == "<>":
            reply = Term(ZERO, side - self.ups, "[]", star ^ 1).form()
            return _facing(side, [named(0, n) for n in range(star + 1)], [reply])
        form = named(side, star)
        for _ in range(abs(self.ups) - 1):
            mine = [NOTHING, form] if star == 1 else [form]
            form = _facing(side, mine, [named(0, star ^ 1)])
        return form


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
    arrow = "^" if term.ups > 0 else "v"
    count = abs(term.ups)
    if term.brackets:
        arrows = f"{arrow}{term.brackets[0]}{count}{term.brackets[1]}"
    elif count <= 2:
        arrows = arrow * count
    elif digits and arrow == "^":
        arrows = f"+^{count}"
    else:
        arrows = f"{arrow}{count}"
    return f"{digits}{arrows}{spell_nimber(term.star)}" or "0"


def _facing(side: int, mine: list[Form], theirs: list[Form]) -> Form:
    return interned(mine, theirs) if side > 0 else interned(theirs, mine)


def _with_number(number: Dyadic, terms: Name) -> Name:
    if number == ZERO or not terms:
        return terms
    if len(terms) == 1:
        return (terms[0]._replace(number=number),)
    return (Term(number), *terms)


def _find_name(form: Form, stalks: int, budget: int) -> Name:
    """Return the name of `form`, if it has at most `stalks` stalks and `budget` options in all."""
    term = _as_term(form)
    if term:
        return () if term.is_too_large() else (term,)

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
    return (Term(star=height), *above) if above else ()


def _as_term(form: Form) -> Term | None:
    """Return the single term that spells `form`, if there is one."""
    if form.name:
        ups, star = form.name
        return Term(ups=ups, star=star)
    return (
        _as_sum_of_powers(form, 1)
        or _as_sum_of_powers(form, -1)
        or _as_power(form, 1)
        or _as_power(form, -1)
    )


def _as_sum_of_powers(form: Form, side: int) -> Term | None:
    """Read `form` as `^[n]*k`, which is `{^[n-1]*k | *k + *}`. If k is 1, White also has 0."""
    _, replies = form.options_for(side)
    reply = nimber_of(replies[0]) if len(replies) == 1 else None
    if reply is None:
        return None
    star = reply ^ 1
    others = (NOTHING,) if star == 1 else ()
    count = 1
    while not form.name:
        mine, theirs = form.options_for(side)
        if theirs != replies or mine[:-1] != others:
            return None
        form = mine[-1]
        count += 1
    return Term(ZERO, side * count, "[]", star) if form.name == (side, star) else None


def _as_power(form: Form, side: int) -> Term | None:
    """Read `form` as `^<n>*k`, which is `{0, *, ..., *k | v[n-1]*k + *}`."""
    mine, theirs = form.options_for(side)
    star = len(mine) - 1
    if len(theirs) != 1 or mine[star].name != (0, star):
        return None
    if theirs[0].name:
        return Term(ZERO, 2 * side, "<>", star) if theirs[0].name == (-side, star ^ 1) else None
    reply = _as_sum_of_powers(theirs[0], -side)
    if reply is None or reply.star != star ^ 1:
        return None
    return Term(ZERO, side - reply.ups, "<>", star)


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
        self.budget -= 2 * height + _FORM_COST * (1 + len(carried[0]) + len(carried[1]))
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
