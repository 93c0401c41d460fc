"""Letting a command remove its temporary files when a signal ends it."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import NoReturn

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def clean_up_on_termination() -> Iterator[None]:
    """On SIGTERM or SIGHUP, leave the block as an exception would, and only then die of it."""
    received: list[int] = []

    def leave(number: int, frame: object) -> NoReturn:
        received.append(number)
        raise SystemExit(128 + number)

    # Only the main thread gets signals, and under nohup one of them is to be ignored.
    in_main = current_thread() is main_thread()
    fatal = [n for n in _SIGNALS if in_main and signal.getsignal(n) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
