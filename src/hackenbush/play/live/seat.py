"""What one end of a live game keeps in a private file, so that it can be started again.

The files are in the folder `seats`, beside that of the saved games, which people pass on.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from hackenbush.files import read_file, write_atomically
from hackenbush.messages import HackenbushError, excerpt, sanitize
from hackenbush.play.live.clock import Clock
from hackenbush.play.saved_game import MAX_MEGABYTES
from hackenbush.play.storage import saved_games

MAX_SEATS = 20

Role = Literal["host", "joiner"]


class Station(msgspec.Struct):
    """Where the command `host` listens, and what it proves itself with."""

    bind: str
    port: int
    identity: str
    """The private key and the certificate, as PEM."""


class Seat(msgspec.Struct, kw_only=True):
    """One end's place at a live game and its rematches."""

    version: Literal[1] = 1
    role: Role
    code: str
    token: str = ""
    """The first joiner's own secret. The host has none until someone has joined."""
    game: str = ""
    """The current game, as the text of a saved game. The joiner has none until it has joined."""
    is_over: bool = False
    clock: Clock | None = None
    station: Station | None = None


def save_seat(games: Path, seat: Seat) -> None:
    """Write a seat's file, or raise `OSError`. The seats that were used longest ago go."""
    path = _path(games, seat.role, seat.code)
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in _paths(games)[MAX_SEATS - 1 :]:
            with suppress(OSError):
                old.unlink()
        path.touch(mode=0o600)
    write_atomically(path, msgspec.json.encode(seat))


def find_seat(games: Path, role: Role, code: str) -> Seat | None:
    """Return the seat that is kept for a code, if any. `games` is the folder of saved games."""
    return _read(_path(games, role, code))


def last_hosted(games: Path) -> Seat | None:
    """Return the seat of the last unfinished game that was hosted here, if any.

    One that a friend has joined comes first, so that running `host` by mistake does not hide it.
    """
    unjoined = None
    for path in _paths(games):
        seat = _read(path) if path.name.startswith("host-") else None
        if seat and not seat.is_over:
            if seat.token:
                return seat
            unjoined = unjoined or seat
    return unjoined


def _read(path: Path) -> Seat | None:
    # A file is empty if its first write has failed.
    if not (path.is_file() and path.stat().st_size):
        return None
    try:
        return msgspec.json.decode(read_file(path, MAX_MEGABYTES), type=Seat)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise HackenbushError(
            "The live game in {path} is damaged, or from a newer release: {cause}",
            path=sanitize(str(path)),
            cause=excerpt(str(error), 80),
        ) from None


def _folder(games: Path) -> Path:
    return games.with_name("seats")


def _path(games: Path, role: Role, code: str) -> Path:
    # A hash, since the code is secret, and may be any text that came in a link.
    name = sha256(code.encode()).hexdigest()[:32]
    return _folder(games) / f"{role}-{name}.json"


def _paths(games: Path) -> list[Path]:
    """List the seats' files, the newest first."""
    return [path for _, path in saved_games(_folder(games))]
