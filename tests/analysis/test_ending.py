from random import Random

import pytest

from hackenbush import Player, parse, random_position
from hackenbush.analysis.ending import counted_ending
from hackenbush.rules import Game
from tests.support import oracle


def after(text, *names):
    game = Game(parse(text), Player.WHITE)
    game.replay((name, "", "") for name in names)
    return game


def test_every_move_of_an_ending_is_best_and_the_last_ends_the_game():
    endings = 0
    for seed in range(150):
        game = Game(random_position("graphs", 10, seed), Player.WHITE)
        while not (game.winner or counted_ending(game)):
            game.play(Random(seed).choice(game.position.moves(game.to_move)))
        ending = counted_ending(game)
        endings += len(ending) > 2
        for stone in ending:
            best = max if game.to_move is Player.WHITE else min
            values = {
                move: oracle.number(oracle.game_of(game.position.play(move)))
                for move in game.position.moves(game.to_move)
            }
            assert values[stone] == best(values.values())
            assert game.play(stone).fell == (stone,)
        assert game.winner
    assert endings > 20


@pytest.mark.parametrize(
    "game",
    [
        after("ooox/xxx/xo", "c2"),
        after("ooo/xxx/e/xo", "d2"),
        # No one move brings the white stone down, but two do.
        after("0 1 x/0 2 x/1 2 o/0 3 x/3 4 o/0 5 o", "b2"),
    ],
    ids=["a stone at risk", "a neutral stone", "a stone held twice"],
)
def test_it_is_not_offered_while_there_is_more_to_it(game):
    assert counted_ending(game) == []


def test_a_game_that_was_only_counting_from_its_start_is_played():
    assert counted_ending(after("ooo/xxx", "a3")) == []
    assert len(counted_ending(after("ooo/xxx/xo", "c2"))) == 7
