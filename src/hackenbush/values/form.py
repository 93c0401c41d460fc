"""Canonical forms: what is left of a value once its number is taken out.

In normal play that is always an all-small game. Any other game is a `HotForm`.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from math import isnan, nan
from operator import itemgetter
from weakref import WeakValueDictionary

from hackenbush.values import dyadic
from hackenbush.values.dyadic import Dyadic

_serials = count()


class Form:
    """An all-small game. `named` and `interned` make one object for each, so `is` compares them.

    Bit `n` of `white_wins` tells whether White, moving first, wins this game plus the nimber `*n`;
    `black_wins` likewise. `weight` is the atomic weight, or nan if that is not a whole number.
    `digest` is a hash of the content, which unlike `hash(form)` is the same in every process.
    """

    name: tuple[int, int] | None = None
    """The ups (or, below zero, downs) and the nimber, if the game is just their sum."""

    def __init__(self, white: Sequence["Form"], black: Sequence["Form"]) -> None:
        self.serial = next(_serials)
        self.white = white
        self.black = black
        self.white_wins, self.black_wins = _wins(white, black)
        self.weight = self._atomic_weight()
        options = (*white, *black)
        self.depth: int = 1 + max([option.depth for option in options])
        self.digest: int = hash((len(white), *[option.digest for option in options]))

    def options_for(self, side: int) -> tuple[Sequence["Form"], Sequence["Form"]]:
        """Return the options of White (1) or Black (-1), and then the opponent's."""
        return (self.white, self.black) if side > 0 else (self.black, self.white)

    def _atomic_weight(self) -> float:
        white = [option.weight for option in self.white]
        black = [option.weight for option in self.black]
        least = max(white) - 1
        most = min(black) + 1
        if least > most or isnan(sum(white) + sum(black)):
            return nan
        # A mask is negative when its player wins beside every nimber that is large enough.
        if self.black_wins >= 0:
            return most
        return least if self.white_wins >= 0 else 0

    def __lt__(self, other: "Form") -> bool:
        """Order forms as options are kept and printed, which is not by their values."""
        one = self
        while one is not other:
            mine, theirs = one._sort_key(), other._sort_key()
            if mine != theirs:
                return mine < theirs
            pairs = zip((*one.white, *one.black), (*other.white, *other.black), strict=True)
            one, other = next((a, b) for a, b in pairs if a is not b)
        return False

    def _sort_key(self) -> tuple[int, ...]:
        return 1, self.depth, len(self.white), len(self.black)


class _Named(Form):
    """A sum of ups and a nimber. Its options are made on demand: `*100000` has that many."""

    name: tuple[int, int]

    def __init__(self, ups: int, star: int) -> None:
        self.serial = next(_serials)
        self.name = (ups, star)
        self.weight = ups
        self.depth = abs(ups) + star
        self.digest = hash(self.name)

    @cached_property
    def white(self) -> Sequence[Form]:  # type: ignore[override]
        return self._options(1)

    @cached_property
    def black(self) -> Sequence[Form]:  # type: ignore[override]
        return self._options(-1)

    @cached_property
    def white_wins(self) -> int:  # type: ignore[override]
        return self._wins_mask(1)

    @cached_property
    def black_wins(self) -> int:  # type: ignore[override]
        return self._wins_mask(-1)

    def _options(self, side: int) -> Sequence[Form]:
        ups, star = self.name
        if not ups:
            return [named(0, smaller) for smaller in range(star)]
        if abs(ups) == star == 1:
            return (NOTHING, STAR) if ups == side else (NOTHING,)
        return (NOTHING,) if ups * side > 0 else (named(ups + side, star ^ 1),)

    def _wins_mask(self, side: int) -> int:
        ups, star = self.name
        if not ups:
            return ~(1 << star)
        if ups * side > 0:
            return -1
        return 1 << (star ^ 1) if abs(ups) == 1 else 0

    def _sort_key(self) -> tuple[int, ...]:
        ups, star = self.name
        return 0, abs(ups), -ups, star


_Option = tuple[Dyadic, Form]


class HotForm(Form):
    """A game that is no number plus an all-small game, so no number is taken out of it.

    It is hot, as `{1|-1}` is, or holds a hot game, as `{0||0|-1}` does. Only `games` can work with
    it. Each of its `moves` is a number and a form, and `white` and `black` are just those forms.
    `white_wins` is 1 if White, moving first, wins this game less White's stop. So is `black_wins`
    for Black.
    """

    weight = nan

    def __init__(self, white: Sequence[_Option], black: Sequence[_Option]) -> None:
        self.serial = next(_serials)
        self.moves = white, black
        self.white = [form for _, form in white]
        self.black = [form for _, form in black]
        self.stops = best_stop(white, 1), best_stop(black, -1)
        self.white_wins = int(reaches(white, 1, self.stops[0]))
        self.black_wins = int(reaches(black, -1, self.stops[1]))
        options = (*white, *black)
        self.depth = 1 + max([form.depth for _, form in options])
        self.digest = hash((len(white), *[(number, form.digest) for number, form in options]))

    def _sort_key(self) -> tuple[int, ...]:
        numbers = [part for moves in self.moves for number, _ in moves for part in number]
        return 2, self.depth, len(self.white), len(self.black), *numbers


