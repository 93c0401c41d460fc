"""Atomic weights: how many ups an all-small game is worth beside a remote star.

A weight is itself a game, and may be hot. So may the weights of a game's options when its own is
not, which is why this module has the order and sums of games in general.
"""

from collections.abc import Iterable, Sequence
from math import isnan
from typing import TypeAlias
from weakref import WeakKeyDictionary, WeakValueDictionary

from hackenbush.messages import HackenbushError
from hackenbush.values import arithmetic, dyadic
from hackenbush.values.arithmetic import Split
from hackenbush.values.deadline import Task
from hackenbush.values.form import NOTHING, Form


class HotWeightError(HackenbushError, ValueError):
    """The atomic weight is a hot game, which a `Value` cannot hold."""


class _HotGame:
    """A game given by its options. As a weight, it is canonical, and is hot or holds a hot game."""

    def __init__(self, white: Sequence["Weight"], black: Sequence["Weight"]) -> None:
        self.white = white
        self.black = black


Weight: TypeAlias = Split | _HotGame

_weights: WeakKeyDictionary[Form, Weight] = WeakKeyDictionary()
_games: WeakValueDictionary[tuple[frozenset[Weight], ...], _HotGame] = WeakValueDictionary()


def total_weight(forms: Iterable[Form]) -> Task[Split]:
    """Find the atomic weight of the sum of `forms`, without adding them. A hot one raises."""
    calculus = _Calculus()
    weights: list[Weight] = []
    for form in forms:
        weights.append((yield calculus.weight(form)))
    total = _whole(0)
    # The hot ones come last, since each addition to a hot game walks all of it.
    for weight in sorted(weights, key=lambda weight: isinstance(weight, _HotGame)):
        total = yield calculus.add(total, weight)
    if isinstance(total, _HotGame):
        raise HotWeightError("The atomic weight is a hot game, which is no position's value.")
    return total


def _whole(number: int) -> Weight:
    return (number, 0), NOTHING


def _options(game: Weight, side: int) -> Sequence[Weight]:
    """Return the options of White (1) or Black (-1)."""
    if isinstance(game, _HotGame):
        return game.white if side > 0 else game.black
    white, black = arithmetic.options(*game)
    return white if side > 0 else black


class _Calculus:
    """The tasks that find a weight, with the comparisons and sums that they have made so far."""

    def __init__(self) -> None:
        self._orders: dict[tuple[Weight, Weight], bool] = {}
        self._sums: dict[tuple[Weight, Weight], Weight] = {}

    def weight(self, form: Form) -> Task[Weight]:
        """Find `{White's weights - 2 | Black's weights + 2}`, unless that is a whole number."""
        if not isnan(form.weight):
            return _whole(int(form.weight))
        if form in _weights:
            return _weights[form]
        white: list[Weight] = []
        black: list[Weight] = []
        for shifted, options, shift in ((white, form.white, -2), (black, form.black, 2)):
            for option in options:
                unshifted = yield self.weight(option)
                shifted.append((yield self.add(unshifted, _whole(shift))))
        weight: Weight = yield self._canonical(white, black)
        if isinstance(weight, tuple) and weight == _whole(weight[0][0]):
            # Several whole numbers may fit between the options. A remote star chooses among them.
            if form.black_wins >= 0:
                weight = yield self._furthest(weight[0][0], 1, black)
            elif form.white_wins >= 0:
                weight = yield self._furthest(weight[0][0], -1, white)
            else:
                weight = _whole(0)
        _weights[form] = weight
        return weight

    def _furthest(self, start: int, side: int, limits: list[Weight]) -> Task[Weight]:
        """Find the last whole number, from `start` towards `side`, that reaches no limit."""
        while True:
            for limit in limits:
                if (yield self._no_better(side, limit, _whole(start + side))):
                    return _whole(start)
            start += side

    def add(self, one: Weight, other: Weight) -> Task[Weight]:
        if isinstance(one, tuple) and isinstance(other, tuple):
            return (yield from arithmetic.plus(one, other))
        if (one, other) not in self._sums:
            white: list[Weight] = []
            black: list[Weight] = []
            for moved, still in ((one, other), (other, one)):
                if isinstance(moved, tuple) and moved[1] is NOTHING:
                    continue  # Nobody moves in a number while there is anything else.
                for totals, side in ((white, 1), (black, -1)):
                    for option in _options(moved, side):
                        totals.append((yield self.add(option, still)))
            self._sums[one, other] = yield self._canonical(white, black)
        return self._sums[one, other]

    def _no_better(self, side: int, one: Weight, other: Weight) -> Task[bool]:
        """Whether `one <= other` for White (`side` 1), or `one >= other` for Black (-1)."""
        low, high = (one, other) if side > 0 else (other, one)
        if isinstance(low, tuple) and isinstance(high, tuple):
            lead = dyadic.compare(low[0], high[0])
            if lead:
                return lead < 0
            known = arithmetic.known_at_most(low[1], high[1])
            return (yield arithmetic.search_at_most(low[1], high[1])) if known is None else known
        if (low, high) not in self._orders:
            self._orders[low, high] = True
            pairs = [(high, option) for option in _options(low, 1)]
            pairs += [(option, low) for option in _options(high, -1)]
            for pair in pairs:
                if (yield self._no_better(1, *pair)):
                    self._orders[low, high] = False
                    break
        return self._orders[low, high]

    def _canonical(self, white: list[Weight], black: list[Weight]) -> Task[Weight]:
        game = _HotGame(list(dict.fromkeys(white)), list(dict.fromkeys(black)))
        white = yield self._simplified(game, 1)
        black = yield self._simplified(game, -1)
        cold_white = [option for option in white if isinstance(option, tuple)]
        cold_black = [option for option in black if isinstance(option, tuple)]
        if cold_white == white and cold_black == black:
            value: Split | None = yield arithmetic.from_options(cold_white, cold_black)
            if value:
                return value
        return _games.setdefault((frozenset(white), frozenset(black)), _HotGame(white, black))

    def _simplified(self, game: _HotGame, side: int) -> Task[list[Weight]]:
        """Find one player's options, with reversible ones bypassed and dominated ones gone."""
        waiting = list(_options(game, side))
        best: list[Weight] = []
        while waiting:
            option = waiting.pop()
            for reply in _options(option, -side):
                if (yield self._no_better(side, reply, game)):
                    waiting += _options(reply, side)
                    break
            else:
                kept = [option]
                for rival in best:
                    if (yield self._no_better(side, option, rival)):
                        break
                    if not (yield self._no_better(side, rival, option)):
                        kept.append(rival)
                else:
                    best = kept
        return best
