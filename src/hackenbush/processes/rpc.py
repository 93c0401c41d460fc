"""Calling functions in a child process. Calls block, and `close` works from any thread."""

import errno
import pickle
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import IO, Self, TypeVar, TypeVarTuple, cast
from weakref import WeakSet

from hackenbush.messages import HackenbushError
from hackenbush.processes import serve
from hackenbush.processes.output import OnOutput, discard, drain
from hackenbush.processes.spawn import ManagedProcess

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_POLL_SECONDS = 0.05
_MAX_START_ATTEMPTS = 20
_MAX_CRASH_DUMP_BYTES = 1 << 15


class ProcessStartError(HackenbushError):
    """The system would not start a child. That is never the fault of a plugin."""


class ProcessLostError(HackenbushError):
    """The child died, or was killed, before it answered."""

    timed_out = False
    status: int | None = None
    """Its exit status, or None if it was closed before it started."""
    crash_dump = ""
    """The traceback that `faulthandler` wrote as it died."""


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
                Thread(target=drain, args=(child.process.stderr, self._on_output), daemon=True),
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
