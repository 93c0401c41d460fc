"""Starting a tournament: with a trial of the entrants, or from the games that were saved."""

from pathlib import Path
from typing import NamedTuple

from hackenbush.arena.archive import Archive, Contest, open_folder
from hackenbush.arena.games import run_trial
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import TournamentSpec
from hackenbush.arena.terms import Terms
from hackenbush.arena.tournament import Tournament


class Start(NamedTuple):
    """A tournament that is ready to play, where its games are kept, and what to tell the user."""

    tournament: Tournament
    archive: Archive | None
    notes: list[str]


def begin(spec: TournamentSpec, pool: JobPool, terms: Terms, folder: Path | None) -> Start:
    """Hold the trial, and start a new contest, whose games are kept in `folder` if there is one."""
    files = open_folder(folder) if folder else {}
    left_out = _hold_trial(spec, pool)
    tournament = Tournament(spec, pool, left_out)
    notes = [f"{name} is left out: {reason}" for name, reason in left_out.items()]
    if not folder:
        return Start(tournament, None, notes)
    first = max(files.values(), default=0) + 1  # So that no game is overwritten.
    contest = Contest(first, tournament.spec.games, terms.without(left_out).fingerprint(), left_out)
    return Start(tournament, Archive(folder, tournament.spec, contest, first), notes)


def resume(spec: TournamentSpec, pool: JobPool, terms: Terms, folder: Path) -> Start:
    """Take the result of the trial, and the games so far, from the contest in `folder`."""
    from hackenbush.arena.resume import SavedContest

    if not (files := open_folder(folder)):
        start = begin(spec, pool, terms, folder)
        note = "No game has been saved yet, so the contest starts from its beginning."
        return start._replace(notes=[note, *start.notes])
    saved = SavedContest(files, terms)
    tournament = Tournament(spec, pool, saved.contest.left_out)
    archive = Archive(folder, tournament.spec, saved.contest, saved.first_number)
    for file, result in saved.results(tournament.spec):
        tournament.restore(result)
        archive.count(file)
    notes = [f"{file} is damaged, and does not count." for file in saved.damaged]
    notes.append(f"{archive.saved:,} of {tournament.spec.games:,} games have been played already.")
    return Start(tournament, archive, notes)


def _hold_trial(spec: TournamentSpec, pool: JobPool) -> dict[str, str]:
    """Return the reason for leaving out each plugin that does not start, or always times out.

    Nobody is left out unless two entrants remain.
    """
    if len(spec.bots) <= 2:
        return {}
    tasks = [[bot] for bot in pool.playable if not pool.loaded[bot].plugin.bundled]
    reasons = {bot: reason for bot, reason in pool.run(run_trial, tasks) if reason}
    for bot, loaded in pool.loaded.items():
        if loaded.start_error:
            reasons[bot] = str(loaded.start_error.cause)
    if len(spec.bots) - len(reasons) < 2:
        return {}
    return {spec.labels[bot]: reasons[bot] for bot in sorted(reasons)}
