"""`--resume`: finding a contest among the games in a folder, and reading its results back."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import msgspec

from hackenbush.arena.archive import ArenaRecord, Contest
from hackenbush.arena.grading import mistake_at
from hackenbush.arena.spec import TournamentSpec
from hackenbush.arena.standings import PairingResult
from hackenbush.arena.terms import Terms
from hackenbush.files import ContentError, decode, read_file
from hackenbush.messages import HackenbushError, sanitize
from hackenbush.play.saved_game import MAX_MEGABYTES, SavedGameError, load_game
from hackenbush.rules import Player

_MAX_CHANGES_SHOWN = 5


class _SavedGame(msgspec.Struct):
    """A saved game, of which all but one key is skipped."""

    arena: ArenaRecord | None = None


class SavedContest:
    """The contest with these terms among `files`, which `open_folder` has listed."""

    def __init__(self, files: Mapping[Path, int], terms: Terms) -> None:
        self.damaged: list[Path] = []
        self._records = dict(self._read(sorted(files, key=files.__getitem__)))
        self.contest = contest = _contest_with(terms, list(filter(None, self._records.values())))
        # Its games keep their numbers, unless other games have been saved among them since.
        mixed = any(
            files[file] >= contest.id
            and not (
                record and record.contest == contest and files[file] == contest.id + record.game
            )
            for file, record in self._records.items()
        )
        self.first_number = max(files.values()) + 1 if mixed else contest.id

    def results(self, spec: TournamentSpec) -> Iterator[tuple[Path, PairingResult]]:
        """Yield each of its games once, with the file that holds it."""
        seen = set()
        for file, record in self._records.items():
            if not record or record.contest != self.contest or record.game in seen:
                continue
            if result := _result_in(file, record, spec):
                seen.add(record.game)
                yield file, result
            else:
                self.damaged.append(file)

    def _read(self, files: list[Path]) -> Iterator[tuple[Path, ArenaRecord | None]]:
        for file in files:
            try:
                text = decode(read_file(file, MAX_MEGABYTES))
                yield file, msgspec.json.decode(text, type=_SavedGame).arena
            except (ContentError, msgspec.DecodeError, RecursionError):
                self.damaged.append(file)


def _contest_with(terms: Terms, records: Collection[ArenaRecord]) -> Contest:
    """Return the contest with these terms: of several, the unfinished one that got furthest."""
    if not records:
        raise HackenbushError(
            "No game in the folder records the terms of its contest, so none can be resumed. "
            "Leave --resume out to start a new one."
        )
    played = Counter(record.contest.id for record in records)

    def changes(contest: Contest) -> list[str]:
        return list(terms.without(contest.left_out).fingerprint().changes_since(contest.terms))

    nearest = max(
        {record.contest.id: record.contest for record in records}.values(),
        key=lambda c: (-len(changes(c)), played[c.id] < c.games, played[c.id], c.id),
    )
    if clauses := changes(nearest):
        if (more := len(clauses) - _MAX_CHANGES_SHOWN) > 1:
            clauses[-more:] = [f"and {more} more"]
        raise HackenbushError(
            "The saved contest had other terms:\n{changes}\n"
            "Give the same terms to resume it, or leave --resume out to start a new one.",
            changes="\n".join(f"    {sanitize(clause)}" for clause in clauses),
        )
    return nearest


def _result_in(file: Path, record: ArenaRecord, spec: TournamentSpec) -> PairingResult | None:
    """Return a saved game's result, or None if it does not hold together."""
    try:
        game = load_game(read_file(file, MAX_MEGABYTES)).game
    except SavedGameError:
        return None
    results = record.results
    plies = [result.last_thrown for result in results.values() if result.last_thrown is not None]
    if (
        record.game not in range(spec.games)
        or results.keys() != set(Player)
        or sum(result.won for result in results.values()) != 1
        or any(ply not in range(game.ply) for ply in plies)
    ):
        return None
    pairing = spec.pairing(record.game)
    mistakes = [mistake_at(game, ply, spec.seed_of(pairing)) for ply in plies]
    return PairingResult(pairing, results, mistakes)
