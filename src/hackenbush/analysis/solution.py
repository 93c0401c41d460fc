"""All that the command `solve` finds out about a position within its time."""

from contextlib import suppress
from dataclasses import dataclass, field

from hackenbush.analysis.explain import UNSOLVED, explain, explain_whole
from hackenbush.messages import Phrase
from hackenbush.rules import Player, Position, Stone, has_neutral, part_letter
from hackenbush.solver import (
    Outcome,
    OutOfTimeError,
    TimedSolver,
    move_values_are_too_long,
    needs_search,
    outcome_of,
)
from hackenbush.solver.variants import VARIANTS
from hackenbush.values import Value, has_weight, weight_of

MAX_OPTIONS = 50_000

_MAX_SECONDS_FOR_EARLY_WEIGHT = 1.0
_MOMENT = 0.1  # Seconds.


@dataclass(slots=True)
class SolvedMove:
    """The value that a move leaves, and whether it wins. Each is None if it was not proved."""

    stone: Stone
    value: Value | None = None
    wins: bool | None = None


@dataclass(slots=True, kw_only=True)
class Option(SolvedMove):
    """A move in a tree of options."""

    player: Player
    best: bool
    """Whether it is on a best line: the sides take turns from the root, and each plays its best."""
    options: "list[Option] | None" = None
    """The moves from there, White's first. None at the tree's last level."""


@dataclass
class OptionTree:
    """Both sides' options, and theirs in turn. Every level down to `depth` is whole and exact."""

    options: list[Option] = field(default_factory=list)
    depth: int = 0
    out_of_time: bool = False
    too_large: bool = False


@dataclass
class Solution:
    """A position's value, weight and winner, and its moves, explanation and tree if asked for.

    It holds values and never their text, which can be thousands of times larger.
    """

    position: Position
    rules: str = "normal"
    value: Value | None = None
    outcome: Outcome | None = None
    bounds: tuple[Value, Value] | None = None
    """In normal play, two numbers between which the value lies."""
    weight: Value | None = None
    moves: dict[Player, list[SolvedMove]] = field(default_factory=dict)
    verdicts_only: bool = False
    """The values of the moves would take gigabytes, so they were not worked out."""
    explanations: list[tuple[str, list[Phrase]]] | None = None
    """Each part's letter, and the steps that explain it."""
    conclusion: Phrase | None = None
    tree: OptionTree | None = None

    @property
    def name(self) -> str | None:
        return None if self.value is None else self.value.name

    @property
    def has_values(self) -> bool:
        """Whether the rules give a position a value."""
        return self.rules == "normal" or VARIANTS[self.rules].has_values

    @property
    def needs_weight(self) -> bool:
        """Whether there is a weight to be found, as far as is known."""
        return self.rules == "normal" or (self.value is not None and has_weight(self.value))

    @property
    def in_time(self) -> bool:
        """Whether all that was tried was proved."""
        moves = [move for side in self.moves.values() for move in side]
        wants_values = self.has_values and not self.verdicts_only
        answers = [move.value if wants_values else move.wins for move in moves]
        return (
            (self.value if self.has_values else self.outcome) is not None
            and (self.weight is not None or not self.needs_weight)
            and all(answer is not None for answer in answers)
            and all(UNSOLVED not in steps for _, steps in self.explanations or ())
            and not (self.tree and self.tree.out_of_time)
        )


def weight_matters(position: Position) -> bool:
    """Whether the weight is worth telling. If not, the value is a number and a nimber."""
    return has_neutral(position) and needs_search(position)


