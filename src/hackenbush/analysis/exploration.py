"""Stepping into moves from a game's position and back, with each position explained."""

from dataclasses import dataclass, field

from hackenbush.analysis import Solve
from hackenbush.analysis.explain import explain, explain_whole
from hackenbush.messages import Phrase
from hackenbush.rules import Color, Game, Move, Player, Position, Stone
from hackenbush.rules.position import without
from hackenbush.solver import MoveResult, OutOfTimeError, TimedSolver
from hackenbush.values import Value

_SECONDS = 10.0
_KEPT_LEVELS = 20  # Earlier ones are solved again, since huge positions would fill the memory.


@dataclass
class Level:
    """A position that the reader has stepped into, and what the solver has said of it so far."""

    position: Position
    value: Value | None = None
    steps: dict[Position, list[Phrase]] = field(default_factory=dict)
    """The explanation of each part."""
    whole: Phrase | None = None
    results: dict[Stone, MoveResult] | None = None

    def after(self, stone: Stone) -> "Level":
        """Return the level that taking `stone` leads to, with what is known of it already."""
        result = self.results.get(stone) if self.results else None
        untouched = {part: steps for part, steps in self.steps.items() if stone not in part.stones}
        return Level(self.position.play(stone), result.value if result else None, untouched)


class Exploration:
    """A path of moves from a game's position. The game itself does not change."""

    def __init__(self, game: Game) -> None:
        self.moves: list[Move] = []
        self._start = game.position
        self._first = game.to_move
        self._levels = [Level(game.position)]

    @property
    def level(self) -> Level:
        """The level at the end of the path."""
        return self._levels[-1]

    @property
    def to_move(self) -> Player:
        return self.moves[-1].player.opponent if self.moves else self._first

    def taker(self, stone: Stone) -> Player:
        """Return who takes `stone`. Either side may move at any level, as in a value's options."""
        return self.to_move if stone.color is Color.NEUTRAL else Player(stone.color.value)

    def step_into(self, stone: Stone) -> None:
        level = self.level
        self.moves.append(Move(self.taker(stone), stone, level.position.falls(stone)))
        self._levels.append(level.after(stone))
        del self._levels[:-_KEPT_LEVELS]

    def go_back_to(self, depth: int) -> None:
        """Take back all but the first `depth` moves, of which there must be more."""
        undone = len(self.moves) - depth
        del self.moves[depth:]
        del self._levels[-undone:]
        if not self._levels:
            fallen = {stone.name for move in self.moves for stone in move.fell}
            self._levels.append(Level(without(self._start, fallen)))

    async def solve_next(self, part: Position | None, solve: Solve) -> None:
        """Ask the solver one more question about this level, and about `part` first."""
        level = self.level
        if part and part not in level.steps:
            level.steps[part] = await solve(explain, part, _SECONDS)
        elif level.whole is None:
            level.whole = await solve(explain_whole, level.position, _SECONDS)
        else:
            level.results = await solve(results_of_stones, level.position, self.to_move, _SECONDS)


def results_of_stones(
    position: Position, to_move: Player, seconds: float
) -> dict[Stone, MoveResult]:
    """Return what each stone leaves, or nothing if the time runs out."""
    solver = TimedSolver(seconds)
    try:
        theirs = solver.move_results(position, to_move.opponent)
        ours = solver.move_results(position, to_move)
    except OutOfTimeError:
        return {}
    return theirs | ours  # A neutral stone goes to the player to move.
