import asyncio

from hackenbush import Player, evaluate, parse
from hackenbush.analysis import background as analysis
from hackenbush.rules import Game


async def test_the_start_of_a_game_that_opens_after_a_move_is_valued(monkeypatch):
    monkeypatch.setattr(analysis, "_INSTANT_STONES", 0)
    game, done = Game(parse("oox/x"), Player.BLACK), asyncio.Event()
    game.play(game.position.stone("b1"))
    values = analysis.Analysis(game, lambda: None if values.busy else done.set())
    values.follow()
    await done.wait()
    values.close()
    assert values.at(0).proved.value == evaluate(game.start)
