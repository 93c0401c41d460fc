"""Engines: programs in any language, which play as strategies by the line protocol."""

import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil
from pathlib import Path
from time import monotonic

from hackenbush.messages import excerpt, sanitize
from hackenbush.plugins.catalog import ENGINE_SUFFIX
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import FaultError, too_slow
from hackenbush.plugins.limits import (
    GRACE_SECONDS,
    QUIT_AFTER_RESULT_SECONDS,
    QUIT_SECONDS,
    load_seconds,
)
from hackenbush.plugins.tracebacks import fault_of_status
from hackenbush.processes.line_process import MAX_LINE_BYTES, LineProcess, LineTooLongError
from hackenbush.strategy import Choice, Strategy, Turn

_LINES_SHOWN = 10
# The numbers of `go` fit a signed int of 32 bits.
_MAX_NUMBER = 2**31 - 1


def load_engine(file: Path) -> type[Strategy]:
    """Return the strategy that an engine's file offers, or raise `FaultError`. Nothing is run."""
    declared = read_engine_file(file)
    command = [declared.find_program(), *declared.command[1:]]

    class Engine(Strategy):
        __doc__ = declared.description
        name = file.name.removesuffix(ENGINE_SUFFIX)
        plays = declared.plays

        def setup(self) -> None:
            self.connection = EngineConnection(command, declared.folder)
            # A runner abandons a game by dropping the instance.
            weakref.finalize(self, self.connection.quit)
            self.connection.greet()

        def choose(self, turn: Turn) -> Choice:
            return self.connection.ask_move(turn)

        def game_over(self, won: bool) -> None:
            self.connection.tell_result(won)

    return Engine


class EngineConnection:
    """One process of an engine, for one game. Any fault kills it, and shows the last lines."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self._last_lines: deque[str] = deque(maxlen=_LINES_SHOWN)
        try:
            self._process = LineProcess(command, folder)
        except OSError as error:
            raise _start_fault(command[0], folder, error) from None

    def greet(self) -> None:
        seconds = load_seconds()
        late = FaultError(
            "it did not say ready within {seconds:g} s. Does it flush its output after each line?",
            seconds=seconds,
        )
        with self._explain_faults():
            self._send(["hackenbush 1"])
            self._expect("ready", seconds, late)

    def ask_move(self, turn: Turn) -> Choice:
        stones, seconds = turn.position.stones, turn._seconds
        lines = [f"{s.name} {s.ends[0]} {s.ends[1]} {s.color.value}" for s in stones]
        milliseconds = ceil(min(round(seconds * 1000, 3), _MAX_NUMBER))
        go = f"go {turn.player.value} {milliseconds} {turn.rng.randint(0, _MAX_NUMBER)}"
        with self._explain_faults():
            self._send([f"position {len(stones)}", *lines, go])
            answer = self._expect("move", turn.time_left() + GRACE_SECONDS, too_slow(seconds))
            return _choice(answer, turn)

    def tell_result(self, won: bool) -> None:
        self._send(["result win" if won else "result loss"])
        self.quit(QUIT_AFTER_RESULT_SECONDS)

    def quit(self, seconds: float = QUIT_SECONDS) -> None:
        """Ask the engine to end, and kill what is left of it after `seconds`."""
        self._send_quit()
        self._process.wait(seconds)
        self._process.kill()

    def _send(self, lines: list[str]) -> None:
        self._last_lines += [f"→ {line}" for line in lines[-_LINES_SHOWN:]]
        self._process.send(lines)

    def _send_quit(self) -> None:
        self._send(["quit"])
        self._process.close_input()

    def _receive(self, word: str, seconds: float) -> list[str]:
        """Wait for a line that starts with `word`. Return its second word, and all after that."""
        deadline = monotonic() + seconds
        while True:
            line = self._process.receive(deadline)
            self._last_lines.append(f"← {line}")
            if (words := line.split(maxsplit=2))[:1] == [word]:
                return words[1:]

    def _expect(self, word: str, seconds: float, late: FaultError) -> list[str]:
        """As `_receive`, but raise a `FaultError` that says why the line did not come."""
        try:
            return self._receive(word, seconds)
        except TimeoutError:
            raise self._missing_flush(word) or late from None
        except LineTooLongError:
            raise FaultError(
                "it wrote a line of more than {limit:,} bytes.", limit=MAX_LINE_BYTES
            ) from None
        except EOFError:
            if (status := self._process.wait(QUIT_SECONDS)) is None:
                raise FaultError("it closed its standard output.") from None
            raise fault_of_status(status) from None

    def _missing_flush(self, word: str) -> FaultError | None:
        """Look for an answer that is stuck in the engine's buffer, which ending would flush."""
        self._send_quit()
        with suppress(TimeoutError, EOFError, LineTooLongError):
            self._receive(word, QUIT_SECONDS)
            return FaultError(
                "its answer came too late, and only once it was told to quit. "
                "Does it end each line with a newline, and then flush its output?"
            )
        return None

    @contextmanager
    def _explain_faults(self) -> Iterator[None]:
        try:
            yield
        except FaultError as fault:
            self._process.kill()
            fault.details = "\n".join(excerpt(line, 200) for line in self._last_lines)
            raise


def _choice(answer: list[str], turn: Turn) -> Choice:
    """Return the move that the words after `move` give, or raise `FaultError`."""
    if not answer:
        raise FaultError("it said move, but named no stone.")
    name, *comment = answer
    for stone in turn.moves:
        if stone.name == name:
            return Choice(stone, *comment)
    if any(stone.name == name for stone in turn.position.stones):
        raise FaultError("it returned {name}, which is its opponent's stone.", name=name)
    raise FaultError(
        "it returned a stone that is not in this position: {name}.", name=excerpt(name)
    )


def _start_fault(program: str, folder: Path, error: OSError) -> FaultError:
    if not folder.is_dir():
        return FaultError("its folder {path} does not exist.", path=sanitize(str(folder)))
    if isinstance(error, FileNotFoundError) and Path(program).exists():
        return FaultError(
            "its program {path} needs an interpreter that does not exist. Check its #! line.",
            path=sanitize(program),
        )
    return FaultError(
        "its program {path} cannot be run: {reason}.", path=sanitize(program), reason=error.strerror
    )
