"""The literature's short names: finding the one for a value, and the value for one.

`^3` is three ups. `^<3>` is up-third, and `^[3]` is up + up-second + up-third. `*4:2` is an ordinal
sum: a stalk of four neutral stones that carries the number 2. These are CGSuite's spellings.
"""

from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from hackenbush.values import dyadic
from hackenbush.values.arithmetic import Split, number_between
from hackenbush.values.deadline import NEVER, Task
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING, Form, interned, named, nimber_of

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
        """The canonical form of the ups and the nimber."""
        side, star = 1 if self.ups > 0 else -1, self.star
        if not self.brackets or abs(self.ups) < 2:
            return named(self.ups, star)
        if self.brackets == "<>":
            reply = Term(ZERO, side - self.ups, "[]", star ^ 1).form()
            return _facing(side, [named(0, n) for n in range(star + 1)], [reply])
        form = named(side, star)
        for _ in range(abs(self.ups) - 1):
            form = _facing(side, [NOTHING, form] if star == 1 else [form], [named(0, star ^ 1)])
        return form


Name = tuple[Term, ...]
"""The terms of an ordinal sum, from the ground up, or a single term. Empty if there is no name."""

_names: WeakKeyDictionary[Form, Name] = WeakKeyDictionary()


def name_of(number: Dyadic, form: Form) -> Name:
    """The name of `number + form`."""
    if max(number[0].bit_length(), number[1]) > 3 * MAX_DIGITS:
        return ()
    if (terms := _names.get(form)) is None:
        terms = _names[form] = _find_name(form, _MAX_STALKS, MAX_FORM_SIZE)
    return _with_number(number, terms)


def spell(terms: Name) -> str:
    """A name in ASCII."""
    return join_terms(terms, [_spell_term(term) for term in terms])


def join_terms(terms: Name, texts: list[str]) -> str:
    """Put the texts of the terms together. `1/2:*2:3` equals the plainer `1/2+*2:3`."""
    if len(terms) > 1 and terms[0].number != ZERO:
        return f"{texts[0]}+{':'.join(texts[1:])}"
    return ":".join(texts)


def _spell_term(term: Term) -> str:
    arrow, count = "^" if term.ups > 0 else "v", abs(term.ups)
    if term.brackets:
        arrows = f"{arrow}{term.brackets[0]}{count}{term.brackets[1]}"
    else:
        arrows = f"{arrow}{count}" if count > 2 else arrow * count
    digits = dyadic.to_text(term.number) if term.number != ZERO else ""
    return digits + arrows + (f"*{term.star}" if term.star > 1 else "*" * term.star) or "0"


def _facing(side: int, mine: list[Form], theirs: list[Form]) -> Form:
    return interned(mine, theirs) if side > 0 else interned(theirs, mine)


def _with_number(number: Dyadic, terms: Name) -> Name:
    if number == ZERO or not terms:
        return terms
    return (terms[0]._replace(number=number),) if len(terms) == 1 else (Term(number), *terms)


def _find_name(form: Form, stalks: int, budget: int) -> Name:
    """The name of `form`, if it has at most `stalks` stalks and `budget` options in all."""
    if form.name:
        term: Term | None = Term(ZERO, form.name[0], "", form.name[1])
    else:
        term = _as_sum_of_powers(form, 1) or _as_sum_of_powers(form, -1)
        term = term or _as_power(form, 1) or _as_power(form, -1)
    if term:
        return () if term.is_too_large() else (term,)

    height = 0
    while _has_stalk(form, height + 1):
        height += 1
    if not height or not stalks:
        return ()
    stalk = _Stalk(height, budget)
    if (load := NEVER.run(stalk.load_of(form))) is None:
        return ()
    above = _with_number(load[0], _find_name(load[1], stalks - 1, stalk.budget))
    return (Term(star=height), *above) if above else ()


def _as_sum_of_powers(form: Form, side: int) -> Term | None:
    """`form` as `^[n]*k`, which is `{^[n-1]*k | *k + *}`. If k is 1, White may also move to 0."""
    replies = form.black if side > 0 else form.white
    if len(replies) != 1 or (reply := nimber_of(replies[0])) is None:
        return None
    star, count = reply ^ 1, 1
    others = (NOTHING,) if star == 1 else ()
    while not form.name:
        mine, theirs = (form.white, form.black)[::side]
        if theirs != replies or mine[:-1] != others:
            return None
        form, count = mine[-1], count + 1
    return Term(ZERO, side * count, "[]", star) if form.name == (side, star) else None


def _as_power(form: Form, side: int) -> Term | None:
    """`form` as `^<n>*k`, which is `{0, *, ..., *k | v[n-1]*k + *}`."""
    mine, theirs = (form.white, form.black)[::side]
    star = len(mine) - 1
    if len(theirs) != 1 or mine[star].name != (0, star):
        return None
    if theirs[0].name:
        return Term(ZERO, 2 * side, "<>", star) if theirs[0].name == (-side, star ^ 1) else None
    reply = _as_sum_of_powers(theirs[0], -side)
    return Term(ZERO, side - reply.ups, "<>", star) if reply and reply.star == star ^ 1 else None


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
        """What the stalk must carry to be worth `form`, if there is such a value."""
        height = self._height
        if (star := nimber_of(form)) is not None:
            return (ZERO, named(0, star - height)) if star >= height else None
        carried = form.white[height:], form.black[height:]
        self.budget -= 2 * height + _FORM_COST * (1 + len(carried[0]) + len(carried[1]))
        if self.budget < 0 or not _has_stalk(form, height):
            return None
        white: list[Split] = []
        black: list[Split] = []
        for loads, options in zip((white, black), carried, strict=True):
            for option in options:
                if (load := self._loads.get(option) or (yield self.load_of(option))) is None:
                    return None
                loads.append(load)
        if load := _from_canonical_options(white, black):
            self._loads[form] = load
        return load


def _from_canonical_options(white: list[Split], black: list[Split]) -> Split | None:
    """`arithmetic.from_options` without its search, for options that need no simplifying."""
    if number := number_between(white, black):
        return number, NOTHING
    if len({number for number, _ in white + black}) > 1:
        return None
    sides = [form for _, form in white], [form for _, form in black]
    star = nimber_of(Form(*sides))
    return white[0][0], interned(*sides) if star is None else named(0, star)
