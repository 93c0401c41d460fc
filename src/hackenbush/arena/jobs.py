"""Jobs, which are the processes that play games or ask puzzles.

The main process has a `JobPool`, and each job has a `state`. In a job, each plugin has a worker
process of its own, so its threads, alarms and crashes cannot touch another's. The bundled
strategies are our own code, and play in the job's process, which is faster.
"""

import gc
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import monotonic
from typing import NamedTuple, TypeVar

from hackenbush.arena.terms import Terms
from hackenbush.messages import HackenbushError, phrase_of
from hackenbush.plugins.catalog import StrategyInfo
from hackenbush.plugins.errors import OptionError, StrategyError, blame
from hackenbush.plugins.loading import import_strategy
from hackenbush.plugins.runner import InProcessRunner, MoveReply, StrategyRunner, data_folder
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.plugins.worker import WorkerRules
from hackenbush.processes.pool import run_tasks, usable_cores
from hackenbush.processes.rpc import (
    Arguments,
    OnOutput,
    ProcessGroup,
    ProcessLostError,
    Result,
    RpcProcess,
    discard,
)
from hackenbush.processes.spawn import max_children
from hackenbush.rules import Game

Task = TypeVar("Task")

# The worker processes that all jobs together keep running.
_MAX_WORKERS = 128
_MAX_ATTEMPTS = 3
_MAX_PRINTED_LINES = 10
_BATCH_SECONDS = 0.1
_MAX_PARTIAL_COLLECTIONS = 100
_NEVER = 2**30


class Reporter(NamedTuple):
    """How a contest or an exam keeps its user informed while it runs."""

    note: Callable[[str], None]
    error: Callable[[Exception], None]
    plugin_output: OnOutput
    progress: Callable[..., AbstractContextManager[Callable[[], None]]]
    """It takes the arguments of the command line's `progress_bar`."""


def describe_faults(count: int) -> str:
    """Return what a progress bar says about the faults so far."""
    return f"faults: {count:,}" if count else ""


def default_jobs(terms: Terms) -> int:
    """Return a job for each core, but leave one core free where a late move loses.

    The main process and the rest of the system need it, and would otherwise hold up a move.
    """
    cores = usable_cores()
    return max(1, cores - 1) if terms.rules.strict else cores


