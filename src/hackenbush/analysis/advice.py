"""Hints: what each move leads to, and which to recommend."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hackenbush.rules import Player, Position, Stone
from hackenbush.solver import MoveResult, OutOfTimeError, TimedSolver
from hackenbush.values import Value


@dataclass(frozen=True)
class Advice:
    """A hint: the move to make, as far as there was time to find one."""

    wins: bool | None
    """Whether the player wins with best play, or None if there was no time to prove it."""
    stone: Stone | None = None
    """If `wins` is None, it is only the likeliest move that is not proved to lose."""
    value: Value | None = None
    """What `stone` leaves, if known."""


def advise(
    position: Position, player: Player, seconds: float, likely: Sequence[Stone] = ()
) -> Advice:
    """Find the best move for a player who has one. Without time for values, look for a win.

    `likely` has all the player's moves in the order of an estimate, if there is one.
    """
    solver = TimedSolver(seconds)
    with suppress(OutOfTimeError):
        results = solver.share(0.5).move_results(position, player)
        if results:
            stone = best_move(results, player)
            return Advice(results[stone].wins, stone, results[stone].value)
    with suppress(OutOfTimeError):
        found = solver.share(0.5 if likely else 1).winning_move(position, player)
        return Advice(found is not None, found)
    return _try_in_order(position, player, likely, solver) if likely else Advice(None)


def _try_in_order(
    position: Position, player: Player, moves: Sequence[Stone], solver: TimedSolver
) -> Advice:
    """Advise the first of `moves` that is not proved to lose."""
    for stone in moves:
        try:
            if not solver.wins_moving_first(position.play(stone), player.opponent):
                return Advice(True, stone)
        except OutOfTimeError:
            return Advice(None, stone)
    return Advice(False)


def best_move(results: Mapping[Stone, MoveResult], player: Player) -> Stone:
    """Return a move that no other beats, and a winning one if there is one."""
    winning = [stone for stone, result in results.items() if result.wins]
    best, *others = winning or results
    for stone in others:
        if is_better(results[stone].value, results[best].value, player):
            best = stone
    return best


def is_better(value: Value, than: Value, player: Player) -> bool:
    return value > than if player is Player.WHITE else value < than
