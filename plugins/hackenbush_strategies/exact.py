"""`exact`: ask the solver, and ask for less when the full answer takes too long."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from hackenbush import (
    Choice,
    Outcome,
    OutOfTimeError,
    Player,
    Stone,
    Strategy,
    Turn,
    Value,
    hookimpl,
    move_values,
    outcome,
    winning_moves,
)

SLIP = "I did not think this time, and moved at random."
BEST_WIN = "This wins, and no move keeps a better value."
PROVED_WIN = "I proved that this wins."
TRAP = "I am lost, but only {good} of your {replies} replies will win."
LOST = "I am lost, so I give up as little as I can."
GUESS = "I could not prove a win in time, so this is a guess."
SLIP_CHANCE = "The chance, from 0 to 1, that a move is random instead."

GROUND = 0  # The joint that `Stone.ends` gives for the ground.
MAX_STONES_FOR_TRAPS = 120  # A trap costs a question to the solver for each move.
MAX_STONES_FOR_VALUES = 50_000  # Each value in a long row is as long as the row.


class Exact(Strategy):
    """Never loses a won game, and sets traps when it is lost."""

    name = "exact"

    @dataclass(frozen=True)
    class Options:
        slip: float = field(default=0.0, metadata={"description": SLIP_CHANCE})

        def __post_init__(self) -> None:
            if not 0 <= self.slip <= 1:
                raise ValueError(f"slip is a chance, from 0 to 1, not {self.slip}")

    def choose(self, turn: Turn) -> Choice:
        if turn.rng.random() < self.options.slip:
            return Choice(turn.rng.choice(turn.moves), comment=SLIP)
        # The solver keeps its work between questions, so the first attempt is never wasted.
        return with_values(turn) or by_winner(turn)


def with_values(turn: Turn) -> Choice | None:
    """Choose by the values of all the moves, if a small share of the time is enough for them."""
    if len(turn.position.stones) <= MAX_STONES_FOR_VALUES:
        with suppress(OutOfTimeError):
            values = move_values(turn.position, turn.player, seconds=time_for(turn, 0.15))
            return by_value(turn, values)
    return None


def by_value(turn: Turn, values: dict[Stone, Value]) -> Choice:
    """Choose when the value of every move is known."""
    # With neutral stones two values may not compare. Then `max` gives one that none is above,
    # but not always a winning one, so the winning moves are picked out first.
    zero = Value()
    if turn.player is Player.WHITE:
        best = max
        wins = [stone for stone, value in values.items() if value >= zero]
    else:
        best = min
        wins = [stone for stone, value in values.items() if value <= zero]
    if wins:
        return Choice(best(wins, key=values.__getitem__), comment=BEST_WIN)
    stones, comment = best_traps(turn, turn.moves)
    return Choice(best(stones, key=values.__getitem__), comment=comment)


def by_winner(turn: Turn) -> Choice:
    """Choose when there was no time for values, by asking only which moves win."""
    moves = farthest_first(turn)
    try:
        wins = set(winning_moves(turn.position, turn.player, seconds=time_for(turn, 0.7)))
    except OutOfTimeError:
        return one_at_a_time(turn, moves)
    if wins:
        return Choice(next(stone for stone in moves if stone in wins), comment=PROVED_WIN)
    stones, comment = best_traps(turn, moves)
    return Choice(stones[0], comment=comment)


def one_at_a_time(turn: Turn, moves: list[Stone]) -> Choice:
    """Look for one winning move. Give each move a moment, then each twice as long, and so on."""
    winning = (Outcome(turn.player.value), Outcome.SECOND)
    unproved = dict.fromkeys(moves)
    seconds = time_for(turn, 0.01)
    spare = time_for(turn, 0.1)
    while unproved:
        for stone in list(unproved):
            left = time_for(turn, 1) - spare
            if left <= 0:
                return Choice(next(iter(unproved)), comment=GUESS)
            with suppress(OutOfTimeError):
                if outcome(turn.position.play(stone), seconds=min(seconds, left)) in winning:
                    return Choice(stone, comment=PROVED_WIN)
                del unproved[stone]
        seconds *= 2
    return Choice(moves[0], comment=LOST)


def best_traps(turn: Turn, moves: Sequence[Stone]) -> tuple[Sequence[Stone], str]:
    """Return the moves that leave the smallest share of winning replies, and a comment."""
    opponent = turn.player.opponent
    traps = defaultdict(list)
    if len(turn.position.stones) <= MAX_STONES_FOR_TRAPS:
        with suppress(OutOfTimeError):
            for stone in moves:
                after = turn.position.play(stone)
                good = len(winning_moves(after, opponent, seconds=time_for(turn, 0.5)))
                traps[good, len(after.moves(opponent))].append(stone)
    good, replies = min(traps, key=lambda counts: Fraction(*counts), default=(1, 1))
    if good == replies:
        return moves, LOST
    return traps[good, replies], TRAP.format(good=good, replies=replies)


def farthest_first(turn: Turn) -> list[Stone]:
    """Sort the moves by promise: a stone far from the ground is the likeliest to be lost."""
    neighbours = defaultdict(list)
    for stone in turn.position.stones:
        one, other = stone.ends
        neighbours[one].append(other)
        neighbours[other].append(one)
    height = {GROUND: 0}
    reached = [GROUND]
    for joint in reached:
        for beyond in neighbours[joint]:
            if beyond not in height:
                height[beyond] = height[joint] + 1
                reached.append(beyond)
    return sorted(turn.moves, key=lambda stone: -height[stone.ends[0]] - height[stone.ends[1]])


def time_for(turn: Turn, share: float) -> float:
    """Return a share of the time left, less what it may take to stop the solver and answer."""
    reserve = 0.005 + len(turn.position.stones) / 200_000
    return max(0.0, turn.time_left() - reserve) * share


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Exact]
