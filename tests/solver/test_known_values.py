"""Values from the literature and from theory, and positions too large for the oracle."""

import tracemalloc
from fractions import Fraction
from random import Random

import pytest

from hackenbush import (
    Color,
    Outcome,
    OutOfTimeError,
    Player,
    evaluate,
    move_values,
    outcome,
    parse,
    winning_moves,
)
from hackenbush.rules import assemble
from hackenbush.solver import TimedSolver, needs_search
from hackenbush.values import number
from tests.support import oracle
from tests.support.clock import work_clock
from tests.support.forms import nimber

WHITE, BLACK, NEUTRAL = Color.WHITE, Color.BLACK, Color.NEUTRAL
COLORS = {"o": WHITE, "x": BLACK, "e": NEUTRAL}


def ring(row):
    return assemble([(n, (n + 1) % len(row), COLORS[letter]) for n, letter in enumerate(row)])


@pytest.mark.parametrize(
    ("text", "value", "winner"),
    [
        ("empty", "0", "second"),
        ("○●●○●●○●●○/●○○●○●●○●/○○○○/●●●○●●●/●", "-3/512", "black"),
        ("○○○○/●●/●", "1", "white"),
        ("ox/ox/x", "0", "second"),
        ("l(l;rl)", "3/2", "white"),
        ("lr" * 30, "384307168202282325/576460752303423488", "white"),
        ("ee/eee/eeee", "*5", "first"),
        ("ee:Aeeee:A", "*2", "first"),
        ("le", "1*", "white"),
        ("er", "v*", "first"),
        ("rel", "-1^*", "black"),
        ("ele", "{0,^*|0,^*}", "first"),
        ("el/el", "^^", "white"),
        ("0 1 white\n1 0 black", "0", "second"),
        ("0 1 white\n1 1 black", "1/2", "white"),
        ("0 1 black\n0 1 black\n1 2 white\n1 2 black", "-2", "black"),
    ],
)
def test_published_values(text, value, winner):
    position = parse(text)
    assert (str(evaluate(position)), outcome(position).value) == (value, winner)


@pytest.mark.parametrize(
    ("text", "starter", "wins"),
    [
        ("○●", "white", True),
        ("○●/○", "white", True),
        ("●○", "black", True),
        ("●○/●", "black", True),
        ("empty", "white", False),
        ("empty", "black", False),
    ],
)
def test_the_game_ends_when_the_player_to_move_has_no_stone(text, starter, wins):
    assert bool(winning_moves(parse(text), Player(starter))) == wins


def test_redwood_furniture_is_worth_a_power_of_a_half():
    feet = [(0, foot, WHITE) for foot in (1, 2, 3)]
    frame = [(1, 4), (2, 5), (3, 6), (4, 5), (5, 6), (4, 7), (7, 6), (5, 7)]
    bed = assemble(feet + [(*ends, BLACK) for ends in frame])
    # A half, halved for each of the three stones that it can lose and stay in one piece.
    assert evaluate(bed) == Fraction(1, 16) == oracle.number(oracle.game_of(bed))


@pytest.mark.parametrize("seed", range(25))
def test_bare_rings(seed):
    position = ring("".join(Random(seed).choices("ox", k=seed + 2)))
    assert evaluate(position) == oracle.number(oracle.game_of(position))


def test_a_grid_beside_its_negative_is_zero():
    grid = oracle.grid(Random(2), 21, oracle.TWO_COLORS)
    mirror = oracle.negated(grid)
    assert evaluate(grid) == -evaluate(mirror) != 0
    assert outcome(oracle.side_by_side(grid, mirror)) is Outcome.SECOND


def test_thousands_of_parallel_stones():
    assert evaluate(assemble([(0, 1, WHITE)] * 1500 + [(0, 1, BLACK)] * 1400)) == 100
    assert evaluate(assemble([(0, 1, NEUTRAL)] * 3001)) == nimber(1)


def test_a_knot_too_large_to_search_says_so_and_still_has_bounds():
    position = oracle.grid(Random(1), 1500, oracle.TWO_COLORS)
    with pytest.raises(OutOfTimeError, match="too large"):
        evaluate(position)
    with work_clock():
        least, most = TimedSolver(1).assess(position).bounds
    assert -50 < least < most < 50


def test_two_flowers_ahead_wins_any_garden():
    rng = Random(1)
    flowers = ["e" * rng.randint(1, 9) + petal * rng.randint(1, 9) for petal in "ox" * 100 + "oo"]
    assert outcome(parse("/".join(flowers))) is Outcome.WHITE


def test_the_longest_row():
    position = parse("o" + "x" * 199_999)
    assert evaluate(position) == number(1, 199_999)
    assert len(str(evaluate(position))) == len("1/") + 60_206
    assert winning_moves(position, Player.WHITE) == position.stones[:1]


def test_long_neutral_stalks_and_rings():
    assert evaluate(parse("e" * 30_000 + "/" + "e" * 5)) == nimber(30_000 ^ 5)
    values = move_values(ring("e" * 301), Player.BLACK)
    assert list(values.values()) == [nimber(n ^ 300 - n) for n in range(301)]


def test_deep_three_colour_rows_have_a_winner():
    tail = "".join(Random(1).choices("oxe", k=20_000))
    assert outcome(parse("e" + tail)) is Outcome.FIRST
    assert outcome(parse("x" + tail)) is Outcome.BLACK
    assert outcome(parse("e" * 5000 + "o/" + "e" * 5000 + "xo")) is Outcome.WHITE
    assert oracle.outcome(parse("eeeo/eeexo")) == "white"


def test_memory_is_linear_in_a_deep_tree():
    def peak(height):
        spine = [(2 * n, 2 * n + 2, (WHITE, BLACK)[n % 2]) for n in range(height)]
        twigs = [(2 * n, 2 * n - 1, (WHITE, BLACK)[n % 2]) for n in range(1, height)]
        position = assemble(spine + twigs)
        tracemalloc.start()
        try:
            evaluate(position)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(16_000) < 5.5 * peak(4000)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("empty", False), ("o(x;o)/e:Aee:A", False), ("oe", True), ("o:Axo:A", True)],
)
def test_needs_search(text, expected):
    assert needs_search(parse(text)) == expected
