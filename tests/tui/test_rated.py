import re
from dataclasses import replace

import pytest

from hackenbush import Player, winning_moves
from hackenbush.config import Settings, paths
from hackenbush.config.settings import DEFAULT_PRESETS, Preset
from hackenbush.course.progress import Progress
from hackenbush.messages import HackenbushError
from hackenbush.play import Bot
from hackenbush.play.storage import open_game, saved_games
from tests.support.app import playing
from tests.support.command import refusal
from tests.support.records import keep_rated_game


def rating_on_disk():
    return round(Progress(paths.progress_file(), pytest.fail).rated_games.rating)


async def test_one_key_starts_a_game_that_can_be_won_and_the_same_comes_back():
    async with playing() as user:
        await user.press("f")
        await user.sees("Rated game", "Your rating 1000", "by estimate", "counts as lost until")
        game = user.app.screen.match.game
        assert winning_moves(game.start, game.first)
        await user.press("escape", "f")
        await user.sees("Your rating 1000", "by estimate")
        assert user.app.screen.match.game.start == game.start
        assert user.app.progress.is_empty


async def test_no_help_until_the_end_and_then_all_of_it():
    keep_rated_game()
    async with playing(action="rated_game") as user:
        await user.play("a3")
        await user.sees("climber took")
        assert "“" not in user.text
        for key in "tuxaey":
            await user.press(key)
            await user.sees("Off until the game ends.", "climber took")
        assert not saved_games(paths.games_folder())

        await user.sees("The rest is only counting.")
        await user.press("F")
        await user.sees("You win!", "Game rating  1000 → 1080 (+80)", "● You", "Next rated game")
        await user.press("escape", "u", "t")
        await user.sees("Hint:", "Value")
    ((_, path),) = saved_games(paths.games_folder())
    assert (open_game(path).winner, rating_on_disk()) == (Player.BLACK, 1080)


async def test_a_game_that_is_left_is_lost_until_the_player_comes_back_and_wins():
    keep_rated_game()
    async with playing(action="rated_game") as user:
        await user.play("a3")
        await user.sees("climber took")
    assert rating_on_disk() == 920
    async with playing() as user:
        await user.sees("Back to your rated game")
        await user.press("1")
        await user.sees("Your rating 1000", "climber took")
        await user.press("F")
        await user.sees("1000 → 1080")
    assert rating_on_disk() == 1080


async def test_resigning_loses_and_playing_on_afterwards_is_unrated():
    keep_rated_game()
    async with playing(action="rated_game") as user:
        await user.play("a3")
        await user.sees("climber took")
        await user.press("Q", "2")
        await user.sees("Black resigned.", "1000 → 920 (-80)")
        await user.press("escape", "u")
        await user.play("a3")
        await user.sees("only counting")
        await user.press("F")
        await user.sees("You win!", "Rematch")
        assert "Game rating" not in user.text
        assert user.app.progress.games["climber"] == {False: 1}
    assert rating_on_disk() == 920


async def test_a_second_app_is_no_way_to_take_a_move_back():
    keep_rated_game()
    async with playing(action="rated_game") as stale:
        async with playing(action="rated_game") as other:
            await other.play("b2")
            await other.sees("climber took")
        await stale.take("a3")
        await stale.sees("gone on in another window", "climber took")
        assert stale.app.screen.match.game.moves[0].stone.name == "b2"


async def test_resigning_in_an_outdated_window_gives_no_winning_move_away(monkeypatch):
    searched = []

    async def search(game, *_more):
        searched.append(game)

    monkeypatch.setattr("hackenbush.course.turning_points.keep_turning_point", search)
    keep_rated_game()
    async with playing(action="rated_game") as stale:
        async with playing(action="rated_game") as other:
            await other.play("b2")
            await other.sees("climber took")
        await stale.press("Q", "2")
        await stale.sees("gone on in another window", "climber took")
        assert not searched
        await stale.press("/", "Q", "2")
        await stale.sees("Black resigned.", "Game rating")
        assert len(searched) == 1


@pytest.mark.parametrize(("faults", "text", "rating"), [(1, "took", 920), (2, "not count", 1000)])
async def test_a_bot_is_asked_again_and_then_the_game_is_called_off(
    monkeypatch, faults, text, rating
):
    errors = [HackenbushError("It broke.")] * faults
    choose = Bot.choose

    async def fail_at_first(bot, game):
        if errors:
            raise errors.pop()
        return await choose(bot, game)

    monkeypatch.setattr(Bot, "choose", fail_at_first)
    keep_rated_game()
    async with playing(action="rated_game") as user:
        await user.play("a3")
        await user.until(lambda: text in user.text + user.app._urgent_warning)
        await user.until(lambda: not user.app.screen.match.thinking)
        assert (len(user.app.screen_stack) == 1) == (faults == 2)
    assert rating_on_disk() == rating


async def test_the_opponent_is_the_bundled_one_whatever_the_config_says():
    keep_rated_game(opponent="club")
    presets = DEFAULT_PRESETS | {"club": Preset("gone"), "exact": Preset("gone")}
    async with playing(action="rated_game", settings=replace(Settings(), presets=presets)) as user:
        await user.play("a3")
        await user.sees("club took")


@pytest.mark.parametrize("damage", [{"position": "0 1 mauve"}, {"opponent": "../mine.py"}])
async def test_a_damaged_game_gives_way_to_a_new_one(damage):
    keep_rated_game(**damage)
    async with playing(action="rated_game") as user:
        await user.sees("Your rating 1000", "by estimate")
        assert user.app.screen.bookmark().game_id != "kept"


def test_the_flag_stands_alone():
    assert "give it alone" in refusal("--rated", "--white", "random")


async def test_the_record_charts_both_ratings_with_lines_that_have_no_date():
    paths.progress_file().parent.mkdir(parents=True)
    paths.progress_file().write_text(
        '{"version": 1, "puzzle": "7", "rating": 1000, "solved": true}\n'
        '{"version": 1, "rated_game": "a", "rating": 1000, "date": "2027-03-10"}'
    )
    async with playing(action="record") as user:
        await user.sees("Puzzle rating", "Game rating", "Older", "2027-03-10")
        rows = dict(re.findall(r"(\d+) ┤(.*)", user.text))
    assert "╭─" in rows["1070"]
    assert rows["1010"].startswith("──")
    assert "┗━" in rows["920"]
