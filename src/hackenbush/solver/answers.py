"""The questions that the solver answers. Given `seconds`, each is exact in time or raises."""

from hackenbush.rules import Color, Player, Position, Stone
from hackenbush.solver.colon import stalk_value
from hackenbush.solver.edges import LETTERS
from hackenbush.solver.garden import forget_sums
from hackenbush.solver.graph import forget_graphs
from hackenbush.solver.memory import forget_pieces
from hackenbush.solver.outcomes import Outcome, mover_loses, outcome_of, outcome_when
from hackenbush.solver.parts import Parts
from hackenbush.solver.winning import position_wins, winning_stones
from hackenbush.values import Value, arithmetic
from hackenbush.values.deadline import NEVER, Deadline
from hackenbush.values.value import split


def evaluate(position: Position, *, seconds: float | None = None) -> Value:
    """The exact value: positive is good for White. `OutOfTimeError` after `seconds`."""
    return Value(*Parts(position, Deadline(seconds)).value())


def outcome(position: Position, *, seconds: float | None = None) -> Outcome:
    """Who wins with best play. This can be far cheaper than the value."""
    deadline = Deadline(seconds)
    parts = Parts(position, deadline)
    if not parts.others:
        return outcome_of(Value(*parts.value()))
    return outcome_when(position_wins(position, 1, deadline), position_wins(position, -1, deadline))


def move_values(
    position: Position, player: Player, *, seconds: float | None = None
) -> dict[Stone, Value]:
    """Each move of `player`, in name order, with the value that it leaves."""
    left = dict(Parts(position, Deadline(seconds)).moves(_side(player)))
    stones = position.stones
    return {stones[index]: Value(*left[index]) for index in sorted(left)}


def winning_moves(
    position: Position, player: Player, *, seconds: float | None = None
) -> tuple[Stone, ...]:
    """The moves with which `player` wins against any defence, in name order."""
    names = {stone.name for stone in winning_stones(position, _side(player), Deadline(seconds))}
    return tuple([stone for stone in position.stones if stone.name in names])


def winning_move(
    position: Position, player: Player, *, seconds: float | None = None
) -> Stone | None:
    """The first winning move found, which is always the same one."""
    return next(winning_stones(position, _side(player), Deadline(seconds)), None)


def wins_moving_first(position: Position, player: Player, *, seconds: float | None = None) -> bool:
    deadline, side = Deadline(seconds), _side(player)
    parts = Parts(position, deadline)
    if parts.others:
        return position_wins(position, side, deadline)
    return not mover_loses(parts.value(), side)


def needs_search(position: Position) -> bool:
    """False when every part is a two-colour tree or wholly neutral, and so valued in one pass."""
    return bool(Parts(position, NEVER).others)


def ordinal_sum(color: Color, load: Value) -> Value:
    """The value of one stone that carries `load`."""
    sign = 1 if color is Color.WHITE else -1 if color is Color.BLACK else 0
    return Value(*NEVER.run(stalk_value(LETTERS[sign], split(load))))


def forget() -> None:
    """Empty every cache, so that the next question is answered from nothing."""
    for empty in (forget_graphs, forget_pieces, forget_sums, arithmetic.forget):
        empty()


def _side(player: Player) -> int:
    return 1 if Player(player) is Player.WHITE else -1
