"""Order, sums and simplification of all-small forms. Each is a task for `Deadline.run`."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from hackenbush.values import dyadic
from hackenbush.values.deadline import Deadline, Task
from hackenbush.values.dyadic import Dyadic
from hackenbush.values.form import (
    NOTHING,
    Form,
    HotForm,
    best_stop,
    interned,
    named,
    nimber_of,
    reaches,
)

Key = TypeVar("Key")
T = TypeVar("T")

Split = tuple[Dyadic, Form]
"""A value as the solver handles it: its number and its all-small game, or 0 and a `HotForm`."""

EMPTY: Split = (dyadic.ZERO, NOTHING)

MAX_CACHED_ORDERS = 1_000_000
MAX_CACHED_SUMS = 50_000
_MIN_OPTIONS_TO_CHECK_TIME = 32

# The keys are the forms' serial numbers, which are never reused, so a key keeps no form alive.
orders: dict[int, bool] = {}
sums: dict[int, Form] = {}


def remember(cache: dict[Key, T], limit: int, key: Key, answer: T) -> T:
    """Store `answer` and return it. A cache that has reached its limit is emptied first."""
    if len(cache) >= limit:
        cache.clear()
    cache[key] = answer
    return answer


def heap_size(number: Dyadic, form: Form) -> int | None:
    """Return the `n` for which `number + form` is the nimber `*n`, if there is one."""
    return nimber_of(form) if number == dyadic.ZERO else None


def at_most(one: Form, other: Form, deadline: Deadline) -> bool:
    """Whether `one <= other`."""
    known = known_at_most(one, other)
    return deadline.run(search_at_most(one, other)) if known is None else known


def known_at_most(one: Form, other: Form) -> bool | None:
    """Whether `one <= other`, if that takes no search."""
    if one is other:
        return True
    lead = other.weight - one.weight
    if lead >= 2:
        return True
    if lead < 0 or one.white_wins & ~other.white_wins or other.black_wins & ~one.black_wins:
        return False
    # If either is a nimber, the test of `white_wins` and `black_wins` above is conclusive.
    if (one.name and not one.name[0]) or (other.name and not other.name[0]):
        return True
    return orders.get(one.serial << 64 | other.serial)


def search_at_most(one: Form, other: Form) -> Task[bool]:
    """Whether `one <= other`, when `known_at_most` cannot tell."""
    key = one.serial << 64 | other.serial
    unknown = []
    for option in one.white:
        known = known_at_most(other, option)
        if known:
            return remember(orders, MAX_CACHED_ORDERS, key, False)
        if known is None:
            unknown.append((other, option))
    for option in other.black:
        known = known_at_most(option, one)
        if known:
            return remember(orders, MAX_CACHED_ORDERS, key, False)
        if known is None:
            unknown.append((option, one))
    for low, high in unknown:
        known = known_at_most(low, high)
        if known is None:
            known = yield search_at_most(low, high)
        if known:
            return remember(orders, MAX_CACHED_ORDERS, key, False)
    return remember(orders, MAX_CACHED_ORDERS, key, True)


def canonical(white: Iterable[Form], black: Iterable[Form]) -> Task[Form]:
    """Find the canonical form of the game with these options. Each player has at least one."""
    game = Form(list(dict.fromkeys(white)), list(dict.fromkeys(black)))
    star = nimber_of(game)
    if star is not None:
        return named(0, star)
    game.white = yield _undominated(game.white, for_white=True)
    game.black = yield _undominated(game.black, for_white=False)
    white = yield _bypassed(game, for_white=True)
    black = yield _bypassed(game, for_white=False)
    return interned(white, black)


def _undominated(options: Iterable[Form], for_white: bool) -> Task[list[Form]]:
    """Find one player's options without those that another is at least as good as."""
    best: list[Form] = []
    for option in options:
        if len(best) > _MIN_OPTIONS_TO_CHECK_TIME:
            yield _check_deadline()
        kept = [option]
        for rival in best:
            low, high = (option, rival) if for_white else (rival, option)
            is_dominated = known_at_most(low, high)
            if is_dominated is None:
                is_dominated = yield search_at_most(low, high)
            if is_dominated:
                break
            dominates = known_at_most(high, low)
            if dominates is None:
                dominates = yield search_at_most(high, low)
            if not dominates:
                kept.append(rival)
        else:
            best = kept
    return best


