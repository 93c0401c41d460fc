"""The jobs, as the main process runs them: it loads the bots in them, and hands out work."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from hackenbush.arena import job
from hackenbush.arena.job import LoadedBot, Task
from hackenbush.arena.spec import TournamentSpec
from hackenbush.messages import HackenbushError, phrase_of
from hackenbush.plugins.errors import OptionError, StrategyError, blame
from hackenbush.processes.output import OnOutput
from hackenbush.processes.pool import run_tasks
from hackenbush.processes.rpc import Arguments, ProcessGroup, ProcessLostError, Result, RpcProcess
from hackenbush.processes.spawn import max_children

# The worker processes that all jobs together keep running.
_MAX_WORKERS = 128
_MAX_ATTEMPTS = 3


class JobPool:
    """Up to `jobs` processes that can each run any of the bots. Call `load_bots` first."""

    def __init__(self, spec: TournamentSpec, jobs: int, on_output: OnOutput) -> None:
        self.size = min(jobs, max_children())
        self.loaded: dict[int, LoadedBot] = {}
        """The bots whose plugins were loaded. Some may have a load error all the same."""
        self.load_errors: dict[int, StrategyError] = {}
        """The bots that cannot play at all."""
        self._spec = spec
        self._on_output = on_output
        self._group = ProcessGroup(on_output)
        self._jobs = [self._group.spawn() for _ in range(self.size)]
        self._configured: set[RpcProcess] = set()
        self._lines_printed: Counter[int] = Counter()
        self._scratch = TemporaryDirectory(prefix="hackenbush-", ignore_cleanup_errors=True)

    def close(self) -> None:
        self._group.close()
        self._scratch.cleanup()

    @property
    def clashes(self) -> list[str]:
        return sorted({clash for bot in self.loaded.values() for clash in bot.clashes})

    @property
    def playable(self) -> list[int]:
        return sorted(self.loaded.keys() - self.load_errors.keys())

    @property
    def engines(self) -> list[int]:
        return [bot for bot in self.playable if self.loaded[bot].plugin.is_engine]

    def load_bots(self, lenient: Collection[str] = ()) -> None:
        """Load every bot, and raise `OptionError` for one that is unknown or cannot play as asked.

        One in `lenient` gets a load error instead, so that a bad submission does not stop a class.
        """

        def work(slot: int, bot: int) -> Iterator[tuple[int, LoadedBot]]:
            name = self._spec.bots[bot].name
            try:
                loaded = self._call(slot, job.load_bot, bot)
                yield bot, loaded
                if loaded.start_error:
                    raise loaded.start_error
                self._spec.check_plays(bot, loaded.info.plays)
            except StrategyError as error:
                self.load_errors[bot] = error
            except OptionError as error:
                if name not in lenient:
                    raise
                self.load_errors[bot] = blame(
                    name, StrategyError("{cause}", cause=phrase_of(error))
                )

        self.loaded = dict(run_tasks(range(len(self._spec.bots)), work, range(self.size)))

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
            while block := list(filter(wanted, block)):
                results = self._call(slot, job.run_batch, function, block)
                yield list(zip(block, results, strict=False))
                block = block[len(results) :]

        for batch in run_tasks(blocks, work, range(self.size)):
            yield from batch

    def _call(
        self, slot: int, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call a function in the job at `slot`. If the job dies, replace it and call again."""
        for attempt in range(_MAX_ATTEMPTS):
            process = self._jobs[slot]
            try:
                if process not in self._configured:
                    self._configure(process)
                result, printed = process.call(job.call, function, *arguments)
            except ProcessLostError as error:
                status = error.status
                self._jobs[slot] = self._group.spawn()
            else:
                if attempt:
                    self._on_output("Note: a job died. A new one has done its unfinished work.")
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
        process.call(job.configure, self._spec, max_workers, Path(self._scratch.name))
        self._configured.add(process)

    def _print_output(self, bot: int, line: str) -> None:
        self._lines_printed[bot] += 1
        name = self._spec.labels[bot]
        if self._lines_printed[bot] <= job.MAX_PRINTED_LINES:
            self._on_output(f"{name}: {line}")
        elif self._lines_printed[bot] == job.MAX_PRINTED_LINES + 1:
            self._on_output(f"{name} prints more, which is not shown.")
