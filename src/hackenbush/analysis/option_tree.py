"""Both sides' options, their options in turn, and the best lines of play through them."""

from dataclasses import dataclass, field

from hackenbush.analysis.advice import values_are_too_long
from hackenbush.analysis.words import wins_by_leaving
from hackenbush.rules import Player, Position, Stone
from hackenbush.solver import OutOfTimeError, move_values, unbeaten
from hackenbush.values import Value
from hackenbush.values.deadline import Deadline

MAX_OPTIONS = 50_000


@dataclass(slots=True)
class Option:
    """A move, and what it leaves."""

    player: Player
    stone: Stone
    value: Value
    wins: bool
    best: bool
    """Whether it is on a best line: the sides take turns from the root, and each plays its best."""
    options: "list[Option] | None" = None
    """The moves from there, White's first. None at the tree's last level."""


@dataclass
class OptionTree:
    """A position's options. Every level down to `depth` is whole and exact."""

    options: list[Option] = field(default_factory=list)
    depth: int = 0
    out_of_time: bool = False
    too_large: bool = False


def option_tree(position: Position, depth: int, seconds: float) -> OptionTree:
    """Build the tree a level at a time, as deep as `depth`, the time and `MAX_OPTIONS` allow."""
    deadline, tree = Deadline(seconds), OptionTree()
    # The options of the last level, each with the position in which it is a move.
    leaves: list[tuple[Option | None, Position]] = [(None, position)]
    room = 0 if values_are_too_long(position) else MAX_OPTIONS
    while leaves and tree.depth < depth:
        try:
            positions = []
            for leaf, before in leaves:
                deadline.check()
                positions.append(before.play(leaf.stone) if leaf else before)
                room -= sum(len(positions[-1].moves(player)) for player in Player)
                if room < 0:
                    tree.too_large = True
                    return tree
            level = [
                (leaf, left, _options(left, leaf, deadline))
                for (leaf, _), left in zip(leaves, positions, strict=True)
            ]
        except OutOfTimeError:
            tree.out_of_time = True
            return tree
        for leaf, _, options in level:
            (leaf or tree).options = options
        leaves = [(option, left) for _, left, options in level for option in options]
        tree.depth += 1
    tree.depth = depth  # Every game may have ended sooner.
    return tree


def _options(position: Position, last: Option | None, deadline: Deadline) -> list[Option]:
    deadline.check()
    options = []
    for player in Player:
        values = move_values(position, player, seconds=deadline.left())
        winning = {value for value in values.values() if wins_by_leaving(value, player)}
        best: set[Value] = set()
        if last is None or (last.best and last.player is not player):
            # A move that nothing beats may still lose, as * does beside 0.
            best.update(unbeaten(winning or values.values(), player, seconds=deadline.left()))
        options += [Option(player, s, v, v in winning, v in best) for s, v in values.items()]
    return options
