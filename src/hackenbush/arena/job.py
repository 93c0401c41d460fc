"""A job: a process that referees games, with a worker process for each entrant.

Entrants never share a process, so the threads, alarms and crashes of one cannot touch another.
"""

from collections.abc import Mapping, Sequence
from time import monotonic
from typing import NamedTuple

from hackenbush.arena.grading import Throw, throw_at
from hackenbush.arena.plan import Fixture, Plan
from hackenbush.arena.referee import Bout, referee
from hackenbush.arena.smallest import Finding, Hunt
from hackenbush.arena.tally import Result, Side, mishap_of
from hackenbush.rules import Player
from hackenbush.strategy.catalog import Plugin, StrategyInfo
from hackenbush.strategy.hosted import Terms
from hackenbush.strategy.process.child import Brood
from hackenbush.strategy.worker import Worker

_REPORT_EVERY = 0.1
_HUNT_SECONDS = 10.0
_FEWEST_QUESTIONS = 500
MOST_PRINTED = 10


class Batch(NamedTuple):
    results: list[Result]
    printed: list[tuple[int, str]]
    """An entrant, and a line that it printed."""


class _Job:
    plan: Plan
    most_workers: int
    homes: Mapping[int, Plugin] = {}

    def __init__(self) -> None:
        self.workers: dict[int, Worker] = {}
        self.printed: list[tuple[int, str]] = []
        self.reported = 0
        self.smallest_sent: dict[int, int] = {}

    def worker(self, entrant: int) -> Worker:
        """The one that has waited longest makes room, when a class has many entrants."""
        hired = self.workers.pop(entrant) if entrant in self.workers else self._hire(entrant)
        self.workers[entrant] = hired
        if len(self.workers) > self.most_workers:
            self.workers.pop(next(iter(self.workers))).close()
        return self.workers[entrant]

    def _hire(self, entrant: int) -> Worker:
        def keep(line: str) -> None:
            if sum(who == entrant for who, _ in self.printed) <= MOST_PRINTED:
                self.printed.append((entrant, line))

        plan = self.plan
        terms = Terms(no_solver=plan.no_solver, seed_random=True)
        home = self.homes.get(entrant)
        return Worker(plan.entrants[entrant], plan.sources, Brood(keep), plugin=home, terms=terms)


_job = _Job()


def brief(plan: Plan, most_workers: int) -> None:
    _job.plan, _job.most_workers = plan, most_workers


def admit(entrant: int) -> tuple[StrategyInfo, Plugin, list[str]]:
    """Raises `OptionError` or `StrategyError` if the entrant cannot play."""
    worker = _job.worker(entrant)
    info = worker.load()
    assert worker.plugin
    return info, worker.plugin, worker.clashes()


def settle(homes: Mapping[int, Plugin]) -> None:
    _job.homes = homes


def play(fixtures: Sequence[Fixture]) -> Batch:
    """The first of `fixtures`: as many as there is time for before a report is due."""
    plan, results = _job.plan, []
    due = monotonic() + _REPORT_EVERY
    for fixture in fixtures:
        sides = {Player.WHITE: _job.worker(fixture.white), Player.BLACK: _job.worker(fixture.black)}
        seed = plan.seed_of(fixture)
        bout = referee(plan.start(fixture), plan.first(fixture), sides, seed)
        results.append(_result(fixture, bout, seed))
        if monotonic() > due:
            break
    printed = _job.printed[_job.reported :]
    _job.reported += len(printed)
    return Batch(results, printed)


def hunt(entrant: int, known: Sequence[Throw], moves_made: int) -> Finding:
    """It asks about as much of the entrant as the tournament did."""
    questions = max(_FEWEST_QUESTIONS, moves_made)
    plan = _job.plan
    return Hunt(_job.worker(entrant), plan.seed, questions, _HUNT_SECONDS).run(plan.kind, known)


def _result(fixture: Fixture, bout: Bout, seed: int) -> Result:
    game, grade = bout.game, bout.grade
    sides = []
    for player, entrant in ((Player.WHITE, fixture.white), (Player.BLACK, fixture.black)):
        parity = int(player is not game.first)
        seconds = bout.seconds[parity::2]
        thrown = [ply for ply in grade.thrown if ply % 2 == parity]
        throw = throw_at(game, thrown[-1], seed) if thrown else None
        if throw:
            # Only a job's smallest so far can turn out to be the tournament's.
            size = len(throw.position.stones)
            if size > _job.smallest_sent.get(entrant, size):
                throw = None
            else:
                _job.smallest_sent[entrant] = size
        errors = [fault.error for fault in bout.faults if fault.player is player]
        mishap = mishap_of(errors[0], game.position, player) if errors else None
        sides.append(
            Side(
                entrant,
                won=player is bout.winner,
                moves=len(seconds),
                seconds=sum(seconds),
                chances=sum(ply % 2 == parity for ply in grade.won),
                thrown=len(thrown),
                ungraded=len(range(parity, grade.unproved, 2)),
                throw=throw,
                mishap=mishap,
            )
        )
    text = ""
    if _job.plan.keep_games:
        from hackenbush.arena.archive import game_text

        text = game_text(_job.plan, fixture, game, bout.faults[0].error if bout.faults else None)
    return Result(fixture, tuple(sides), text)
