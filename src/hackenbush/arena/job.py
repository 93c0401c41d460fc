"""What runs in a job, which is a process that plays games or asks puzzles.

Each plugin has a worker process of its own, so its threads, alarms and crashes cannot touch
another's. The bundled strategies are our own code, and play in the job's process, which is faster.
A bot is known here by its index in `TournamentSpec.bots`.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import mkdtemp
from time import monotonic
from typing import NamedTuple, TypeVar

from hackenbush.arena.fair_play import DataCopy, NoLearningRunner
from hackenbush.arena.spec import TournamentSpec
from hackenbush.plugins.catalog import Plugin, StrategyInfo
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.loading import import_strategy
from hackenbush.plugins.runner import InProcessRunner, StrategyRunner
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.plugins.worker import WorkerRules
from hackenbush.processes.output import OnOutput, discard
from hackenbush.processes.rpc import Arguments, ProcessGroup, Result
from hackenbush.processes.spawn import max_children

Task = TypeVar("Task")

MAX_PRINTED_LINES = 10
_BATCH_SECONDS = 0.1


class LoadedBot(NamedTuple):
    """A bot's strategy, its plugin, and remarks on other plugins that offer its name."""

    info: StrategyInfo
    plugin: Plugin
    clashes: list[str]
    start_error: StrategyError | None
    """Why it did not say ready, if it is an engine that did not."""


class _JobState:
    """What this process keeps between calls."""

    spec: TournamentSpec
    max_workers: int
    scratch: Path
    """A folder that the main process removes at the end."""

    def __init__(self) -> None:
        self.in_process: dict[int, InProcessRunner] = {}
        self.workers: dict[int, SubprocessRunner] = {}
        self.data_copies: dict[int, DataCopy] = {}
        self.printed: list[tuple[int, str]] = []
        self.lines_sent = 0

    def runner(self, bot: int) -> StrategyRunner:
        plugin = self.spec.bots[bot].plugin
        if not plugin or not plugin.bundled:
            worker, data = self.worker(bot), self.data_copies.get(bot)
            return NoLearningRunner(worker, data) if data else worker
        if bot not in self.in_process:
            config = self.spec.bots[bot]
            strategy = import_strategy(config)
            self.in_process[bot] = InProcessRunner(
                strategy, config, self.spec.plugin_paths.data, contain=True, timed=True
            )
        return self.in_process[bot]

    def worker(self, bot: int) -> SubprocessRunner:
        """Return the bot's worker. If there are too many, close the least recently used."""

        def keep(line: str) -> None:
            # One line more than is shown, so that the pool can say that there is more.
            if sum(printer == bot for printer, _ in self.printed) <= MAX_PRINTED_LINES:
                self.printed.append((bot, line))

        if self.spec.no_learning and bot not in self.data_copies:
            self.data_copies[bot] = self.new_data_copy()
        worker = self.workers.pop(bot, None)
        self.workers[bot] = worker or self.new_worker(bot, self.data_copies.get(bot), keep)
        if len(self.workers) > self.max_workers:
            self.workers.pop(next(iter(self.workers))).close()
        return self.workers[bot]

    def new_worker(
        self, bot: int, data: DataCopy | None, on_output: OnOutput = discard
    ) -> SubprocessRunner:
        spec = self.spec
        root = data.root if data else spec.plugin_paths.data
        rules = WorkerRules(no_solver=spec.no_solver, seed_random=True)
        return SubprocessRunner(spec.bots[bot], root, ProcessGroup(on_output), rules=rules)

    def new_data_copy(self) -> DataCopy:
        return DataCopy(self.spec.plugin_paths.data, Path(mkdtemp(dir=self.scratch)))


state = _JobState()


def configure(spec: TournamentSpec, max_workers: int, scratch: Path) -> None:
    """Take the tournament's spec."""
    state.spec, state.scratch = spec, scratch
    state.max_workers = min(max_workers, max_children())


def call(
    function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> tuple[Result, list[tuple[int, str]]]:
    """Return the function's result, and each line that a bot has printed since the last call."""
    result = function(*arguments)
    printed = state.printed[state.lines_sent :]
    state.lines_sent += len(printed)
    return result, printed


def run_batch(function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    """Do `tasks` in order until a batch is due, and leave the rest for another call."""
    due, results = monotonic() + _BATCH_SECONDS, []
    for task in tasks:
        results.append(function(task))
        if monotonic() > due:
            break
    return results


def load_bot(bot: int) -> LoadedBot:
    config = state.spec.bots[bot]
    plugin = config.plugin
    assert plugin
    info = state.runner(bot).load()
    start_error = _try_start(state.runner(bot)) if plugin.is_engine else None
    return LoadedBot(info, plugin, list(config.clashes), start_error)


def _try_start(runner: StrategyRunner) -> StrategyError | None:
    try:
        runner.setup()
    except StrategyError as error:
        return error
    runner.end_game()
    return None
