"""Asking a bundled strategy for its whole `Choice`, comment included."""

from itertools import product
from math import inf
from random import Random

from hackenbush import Turn

CLASSIC_ROWS = ("oxxoxxoxxo", "xooxoxxox", "oooo", "xxxoxxx", "x")


def choice_of(kind, position, player, *, seed=0, deadline=inf, **options):
    strategy = kind()
    strategy.options = kind.Options(**options) if hasattr(kind, "Options") else None
    moves = position.moves(player)
    return strategy.choose(Turn(position, player, moves, position, (), Random(seed), deadline))


def classic_prefixes():
    """Every distinct position that can follow the classic one, as its rows."""
    prefixes = [[row[:length] for length in range(len(row) + 1)] for row in CLASSIC_ROWS]
    return sorted({tuple(filter(None, rows)) for rows in product(*prefixes)})
