import asyncio

from hackenbush import Player, evaluate, parse
from hackenbush.analysis import background as analysis
from hackenbush.rules import Game
from tests.support.estimates import FakeSolver, grid_game


async def test_the_start_of_a_game_that_opens_after_a_move_is_valued(monkeypatch):
    monkeypatch.setattr(analysis, "_INSTANT_STONES", 0)
    game, done = Game(parse("oox/x"), Player.BLACK), asyncio.Event()
    game.play(game.position.stone("b1"))
    values = analysis.Analysis(game, lambda: None if values.busy else done.set())
    values.follow()
    await done.wait()
    values.close()
    assert values.at(0).proved.value == evaluate(game.start)


async def test_a_solver_that_has_given_up_is_ended(monkeypatch):
    FakeSolver(monkeypatch)
    ended = asyncio.Event()
    monkeypatch.setattr(
        "hackenbush.processes.background.BackgroundProcess.close", lambda _process: ended.set()
    )
    values = analysis.Analysis(grid_game(2).game, lambda: None)
    values.follow()
    await asyncio.wait_for(ended.wait(), 30)
    assert (values.busy, values.at(2).seconds) == (False, analysis.LONG_SECONDS)


async def test_a_frugal_analysis_gives_the_shared_solver_only_short_tries(monkeypatch):
    shared, done = FakeSolver(monkeypatch).call, asyncio.Event()
    monkeypatch.delattr("hackenbush.processes.background.BackgroundProcess.call")
    values = analysis.Analysis(grid_game(2).game, lambda: values.busy or done.set(), shared=shared)
    values.follow()
    await asyncio.wait_for(done.wait(), 30)
    assert values.at(2).seconds == analysis.SHORT_SECONDS
