"""What the solver offers. Given `seconds`, a function is exact or raises `OutOfTimeError`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from hackenbush.rules import GROUND, Player, Position, Stone, require_position, signs_of
from hackenbush.solver.bounds import bound
from hackenbush.solver.colon import stalk_value
from hackenbush.solver.edges import LETTERS, MountainFinder, edges_of
from hackenbush.solver.graph import recent_graphs
from hackenbush.solver.jungle import sum_winners, wins_first
from hackenbush.solver.outcomes import Outcome, mover_loses, outcome_of, outcome_when
from hackenbush.solver.parts import Parts
from hackenbush.solver.pieces import piece_values, pieces_of
from hackenbush.solver.winning import winning_stones
from hackenbush.values import OutOfTimeError, Value, arithmetic, number
from hackenbush.values.deadline import NEVER, Deadline
from hackenbush.values.value import split

# A jungle is infinitesimal, so any positive number bounds it.
_JUNGLE_BOUND = number(1, 10)
_MAX_SECONDS_FOR_BOUNDS = 3.0


def evaluate(position: Position, *, seconds: float | None = None) -> Value:
    """The exact value: positive is good for White. `OutOfTimeError` after `seconds`."""
    require_position("evaluate", position)
    return Value(*Parts(position, Deadline(seconds)).value())


def outcome(position: Position, *, seconds: float | None = None) -> Outcome:
    """Who wins with best play. This can be far cheaper than the value."""
    require_position("outcome", position)
    deadline = Deadline(seconds)
    parts = Parts(position, deadline)
    if not parts.others:
        return outcome_of(Value(*parts.value()))
    edges = edges_of(parts.unpaired(), deadline)
    return outcome_when(wins_first(edges, 1, deadline), wins_first(edges, -1, deadline))


def move_values(
    position: Position, player: Player, *, seconds: float | None = None
) -> dict[Stone, Value]:
    """Each move of `player`, in name order, with the value that it leaves."""
    require_position("move_values", position)
    left = dict(Parts(position, Deadline(seconds)).moves(_side(player)))
    stones = position.stones
    return {stones[index]: Value(*left[index]) for index in sorted(left)}


def winning_moves(
    position: Position, player: Player, *, seconds: float | None = None
) -> tuple[Stone, ...]:
    """The moves with which `player` wins against any defence, in name order."""
    require_position("winning_moves", position)
    names = {stone.name for stone in winning_stones(position, _side(player), Deadline(seconds))}
    return tuple([stone for stone in position.stones if stone.name in names])


def winning_move(
    position: Position, player: Player, *, seconds: float | None = None
) -> Stone | None:
    """The first winning move found, which is always the same one."""
    return next(winning_stones(position, _side(player), Deadline(seconds)), None)


def wins_moving_first(position: Position, player: Player, *, seconds: float | None = None) -> bool:
    """Whether `player`, moving first, wins with best play."""
    deadline, side = Deadline(seconds), _side(player)
    parts = Parts(position, deadline)
    if parts.others:
        return wins_first(edges_of(parts.unpaired(), deadline), side, deadline)
    return not mover_loses(parts.value(), side)


def needs_search(position: Position) -> bool:
    """Whether a part has no formula: it is neither a two-colour tree nor wholly neutral."""
    return bool(Parts(position, NEVER, cancel=False).others)


def ordinal_sum(stalk: Iterable[Stone], load: Value) -> Value:
    """The value of a row of stones, given from the foot up, that carries `load`."""
    row = "".join([LETTERS[sign] for sign in signs_of(stalk)])
    return Value(*NEVER.run(stalk_value(row, split(load))))


def forget() -> None:
    """Empty every cache, so that the next question is answered from nothing."""
    for cache in (recent_graphs, piece_values, sum_winners, arithmetic.orders, arithmetic.sums):
        cache.clear()


def _side(player: Player) -> int:
    return 1 if Player(player) is Player.WHITE else -1


@dataclass(frozen=True)
class Assessment:
    """What was proved of a position. None is not proved; `bounds` are (at least, at most)."""

    value: Value | None
    outcome: Outcome | None
    bounds: tuple[Value, Value]


def assess(position: Position, seconds: float | None) -> Assessment:
    """The value if there is time, else the winner if there is time, and bounds in any case."""
    deadline = Deadline(seconds)
    winner = None
    searching = seconds is not None and needs_search(position)
    if searching:
        with suppress(OutOfTimeError):
            winner = outcome(position, seconds=deadline.left() * 0.7)
    with suppress(OutOfTimeError):
        share = 0.85 if winner else 0.5 if searching else 1
        value = evaluate(position, seconds=deadline.left() * share)
        return Assessment(value, outcome_of(value), (value, value))

    least, most = _bounds(position, Deadline(min(deadline.left(), _MAX_SECONDS_FOR_BOUNDS)))
    if winner in (Outcome.WHITE, Outcome.SECOND):
        least = max(least, Value())
    if winner in (Outcome.BLACK, Outcome.SECOND):
        most = min(most, Value())
    if least == most:
        return Assessment(least, outcome_of(least), (least, most))
    if least > 0 or most < 0:
        winner = outcome_of(least)
    return Assessment(None, winner, (least, most))


def _bounds(position: Position, deadline: Deadline) -> tuple[Value, Value]:
    try:
        edges = edges_of(Parts(position, deadline).unpaired(), deadline)
        mountain, trunks = MountainFinder(edges, deadline).next_mountain(GROUND)
        pieces = pieces_of([edges[index] for index in sorted(mountain)], GROUND, deadline)
        least = bound(pieces, 1, deadline.share(0.5), searching=True)
        most = bound(pieces, -1, deadline, searching=True)
    except OutOfTimeError:
        # Nobody can make more moves than there are stones to take.
        signs = signs_of(position.stones)
        return number(signs.count(1) - len(signs)), number(len(signs) - signs.count(-1))
    room = _JUNGLE_BOUND if trunks else 0
    return Value(least) - room, Value(most) + room
