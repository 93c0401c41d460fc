"""The examples from which `train_neural.py` teaches the network.

The solver labels small positions. In large ones the network plays itself: it tries a few moves,
and each is labelled with the network's own verdict on the position that follows.
"""

from math import log, nan
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hackenbush import Color, Player, Position, Stone, evaluate, move_values, winning_moves
from hackenbush.learning import encode
from hackenbush.positions.grids import random_lattice
from hackenbush.positions.seeded import StableRandom, random_position
from hackenbush.rules import has_neutral
from hackenbush_strategies.neural.network import Array, Network

SCALE = 10  # A move's prior is this many times the lead that it keeps.
TRIED = 5  # How many moves the network tries at each turn.
TRUST = 0.8  # How far a position's label follows the rest of its game, and not the next move.
NEUTRAL_SHARE = 0.25


class Example(NamedTuple):
    features: NDArray[np.uint8]
    pairs: NDArray[np.int16]  # Rows of (2 * stone + its end, a stone that touches it there).
    leads: Array  # The lead that each stone's move keeps, or NaN if it was not tried.
    fates: NDArray[np.int8]  # 1 if the mover gets to take the stone, -1 if the other does, else 0.
    lead: float  # NaN with neutral stones, where a value is no number.
    chance: float


class Ply(NamedTuple):
    """A position of a game, with the lead that each of the moves tried in it keeps."""

    position: Position
    player: Player
    leads: dict[Stone, float]


def make_examples(weights: dict[str, Array], count: int, seed: str, large: bool) -> list[Example]:
    """Play games until they have given `count` examples. Small games need only the solver."""
    rng = Random(seed)
    network = Network(weights)
    examples: list[Example] = []
    while len(examples) < count:
        player = rng.choice(list(Player))
        start = large_start(network, player, rng) if large else small_start(rng)
        plies, takers = play(network, start, player, rng)
        examples += label(network, plies, takers, rng)
    return examples


def is_solvable(position: Position) -> bool:
    """Whether the solver labels it within milliseconds, as a rule."""
    return len(position.stones) <= (14 if has_neutral(position) else 20)


def random_grid(stones: int, rng: Random) -> Position:
    """An unbalanced grid, which a few random moves may have broken up."""
    kind = "neutral-grids" if rng.random() < NEUTRAL_SHARE else "grids"
    # No seed of the arena or the hard exam gives these random numbers, so their grids stay unseen.
    lattice = random_lattice(kind, stones, StableRandom(f"training {rng.random()}"))
    colors = [Color.WHITE, Color.BLACK] if kind == "grids" else list(Color)
    for stone in rng.sample(list(lattice.colors), rng.randint(0, 3)):
        lattice.colors[stone] = rng.choice(colors)
    position = lattice.position()
    for _ in range(rng.choice((0, 0, 1, 2, 4))):
        if position.stones:
            position = position.play(rng.choice(position.stones))
    return position


def small_start(rng: Random) -> Position:
    """The lower stones of a grid, or now and then a position of another kind."""
    if rng.random() < 0.2:
        kind = rng.choice(("trees", "graphs", "neutral"))
        position = random_position(kind, rng.randint(8, 20), rng.getrandbits(64))
    else:
        position = random_grid(rng.randint(12, 40), rng)
    while not is_solvable(position):
        highest = max(rng.sample(position.stones, 3), key=lambda stone: stone.ends)
        position = position.play(highest)
    return position


def large_start(network: Network, player: Player, rng: Random) -> Position:
    """The closest of a few grids, since a close game teaches more."""
    sizes = (rng.randint(26, 50), rng.randint(50, 72), 64, rng.randint(72, 128))
    (stones,) = rng.choices(sizes, weights=(35, 30, 33, 2))
    grids = [random_grid(stones, rng) for _ in range(3)]
    return min(grids, key=lambda grid: abs(network.judge(grid, player).lead))


def play(
    network: Network, position: Position, player: Player, rng: Random
) -> tuple[list[Ply], dict[Stone, Player]]:
    """Play a game to its end. Return its plies, and who took each stone that did not fall."""
    plies = []
    takers = {}
    priors = network.judge(position, player).priors
    while position.moves(player):
        if is_solvable(position):
            leads = solved_leads(position, player)
            move = max(leads, key=lambda stone: leads[stone] + rng.gauss(0, 0.03))
        else:
            tried = moves_to_try(priors, rng)
            after = {stone: network.judge(position.play(stone), player.opponent) for stone in tried}
            leads = {stone: -verdict.lead for stone, verdict in after.items()}
            move = max(leads, key=lambda stone: leads[stone] + priors[stone] / SCALE)
            priors = after[move].priors
        plies.append(Ply(position, player, leads))
        takers[move] = player
        position = position.play(move)
        player = player.opponent
    # The winner could go on to take all that is left.
    return plies, takers | dict.fromkeys(position.stones, player.opponent)


def solved_leads(position: Position, player: Player) -> dict[Stone, float]:
    """The value that each move leaves. With neutral stones it is only 1/4 to win, -1/4 to lose."""
    if has_neutral(position):
        wins = winning_moves(position, player)
        return {stone: 0.25 if stone in wins else -0.25 for stone in position.moves(player)}
    side = 1 if player is Player.WHITE else -1
    return {stone: side * float(value) for stone, value in move_values(position, player).items()}


def moves_to_try(priors: dict[Stone, float], rng: Random) -> list[Stone]:
    """The favourite, and others that are drawn by their priors (Gumbel's trick)."""
    favourite = max(priors, key=priors.__getitem__)
    others = [stone for stone in priors if stone != favourite]
    others.sort(key=lambda stone: 1.5 * log(rng.expovariate(1)) - priors[stone])
    return [favourite, *others[: TRIED - 1]]


def label(
    network: Network, plies: list[Ply], takers: dict[Stone, Player], rng: Random
) -> list[Example]:
    """Make examples of a game, from the end backwards."""
    examples = []
    lead = 0.0
    chance = 0.0
    for position, player, leads in reversed(plies):
        best = max(leads.values())
        if not is_solvable(position):
            lead = TRUST * -lead + (1 - TRUST) * best
            best_chance = network.chance(best, len(position.stones))
            chance = TRUST * (1 - chance) + (1 - TRUST) * best_chance
        else:
            side = 1 if player is Player.WHITE else -1
            lead = nan if has_neutral(position) else side * float(evaluate(position))
            chance = float(best >= 0)
            if rng.randrange(24) >= len(position.stones):
                continue  # The smallest positions are soon learned.

        features, touching = encode(position, player)
        by_end = np.stack([touching & 1, touching >> 1], axis=1).reshape(-1, len(touching))
        signs = {player: 1, player.opponent: -1, None: 0}
        example = Example(
            features=features.astype(np.uint8),
            pairs=np.argwhere(by_end).astype(np.int16),
            leads=np.array([leads.get(stone, nan) for stone in position.stones], np.float32),
            fates=np.array([signs[takers.get(stone)] for stone in position.stones], np.int8),
            lead=nan if has_neutral(position) else lead,
            chance=chance,
        )
        examples.append(example)
    return examples
