"""Describing a plugin's fault for its author, with their stack frames and none of ours."""

import re
import signal
import sys
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException

from hackenbush.messages import Phrase, excerpt, phrase_of, sanitize
from hackenbush.plugins.errors import FaultError
from hackenbush.processes.rpc import ProcessLostError

_PACKAGE = Path(__file__).parent.parent
_HIDDEN_FILES = (
    *(str(_PACKAGE / name) for name in ("processes", "plugins", "bots", "strategy.py")),
    "<frozen ",
)
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)
_MAX_CHARACTERS = 8000


def fault_of(error: BaseException) -> FaultError:
    """Describe an exception that a plugin's code raised."""
    if isinstance(error, FaultError):
        return error
    report = TracebackException.from_exception(error)
    report.stack = _authors_frames(report.stack)
    where = _where(report.stack)
    if isinstance(error, SystemExit):
        fault = FaultError("it called sys.exit{where}.", where=where)
    elif isinstance(error, SyntaxError) and error.filename and error.lineno:
        where = _where([FrameSummary(error.filename, error.lineno, "")])
        message = excerpt(f"{type(error).__name__}: {error.msg}", 200)
        fault = FaultError("it does not compile: {error}{where}.", error=message, where=where)
    elif isinstance(error, EOFError) and "reading a line" in str(report):
        fault = FaultError("it read standard input, and got EOFError{where}.", where=where)
    else:
        message = excerpt(f"{type(error).__name__}: {report}".rstrip(": ."), 200)
        fault = FaultError("it raised {error}{where}.", error=message, where=where)
    return fault.with_details(_shorten("".join(report.format())))


def fault_of_exit(error: ProcessLostError, timeout_fault: FaultError) -> FaultError:
    """Describe the end of a plugin's process. `timeout_fault` applies if it ran out of time."""
    dumped = _DUMPED_FRAME.findall(error.crash_dump)
    stack = _authors_frames([FrameSummary(file, int(n), name) for file, n, name in dumped[::-1]])
    details = "".join(["Stopped at (most recent call last):\n", *stack.format()]) if stack else ""
    if error.timed_out:
        fault = timeout_fault
    elif error.status is None:
        fault = FaultError("{cause}", cause=phrase_of(error))
    else:
        fault = fault_of_status(error.status)
    return fault.with_details(_shorten(details))


def fault_of_status(status: int) -> FaultError:
    """Describe an exit status, which is negative for a signal."""
    if status >= 0:
        # Windows gives a crash a large number, which its manuals list in hexadecimal.
        shown = f"0x{status:X}" if status >= 2**31 else status
        return FaultError("its process exited with status {status}.", status=shown)
    names = {number.value: number.name for number in signal.Signals}
    return FaultError("its process was killed by {signal}.", signal=names.get(-status, -status))


def skip_breakpoint(*_: object, **__: object) -> None:
    """Stand in for the debugger in a worker, which has no terminal."""
    print("breakpoint() was skipped. It works under `move --in-process`.", file=sys.stderr)


def _authors_frames(stack: list[FrameSummary]) -> StackSummary:
    kept = [frame for frame in stack if not frame.filename.startswith(_HIDDEN_FILES)]
    while kept and {"importlib", "pluggy"} & set(Path(kept[0].filename).parts):
        del kept[0]
    return StackSummary.from_list(kept)


def _where(stack: list[FrameSummary]) -> Phrase | str:
    """Name the innermost line that is in neither our package nor the standard library."""
    library = str(Path(signal.__file__).parent)
    for frame in reversed(stack):
        path = Path(frame.filename)
        in_library = path.is_relative_to(library) and "site-packages" not in path.parts
        if not in_library and not path.is_relative_to(_PACKAGE):
            return Phrase(" ({file}, line {line})", file=sanitize(path.name), line=frame.lineno)
    return ""


def _shorten(text: str) -> str:
    if len(text) > _MAX_CHARACTERS:
        half = _MAX_CHARACTERS // 2
        text = f"{text[:half]}\n…\n{text[-half:]}"
    return sanitize(text.rstrip(), lines=True)
