"""What runs in a job, which is a process that plays games or asks puzzles.

Each plugin has a worker process of its own, so its threads, alarms and crashes cannot touch
another's. The bundled strategies are our own code, and play in the job's process, which is faster.
A bot is known here by its index in `TournamentSpec.bots`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from time import monotonic
from typing import NamedTuple, TypeVar

from hackenbush.arena.fair_play import DataCopy, NoLearningRunner
from hackenbush.arena.spec import TournamentSpec
from hackenbush.plugins import loading
from hackenbush.plugins.catalog import Plugin, StrategyInfo, name_key
from hackenbush.plugins.discovery import find_plugins
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.in_process import InProcessRunner
from hackenbush.plugins.registry import clash_remarks
from hackenbush.plugins.runner import StrategyRunner
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.plugins.worker_main import WorkerRules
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
        self.plugin_of: dict[int, Plugin] = {}
        self.in_process: dict[int, InProcessRunner] = {}
        self.workers: dict[int, SubprocessRunner] = {}
        self.data_copies: dict[int, DataCopy] = {}
        self.printed: list[tuple[int, str]] = []
        self.lines_sent = 0

    @cached_property
    def all_plugins(self) -> list[Plugin]:
        return find_plugins(self.spec.plugin_paths)

    def runner(self, bot: int) -> StrategyRunner:
        plugin = self.plugin_of.get(bot)
        if not plugin or not plugin.bundled:
            worker, data = self.worker(bot), self.data_copies.get(bot)
            return NoLearningRunner(worker, data) if data else worker
        if bot not in self.in_process:
            config = self.spec.bots[bot]
            strategy = loading.load(plugin)[name_key(config.strategy)]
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
        spec, plugin = self.spec, self.plugin_of.get(bot)
        paths = replace(spec.plugin_paths, data=data.root) if data else spec.plugin_paths
        rules = WorkerRules(no_solver=spec.no_solver, seed_random=True)
        return SubprocessRunner(
            spec.bots[bot], paths, ProcessGroup(on_output), plugin=plugin, rules=rules
        )

    def new_data_copy(self) -> DataCopy:
        return DataCopy(self.spec.plugin_paths.data, Path(mkdtemp(dir=self.scratch)))


state = _JobState()


def configure(
    spec: TournamentSpec, plugin_of: Mapping[int, Plugin], max_workers: int, scratch: Path
) -> None:
    """Take the tournament's spec, and the plugins of the bots that are loaded so far."""
    state.spec, state.scratch = spec, scratch
    state.max_workers = min(max_workers, max_children())
    state.plugin_of.update(plugin_of)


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
    name, plugins = state.spec.bots[bot].strategy, state.all_plugins
    # Only a worker can tell whether another plugin has taken the name of a fallback.
    alone = all(p.bundled for p in plugins)
    sure = (p for p in plugins if p.bundled and (alone or not p.is_fallback))
    plugin = next((p for p in sure if name_key(p.name) == name_key(name)), None)
    if plugin:
        state.plugin_of[bot] = plugin
    info = state.runner(bot).load()
    plugin = plugin or state.worker(bot).plugin
    assert plugin
    start_error = _try_start(state.runner(bot)) if plugin.is_engine else None
    return LoadedBot(info, plugin, clash_remarks(name, plugin, plugins), start_error)


def _try_start(runner: StrategyRunner) -> StrategyError | None:
    try:
        runner.setup()
    except StrategyError as error:
        return error
    runner.end_game()
    return None
