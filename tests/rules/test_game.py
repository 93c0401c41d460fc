from random import Random

import pytest

from hackenbush import IllegalMoveError, Player, parse
from hackenbush.rules import Game
from tests.support.graphs import sample_positions

WHITE, BLACK = Player


@pytest.mark.parametrize(
    ("text", "first", "move"),
    [("○●", WHITE, "a1"), ("○●/○", WHITE, "a1"), ("●○", BLACK, "a1"), ("●○/●", BLACK, "a1")],
)
def test_whoever_has_no_stone_on_their_turn_loses(text, first, move):
    game = Game(parse(text), first)
    assert game.winner is None
    game.play(game.position.stone(move))
    assert game.winner is first


@pytest.mark.parametrize("first", Player)
def test_the_starter_loses_on_the_empty_board(first):
    assert Game(parse("empty"), first).winner is first.opponent


def test_a_game_can_be_over_before_its_first_move():
    assert Game(parse("○○"), BLACK).winner is WHITE


def test_the_opponents_stone_is_refused_and_nothing_changes():
    game = Game(parse("○●"), WHITE)
    with pytest.raises(IllegalMoveError, match="a2 is black, and White is to move"):
        game.play(game.position.stone("a2"))
    assert (game.moves, game.position) == ([], game.start)


def test_a_replay_is_the_same_game():
    rng = Random(1)
    for position in sample_positions():
        game, again = Game(position, WHITE), Game(position, WHITE)
        while not game.winner:
            game.play(rng.choice(game.position.moves(game.to_move)))
        again.replay((move.stone.name, "", "") for move in game.moves)
        assert [move.fell for move in again.moves] == [move.fell for move in game.moves]
        assert again.position == game.position


def test_undone_moves_stay_until_another_is_made():
    game = Game(parse("ooo/xxx"), WHITE)
    game.replay((name, "", "") for name in ("a3", "b3", "a2"))
    end = game.position
    game.go_to(1)
    assert (game.to_move, game.position.key, len(game.moves)) == (BLACK, "oo/xxx", 3)
    game.go_to(3)
    assert game.position == end
    game.go_to(1)
    game.play(game.position.stone("b1"))
    assert [move.stone.name for move in game.moves] == ["a3", "b1"]
