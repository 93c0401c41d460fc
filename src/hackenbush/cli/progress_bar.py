"""A progress bar on standard error, for the commands that judge strategies."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(
    label: str, total: int | None, *, done: int = 0, faults: Callable[[], int] = lambda: 0
) -> Iterator[Callable[[], None]]:
    """Show a bar if there is a terminal, and yield a function to call at each step."""
    if not sys.stderr.isatty():
        yield lambda: None
        return

    from rich import progress
    from rich.console import Console

    figures = progress.MofNCompleteColumn(), progress.TimeRemainingColumn(compact=True)
    with progress.Progress(
        progress.TextColumn(label),
        progress.BarColumn(),
        *(figures if total else ()),
        progress.TextColumn("{task.description}", style="red"),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total, completed=done)
        yield lambda: bar.update(
            task, advance=1, description=f"faults: {count:,}" if (count := faults()) else ""
        )
