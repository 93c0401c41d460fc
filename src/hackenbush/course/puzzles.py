"""Endless seeded puzzles, each with exactly one winning move."""

from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hackenbush.analysis.words import wins_by_leaving
from hackenbush.messages import Phrase
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import Plugin
from hackenbush.positions import random_position
from hackenbush.rules import Player, Position, Stone, shape_of
from hackenbush.solver import evaluate, move_values

if TYPE_CHECKING:
    from hackenbush.plugins.runner import StrategyRunner


class Level(NamedTuple):
    """What the puzzles of one level are made of."""

    advice: Phrase
    kinds: tuple[str, ...]
    stones: range
    moves: int
    """The fewest moves to choose from."""


LEVELS = {
    1: Level(Phrase("A few short rows."), ("rows",), range(5, 9), 3),
    2: Level(Phrase("Rows in which counting stones misleads."), ("rows",), range(8, 12), 4),
    3: Level(Phrase("Longer rows. Work out each fraction."), ("rows",), range(15, 21), 7),
    4: Level(Phrase("Trees. Work from the tips down."), ("trees",), range(12, 17), 6),
    5: Level(Phrase("Cycles, or neutral stones."), ("graphs", "neutral"), range(10, 13), 6),
}


@dataclass(frozen=True)
class Puzzle:
    """A position in which `player` has exactly one winning move."""

    level: int
    seed: int
    position: Position
    player: Player
    solution: Stone


def make_puzzle(level: int, seed: int) -> Puzzle:
    """Return the first of the seed's random positions that is a puzzle, on any machine."""
    rule = LEVELS[level]
    player = Player.WHITE if seed % 2 else Player.BLACK
    kind = rule.kinds[seed // 2 % len(rule.kinds)]
    for attempt in count():
        stones = rule.stones[(seed + attempt) % len(rule.stones)]
        position = random_position(kind, stones, (seed * 5 + level) * 100_000 + attempt)
        if len(position.moves(player)) < rule.moves or kind not in (shape_of(position), "neutral"):
            continue
        # With a whole move in hand there is nothing to find, and the value costs less to check.
        if not -1 < evaluate(position) < 1:
            continue
        values = move_values(position, player)
        winning = [stone for stone, value in values.items() if wins_by_leaving(value, player)]
        if len(winning) == 1 and (level == 1 or winning[0] not in _greedy_moves(position, player)):
            return Puzzle(level, seed, position, player, winning[0])
    raise AssertionError("count() has no end")


def _greedy_moves(position: Position, player: Player) -> set[Stone]:
    return {greedy.choose_first(position, player, 0).stone for greedy in _greedies()}


@cache
def _greedies() -> list["StrategyRunner"]:
    """Load `greedy` itself, with and without its pair rule."""
    from hackenbush.plugins.in_process import InProcessRunner
    from hackenbush.plugins.loading import load

    strategy = load(Plugin("greedy", target="hackenbush_strategies.greedy"))["greedy"]
    bots = (BotConfig("greedy", "greedy", {"pair_rule": on}, 5) for on in (True, False))
    return [InProcessRunner(strategy, bot, Path()) for bot in bots]
