"""`planner`: try a few moves for both sides, and judge where they lead as `forester` would."""

from math import inf
from typing import NamedTuple

from hackenbush import Choice, Player, Position, Stone, Strategy, Turn, hookimpl
from hackenbush_strategies.climber import ONLY_MOVE
from hackenbush_strategies.forester import ESTIMATE, Forester, ranked_moves, tree_worth
from hackenbush_strategies.halver import is_countable, is_trees

LAST_MOVE = "This leaves you no move."
SECOND_THOUGHT = "I wanted another stone at first, but looking ahead changed my mind."
EXPECTS = "I looked a few moves ahead, and I expect you to answer {reply}."
HOLDS_UP = "I tried your likely answers, and this still looks best."
SEES_NO_WAY = "I see no way out, so I play on and hope for a slip."

DEPTH = 4  # Moves, counting both sides'.
WIDTH = 4  # Like a person, it tries only the moves that look best at first sight.
MAX_STONES_TO_PLAN = 60


class Plan(NamedTuple):
    """The moves that both sides are expected to make, and their worth to the first to move."""

    worth: float
    moves: tuple[Stone, ...] = ()


class Planner(Strategy):
    """Knows the rules for rows and trees, and looks a few moves ahead where they fail."""

    name = "planner"

    def choose(self, turn: Turn) -> Choice:
        position = turn.position
        rule_is_exact = is_trees(position) and is_countable(position)
        if rule_is_exact or len(position.stones) > MAX_STONES_TO_PLAN:
            return Forester().choose(turn)
        first_sight = ranked_moves(position, turn.player, turn.rng)
        first_choice, first_worth = first_sight[0]
        plan = best_plan(turn, position, turn.player, DEPTH)
        stone = plan.moves[0] if plan.moves else first_choice

        if len(turn.moves) == 1:
            comments = [ONLY_MOVE]
        elif not position.play(stone).moves(turn.player.opponent):
            comments = [LAST_MOVE]
        elif plan.worth == -inf:
            comments = [SEES_NO_WAY]
        elif len(plan.moves) < 2:  # It had no time to look further.
            comments = [ESTIMATE]
        elif dict(first_sight)[stone] < first_worth:
            comments = [SECOND_THOUGHT]
        else:
            comments = [EXPECTS.format(reply=plan.moves[1]), HOLDS_UP]
        return Choice(stone, turn.rng.choice(comments))


def best_plan(
    turn: Turn, position: Position, player: Player, depth: int, low: float = -inf, high: float = inf
) -> Plan:
    """Search by negamax with alpha-beta pruning: only a worth from `low` to `high` matters."""
    if not position.moves(player):
        return Plan(-inf)
    if not depth or not turn.time_left():
        return Plan(tree_worth(position, player))
    ranked = ranked_moves(position, player, turn.rng)
    best = Plan(-inf, (ranked[0][0],))
    for stone, _ in ranked[:WIDTH]:
        reply = best_plan(turn, position.play(stone), player.opponent, depth - 1, -high, -low)
        if -reply.worth > best.worth:
            best = Plan(-reply.worth, (stone, *reply.moves))
        low = max(low, best.worth)
        if low >= high:
            break
    return best


@hookimpl
def hackenbush_strategies() -> list[type[Strategy]]:
    return [Planner]
