"""Textual's driver for POSIX terminals, mended to survive bad bytes, signals and hang-ups."""

import os
import re
import signal
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from select import select
from typing import Any

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

assert sys.platform != "win32"

_EXIT_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
_KITTY_REQUEST = re.compile(r"\x1b\[>\d+u")
# Kitty's first flag alone. With the others that Textual asks for, an input method's text comes as
# one escape sequence, and five Chinese characters make that too long for Textual's parser.
_OUR_KITTY_REQUEST = "\x1b[>1u"
_POLL_SECONDS = 0.1
# The wait for the rest of a report. After it, an escape is the key.
_HOLD_SECONDS = 0.01
# A mouse report of the oldest kind: the button, the column and the line, as a byte each.
_OLD_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_UNFINISHED_MOUSE = re.compile(rb"\x1b(\[(M.{0,2})?)?\Z", re.DOTALL)


class InputDecoder:
    """Turns a terminal's bytes into text that Textual can parse.

    A byte that fits no character becomes U+FFFD. An old mouse report, whose coordinates Textual
    would take for keys, becomes one of today's kind.
    """

    def __init__(self, encoding: str) -> None:
        self._decode = getincrementaldecoder(encoding)("replace").decode
        self.held = b""
        """What may be the start of a mouse report."""

    def decode(self, data: bytes) -> str:
        """Return the text that is complete with `data`. Without data, nothing is held back."""
        whole = _OLD_MOUSE.sub(_modern_report, self.held + data)
        unfinished = data and _UNFINISHED_MOUSE.search(whole)
        self.held = unfinished[0] if unfinished else b""
        return self._decode(whole.removesuffix(self.held))


class TerminalDriver(LinuxDriver):
    """Leaves the terminal as it was found, however the app is ended."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._file = _TerminalOutput()  # type: ignore[assignment]
        for number in _EXIT_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._on_signal)

    def write(self, data: str) -> None:
        if not _KITTY_REQUEST.fullmatch(data):
            super().write(data)
        elif os.environ.get("TEXTUAL_DISABLE_KITTY_KEY") != "1":
            super().write(_OUR_KITTY_REQUEST)

    def run_input_thread(self) -> None:
        encoding = sys.__stdin__.encoding if sys.__stdin__ else ""
        decoder = InputDecoder(encoding if encoding.startswith("gb") else "utf-8")
        parser = XTermParser(self._debug)
        while not self.exit_event.is_set():
            data = b""
            patience = _HOLD_SECONDS if decoder.held else _POLL_SECONDS
            readable, _, _ = select([self.fileno], [], [], patience)
            if readable:
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:  # The terminal has closed.
                    self._exit(signal.SIGHUP)
                    return
            # To the parser, an empty text would mean the end of the input.
            text = decoder.decode(data)
            if text:
                for message in parser.feed(text):
                    self.process_message(message)
            for message in parser.tick():
                self.process_message(message)

    def _on_signal(self, number: int, frame: object) -> None:
        # If the app is too stuck to exit, the same signal again kills it.
        signal.signal(number, signal.SIG_IGN if number == signal.SIGHUP else signal.SIG_DFL)
        self._exit(number)

    def _exit(self, signal_number: int) -> None:
        with suppress(RuntimeError):  # The app has already ended.
            self._loop.call_soon_threadsafe(self._app.exit, None, 128 + signal_number)


class _TerminalOutput:
    """Standard error, which Textual draws on. Once the terminal has closed, it discards all.

    Otherwise Textual's writing thread would die, and the app would wait for it for ever.
    """

    def write(self, text: str) -> None:
        self._try("write", text)

    def flush(self) -> None:
        self._try("flush")

    def _try(self, method: str, *arguments: str) -> None:
        try:
            getattr(sys.__stderr__, method)(*arguments)
        except OSError:
            for descriptor in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _modern_report(old: re.Match[bytes]) -> bytes:
    # A place past column 223 does not fit in its byte, and comes as 0.
    button, x, y = ((byte - 32) % 256 for byte in old[1])
    # A release is sent as button 3, without the bits for motion or for the wheel.
    released = button & 0b1100011 == 3
    return b"\x1b[<%d;%d;%d%s" % (button - 3 * released, x, y, b"m" if released else b"M")
