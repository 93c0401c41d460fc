"""Calling functions in a child process. Calls block, and `close` works from any thread."""

import errno
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import IO, Self, TypeVar, TypeVarTuple, cast
from weakref import WeakSet

from hackenbush.messages import HackenbushError, sanitize
from hackenbush.processes import serve
from hackenbush.processes.spawn import ManagedProcess

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
OnOutput = Callable[[str], None]

_POLL_SECONDS = 0.05
_MAX_START_ATTEMPTS = 20
_MAX_CRASH_DUMP_BYTES = 1 << 15

_MAX_LINE_BYTES = 500
_BURST_LINES = 200
_LINES_A_SECOND = 20


class ProcessStartError(HackenbushError):
    """The system would not start a child. That is never the fault of a plugin."""


class ProcessLostError(HackenbushError):
    """The child died, or was killed, before it answered."""

    timed_out = False
    status: int | None = None
    """Its exit status, or None if it was closed before it started."""
    crash_dump = ""
    """The traceback that `faulthandler` wrote as it died."""


def discard(line: str) -> None:
    """Ignore a line of output."""


class Throttle:
    """Passes on what a child prints: a burst of lines, then a trickle. It counts the rest."""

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


def _drain(pipe: IO[bytes], on_output: OnOutput) -> None:
    """Read `pipe` to its end, so that the child never blocks on a `print`."""
    throttle = Throttle(on_output)
    with pipe:
        for data in iter(partial(os.read, pipe.fileno(), 1 << 16), b""):
            throttle.feed(data)
            if throttle.skipped and len(data) < 4096:
                # Let a flood of short lines pile up, rather than fight for the GIL over each.
                sleep(0.001)
    throttle.finish()


class RpcProcess:
    """A Python process that starts at the first call, and serves one call at a time."""

    def __init__(self, on_output: OnOutput = discard) -> None:
        self._on_output = on_output
        self._child: ManagedProcess | None = None
        self._threads: list[Thread] = []
        self._state_lock = Lock()
        self._call_lock = Lock()
        self._closed = Event()
        self._deadline = inf
        self._timed_out = False

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def call(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments, seconds: float = inf
    ) -> Result:
        """Run a module-level function in the child, which is killed after `seconds`."""
        request = serve.pack_message((serve.pickle_function(function), arguments))
        with self._call_lock:
            child = self._child or self._start()
            requests, replies = _pipes(child)
            self._deadline = monotonic() + seconds
            try:
                requests.write(request)
                requests.flush()
                reply = serve.read_message(replies)
            except EOFError as error:
                # What came in place of the reply is the start of the child's traceback.
                crash_dump = error.args[0] + replies.read(_MAX_CRASH_DUMP_BYTES)
                raise self._lost_error(child, crash_dump) from None
            except (OSError, ValueError):
                raise self._lost_error(child, b"") from None
            finally:
                self._deadline = inf
        succeeded, result = pickle.loads(reply)
        if not succeeded:
            raise result
        return cast(Result, result)

    def close(self) -> None:
        """Kill the child and all that it started. This does not wait."""
        with self._state_lock:
            if self._child and not self.closed:
                self._child.kill()
            self._closed.set()

    def wait(self) -> None:
        """Wait for the last of the child's output. Call `close` first."""
        for thread in self._threads:
            thread.join(1)

    def _start(self) -> ManagedProcess:
        with self._state_lock:
            if self.closed:
                raise ProcessLostError("A child process was stopped before it began.")
            child = _start_process()
            self._child = child
            self._threads = [
                Thread(target=_drain, args=(child.process.stderr, self._on_output), daemon=True),
                Thread(target=self._watch, args=(child,), daemon=True),
            ]
            for thread in self._threads:
                thread.start()
        _requests, replies = _pipes(child)
        for line in replies:
            if line.endswith(serve.GREETING):
                break
        return child

    def _watch(self, child: ManagedProcess) -> None:
        """Kill the child at its deadline, which ends the read: not all pipes have timeouts."""
        before = monotonic()
        while not self._closed.wait(_POLL_SECONDS):
            now = monotonic()
            # A long gap means that this process was suspended, and the reply may be waiting.
            if now > self._deadline and now - before < 1:
                self._timed_out = True
                child.dump_traceback()
                sleep(_POLL_SECONDS)
                self.close()
            before = now
        child.process.wait()
        with self._call_lock:
            for pipe in _pipes(child):
                with suppress(OSError):
                    pipe.close()

    def _lost_error(self, child: ManagedProcess, crash_dump: bytes) -> ProcessLostError:
        self.close()
        status = child.process.wait()
        error = ProcessLostError("A child process ended with status {status}.", status=status)
        error.timed_out = self._timed_out
        error.status = status
        error.crash_dump = crash_dump.decode(errors="replace")
        return error


def _start_process() -> ManagedProcess:
    """Start a child. If we are out of files, wait for closed children to give theirs back."""
    attempts = _MAX_START_ATTEMPTS
    while True:
        try:
            return ManagedProcess()
        except OSError as error:
            attempts -= 1
            if error.errno != errno.EMFILE or not attempts:
                raise ProcessStartError(
                    "No child process could start: {why}.", why=str(error)
                ) from None
        sleep(_POLL_SECONDS)


def _pipes(child: ManagedProcess) -> tuple[IO[bytes], IO[bytes]]:
    return cast(IO[bytes], child.process.stdin), cast(IO[bytes], child.process.stdout)


class ProcessGroup:
    """Child processes that are closed together. One that is spawned later is closed at once."""

    def __init__(self, on_output: OnOutput = discard) -> None:
        self._on_output = on_output
        self._children: WeakSet[RpcProcess] = WeakSet()
        self._state_lock = Lock()
        self._closed = False

    def spawn(self) -> RpcProcess:
        child = RpcProcess(self._on_output)
        with self._state_lock:
            self._children.add(child)
            if self._closed:
                child.close()
        return child

    def close(self) -> None:
        with self._state_lock:
            self._closed = True
            for child in self._children:
                child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        with self._state_lock:
            children = list(self._children)
        for child in children:
            child.wait()
