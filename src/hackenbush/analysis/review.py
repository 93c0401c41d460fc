"""Grading the moves of a game, and estimating where they cannot be graded."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from hackenbush.analysis import Solve
from hackenbush.analysis.advice import best_move, is_better
from hackenbush.analysis.estimates import GLANCE_SECONDS, Estimate, estimate
from hackenbush.messages import HackenbushError
from hackenbush.rules import Game, Player, Position, Stone
from hackenbush.solver import OutOfTimeError, TimedSolver
from hackenbush.values import Value

_SECONDS = 4.0
# Estimates waver from move to move, so a smaller loss of chance is not held against one.
_MIN_DOUBTFUL_LOSS = 0.15


class Grade(Enum):
    """How good a move was."""

    BEST = auto()
    """No other move leaves a better value."""
    INACCURATE = auto()
    """It gives up value, but does not change the winner."""
    LOSING = auto()
    """It turns a won game into a lost one."""
    NOT_LOSING = auto()
    """It does not change the winner, and there was no time to say more."""
    UNPROVED = auto()


@dataclass(frozen=True)
class Verdict:
    """A move's grade, and a better move if there was one."""

    grade: Grade
    wins: bool | None = None
    """Whether the mover wins with best play after it, if that is proved."""
    value: Value | None = None
    """What the move left."""
    better: Stone | None = None
    better_value: Value | None = None


