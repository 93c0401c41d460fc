"""Showing that a long command is at work: a bar on the terminal, and plain lines in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from threading import Event, Thread
from time import monotonic
from typing import TextIO

# Work that ends sooner shows nothing, and does not wait for Rich to be imported.
_SECONDS_BEFORE_BAR = 0.5
_SECONDS_BETWEEN_FRAMES = 0.1
# The wait between a log's lines doubles, so that a night's work does not flood it.
_SECONDS_BEFORE_LINE = 5.0
_MAX_SECONDS_BETWEEN_LINES = 60.0


@dataclass
class _Work:
    """How far the work has got. The command's thread writes this, and other threads show it."""

    label: str
    total: int | None
    done: int
    remark: Callable[[], str]
    began: float = field(default_factory=monotonic)
    ended: Event = field(default_factory=Event)

    def advance(self) -> None:
        self.done += 1

    def describe(self) -> str:
        elapsed = timedelta(seconds=round(monotonic() - self.began))
        count = f"{self.done:,} of {self.total:,}" if self.total else "still at work"
        return f"{self.label}: {count} after {elapsed}. {self.remark()}".rstrip()


@contextmanager
def progress_bar(
    label: str,
    total: int | None = None,
    *,
    done: int = 0,
    remark: Callable[[], str] = lambda: "",
    prints_results: bool = False,
) -> Iterator[Callable[[], None]]:
    """Show the progress of the block, and yield a function to call after each of `total` steps.

    The bar is drawn on whichever standard stream is a terminal, under the lines that are printed.
    If standard error is not one, it also gets a plain line now and then. Set `prints_results` if
    the block prints steadily: a terminal that shows those results then gets no bar.
    """
    work = _Work(label, total, done, remark)
    threads = []
    terminal = sys.stdout if sys.stdout.isatty() else sys.stderr
    if terminal.isatty() and not (prints_results and sys.stdout.isatty()):
        threads.append(Thread(target=_draw_bar, args=(work, terminal), daemon=True))
    if not sys.stderr.isatty():
        threads.append(Thread(target=_write_lines, args=(work, sys.stderr), daemon=True))
    for thread in threads:
        thread.start()
    try:
        yield work.advance
    finally:
        work.ended.set()
        for thread in threads:
            thread.join()


def _draw_bar(work: _Work, terminal: TextIO) -> None:
    if work.ended.wait(_SECONDS_BEFORE_BAR):
        return

    from rich import progress
    from rich.console import Console

    columns: list[progress.ProgressColumn] = [
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
    ]
    if work.total:
        columns += [progress.MofNCompleteColumn(), progress.TimeRemainingColumn(compact=True)]
    columns.append(progress.TextColumn("{task.fields[remark]}", style="red", markup=False))
    console = Console(file=terminal, markup=False, emoji=False, highlight=False, soft_wrap=True)
    bar = progress.Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        # So that a result or a note is printed above the bar.
        redirect_stdout=sys.stdout.isatty(),
        redirect_stderr=sys.stderr.isatty(),
    )
    task = bar.add_task(work.label, total=work.total, completed=work.done, remark=work.remark())
    with suppress(OSError), bar:
        while not work.ended.wait(_SECONDS_BETWEEN_FRAMES):
            bar.update(task, completed=work.done, remark=work.remark(), refresh=True)


def _write_lines(work: _Work, log: TextIO) -> None:
    seconds = _SECONDS_BEFORE_LINE
    with suppress(OSError):  # A log that cannot be written must not stop the work.
        while not work.ended.wait(seconds):
            log.write(f"{work.describe()}\n")
            log.flush()
            seconds = min(2 * seconds, _MAX_SECONDS_BETWEEN_LINES)
