import asyncio
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from unittest.mock import patch

import pytest

from hackenbush import winning_moves
from hackenbush.analysis.review import GameReview
from hackenbush.config import paths
from hackenbush.config.preferences import waiting_game
from hackenbush.course.campaign import STAGES
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import daily_puzzle, make_puzzle
from hackenbush.play.storage import saved_games
from hackenbush.tui.app import HackenbushApp, LiveApp
from tests.support.app import User, make_app
from tests.support.command import run
from tests.support.lessons import WEEK_ONE
from tests.support.live import new_host, new_joiner, running

FORMAT_1 = Path(__file__).parents[1] / "play" / "format-1.json"
TWO_PEOPLE = ("--white", "human", "--black", "human", "--first", "white")


@asynccontextmanager
async def started(*words):
    """Run the app as these words ask, and then leave its files as a kill would."""
    with patch("hackenbush.cli.play.run_app") as run_app:
        result = run(*words)
    assert result.exit_code == 0, result.stderr
    (settings, setup), how = run_app.call_args
    how.pop("stdin_used", None)
    app = HackenbushApp(replace(settings, ui=replace(settings.ui, animation=False)), setup, **how)
    folder = paths.data_folder()
    folder.mkdir(parents=True, exist_ok=True)
    async with app.run_test(notifications=True) as pilot:
        user = User(pilot)
        await user.until(lambda: app._is_painted)
        yield user
        copy = shutil.copytree(folder, folder.with_name("at the kill"))
    shutil.rmtree(folder)
    copy.rename(folder)


def wrong_move(puzzle):
    winning = winning_moves(puzzle.position, puzzle.player)
    return next(s for s in puzzle.position.moves(puzzle.player) if s not in winning)


def record():
    return Progress(paths.progress_file(), pytest.fail)


async def test_a_stage_keeps_its_moves_and_the_price_of_its_hint():
    async with started("campaign") as user:
        await user.press("enter", "t", "t")
        await user.press("escape", "down", "enter")
        await user.sees("Stage 2 of", "★★★ with")
        await user.press("escape", "up", "enter")
        await user.sees("Stage 1 of")
        assert "★★" not in user.text
        await user.play("a2")
        await user.sees("random took")
    async with started() as user:
        await user.sees("1 Back to stage 1")
        assert "Campaign" not in user.text
    async with started("--resume") as user:
        await user.sees("Stage 1 of", "random took")
        await user.play("a1")
        await user.sees("★☆☆")
    async with started("--resume") as user:
        await user.sees("★☆☆", "Next stage")
    async with started("campaign") as user:
        await user.press("up", "enter")
        await user.sees("Stage 1 of", "★★★ with")
    assert record().stars == {"tip": 1}


async def test_a_kill_after_the_winning_move_costs_no_star():
    async def never_ends(*_arguments):
        await asyncio.Event().wait()

    with patch.object(GameReview, "run", never_ends):
        async with started("campaign") as user:
            await user.press("enter")
            await user.play("a2", "a1")
    assert record().stars["tip"] < 3
    async with started() as user:
        await user.sees("1 Back to stage 1")
        await user.press("1")
        await user.sees("★★★  A perfect game!")
    assert record().stars["tip"] == 3


async def test_the_next_stage_follows_the_last_one_won():
    record().win_stage(STAGES[-3].id, 1)
    async with started() as user:
        await user.sees(f"Campaign, stage {len(STAGES) - 1}")
    async with started("campaign") as user:
        await user.sees(STAGES[-2].title["en"])
        await user.press("enter")
        await user.sees(f"Stage {len(STAGES) - 1} of")
    record().win_stage(STAGES[-1].id, 1)
    record().win_stage(STAGES[-3].id, 3)
    assert record().next_stage == 0


async def test_the_first_stage_is_offered_only_to_a_beginner():
    record().finish_lesson("rules")
    async with started() as user:
        await user.sees("Campaign, stage 1", "4 Next lesson", "Counting moves")
    record().finish_game("id", "club", won=True)
    async with started() as user:
        await user.sees("3 Campaign  ")
        await user.press("3")
        await user.sees(STAGES[5].title["en"])


