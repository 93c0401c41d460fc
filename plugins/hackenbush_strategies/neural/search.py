"""A tree search that the network guides, as in AlphaZero, but for the largest lead."""

from collections.abc import Callable
from math import exp, sqrt
from typing import NamedTuple

from hackenbush import Player, Position, Stone
from hackenbush_strategies.neural.network import Network, trained_network

MAX_STONES = 400  # The network's work grows with the square.
MAX_VISITS = 2000
CURIOSITY = 1.0  # How much of a lead the search gives up to try a move that it knows less.


class Estimate(NamedTuple):
    chance: float
    """The chance that the player to move wins."""
    moves: tuple[Stone, ...]
    """That player's moves, the best first."""


class Node:
    """A position, with the mean of the leads found in and below it for the player to move."""

    def __init__(self, network: Network, position: Position, player: Player) -> None:
        self.network = network
        self.position = position
        self.player = player
        self.visits = 1
        self.children: dict[Stone, Node] = {}
        self.lead, priors = network.judge(position, player)
        self.untried = sorted(priors, key=priors.__getitem__)
        highest = max(priors.values(), default=0.0)
        odds = {stone: exp(prior - highest) for stone, prior in priors.items()}
        total = sum(odds.values())
        self.shares = {stone: each / total for stone, each in odds.items()}

    def visit(self) -> float:
        """Follow the most promising moves to a new position, and return the lead that it gives."""
        stone = max([*self.children, *self.untried[-1:]], key=self.promise, default=None)
        if stone is None:
            lead = self.lead
        elif stone in self.children:
            lead = -self.children[stone].visit()
        else:
            child = Node(self.network, self.position.play(stone), self.player.opponent)
            self.children[self.untried.pop()] = child
            lead = -child.lead
        self.visits += 1
        self.lead += (lead - self.lead) / self.visits
        return lead

    def promise(self, stone: Stone) -> float:
        bonus = CURIOSITY * self.shares[stone] * sqrt(self.visits)
        if stone not in self.children:
            return self.lead + bonus
        child = self.children[stone]
        return -child.lead + bonus / (1 + child.visits)

    def best_first(self) -> tuple[Stone, ...]:
        children = self.children
        tried = sorted(children, key=lambda stone: (-children[stone].visits, children[stone].lead))
        return (*tried, *reversed(self.untried))


def estimate(
    position: Position, player: Player, has_time: Callable[[], bool] = lambda: False
) -> Estimate:
    """Judge a position by the network, and search on for as long as `has_time` says."""
    root = Node(trained_network(), position, player)
    while root.visits < MAX_VISITS and has_time():
        root.visit()
    return Estimate(root.network.chance(root.lead, len(position.stones)), root.best_first())
