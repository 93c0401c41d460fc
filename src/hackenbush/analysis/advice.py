"""Hints: what each move leads to, and which to recommend."""

from collections.abc import Mapping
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
    value: Value | None = None
    """What `stone` leaves, if known."""


def advise(position: Position, player: Player, seconds: float) -> Advice:
    """Find the best move for a player who has one. Without time for values, look for a win."""
    solver = TimedSolver(seconds)
    with suppress(OutOfTimeError):
        results = solver.share(0.5).move_results(position, player)
        if results:
            stone = best_move(results, player)
            return Advice(results[stone].wins, stone, results[stone].value)
    try:
        found = solver.winning_move(position, player)
    except OutOfTimeError:
        return Advice(None)
    return Advice(found is not None, found)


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
