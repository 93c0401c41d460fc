"""Random positions that a chosen player can win, though only with care.

A fair position favours whoever starts if it is neutral, and else whoever does not. Where that is
the wrong player, one move is made in a fair position that is a stone larger.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import cycle
from math import ceil

from hackenbush.positions.fair import fair_position
from hackenbush.positions.grids import GRID_KINDS, balanced_grid
from hackenbush.positions.seeded import GeneratorError, StableRandom, random_position, rng_for
from hackenbush.rules import Player, Position, Stone, has_neutral, shape_of
from hackenbush.rules.position import labelled_sum
from hackenbush.solver import TimedSolver, evaluate, move_values, winning_moves

_CLOSE = Fraction(1, 4)
_MIN_FAIR = 9  # Smaller fair positions are too few to choose among.
_MAX_STONES_TO_SOLVE = 60
_MAX_NEUTRAL_TO_SOLVE = 17
_MAX_GRID_TO_SOLVE = 24


def winnable_position(kind: str, stones: int, seed: int, player: Player, first: Player) -> Position:
    """A close position of exactly `stones` stones that `player` can win when `first` starts.

    Black's position is White's with the colours swapped.
    """
    position = _win_for_white(kind, stones, seed, starts=player is first)
    return position if player is Player.WHITE else -position


def winnable_grids(stones: int, seed: int, player: Player) -> Position:
    """Grids of `stones` stones in all, in which `player` leads by at most half a move.

    The solver cannot see through one large grid, so this is a sum of several that it can.
    """
    rng = rng_for("grids", stones, seed, GRID_KINDS)
    count = ceil(stones / _MAX_GRID_TO_SOLVE)
    sizes = cycle([(stones + index) // count for index in range(count)])
    grids: deque[Position] = deque(maxlen=count)
    while True:
        grids.append(balanced_grid("grids", next(sizes), rng))
        position = labelled_sum(("", grid) for grid in grids)
        if len(grids) == count and 0 < evaluate(position) <= Fraction(1, 2):
            return position if player is Player.WHITE else -position


@lru_cache(maxsize=16)
def _win_for_white(kind: str, stones: int, seed: int, *, starts: bool) -> Position:
    rng = rng_for(kind, stones, seed)
    if not stones:
        raise GeneratorError("A game needs at least one stone.")
    # The solver sees only so many stones. The others are made worth 0, which changes no winner.
    most = _MAX_NEUTRAL_TO_SOLVE if kind == "neutral" else _MAX_STONES_TO_SOLVE
    spare = max(stones - most, _MIN_FAIR) if stones > most else 0
    filler = fair_position("trees" if kind == "neutral" else kind, spare, seed)
    contested = _best_of_several(kind, stones - spare, rng, starts)
    parts = rng.shuffled(contested.parts + filler.parts)
    return labelled_sum(("", part) for part in parts)


def _best_of_several(kind: str, stones: int, rng: StableRandom, starts: bool) -> Position:
    """The first win for White that has no flaw, or else the least flawed of several."""
    first = Player.WHITE if starts else Player.BLACK
    tries = 40 if stones < _MIN_FAIR else 20
    flaws: dict[Position, tuple[bool, bool, bool]] = {}
    candidates = _candidates(kind, stones, rng, starts)
    while tries:
        position = next(candidates)
        if TimedSolver().wins_moving_first(position, first) != starts:
            continue
        of_its_kind = has_neutral(position) if kind == "neutral" else shape_of(position) == kind
        flaws[position] = (
            evaluate(position) > _CLOSE,
            not _takes_care(position, starts),
            not of_its_kind,
        )
        if not any(flaws[position]):
            return position
        tries -= 1
    return min(flaws, key=flaws.__getitem__)


def _candidates(kind: str, stones: int, rng: StableRandom, starts: bool) -> Iterator[Position]:
    """Yield positions for ever, many of which White wins."""
    while True:
        seed = rng.between(0, 10**9)
        if stones < _MIN_FAIR:
            yield random_position(kind, stones, seed)
        elif starts == (kind == "neutral"):
            yield fair_position(kind, stones, seed)
        elif starts:
            larger = fair_position(kind, stones + 1, seed)
            values = move_values(larger, Player.BLACK)
            yield from _one_stone_less(larger, sorted(values, key=values.__getitem__))[:1]
        else:
            larger = fair_position(kind, stones + 1, seed)
            for start in (larger, -larger):
                yield from _one_stone_less(start, winning_moves(start, Player.WHITE))


def _one_stone_less(position: Position, moves: Iterable[Stone]) -> list[Position]:
    """The positions after those of `moves` that bring nothing else down."""
    return [position.play(move) for move in moves if len(position.falls(move)) == 1]


def _takes_care(position: Position, starts: bool) -> bool:
    """Whether at most a third of White's first moves win, if Black sets the hardest task."""
    if not starts:
        replies = map(position.play, position.moves(Player.BLACK))
        return any(_takes_care(reply, starts=True) for reply in replies)
    return 3 * len(winning_moves(position, Player.WHITE)) <= len(position.moves(Player.WHITE))
