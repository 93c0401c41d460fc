"""`--save`: every game as a file that the app replays.

Each file also holds its result and its contest's terms, under a key that the app ignores. So
`--resume` needs no index, which a crash could leave out of step with the games.
"""

import re
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from hackenbush.arena.spec import TournamentSpec
from hackenbush.arena.standings import BotResult, PairingResult
from hackenbush.arena.terms import Fingerprint
from hackenbush.files import FileError
from hackenbush.messages import sanitize
from hackenbush.rules import Player


class Contest(msgspec.Struct):
    """What all the games of one contest have in common."""

    id: int
    """The number at which its files began, which tells the contests in a folder apart."""
    games: int
    terms: Fingerprint
    left_out: dict[str, str]
    """The entrants that failed the trial, and how."""


class ArenaRecord(msgspec.Struct):
    """The key `arena` of a saved game."""

    game: int
    """Its number in the contest, from 0."""
    results: dict[Player, BotResult]
    contest: Contest


class Archive:
    """Writes one contest's games to a folder, numbering the files from `first`."""

    def __init__(self, folder: Path, spec: TournamentSpec, contest: Contest, first: int) -> None:
        self.folder = folder
        self.saved = 0
        self.earliest: Path | None = None
        self.failure: FileError | None = None
        self._spec, self._contest, self._first = spec, contest, first
        self._digits = max(4, len(str(first + spec.games - 1)))

    def save(self, result: PairingResult) -> None:
        """Write a game. An error is only kept in `failure`, so that the tournament goes on."""
        number, _, *bots = result.pairing
        white, black = (re.sub(r"[^\w-]+", "_", self._spec.bots[b].name)[:30] for b in bots)
        file = self.folder / f"{self._first + number:0{self._digits}}-{white}-vs-{black}.json"
        record = ArenaRecord(number, result.bots, self._contest)
        data = msgspec.json.encode(msgspec.json.decode(result.text) | {"arena": record})
        draft = file.with_suffix(".part")
        try:
            try:
                draft.write_bytes(msgspec.json.format(data, indent=1) + b"\n")
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            self.failure = _folder_error(self.folder, error)
        else:
            self.count(file)

    def count(self, file: Path) -> None:
        """Count a file among the contest's games."""
        self.saved += 1
        self.earliest = min(file, self.earliest or file)


def open_folder(folder: Path) -> dict[Path, int]:
    """Make sure that games can be saved in `folder`. Return those there, with their numbers."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        matches = {file: re.match(r"(\d+)-.*\.json$", file.name) for file in folder.iterdir()}
    except OSError as error:
        raise _folder_error(folder, error) from None
    return {file: int(found[1]) for file, found in matches.items() if found}


def _folder_error(folder: Path, error: OSError) -> FileError:
    why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
    return FileError(
        "Games cannot be saved in {folder}: {why}.", folder=sanitize(str(folder)), why=why
    )