async def test_a_live_game_opens_to_be_studied(desk):
    host = new_host(paths.games_folder(), "oxx/xo")
    await host.open()
    settings = make_app().settings
    async with LiveApp(settings, waiting_game(settings), session=host).run_test() as pilot:
        user = User(pilot)
        async with running(new_joiner(host.invitation, desk / "games")):
            await user.until(lambda: host.is_connected and user.app._is_painted)
            await user.take("a3")
    async with started() as user:
        await user.sees("Learn to play")
    async with started("--resume") as user:
        assert user.moves == ["a3"]


@pytest.mark.parametrize("day", [date.today(), date(2025, 3, 3)], ids=["today", "past"])
async def test_a_daily_puzzle_gains_no_mark_by_coming_back(day):
    puzzle = daily_puzzle(day)
    async with started("puzzle", "--daily", day) as user:
        await user.sees("to move and win")
        await user.take(wrong_move(puzzle).name)
        await user.press("x")
        await user.sees("✓ wins for whoever")
    async with started("--resume") as user:
        await user.sees("Not that one")
    async with started("puzzle", "--daily", day) as user:
        await user.sees("Not that one")
        await user.press("u")
        await user.play(*(stone.name for stone in puzzle.line[::2]))
        await user.sees(f"{day} ✗?✓")
    async with started("--resume") as user:
        await user.sees(f"{day} ✗?✓")
        assert not user.app.screen.match.thinking
    assert len(record().rated) == 1


async def test_each_series_of_puzzles_waits_where_it_was_left_until_it_is_skipped():
    async with started("puzzle", "--level", 2) as user:
        await user.sees("Level 2, puzzle 1", "to move and win")
        await user.take(wrong_move(make_puzzle(2, 1)).name)
        await user.press("0", "n")
        await user.sees("Estimated rating", "to move and win")
        rated = user.app.screen.attempt.puzzle.id
    async with started("--resume") as user:
        await user.sees(f"Puzzle {rated} ", "to move and win")
        await user.press("2")
        await user.sees("Level 2, puzzle 1", "Not that one", "Solved 0 of 1")
        await user.press("n", "escape", "p", "2")
        await user.sees("Level 2, puzzle 2")
    assert not record().rated


async def test_a_practice_puzzle_that_is_named_leaves_the_unfinished_one_of_its_level():
    async with started("puzzle", "--level", 2) as user:
        await user.sees("Level 2, puzzle 1", "to move and win")
        await user.take(wrong_move(make_puzzle(2, 1)).name)
    async with started("puzzle", "--level", 2, "--seed", 50) as user:
        await user.sees("Level 2, puzzle 50", "to move and win")
        await user.take(wrong_move(make_puzzle(2, 50)).name)
    async with started("--resume") as user:
        await user.sees("Level 2, puzzle 50", "Not that one")
        await user.press("n")
        await user.sees("Level 2, puzzle 1", "Not that one")


async def test_a_lesson_outlasts_an_edit_of_its_file_but_not_its_removal(tmp_path):
    file = tmp_path / "week.toml"
    file.write_text(WEEK_ONE)
    async with started("lesson", file) as user:
        await user.press("enter")
        await user.press("?", "?", *"1/4", "enter")
        await user.sees("to go on")
    async with started("--resume") as user:
        await user.sees("2/5", "to go on")
        await user.press("n", "tab", "n")
        await user.sees("4/5")
    steps = WEEK_ONE.replace("No board yet", "No board").split("[[step]]")
    edited = [*steps[:2], '\ntask = "winner"\nposition = "o"\n', steps[2], steps[4]]
    file.write_text("[[step]]".join(edited))
    async with started("--resume") as user:
        await user.sees("4/4")
        await user.press("3")
        await user.sees("Step 2 is still to do")
        await user.press("enter", "1")
        await user.until(lambda: user.app.progress.lessons == {"file:week": True})
    file.unlink()
    async with started("--resume") as user:
        await user.sees("Cannot read week.toml")
        assert "Back to" not in user.text