class SolutionFinder:
    """Solves one position in two steps, so that its weight can be shown before its value."""

    def __init__(self, position: Position, seconds: float, rules: str = "normal") -> None:
        """Start the clock and, in normal play, find the atomic weight if that is quick."""
        self.position = position
        self.rules = rules
        self._solver = TimedSolver(seconds)
        self._weight: Value | None = None
        if rules == "normal":
            with suppress(MemoryError):  # `solve` tries again, and raises it.
                self._weigh(None, min(seconds / 10, _MAX_SECONDS_FOR_EARLY_WEIGHT))

    def early_weight(self) -> Value | None:
        """Return the weight if it is known and matters, unless a name is found in a moment."""
        if self._weight is None or not weight_matters(self.position):
            return None
        with suppress(OutOfTimeError):
            if self._solver.share(0.1, at_most=_MOMENT).value(self.position).name:
                return None
        return self._weight

    def solve(self, *, moves: bool, steps: bool, tree_depth: int | None) -> Solution:
        """Find the rest, in the time that is left. Only normal play has steps and a tree."""
        if self.rules != "normal":
            return self._solve_variant(moves)
        position = self.position
        solver = self._solver
        sides = {player: self._judge_early(player) for player in Player} if moves else {}
        proved = solver.assess(position)
        if self._weight is None:
            self._weigh(proved.value, max(solver.seconds_left, _MOMENT))
        solution = Solution(
            position,
            value=proved.value,
            outcome=proved.outcome,
            bounds=proved.bounds,
            weight=self._weight,
            moves=sides,
        )
        if steps:
            solution.conclusion = explain_whole(position, solver.seconds_left)
            solution.explanations = [self._explain(part) for part in position.parts]
        if moves:
            solution.verdicts_only = move_values_are_too_long(position)
            verdicts_first = solution.verdicts_only or proved.value is None
            for player, own in sides.items():
                self._solve_moves(player, own, verdicts_first)
        if tree_depth:
            solution.tree = option_tree(position, tree_depth, solver)
        return solution

    def _solve_variant(self, moves: bool) -> Solution:
        position = self.position
        variant = self._solver.variant(self.rules)
        solution = Solution(position, self.rules)
        if moves:
            for player in Player:
                solution.moves[player] = list(map(SolvedMove, variant.moves(position, player)))
        with suppress(OutOfTimeError):
            if solution.has_values:
                solution.value = variant.value(position)
                solution.outcome = outcome_of(solution.value)
            else:
                solution.outcome = variant.outcome(position)
            if solution.needs_weight:
                self._weigh(solution.value, max(self._solver.seconds_left, _MOMENT))
                solution.weight = self._weight
            for player, own in solution.moves.items():
                by_stone = {move.stone: move for move in own}
                for stone, value, wins in variant.verdicts(position, player):
                    by_stone[stone].value = value
                    by_stone[stone].wins = wins
        return solution

    def _weigh(self, value: Value | None, seconds: float) -> None:
        with suppress(OutOfTimeError):
            if value is None:
                self._weight = TimedSolver(seconds).weight(self.position)
            else:
                self._weight = weight_of(value, seconds)

    def _explain(self, part: Position) -> tuple[str, list[Phrase]]:
        seconds = self._solver.seconds_left
        steps = explain(part, seconds) if seconds else [UNSOLVED]
        return part_letter(part.stones[0]), steps

    def _judge_early(self, player: Player) -> list[SolvedMove]:
        """List the moves, and which win. That is far cheaper than a search for values."""
        moves = [SolvedMove(stone) for stone in self.position.moves(player)]
        if needs_search(self.position):
            with suppress(OutOfTimeError):
                self._judge(player, moves, self._solver.share(0.25))
        return moves

    def _judge(self, player: Player, moves: list[SolvedMove], solver: TimedSolver) -> None:
        winning = set(solver.winning_moves(self.position, player))
        for move in moves:
            move.wins = move.stone in winning

    def _solve_moves(self, player: Player, moves: list[SolvedMove], verdicts_first: bool) -> None:
        with suppress(OutOfTimeError):
            if verdicts_first and any(move.wins is None for move in moves):
                self._judge(player, moves, self._solver)
            results = self._solver.move_results(self.position, player)
            for move in moves:
                move.value, move.wins = results[move.stone]


def option_tree(position: Position, depth: int, solver: TimedSolver) -> OptionTree:
    """Build the tree a level at a time, as deep as `depth`, the time and `MAX_OPTIONS` allow."""
    tree = OptionTree()
    # The options of the last level, each with the position in which it is a move.
    leaves: list[tuple[Option | None, Position]] = [(None, position)]
    room = 0 if move_values_are_too_long(position) else MAX_OPTIONS
    while leaves and tree.depth < depth:
        try:
            reached = []
            for leaf, before in leaves:
                solver.deadline.check()
                after = before.play(leaf.stone) if leaf else before
                reached.append((leaf, after))
                room -= sum(len(after.moves(player)) for player in Player)
                if room < 0:
                    tree.too_large = True
                    return tree
            level = [_options(after, leaf, solver) for leaf, after in reached]
        except OutOfTimeError:
            tree.out_of_time = True
            return tree
        leaves = []
        for (leaf, after), options in zip(reached, level, strict=True):
            parent = leaf or tree
            parent.options = options
            leaves += [(option, after) for option in options]
        tree.depth += 1
    tree.depth = depth  # Every game may have ended sooner.
    return tree


def _options(position: Position, last: Option | None, solver: TimedSolver) -> list[Option]:
    """Return both sides' options in the position that the move `last` has left."""
    solver.deadline.check()
    options = []
    for player in Player:
        results = solver.move_results(position, player)
        best: set[Value] = set()
        if last is None or (last.best and last.player is not player):
            # A move that nothing beats may still lose, as * does beside 0.
            winning = [value for value, wins in results.values() if wins]
            candidates = winning or [value for value, _ in results.values()]
            best.update(solver.unbeaten(candidates, player))
        for stone, (value, wins) in results.items():
            options.append(Option(stone, value, wins, player=player, best=value in best))
    return options
