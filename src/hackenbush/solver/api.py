"""The way to ask the solver. Every answer is exact: out of time, it raises rather than guess."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import inf
from typing import NamedTuple

from hackenbush.messages import excerpt
from hackenbush.rules import (
    GROUND,
    Player,
    Position,
    Stone,
    has_neutral,
    require_position,
    signs_of,
    walk_of,
)
from hackenbush.solver.ban import refuse_if_banned
from hackenbush.solver.edges import LETTERS, edges_of
from hackenbush.solver.graph_values import stalk_value
from hackenbush.solver.jungle import jungle_weight, sum_winners, wins_first
from hackenbush.solver.outcomes import (
    Outcome,
    mover_loses,
    outcome_of,
    outcome_when,
    side_of,
    unbeaten_values,
    wins_by_leaving,
)
from hackenbush.solver.parts import Parts
from hackenbush.solver.search_tables import recent_graphs
from hackenbush.solver.splitting import MountainFinder, piece_values, pieces_of
from hackenbush.solver.two_colors import bound
from hackenbush.solver.variants import (
    RULES,
    VARIANTS,
    RulesError,
    Variant,
    childish_values,
    misere_winners,
)
from hackenbush.solver.winning import winning_stones
from hackenbush.values import Value, arithmetic, games, number
from hackenbush.values.deadline import NEVER, Deadline, OutOfTimeError, defer_bounds
from hackenbush.values.value import split

# A jungle is infinitesimal, so any positive number bounds it.
_JUNGLE_BOUND = number(1, 10)
_MIN_SECONDS_FOR_BOUNDS = 0.1
_MAX_SECONDS_FOR_BOUNDS = 3.0
_MAX_BITS_FOR_MOVES = 400_000_000


class MoveResult(NamedTuple):
    """The value that a move leaves, and whether that wins for whoever makes it."""

    value: Value
    wins: bool


@dataclass(frozen=True)
class Assessment:
    """What was proved of a position. None is not proved; `bounds` are (at least, at most)."""

    value: Value | None
    outcome: Outcome | None
    bounds: tuple[Value, Value]


class TimedSolver:
    """Answers any number of questions within one time limit, which starts when it is made.

    `assess` and `values` return what was proved by then. Every other question raises
    `OutOfTimeError`. Without `seconds` there is no limit.
    """

    __slots__ = ("deadline",)

    def __init__(self, seconds: float | None = None) -> None:
        refuse_if_banned("TimedSolver")
        self.deadline = Deadline(seconds)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline.left())

    def share(self, fraction: float = 1.0, *, at_most: float = inf) -> "TimedSolver":
        """Return a solver with that fraction of the time left, and no more seconds than given."""
        return TimedSolver(min(self.deadline.left() * fraction, at_most))

    def variant(self, rules: str) -> Variant:
        """Return the solver for one of `VARIANTS`, with the time that is left."""
        return VARIANTS[rules](self.deadline)

    def value(self, position: Position) -> Value:
        return Value(*Parts(position, self.deadline).value())

    def outcome(self, position: Position) -> Outcome:
        parts = Parts(position, self.deadline)
        if not parts.others:
            return outcome_of(Value(*parts.value()))
        edges = edges_of(parts.unpaired(), self.deadline)
        white_wins = wins_first(edges, 1, self.deadline)
        black_wins = wins_first(edges, -1, self.deadline)
        return outcome_when(white_wins, black_wins)

    def weight(self, position: Position) -> Value:
        if not has_neutral(position) or not needs_search(position):
            return Value()
        edges = edges_of(position.stones, self.deadline)
        return Value(*jungle_weight(edges, self.deadline))

    def wins_moving_first(self, position: Position, player: Player) -> bool:
        side = side_of(player)
        parts = Parts(position, self.deadline)
        if not parts.others:
            return not mover_loses(parts.value(), side)
        edges = edges_of(parts.unpaired(), self.deadline)
        return wins_first(edges, side, self.deadline)

    def winning_move(self, position: Position, player: Player) -> Stone | None:
        """Return the first winning move found, which is always the same one."""
        return next(winning_stones(position, side_of(player), self.deadline), None)

    def winning_moves(self, position: Position, player: Player) -> tuple[Stone, ...]:
        """Return every winning move, in name order."""
        found = winning_stones(position, side_of(player), self.deadline)
        names = {stone.name for stone in found}
        return tuple([stone for stone in position.stones if stone.name in names])

    def move_values(self, position: Position, player: Player) -> dict[Stone, Value]:
        """Return each move, in name order, with the value that it leaves."""
        left = dict(Parts(position, self.deadline).moves(side_of(player)))
        stones = position.stones
        return {stones[index]: Value(*left[index]) for index in sorted(left)}

    def move_results(self, position: Position, player: Player) -> dict[Stone, MoveResult]:
        """Return `move_values` with whether each wins. It gives up at once if they are too long."""
        if move_values_are_too_long(position):
            raise OutOfTimeError("The solver ran out of time.")
        values = self.move_values(position, player)
        return {
            stone: MoveResult(value, wins_by_leaving(value, player))
            for stone, value in values.items()
        }

    def unbeaten(self, values: Iterable[Value], player: Player) -> list[Value]:
        """Return the different values that no other beats for `player`, in the order given."""
        return unbeaten_values(values, side_of(player), self.deadline)

    def values(self, positions: Sequence[Position]) -> list[Value | None]:
        """Return the value of each position, or None where there was no time for it.

        The easy ones are valued first, so that a hard one does not use up their time.
        """

        def difficulty(index: int) -> tuple[bool, int]:
            return needs_search(positions[index]), len(positions[index].stones)

        values: list[Value | None] = [None] * len(positions)
        with suppress(OutOfTimeError):
            for index in sorted(range(len(positions)), key=difficulty):
                values[index] = self.value(positions[index])
        return values

    def assess(self, position: Position) -> Assessment:
        """Return the value if there is time, else the winner if there is time, and bounds."""
        winner = None
        share_for_value = 1.0
        if self.seconds_left < inf and needs_search(position):
            with suppress(OutOfTimeError):
                winner = self.share(0.7).outcome(position)
            share_for_value = 0.85 if winner else 0.5
        with suppress(OutOfTimeError):
            value = self.share(share_for_value).value(position)
            return Assessment(value, outcome_of(value), (value, value))

        least, most = _bounds(position, self.share(at_most=_MAX_SECONDS_FOR_BOUNDS).deadline)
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
    """Return two numbers between which the value lies."""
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


def needs_search(position: Position) -> bool:
    """Whether a part has no formula: it is neither a two-colour tree nor wholly neutral."""
    return bool(Parts(position, NEVER, cancel=False).others)


def move_values_are_too_long(position: Position) -> bool:
    """Whether the values of all the moves would fill the memory. A row of n stones takes n bits."""
    count = len(position.stones)
    if count * count <= _MAX_BITS_FOR_MOVES:
        return False
    largest = max(map(len, walk_of(position).parts()))
    return count * largest > _MAX_BITS_FOR_MOVES


def ordinal_sum(stalk: Iterable[Stone], load: Value) -> Value:
    """Return the value of a row of stones, given from the foot up, that carries `load`."""
    row = "".join([LETTERS[sign] for sign in signs_of(stalk)])
    return Value(*NEVER.run(stalk_value(row, split(load))))


def forget() -> None:
    """Empty every cache, so that the next question is answered from nothing."""
    for cache in (recent_graphs, piece_values, sum_winners, arithmetic.orders, arithmetic.sums):
        cache.clear()
    for table in (childish_values, misere_winners, games.orders, games.sums):
        table.clear()


# The public functions. Each asks one question, with a time limit of its own.


@contextmanager
def _solver_for(
    function: str, position: Position, seconds: float | None, rules: str = "normal"
) -> Iterator[TimedSolver]:
    """Check a call in the name of a public function, start its clock, and give its error bounds."""
    refuse_if_banned(function)
    require_position(function, position)
    try:
        yield TimedSolver(seconds)
    except OutOfTimeError as error:
        if rules == "normal":
            defer_bounds(error, partial(_bounds_after, position, seconds))
        raise


def _bounds_after(position: Position, seconds: float | None) -> tuple[Fraction, Fraction]:
    """Find bounds in about a tenth of the `seconds` that were not enough for an answer."""
    tenth = inf if seconds is None else seconds / 10
    deadline = Deadline(min(max(tenth, _MIN_SECONDS_FOR_BOUNDS), _MAX_SECONDS_FOR_BOUNDS))
    least, most = _bounds(position, deadline)
    return least.number, most.number


def _under(rules: str, solver: TimedSolver) -> TimedSolver | Variant:
    if rules not in RULES:
        raise RulesError(
            "There are no rules called {rules}. Choose from: {names}.",
            rules=excerpt(repr(rules)),
            names=", ".join(RULES),
        )
    return solver if rules == "normal" else solver.variant(rules)


def evaluate(position: Position, *, seconds: float | None = None, rules: str = "normal") -> Value:
    """Return the exact value: positive is good for White. `OutOfTimeError` after `seconds`.

    `rules` is "normal" or "childish".
    """
    with _solver_for("evaluate", position, seconds, rules) as solver:
        return _under(rules, solver).value(position)


def outcome(position: Position, *, seconds: float | None = None, rules: str = "normal") -> Outcome:
    """Return who wins with best play. This can be far cheaper than the value.

    `rules` is "normal", "childish" or "misere".
    """
    with _solver_for("outcome", position, seconds, rules) as solver:
        return _under(rules, solver).outcome(position)


def atomic_weight(position: Position, *, seconds: float | None = None) -> Value:
    """Return the atomic weight of the value's infinitesimal, found without the whole value."""
    with _solver_for("atomic_weight", position, seconds) as solver:
        return solver.weight(position)


def move_values(
    position: Position, player: Player, *, seconds: float | None = None
) -> dict[Stone, Value]:
    """Return each move of `player`, in name order, with the value that it leaves."""
    with _solver_for("move_values", position, seconds) as solver:
        return solver.move_values(position, player)


def winning_moves(
    position: Position, player: Player, *, seconds: float | None = None, rules: str = "normal"
) -> tuple[Stone, ...]:
    """Return the moves with which `player` wins against any defence, in name order.

    `rules` is "normal", "childish" or "misere".
    """
    with _solver_for("winning_moves", position, seconds, rules) as solver:
        return _under(rules, solver).winning_moves(position, player)
