"""What can go wrong with a strategy, and how it is told to the strategy's author."""

import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException
from typing import TYPE_CHECKING, Self

from hackenbush.messages import HackenbushError, Phrase, excerpt, phrase_of, sanitize
from hackenbush.rules import Player, Position

if TYPE_CHECKING:
    from hackenbush.processes.rpc import ProcessLostError

_PACKAGE = Path(__file__).parent.parent
# A traceback shows the author's frames, and none from these places.
_HIDDEN_FILES = (str(_PACKAGE / "processes"), str(_PACKAGE / "plugins"), "<frozen ")
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)
_MAX_TRACEBACK_CHARACTERS = 8000


class StrategyError(HackenbushError):
    """A fault: a plugin's failure to follow the contract.

    It is raised with its `cause` alone, as in "it called sys.exit.", and `blame` puts the name of
    the bot before that.
    """

    opponent = ""
    """The name of the bot, once it is blamed."""
    details = ""
    """The author's traceback, or an engine's last lines."""
    timed_out = False
    # Whoever plays the game fills these in.
    player: Player | None = None
    position: Position | None = None
    seed: int | None = None

    def __init__(self, template: str = "", /, **facts: object) -> None:
        super().__init__(template, **facts)
        self.cause = phrase_of(self)

    def with_details(self, details: str) -> Self:
        self.details = details
        return self

    def as_timeout(self) -> Self:
        self.timed_out = True
        return self


class OptionError(HackenbushError, ValueError):
    """The strategy is unknown, or does not take the options given. That is no fault of its own."""


class InstallError(HackenbushError):
    """A plugin cannot be made, installed or removed. `details` is what pip or uv printed."""

    details = ""


@contextmanager
def explain_os_error(problem: str) -> Iterator[None]:
    """Turn an `OSError` into an `InstallError` that states `problem` and the system's reason."""
    try:
        yield
    except OSError as error:
        raise InstallError("{cause}", cause=sanitize(f"{problem}: {error.strerror}.")) from None


def blame(bot_name: str, fault: StrategyError) -> StrategyError:
    """Return the fault with the bot's name in its message."""
    error = StrategyError("{bot} failed: {cause}", bot=sanitize(bot_name), cause=fault.cause)
    error.opponent = bot_name
    error.cause = fault.cause
    error.details = fault.details
    error.timed_out = fault.timed_out
    return error


def too_slow(seconds: float) -> StrategyError:
    return StrategyError(
        "it gave no move within its time limit of {seconds:g} s.", seconds=seconds
    ).as_timeout()


def fault_of(error: BaseException) -> StrategyError:
    """Describe an exception that a plugin's code raised."""
    if isinstance(error, StrategyError):
        return error
    report = TracebackException.from_exception(error)
    report.stack = _authors_frames(report.stack)
    where = _where(report.stack)
    if isinstance(error, SystemExit):
        fault = StrategyError("it called sys.exit{where}.", where=where)
    elif isinstance(error, SyntaxError) and error.filename and error.lineno:
        where = _where([FrameSummary(error.filename, error.lineno, "")])
        message = excerpt(f"{type(error).__name__}: {error.msg}", 200)
        fault = StrategyError("it does not compile: {error}{where}.", error=message, where=where)
    elif isinstance(error, EOFError) and "reading a line" in str(report):
        fault = StrategyError("it read standard input, and got EOFError{where}.", where=where)
    elif isinstance(error, ImportError) and _imports_a_neighbour(error, report.stack):
        fault = StrategyError(
            "it imports a file beside it{where}, which a one-file plugin cannot do. "
            "Put all the code in one file, or make a package with `plugins new`.",
            where=where,
        )
    else:
        message = excerpt(f"{type(error).__name__}: {report}".rstrip(": ."), 200)
        fault = StrategyError("it raised {error}{where}.", error=message, where=where)
    return fault.with_details(_shorten("".join(report.format())))


def fault_of_exit(error: "ProcessLostError", timeout_fault: StrategyError) -> StrategyError:
    """Describe the end of a plugin's process. `timeout_fault` applies if it ran out of time."""
    if error.timed_out:
        fault = timeout_fault.as_timeout()
    elif error.status is None:
        fault = StrategyError("{cause}", cause=phrase_of(error))
    else:
        fault = fault_of_status(error.status)
    innermost_first = _DUMPED_FRAME.findall(error.crash_dump)
    frames = [FrameSummary(file, int(line), name) for file, line, name in reversed(innermost_first)]
    stack = _authors_frames(frames)
    if stack:
        lines = ["Stopped at (most recent call last):\n", *stack.format()]
        fault.details = _shorten("".join(lines))
    return fault


def fault_of_status(status: int) -> StrategyError:
    """Describe an exit status, which is negative for a signal."""
    if status >= 0:
        # Windows gives a crash a large number, which its manuals list in hexadecimal.
        shown = f"0x{status:X}" if status >= 2**31 else status
        return StrategyError("its process exited with status {status}.", status=shown)
    names = {number.value: number.name for number in signal.Signals}
    return StrategyError("its process was killed by {signal}.", signal=names.get(-status, -status))


def _imports_a_neighbour(error: ImportError, stack: list[FrameSummary]) -> bool:
    """Tell whether a file that is in no package has failed to import what lies beside it."""
    if not stack:
        return False
    folder = Path(stack[-1].filename).parent
    if (folder / "__init__.py").exists():
        return False
    if not isinstance(error, ModuleNotFoundError):
        return "no known parent package" in str(error)
    missing = error.name or ""
    return missing.isidentifier() and any(
        (folder / name).exists() for name in (missing, f"{missing}.py")
    )


def _authors_frames(stack: list[FrameSummary]) -> StackSummary:
    kept = [frame for frame in stack if not frame.filename.startswith(_HIDDEN_FILES)]
    while kept and {"importlib", "pluggy"} & set(Path(kept[0].filename).parts):
        del kept[0]
    return StackSummary.from_list(kept)


def _where(stack: list[FrameSummary]) -> Phrase | str:
    """Name the innermost line that is in neither our package nor the standard library."""
    library = Path(signal.__file__).parent
    for frame in reversed(stack):
        path = Path(frame.filename)
        in_library = path.is_relative_to(library) and "site-packages" not in path.parts
        if not in_library and not path.is_relative_to(_PACKAGE):
            return Phrase(" ({file}, line {line})", file=sanitize(path.name), line=frame.lineno)
    return ""


def _shorten(text: str) -> str:
    if len(text) > _MAX_TRACEBACK_CHARACTERS:
        half = _MAX_TRACEBACK_CHARACTERS // 2
        text = f"{text[:half]}\n…\n{text[-half:]}"
    return sanitize(text.rstrip(), lines=True)
