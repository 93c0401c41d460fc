"""Value, winner and best moves: formulas where they exist, and search for the rest."""

from hackenbush.solver.answers import (
    evaluate,
    forget,
    move_values,
    needs_search,
    ordinal_sum,
    outcome,
    winning_move,
    winning_moves,
    wins_moving_first,
)
from hackenbush.solver.assessment import Assessment, assess
from hackenbush.solver.outcomes import Outcome, outcome_of
from hackenbush.values import OutOfTimeError

__all__ = [
    "Assessment",
    "OutOfTimeError",
    "Outcome",
    "assess",
    "evaluate",
    "forget",
    "move_values",
    "needs_search",
    "ordinal_sum",
    "outcome",
    "outcome_of",
    "winning_move",
    "winning_moves",
    "wins_moving_first",
]
