"""pycgt as a second opinion on canonical forms."""

from functools import lru_cache

import pycgt
from hypothesis import strategies as st

from hackenbush import Value
from hackenbush.values.arithmetic import options
from hackenbush.values.form import named
from hackenbush.values.value import split
from tests.support import oracle


@lru_cache(maxsize=50_000)
def from_rules(game):
    return pycgt.game(*([from_rules(o) for o in oracle.options(game, side)] for side in (1, -1)))


@lru_cache(maxsize=50_000)
def _from_split(number, form):
    sides = options(number, form)
    game = pycgt.game(*([_from_split(*option) for option in side] for side in sides))
    # pycgt simplifies what it is given, so any option that it dropped was not canonical.
    assert [len(game.left), len(game.right)] == [len(side) for side in sides]
    return game


def from_value(value):
    return _from_split(*split(value))


def nimber(size):
    return Value((0, 0), named(0, size))


def nested_games(leaves, most=8, fewest_options=1):
    """Games, simplified or not, as pairs of lists of options. `leaves` are texts of values."""

    def games(inner):
        options = st.lists(inner, min_size=fewest_options, max_size=3)
        return st.tuples(options, options)

    return games(st.recursive(st.sampled_from(leaves), games, max_leaves=most))


def from_nested(game):
    if isinstance(game, str):
        return from_value(Value.parse(game))
    return pycgt.game(*([from_nested(option) for option in side] for side in game))


def in_braces(game):
    if isinstance(game, str):
        return game
    return "{" + "|".join(",".join(map(in_braces, side)) for side in game) + "}"
