from datetime import date, timedelta

from hackenbush import Player, parse, winning_moves
from tests.support.command import refusal, run_json
from tests.support.records import let_days_pass, lose_a_game, own_record


def test_the_misses_are_listed_in_the_order_in_which_they_come_back():
    assert run_json("puzzle", "--missed") == []
    own_record().try_rated("7", 1000, solved=False)
    let_days_pass(3)
    own_record().try_puzzle(2, 17, solved=False)
    lose_a_game()
    rated, practice, game = listed = run_json("puzzle", "--missed")
    days = [str(date.today() + timedelta(ahead)) for ahead in (-2, 1, 1)]
    assert [miss["due"] for miss in listed] == days
    assert practice.items() >= run_json("puzzle", "--level", 2, "--seed", 17).items()
    assert (rated["id"], rated["from_game"], game["from_game"]) == ("7", False, True)
    for miss in listed:
        winning = winning_moves(parse(miss["position"]), Player(miss["player"]))
        assert miss["solutions"] == [stone.name for stone in winning]


def test_flags_that_do_not_go_with_it():
    assert "only one of" in refusal("puzzle", "--missed", "--level", "2")
    assert "leave --seed out" in refusal("puzzle", "--missed", "--seed", "1")
