"""The values of a game's positions, or else estimates, worked out in the background."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from hackenbush.analysis import Solve
from hackenbush.analysis.estimates import GLANCE_SECONDS, Estimate, estimate
from hackenbush.analysis.reports import PositionReport, report_on
from hackenbush.analysis.words import proved_winner
from hackenbush.messages import HackenbushError
from hackenbush.rules import (
    Game,
    Move,
    Player,
    Position,
    Stone,
)
from hackenbush.solver import needs_search
from hackenbush.tasks import log_exceptions, start_task

if TYPE_CHECKING:
    from hackenbush.processes.background import BackgroundProcess

# The position on the board gets a glance, then every position a short try, and then the one on
# the board a long try, each only if it is needed.
SHORT_SECONDS = 1.0
LONG_SECONDS = 30.0

# Formulas value this many stones in a few milliseconds, so no other process is needed.
_INSTANT_STONES = 400
# Going through all of a long game would keep the solver busy with what nobody reads.
_PLIES_AROUND = 40


class _PositionId(NamedTuple):
    """Stands for the position after `move` (None at the start), and then perhaps after `stone`."""

    move: Move | None
    stone: Stone | None


class _Question(NamedTuple):
    """A position to report on, and the time for it."""

    key: _PositionId
    ply: int
    seconds: float


class Analysis:
    """Reports on the positions of one game.

    `at` and `after` answer at once. If they return None, `on_progress` is called when the report
    is ready or has failed. Where a report has no winner there may be an estimate, which does not
    wait for the solver.

    The solver has a process of its own. A frugal analysis uses `shared` instead, and spares
    it the long try, unless the game is huge.
    """

    def __init__(
        self, game: Game, on_progress: Callable[[], None], *, shared: Solve | None = None
    ) -> None:
        self.game = game
        self._shared = shared
        self._on_progress = on_progress
        self._reports: dict[_PositionId, PositionReport] = {}
        self._failed: set[_PositionId] = set()
        self._preview: Stone | None = None
        self._solver: BackgroundProcess | None = None
        self._running: tuple[_Question, asyncio.Task[None]] | None = None
        self._estimates: dict[_PositionId, Estimate | None] = {}
        self._estimator: Solve | None = None
        self._estimating: asyncio.Task[None] | None = None
        self._is_hard = False
        """Whether the solver has left the winner open in some position of this game."""

    @property
    def busy(self) -> bool:
        return self._running is not None or self._estimating is not None

    @property
    def most_seconds(self) -> float:
        """The longest try for the board."""
        is_huge = len(self.game.start.stones) > _INSTANT_STONES
        return SHORT_SECONDS if self._shared and not is_huge else LONG_SECONDS

    def at(self, ply: int) -> PositionReport | None:
        return self._report(ply, None)

    def after(self, stone: Stone) -> PositionReport | None:
        """Return the report on what taking `stone` would leave."""
        return self._report(self.game.ply, stone)

    def estimate(self, stone: Stone | None = None) -> Estimate | None:
        """Return the estimate for the board, or what `stone` leaves, unless there is a proof."""
        if self._is_proved(stone):
            return None
        return self._estimates.get(self._key(self.game.ply, stone))

    def has_failed(self, ply: int) -> bool:
        return self._key(ply, None) in self._failed

    def follow(self, preview: Stone | None = None, estimator: Solve | None = None) -> None:
        """Start on what is wanted now. Call it when the game or the stone to preview changes.

        `estimator` is the process in which to ask the network. Without it, none is asked.
        """
        self._preview = preview
        self._estimator = estimator
        self._start_estimate()
        wanted = self._next_question()
        # A short try ends soon enough, and killing the solver would lose what it remembers.
        running = self._running[0] if self._running else None
        if running and running.seconds == LONG_SECONDS and running != wanted:
            self._stop()
        if wanted and not self._running:
            position = self._position(wanted.ply, wanted.key.stone)
            self._running = wanted, start_task(self._work(wanted, position))

    def switch_to(self, game: Game) -> None:
        """Forget the last game, but keep the solver's process if it is idle."""
        self._stop()
        self._stop_estimate()
        self.game = game
        self._reports.clear()
        self._failed.clear()
        self._estimates.clear()
        self._is_hard = False
        self.follow()

    def close(self) -> None:
        self._stop()
        self._stop_estimate()
        if self._solver:
            self._solver.close()

    def _stop(self) -> None:
        if self._running:
            _, task = self._running
            task.cancel()
        self._running = None

    def _key(self, ply: int, stone: Stone | None) -> _PositionId:
        return _PositionId(self.game.moves[ply - 1] if ply else None, stone)

    def _position(self, ply: int, stone: Stone | None) -> Position:
        position = self.game.position_at(ply)
        return position.play(stone) if stone else position

    def _report(self, ply: int, stone: Stone | None) -> PositionReport | None:
        key = self._key(ply, stone)
        tried = key in self._reports or key in self._failed
        if not tried and len(self.game.start.stones) <= _INSTANT_STONES:
            position = self._position(ply, stone)
            if not needs_search(position):
                report = None
                with log_exceptions():
                    report = report_on(position, LONG_SECONDS)
                self._keep(key, report)
        return self._reports.get(key)

    def _next_question(self) -> _Question | None:
        """Return the most urgent question that has no answer yet."""
        now = self.game.ply
        earliest = max(0, now - _PLIES_AROUND)
        latest = min(len(self.game.moves), now + _PLIES_AROUND)
        wanted = [
            (now, None, GLANCE_SECONDS),
            (now, None, SHORT_SECONDS),
            (now, self._preview, SHORT_SECONDS),
        ]
        wanted += [(ply, None, SHORT_SECONDS) for ply in range(latest, earliest - 1, -1)]
        wanted.append((now, None, self.most_seconds))
        for ply, stone, seconds in wanted:
            report = self._report(ply, stone)
            key = self._key(ply, stone)
            lacking = not report or (report.proved.value is None and report.seconds < seconds)
            if lacking and key not in self._failed:
                return _Question(key, ply, seconds)
        return None

    def _solve_for(self, question: _Question) -> Solve:
        from hackenbush.processes.background import BackgroundProcess

        if self._shared and question.seconds < LONG_SECONDS:
            return self._shared
        if self._solver is None:
            self._solver = BackgroundProcess()
        return self._solver.call

    async def _work(self, question: _Question, position: Position) -> None:
        solve = self._solve_for(question)
        report = None
        # A solver that is killed or runs out of memory is no fault in the code.
        with log_exceptions(), suppress(HackenbushError, MemoryError):
            report = await solve(report_on, position, question.seconds)
        self._keep(question.key, report)
        self._running = None
        self.follow(self._preview, self._estimator)
        if self._solver and self._is_hard and not self._running and not self._is_proved(None):
            # What it remembers is of little help, and may be hundreds of megabytes.
            self._solver.close()
            self._solver = None
        self._on_progress()

    def _keep(self, key: _PositionId, report: PositionReport | None) -> None:
        if report:
            self._reports[key] = report
        else:
            self._failed.add(key)
        if not (report and report.proved.outcome):
            self._is_hard = True

    # Estimates

    def _to_move(self, stone: Stone | None) -> Player:
        return self.game.to_move.opponent if stone else self.game.to_move

    def _is_proved(self, stone: Stone | None) -> bool:
        report = self._report(self.game.ply, stone)
        return report is not None and proved_winner(report.proved, self._to_move(stone)) is not None

    def _start_estimate(self) -> None:
        if self._estimating or not (self._estimator and self._is_hard):
            return
        for stone in (None, self._preview):
            key = self._key(self.game.ply, stone)
            if key not in self._estimates and not self._is_proved(stone):
                position = self._position(self.game.ply, stone)
                work = self._estimate(self._estimator, key, position, self._to_move(stone))
                self._estimating = start_task(work)
                return

    def _stop_estimate(self) -> None:
        if self._estimating:
            self._estimating.cancel()
        self._estimating = None

    async def _estimate(
        self, solve: Solve, key: _PositionId, position: Position, player: Player
    ) -> None:
        self._estimates[key] = await estimate(solve, position, player)
        self._estimating = None
        self._start_estimate()
        self._on_progress()
