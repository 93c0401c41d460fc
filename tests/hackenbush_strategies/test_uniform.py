from collections import Counter

from hackenbush import Player, parse
from hackenbush_strategies.uniform import ONLY_MOVE, Uniform
from tests.support.turns import choice_of


def test_each_move_is_as_likely_as_the_next_and_a_seed_repeats():
    position = parse("oxo/eo")

    def names():
        return [choice_of(Uniform, position, Player.WHITE, seed=n).stone.name for n in range(2000)]

    counts = Counter(names())
    assert sorted(counts) == ["a1", "a3", "b1", "b2"]
    assert all(430 < count < 570 for count in counts.values())
    assert names() == names()


def test_it_says_when_it_had_no_choice():
    assert choice_of(Uniform, parse("ox"), Player.BLACK).comment == ONLY_MOVE
