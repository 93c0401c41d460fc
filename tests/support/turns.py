"""Asking a bundled strategy for its whole `Choice`, comment included."""

from functools import cache
from itertools import product
from math import inf
from random import Random

from hackenbush import Turn, parse
from tests.support import oracle

CLASSIC_ROWS = ("oxxoxxoxxo", "xooxoxxox", "oooo", "xxxoxxx", "x")


def choice_of(kind, position, player, *, seed=0, deadline=inf, **options):
    strategy = kind()
    strategy.options = kind.Options(**options) if hasattr(kind, "Options") else None
    strategy.setup()
    moves = position.moves(player)
    return strategy.choose(Turn(position, player, moves, position, (), Random(seed), deadline))


@cache
def row_value(row):
    return oracle.number(oracle.game_of(parse(row or "empty")))


def value_left(rows, stone_name):
    """What taking a stone of these rows leaves, by the rules alone."""
    row, height = rows["abcde".index(stone_name[0])], int(stone_name[1:])
    return sum(map(row_value, rows)) - row_value(row) + row_value(row[: height - 1])


@cache
def classic_prefixes():
    """Every distinct position that can follow the classic one, as its rows."""
    prefixes = [[row[:length] for length in range(len(row) + 1)] for row in CLASSIC_ROWS]
    return sorted({tuple(filter(None, rows)) for rows in product(*prefixes)})
