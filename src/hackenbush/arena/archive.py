"""`--save` and `--resume`: every game as a file that the app replays, and reading them back.

Each file also holds its result and its contest's terms, under a key that the app ignores. So
`--resume` needs no index, which a crash could leave out of step with the games.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryFile

import msgspec

from hackenbush.arena.checksums import DataRecord, DataWatch, Entrant
from hackenbush.arena.mistakes import mistake_at
from hackenbush.arena.standings import BotResult, PairingResult
from hackenbush.arena.terms import Pairing, Terms, program_version
from hackenbush.files import ContentError, FileError, decode, read_file, write_atomically
from hackenbush.messages import HackenbushError, excerpt, sanitize
from hackenbush.play.saved_game import MAX_MEGABYTES, SavedGameError, dump_json, load_game
from hackenbush.rules import Player

_MAX_CHANGES_SHOWN = 5
_MAX_NAME_LENGTH = 30
_VERSION = "the version of hackenbush-tui"
_GAME_FILE = re.compile(r"(\d+)-.*\.json")


class Fingerprint(msgspec.Struct):
    """The terms that decide the games, short enough for each saved game to hold."""

    settings: dict[str, str]
    """One that is missing is off."""
    entrants: dict[str, str]

    def changes_since(self, old: "Fingerprint") -> Iterator[str]:
        """Yield a clause for each difference."""
        for name in self.settings | old.settings:
            value = self.settings.get(name, "off")
            was = old.settings.get(name, "off")
            if value != was:
                yield f"{name} was {excerpt(was, 60)}, and is now {excerpt(value, 60)}"
        for name, digest in old.entrants.items():
            if name not in self.entrants:
                yield f"{name} no longer enters"
            elif digest != self.entrants[name]:
                yield f"the code or the options of {name} have changed"
        for name in self.entrants:
            if name not in old.entrants:
                yield f"{name} did not enter"
        same_names = self.entrants.keys() == old.entrants.keys()
        if same_names and list(self.entrants) != list(old.entrants):
            yield f"the entrants were in the order {', '.join(old.entrants)}"


def _fingerprint(terms: Terms, entrants: Sequence[Entrant], version: str) -> Fingerprint:
    """Return the fingerprint as that version of the program writes it."""
    playing = [entrants[bot] for bot in terms.entrants]
    positions = f"fair ({terms.kind}, {terms.stones} stones)"
    if terms.positions:
        positions = f"{len(terms.positions)} given (digest {_digest(terms.written_positions)})"
    times = [f"{entrant.seconds:.15g}" for entrant in playing]
    settings = {
        _VERSION: version,
        "the set of positions": positions,
        "--games": str(terms.games_per_pair),
        "--seed": str(terms.seed),
        "--seconds": times[0] if len(set(times)) == 1 else ", ".join(times),
    }
    for flag, is_set in terms.rules.by_flag().items():
        settings[flag] = "on" if is_set else "off"
    if terms.gauntlet:
        settings["--gauntlet"] = "on"
    if terms.sprt:
        settings["--sprt"] = str(terms.sprt)
    digests = {}
    for entrant in playing:
        number = version if entrant.is_bundled else entrant.version
        digests[entrant.name] = _digest([entrant.strategy, entrant.options, number, entrant.sha256])
    return Fingerprint(settings, digests)


def _digest(facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]


class ContestRecord(msgspec.Struct, omit_defaults=True):
    """What all the games of one contest have in common."""

    id: int
    """The number at which its files began."""
    games: int
    terms: Fingerprint
    left_out: dict[str, str]
    """The entrants that failed the trial, and how."""
    token: str = ""
    """It tells apart contests that began together on the same terms. Version 0.1 wrote none."""

    @property
    def version(self) -> str:
        return self.terms.settings.get(_VERSION, "")


class ArenaRecord(msgspec.Struct, omit_defaults=True):
    """The key `arena` of a saved game."""

    game: int
    """Its number in the contest, from 0."""
    results: dict[Player, BotResult]
    contest: ContestRecord
    data: dict[str, DataRecord] = {}
    """The data files of each player that is a plugin, by its name. Version 0.1 wrote none."""
    is_decisive: bool = False
    """Whether it ended the contest, by deciding its sequential test."""


class _SavedGame(msgspec.Struct):
    """A saved game, of which all but one key is skipped."""

    arena: ArenaRecord | None = None


@dataclass
class SavedContest:
    """A contest that has games in the folder."""

    record: ContestRecord
    games: dict[Path, ArenaRecord] = field(default_factory=dict)

    @property
    def is_finished(self) -> bool:
        if any(saved.is_decisive for saved in self.games.values()):
            return True
        return len({saved.game for saved in self.games.values()}) >= self.record.games

    def data_records(self) -> dict[str, DataRecord]:
        """Return the data files that each entrant had in all of its games."""
        merged: dict[str, DataRecord] = {}
        for saved in self.games.values():
            for name, record in saved.data.items():
                merged[name] = merged.get(name, record).merged_with(record)
        return merged


class Archive:
    """The folder that keeps a contest's games. Call `begin` or `resume`, and at the end `close`.

    Each game's file is created exclusively, so other contests may be saving in the folder too.
    """

    _terms: Terms
    _contest: ContestRecord

    def __init__(
        self, folder: Path, entrants: Sequence[Entrant], data: Mapping[str, DataWatch]
    ) -> None:
        """Make sure that games can be saved in `folder`, or raise `FileError`."""
        self.folder = folder
        self.saved = 0
        self.earliest: Path | None = None
        self.failure: FileError | None = None
        """Why a game could not be saved. It is not raised, so that the contest goes on."""
        self._entrants = entrants
        self._data = data
        self._version = program_version()
        self._damaged: list[Path] = []
        self._last_games: dict[str, tuple[Path, PairingResult]] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            self._old_files = _game_files(folder)
        except OSError as error:
            raise _folder_error(folder, error) from None
        self._old_numbers = set(self._old_files.values())

    def begin(self, terms: Terms) -> None:
        """Start a new contest, whose numbers go on from those in the folder."""
        self._terms = terms
        self._contest = ContestRecord(
            id=max(self._old_numbers, default=0) + 1,
            games=terms.games,
            terms=_fingerprint(terms, self._entrants, self._version),
            left_out=dict(terms.left_out),
            token=token_hex(4),
        )

    def find_contest(self, terms: Terms) -> SavedContest | None:
        """Return the contest with these terms: of several, the unfinished one that got furthest.

        It is None if the folder has no games. If all have other terms, an error names the changes.
        """
        if not self._old_files:
            return None
        contests = self._read_contests()
        if not contests and self._damaged:
            raise HackenbushError(
                "{file} is damaged, and no other game in the folder records the terms of its "
                "contest. Leave --resume out to start a new one.",
                file=sanitize(str(self._damaged[0])),
            )
        if not contests:
            raise HackenbushError(
                "No game in the folder records the terms of its contest, so none can be resumed. "
                "Leave --resume out to start a new one."
            )

        def nearness(saved: SavedContest) -> tuple[int, bool, int, int]:
            changes = self._changes(saved, terms)
            return -len(changes), not saved.is_finished, len(saved.games), saved.record.id

        nearest = max(contests, key=nearness)
        changes = self._changes(nearest, terms)
        if changes:
            raise _other_terms_error(changes)
        return nearest

    def resume(self, saved: SavedContest, terms: Terms) -> Iterator[PairingResult]:
        """Go on with a contest, and yield the result of each game that it has, once."""
        self._terms = terms
        self._contest = saved.record
        seen = set()
        for file, record in saved.games.items():
            if record.game in seen:
                continue
            result = _result_in(file, record, terms)
            if result:
                seen.add(record.game)
                self._count(file)
                yield result
            else:
                self._damaged.append(file)

    def remarks(self, resumed: SavedContest) -> Iterator[str]:
        """Yield a sentence on each thing that is damaged, or that cannot be checked."""
        for file in self._damaged:
            yield f"{file} is damaged, and does not count."
        if resumed.record.version == self._version:
            return
        yield f"The contest began under version {resumed.record.version} of hackenbush-tui."
        recorded = resumed.data_records()
        for name, watch in self._data.items():
            if name not in recorded and watch.record().files:
                yield f"Its games do not record the data files of {name}, which are not checked."

    def save(self, result: PairingResult) -> None:
        try:
            file = self._create_file(result.pairing, self._content(result))
        except OSError as error:
            self.failure = _folder_error(self.folder, error)
            return
        self._count(file)
        for name in self._watched_in(result.pairing):
            self._last_games[name] = file, result

    def close(self) -> None:
        """Save each plugin's last game again, to record what it has written since."""
        for name, (file, result) in self._last_games.items():
            self._data[name].look()
            try:
                write_atomically(file, self._content(result), durable=False)
            except OSError as error:
                self.failure = _folder_error(self.folder, error)

    def _watched_in(self, pairing: Pairing) -> list[str]:
        names = [self._terms.labels[bot] for bot in pairing.bots.values()]
        return [name for name in names if name in self._data]

    def _content(self, result: PairingResult) -> bytes:
        data = {name: self._data[name].record() for name in self._watched_in(result.pairing)}
        game = msgspec.json.decode(result.saved_game)
        game["arena"] = ArenaRecord(
            result.pairing.number, result.bots, self._contest, data, result.is_decisive
        )
        return dump_json(game).encode()

    def _create_file(self, pairing: Pairing, content: bytes) -> Path:
        """Save a game under its own number. If that is taken, go up by a contest's length."""
        games = self._contest.games
        number = self._contest.id + pairing.number
        digits = max(4, len(str(self._contest.id + games - 1)))
        white = _name_in_a_file(self._terms.bots[pairing.white].name)
        black = _name_in_a_file(self._terms.bots[pairing.black].name)
        while True:
            file = self.folder / f"{number:0{digits}}-{white}-vs-{black}.json"
            if file in self._damaged:
                self._damaged.remove(file)
                write_atomically(file, content, durable=False)
                return file
            if number not in self._old_numbers and _write_if_new(file, content):
                return file
            number += games

    def _count(self, file: Path) -> None:
        self.saved += 1
        self.earliest = min(file, self.earliest or file)

    def _read_contests(self) -> list[SavedContest]:
        contests: dict[bytes, SavedContest] = {}
        for file in sorted(self._old_files, key=self._old_files.__getitem__):
            try:
                text = decode(read_file(file, MAX_MEGABYTES))
                record = msgspec.json.decode(text, type=_SavedGame).arena
            except (ContentError, msgspec.DecodeError, RecursionError):
                self._damaged.append(file)
                continue
            if record:
                key = msgspec.json.encode(record.contest)
                contest = contests.setdefault(key, SavedContest(record.contest))
                contest.games[file] = record
        return list(contests.values())

    def _changes(self, saved: SavedContest, terms: Terms) -> list[str]:
        """List how these terms differ from a saved contest's. A newer program is no change."""
        terms = replace(terms, left_out=saved.record.left_out)
        fingerprint = _fingerprint(terms, self._entrants, saved.record.version)
        changes = list(fingerprint.changes_since(saved.record.terms))
        for name, record in saved.data_records().items():
            if name in self._data:
                for file, change in self._data[name].changes_since(record):
                    changes.append(f"the file {file} of {name} {change}")
        return changes