def _bypassed(game: Form, for_white: bool) -> Task[list[Form]]:
    """Find one player's options, with each reversible one replaced by the moves after its reply."""
    waiting = list(game.white if for_white else game.black)
    seen = set(waiting)
    kept = []
    changed = False
    while waiting:
        option = waiting.pop()
        for reply in option.black if for_white else option.white:
            low, high = (reply, game) if for_white else (game, reply)
            reverses = known_at_most(low, high)
            if reverses is None:
                reverses = yield search_at_most(low, high)
            if reverses:
                onward = reply.white if for_white else reply.black
                new = [move for move in onward if move not in seen]
                seen.update(new)
                waiting += new
                changed = True
                break
        else:
            kept.append(option)
        if len(seen) > _MIN_OPTIONS_TO_CHECK_TIME:
            yield _check_deadline()
    if changed:
        kept = yield from _undominated(kept, for_white)
    return kept


def _check_deadline() -> Task[None]:
    """Do nothing. `Deadline.run` reads the clock only between tasks, so long loops call this."""
    yield from ()


def known_sum(one: Form, other: Form) -> Form | None:
    """Return `one + other`, if that takes no search."""
    if one is NOTHING:
        return other
    if other is NOTHING:
        return one
    if one.name and other.name:
        return named(one.name[0] + other.name[0], one.name[1] ^ other.name[1])
    return sums.get(_sum_key(one, other))


def _sum_key(one: Form, other: Form) -> int:
    a, b = one.serial, other.serial
    return a << 64 | b if a < b else b << 64 | a


def add(one: Form, other: Form) -> Task[Form]:
    known = known_sum(one, other)
    if known:
        return known
    white: list[Form] = []
    black: list[Form] = []
    for moved, still in ((one, other), (other, one)):
        for totals, options in ((white, moved.white), (black, moved.black)):
            for option in options:
                totals.append(known_sum(option, still) or (yield add(option, still)))
    total = yield from canonical(white, black)
    return remember(sums, MAX_CACHED_SUMS, _sum_key(one, other), total)


def plus(one: Split, other: Split) -> Task[Split]:
    form = known_sum(one[1], other[1]) or (yield add(one[1], other[1]))
    return dyadic.add(one[0], other[0]), form


def negative(value: Split) -> Task[Split]:
    number, form = value
    negated = yield from negate(form, {})
    return dyadic.negate(number), negated


def negate(form: Form, done: dict[Form, Form]) -> Task[Form]:
    if form.name:
        return named(-form.name[0], form.name[1])
    white: list[Form] = []
    black: list[Form] = []
    for negated, options in ((white, form.black), (black, form.white)):
        for option in options:
            negated.append(done.get(option) or (yield negate(option, done)))
    done[form] = interned(white, black)
    return done[form]


def under_neutral(height: int, number: Dyadic, form: Form) -> Task[Form]:
    """Find the ordinal sum for a stalk of `height` neutral stones that carries `number + form`.

    Standing on the stalk keeps the order between loads, and the result is confused with each
    shorter stalk. So the load's canonical form carries over option by option, with no comparing.
    """
    shorter: list[Form] = []
    done: dict[Split, Form] = {}

    def carry(number: Dyadic, form: Form) -> Task[Form]:
        star = heap_size(number, form)
        if star is not None:
            return named(0, height + star)
        while len(shorter) < height:
            shorter.append(named(0, len(shorter)))
            yield _check_deadline()
        white, black = shorter.copy(), shorter.copy()
        for carried, loads in zip((white, black), options(number, form), strict=True):
            for load in loads:
                carried.append(done.get(load) or (yield carry(*load)))
        done[number, form] = interned(white, black)
        return done[number, form]

    return carry(number, form)


def number_between(white: Sequence[Split], black: Sequence[Split]) -> Dyadic | None:
    """Return the number that the game with these options equals, if any, by the simplicity rule."""
    low = best_stop(white, 1) if white else None
    high = best_stop(black, -1) if black else None
    if low and high and dyadic.compare(low, high) > 0:
        return None

    def fits(end: Dyadic) -> bool:
        """Whether no option is as good for its player as `end` is."""
        return not (reaches(white, 1, end) or reaches(black, -1, end))

    fitting = [end for end in (low, high) if end and fits(end)]
    if low is None or low != high:
        fitting.append(dyadic.simplest_within(low, high))
    return min(fitting, key=dyadic.birthday, default=None)


def options(number: Dyadic, form: Form) -> list[Sequence[Split]]:
    """Return White's and Black's moves in the canonical form of `number + form`."""
    if form is NOTHING:
        return [[(option, NOTHING)] if option else [] for option in dyadic.options(number)]
    if isinstance(form, HotForm):
        return list(form.moves)
    white = [(number, option) for option in form.white]
    black = [(number, option) for option in form.black]
    return [white, black]
