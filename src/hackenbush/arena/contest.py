"""Running a contest: the trial, the games, and the search for each entrant's mistakes.

`Contest` runs in the main process. It hands the functions below it to the jobs.
"""

import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from threading import current_thread, main_thread
from time import time
from typing import TYPE_CHECKING, NamedTuple

from hackenbush.arena.checksums import MAX_DATA_FILES, Entrant, describe_entrant, watch_data
from hackenbush.arena.contract_check import random_mover
from hackenbush.arena.jobs import (
    JobPool,
    NoLearningRunner,
    Reporter,
    RunnerWrapper,
    default_jobs,
    describe_faults,
    state,
)
from hackenbush.arena.mistake_log import LogEntry, MistakeLog, entry_at, thrown_again
from hackenbush.arena.mistakes import (
    GRADING_SECONDS,
    Counterexample,
    CounterexampleSearch,
    Mistake,
    PlayedGame,
    mistake_at,
    play_and_grade,
)
from hackenbush.arena.standings import (
    BotResult,
    FaultRecord,
    PairingResult,
    Standings,
    record_fault,
)
from hackenbush.arena.terms import Pairing, Terms
from hackenbush.plugins import BotConfig
from hackenbush.plugins.errors import StrategyError, blame
from hackenbush.plugins.runner import MoveReply, StrategyRunner, play_to_end
from hackenbush.rules import Game, Player

if TYPE_CHECKING:
    from hackenbush.arena.archive import Archive, SavedContest

_TRIAL_GAMES = 4
_SEARCH_SECONDS = 10.0
# The solver never reaches the opening of a grid, so there it would use up all the time that it had.
_GRID_GRADING_SECONDS = 0.2
_GRID_SEARCH_SECONDS = 1.0
_MIN_SEARCH_MOVES = 500
# A bot that thinks until `time_left()` is 0 answers a moment later, and has done nothing wrong.
_LEEWAY_SECONDS = 0.05


