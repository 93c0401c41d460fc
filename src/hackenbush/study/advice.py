"""What each move leads to, and which to recommend."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hackenbush.rules import Player, Position, Stone, walk_of
from hackenbush.solver import OutOfTimeError, move_values, winning_move
from hackenbush.study.words import is_better, wins_by_leaving
from hackenbush.values import Value

_MOST_BITS = 400_000_000


@dataclass(frozen=True)
class Advice:
    wins: bool | None
    """Whether the player wins with best play, or None if there was no time to prove it."""
    stone: Stone | None = None
    value: Value | None = None
    """What `stone` leaves, if known."""


class Result(NamedTuple):
    value: Value
    wins: bool


def best_move(values: Mapping[Stone, Value], player: Player) -> Stone:
    """A winning move if there is one, and one that no other move beats."""
    candidates = [stone for stone in values if wins_by_leaving(values[stone], player)]
    best, *others = candidates or values
    for stone in others:
        if is_better(values[stone], values[best], player):
            best = stone
    return best


def values_are_too_long(position: Position) -> bool:
    """A row of n stones has a value of n bits, and so has what each move in the position leaves."""
    largest = max(map(len, walk_of(position).parts()), default=0)
    return len(position.stones) * largest > _MOST_BITS


def values_in_time(position: Position, player: Player, seconds: float) -> dict[Stone, Value] | None:
    if values_are_too_long(position):
        return None
    try:
        return move_values(position, player, seconds=seconds)
    except OutOfTimeError:
        return None


def advise(position: Position, player: Player, seconds: float) -> Advice:
    """For a player who has a move. Without time for values, it still tries for a win."""
    if values := values_in_time(position, player, seconds / 2):
        stone = best_move(values, player)
        return Advice(wins_by_leaving(values[stone], player), stone, values[stone])
    try:
        found = winning_move(position, player, seconds=seconds / 2)
    except OutOfTimeError:
        return Advice(None)
    return Advice(found is not None, found)


def results_of_stones(position: Position, to_move: Player, seconds: float) -> dict[Stone, Result]:
    """What each stone leaves, and whether that wins for its taker. Empty if out of time."""
    results: dict[Stone, Result] = {}
    # A neutral stone goes to the player to move, who comes last.
    for player in (to_move.opponent, to_move):
        values = values_in_time(position, player, seconds / 2)
        if values is None:
            return {}
        results |= {s: Result(v, wins_by_leaving(v, player)) for s, v in values.items()}
    return results
