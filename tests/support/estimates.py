"""A solver and a network whose answers depend on neither the clock nor the weights."""

import asyncio
from random import Random

from hackenbush import fair_position
from hackenbush.analysis.advice import Advice, advise
from hackenbush.analysis.estimates import GLANCE_SECONDS, Estimate, ask_network
from hackenbush.analysis.reports import PositionReport, report_on
from hackenbush.analysis.review import Grade, Verdict, judge
from hackenbush.play import MatchSetup
from hackenbush.rules import HUMAN, Color, Game, Player, assemble, eigenvalue
from hackenbush.solver import Assessment
from hackenbush.values import Value


def lattice(width, height):
    """A full square lattice with places, in colours that a seed repeats."""
    rng = Random(1)
    joints = range(1, width * height + 1)
    pairs = [(max(joint - width, 0), joint) for joint in joints]
    pairs += [(joint, joint + 1) for joint in joints if joint % width]
    edges = [(*pair, Color.WHITE if rng.random() < 0.5 else Color.BLACK) for pair in pairs]
    places = {joint: ((joint - 1) % width, (joint - 1) // width + 1) for joint in joints}
    return assemble(edges, places)


def grid_game(moves, width=6, height=6):
    """Two people who have made up to that many moves on a lattice, each taking a high stone."""
    game = Game(lattice(width, height), Player.BLACK)
    while game.ply < moves and not game.winner:
        game.play(max(game.position.moves(game.to_move), key=lambda stone: stone.ends[1]), HUMAN)
    return MatchSetup(game, HUMAN, HUMAN, "grid")


def unsolved_grid():
    """A grid whose winner the real solver cannot find."""
    return fair_position("grids", 100, seed=1)


def unsolved_game():
    return MatchSetup(Game(unsolved_grid(), Player.BLACK), HUMAN, HUMAN, "grid")


class FakeSolver:
    """Stands in for every background process. It proves nothing of more than `reach` stones.

    Until `may_finish` is set, it answers only what it is asked at a glance.
    """

    def __init__(self, monkeypatch, reach=14):
        self.reach = reach
        self.bounds = (Value.parse("-2"), Value.parse("3"))
        self.estimated = []
        self.may_finish = asyncio.Event()
        self.may_finish.set()
        monkeypatch.setattr("hackenbush.processes.background.BackgroundProcess.call", self.call)

    def white_chance(self, position):
        """White leads at first, until the lead changes hands at one stroke."""
        stones = len(position.stones)
        return 0.55 + (66 - stones) / 40 if stones > 54 else stones / 200

    async def call(self, function, position, *more):
        await asyncio.sleep(0)
        if function is ask_network:
            return self._estimate(position, *more)
        seconds = next(argument for argument in more if isinstance(argument, float))
        if seconds > GLANCE_SECONDS:
            await self.may_finish.wait()
        if len(position.stones) <= self.reach:
            found = function(position, *[60 if each is seconds else each for each in more])
            return found._replace(seconds=seconds) if function is report_on else found
        if function is report_on:
            return PositionReport(
                Assessment(None, None, self.bounds), eigenvalue(position), {}, seconds
            )
        if function is judge:
            return Verdict(Grade.UNPROVED)
        assert function is advise
        _player, _seconds, likely = more
        return Advice(None, *likely[:1])

    def _estimate(self, position, player):
        self.estimated.append(position)
        chance = self.white_chance(position)
        return Estimate(
            player, chance if player is Player.WHITE else 1 - chance, position.moves(player)
        )
