"""Engines: programs in any language, which play as strategies by the line protocol."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from math import ceil
from pathlib import Path
from time import monotonic

from hackenbush.messages import excerpt, sanitize
from hackenbush.plugins.catalog import split_file_name
from hackenbush.plugins.engine_file import read_engine_file
from hackenbush.plugins.errors import StrategyError, fault_of_status, too_slow
from hackenbush.plugins.runner import (
    GRACE_SECONDS,
    QUIT_AFTER_RESULT_SECONDS,
    QUIT_SECONDS,
    load_seconds,
)
from hackenbush.plugins.strategy import Choice, Strategy, Turn
from hackenbush.processes.line_process import MAX_LINE_BYTES, LineProcess, LineTooLongError

_LINES_SHOWN = 10
_ERROR_LINES_SHOWN = 20
# The numbers of `go` fit a signed int of 32 bits.
_MAX_NUMBER = 2**31 - 1


def load_engine(file: Path) -> type[Strategy]:
    """Return the strategy that an engine's file offers, or raise its fault. Nothing is run."""
    declared = read_engine_file(file)
    command = [declared.find_program(), *declared.command[1:]]

    class Engine(Strategy):
        __doc__ = declared.description
        name = split_file_name(file.name)[0]
        plays = declared.plays

        def setup(self) -> None:
            # `InProcessRunner` looks for this attribute, to end the process with the game.
            self._engine_connection = EngineConnection(command, declared.folder)
            self._engine_connection.greet()

        def choose(self, turn: Turn) -> Choice:
            return self._engine_connection.ask_move(turn)

        def game_over(self, won: bool) -> None:
            self._engine_connection.tell_result(won)

    return Engine


class EngineConnection:
    """One process of an engine, for one game. Any fault kills it, and shows the last lines."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self._last_lines: deque[str] = deque(maxlen=_LINES_SHOWN)
        self._last_request: list[str] = []
        self._ignored_quit = False
        try:
            self._process = LineProcess(command, folder)
        except OSError as error:
            raise _start_fault(command[0], folder, error) from None

    def greet(self) -> None:
        seconds = load_seconds()
        late = StrategyError(
            "it did not say ready within {seconds:g} s. Does it flush its output after each line?",
            seconds=seconds,
        ).as_timeout()
        with self._explain_faults():
            self._send(["hackenbush 1"])
            self._expect("ready", seconds, late)

    def ask_move(self, turn: Turn) -> Choice:
        stones = turn.position.stones
        seconds = turn._seconds
        lines = [f"{s.name} {s.ends[0]} {s.ends[1]} {s.color.value}" for s in stones]
        milliseconds = ceil(min(round(seconds * 1000, 3), _MAX_NUMBER))
        go = f"go {turn.player.value} {milliseconds} {turn.rng.randint(0, _MAX_NUMBER)}"
        with self._explain_faults():
            self._last_request = self._send([f"position {len(stones)}"], lines, [go])
            try:
                answer = self._expect("move", turn.time_left() + GRACE_SECONDS, too_slow(seconds))
            except StrategyError as fault:
                if fault.timed_out:
                    raise self._bare_name(turn) or fault from None
                raise
            return _choice(answer, turn)

    def tell_result(self, won: bool) -> None:
        self._send(["result win" if won else "result loss"])
        self.quit(QUIT_AFTER_RESULT_SECONDS)

    def quit(self, seconds: float = QUIT_SECONDS) -> bool:
        """Ask the engine to end, and kill it after `seconds`. Return whether it came to that."""
        self._send_quit()
        self._ignored_quit |= self._process.wait(seconds) is None
        self._process.kill()
        return self._ignored_quit

    def _send(self, *groups: list[str]) -> list[str]:
        """Send groups of lines. Return them as a fault shows them, with each group on one line."""
        shown = [f"→ {'; '.join(lines)}" for lines in groups]
        self._last_lines += shown
        self._process.send(chain(*groups))
        return shown

    def _send_quit(self) -> None:
        self._send(["quit"])
        self._process.close_input()

    def _receive(self, word: str, seconds: float) -> list[str]:
        """Wait for a line that starts with `word`. Return its second word, and all after that."""
        deadline = monotonic() + seconds
        while True:
            line = self._process.receive(deadline)
            self._last_lines.append(f"← {line}")
            words = line.split(maxsplit=2)
            if words and words[0] == word:
                return words[1:]

    def _expect(self, word: str, seconds: float, late: StrategyError) -> list[str]:
        """As `_receive`, but raise a `StrategyError` that says why the line did not come."""
        try:
            return self._receive(word, seconds)
        except TimeoutError:
            raise self._missing_flush(word) or late from None
        except LineTooLongError:
            raise StrategyError(
                "it wrote a line of more than {limit:,} bytes.", limit=MAX_LINE_BYTES
            ) from None
        except EOFError:
            status = self._process.wait(QUIT_SECONDS)
            if status is None:
                raise StrategyError("it closed its standard output.") from None
            raise fault_of_status(status) from None

    def _missing_flush(self, word: str) -> StrategyError | None:
        """Look for an answer that is stuck in the engine's buffer, which ending would flush."""
        self._send_quit()
        with suppress(TimeoutError, EOFError, LineTooLongError):
            self._receive(word, QUIT_SECONDS)
            return StrategyError(
                "its answer came too late, and only once it was told to quit. "
                "Does it end each line with a newline, and then flush its output?"
            ).as_timeout()
        return None

    def _bare_name(self, turn: Turn) -> StrategyError | None:
        """Look for an answer that was ignored because it lacked its first word."""
        for stone in turn.moves:
            if f"← {stone.name}" in self._last_lines:
                return StrategyError(
                    'it said "{name}" and no more. The answer must be "move {name}".',
                    name=stone.name,
                ).as_timeout()
        return None

    @contextmanager
    def _explain_faults(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._process.kill()
            if isinstance(error, StrategyError):
                error.details = "\n".join(excerpt(line, 200) for line in self._transcript())
            raise

    def _transcript(self) -> Iterator[str]:
        """Yield the last request for a move, the last lines exchanged, and the last of stderr."""
        if self._last_request and self._last_request[-1] not in self._last_lines:
            yield from (*self._last_request, "…")
        yield from self._last_lines
        yield from (f"! {line}" for line in self._process.error_lines()[-_ERROR_LINES_SHOWN:])


def _choice(answer: list[str], turn: Turn) -> Choice:
    """Return the move that the words after `move` give, or raise `StrategyError`."""
    if not answer:
        raise StrategyError("it said move, but named no stone.")
    name, *comment = answer
    for stone in turn.moves:
        if stone.name == name:
            return Choice(stone, *comment)
    if any(stone.name == name for stone in turn.position.stones):
        raise StrategyError("it returned {name}, which is its opponent's stone.", name=name)
    raise StrategyError(
        "it returned a stone that is not in this position: {name}.", name=excerpt(name)
    )


def _start_fault(program: str, folder: Path, error: OSError) -> StrategyError:
    if not folder.is_dir():
        return StrategyError("its folder {path} does not exist.", path=sanitize(str(folder)))
    if isinstance(error, FileNotFoundError) and Path(program).exists():
        return StrategyError(
            "its program {path} needs an interpreter that does not exist. Check its #! line.",
            path=sanitize(program),
        )
    return StrategyError(
        "its program {path} cannot be run: {reason}.", path=sanitize(program), reason=error.strerror
    )
