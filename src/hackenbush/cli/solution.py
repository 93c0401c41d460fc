"""What `solve` finds out about a position within its time."""

from contextlib import suppress
from dataclasses import dataclass

from hackenbush.analysis.advice import values_are_too_long
from hackenbush.analysis.explain import UNSOLVED, explain, explain_whole
from hackenbush.analysis.option_tree import option_tree
from hackenbush.analysis.words import wins_by_leaving
from hackenbush.messages import Phrase
from hackenbush.rules import Player, Position, Stone, has_neutral, part_letter
from hackenbush.solver import (
    OutOfTimeError,
    assess,
    atomic_weight,
    evaluate,
    move_values,
    needs_search,
    winning_moves,
)
from hackenbush.values import HotWeightError, Value, weight_of
from hackenbush.values.deadline import Deadline

_FIRST_WEIGHT_SECONDS = 1.0
_MOMENT = 0.1  # Seconds.


@dataclass(slots=True)
class MoveResult:
    """The value that a move leaves, and whether it wins. Each is None if it was not proved."""

    stone: Stone
    value: Value | None = None
    wins: bool | None = None


class Solution:
    """A position's value, weight and winner, and its moves, explanation and tree if asked for.

    It holds values and never their text, which can be thousands of times larger.
    """

    def __init__(self, position: Position, seconds: float) -> None:
        """Find the atomic weight if that is quick. `complete` finds the rest."""
        self._deadline = Deadline(seconds)
        self.position = position
        self.weight: Value | None = None
        self.weight_is_hot = False
        self.name: str | None = None
        self._weigh(None, min(seconds / 10, _FIRST_WEIGHT_SECONDS))

    def try_for_name(self) -> None:
        """Find the name ahead of `complete`, if that takes only a moment."""
        with suppress(OutOfTimeError):
            seconds = min(self._left() / 10, _MOMENT)
            self.name = evaluate(self.position, seconds=seconds).name

    def complete(self, *, moves: bool, steps: bool, depth: int | None) -> None:
        position = self.position
        self.proved = assess(position, self._left())
        value = self.proved.value
        self.name = None if value is None else value.name
        if self.weight is None and not self.weight_is_hot:
            self._weigh(value, max(self._left(), _MOMENT))
        self.verdicts_only = moves and values_are_too_long(position)
        """The values of the moves would take gigabytes, so they are not worked out."""
        self.total = explain_whole(position, self._left()) if steps else None
        self.explanations = [self._explain(part) for part in position.parts] if steps else None
        self.moves = {player: self._solve_moves(player) for player in Player if moves}
        self.tree = option_tree(position, depth, self._left()) if depth else None

    @property
    def needs_weight(self) -> bool:
        """Whether the weight is worth a line. If not, the value is a number and a nimber."""
        return has_neutral(self.position) and needs_search(self.position)

    @property
    def in_time(self) -> bool:
        """Whether all that was tried was proved."""
        results = (result for side in self.moves.values() for result in side)
        return (
            self.proved.value is not None
            and (self.weight is not None or self.weight_is_hot)
            and all((r.wins if self.verdicts_only else r.value) is not None for r in results)
            and all(UNSOLVED not in steps for _, steps in self.explanations or ())
            and not (self.tree and self.tree.out_of_time)
        )

    def _weigh(self, value: Value | None, seconds: float) -> None:
        try:
            if value is None:
                self.weight = atomic_weight(self.position, seconds=seconds)
            else:
                self.weight = weight_of(value, seconds)
        except HotWeightError:
            self.weight_is_hot = True
        except OutOfTimeError:
            pass

    def _explain(self, part: Position) -> tuple[str, list[Phrase]]:
        steps = explain(part, self._left()) if self._left() else [UNSOLVED]
        return part_letter(part.stones[0]), steps

    def _solve_moves(self, player: Player) -> list[MoveResult]:
        results = list(map(MoveResult, self.position.moves(player)))
        with suppress(OutOfTimeError):
            if self.verdicts_only or self.proved.value is None:
                winning = set(winning_moves(self.position, player, seconds=self._left()))
                for result in results:
                    result.wins = result.stone in winning
            if not self.verdicts_only:
                values = move_values(self.position, player, seconds=self._left())
                for result in results:
                    result.value = values[result.stone]
                    result.wins = wins_by_leaving(result.value, player)
        return results

    def _left(self) -> float:
        return max(0.0, self._deadline.left())
