"""The questions that the solver answers."""

from dataclasses import dataclass

from hackenbush.rules import Color, Player, Position, Stone, has_neutral, shape_of, walk_of
from hackenbush.solver.outcomes import Outcome, outcome_of
from hackenbush.values import OutOfTimeError, Value, arithmetic, dyadic, number
from hackenbush.values.deadline import NEVER, Deadline
from hackenbush.values.form import NOTHING
from hackenbush.values.value import add, split


@dataclass(frozen=True)
class Assessment:
    """What is proved of a position. It is worth at least `bounds[0]` and at most `bounds[1]`."""

    value: Value | None
    outcome: Outcome | None
    bounds: tuple[Value, Value]


def ordinal_sum(color: Color, load: Value, deadline: Deadline = NEVER) -> Value:
    x, form = split(load)
    if color is Color.NEUTRAL:
        return Value(dyadic.ZERO, deadline.run(arithmetic.under_neutral(1, x, form)))
    return Value(dyadic.under(1 if color is Color.WHITE else -1, x), form)


def _value(position: Position, deadline: Deadline, memo: dict[Position, Value]) -> Value:
    walk = walk_of(position)
    if all(walk.bridge):
        loads: dict[int, Value] = {}
        for s in reversed(walk.order):
            v = ordinal_sum(position.stones[s].color, loads.pop(walk.top[s], Value()), deadline)
            loads[walk.foot[s]] = add(loads.get(walk.foot[s], Value()), v, deadline)
        return loads.get(0, Value())
    total = Value()
    for part in position.parts:
        deadline.check()
        if part not in memo:
            if shape_of(part) != "graphs":
                memo[part] = _value(part, deadline, memo)
            else:
                after = {s: _value(part.play(s), deadline, memo) for s in part.stones}
                sides = [[after[s] for s in part.moves(p)] for p in Player]
                x = Value()
                while True:
                    up = any(v >= x for v in sides[0])
                    down = any(v <= x for v in sides[1])
                    if up == down:
                        break
                    x = Value(dyadic.from_row(dyadic.to_row(split(x)[0]) + "01"[up]))
                n = split(x)[0]
                forms = [[split(v)[1] for v in side if split(v)[0] == n] for side in sides]
                memo[part] = Value(n, deadline.run(arithmetic.canonical(*forms)) if up else NOTHING)
        total = add(total, memo[part], deadline)
    return total


def evaluate(position: Position, *, seconds: float | None = None) -> Value:
    return _value(position, Deadline(seconds), {})


def outcome(position: Position, *, seconds: float | None = None) -> Outcome:
    return outcome_of(evaluate(position, seconds=seconds))


def move_values(
    position: Position, player: Player, *, seconds: float | None = None
) -> dict[Stone, Value]:
    deadline = Deadline(seconds)
    memo: dict[Position, Value] = {}
    return {s: _value(position.play(s), deadline, memo) for s in position.moves(player)}


def winning_moves(
    position: Position, player: Player, *, seconds: float | None = None
) -> tuple[Stone, ...]:
    values = move_values(position, player, seconds=seconds)
    return tuple(s for s, v in values.items() if (v >= 0 if player is Player.WHITE else v <= 0))


def winning_move(
    position: Position, player: Player, *, seconds: float | None = None
) -> Stone | None:
    return next(iter(winning_moves(position, player, seconds=seconds)), None)


def wins_moving_first(position: Position, player: Player, *, seconds: float | None = None) -> bool:
    return winning_move(position, player, seconds=seconds) is not None


def needs_search(position: Position) -> bool:
    return has_neutral(position) or shape_of(position) == "graphs"


def assess(position: Position, seconds: float | None) -> Assessment:
    try:
        value = evaluate(position, seconds=seconds)
    except OutOfTimeError:
        stones = len(position.stones)
        return Assessment(None, None, (number(-stones), number(stones)))
    return Assessment(value, outcome_of(value), (value, value))