def stop(game: _Option, side: int) -> Dyadic:
    """Return the first number that best play reaches, if White (1) or Black (-1) starts."""
    number, form = game
    return form.stops[side < 0] if isinstance(form, HotForm) else number


def best_stop(options: Iterable[_Option], side: int) -> Dyadic:
    """Return the best number that `side` can reach by moving to one of these options."""
    best = max if side > 0 else min
    return best([stop(option, -side) for option in options], key=dyadic.by_size)


def reaches(options: Iterable[_Option], side: int, number: Dyadic) -> bool:
    """Whether an option is as good for `side` as `number`, which is `best_stop` or better."""
    for option in options:
        _, form = option
        if stop(option, -side) == number:
            opponent_wins = form.black_wins if side > 0 else form.white_wins
            if not opponent_wins & 1:
                return True
    return False


def _wins(white: Iterable[Form], black: Iterable[Form]) -> tuple[int, int]:
    """Return `white_wins` and `black_wins` for the game with these options."""
    white_wins = 0
    black_wins = 0
    for option in white:
        name = option.name
        white_wins |= 1 << name[1] if name and not name[0] else ~option.black_wins
    for option in black:
        name = option.name
        black_wins |= 1 << name[1] if name and not name[0] else ~option.white_wins
    # Find the least nimber beside which a player loses moving first. Beside any larger nimber,
    # the other player wins by moving to that one.
    both = white_wins & black_wins
    least = ~both & (both + 1)
    if not (white_wins | black_wins) & least:
        return ~least, ~least
    return (-1, black_wins) if white_wins & least else (white_wins, -1)


# Weak, so that a form lives only as long as a value or a cache holds it.
_named: WeakValueDictionary[tuple[int, int], Form] = WeakValueDictionary()
_others: WeakValueDictionary[tuple[tuple[Form, ...], ...], Form] = WeakValueDictionary()
_hot: WeakValueDictionary[tuple[tuple[_Option, ...], ...], Form] = WeakValueDictionary()


def named(ups: int, star: int) -> Form:
    return _named.get((ups, star)) or _named.setdefault((ups, star), _Named(ups, star))


NOTHING = named(0, 0)
STAR = named(0, 1)


def nimber_of(form: Form) -> int | None:
    """Return the `n` for which `form` equals `*n`, whether or not it is canonical."""
    if form.name:
        return None if form.name[0] else form.name[1]
    if isinstance(form, HotForm):
        return None
    second_wins = ~(form.white_wins | form.black_wins)
    return second_wins.bit_length() - 1 if second_wins else None


def interned(white: Iterable[Form], black: Iterable[Form]) -> Form:
    """Return the form with these options: none dominated or reversible, and not a nimber's."""
    options = tuple(sorted(white)), tuple(sorted(black))
    for side, (mine, theirs) in ((1, options), (-1, options[::-1])):
        if theirs == (NOTHING,) and mine == (NOTHING, STAR):
            return named(side, 1)
        if mine == (NOTHING,) and len(theirs) == 1 and theirs[0].name:
            ups, star = theirs[0].name
            if ups * side >= 0:
                return named(ups + side, star ^ 1)
    return _others.get(options) or _others.setdefault(options, Form(*options))


def interned_hot(white: Iterable[_Option], black: Iterable[_Option]) -> Form:
    """Return the `HotForm` with these options, of which none is dominated or reversible."""
    # No two of a player's options have one form, since the better number would dominate.
    by_form = itemgetter(1)
    options = tuple(sorted(white, key=by_form)), tuple(sorted(black, key=by_form))
    return _hot.get(options) or _hot.setdefault(options, HotForm(*options))


def followers(form: Form) -> list[Form]:
    """Return `form` and all that is written inside its braces, once each, inner before outer."""
    found = {form}
    waiting = [form]
    while waiting:
        outer = waiting.pop()
        if not outer.name:
            new = {*outer.white, *outer.black} - found
            found |= new
            waiting += new
    return sorted(found, key=lambda follower: follower.depth)


def birthday(form: Form) -> int:
    """Return the length of the longest line of play in the canonical form."""
    days: dict[Form, int] = {}
    for inner in followers(form):
        if inner.name:
            # Each move takes an up and adds a star, until only a nimber is left.
            ups, star = inner.name
            days[inner] = abs(ups) + max(star ^ (ups & 1), 1) if ups else star
        elif isinstance(inner, HotForm):
            moves = [move for side in inner.moves for move in side]
            days[inner] = 1 + max([dyadic.birthday(number) + days[rest] for number, rest in moves])
        else:
            days[inner] = 1 + max([days[option] for option in (*inner.white, *inner.black)])
    return days[form]
