"""What each move leads to, and which to recommend."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hackenbush.analysis.words import is_better, wins_by_leaving
from hackenbush.rules import Player, Position, Stone, walk_of
from hackenbush.solver import OutOfTimeError, move_values, winning_move
from hackenbush.values import Value

_MAX_BITS = 400_000_000


@dataclass(frozen=True)
class Advice:
    """A hint: the move to make, as far as there was time to find one."""

    wins: bool | None
    """Whether the player wins with best play, or None if there was no time to prove it."""
    stone: Stone | None = None
    value: Value | None = None
    """What `stone` leaves, if known."""


class StoneResult(NamedTuple):
    """The value that a stone leaves, and whether that wins for whoever takes it."""

    value: Value
    wins: bool


def best_move(values: Mapping[Stone, Value], player: Player) -> Stone:
    """Return a move that no other beats, and a winning one if there is one."""
    candidates = [stone for stone in values if wins_by_leaving(values[stone], player)]
    best, *others = candidates or values
    for stone in others:
        if is_better(values[stone], values[best], player):
            best = stone
    return best


def values_are_too_long(position: Position) -> bool:
    """Whether every move's value would not fit in memory. A row of n stones takes n bits."""
    largest = max(map(len, walk_of(position).parts()), default=0)
    return len(position.stones) * largest > _MAX_BITS


def values_in_time(position: Position, player: Player, seconds: float) -> dict[Stone, Value] | None:
    if values_are_too_long(position):
        return None
    try:
        return move_values(position, player, seconds=seconds)
    except OutOfTimeError:
        return None


def advise(position: Position, player: Player, seconds: float) -> Advice:
    """Find the best move for a player who has one. Without time for values, look for a win."""
    if values := values_in_time(position, player, seconds / 2):
        stone = best_move(values, player)
        return Advice(wins_by_leaving(values[stone], player), stone, values[stone])
    try:
        found = winning_move(position, player, seconds=seconds / 2)
    except OutOfTimeError:
        return Advice(None)
    return Advice(found is not None, found)


def results_of_stones(
    position: Position, to_move: Player, seconds: float
) -> dict[Stone, StoneResult]:
    """Return what each stone leaves, or nothing if the time runs out."""
    results: dict[Stone, StoneResult] = {}
    # A neutral stone goes to the player to move, who comes last.
    for player in (to_move.opponent, to_move):
        values = values_in_time(position, player, seconds / 2)
        if values is None:
            return {}
        results |= {s: StoneResult(v, wins_by_leaving(v, player)) for s, v in values.items()}
    return results
