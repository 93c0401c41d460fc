"""The count: what one side can make sure of among cycles, by a rule that a person can follow.

A two-colour position is worth at least White's count, and at most Black's. docs/mathematics.md has
the rule and its proof. The solver's own counting leaves out the halves, to be quick in a search.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hackenbush.rules import GROUND, Player, Position, Stone, can_take, has_neutral, walk_of
from hackenbush.solver import ordinal_sum
from hackenbush.solver.edges import around_joints, count_stones, edges_of
from hackenbush.solver.splitting import Piece, pieces_of
from hackenbush.values import Value, number
from hackenbush.values.deadline import NEVER

_MAX_STONES = 64  # Nobody counts more at the board.
_MAX_SUPPORTS = 2


class Role(Enum):
    """Why some stones count as they do."""

    SAFE = auto()
    OPPOSED = auto()
    BRANCH = auto()
    """All that hangs from one joint, where it counts in full."""
    HELD = auto()
    HELD_BRANCH = auto()
    LOOSE = auto()
    """Stones and branches of the side's own that are in danger and have no support."""


class Term(NamedTuple):
    """Some stones, and what they count. As in any value, White's count plus and Black's minus."""

    role: Role
    stones: list[Stone]
    value: Value
    supports: Sequence[Stone] = ()


class Step(NamedTuple):
    """The count of a knot or a stalk, with all that it carries."""

    stones: list[Stone]
    """The piece's own. A stalk's go from the root up."""
    total: Value
    terms: list[Term]
    """What adds up to a knot's total. A stalk has none, since it goes by the rule for trees."""
    load: Value
    """The count of what stands on a stalk."""


class _Risk(NamedTuple):
    """A stone or a branch of the counting side's that the opponent could bring down."""

    role: Role
    stones: list[Stone]
    worth: Value
    joints: Sequence[int]


def can_count(position: Position) -> bool:
    """Tell whether the count is the method for this position: two colours, and a cycle."""
    if len(position.stones) > _MAX_STONES or has_neutral(position):
        return False
    # A loop is no more than a twig, so the rule for trees covers it.
    stones = zip(position.stones, walk_of(position).bridge, strict=True)
    return any(not bridge and len(set(stone.ends)) == 2 for stone, bridge in stones)


def count(position: Position, player: Player) -> Value:
    """Return `player`'s count of a two-colour position."""
    return sum((count_steps(part, player)[-1].total for part in position.parts), Value())


def move_by_count(position: Position, player: Player) -> Stone | None:
    """Return the move that leaves `player` the best count, if that is enough to win."""
    side = sign_of(player)
    left = {stone: side * count(position.play(stone), player) for stone in position.moves(player)}
    wins = [stone for stone in left if left[stone] >= 0]
    return max(wins, key=left.__getitem__, default=None)


def sign_of(player: Player) -> int:
    return 1 if player is Player.WHITE else -1


def count_steps(part: Position, player: Player) -> list[Step]:
    """Count one part's pieces from the top down. The last step's total is the part's."""
    branches: dict[int, Term] = {}
    steps = []
    for piece in pieces_of(edges_of(part.stones, NEVER), GROUND, NEVER):
        stones = [part.stones[index] for index in piece.stones]
        carried = {joint: branches.pop(joint) for joint in piece.joints if joint in branches}
        if piece.row:
            load = _total(list(carried.values()))
            step = Step(stones, ordinal_sum(stones, load), [], load)
        else:
            terms = _knot_terms(piece, stones, carried, player)
            step = Step(stones, _total(terms), terms, Value())
        steps.append(step)

        beside = branches.get(piece.root, Term(Role.BRANCH, [], Value()))
        above = [stone for branch in carried.values() for stone in branch.stones]
        hanging = beside.stones + stones + above
        branches[piece.root] = Term(Role.BRANCH, hanging, beside.value + step.total)
    return steps


def _total(terms: list[Term]) -> Value:
    return sum((term.value for term in terms), Value())


def _knot_terms(
    knot: Piece, stones: list[Stone], branches: Mapping[int, Term], player: Player
) -> list[Term]:
    """Count a knot as if its root were the ground."""
    side = sign_of(player)
    _, joints, _ = count_stones(around_joints(knot.edges, NEVER), knot.root, side, NEVER)
    safe_joints = {knot.root, *joints}

    safe = []
    opposed = []
    risks = []
    supports = defaultdict(list)
    for stone in stones:
        unsafe_ends = [joint for joint in stone.ends if joint not in safe_joints]
        if not can_take(player, stone):
            opposed.append(stone)
            if len(unsafe_ends) == 1:
                supports[unsafe_ends[0]].append(stone)
        elif unsafe_ends:
            risks.append(_Risk(Role.HELD, [stone], number(1), unsafe_ends))
        else:
            safe.append(stone)

    terms = [
        Term(Role.SAFE, safe, number(side * len(safe))),
        Term(Role.OPPOSED, opposed, number(-side * len(opposed))),
    ]
    for joint, branch in branches.items():
        worth = side * branch.value
        if joint in safe_joints or worth <= 0:
            terms.append(branch)
        else:
            risks.append(_Risk(Role.HELD_BRANCH, branch.stones, min(worth, number(1)), [joint]))
    terms += _share_supports(risks, supports, side)
    return [term for term in terms if term.stones]


def _share_supports(
    risks: list[_Risk], supports: Mapping[int, list[Stone]], side: int
) -> list[Term]:
    """Give each support to one of the risks at its top. Any way of sharing them is sound."""

    def free_supports(risk: _Risk) -> list[Stone]:
        return [stone for joint in risk.joints for stone in supports[joint] if stone not in used]

    def claim(risk: _Risk) -> tuple[Value, int, int]:
        # What is worth most chooses first, and then what has the least choice.
        return -risk.worth, len(free_supports(risk)), len(risk.joints)

    used: set[Stone] = set()
    terms = []
    loose = []
    for risk in sorted(risks, key=claim):
        given = free_supports(risk)[:_MAX_SUPPORTS]
        used.update(given)
        if given:
            half = number(risk.worth.numerator, risk.worth.denominator.bit_length())
            terms.append(Term(risk.role, risk.stones, side * len(given) * half, given))
        else:
            loose += risk.stones
    return [*terms, Term(Role.LOOSE, loose, Value())]
