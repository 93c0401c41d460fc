"""Finding out all that `solve` was asked for, within its time."""

from contextlib import suppress
from time import monotonic

from hackenbush.cli.solution import MoveResult, Solution
from hackenbush.rules import Player, Position, part_letter
from hackenbush.solver import OutOfTimeError, assess, move_values, winning_moves
from hackenbush.study.advice import values_are_too_long
from hackenbush.study.explain import UNSOLVED, explain, explain_whole
from hackenbush.study.words import wins_by_leaving
from hackenbush.values import TooLongError, Value, full_text

# A value that came in at the last moment still gets the moment that it takes to print.
_GRACE = 0.1


class Solving:
    def __init__(self, position: Position, seconds: float) -> None:
        self._position = position
        self._deadline = monotonic() + seconds
        proved = assess(position, seconds)
        self.solution = Solution(position, proved, self._written(proved.value))

    def add_moves(self) -> None:
        position = self._position
        too_long = values_are_too_long(position)
        for player in Player:
            results = self.solution.moves[player] = list(map(MoveResult, position.moves(player)))
            with suppress(OutOfTimeError):
                if too_long or self.solution.proved.value is None:
                    winning = set(winning_moves(position, player, seconds=self._left()))
                    for result in results:
                        result.wins = result.stone in winning
                if too_long:
                    continue
                values = move_values(position, player, seconds=self._left())
                for result in results:
                    result.wins = wins_by_leaving(values[result.stone], player)
                    result.value = self._written(values[result.stone]) if self._left() else None

    def add_explanations(self) -> None:
        solution = self.solution
        solution.total = str(explain_whole(self._position, self._left()))
        solution.explanations = []
        for part in self._position.parts:
            steps = explain(part, self._left()) if self._left() else [UNSOLVED]
            solution.explanations.append((part_letter(part.stones[0]), list(map(str, steps))))
            solution.explained_all &= steps != [UNSOLVED]

    def _left(self) -> float:
        return max(0.0, self._deadline - monotonic())

    def _written(self, value: Value | None) -> str | None:
        with suppress(OutOfTimeError, TooLongError):
            return None if value is None else full_text(value, seconds=self._left() + _GRACE)
        return None
