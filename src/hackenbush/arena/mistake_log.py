"""`--mistakes`: every thrown move as a line of JSON, with the moves that would have won.

The jobs make the entries, and the main process writes each as it comes.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from hackenbush.arena.mistakes import GRADING_SECONDS
from hackenbush.files import write_atomically
from hackenbush.positions.notation import to_line
from hackenbush.rules import Game, Player, Position, Stone, fresh_names
from hackenbush.solver import OutOfTimeError, TimedSolver

# Grading has proved the win in half this time at most, so one winning move should be found.
_SECONDS_FOR_WINNING_MOVES = 2 * GRADING_SECONDS
_SECONDS_TO_GRADE_AGAIN = 30.0


class LogEntry(NamedTuple):
    """A thrown move. Its stones have the names that they get when `position` is read."""

    position: str
    player: Player
    move: str
    winning: list[str]
    is_partial: bool = False
    """Whether other moves may win too, which could not be proved in time."""

    def to_line(self, name: str) -> str:
        record: dict[str, object] = {
            "name": name,
            "position": self.position,
            "player": self.player.value,
            "move": self.move,
            "winning": self.winning,
        }
        if self.is_partial:
            record["partial"] = True
        return json.dumps(record) + "\n"


def log_entry(
    position: Position, player: Player, taken: Stone, winning: Iterable[Stone]
) -> LogEntry:
    """Describe a thrown move in a position whose winning moves are known."""
    fresh = fresh_names(position)
    wins = set(winning)
    names = [new.name for old, new in fresh.items() if old in wins]
    return LogEntry(to_line(position), player, fresh[taken].name, names)


def entry_at(game: Game, ply: int) -> LogEntry:
    """Describe the thrown move of that ply, with as many winning moves as are proved in time."""
    position = game.position_at(ply)
    move = game.moves[ply]
    solver = TimedSolver(_SECONDS_FOR_WINNING_MOVES)
    first = None
    try:
        first = solver.winning_move(position, move.player)
        winning = solver.winning_moves(position, move.player)
    except OutOfTimeError:
        entry = log_entry(position, move.player, move.stone, [first] if first else [])
        return entry._replace(is_partial=True)
    return log_entry(position, move.player, move.stone, winning)


def thrown_again(game: Game, last: int, count: int) -> Iterator[int]:
    """Prove again which were a player's `count` thrown moves, going back from the ply `last`.

    A saved game records no more of them than those two numbers.
    """
    solver = TimedSolver(_SECONDS_TO_GRADE_AGAIN)

    def mover_wins(ply: int) -> bool:
        return solver.wins_moving_first(game.position_at(ply), game.player_at(ply))

    with suppress(OutOfTimeError):
        for ply in range(last, -1, -2):
            if count and mover_wins(ply + 1) and mover_wins(ply):
                count -= 1
                yield ply


class MistakeLog:
    """The file of mistakes. An old one stays as it is until there is something to put in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.count = 0
        self.failure: OSError | None = None
        """Why the file ends early. It is not raised, so that the games go on."""
        self._stream: FileIO | None = None

    @property
    def is_begun(self) -> bool:
        return self._stream is not None

    def add(self, name: str, entry: LogEntry) -> None:
        self._write(entry.to_line(name).encode())
        self.count += not self.failure

    def complete(self) -> None:
        """Note that no more will come. If there was no mistake, this leaves the file empty."""
        self._write(b"")

    def close(self) -> None:
        if self._stream:
            self._stream.close()

    def _write(self, line: bytes) -> None:
        if self.failure:
            return
        try:
            if not self._stream and self.path.is_file():
                write_atomically(self.path, line)
                line = b""
            self._stream = self._stream or FileIO(self.path, "a")
            _append_whole(self._stream, line)
        except OSError as error:
            self.failure = error


def _append_whole(stream: FileIO, line: bytes) -> None:
    """Add a line to a file. If the disk fills up, take back the part that was written."""
    written = 0
    try:
        while written < len(line):
            written += stream.write(line[written:])
    except OSError:
        with suppress(OSError):
            stream.truncate(stream.tell() - written)
        raise
