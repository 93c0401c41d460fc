"""Searching for the smallest position that a strategy gets wrong."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from time import monotonic
from typing import NamedTuple

from hackenbush.arena.grading import Mistake
from hackenbush.arena.spec import in_written_order
from hackenbush.plugins.catalog import can_play
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import StrategyRunner
from hackenbush.rules import GROUND, Color, Edge, Player, Position, assemble, fresh_names, renamed
from hackenbush.rules.position import without
from hackenbush.solver import OutOfTimeError, winning_moves

# The largest sizes at which there are a few thousand positions at most.
_MAX_STONES = {"rows": 6, "trees": 5, "graphs": 4, "neutral": 3}
_SOLVER_SECONDS = 0.5
_MAX_FAULTS = 3
_MAX_STONES_FOR_PAIRS = 24

_Edges = tuple[Edge, ...]


class Counterexample(NamedTuple):
    """The result of a search: the smallest mistake that was found, if any."""

    mistake: Mistake | None
    """Its stones have the names that they get when its position is read from text."""
    clean_up_to: int
    """The strategy got every position of so many stones right, and all smaller ones."""


class _OutOfBudgetError(Exception):
    """A stage of the search has used up its moves or its time, or has met too many faults."""


class CounterexampleSearch:
    """A search for one bot's smallest mistake, in two stages.

    Each stage asks for at most `max_moves` moves, so that a seed repeats the result. `seconds`
    cuts a stage short only for a strategy that is slow.
    """

    def __init__(self, runner: StrategyRunner, seed: int, max_moves: int, seconds: float) -> None:
        self._runner = runner
        self._seed = seed
        self._max_moves, self._seconds = max_moves, seconds
        self._moves_left, self._deadline, self._faults = 0, 0.0, 0

    def run(self, kind: str, known: Sequence[Mistake]) -> Counterexample:
        """Try small positions in order of size. If all go well, shrink the `known` mistakes."""
        largest = min([_MAX_STONES[kind], *(mistake.size for mistake in known)])
        clean = 0
        self._begin_stage()
        with suppress(_OutOfBudgetError):
            for stones in range(1, largest + 1):
                faults = self._faults
                for player in Player:
                    for position in small_positions(kind, stones):
                        if mistake := self._test(position, player, self._seed):
                            return Counterexample(mistake, clean)
                if faults == self._faults and clean == stones - 1:
                    clean = stones
        self._begin_stage()
        shrunk = [self._shrink(with_fresh_names(mistake)) for mistake in known]
        best = min(shrunk, key=lambda mistake: mistake.size, default=None)
        # A strategy that uses chance may fail under one seed where it passed under another.
        return Counterexample(best, min(clean, best.size - 1) if best else clean)

    def _shrink(self, mistake: Mistake) -> Mistake:
        """Remove stones for as long as the strategy still goes wrong."""
        player, seed = mistake.player, mistake.seed
        with suppress(_OutOfBudgetError):
            while True:
                tests = (self._test(p, player, seed) for p in _smaller(mistake.position))
                if not (smaller := next(filter(None, tests), None)):
                    break
                mistake = smaller
        return mistake

    def _begin_stage(self) -> None:
        self._moves_left, self._deadline = self._max_moves, monotonic() + self._seconds

    def _test(self, position: Position, player: Player, seed: int) -> Mistake | None:
        if not self._moves_left or self._faults >= _MAX_FAULTS or monotonic() > self._deadline:
            raise _OutOfBudgetError
        try:
            wins = winning_moves(position, player, seconds=_SOLVER_SECONDS)
            if len(wins) in (0, len(position.moves(player))):
                return None
            if not can_play(self._runner.load().plays, position):
                return None
            self._moves_left -= 1
            reply = self._runner.choose_first(position, player, seed)
        except OutOfTimeError:
            return None
        except StrategyError:
            self._faults += 1
            return None
        if reply.stone in wins:
            return None
        return Mistake(position, player, reply.stone, seed, reply.comment)


def with_fresh_names(mistake: Mistake) -> Mistake:
    position = mistake.position
    return mistake._replace(position=renamed(position), stone=fresh_names(position)[mistake.stone])


def _smaller(position: Position) -> Iterator[Position]:
    """Yield the position less one part or stone, then less two stones, which may cancel out."""
    parts = [frozenset(stone.name for stone in part.stones) for part in position.parts]
    falls = (frozenset(stone.name for stone in position.falls(s)) for s in position.stones)
    tried: set[frozenset[str]] = set()
    for gone in chain(sorted(parts, key=len, reverse=True), falls):
        if gone not in tried:
            tried.add(gone)
            yield renamed(without(position, gone))
    if len(position.stones) > _MAX_STONES_FOR_PAIRS:
        return
    for one, other in combinations(position.stones, 2):
        # One after the other, since two stones of a cycle bring down what neither would alone.
        if other in (left := position.play(one)).stones:
            yield renamed(left.play(other))


def small_positions(kind: str, stones: int) -> Iterator[Position]:
    """Yield every position of that size, in each order of its parts, since names break ties."""
    for parts in _sequences(kind, stones):
        edges: list[Edge] = []
        for part in parts:
            shift = len(edges)
            edges += [(a and a + shift, b and b + shift, color) for a, b, color in part]
        yield in_written_order(assemble(edges))


def _sequences(kind: str, stones: int) -> Iterator[tuple[_Edges, ...]]:
    if not stones:
        yield ()
    for size in range(1, stones + 1):
        for part in _parts(kind, size):
            for rest in _sequences(kind, stones - size):
                yield part, *rest


@cache
def _parts(kind: str, stones: int) -> list[_Edges]:
    """List the distinct parts of that size, by adding a stone to each smaller one in every way."""
    colors = list(Color) if kind == "neutral" else [Color.WHITE, Color.BLACK]
    found: dict[str, _Edges] = {}
    for smaller in _parts(kind, stones - 1) if stones > 1 else [()]:
        top = max((head for _, head, _ in smaller), default=GROUND)
        joints = range(top + 1)
        places = [(foot, top + 1) for foot in ([top] if kind == "rows" else joints)]
        if kind in ("graphs", "neutral"):
            places += combinations_with_replacement(joints, 2)
        for foot, head in places:
            for color in colors:
                part = (*smaller, (foot, head, color))
                if len((position := assemble(part)).parts) == 1:
                    found.setdefault(position.key, part)
    return list(found.values())
