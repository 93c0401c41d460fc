"""A tournament's work, as a job does it: the trial, the games, and the search for mistakes."""

from contextlib import closing
from itertools import takewhile
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from hackenbush.arena import job
from hackenbush.arena.counterexample import Counterexample, CounterexampleSearch
from hackenbush.arena.fair_play import NoLearningRunner, StrictRunner, has_hung, is_overrun
from hackenbush.arena.grading import Mistake, PlayedGame, play_and_grade
from hackenbush.arena.job import LoadedBot, state
from hackenbush.arena.spec import Pairing, TournamentSpec
from hackenbush.arena.standings import BotResult, PairingResult, record_fault
from hackenbush.bots import BotConfig
from hackenbush.bots.in_process import InProcessRunner
from hackenbush.bots.runner import StrategyRunner, play_to_end
from hackenbush.messages import sanitize
from hackenbush.plugins import loading
from hackenbush.plugins.catalog import Plugin, kinds_played, missing_kind
from hackenbush.plugins.errors import OptionError, StrategyError
from hackenbush.rules import Game, Player

_TRIAL_ROUNDS = 2
_SEARCH_SECONDS = 10.0
_MIN_SEARCH_MOVES = 500

_smallest_mistake_sent: dict[int, int] = {}


class SearchTask(NamedTuple):
    """A bot, the smallest mistakes in its games, and the number of moves that it made."""

    bot: int
    known: list[Mistake]
    moves_made: int


def load_entrant(bot: int) -> LoadedBot:
    """Load a bot, and raise `OptionError` if it does not play the tournament's positions."""
    spec, loaded = state.spec, job.load_bot(bot)
    played = kinds_played(loaded.info.plays)
    if spec.positions:
        lacking = [missing_kind(played, position) for position in spec.positions]
    else:
        needed = ("neutral", "graphs") if spec.kind == "neutral" else (spec.kind,)
        lacking = [kind for kind in needed if kind not in played]
    if kind := next(filter(None, lacking), None):
        raise OptionError(
            "{name} plays only {played}, and these games need {kind}.",
            name=sanitize(spec.bots[bot].name),
            played=", ".join(played),
            kind=kind,
        )
    return loaded


def run_trial(bot: int) -> str | None:
    """Play a bot against `random`. If it hangs in every game, return a sentence that says so.

    It has a worker and a copy of its data for this alone, so that the trial changes no result.
    """
    spec, data = state.spec, state.new_data_copy()
    worker = state.new_worker(bot, data)
    games = [
        (spec.new_game(round_), player) for round_ in range(_TRIAL_ROUNDS) for player in Player
    ]
    with closing(NoLearningRunner(worker, data) if spec.no_learning else worker) as runner:
        try:
            data.make(runner.load().name)
            hangs = list(takewhile(bool, (_hang_in(*game, runner) for game in games)))
        except StrategyError:
            return None  # It loaded once, so a failure to load again is left for its games.
    return f"in all {len(games)} games of a trial, {hangs[0]}" if len(hangs) == len(games) else None


def play(pairing: Pairing) -> PairingResult:
    spec = state.spec
    runners = {player: state.runner(bot) for player, bot in pairing.bots.items()}
    if spec.strict:
        runners = {player: StrictRunner(runner) for player, runner in runners.items()}
    played = play_and_grade(spec.new_game(pairing.round), runners, spec.seed_of(pairing))
    results, mistakes = {}, []
    for player, bot in pairing.bots.items():
        results[player] = _bot_result(played, player, spec.bots[bot])
        if (ply := results[player].last_thrown) is not None:
            mistake = played.mistake_at(ply)
            # Only a job's smallest mistake so far can turn out to be the tournament's smallest.
            if mistake.size <= _smallest_mistake_sent.get(bot, mistake.size):
                _smallest_mistake_sent[bot] = mistake.size
                mistakes.append(mistake)
    forfeit = played.faults[0].error if played.faults else None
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
    from hackenbush.match import MatchSetup
    from hackenbush.match.saved_game import dump_game

    white, black = spec.bots[pairing.white].name, spec.bots[pairing.black].name
    note = f"Lost by a fault. {forfeit}" if forfeit else ""
    title = f"Arena game {pairing.number + 1}"
    return dump_game(MatchSetup(game, white, black, title, spec.seed_of(pairing), note))


def _hang_in(game: Game, player: Player, runner: StrategyRunner) -> str | None:
    """Play `game` against `random`, and return the cause of the bot's fault if it hung."""
    uniform = loading.load(Plugin("random", target="hackenbush_strategies.uniform"))["random"]
    opponent = InProcessRunner(uniform, BotConfig("random", "random", {}, 1), Path())
    runner.load()  # The time of an import is no sign of a hang.
    runners, times = {player: runner, player.opponent: opponent}, [monotonic()]
    faults = play_to_end(game, runners, state.spec.seed, lambda reply: times.append(monotonic()))
    return str(faults[0].error.cause) if faults and has_hung(runner.bot, times[-1]) else None


def _bot_result(played: PlayedGame, player: Player, bot: BotConfig) -> BotResult:
    grades, plies = played.grades, played.plies_of(player)
    times = played.seconds[plies.start :: 2]
    thrown = [ply for ply in grades.thrown if ply in plies]
    errors = [fault.error for fault in played.faults if fault.player is player]
    return BotResult(
        won=player is played.winner,
        moves=len(plies),
        seconds=sum(times),
        slowest=max(times, default=0),
        overruns=sum(is_overrun(bot, seconds) for seconds in times),
        chances=sum(ply in plies for ply in grades.won),
        thrown=len(thrown),
        ungraded=len(range(plies.start, grades.unproved, 2)),
        last_thrown=max(thrown, default=None),
        fault=record_fault(errors[0], played.game.position, player) if errors else None,
    )
