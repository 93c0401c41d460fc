from hackenbush import Player
from hackenbush.config import paths
from hackenbush.course.campaign import STAGES
from hackenbush.play.storage import open_game, saved_games
from hackenbush.solver import move_values
from tests.support.app import playing


def saved():
    return [open_game(path) for _, path in saved_games(paths.games_folder())]


async def test_a_game_finished_by_counting_is_saved_reviewed_and_recorded():
    async with playing("oox/xxxx/o", white="climber") as user:
        await user.press("F")
        await user.sees("That is offered when")
        await user.play("a3")
        await user.sees("The rest is only counting. F finishes the game.", "F Finish")
        await user.press("F")
        await user.sees("You win!", "● You 100% (4/4)")
        assert user.app.progress.games["climber"] == {True: 1}
    (setup,) = saved()
    assert [move.by for move in setup.game.moves] == ["human", "climber"] * 3 + ["human"]


async def test_a_count_too_short_to_be_offered_can_still_be_finished():
    async with playing("ox/xx/o", white="climber") as user:
        await user.play("a2")
        await user.sees("climber took")
        await user.play("b2")
        await user.until(lambda: len(user.moves) == 4)
        assert "only counting" not in user.text
        await user.press("F")
        await user.sees("You win!")


async def test_it_costs_a_stage_no_star():
    index = [stage.id for stage in STAGES].index("halves")
    async with playing(action=f"stage({index})") as user:
        match = user.app.screen.match
        while "only counting" not in user.text:
            values = move_values(match.game.position, match.game.to_move)
            best = max if match.game.to_move is Player.WHITE else min
            await user.take(best(values, key=values.get).name)
            await user.until(lambda: not match.thinking)
        await user.press("F")
        await user.sees("★★★  A perfect game!")


async def test_resigning_asks_first_and_counts_as_a_loss():
    async with playing("oox/xxxx/o", white="climber") as user:
        await user.press("Q", "1")
        await user.play("a3")
        await user.press("Q")
        await user.sees("counts as a loss")
        await user.press("2")
        await user.sees("Game over", "Black resigned.")
        assert user.app.progress.games["climber"] == {False: 1}
    assert [setup.resigned for setup in saved()] == [Player.BLACK]


async def test_resigning_after_an_undo_changes_neither_a_finished_game_nor_its_result():
    async with playing("ox/x", white="climber") as user:
        await user.play("a2", "b1")
        await user.sees("You win!")
        await user.press("escape", "u", "Q", "2")
        await user.sees("Black resigned.")
        assert user.app.progress.games["climber"] == {True: 1}
    assert {setup.winner for setup in saved()} == set(Player)
