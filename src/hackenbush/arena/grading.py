"""Which moves threw a won game away. Only what the solver proves is counted."""

from time import monotonic
from typing import NamedTuple

from hackenbush.rules import Game, Player, Position, Stone
from hackenbush.solver import OutOfTimeError, needs_search, wins_moving_first

# For all the positions of one game that no formula covers.
_SEARCH_SECONDS = 2.0


class Throw(NamedTuple):
    """`player` could have won `position`, and lost it by taking `stone`."""

    position: Position
    player: Player
    stone: Stone
    seed: int


class Grade(NamedTuple):
    won: list[int]
    """The plies at which the player to move was winning."""
    thrown: list[int]
    """Those of them after which they were not."""
    unproved: int
    """So many plies from the start were beyond the solver."""


class Grader:
    """Follows one game. Show it every position, the first and the last included."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._wins: list[bool] = []
        self._deferred = 0

    def look(self) -> None:
        game = self._game
        if not self._wins and needs_search(game.position):
            self._deferred += 1
        elif self._wins and not self._wins[-1]:
            self._wins.append(True)  # Every move from a lost position leaves a won one.
        else:
            self._wins.append(wins_moving_first(game.position, game.to_move))

    def finish(self) -> Grade:
        """Search backwards, from the easy end, until the time runs out."""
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
        return Grade(won, [at for at in won if wins[at + 1 - ply]], min(ply, game.ply))


def throw_at(game: Game, ply: int, seed: int) -> Throw:
    move = game.moves[ply]
    return Throw(game.position_at(ply), move.player, move.stone, seed)
