"""Sharing tasks among child processes."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice
from threading import Lock
from typing import TypeVar

from hackenbush.processes.rpc import ProcessGroup, RpcProcess
from hackenbush.processes.spawn import max_children

Process = TypeVar("Process")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Every wait has a timeout, since Ctrl-C cannot interrupt one without it on Windows.
_POLL_SECONDS = 0.2


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def run_tasks(
    tasks: Iterable[Task],
    work: Callable[[Process, Task], Iterable[Result]],
    processes: Sequence[Process],
) -> Iterator[Result]:
    """Give each task to the next free process, and yield the results of `work` as they come.

    `work` runs in a thread for each process, which pauses while the caller is behind. The first
    exception in any of them is raised here. No result may be None.
    """
    remaining = iter(tasks)
    lock = Lock()

    def results_of(process: Process) -> Iterator[Result]:
        while True:
            with lock:
                taken = list(islice(remaining, 1))
            if not taken:
                return
            yield from work(process, taken[0])

    def advance(results: Iterator[Result]) -> Result | None:
        return next(results, None)

    threads = ThreadPoolExecutor(len(processes))
    try:
        running = {threads.submit(advance, stream): stream for stream in map(results_of, processes)}
        while running:
            done, _ = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                stream = running.pop(future)
                result = future.result()
                if result is not None:
                    running[threads.submit(advance, stream)] = stream
                    yield result
    finally:
        # A thread that is waiting for its process ends when the caller closes that process.
        threads.shutdown(wait=False, cancel_futures=True)


def map_in_order(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Call a module-level function on each task in `jobs` children, and yield the results in order.

    Close the generator to stop early, which kills the children.
    """

    def work(process: RpcProcess, numbered: tuple[int, Task]) -> list[tuple[int, Result]]:
        number, task = numbered
        return [(number, process.call(function, task))]

    with ProcessGroup() as group:
        processes = [group.spawn() for _ in range(min(jobs, max_children()))]
        waiting: dict[int, Result] = {}
        due = 0
        for number, result in run_tasks(enumerate(tasks), work, processes):
            waiting[number] = result
            while due in waiting:
                yield waiting.pop(due)
                due += 1
