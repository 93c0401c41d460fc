"""The program that a child process runs, and the format of its messages.

The child calls each function that its parent sends, and sends back the result. A message is a
marker, a length and a pickle. This module imports little, so that a child starts quickly.
"""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import lru_cache
from struct import Struct
from typing import IO, NoReturn

# The child's first line. Whatever comes before it was printed while Python started.
GREETING = b"\0hackenbush\n"

# Kills its own process group when its input closes.
WATCHDOG_COMMAND = ("/bin/sh", "-c", "read line; kill -s KILL 0")

_MARKER = b"\0hb\0"
_HEADER = Struct("<4sQ")

# Pickling a function goes through the import system, which takes longer than a quick move.
pickle_function = lru_cache(32)(pickle.dumps)
_unpickle_function = lru_cache(32)(pickle.loads)


def pack_message(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return _HEADER.pack(_MARKER, len(body)) + body


def read_message(pipe: IO[bytes]) -> bytes:
    """Return the next message's pickle, or raise `EOFError` with what was read in its place."""
    header = pipe.read(_HEADER.size)
    skipped = b""
    if sys.platform == "win32":
        # There `faulthandler` also reports an access violation that C code goes on to catch.
        while not header.startswith(_MARKER):
            byte = pipe.read(1)
            if not byte:
                break
            skipped += header[:1]
            header = header[1:] + byte
    if len(header) < _HEADER.size or not header.startswith(_MARKER):
        raise EOFError(skipped + header)
    _marker, size = _HEADER.unpack(header)
    body = pipe.read(size)
    if len(body) < size:
        raise EOFError(b"")
    return body


def main() -> NoReturn:
    if sys.platform != "win32":
        _start_watchdog(parent_pipe=int(sys.argv.pop()))
    requests, replies = _take_pipes()
    replies.write(GREETING)
    try:
        while True:
            replies.flush()
            replies.write(_reply_to(read_message(requests)))
    finally:
        # The parent has gone. A plugin's threads and exit handlers must not hold this process up.
        os._exit(1)


def _reply_to(request: bytes) -> bytes:
    """Make the call, and return a message with whether it succeeded, and its result or error."""
    try:
        function, arguments = pickle.loads(request)
        result = _unpickle_function(function)(*arguments)
        return pack_message((True, result))
    except Exception as error:
        import traceback

        error.add_note("In the child process:\n" + "".join(traceback.format_exception(error)))
        return pack_message((False, error))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the messages off the standard streams, where `print` or `input` would corrupt them."""
    requests = os.dup(0)
    replies = os.dup(1)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(2, 1)
    sys.stderr = os.fdopen(
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )
    sys.stdout = sys.stderr

    # A crash or a hang leaves its traceback where the parent is waiting for the reply.
    faulthandler.enable(replies, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, replies, all_threads=False)

        def drop_pipes() -> None:
            """Keep a fork from replying, or from holding the pipes open after our death."""
            os.dup2(null, requests)
            os.dup2(null, replies)

        os.register_at_fork(after_in_child=drop_pipes)
    return os.fdopen(requests, "rb"), os.fdopen(replies, "wb")


if sys.platform != "win32":

    def _start_watchdog(parent_pipe: int) -> None:
        """Fork a process that kills this process group when the parent's end of the pipe closes.

        A thread could not do it: C code that holds the GIL would keep it from running.
        """
        if os.fork():
            os.close(parent_pipe)
            return
        try:
            os.dup2(parent_pipe, 0)
            os.closerange(1, 3)
            # A shell waits in a few hundred kilobytes, and a copy of Python in 4 MB.
            with suppress(OSError):
                os.execv(WATCHDOG_COMMAND[0], WATCHDOG_COMMAND)
            os.read(0, 1)
        finally:
            os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
