"""A round robin, as the main process runs it: it hands out games to jobs, and adds them up."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from threading import current_thread, main_thread

from hackenbush.arena import games
from hackenbush.arena.job_pool import JobPool
from hackenbush.arena.spec import Pairing, TournamentSpec
from hackenbush.arena.standings import BotResult, FaultRecord, PairingResult, Standings


class Tournament:
    """A round robin between the bots that `pool` has loaded. One that failed to load forfeits.

    `standings` is consistent at every step, even after Ctrl-C or an error.
    """

    def __init__(self, spec: TournamentSpec, pool: JobPool, left_out: Mapping[str, str]) -> None:
        self.left_out = dict(left_out)
        """The bots that failed the trial, by their labels, and how."""
        self.spec = replace(spec, left_out=frozenset(left_out))
        self.standings = Standings(self.spec)
        self._pool = pool
        self._restored: set[int] = set()

    def restore(self, result: PairingResult) -> None:
        """Count a game that was played before an interruption, so that `play` skips it."""
        self.standings.add(result)
        self._restored.add(result.pairing.number)

    def play(self, on_result: Callable[[PairingResult], None]) -> None:
        """Play the games, and pass on each result once it is in the standings."""
        broken = self._pool.load_errors.keys()

        def blocks(*, forfeited: bool) -> Iterator[list[Pairing]]:
            for block in self.spec.blocks(self._pool.size, self._restored):
                if broken.isdisjoint(block[0].bots.values()) != forfeited:
                    yield block

        played = (result for _, result in self._pool.run(games.play, blocks(forfeited=False)))
        forfeits = map(self._forfeit, chain.from_iterable(blocks(forfeited=True)))
        for result in chain(played, forfeits if broken else ()):
            with _defer_interrupt():  # So that the saved games match the standings.
                self.standings.add(result)
                on_result(result)

    def find_counterexamples(self, on_found: Callable[[], None]) -> None:
        """Search for each bot's smallest mistake, and put it in its standing."""
        rows = self.standings.rows
        # A bot that failed before its first move would only use up its time limit again.
        tasks = [
            [games.SearchTask(bot, standing.known_mistakes, standing.moves)]
            for bot, standing in rows.items()
            if standing.moves or not standing.faults
        ]
        for task, counterexample in self._pool.run(games.find_counterexample, tasks):
            rows[task.bot].counterexample = counterexample
            on_found()

    def _forfeit(self, pairing: Pairing) -> PairingResult:
        """Score a game that a bot cannot play. If neither can, the first to move loses."""
        game, bots = self.spec.new_game(pairing.round), pairing.bots
        errors = {p: e for p in bots if (e := self._pool.load_errors.get(bots[p]))}
        loser = game.first if game.first in errors else game.first.opponent
        faults = {p: FaultRecord(str(error.cause), error.details) for p, error in errors.items()}
        results = {p: BotResult(p is not loser, fault=faults.get(p)) for p in bots}
        text = games.game_text(self.spec, pairing, game, errors[loser])
        return PairingResult(pairing, results, [], text)


@contextmanager
def _defer_interrupt() -> Iterator[None]:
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
