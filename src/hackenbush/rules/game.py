"""A game: a start, the moves made, and a place among them."""

from collections.abc import Iterable
from dataclasses import dataclass

from hackenbush.rules.position import (
    IllegalMoveError,
    Position,
    no_such_stone,
    unchecked_position,
    walk_of,
    without,
)
from hackenbush.rules.stone import Player, Stone, can_take

# The name of a participant who is a person and not a bot.
HUMAN = "human"


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """A move that was made. It is one event in one game, so it is equal only to itself."""

    player: Player
    stone: Stone
    fell: tuple[Stone, ...]
    """The stone taken, and all that went with it."""
    by: str = ""
    comment: str = ""


class Game:
    """A start and its moves. `moves[:ply]` lead to `position`; the rest can be redone."""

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
        """The winner, once the player to move has no stone to take, even before the first move."""
        player = self.to_move
        if any(can_take(player, stone) for stone in self.position.stones):
            return None
        return player.opponent

    @property
    def final_winner(self) -> Player | None:
        """The winner after all the moves, those undone included."""
        game = self.copy()
        game.go_to(len(self.moves))
        return game.winner

    def player_at(self, ply: int) -> Player:
        return self.first.opponent if ply % 2 else self.first

    def position_at(self, ply: int) -> Position:
        """The position after `ply` moves. It is rebuilt, as keeping each would fill the memory."""
        if ply == self.ply:
            return self.position
        if ply == 0:
            return self.start
        fallen = {stone.name for move in self.moves[:ply] for stone in move.fell}
        return without(self.start, fallen)

    def play(self, stone: Stone, by: str = "", comment: str = "") -> Move:
        """Take `stone` for the player to move. Moves that were undone are forgotten."""
        move = Move(self.to_move, stone, self.position.falls(stone), by, comment)
        _check_color(move)
        self.position = self.position.play(stone)
        self.moves[self.ply :] = [move]
        self.ply += 1
        return move

    def replay(self, moves: Iterable[tuple[str, str, str]]) -> None:
        """Play many moves at once, each given as (name, by, comment)."""
        del self.moves[self.ply :]
        replay = _FastReplay(self.position)
        try:
            for name, by, comment in moves:
                stone, fell = replay.take(name)
                move = Move(self.player_at(len(self.moves)), stone, fell, by, comment)
                _check_color(move)
                self.moves.append(move)
        finally:
            self.go_to(len(self.moves))

    def copy(self) -> "Game":
        copy = Game(self.start, self.first)
        copy.moves = list(self.moves)
        copy.ply = self.ply
        copy.position = self.position
        return copy

    def go_to(self, ply: int) -> None:
        ply = max(0, min(ply, len(self.moves)))
        self.position = self.position_at(ply)
        self.ply = ply


def _check_color(move: Move) -> None:
    if can_take(move.player, move.stone):
        return
    if move.player is Player.WHITE:
        raise IllegalMoveError("{name} is {black}, and {White} is to move.", name=move.stone.name)
    raise IllegalMoveError("{name} is {white}, and {Black} is to move.", name=move.stone.name)


class _FastReplay:
    """Takes many stones in turn, without making the position that each move leaves.

    In a tree the first walk stays true. Only a part with a cycle is walked again.
    """

    def __init__(self, position: Position) -> None:
        self._stones = position.stones
        self._walk = walk_of(position)
        self._standing = {stone.name: index for index, stone in enumerate(self._stones)}
        self._cyclic_parts: list[Position] = []
        self._part_of: dict[int, int] = {}
        for part in self._walk.parts():
            if not all(self._walk.bridge[index] for index in part):
                self._part_of |= dict.fromkeys(part, len(self._cyclic_parts))
                self._cyclic_parts.append(unchecked_position(self._stones[i] for i in part))

    def take(self, name: str) -> tuple[Stone, tuple[Stone, ...]]:
        """Take the stone of that name. Return it and what fell, or raise `IllegalMoveError`."""
        index = self._standing.get(name)
        if index is None:
            raise no_such_stone(name)
        stone = self._stones[index]
        part = self._part_of.get(index)
        if part is None:
            fell = self._branch(index)
        else:
            fell = self._cyclic_parts[part].falls(stone)
            self._cyclic_parts[part] = self._cyclic_parts[part].play(stone)
        for fallen in fell:
            del self._standing[fallen.name]
        return stone, fell

    def _branch(self, index: int) -> tuple[Stone, ...]:
        """The stones that still stand of the branch that begins at `index`, in name order."""
        walk = self._walk
        found = []
        at = walk.first[index]
        while at < walk.last[index]:
            above = walk.order[at]
            if self._stones[above].name in self._standing:
                found.append(above)
                at += 1
            else:
                at = walk.last[above]
        return tuple(self._stones[above] for above in sorted(found))
