"""UCT: select, expand, play out, and carry the result back, with whatever it proves."""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random

from hackenbush_mcts.board import Bitboard


@dataclass(slots=True)
class Node:
    """A position in the tree. `wins` and `won` are for the side that has just made `move`."""

    move: int
    standing: int
    to_move: int
    untried: list[int]
    children: list["Node"] = field(default_factory=list)
    visits: int = 0
    wins: int = 0
    won: bool | None = None
    """The result under best play, once the tree has proved it."""


class TreeSearch:
    """A game tree that grows by one node and one playout at each `step`."""

    def __init__(self, board: Bitboard, side: int, rng: Random, exploration: float) -> None:
        self._board = board
        self._rng = rng
        self._exploration = exploration
        self.root = self._node(-1, board.everything, side)

    def step(self) -> None:
        """Add a node, play a game out from it, and record the result. The root must be unproved."""
        node = self.root
        path = [node]
        while not node.untried:
            node = self._most_promising(node)
            path.append(node)
        move = node.untried.pop()
        leaf = self._node(move, self._board.play(node.standing, move), 1 - node.to_move)
        node.children.append(leaf)

        winner = self._board.playout(leaf.standing, leaf.to_move, self._rng)
        for node in (leaf, *reversed(path)):
            node.visits += 1
            node.wins += winner != node.to_move
            if any(child.won for child in node.children):
                node.won = False
            elif not node.untried and all(child.won is False for child in node.children):
                node.won = True

    def best(self) -> Node:
        """Return a proved win, or else the most visited move that is not a proved loss."""
        return max(
            self.root.children, key=lambda n: (n.won is True, n.won is None, n.visits, n.wins)
        )

    def _node(self, move: int, standing: int, to_move: int) -> Node:
        moves = self._board.moves(standing, to_move)
        self._rng.shuffle(moves)
        return Node(move, standing, to_move, moves)

    def _most_promising(self, node: Node) -> Node:
        spread = self._exploration * sqrt(log(node.visits))
        return max(
            (child for child in node.children if child.won is None),
            key=lambda child: child.wins / child.visits + spread / sqrt(child.visits),
        )
