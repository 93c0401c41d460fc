from functools import cache, partial
from random import Random

import pytest

from hackenbush import (
    OutOfTimeError,
    Player,
    evaluate,
    move_values,
    outcome,
    parse,
    random_position,
    winning_moves,
)
from hackenbush.rules import walk_of
from hackenbush.solver import TimedSolver, forget, outcome_of
from tests.support import oracle
from tests.support.clock import work_clock
from tests.support.oracle import THREE_COLORS, TWO_COLORS

GRAPHS = random_position("graphs", 3000, 1)
HARD = {
    "grid": lambda: oracle.mirrored_grid(Random(4), 60),
    "huge grid": lambda: oracle.mirrored_grid(Random(1), 450),
    "jungle": lambda: oracle.grown(Random(3), 80, THREE_COLORS, cycles=0.5, trunks=6),
    "garden": lambda: parse("/".join("e" * (n % 5 + 1) + "ox"[n % 2] * n for n in range(1, 31))),
    "many parts": lambda: oracle.side_by_side(GRAPHS, oracle.negated(GRAPHS)),
}
QUESTIONS = {
    "evaluate": evaluate,
    "outcome": outcome,
    "move_values": partial(move_values, player=Player.WHITE),
    "winning_moves": partial(winning_moves, player=Player.BLACK),
}


@cache
def hard(name):
    position = HARD[name]()
    walk_of(position)
    return position


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("name", HARD)
def test_every_search_stops_soon_after_its_deadline(name, question):
    position = hard(name)
    forget()
    with work_clock() as clock, pytest.raises(OutOfTimeError):
        QUESTIONS[question](position, seconds=0.15)
    assert 0.15 <= clock() < 0.2


def test_a_deep_three_colour_row_runs_out_of_time_and_not_of_stack():
    position = parse("eox" * 3000)
    with work_clock() as clock, pytest.raises(OutOfTimeError):
        evaluate(position, seconds=0.5)
    assert clock() < 0.55


def test_questions_share_one_time_limit():
    position = hard("grid")
    with work_clock() as clock:
        solver = TimedSolver(0.1)
        for part, stops_at in [(solver.share(at_most=0.02), 0.02), (solver.share(0.5), 0.05)]:
            with pytest.raises(OutOfTimeError):
                part.value(position)
            assert stops_at <= clock() < stops_at + 0.02
        for question in (solver.value, solver.outcome):
            with pytest.raises(OutOfTimeError):
                question(position)
    assert 0.1 <= clock() < 0.12
    assert solver.seconds_left == 0


def test_a_hard_position_does_not_use_up_the_time_of_easy_ones():
    row, knot = parse("o" * 600), parse("o:Ax:A")
    with work_clock():
        assert TimedSolver(0.05).values([hard("grid"), row, knot]) == [None, 600, 0.5]


def test_small_formulas_need_no_time():
    assert evaluate(parse("ox/ee"), seconds=0) == evaluate(parse("oxee"))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("colors", [TWO_COLORS, TWO_COLORS * 3 + THREE_COLORS])
def test_whatever_is_reported_is_true_at_any_deadline(seed, colors):
    position = oracle.grid(Random(seed), 19, colors)
    truth = evaluate(position)
    for seconds in (0, 0.002, 0.01, 0.05):
        forget()
        with work_clock() as clock:
            proved = TimedSolver(seconds).assess(position)
        assert clock() < seconds + 0.02
        assert proved.bounds[0] <= truth <= proved.bounds[1]
        assert proved.value in (None, truth)
        assert proved.outcome in (None, outcome_of(truth))


def test_more_time_gives_closer_bounds():
    position = oracle.grid(Random(3), 44, TWO_COLORS)
    gaps = []
    for seconds in (0, 1):
        forget()
        with work_clock():
            proved = TimedSolver(seconds).assess(position)
        assert proved.value is None
        gaps.append(proved.bounds[1] - proved.bounds[0])
    assert gaps[1] < gaps[0]


def test_the_winner_is_reported_without_the_value():
    position = oracle.on_a_stone(TWO_COLORS[0], hard("grid"))
    with work_clock():
        proved = TimedSolver(0.1).assess(position)
    assert (proved.value, proved.outcome.value) == (None, "white")
    assert proved.bounds[0] > 0