class JobPool:
    """Up to `jobs` processes that can each run any of the bots. Call `load_bots` first."""

    def __init__(self, terms: Terms, jobs: int, reporter: Reporter) -> None:
        self.size = min(jobs, max_children())
        self.loaded: dict[int, StrategyInfo] = {}
        """The bots whose plugins were loaded. Some may have a load error all the same."""
        self.load_errors: dict[int, StrategyError] = {}
        """The bots that cannot play at all."""
        self.dead_engines: set[int] = set()
        """Those of them that are engines, and did not say ready."""
        self._terms = terms
        self._reporter = reporter
        self._group = ProcessGroup(reporter.plugin_output)
        self._jobs = [self._group.spawn() for _ in range(self.size)]
        self._configured: set[RpcProcess] = set()
        self._lines_printed: Counter[int] = Counter()
        self._scratch = TemporaryDirectory(prefix="hackenbush-", ignore_cleanup_errors=True)

    def close(self) -> None:
        self._group.close()
        self._scratch.cleanup()

    @property
    def playable(self) -> list[int]:
        return sorted(self.loaded.keys() - self.load_errors.keys())

    def load_bots(self) -> None:
        """Load every bot, and raise `OptionError` for a named one that cannot play as asked."""
        terms = self._terms
        bots = range(len(terms.bots))
        with self._reporter.progress("Loading the entrants", len(bots)) as advance:
            for _ in run_tasks(bots, self._load_bot, range(self.size)):
                advance()
        clashes = {clash for bot in terms.bots for clash in bot.clashes}
        for clash in sorted(clashes):
            self._reporter.note(clash)
        engines = [terms.labels[bot] for bot in self.playable if terms.plugin_of(bot).is_engine]
        exempt = terms.rules.describe_exempt(engines)
        if exempt:
            self._reporter.note(exempt)

    def run(
        self,
        function: Callable[[Task], Result],
        blocks: Iterable[list[Task]],
        wanted: Callable[[Task], bool] = lambda task: True,
    ) -> Iterator[tuple[Task, Result]]:
        """Call a module-level function on each task, and yield both as the results come.

        One job does a whole block, in order. It drops the tasks that are no longer `wanted`.
        """

        def work(slot: int, block: list[Task]) -> Iterator[list[tuple[Task, Result]]]:
            tasks = list(filter(wanted, block))
            while tasks:
                results = self._call(slot, _run_batch, function, tasks)
                yield list(zip(tasks, results, strict=False))
                tasks = list(filter(wanted, tasks[len(results) :]))

        for batch in run_tasks(blocks, work, range(self.size)):
            yield from batch

    def _load_bot(self, slot: int, bot: int) -> list[int]:
        """Load a bot in the job at `slot`, and return it in a list, as `run_tasks` wants."""
        try:
            self.loaded[bot] = self._call(slot, _load, bot)
            if self._terms.plugin_of(bot).is_engine:
                self._start_engine(slot, bot)
            self._terms.check_plays(bot, self.loaded[bot].plays)
        except StrategyError as error:
            self.load_errors[bot] = error
        except OptionError as error:
            if bot < self._terms.named:
                raise
            # A bad submission must not stop a whole class.
            fault = StrategyError("{cause}", cause=phrase_of(error))
            self.load_errors[bot] = blame(self._terms.bots[bot].name, fault)
        return [bot]

    def _start_engine(self, slot: int, bot: int) -> None:
        try:
            self._call(slot, _start_once, bot)
        except StrategyError:
            self.dead_engines.add(bot)
            raise

    def _call(
        self, slot: int, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call a function in the job at `slot`. If the job dies, replace it and call again."""
        for attempt in range(_MAX_ATTEMPTS):
            process = self._jobs[slot]
            try:
                if process not in self._configured:
                    self._configure(process)
                result, printed = process.call(_call_with_output, function, *arguments)
            except ProcessLostError as error:
                status = error.status
                self._jobs[slot] = self._group.spawn()
                continue
            if attempt:
                self._reporter.note("a job died. A new one has done its unfinished work.")
            for bot, line in printed:
                self._print_output(bot, line)
            return result
        raise HackenbushError(
            "The run was stopped, because a job died {count} times in a row, the last time "
            "with status {status}. The system may be out of memory, or a plugin may be killing it.",
            count=_MAX_ATTEMPTS,
            status=status,
        )

    def _configure(self, process: RpcProcess) -> None:
        max_workers = max(2, _MAX_WORKERS // self.size)
        process.call(_configure, self._terms, max_workers, Path(self._scratch.name))
        self._configured.add(process)

    def _print_output(self, bot: int, line: str) -> None:
        self._lines_printed[bot] += 1
        name = self._terms.labels[bot]
        if self._lines_printed[bot] <= _MAX_PRINTED_LINES:
            self._reporter.plugin_output(f"{name}: {line}")
        elif self._lines_printed[bot] == _MAX_PRINTED_LINES + 1:
            self._reporter.plugin_output(f"{name} prints more, which is not shown.")


# All that follows runs in a job.


class DataCopy:
    """A throwaway copy, in `root`, of one strategy's folder in `original_root`."""

    def __init__(self, original_root: Path, root: Path) -> None:
        self.root = root
        self._original_root = original_root
        self._as_copied: dict[Path, tuple[int, int]] | None = None

    def is_intact(self) -> bool:
        """Tell whether the copy has been made, and not been written to since."""
        return self._as_copied == self._files()

    def make(self, data_name: str) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        original = data_folder(self._original_root, data_name)
        if original.is_dir():
            shutil.copytree(original, self.root / original.name, dirs_exist_ok=True)
        self._as_copied = self._files()

    def _files(self) -> dict[Path, tuple[int, int]]:
        stats = {path: path.lstat() for path in self.root.rglob("*") if not path.is_dir()}
        return {path: (stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()}


class RunnerWrapper(StrategyRunner):
    """Passes each call on to another runner. A subclass adds a rule of fair play."""

    def __init__(self, runner: StrategyRunner) -> None:
        super().__init__(runner.bot)
        self._runner = runner

    def load(self) -> StrategyInfo:
        return self._runner.load()

    def new_game(self, seed: int | None) -> None:
        self._runner.new_game(seed)

    def setup(self) -> None:
        self._runner.setup()

    def choose(self, game: Game) -> MoveReply:
        return self._runner.choose(game)

    def game_over(self, won: bool) -> None:
        self._runner.game_over(won)

    def end_game(self) -> None:
        self._runner.end_game()

    def close(self) -> None:
        self._runner.close()


class NoLearningRunner(RunnerWrapper):
    """Tells a bot no result, and undoes what it wrote in `data`, which its runner must use."""

    def __init__(self, runner: StrategyRunner, data: DataCopy) -> None:
        super().__init__(runner)
        self._data = data

    def new_game(self, seed: int | None) -> None:
        if not self._data.is_intact():
            name = self.data_name()
            self.close()  # Its process may remember what it wrote, or hold the file open.
            self._data.make(name)
        super().new_game(seed)

    def game_over(self, won: bool) -> None:
        pass


class _JobState:
    """What a job keeps between calls: the terms, and a runner for each bot."""

    terms: Terms
    max_workers: int
    scratch: Path
    """A folder that the main process removes at the end."""

    def __init__(self) -> None:
        self.smallest_mistake_sent: dict[int, int] = {}
        """The size of the smallest mistake of each bot that this job has reported."""
        self.runners: dict[int, StrategyRunner] = {}
        self._with_workers: list[int] = []  # The bot that was used least recently comes first.
        self._lines_printed: Counter[int] = Counter()
        self._unsent_lines: list[tuple[int, str]] = []

    def runner(self, bot: int) -> StrategyRunner:
        """Return the bot's runner. If there are too many workers, stop the least recently used."""
        if bot not in self.runners:
            self.runners[bot] = self._new_runner(bot)
        if not self.terms.plugin_of(bot).bundled:
            others = [other for other in self._with_workers if other != bot]
            self._with_workers = [*others, bot]
            if len(self._with_workers) > self.max_workers:
                self.runners[self._with_workers.pop(0)].close()
        return self.runners[bot]

    def new_worker(self, bot: int, data: Path, on_output: OnOutput = discard) -> StrategyRunner:
        rules = WorkerRules(no_solver=self.terms.rules.no_solver, seed_random=True)
        return SubprocessRunner(self.terms.bots[bot], data, ProcessGroup(on_output), rules=rules)

    def new_data_copy(self) -> DataCopy:
        return DataCopy(self.terms.data, Path(mkdtemp(dir=self.scratch)))

    def take_output(self) -> list[tuple[int, str]]:
        """Return each line that a bot has printed since the last call."""
        lines = self._unsent_lines.copy()
        del self._unsent_lines[: len(lines)]  # Another thread may have added more.
        return lines

    def _new_runner(self, bot: int) -> StrategyRunner:
        terms = self.terms
        if terms.plugin_of(bot).bundled:
            config = terms.bots[bot]
            strategy = import_strategy(config)
            return InProcessRunner(strategy, config, terms.data, contain=True, timed=True)
        on_output = partial(self._keep_line, bot)
        if not terms.rules.no_learning:
            return self.new_worker(bot, terms.data, on_output)
        data = self.new_data_copy()
        return NoLearningRunner(self.new_worker(bot, data.root, on_output), data)

    def _keep_line(self, bot: int, line: str) -> None:
        self._lines_printed[bot] += 1
        # One line more than is shown, so that the pool can say that there is more.
        if self._lines_printed[bot] <= _MAX_PRINTED_LINES + 1:
            self._unsent_lines.append((bot, line))


state = _JobState()


def _configure(terms: Terms, max_workers: int, scratch: Path) -> None:
    state.terms = terms
    state.max_workers = min(max_workers, max_children())
    state.scratch = scratch
    # A full collection of the solver's tables outlasts a quick move, so it waits for a task's end.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)


def _call_with_output(
    function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> tuple[Result, list[tuple[int, str]]]:
    result = function(*arguments)
    return result, state.take_output()


def _run_batch(function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    """Do `tasks` in order until a batch is due, and leave the rest for another call."""
    due = monotonic() + _BATCH_SECONDS
    results = []
    for task in tasks:
        results.append(function(task))
        _, _, partial_collections = gc.get_count()
        if partial_collections > _MAX_PARTIAL_COLLECTIONS:
            gc.collect()
        if monotonic() > due:
            break
    return results


def _load(bot: int) -> StrategyInfo:
    return state.runner(bot).load()


def _start_once(bot: int) -> None:
    runner = state.runner(bot)
    runner.setup()
    runner.end_game()
