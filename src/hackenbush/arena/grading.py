"""Playing a game, and finding the moves that threw a win away. Only what is proved counts."""

from collections.abc import Mapping
from time import monotonic
from typing import NamedTuple

from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import MoveReply, StrategyRunner, play_to_end
from hackenbush.rules import Game, Player, Position, Stone
from hackenbush.solver import OutOfTimeError, needs_search, wins_moving_first

# The solver's time for all the positions of one game that no formula covers.
_SEARCH_SECONDS = 2.0


class Mistake(NamedTuple):
    """A move that lost a won position: `player` took `stone`, in a game with this seed."""

    position: Position
    player: Player
    stone: Stone
    seed: int
    comment: str = ""

    @property
    def size(self) -> int:
        return len(self.position.stones)


class MoveGrades(NamedTuple):
    """The solver's verdict on the moves of one game."""

    won: list[int]
    """The plies at which the player to move was winning."""
    thrown: list[int]
    """Those of them after which they were not."""
    unproved: int
    """The number of plies, from the start, that were too hard to grade."""


class Grader:
    """Grades a game as it is played. Call `observe` at its start and after every move."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._wins: list[bool] = []
        self._deferred = 0

    def observe(self) -> None:
        """Solve the current position if a formula does, and otherwise leave it for `finish`."""
        game = self._game
        if not self._wins and needs_search(game.position):
            self._deferred += 1
        elif self._wins and not self._wins[-1]:
            self._wins.append(True)  # Every move from a lost position leaves a won one.
        else:
            self._wins.append(wins_moving_first(game.position, game.to_move))

    def finish(self) -> MoveGrades:
        """Search the positions that were left, the latest and easiest first, while time lasts."""
        game, wins, ply = self._game, self._wins[::-1], self._deferred
        deadline = monotonic() + _SEARCH_SECONDS
        while ply:
            if wins and not wins[-1]:
                wins.append(True)  # The move that was played proves it.
            elif (left := deadline - monotonic()) <= 0:
                break
            else:
                position, player = game.position_at(ply - 1), game.player_at(ply - 1)
                try:
                    wins.append(wins_moving_first(position, player, seconds=left))
                except OutOfTimeError:
                    break
            ply -= 1
        wins.reverse()
        won = [at for at in range(ply, game.ply) if wins[at - ply]]
        return MoveGrades(won, [at for at in won if wins[at + 1 - ply]], min(ply, game.ply))


class PlayedGame(NamedTuple):
    """A game between two bots that has ended, with the time and the grade of each move."""

    game: Game
    seed: int
    winner: Player
    faults: list[StrategyError]
    """The first of them lost the game."""
    seconds: list[float]
    grades: MoveGrades

    def plies_of(self, player: Player) -> range:
        return range(player is not self.game.first, self.game.ply, 2)

    def mistake_at(self, ply: int) -> Mistake:
        return mistake_at(self.game, ply, self.seed)


def mistake_at(game: Game, ply: int, seed: int) -> Mistake:
    move = game.moves[ply]
    return Mistake(game.position_at(ply), move.player, move.stone, seed)


def play_and_grade(game: Game, runners: Mapping[Player, StrategyRunner], seed: int) -> PlayedGame:
    grader, seconds = Grader(game), []

    def on_move(reply: MoveReply) -> None:
        seconds.append(reply.seconds)
        grader.observe()

    grader.observe()
    faults = play_to_end(game, runners, seed, on_move)
    loser = faults[0].player if faults else game.to_move
    assert loser
    return PlayedGame(game, seed, loser.opponent, faults, seconds, grader.finish())
