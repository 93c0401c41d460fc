"""The folder of saved games: a file a game, written so that no crash or second app loses one."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hackenbush.files import ContentError, read_file, size_on_disk, write_atomically
from hackenbush.messages import HackenbushError, phrase_of, sanitize
from hackenbush.play.match import Live, Match, MatchEvent, MatchSetup
from hackenbush.rules import HUMAN, Game, Player

# saved_game.py is imported where it is used, since it needs msgspec and the app's start does not.
if TYPE_CHECKING:
    from hackenbush.play.saved_game import GameRecord

_MAX_BYTES_AT_ONCE = 50_000
_RECENT_LIVE_GAMES = 20
_DELETED = "deleted"
# Deleted games are kept up to this size.
_MAX_DELETED_BYTES = 1_000_000


def open_game(path: Path) -> MatchSetup:
    """Read a saved game, or raise an error that names the file."""
    from hashlib import sha256

    from hackenbush.play.saved_game import MAX_MEGABYTES, SavedGameError, load_game

    try:
        data = read_file(path, MAX_MEGABYTES)
        setup = load_game(data)
    except (SavedGameError, ContentError) as error:
        raise SavedGameError(
            "Cannot open {path}. {cause}", path=sanitize(str(path)), cause=phrase_of(error)
        ) from None
    # A file without an id gets it from its bytes, so that two apps agree on it.
    game_id = setup.game_id or sha256(data).hexdigest()[:16]
    return replace(setup, source=(path, data), game_id=game_id)


def read_summary(path: Path) -> "tuple[GameRecord, Game | None]":
    """Return a file's content, and its game too if that is short enough to replay at once."""
    from hackenbush.play.saved_game import MAX_MEGABYTES, load_record, replay_record

    data = read_file(path, MAX_MEGABYTES)
    record = load_record(data)
    if len(data) > _MAX_BYTES_AT_ONCE:
        return record, None
    return record, replay_record(record).game


def find_live_game(folder: Path, live: Live) -> MatchSetup | None:
    """Return what this side last saved of a live game, if it is among the recent games."""
    from hackenbush.play.saved_game import MAX_MEGABYTES, load_record

    for _, path in saved_games(folder)[:_RECENT_LIVE_GAMES]:
        with suppress(HackenbushError):
            if load_record(read_file(path, MAX_MEGABYTES)).live == live:
                return open_game(path)
    return None


def saved_games(folder: Path) -> list[tuple[float, Path]]:
    """List each file with the time of its last change, the newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError):
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def delete_game(path: Path) -> None:
    """Move a saved game to the folder `deleted` beside it. Those deleted long ago go for good."""
    earlier = _deleted_games(path.parent)
    number = max(earlier.values(), default=0) + 1
    (path.parent / _DELETED).mkdir(exist_ok=True)
    path.rename(path.parent / _DELETED / f"{number}-{path.name}")
    size = 0
    for old in earlier:
        with suppress(OSError):
            size += size_on_disk(old)
            if size > _MAX_DELETED_BYTES:
                old.unlink()


def restore_game(folder: Path) -> Path | None:
    """Bring back the game that was deleted last, and return its path. None if there is none."""
    last = next(iter(_deleted_games(folder)), None)
    if last is None:
        return None
    path = folder / last.name.partition("-")[2]
    # A game that was still being played has been saved again.
    return last.rename(_new_path(folder) if path.exists() else path)


def _deleted_games(folder: Path) -> dict[Path, int]:
    """Return the deleted games of `folder` with their numbers, the last to be deleted first."""
    numbers = {}
    for path in (folder / _DELETED).glob("*-*.json"):
        number = path.name.partition("-")[0]
        if number.isdecimal():
            numbers[path] = int(number)
    return dict(sorted(numbers.items(), key=lambda item: -item[1]))


def _new_path(folder: Path) -> Path:
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.json"


def _remove_if_unchanged(path: Path, data: bytes) -> None:
    # Renamed first, so that no other app can write to it between the check and the unlink.
    with suppress(OSError):
        claimed = path.rename(_new_path(path.parent))
        if claimed.read_bytes() == data:
            claimed.unlink()


class Autosave:
    """A listener that saves a match after each change.

    Nothing is written before the first move, nor for merely looking through a saved game.

    An app only ever writes to a name that it made up itself. A game that is continued moves to
    such a name, and its old file goes only if no other app has changed it in the meantime.
    """

    def __init__(
        self,
        match: Match,
        setup: MatchSetup,
        folder: Path,
        seed: int | None,
        on_failure: Callable[[OSError], None],
    ) -> None:
        self._match = match
        self.setup = replace(
            setup,
            seed=setup.seed if seed is None else seed,
            game_id=setup.game_id or os.urandom(8).hex(),
        )
        """What the file says of the game, apart from what the match itself knows."""
        self._folder = folder
        self._on_failure = on_failure
        self._path: Path | None = None
        is_ours = setup.source and setup.source[0].parent.resolve() == folder.resolve()
        self._old_file = setup.source if is_ours else None
        self.file = self._old_file[0] if self._old_file else None
        """The file in the folder that has all the moves, if one has."""
        self._finished = setup.winner is not None
        self._moves = set(match.game.moves)

    def __call__(self, event: MatchEvent) -> None:
        game = self._match.game
        if event in (MatchEvent.MOVED, MatchEvent.RESIGNED):
            # Taking one turn back amends a game. Going further back, or past its end, starts a
            # new file, so that the old line of play is kept.
            taken_back = len(self._moves.difference(game.moves))
            if self._finished or taken_back > 2:
                self._path = None
                self._old_file = None
                replayed = self._finished or self.setup.replayed
                self.setup = replace(self.setup, source=None, note="", replayed=replayed)
            self._finished = self._match.winner is not None
            self._moves = set(game.moves)
            self.save()
        elif game.moves and not self._finished:
            jumped_in_own_game = event is MatchEvent.JUMPED and self._path
            if jumped_in_own_game or event is MatchEvent.PARTICIPANT_CHANGED:
                self.save()

    def current_setup(self) -> MatchSetup:
        """Return the match as it would be saved now."""
        match = self._match
        # Saved as a person, the friend's side opens in any release, and names no plugin.
        white, black = (HUMAN if p is match.friend else match.name(p) for p in Player)
        live = self.setup.live if match.friend else None
        return replace(
            self.setup,
            white=white,
            black=black,
            resigned=match.resigned,
            timed_out=match.timed_out,
            live=live,
        )

    def save(self) -> None:
        from hackenbush.play.saved_game import dump_game

        self._path = self._path or _new_path(self._folder)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, dump_game(self.current_setup()))
        except OSError as error:
            self.file = None
            self._on_failure(error)
            return
        self.file = self._path
        if self._old_file:
            _remove_if_unchanged(*self._old_file)
            self._old_file = None
