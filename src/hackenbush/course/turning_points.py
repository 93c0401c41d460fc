"""Finding where a lost game could last have been won, and keeping that in the player's record."""

from contextlib import suppress

from hackenbush.analysis import Solve
from hackenbush.course.misses import TurningPoint
from hackenbush.course.progress import Progress
from hackenbush.messages import HackenbushError
from hackenbush.positions.notation.writer import ASCII_GLYPHS, GLYPHS, to_line
from hackenbush.rules import HUMAN, Game, Player, Position, Stone, fresh_names
from hackenbush.solver import OutOfTimeError, TimedSolver

MAX_STONES = 400
"""A larger position would make too long a line in the record."""

# For each position, as in a review.
_SECONDS = 4.0
# JSON would spell each glyph in six bytes.
_TO_ASCII = str.maketrans({GLYPHS[color]: letter for color, letter in ASCII_GLYPHS.items()})


async def keep_turning_point(game: Game, loser: Player, progress: Progress, solve: Solve) -> None:
    """Add a lost game's turning point to the loser's misses, if one can be proved."""
    # The review says so if the solver has failed.
    with suppress(HackenbushError):
        point = await solve(find_turning_point, game, loser)
        if point:
            progress.miss_turning_point(point)


def find_turning_point(game: Game, loser: Player) -> TurningPoint | None:
    """Return the last position that a person had a win in, and then spoiled or resigned.

    Unlike a review it values no move, so it is usually done before the last stones have fallen.
    """
    with suppress(OutOfTimeError):
        for ply in range(game.ply, -1, -1):
            position = game.position_at(ply)
            if len(position.stones) > MAX_STONES:
                break
            solver = TimedSolver(_SECONDS)
            if game.player_at(ply) is loser:
                win = solver.winning_move(position, loser)
                if win:
                    return _turning_point(game, ply, win)
            elif ply == game.ply and not solver.wins_moving_first(position, loser.opponent):
                break  # They resigned after a winning move, so there is no better one to find.
    return None


def _turning_point(game: Game, ply: int, win: Stone) -> TurningPoint | None:
    """Judge every move after `ply`, where `win` wins and the game's own move is proved to lose."""
    position = game.position_at(ply)
    player = game.player_at(ply)
    move = game.moves[ply] if ply < game.ply else None
    if move and move.by != HUMAN:
        return None
    played = [move.stone] if move else []
    winning = [win]
    unproved = []
    solver = TimedSolver(_SECONDS)
    for stone in position.moves(player):
        if stone == win or stone in played:
            continue
        try:
            if not solver.share(1 / 4).wins_moving_first(position.play(stone), player.opponent):
                winning.append(stone)
        except OutOfTimeError:
            unproved.append(stone)
    if len(winning) + len(unproved) == len(position.moves(player)):
        return None  # They resigned where no move is known to be wrong.
    return _spell(position, player, winning, unproved, played)


def _spell(position: Position, player: Player, *moves: list[Stone]) -> TurningPoint:
    """Spell a position, and each list of its moves by the names that the text gives them."""
    fresh = fresh_names(position)
    names = [" ".join(fresh[stone].name for stone in fresh if stone in some) for some in moves]
    return TurningPoint(to_line(position).translate(_TO_ASCII), player.value, *names)
