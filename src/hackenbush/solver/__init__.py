"""Value, winner and best moves: formulas where they exist, and search for the rest.

Ask through `TimedSolver`, in `api.py`. docs/mathematics.md explains the methods. These words are
used throughout the package:

- A *side* is a player as a sign: 1 for White, -1 for Black.
- A position's *parts* meet only at the ground.
- A graph splits at single joints into *pieces*. A piece is a *stalk*, a row with no branches, or a
  *knot*, a biconnected component: any two of its stones lie on a cycle together.
- A piece hangs from its *root*. The value of all that stands on another of its joints is a *load*.
- The *mountain* is what white and black stones alone join to the ground. The rest is the *jungle*,
  and the neutral stones that it stands on are its *trunks*.

A question goes from `api` to `parts`, which hands each part to `formulas` or to `graph_values`.
That takes it apart with `splitting`, and has `two_colors` and `knot_search` value its two-colour
pieces, with bounds from `counting`. `jungle` and `winning` find winners and winning moves
without the value.
"""

from hackenbush.solver.api import (
    Assessment,
    MoveResult,
    TimedSolver,
    atomic_weight,
    evaluate,
    forget,
    move_values,
    move_values_are_too_long,
    needs_search,
    ordinal_sum,
    outcome,
    winning_moves,
)
from hackenbush.solver.outcomes import Outcome, outcome_of, wins_by_leaving
from hackenbush.values.deadline import OutOfTimeError

__all__ = [
    "Assessment",
    "MoveResult",
    "OutOfTimeError",
    "Outcome",
    "TimedSolver",
    "atomic_weight",
    "evaluate",
    "forget",
    "move_values",
    "move_values_are_too_long",
    "needs_search",
    "ordinal_sum",
    "outcome",
    "outcome_of",
    "winning_moves",
    "wins_by_leaving",
]
