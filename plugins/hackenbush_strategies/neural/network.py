"""A graph network in NumPy. `scripts/train_neural.py` makes its weights."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import sqrt, tanh
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hackenbush import Player, Position, Stone
from hackenbush.learning import encode

Array = NDArray[np.float32]

LOSS = 2.0  # How far behind a player is who has lost, besides the stones that are left.


class Verdict(NamedTuple):
    """What the network makes of a position, for the player to move."""

    lead: float
    """By how many moves that player is ahead. With two colours, this estimates the value."""
    priors: dict[Stone, float]
    """A score for each move. The best has the highest."""


class Network:
    """In each round, every stone hears from those at its two ends, and from the whole position."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def judge(self, position: Position, player: Player) -> Verdict:
        moves = set(position.moves(player))
        if not moves:
            return Verdict(-LOSS - len(position.stones), {})

        weights = self.weights
        features, touching = encode(position, player)
        at_lower = (touching & 1).astype(np.float32)
        at_upper = (touching >> 1).astype(np.float32)
        state = np.log1p(features) @ weights["entry"] + weights["entry_bias"]
        rounds = zip(*[weights[name] for name in ("near", "far", "bias", "update")], strict=True)
        for near, far, bias, update in rounds:
            heard = np.concatenate([state, at_lower @ state, at_upper @ state], axis=1) @ near
            heard += state.sum(axis=0) / len(state) @ far + bias
            state += np.maximum(heard, 0) @ update
        leads, scores = (state @ weights["exit"]).T

        scored = zip(position.stones, scores.tolist(), strict=True)
        priors = {stone: score for stone, score in scored if stone in moves}
        return Verdict(float(leads.sum()), priors)

    def chance(self, lead: float, stones: int) -> float:
        """Turn a lead into a chance of winning. The more stones are left, the less sure it is."""
        odds = lead * float(self.weights["sharpness"]) / sqrt(stones + 1)
        return (1 + tanh(odds / 2)) / 2


@cache
def trained_network() -> Network:
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return Network(np.load(file))
