"""Background work for an event loop, arranged so that no exception is lost.

An exception that nobody expected goes to the `hackenbush` logger. The app shows what is logged
there to the user, and a test fails on it.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")
Item = TypeVar("Item")

logger = logging.getLogger("hackenbush")


@contextmanager
def log_exceptions() -> Iterator[None]:
    """Log an exception that ends the block, and go on after it."""
    try:
        yield
    except Exception:
        logger.exception("Unexpected error")


def start_task(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task that nobody will await, and log its exception if it ends in one."""

    def check(task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            with log_exceptions():
                task.result()

    task = asyncio.create_task(work)
    task.add_done_callback(check)
    return task


def on_loop(callback: Callable[[Item], object]) -> Callable[[Item], None]:
    """Wrap `callback` so that any thread may call it, and it runs on the current event loop."""
    loop = asyncio.get_running_loop()

    def schedule(item: Item) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(callback, item)

    return schedule


async def run_in_thread(job: Callable[[], Result]) -> Result:
    """Run `job` in a new thread. Unlike `asyncio.to_thread`, it never delays the program's exit."""
    future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()

    @on_loop
    def finish(settle: Callable[[], None]) -> None:
        if not future.done():  # Else the caller was cancelled.
            settle()

    def work() -> None:
        try:
            finish(partial(future.set_result, job()))
        except Exception as error:
            finish(partial(future.set_exception, error))

    Thread(target=work, daemon=True).start()
    return await future
