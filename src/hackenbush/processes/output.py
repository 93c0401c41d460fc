"""What a child prints, as plain lines at a bounded rate."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic, sleep
from typing import IO

from hackenbush.messages import sanitize

OnOutput = Callable[[str], None]

_MAX_LINE_BYTES = 500
_BURST_LINES = 200
_LINES_A_SECOND = 20


def discard(line: str) -> None:
    """Ignore a line of output."""


class Throttle:
    """Passes on a burst of lines, then a trickle, and says how much it left out."""

    def __init__(self, on_output: OnOutput) -> None:
        self._on_output = on_output
        self._allowance = float(_BURST_LINES)
        self._refilled = monotonic()
        self._unfinished = b""
        self.skipped = 0

    def feed(self, data: bytes) -> None:
        """Pass on the lines that `data` completes, as far as the allowance goes."""
        now = monotonic()
        earned = (now - self._refilled) * _LINES_A_SECOND
        self._allowance = min(_BURST_LINES, self._allowance + earned)
        self._refilled = now
        if self.skipped and self._allowance < _LINES_A_SECOND:
            self.skipped += len(data)
            return
        self._report_skipped()

        data = self._unfinished + data
        start = 0
        while self._allowance >= 1:
            newline = data.find(b"\n", start, start + _MAX_LINE_BYTES)
            end = newline + 1 if newline >= 0 else start + _MAX_LINE_BYTES
            if end > len(data):
                self._unfinished = data[start:]
                return
            self._emit(data[start:end])
            start = end
        self._unfinished = b""
        self.skipped = len(data) - start

    def finish(self) -> None:
        if self._unfinished:
            self._emit(self._unfinished)
        self._report_skipped()

    def _emit(self, line: bytes) -> None:
        self._allowance -= 1
        self._on_output(sanitize(line.rstrip(b"\r\n").decode(errors="replace")))

    def _report_skipped(self) -> None:
        if self.skipped:
            self._on_output(f"[{self.skipped:,} bytes of output left out]")
            self.skipped = 0


def chunks_of(pipe: IO[bytes]) -> Iterator[bytes]:
    """Yield what comes through a pipe as soon as it comes, until its end."""
    return iter(partial(os.read, pipe.fileno(), 1 << 16), b"")


def drain(pipe: IO[bytes], on_output: OnOutput) -> None:
    """Read `pipe` to its end, so that the child never blocks on a `print`."""
    throttle = Throttle(on_output)
    with pipe:
        for data in chunks_of(pipe):
            throttle.feed(data)
            if throttle.skipped and len(data) < 4096:
                # Let a flood of short lines pile up, rather than fight for the GIL over each.
                sleep(0.001)
    throttle.finish()
