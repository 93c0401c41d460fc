import asyncio

import pytest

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


@pytest.mark.parametrize(
    ("frugal", "seconds"), [(False, analysis.LONG_SECONDS), (True, analysis.SHORT_SECONDS)]
)
async def test_a_solver_that_has_given_up_is_ended(frugal, seconds, monkeypatch):
    FakeSolver(monkeypatch)
    ended = asyncio.Event()
    monkeypatch.setattr(
        "hackenbush.processes.background.BackgroundProcess.close", lambda _process: ended.set()
    )
    values = analysis.Analysis(grid_game(2).game, lambda: None, frugal=frugal)
    values.follow()
    await asyncio.wait_for(ended.wait(), 30)
    assert (values.busy, values.at(2).seconds) == (False, seconds)
