"""Measuring a visitor's processes from outside, and holding them to their limits.

The system's own limits would not do: they count each process alone, and differ between systems.
"""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import psutil

from hackenbush.files import MEGABYTE
from hackenbush.messages import HackenbushError, Phrase
from hackenbush.web.limits import Allowance, Limits

POLL_SECONDS = 1.0

OUT_OF_TIME = Phrase("You have used your share of the server's time. Come back in a few minutes.")


class LimitError(HackenbushError):
    """A visit cannot begin or go on."""


class Usage(NamedTuple):
    """What one process has used."""

    process: psutil.Process
    memory: int
    seconds: float
    children_seconds: float
    """Of its children that have ended, where the system tells."""


def measure_processes() -> dict[int, list[Usage]]:
    """Return, by the id of each process under this one, its usage and then its descendants'."""
    usages = {}
    children = defaultdict(list)
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error), process.oneshot():
            times = process.cpu_times()
            usages[process.pid] = Usage(
                process,
                memory=process.memory_info().rss,
                seconds=times.user + times.system,
                children_seconds=times.children_user + times.children_system,
            )
            children[process.ppid()].append(process.pid)

    def tree(pid: int) -> list[Usage]:
        found = [usages[pid]]
        for child in children[pid]:
            found += tree(child)
        return found

    return {pid: tree(pid) for pid in usages}


class Meter:
    """Watches one app and its workers."""

    def __init__(self, limits: Limits, allowance: Allowance) -> None:
        self._limits = limits
        self._allowance = allowance
        self._total_seconds = 0.0
        self._seconds: dict[psutil.Process, float] = {}
        self._paused: set[psutil.Process] = set()

    def enforce(self, app: Usage, *workers: Usage) -> Phrase | None:
        """Pause or kill the workers that use too much, and return a sentence that says so.

        Raises `LimitError` if the app itself uses too much.
        """
        slowed = self._limit_time(app, workers)
        return self._limit_memory(app, workers) or slowed

    def _limit_time(self, app: Usage, workers: tuple[Usage, ...]) -> Phrase | None:
        total = sum(usage.seconds + usage.children_seconds for usage in (app, *workers))
        self._allowance.spend(max(0, total - self._total_seconds))
        before = self._seconds
        self._total_seconds = total
        self._seconds = {worker.process: worker.seconds for worker in workers}
        if self._allowance.is_overdrawn:
            raise LimitError("{cause}", cause=OUT_OF_TIME)
        if self._allowance.seconds >= 0:
            while self._paused:
                with suppress(psutil.Error):
                    self._paused.pop().resume()
            return None
        # A search that is paused ends at its deadline as ever. A killed one would be started anew.
        share = self._limits.core_share * POLL_SECONDS
        busy = {w.process for w in workers if w.seconds - before.get(w.process, 0) > share}
        for process in busy - self._paused:
            with suppress(psutil.Error):
                process.suspend()
        self._paused |= busy
        if not self._paused:
            return None
        return Phrase(
            "The solver and the AIs have used your share of the server's time, "
            "and are slowed down for now."
        )

    def _limit_memory(self, app: Usage, workers: tuple[Usage, ...]) -> Phrase | None:
        usages = (app, *workers)
        megabytes = self._limits.memory_megabytes
        if sum(usage.memory for usage in usages) <= megabytes * MEGABYTE:
            return None
        refusal = Phrase(
            "Sorry, that needs more than a visitor's {megabytes} MB of memory, and was stopped.",
            megabytes=megabytes,
        )
        largest = max(usages, key=lambda usage: usage.memory)
        if largest is app:
            raise LimitError("{cause}", cause=refusal)
        with suppress(psutil.Error):
            largest.process.kill()
        return refusal
