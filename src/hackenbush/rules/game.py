"""A game: a start, the moves made, and a place among them."""

from collections.abc import Iterable
from dataclasses import dataclass

from hackenbush.rules.felling import Felling
from hackenbush.rules.position import IllegalMoveError, Position, without
from hackenbush.rules.stone import Player, Stone, can_take

# Stands where an opponent's name would, for a person.
HUMAN = "human"


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """One event in one game, so it is equal only to itself."""

    player: Player
    stone: Stone
    fell: tuple[Stone, ...]
    """The stone taken, and all that went with it."""
    by: str = ""
    comment: str = ""


class Game:
    """`moves[:ply]` lead to `position`. The rest were undone, and can be redone."""

    def __init__(self, start: Position, first: Player) -> None:
        self.start = start
        self.first = first
        self.moves: list[Move] = []
        self.ply = 0
        self.position = start

    @property
    def played(self) -> list[Move]:
        return self.moves[: self.ply]

    @property
    def last_move(self) -> Move | None:
        return self.moves[self.ply - 1] if self.ply else None

    @property
    def to_move(self) -> Player:
        return self.player_at(self.ply)

    @property
    def winner(self) -> Player | None:
        """Whoever has no stone to take on their turn loses, even before the first move."""
        player = self.to_move
        if any(can_take(player, stone) for stone in self.position.stones):
            return None
        return player.opponent

    def player_at(self, ply: int) -> Player:
        return self.first.opponent if ply % 2 else self.first

    def position_at(self, ply: int) -> Position:
        """Rebuilt on demand: a position kept for each ply would swamp a large game."""
        if ply == self.ply:
            return self.position
        if ply == 0:
            return self.start
        return without(self.start, {stone.name for move in self.moves[:ply] for stone in move.fell})

    def play(self, stone: Stone, by: str = "", comment: str = "") -> Move:
        """Take `stone` for the player to move. Moves that were undone are forgotten."""
        move = _legal(Move(self.to_move, stone, self.position.falls(stone), by, comment))
        self.position = self.position.play(stone)
        self.moves[self.ply :] = [move]
        self.ply += 1
        return move

    def replay(self, moves: Iterable[tuple[str, str, str]]) -> None:
        """`play` for many (name, by, comment) at once."""
        del self.moves[self.ply :]
        felling = Felling(self.position)
        try:
            for name, by, comment in moves:
                player = self.player_at(len(self.moves))
                self.moves.append(_legal(Move(player, *felling.take(name), by, comment)))
        finally:
            self.go_to(len(self.moves))

    def copy(self) -> "Game":
        twin = Game(self.start, self.first)
        twin.moves, twin.ply, twin.position = list(self.moves), self.ply, self.position
        return twin

    def go_to(self, ply: int) -> None:
        ply = max(0, min(ply, len(self.moves)))
        self.position = self.position_at(ply)
        self.ply = ply


def _legal(move: Move) -> Move:
    if can_take(move.player, move.stone):
        return move
    if move.player is Player.WHITE:
        raise IllegalMoveError("{name} is black, and White is to move.", name=move.stone.name)
    raise IllegalMoveError("{name} is white, and Black is to move.", name=move.stone.name)
