import random
from collections import Counter
from functools import cache

import pytest

from hackenbush.course.lessons import COURSE
from hackenbush.course.puzzles import all_puzzles, chance
from hackenbush.course.weakness import LESSONS, MAX_TRIES, MIN_TRIES, weakest_kind
from hackenbush.rules import KINDS, kind_of


@cache
def bank():
    return [(puzzle.id, kind_of(puzzle.position), puzzle.rating) for puzzle in all_puzzles()]


def simulate(seed, tries, level=lambda kind: 1300, near=lambda kind: 1300):
    """Return the record of someone who plays each kind at its `level`, and gets it `near` that."""
    dice = random.Random(seed)
    offered = [each for each in bank() if abs(each[2] - near(each[1])) < 150]
    return {
        number: dice.random() < chance(level(kind), rating)
        for number, kind, rating in dice.sample(offered, tries)
    }


def verdicts(players, tries, **player):
    """Count the kinds that are called clear weaknesses."""
    found = (weakest_kind(simulate(seed, tries, **player)) for seed in range(players))
    return Counter(weakness.kind if weakness and weakness.is_clear else None for weakness in found)


def test_each_kind_has_a_lesson():
    assert (tuple(LESSONS), set(LESSONS.values()) - set(COURSE)) == (KINDS, set())


def test_a_real_weakness_is_found():
    found = verdicts(30, 100, level=lambda kind: 900 if kind == "trees" else 1300)
    assert found["trees"] >= 24
    assert set(found) <= {"trees", None}


@pytest.mark.parametrize("graphs", [1300, 1700])
def test_neither_luck_nor_harder_puzzles_are_often_taken_for_a_weakness(graphs):
    found = verdicts(60, 60, near=lambda kind: graphs if kind == "graphs" else 1300)
    assert found[None] >= 53


def test_a_few_tries_are_no_evidence_and_old_ones_are_forgotten():
    def tries(kind, count, solved):
        numbers = [number for number, of, rating in bank() if of == kind and rating < 1600]
        return dict.fromkeys(numbers[:count], solved)

    assert weakest_kind({}) is None
    assert weakest_kind(tries("rows", 30, False) | {"no such puzzle": True}) is None
    assert weakest_kind(tries("rows", MIN_TRIES - 1, False) | tries("trees", 30, True)) is None
    weak = tries("rows", 8, False)
    assert weakest_kind(weak | tries("trees", 30, True)) == ("rows", 0, 8, True)
    assert weakest_kind(weak | tries("trees", MAX_TRIES, True)) is None


def test_a_first_evening_names_a_kind_but_does_not_call_it_clear():
    found = [weakest_kind(simulate(seed, 12)) for seed in range(30)]
    named = [weakness for weakness in found if weakness]
    assert len(named) >= 20
    assert sum(weakness.is_clear for weakness in named) <= 3
