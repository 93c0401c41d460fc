"""Childish and misère play, against searches that know only the rules."""

from functools import cache
from random import Random

import pycgt
import pytest

from hackenbush import (
    HackenbushError,
    Outcome,
    OutOfTimeError,
    Player,
    Position,
    Value,
    evaluate,
    outcome,
    parse,
    winning_moves,
)
from hackenbush.solver import forget, search_tables, variants
from tests.support import forms, oracle
from tests.support.clock import work_clock
from tests.support.oracle import THREE_COLORS, TWO_COLORS

SIDES = {Player.WHITE: 1, Player.BLACK: -1}
OUTCOMES = {(1, 1): "first", (1, 0): "white", (0, 1): "black", (0, 0): "second"}


@cache
def moves(game, side, rules):
    """Each legal move's name, and what it leaves."""
    found = {}
    for stone in game:
        name, _, _, sign = stone
        left = oracle.after(game, stone)
        is_forbidden = rules == "childish" and sign != 0 and len(left) < len(game) - 1
        if sign != -side and not is_forbidden:
            found[name] = left
    return found


@cache
def wins_first(game, side, rules):
    options = moves(game, side, rules).values()
    if not options:
        return rules == "misere"
    return any(not wins_first(left, -side, rules) for left in options)


@cache
def childish_game(game):
    sides = [moves(game, side, "childish").values() for side in (1, -1)]
    return pycgt.game(*([childish_game(left) for left in options] for options in sides))


def samples(seed, count, most):
    rng = Random(seed)
    for _ in range(count):
        colors = rng.choice([TWO_COLORS, THREE_COLORS])
        trunks = rng.randrange(3) if colors is THREE_COLORS else 0
        yield oracle.grown(rng, rng.randint(0, most), colors, trunks=trunks)
    # Random graphs are seldom hot in Childish play, but arches like these are.
    for _ in range(count // 5):
        arch = "o" * rng.randint(2, 4) + "x" * rng.randint(2, 4)
        yield parse(f":G{arch}:G") + oracle.grown(rng, 2, THREE_COLORS)


@pytest.mark.parametrize("rules", ["childish", "misere"])
def test_the_winner_and_the_winning_moves_agree_with_the_rules(rules):
    seen = set()
    for position in samples(1, 150, 7):
        game = oracle.game_of(position)
        expected = OUTCOMES[wins_first(game, 1, rules), wins_first(game, -1, rules)]
        assert outcome(position, rules=rules) is Outcome(expected)
        seen.add(expected)
        for player, side in SIDES.items():
            options = moves(game, side, rules)
            winning = {name for name, left in options.items() if not wins_first(left, -side, rules)}
            stones = tuple(stone for stone in position.stones if stone.name in winning)
            assert winning_moves(position, player, rules=rules) == stones
    assert len(seen) == 4


def test_childish_values_agree_with_pycgt():
    hot = 0
    for position in samples(2, 150, 7):
        value = evaluate(position, rules="childish")
        assert forms.from_value(value) == childish_game(oracle.game_of(position))
        hot += value.stops[0] > value.stops[1]
    assert hot > 3


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("l(l;rl)", "2"),
        (":{ground}llllllrrrr:{ground}", "{4|-2}"),
        ("r(l:T;r(l:T;r(l:T;r(l:T;rl:T))))", "15/16"),
        ('Hackenbush("(e:B;e:Bllllllrrr:B)")', "{0|^[4]*||vv}"),
    ],
)
def test_the_childish_values_that_cgsuite_publishes(text, value):
    assert evaluate(parse(text), rules="childish") == Value.parse(value)


def test_a_childish_weight_that_cgsuite_publishes():
    lollipop = parse('Hackenbush("(e:B;e:B;e:Blllllllllrr:B)")')
    assert evaluate(lollipop, rules="childish").atomic_weight == 1.5


def test_in_misere_play_whoever_has_no_move_wins():
    assert outcome(Position(), rules="misere") is Outcome.FIRST
    assert outcome(parse("x"), rules="misere") is Outcome.WHITE
    assert winning_moves(parse("x"), Player.WHITE, rules="misere") == ()


def test_parts_that_cancel_in_normal_play_do_not_in_misere_play():
    assert outcome(parse("e/e"), rules="misere") is Outcome.FIRST
    assert outcome(parse("ee/ee"), rules="misere") is Outcome.SECOND


def test_what_needs_no_search_may_be_large():
    rows = parse("ox" * 1000 + "/" + "xe" * 1000)
    assert winning_moves(rows, Player.WHITE, rules="misere") == (rows.stone("a1"),)
    assert evaluate(parse("o" * 2000 + "/" + "e" * 2000), rules="childish") == Value.parse(
        "2000*2000"
    )


@pytest.mark.parametrize("rules", ["childish", "misere"])
def test_a_search_stops_soon_after_its_deadline(rules):
    position = oracle.grown(Random(3), 80, THREE_COLORS, cycles=0.5, trunks=12)
    forget()
    with work_clock() as clock, pytest.raises(OutOfTimeError):
        winning_moves(position, Player.WHITE, rules=rules, seconds=0.15)
    assert 0.15 <= clock() < 0.2


@pytest.mark.parametrize("rules", ["childish", "misere"])
def test_what_is_too_large_to_search_is_refused_at_once(rules):
    with pytest.raises(OutOfTimeError, match="too many"):
        outcome(parse("eox" * 400), rules=rules)


def test_a_deep_search_needs_no_deep_stack():
    assert evaluate(parse("ox" * 200), rules="childish") == 0


@pytest.mark.parametrize("rules", ["childish", "misere"])
def test_tables_stay_within_their_limit_and_change_no_answer(rules, monkeypatch):
    position = parse("e(ox;xe;e)/ee:Gxo:G/eo/e")
    forget()
    expected = winning_moves(position, Player.BLACK, rules=rules)
    assert len(variants.childish_values) + len(variants.misere_winners) > 10
    forget()
    monkeypatch.setattr(search_tables, "MAX_TABLE_ENTRIES", 10)
    assert winning_moves(position, Player.BLACK, rules=rules) == expected
    assert 0 < len(variants.childish_values) + len(variants.misere_winners) <= 10


@pytest.mark.parametrize("rules", ["misère", "Childish", "", None, ["normal"]])
def test_unknown_rules_name_the_known_ones(rules):
    with pytest.raises(HackenbushError, match="normal, childish, misere"):
        outcome(parse("o"), rules=rules)


def test_misere_play_has_no_values():
    with pytest.raises(HackenbushError, match="no values"):
        evaluate(parse("o"), rules="misere")
