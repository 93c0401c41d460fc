from random import Random
from statistics import fmean

import pytest

from fit_tiers import LADDER as FITTED
from hackenbush import Player, parse, winning_moves
from hackenbush.config.settings import LADDER
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import START_RATING, next_rating
from hackenbush.course.rated_games import Tier, all_tiers, fresh_game, tier_near
from hackenbush.rules import Game


@pytest.fixture
def load(tmp_path):
    return lambda: Progress(tmp_path / "progress.jsonl", pytest.fail)


def test_a_game_is_lost_from_its_first_move_until_it_is_won(load):
    assert load().rated_games.stakes("a", 1000) == (1000, 1080, 920)
    load().begin_rated_game("a", 1000)
    assert load().rated_games.rating == 920
    assert not load().is_empty
    assert load().rated_games.stakes("a", 1000) == (1000, 1080, 920)
    load().finish_game("a", "club", won=True)
    assert (load().rated_games.rating, load().rating) == (1080, START_RATING)


def test_two_apps_count_a_game_once_and_with_its_first_result(load):
    one, other = load(), load()
    for progress, won in ((one, False), (other, True)):
        progress.begin_rated_game("a", 1000)
        progress.finish_game("a", "club", won)
    assert one.is_stale
    assert not load().is_stale
    assert load().rated_games.rating == 920


def test_a_game_that_is_called_off_or_damaged_does_not_count(load, tmp_path):
    (tmp_path / "progress.jsonl").write_text(
        '{"version": 1, "rated_game": "a", "rating": 99999999999}\n'
        '{"version": 1, "rated_game": 7, "rating": 1000}\n'
        '{"version": 1, "called_off": "unknown"}'
    )
    load().begin_rated_game("b", 1000)
    load().call_off_rated_game("b")
    assert (load().rated_games.changes(), load().passed_over) == ({}, 2)


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_every_tier_can_be_won(seeds):
    assert {tier._replace(rating=0) for tier in all_tiers()} == set(FITTED)
    for tier in all_tiers():
        assert tier.opponent in LADDER
        for seed in range(seeds):
            game = tier.new_game(seed)
            assert len(game.start.stones) == tier.stones
            assert winning_moves(game.start, game.first)


def test_a_position_is_passed_over_if_it_was_played_in_either_colour_or_is_too_wide(monkeypatch):
    games = [
        Game(parse("ox/xoo"), Player.WHITE),
        Game(parse("xo/oxx"), Player.BLACK),
        Game(parse("/".join(["ox"] * 40)), Player.WHITE),
        Game(parse("oxx"), Player.WHITE),
    ]
    monkeypatch.setattr(Tier, "new_game", lambda tier, seed: games.pop(0))
    played, _tier, _game = fresh_game(1000, [])
    _id, _tier, game = fresh_game(1000, [played])
    assert game.start == parse("oxx")


def test_positions_grow_with_the_rating_up_to_grids_against_neural():
    sizes = [
        fmean(tier_near(rating, seed).stones for seed in range(50))
        for rating in range(700, 1800, 200)
    ]
    assert sizes == sorted(sizes)
    assert all_tiers()[-1][:3] == ("neural", "grids", 66)
    assert all_tiers()[-1] in {tier_near(3000, seed) for seed in range(20)}


@pytest.mark.parametrize("strength", [750, 1100, 1500])
def test_a_player_of_fixed_strength_settles_and_wins_about_half(strength):
    rng = Random(strength)
    rating = START_RATING
    history = []
    for played in range(400):
        tier = tier_near(rating, played)
        won = rng.random() < 1 / (1 + 10 ** ((tier.rating - strength) / 400))
        rating = next_rating(rating, played, tier.rating, won)
        history.append((rating, won))
    ratings, results = zip(*history[30:], strict=True)
    assert fmean(ratings) == pytest.approx(strength, abs=50)
    assert fmean(results) == pytest.approx(0.5, abs=0.07)