async def test_a_drawing_is_kept_even_if_it_is_no_position_until_it_is_played():
    async with started() as user:
        await user.press("d", *"/o(")
    async with started("--position", "house") as user:
        await user.sees("1 Back to your drawing")
        await user.press("1", *"x)", "ctrl+g")
    async with started("--resume") as user:
        assert [stone.name for stone in user.match.game.start.stones][-1].endswith("2")
        assert "Back to" not in user.text


async def test_a_chosen_board_is_kept_before_its_first_move_and_makes_no_saved_game():
    async with started("--position", "house", "--white", "climber") as user:
        house = user.match.game.start
    async with started() as user:
        await user.sees("1 Back to your board", "house")
    async with started("--resume") as user:
        await user.sees("house", "climber")
        assert (user.match.game.start, user.moves) == (house, [])


@pytest.mark.parametrize("is_loaded", [False, True])
async def test_moves_stay_undone_in_a_finished_game(is_loaded, tmp_path):
    async with started("--position", "oo/x", *TWO_PEOPLE) as user:
        await user.play("a2", "b1", "a1")
    words = ["--resume"]
    if is_loaded:
        words = ["--load", shutil.move(saved_games(paths.games_folder())[0][1], tmp_path)]
    async with started(*words) as user:
        await user.press("u", "u")
    for file in tmp_path.glob("*.json"):
        file.unlink()
    async with started("--resume") as user:
        assert user.moves == ["a2"]
        await user.press("r", "r", "a")
        await user.sees("Review")
    async with started("--resume") as user:
        await user.sees("grade")
        assert user.moves == ["a2", "b1", "a1"]
    assert len(saved_games(paths.games_folder())) == (0 if is_loaded else 1)


async def test_a_game_that_is_deleted_on_the_board_stays_there_but_is_not_offered():
    async with started("--position", "oo/xx", *TWO_PEOPLE) as user:
        await user.play("a2")
        await user.press("g", "d", "escape")
    async with started() as user:
        await user.sees("1 Learn to play")
    async with started("--resume") as user:
        assert user.moves == ["a2"]


async def test_a_game_waits_beneath_other_screens_and_is_not_offered_once_deleted():
    async with started("--position", "oo/xx", *TWO_PEOPLE) as user:
        await user.play("a2")
        await user.press("p")
    async with started("--resume") as user:
        await user.sees("to move and win")
        await user.press("escape")
        assert user.moves == ["a2"]
    async with started() as user:
        await user.press("p", "escape")
        await user.sees("1 Finish your game")
        await user.press("g", "d", "escape")
        await user.sees("1 Learn to play")
        await user.press("g", "u", "escape")
        await user.sees("1 Finish your game")
    async with started("--resume") as user:
        assert user.moves == ["a2"]


@pytest.mark.parametrize(
    ("content", "warning"),
    [(None, ""), ("{", "is damaged"), ('{"version": 2}', "newer release")],
    ids=["older", "damaged", "newer"],
)
async def test_without_a_bookmark_the_newest_saved_game_stands_in(content, warning):
    paths.games_folder().mkdir(parents=True)
    shutil.copy(FORMAT_1, paths.games_folder())
    if content:
        paths.bookmarks_folder().mkdir()
        (paths.bookmarks_folder() / "last.json").write_text(content)
    async with started() as user:
        await user.sees("1 Finish your game")
    async with started("--resume") as user:
        await user.sees(warning)
        assert len(user.moves) == 2


async def test_the_app_plays_on_if_no_bookmark_can_be_written():
    paths.data_folder().mkdir(parents=True)
    paths.bookmarks_folder().touch()
    async with started("campaign") as user:
        await user.press("enter")
        await user.sees("Cannot save to")
        await user.press("t", "t", "escape", "enter")
        await user.sees("Stage 1 of")
        assert "★★" not in user.text
