"""`OutOfTimeError` tells what is known of the value."""

import pickle
from fractions import Fraction
from functools import partial

import pytest

from hackenbush import (
    OutOfTimeError,
    Player,
    atomic_weight,
    evaluate,
    move_values,
    outcome,
    parse,
    random_position,
    winning_moves,
)
from hackenbush.solver import forget
from tests.support.graphs import HARD


def error_of(question, position, **options):
    forget()
    with pytest.raises(OutOfTimeError) as caught:
        question(position, seconds=-1, **options)
    return caught.value


@pytest.mark.parametrize(
    "question",
    [
        evaluate,
        outcome,
        atomic_weight,
        partial(move_values, player=Player.WHITE),
        partial(winning_moves, player=Player.BLACK),
    ],
)
def test_the_bounds_hold_the_value(question):
    position = random_position("graphs", 14, 1) + parse("oxeo/eox")
    least, most = error_of(question, position).bounds
    assert (type(least), type(most)) == (Fraction, Fraction)
    assert least <= evaluate(position) <= most


def test_the_bounds_survive_a_pickle_though_they_were_not_read():
    error = error_of(evaluate, parse(HARD))
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.bounds, str(copy)) == (error.bounds, str(error))
    assert copy.bounds[0] < copy.bounds[1]


@pytest.mark.parametrize("rules", ["childish", "misere"])
def test_other_rules_have_no_bounds(rules):
    error = error_of(outcome, parse(HARD) + parse("eo"), rules=rules)
    assert (error.bounds, pickle.loads(pickle.dumps(error)).bounds) == (None, None)
