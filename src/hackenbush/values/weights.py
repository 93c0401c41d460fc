"""Atomic weights: how many ups an all-small game is worth beside a remote star.

A weight is itself a game, and may be hot.
"""

from collections.abc import Iterable
from math import isnan
from weakref import WeakKeyDictionary

from hackenbush.values import games
from hackenbush.values.arithmetic import EMPTY, Split
from hackenbush.values.deadline import Task
from hackenbush.values.form import NOTHING, Form

_weights: WeakKeyDictionary[Form, Split] = WeakKeyDictionary()


def total_weight(forms: Iterable[Form]) -> Task[Split]:
    """Find the atomic weight of the sum of the all-small `forms`, without adding them."""
    weights: list[Split] = []
    for form in forms:
        weights.append((yield _weight(form)))
    total = EMPTY
    # The hot ones come last, since each addition to a hot game walks all of it.
    for weight in sorted(weights, key=games.is_hot):
        total = yield games.plus(total, weight)
    return total


def _whole(number: int) -> Split:
    return (number, 0), NOTHING


def _weight(form: Form) -> Task[Split]:
    """Find `{White's weights - 2 | Black's weights + 2}`, unless that is a whole number."""
    if not isnan(form.weight):
        return _whole(int(form.weight))
    if form in _weights:
        return _weights[form]
    white: list[Split] = []
    black: list[Split] = []
    for shifted, options, shift in ((white, form.white, -2), (black, form.black, 2)):
        for option in options:
            unshifted = yield _weight(option)
            shifted.append((yield games.plus(unshifted, _whole(shift))))
    weight: Split = yield games.from_options(white, black)
    (numerator, _), _ = weight
    if weight == _whole(numerator):
        # Several whole numbers may fit between the options. A remote star chooses among them.
        if form.black_wins >= 0:
            weight = yield _furthest(numerator, 1, black)
        elif form.white_wins >= 0:
            weight = yield _furthest(numerator, -1, white)
        else:
            weight = _whole(0)
    _weights[form] = weight
    return weight


def _furthest(start: int, side: int, limits: list[Split]) -> Task[Split]:
    """Find the last whole number, from `start` towards `side`, that reaches no limit."""
    while True:
        for limit in limits:
            if (yield games.no_better(side, limit, _whole(start + side))):
                return _whole(start)
        start += side
