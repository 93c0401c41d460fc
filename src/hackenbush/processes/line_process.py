"""Exchanging lines of text with any program, which may hang, die or never stop writing."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, Queue, SimpleQueue
from subprocess import TimeoutExpired
from threading import Thread
from time import monotonic
from typing import IO

from hackenbush.processes.spawn import ManagedProgram

MAX_LINE_BYTES = 65_536

_MAX_UNREAD_LINES = 100
_ERROR_BYTES_KEPT = 4000
_POLL_SECONDS = 0.1


class LineTooLongError(Exception):
    """The program wrote more than `MAX_LINE_BYTES` without ending the line."""


class LineProcess:
    """A running program. A thread serves each of its pipes, since not all pipes have timeouts."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self._child = ManagedProgram(command, folder)
        self._process = self._child.process
        # In both queues, empty bytes mark the end.
        self._input: SimpleQueue[bytes] = SimpleQueue()
        self._output: Queue[bytes] = Queue(_MAX_UNREAD_LINES)
        self._killed = False
        Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()
        self._last_errors = b""
        self._error_thread = Thread(target=self._pass_errors_on, daemon=True)
        self._error_thread.start()

    def send(self, lines: Iterable[str]) -> None:
        """Write lines to the program's input. This never blocks or fails."""
        self._input.put("".join([f"{line}\n" for line in lines]).encode())

    def close_input(self) -> None:
        self._input.put(b"")

    def receive(self, deadline: float) -> str:
        """Return the next line, or raise `TimeoutError`, `EOFError` or `LineTooLongError`."""
        while True:
            left = deadline - monotonic()
            if left <= 0:
                raise TimeoutError
            # A program's children may hold its output open after it has ended.
            ended = self._process.poll() is not None
            try:
                line = self._output.get(timeout=min(left, _POLL_SECONDS))
            except Empty:
                if ended and left > _POLL_SECONDS:
                    raise EOFError from None
                continue
            if not line:
                raise EOFError
            if len(line) > MAX_LINE_BYTES:
                raise LineTooLongError
            return line.decode("utf-8-sig", "replace").strip()

    def error_lines(self) -> list[str]:
        """Return the last lines of the program's standard error. Call `kill` first."""
        return self._last_errors.decode(errors="replace").splitlines()

    def wait(self, seconds: float) -> int | None:
        """Return the program's exit status, or None if it is still running after `seconds`."""
        try:
            return self._process.wait(seconds)
        except TimeoutExpired:
            return None

    def kill(self) -> None:
        """Kill the program and all that it started, unless that is done."""
        if self._killed:
            return
        self._killed = True
        self._child.kill()
        self.close_input()
        with suppress(Empty):  # The reading thread may be waiting for room.
            self._output.get_nowait()
        self._error_thread.join(1)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for data in iter(self._input.get, b""):
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._killed:
                line = pipe.readline(MAX_LINE_BYTES + 1)
                self._output.put(line)
                if not line:
                    break

    def _pass_errors_on(self) -> None:
        """Copy the program's standard error to ours, and keep the end of it."""
        pipe = self._process.stderr
        assert pipe
        with pipe:
            for data in iter(partial(os.read, pipe.fileno(), 1 << 16), b""):
                self._last_errors = (self._last_errors + data)[-_ERROR_BYTES_KEPT:]
                with suppress(OSError), open(2, "wb", closefd=False) as ours:
                    ours.write(data)
