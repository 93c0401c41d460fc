"""A tournament's work, as a job does it: the trial, the games, and the search for mistakes."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from hackenbush.arena.contract_check import random_mover
from hackenbush.arena.counterexample import Counterexample, CounterexampleSearch
from hackenbush.arena.fair_play import NoLearningRunner, StrictRunner, is_overrun
from hackenbush.arena.grading import Mistake, PlayedGame, play_and_grade
from hackenbush.arena.job import state
from hackenbush.arena.spec import Pairing, TournamentSpec
from hackenbush.arena.standings import BotResult, PairingResult, record_fault
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import StrategyRunner, play_to_end
from hackenbush.rules import Game, Player

_TRIAL_GAMES = 4
_SEARCH_SECONDS = 10.0
_MIN_SEARCH_MOVES = 500

_smallest_mistake_sent: dict[int, int] = {}


class SearchTask(NamedTuple):
    """A bot, the smallest mistakes in its games, and the number of moves that it made."""

    bot: int
    known: list[Mistake]
    moves_made: int


def run_trial(bot: int) -> str | None:
    """Play a bot against random moves. If it times out in every game, return a sentence on that.

    It has a worker and a copy of its data for this alone, so that the trial changes no result.
    """
    spec, data = state.spec, state.new_data_copy()
    worker, causes = state.new_worker(bot, data), []
    # What an engine learns is in no copy, so it is told no result.
    no_results = spec.no_learning or worker.plugin.is_engine
    with closing(NoLearningRunner(worker, data) if no_results else worker) as runner:
        try:
            data.make(runner.load().name)
        except StrategyError:
            return None  # It loaded once, so a failure to load again is left for its games.
        for game in _trial_games(spec):
            runners = {game.first: runner, game.first.opponent: random_mover(spec.seed)}
            faults = play_to_end(game, runners, spec.seed)
            if not faults or not faults[0].timed_out:
                return None
            causes.append(faults[0].cause)
    return f"in all {len(causes)} games of a trial, {causes[0]}" if causes else None


def play(pairing: Pairing) -> PairingResult:
    spec = state.spec
    runners = {player: state.runner(bot) for player, bot in pairing.bots.items()}
    if spec.strict:
        runners = {player: StrictRunner(runner) for player, runner in runners.items()}
    played = play_and_grade(spec.new_game(pairing.round), runners, spec.seed_of(pairing))
    results, mistakes = {}, []
    for player, bot in pairing.bots.items():
        results[player] = _bot_result(played, player, runners[player])
        if (ply := results[player].last_thrown) is not None:
            mistake = played.mistake_at(ply)
            # Only a job's smallest mistake so far can turn out to be the tournament's smallest.
            if mistake.size <= _smallest_mistake_sent.get(bot, mistake.size):
                _smallest_mistake_sent[bot] = mistake.size
                mistakes.append(mistake)
    forfeit = played.faults[0] if played.faults else None
    return PairingResult(pairing, results, mistakes, game_text(spec, pairing, played.game, forfeit))


def find_counterexample(task: SearchTask) -> Counterexample:
    """Search for the bot's smallest mistake, asking for about as many moves as it has made."""
    spec, max_moves = state.spec, max(_MIN_SEARCH_MOVES, task.moves_made)
    search = CounterexampleSearch(state.runner(task.bot), spec.seed, max_moves, _SEARCH_SECONDS)
    return search.run(spec.kind, task.known)


def game_text(
    spec: TournamentSpec, pairing: Pairing, game: Game, forfeit: StrategyError | None
) -> str:
    """Return the game in the saved-game format, or nothing if games are not kept."""
    if not spec.keep_games:
        return ""
    # Imported here, since they would slow the start of every job.
    from hackenbush.play import MatchSetup
    from hackenbush.play.saved_game import dump_game

    white, black = spec.bots[pairing.white].name, spec.bots[pairing.black].name
    note = f"Lost by a fault. {forfeit}" if forfeit else ""
    title = f"Arena game {pairing.number + 1}"
    return dump_game(MatchSetup(game, white, black, title, spec.seed_of(pairing), note))


def _trial_games(spec: TournamentSpec) -> Iterator[Game]:
    """Yield games on the tournament's positions, in which the first player has a move to make."""
    starts = (spec.new_game(round_).start for round_ in range(max(spec.rounds, _TRIAL_GAMES)))
    games = (Game(start, player) for start in starts for player in Player if start.moves(player))
    return islice(games, _TRIAL_GAMES)


def _bot_result(played: PlayedGame, player: Player, runner: StrategyRunner) -> BotResult:
    grades, plies = played.grades, played.plies_of(player)
    times = played.seconds[plies.start :: 2]
    if isinstance(runner, StrictRunner) and runner.late_move:
        times.append(runner.late_move.seconds)
    thrown = [ply for ply in grades.thrown if ply in plies]
    errors = [fault for fault in played.faults if fault.player is player]
    return BotResult(
        won=player is played.winner,
        moves=len(times),
        seconds=sum(times),
        slowest=max(times, default=0),
        overruns=sum(is_overrun(runner.bot, seconds) for seconds in times),
        chances=sum(ply in plies for ply in grades.won),
        thrown=len(thrown),
        ungraded=len(range(plies.start, grades.unproved, 2)),
        last_thrown=max(thrown, default=None),
        fault=record_fault(errors[0], played.game.position, player) if errors else None,
    )
