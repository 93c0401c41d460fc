"""Calls to a child process from an event loop, which must never block on one."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext

from hackenbush.processes.rpc import Arguments, ProcessGroup, Result, RpcProcess
from hackenbush.tasks import run_in_thread


class BackgroundProcess:
    """Runs our own module-level functions in a child process, which is kept for the next call.

    A call that comes while the process is busy gets another process, or waits if `only_one`.
    """

    def __init__(self, *, only_one: bool = False) -> None:
        self._turn = asyncio.Lock() if only_one else nullcontext()
        self._group = ProcessGroup()
        self._idle: list[RpcProcess] = []

    async def call(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Return or raise what `function` does. Cancelling the call kills its process."""
        async with self._turn:
            process = self._idle.pop() if self._idle else self._group.spawn()
            try:
                return await run_in_thread(lambda: process.call(function, *arguments))
            except asyncio.CancelledError:
                process.close()
                raise
            finally:
                if not process.closed:
                    self._idle.append(process)

    def close(self) -> None:
        self._group.close()
