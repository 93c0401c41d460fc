"""Order, sums and simplification of any short game, hot or not. Each is a task for `Deadline.run`.

What is not hot goes to `arithmetic`, which the solver of normal play calls directly.
"""

from collections.abc import Sequence

from hackenbush.values import arithmetic, dyadic
from hackenbush.values.arithmetic import EMPTY, Split, number_between, options, remember
from hackenbush.values.deadline import Task
from hackenbush.values.dyadic import ZERO, Dyadic
from hackenbush.values.form import NOTHING, HotForm, best_stop, interned_hot, nimber_of, stop

_MAX_CACHED_ORDERS = 250_000

# Two games, each as its number and its form's serial number, so that a key keeps no form alive.
_Key = tuple[Dyadic, int, Dyadic, int]

orders: dict[_Key, bool] = {}
sums: dict[_Key, Split] = {}


def is_hot(game: Split) -> bool:
    """Whether the game is hot or holds a hot game, and so is no number plus an all-small game."""
    return isinstance(game[1], HotForm)


def _key(one: Split, other: Split) -> _Key:
    return one[0], one[1].serial, other[0], other[1].serial


def _moves(game: Split) -> Sequence[Sequence[Split]]:
    """Return both players' options beside a game that is no number. Nobody moves in a number."""
    return ((), ()) if game[1] is NOTHING else options(*game)


def at_most(one: Split, other: Split) -> Task[bool]:
    """Whether `one <= other`."""
    if one == other or dyadic.compare(stop(one, 1), stop(other, -1)) < 0:
        return True
    for side in (1, -1):
        if dyadic.compare(stop(one, side), stop(other, side)) > 0:
            return False
    if not (is_hot(one) or is_hot(other)):
        known = arithmetic.known_at_most(one[1], other[1])
        return (yield arithmetic.search_at_most(one[1], other[1])) if known is None else known

    key = _key(one, other)
    if key in orders:
        return orders[key]
    white, _ = _moves(one)
    _, black = _moves(other)
    refutations = [(other, option) for option in white] + [(option, one) for option in black]
    for low, high in refutations:
        if (yield at_most(low, high)):
            return remember(orders, _MAX_CACHED_ORDERS, key, False)
    return remember(orders, _MAX_CACHED_ORDERS, key, True)


def no_better(side: int, one: Split, other: Split) -> Task[bool]:
    """Whether `one <= other` for White (`side` 1), or `one >= other` for Black (-1)."""
    return at_most(one, other) if side > 0 else at_most(other, one)


def plus(one: Split, other: Split) -> Task[Split]:
    if not (is_hot(one) or is_hot(other)):
        return (yield from arithmetic.plus(one, other))
    if EMPTY in (one, other):
        return other if one == EMPTY else one
    if one[1].serial > other[1].serial:
        one, other = other, one
    key = _key(one, other)
    if key in sums:
        return sums[key]

    white: list[Split] = []
    black: list[Split] = []
    for moved, still in ((one, other), (other, one)):
        for totals, moves in zip((white, black), _moves(moved), strict=True):
            for option in moves:
                totals.append((yield plus(option, still)))
    if NOTHING in (one[1], other[1]):
        # Adding a number keeps every comparison, so there is nothing to simplify.
        total: Split = ZERO, interned_hot(white, black)
    else:
        total = yield from from_options(white, black)
    return remember(sums, arithmetic.MAX_CACHED_SUMS, key, total)


def negative(game: Split) -> Task[Split]:
    return _negate(game, {})


def _negate(game: Split, done: dict[Split, Split]) -> Task[Split]:
    if is_hot(game):
        white: list[Split] = []
        black: list[Split] = []
        for negated, moves in zip((black, white), options(*game), strict=True):
            for option in moves:
                negated.append(done.get(option) or (yield _negate(option, done)))
        done[game] = ZERO, interned_hot(white, black)
    else:
        done[game] = yield from arithmetic.negative(game)
    return done[game]


def ordinal_sum(base: Split, load: Split) -> Task[Split]:
    """Find `base:load`, where a move in the canonical form of `base` takes the load away."""
    number, form = base
    if form is NOTHING and not is_hot(load):
        return dyadic.under_row(dyadic.to_row(number), load[0]), load[1]
    height = nimber_of(form)
    if height:
        return number, (yield arithmetic.under_neutral(height, *load))
    done = {EMPTY: base}

    def carry(load: Split) -> Task[Split]:
        white, black = map(list, options(*base))
        for carried, loads in zip((white, black), options(*load), strict=True):
            for option in loads:
                carried.append(done.get(option) or (yield carry(option)))
        done[load] = yield from from_options(white, black)
        return done[load]

    return done.get(load) or (yield carry(load))


def from_options(white: Sequence[Split], black: Sequence[Split]) -> Task[Split]:
    """Find the value of the game with these options."""
    if not _are_all_small(white, black):
        between = number_between(white, black)
        if between:
            return between, NOTHING
        game = ZERO, HotForm(_contenders(white, 1), _contenders(black, -1))
        white = yield from _simplified(game, 1)
        black = yield from _simplified(game, -1)
        if not _are_all_small(white, black):
            return ZERO, interned_hot(white, black)
    form = yield from arithmetic.canonical([form for _, form in white], [form for _, form in black])
    return white[0][0], form


def _contenders(moves: Sequence[Split], side: int) -> list[Split]:
    """Return one player's different options, less those that the stops show to be dominated."""
    best = best_stop(moves, side)
    different = dict.fromkeys(moves)
    return [move for move in different if side * dyadic.compare(stop(move, side), best) >= 0]


def _are_all_small(white: Sequence[Split], black: Sequence[Split]) -> bool:
    """Whether both players have options, and each is the same number plus an all-small game."""
    if not (white and black):
        return False
    number, _ = white[0]
    return all(option[0] == number and not is_hot(option) for option in (*white, *black))


def _simplified(game: Split, side: int) -> Task[list[Split]]:
    """Find one player's options, with reversible ones bypassed and dominated ones gone."""
    mine, theirs = (0, 1) if side > 0 else (1, 0)
    waiting = list(options(*game)[mine])
    seen = set(waiting)
    best: list[Split] = []
    while waiting:
        option = waiting.pop()
        for reply in options(*option)[theirs]:
            if (yield no_better(side, reply, game)):
                new = [move for move in options(*reply)[mine] if move not in seen]
                seen.update(new)
                waiting += new
                break
        else:
            best = yield from _with_option(best, option, side)
    return best


def _with_option(best: list[Split], option: Split, side: int) -> Task[list[Split]]:
    """Find which of `option` and the options `best` so far are not dominated."""
    kept = [option]
    for rival in best:
        if (yield no_better(side, option, rival)):
            return best
        if not (yield no_better(side, rival, option)):
            kept.append(rival)
    return kept