class GameReview:
    """The verdicts on a game's moves, which `run` works out one by one.

    It begins with the last, since the end of a game is the easiest to prove. A move is known by
    the ply that it leads to, so the first is 1.
    """

    def __init__(
        self,
        game: Game,
        resigned: Player | None = None,
        *,
        timed_out: bool = False,
        may_estimate: bool = False,
    ) -> None:
        self.game = game
        self.resigned = resigned
        self.timed_out = timed_out
        """The side that is `resigned` lost on time."""
        self.verdicts: dict[int, Verdict] = {}
        self.error: HackenbushError | None = None
        """Why the solver stopped before it had judged every move."""
        self._may_estimate = may_estimate
        self._estimates: dict[int, Estimate | None] = {}

    @property
    def next_to_judge(self) -> int:
        """The last move without a verdict, or 0."""
        return len(self.game.moves) - len(self.verdicts)

    @property
    def is_complete(self) -> bool:
        return not self.next_to_judge

    @property
    def deciding_move(self) -> int | None:
        """The last move that is proved to have thrown a win away."""
        return max(self.losing_moves, default=None)

    @property
    def losing_moves(self) -> set[int]:
        return {ply for ply, verdict in self.verdicts.items() if verdict.grade is Grade.LOSING}

    @property
    def is_decided(self) -> bool:
        """Whether it is proved which move, if any, was the last to throw a win away."""
        last_moves = range(self.deciding_move or 1, len(self.game.moves) + 1)
        return all(map(self._is_graded, last_moves))

    @property
    def proved_winner(self) -> Player | None:
        """Who wins with best play after the last move, if proved. They may have resigned."""
        return self.game.winner or self.winner_at(len(self.game.moves))

    def winner_at(self, ply: int) -> Player | None:
        """Return who wins with best play after `ply` moves, if the verdicts prove it."""
        to_move = self.game.player_at(ply)
        last = self.verdicts.get(ply)
        if last and last.wins is not None:
            return to_move.opponent if last.wins else to_move
        if not self._is_graded(ply + 1):
            return None
        following = self.verdicts[ply + 1]
        could_win = following.wins or following.grade is Grade.LOSING
        return to_move if could_win else to_move.opponent

    def accuracy(self, player: Player) -> tuple[int, int]:
        """Count a player's best moves, and their moves that the solver has valued."""
        grades = []
        for ply, verdict in self.verdicts.items():
            if self.game.moves[ply - 1].player is player and verdict.value is not None:
                grades.append(verdict.grade)
        return grades.count(Grade.BEST), len(grades)

    def estimate_at(self, ply: int) -> Estimate | None:
        """Return the estimate after `ply` moves, unless the winner there is proved."""
        return None if self.winner_at(ply) else self._estimates.get(ply)

    @property
    def has_estimates(self) -> bool:
        return any(map(self.estimate_at, self._estimates))

    @property
    def doubtful_moves(self) -> dict[int, Stone]:
        """The ungraded moves that seem to give the lead away, each with one that looks better."""
        doubtful = {}
        for ply, move in enumerate(self.game.moves, 1):
            found = self._estimates.get(ply - 1)
            if self._is_graded(ply) or not found or found.moves[0] == move.stone:
                continue
            before = self._chance_at(ply - 1, move.player)
            after = self._chance_at(ply, move.player)
            if before > 0.5 > after and before - after >= _MIN_DOUBTFUL_LOSS:
                doubtful[ply] = found.moves[0]
        return doubtful

    @property
    def turning_point(self) -> int | None:
        """The deciding move or, for as long as none is proved, the last doubtful one."""
        return self.deciding_move or max(self.doubtful_moves, default=None)

    async def run(self, solve: Solve, on_progress: Callable[[], None] = lambda: None) -> None:
        """Judge the moves that have no verdict yet. Two screens may run one review at once."""
        while not (self.is_complete or self.error):
            ply = self.next_to_judge
            try:
                self.verdicts[ply] = await self._judge(ply, solve, on_progress)
            except HackenbushError as error:
                self.error = error
            on_progress()

    async def _judge(self, ply: int, solve: Solve, on_progress: Callable[[], None]) -> Verdict:
        """Judge a move. If that is going to take long, first estimate the game up to it."""
        move = self.game.moves[ply - 1]
        judge_within = partial(
            solve, judge, self.game.position_at(ply - 1), move.player, move.stone
        )
        if self._may_estimate and not self._estimates:
            glance: Verdict = await judge_within(GLANCE_SECONDS)
            if glance.value is not None:
                return glance
            self._estimates = await self._estimate_up_to(ply, solve)
            on_progress()
        verdict: Verdict = await judge_within(_SECONDS)
        return verdict

    async def _estimate_up_to(self, last: int, solve: Solve) -> dict[int, Estimate | None]:
        estimates: dict[int, Estimate | None] = {}
        for ply in range(last, -1, -1):
            if self.winner_at(ply):
                estimates[ply] = None
                continue
            position = self.game.position_at(ply)
            estimates[ply] = await estimate(solve, position, self.game.player_at(ply))
            if estimates[ply] is None:
                break  # The positions before it are larger still.
        return estimates

    def _is_graded(self, ply: int) -> bool:
        return ply in self.verdicts and self.verdicts[ply].grade is not Grade.UNPROVED

    def _chance_at(self, ply: int, player: Player) -> float:
        """Return a side's chance by proof or else by estimate, and even chances without either."""
        winner = self.winner_at(ply)
        if winner:
            return float(winner is player)
        found = self._estimates.get(ply)
        return found.chance_of(player) if found else 0.5


def judge(position: Position, player: Player, stone: Stone, seconds: float) -> Verdict:
    """Grade a move by the values of all the moves or, without time for those, by who wins."""
    solver = TimedSolver(seconds)
    try:
        results = solver.share(1 / 3).move_results(position, player)
    except OutOfTimeError:
        return _judge_by_winner(position, player, stone, solver)
    value, wins = results[stone]
    best = best_move(results, player)
    if results[best].wins and not wins:
        return Verdict(Grade.LOSING, wins, value, best, results[best].value)
    better = {
        other: result for other, result in results.items() if is_better(result.value, value, player)
    }
    if better:
        best = best_move(better, player)
        return Verdict(Grade.INACCURATE, wins, value, best, results[best].value)
    return Verdict(Grade.BEST, wins, value)


def _judge_by_winner(
    position: Position, player: Player, stone: Stone, solver: TimedSolver
) -> Verdict:
    wins = None
    try:
        wins = not solver.wins_moving_first(position.play(stone), player.opponent)
        better = None if wins else solver.winning_move(position, player)
    except OutOfTimeError:
        return Verdict(Grade.UNPROVED, wins)
    return Verdict(Grade.LOSING if better else Grade.NOT_LOSING, wins, better=better)
