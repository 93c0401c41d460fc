"""Grading the moves of a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from hackenbush.analysis import Solve
from hackenbush.analysis.advice import best_move, is_better
from hackenbush.messages import HackenbushError
from hackenbush.rules import Game, Player, Position, Stone
from hackenbush.solver import OutOfTimeError, TimedSolver, wins_by_leaving
from hackenbush.values import Value

_SECONDS = 4.0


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
    value: Value | None = None
    """What the move left."""
    better: Stone | None = None
    better_value: Value | None = None


class GameReview:
    """The verdicts on a game's moves, which `run` works out one by one."""

    def __init__(self, game: Game, resigned: Player | None = None) -> None:
        self.game = game
        self.resigned = resigned
        self.verdicts: list[Verdict] = []
        self.error: HackenbushError | None = None
        """Why the solver stopped before the last move."""

    @property
    def is_complete(self) -> bool:
        return len(self.verdicts) == len(self.game.moves)

    @property
    def is_decided(self) -> bool:
        """Whether it is proved which move, if any, was the last to throw a win away."""
        last = self.verdicts[deciding_move(self.verdicts) or 0 :]
        return self.is_complete and all(verdict.grade is not Grade.UNPROVED for verdict in last)

    @property
    def proved_winner(self) -> Player | None:
        """Who wins with best play after the last move, if proved. They may have resigned."""
        if self.game.winner or not (self.verdicts and self.is_complete):
            return self.game.winner
        value = self.verdicts[-1].value
        mover = self.game.moves[-1].player
        if value is None:
            return None
        return mover if wins_by_leaving(value, mover) else mover.opponent

    async def run(self, solve: Solve, on_progress: Callable[[], None] = lambda: None) -> None:
        """Judge the moves that have no verdict yet."""
        while not (self.is_complete or self.error):
            ply = len(self.verdicts)
            move = self.game.moves[ply]
            position = self.game.position_at(ply)
            try:
                verdict = await solve(judge, position, move.player, move.stone, _SECONDS)
            except HackenbushError as error:
                self.error = error
            else:
                # Two screens may be running the same review.
                self.verdicts[ply : ply + 1] = [verdict]
            on_progress()

    def accuracy(self, player: Player) -> tuple[int, int]:
        """Count a player's best moves, and their moves that the solver has valued."""
        grades = []
        for move, verdict in zip(self.game.moves, self.verdicts, strict=False):
            if move.player is player and verdict.value is not None:
                grades.append(verdict.grade)
        return grades.count(Grade.BEST), len(grades)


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
        return Verdict(Grade.LOSING, value, best, results[best].value)
    better = {
        other: result for other, result in results.items() if is_better(result.value, value, player)
    }
    if better:
        best = best_move(better, player)
        return Verdict(Grade.INACCURATE, value, best, results[best].value)
    return Verdict(Grade.BEST, value)


def _judge_by_winner(
    position: Position, player: Player, stone: Stone, solver: TimedSolver
) -> Verdict:
    try:
        lost = solver.wins_moving_first(position.play(stone), player.opponent)
        better = solver.winning_move(position, player) if lost else None
    except OutOfTimeError:
        return Verdict(Grade.UNPROVED)
    return Verdict(Grade.LOSING, better=better) if better else Verdict(Grade.NOT_LOSING)


def deciding_move(verdicts: Sequence[Verdict]) -> int | None:
    """Return the index of the last move that threw a win away."""
    losing = [index for index, verdict in enumerate(verdicts) if verdict.grade is Grade.LOSING]
    return losing[-1] if losing else None