def _game_files(folder: Path) -> dict[Path, int]:
    """Return the games in a folder, with their numbers."""
    matches = {file: _GAME_FILE.fullmatch(file.name) for file in folder.iterdir()}
    return {file: int(match[1]) for file, match in matches.items() if match}


def _write_if_new(file: Path, content: bytes) -> bool:
    """Create a file, or return False if it exists. A game that a crash damages is played again."""
    try:
        stream = file.open("xb")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(content)
    except BaseException:
        file.unlink()
        raise
    return True


def _folder_error(folder: Path, error: OSError) -> FileError:
    why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
    return FileError(
        "Games cannot be saved in {folder}: {why}.", folder=sanitize(str(folder)), why=why
    )


def _name_in_a_file(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)[:_MAX_NAME_LENGTH]


def _other_terms_error(changes: list[str]) -> HackenbushError:
    hidden = len(changes) - _MAX_CHANGES_SHOWN
    if hidden > 1:
        changes = [*changes[:_MAX_CHANGES_SHOWN], f"and {hidden} more"]
    return HackenbushError(
        "The saved contest had other terms:\n{changes}\n"
        "Give the same terms to resume it, or leave --resume out to start a new one.",
        changes="\n".join(f"    {sanitize(change)}" for change in changes),
    )


def _result_in(file: Path, record: ArenaRecord, terms: Terms) -> PairingResult | None:
    """Return a saved game's result, or None if it does not hold together."""
    try:
        saved = load_game(read_file(file, MAX_MEGABYTES))
    except SavedGameError:
        return None
    pairing = terms.pairing(record.game)
    results = record.results
    plies = [result.last_thrown for result in results.values() if result.last_thrown is not None]
    if (
        record.game not in range(terms.games)
        or saved.white != sanitize(terms.bots[pairing.white].name)
        or saved.black != sanitize(terms.bots[pairing.black].name)
        or results.keys() != set(Player)
        or sum(result.won for result in results.values()) != 1
        or any(ply not in range(saved.game.ply) for ply in plies)
    ):
        return None
    mistakes = [mistake_at(saved.game, ply, terms.seed_of(pairing)) for ply in plies]
    return PairingResult(pairing, results, mistakes, file=file)