class Contest:
    """A contest. Call `run`, and then read the fields, which hold good after Ctrl-C too."""

    def __init__(self, terms: Terms, reporter: Reporter, jobs: int | None = None) -> None:
        self.terms = terms
        self.entrants: list[Entrant] = []
        """One for each of the terms' bots, whether or not it is left out."""
        self.standings = Standings(terms)
        self.archive: Archive | None = None
        self.mistake_log = MistakeLog(terms.mistakes_file) if terms.mistakes_file else None
        self.stopped_by: BaseException | None = None
        """What ended the games early. It is not raised, so that they can be reported first."""
        self._reporter = reporter
        self._pool = JobPool(terms, min(jobs or default_jobs(terms), terms.games // 2), reporter)
        self._restored: set[int] = set()
        self._waiting: dict[int, PairingResult] = {}
        self._unlogged: list[PairingResult] = []

    @property
    def all_loaded(self) -> bool:
        return not self._pool.load_errors

    def run(self, *, resume: bool = False) -> None:
        """Play the contest. With `resume`, play only what the terms' folder of games lacks."""
        began = time()
        try:
            self._pool.load_bots()
            if self.terms.sprt and not self.all_loaded:  # Forfeits would pass for a verdict.
                raise self._pool.load_errors[min(self._pool.load_errors)]
            with self._reporter.progress("Resuming" if resume else "Trying the entrants"):
                notes = list(self._start(began, resume))
            for note in notes:
                self._reporter.note(note)
            try:
                self._log_restored_games()
                self._play_games()
                self._log_restored_games()  # A sequential test counts some only when it gets there.
                if self.mistake_log:
                    self.mistake_log.complete()
                self._find_counterexamples()
            except (KeyboardInterrupt, Exception) as error:
                self.stopped_by = error
        finally:
            self._pool.close()
            if self.mistake_log:
                self.mistake_log.close()
            if self.archive:
                self.archive.close()  # After the pool, when no entrant can write any more.

    def _start(self, began: float, resume: bool) -> Iterator[str]:
        """Settle who plays, open the folder of games, and yield what the user should know."""
        for bot in range(len(self.terms.bots)):
            self.entrants.append(describe_entrant(self.terms, bot, self._pool.loaded.get(bot)))
        saved = None
        if self.terms.games_folder:
            from hackenbush.arena.archive import Archive  # It would slow the start of every job.

            data = watch_data(self.terms, self._pool.loaded, began)
            for name, watch in data.items():
                if watch.is_partial:
                    yield f"--resume checks only the first {MAX_DATA_FILES} data files of {name}."
            self.archive = Archive(self.terms.games_folder, self.entrants, data)
            saved = self.archive.find_contest(self.terms) if resume else None
        if saved:
            yield from self._resume(saved)
        else:
            if resume:
                yield "No game has been saved yet, so the contest starts from its beginning."
            yield from self._begin()
        for bot in self.terms.entrants:
            error = self._pool.load_errors.get(bot)
            if error:
                yield f"{error.opponent} forfeits its games: {error.cause}"

    def _begin(self) -> Iterator[str]:
        self._leave_out(self._hold_trial())
        for name, reason in self.terms.left_out.items():
            yield f"{name} is left out: {reason}"
        if self.archive:
            self.archive.begin(self.terms)

    def _resume(self, saved: "SavedContest") -> Iterator[str]:
        assert self.archive
        self._leave_out(saved.record.left_out)
        for result in self.archive.resume(saved, self.terms):
            self._restored.add(result.pairing.number)
            self._accept(result)
        yield from self.archive.remarks(saved)
        yield f"{len(self._restored):,} of {self.terms.games:,} games have been played already."

    def _leave_out(self, reasons: Mapping[str, str]) -> None:
        self.terms = replace(self.terms, left_out=reasons)
        self.standings = Standings(self.terms)

    def _hold_trial(self) -> dict[str, str]:
        """Return the reason for leaving out each plugin that does not start, or always times out.

        Nobody is left out unless two entrants remain, and never the one who runs a gauntlet.
        """
        terms = self.terms
        pool = self._pool
        if len(terms.bots) <= 2:
            return {}
        tasks = [[bot] for bot in pool.playable if not terms.plugin_of(bot).bundled]
        reasons = {bot: reason for bot, reason in pool.run(_play_trial, tasks) if reason}
        for bot in pool.dead_engines:
            reasons[bot] = str(pool.load_errors[bot].cause)
        if terms.gauntlet:
            reasons.pop(0, None)
        if len(terms.bots) - len(reasons) < 2:
            return {}
        return {terms.labels[bot]: reasons[bot] for bot in sorted(reasons)}

    def _play_games(self) -> None:
        with self._reporter.progress(
            "Playing",
            None if self.terms.sprt else self.terms.games,  # A test seldom comes near its cap.
            done=self.standings.games,
            remark=self._describe_progress,
        ) as advance:
            for result in self._results():
                self._accept(result)
                advance()

    def _describe_progress(self) -> str:
        standings = self.standings
        remarks = [f"{standings.games:,} games, {standings.evidence}"] if self.terms.sprt else []
        remarks.append(describe_faults(standings.faults))
        return ", ".join(filter(None, remarks))

    def _results(self) -> Iterator[PairingResult]:
        """Yield each game's result, until there are no more or a sequential test has decided."""

        def is_wanted(_: object) -> bool:
            return not self.standings.evidence.is_decisive

        blocks = takewhile(is_wanted, self.terms.blocks(self._pool.size, self._restored))
        play = partial(_play_or_forfeit, self._pool.load_errors)
        for _, result in self._pool.run(play, blocks, is_wanted):
            yield result

    def _accept(self, result: PairingResult) -> None:
        """Count a game. Under a sequential test, it first waits for all games before it.

        Short games end first, and may favour one side. In order, the test stops at the same game
        however many jobs play, and the games after that are dropped.
        """
        if not self.terms.sprt:
            self._count(result)
            return
        standings = self.standings
        self._waiting[result.pairing.number] = result
        while standings.games in self._waiting and not standings.evidence.is_decisive:
            self._count(self._waiting.pop(standings.games))

    def _count(self, result: PairingResult) -> None:
        with _interrupt_deferred():  # So that the saved games match the standings.
            self.standings.add(result)
            if self.archive and result.pairing.number not in self._restored:
                self.archive.save(result._replace(is_decisive=self.standings.evidence.is_decisive))
            self._log_mistakes(result.pairing, result.log_entries)
            if self.mistake_log and result.file and result.mistakes:
                self._unlogged.append(result._replace(mistakes=[]))

    def _log_mistakes(self, pairing: Pairing, entries: Sequence[LogEntry]) -> None:
        if self.mistake_log:
            for entry in entries:
                self.mistake_log.add(self.terms.labels[pairing.bots[entry.player]], entry)

    def _log_restored_games(self) -> None:
        """Write the mistakes in the games that were played before, so that the file has all."""
        restored = self._unlogged
        self._unlogged = []
        if not restored:
            return
        with self._reporter.progress("Reading the saved mistakes", len(restored)) as advance:
            for result, entries in self._pool.run(_saved_entries, ([one] for one in restored)):
                self._log_mistakes(result.pairing, entries)
                advance()

    def _find_counterexamples(self) -> None:
        """Search for each bot's smallest mistake, and put it in its standing."""
        by_bot = self.standings.by_bot
        tasks = []
        for bot, standing in by_bot.items():
            # A bot that failed before its first move would only use up its time limit again.
            if standing.moves or not standing.faults:
                tasks.append([_Search(bot, list(standing.mistakes.values()), standing.moves)])
        with self._reporter.progress("Looking for the smallest mistakes", len(tasks)) as advance:
            for task, counterexample in self._pool.run(_find_counterexample, tasks):
                by_bot[task.bot].counterexample = counterexample
                advance()


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, so that no game is half counted."""
    if current_thread() is not main_thread():  # Only the main thread gets signals.
        yield
        return
    held: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if held:
        signal.raise_signal(signal.SIGINT)


# All that follows runs in a job.


def _saved_game(terms: Terms, pairing: Pairing, game: Game, forfeit: StrategyError | None) -> str:
    """Return the game in the saved-game format, or nothing if games are not kept."""
    if not terms.games_folder:
        return ""
    # Imported here, since they would slow the start of every job.
    from hackenbush.play import MatchSetup
    from hackenbush.play.saved_game import dump_game

    setup = MatchSetup(
        game,
        white=terms.bots[pairing.white].name,
        black=terms.bots[pairing.black].name,
        title=f"Arena game {pairing.number + 1}",
        seed=terms.seed_of(pairing),
        note=f"Lost by a fault. {forfeit}" if forfeit else "",
    )
    return dump_game(setup)


def _play_trial(bot: int) -> str | None:
    """Play a bot against random moves. If it times out in every game, return a sentence on that.

    It has a worker and a copy of its data for this alone, so that the trial changes no result.
    """
    terms = state.terms
    data = state.new_data_copy()
    runner = state.new_worker(bot, data.root)
    # What an engine learns is in no copy, so it is told no result.
    if terms.rules.no_learning or terms.plugin_of(bot).is_engine:
        runner = NoLearningRunner(runner, data)
    causes = []
    with closing(runner):
        try:
            data.make(runner.data_name())
        except StrategyError:
            return None  # It loaded once, so a failure to load again is left for its games.
        for game in islice(_trial_games(terms), _TRIAL_GAMES):
            runners = {game.first: runner, game.first.opponent: random_mover(terms.seed)}
            faults = play_to_end(game, runners, terms.seed)
            if not faults or not faults[0].timed_out:
                return None
            causes.append(faults[0].cause)
    return f"in all {len(causes)} games of a trial, {causes[0]}" if causes else None


def _trial_games(terms: Terms) -> Iterator[Game]:
    """Yield games on the contest's positions, in which the first player has a move to make."""
    for round_ in range(max(terms.rounds, _TRIAL_GAMES)):
        start = terms.new_game(round_).start
        for player in Player:
            if start.moves(player):
                yield Game(start, player)


def _play_or_forfeit(load_errors: Mapping[int, StrategyError], pairing: Pairing) -> PairingResult:
    errors = {player: load_errors.get(bot) for player, bot in pairing.bots.items()}
    return _forfeit(pairing, errors) if any(errors.values()) else _play_game(pairing)


def _forfeit(pairing: Pairing, errors: Mapping[Player, StrategyError | None]) -> PairingResult:
    """Score a game that a bot cannot play. If neither can, the first to move loses."""
    terms = state.terms
    first = terms.first_player(pairing.round)
    loser = first if errors[first] else first.opponent
    results = {}
    for player, error in errors.items():
        fault = FaultRecord(str(error.cause), error.details) if error else None
        results[player] = BotResult(won=player is not loser, fault=fault)
    if not terms.games_folder:  # Then the position need not be made.
        return PairingResult(pairing, results, [])
    saved_game = _saved_game(terms, pairing, terms.new_game(pairing.round), errors[loser])
    return PairingResult(pairing, results, [], saved_game)


def _play_game(pairing: Pairing) -> PairingResult:
    terms = state.terms
    runners = {player: state.runner(bot) for player, bot in pairing.bots.items()}
    if terms.rules.strict:
        runners = {player: _StrictRunner(runner) for player, runner in runners.items()}
    game = terms.new_game(pairing.round)
    grading_seconds = _GRID_GRADING_SECONDS if terms.on_grids else GRADING_SECONDS
    played = play_and_grade(game, runners, terms.seed_of(pairing), grading_seconds)
    results = {}
    mistakes = []
    for player, bot in pairing.bots.items():
        result = _bot_result(played, player, runners[player])
        results[player] = result
        if result.last_thrown is None:
            continue
        mistake = mistake_at(played.game, result.last_thrown, played.seed)
        # Only a job's smallest mistake so far can turn out to be the contest's smallest.
        if mistake.size <= state.smallest_mistake_sent.get(bot, mistake.size):
            state.smallest_mistake_sent[bot] = mistake.size
            mistakes.append(mistake)
    forfeit = played.faults[0] if played.faults else None
    saved_game = _saved_game(terms, pairing, played.game, forfeit)
    logged = played.grades.thrown if terms.mistakes_file else []
    entries = [entry_at(played.game, ply) for ply in logged]
    return PairingResult(pairing, results, mistakes, saved_game, log_entries=entries)


def _saved_entries(result: PairingResult) -> list[LogEntry]:
    from hackenbush.play.storage import open_game  # It would slow the start of every job.

    assert result.file
    game = open_game(result.file).game
    plies: list[int] = []
    for own in result.bots.values():
        if own.last_thrown is not None:
            plies += thrown_again(game, own.last_thrown, own.thrown)
    return [entry_at(game, ply) for ply in sorted(plies)]


def _bot_result(played: PlayedGame, player: Player, runner: StrategyRunner) -> BotResult:
    first_ply = played.plies_of(player).start
    times = played.seconds[first_ply::2]
    if isinstance(runner, _StrictRunner) and runner.late_move:
        times.append(runner.late_move.seconds)
    thrown = played.thrown_by(player)
    faults = [fault for fault in played.faults if fault.player is player]
    return BotResult(
        won=player is played.winner,
        moves=len(times),
        seconds=sum(times),
        slowest=max(times, default=0),
        overruns=sum(_is_overrun(runner.bot, seconds) for seconds in times),
        chances=played.chances_of(player),
        thrown=len(thrown),
        ungraded=len(range(first_ply, played.grades.unproved, 2)),
        last_thrown=max(thrown, default=None),
        fault=record_fault(faults[0], played.game.position, player) if faults else None,
    )


def _is_overrun(bot: BotConfig, seconds: float) -> bool:
    """Tell whether a move that took so long was over the bot's time."""
    return seconds > bot.seconds + _LEEWAY_SECONDS


class _StrictRunner(RunnerWrapper):
    """Makes an overrun a fault."""

    late_move: MoveReply | None = None

    def choose(self, game: Game) -> MoveReply:
        reply = super().choose(game)
        if _is_overrun(self.bot, reply.seconds):
            self.late_move = reply
            # The time taken is left out, so that a seed repeats the message.
            fault = StrategyError(
                "its move took longer than its time limit of {seconds:g} s.",
                seconds=self.bot.seconds,
            )
            raise blame(self.bot.name, fault)
        return reply


class _Search(NamedTuple):
    """A bot, the smallest mistakes in its games, and the number of moves that it made."""

    bot: int
    known: Sequence[Mistake]
    moves_made: int


def _find_counterexample(task: _Search) -> Counterexample:
    """Search for the bot's smallest mistake, asking for about as many moves as it has made."""
    terms = state.terms
    max_moves = max(_MIN_SEARCH_MOVES, task.moves_made)
    seconds = _GRID_SEARCH_SECONDS if terms.on_grids else _SEARCH_SECONDS
    search = CounterexampleSearch(state.runner(task.bot), terms.seed, max_moves, seconds)
    return search.run(terms.plays_kind, task.known)
