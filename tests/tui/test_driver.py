"""The real program in a pseudo-terminal: odd bytes, signals, and a terminal that closes."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.support.app import PATIENCE
from tests.support.command import COMMAND

pty = pytest.importorskip("pty", reason="it needs a POSIX terminal")
termios = pytest.importorskip("termios")

MOUSE_OFF = "\x1b[?1003l"
MOUSE_ON = "\x1b[?1003h"
# The mouse off, the usual screen, and the cursor on.
RESTORED = (MOUSE_OFF, "\x1b[?1049l", "\x1b[?25h")
KITTY_ESCAPE = b"\x1b[27u"


class Terminal:
    def __init__(self, command):
        self.ours, self.theirs = pty.openpty()
        termios.tcsetwinsize(self.theirs, (24, 80))
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], self.theirs)
        self.app = subprocess.Popen(
            [*command, "--white", "human"],
            start_new_session=True,
            # Tests that run under nohup would hand on an ignored SIGHUP.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
            **streams,
        )
        self.output = b""

    def type(self, data):
        os.write(self.ours, data)

    def sees(self, *texts):
        seen = b""
        while not all(text.encode() in seen for text in texts):
            assert select.select([self.ours], [], [], PATIENCE)[0], seen[-2000:]
            seen += os.read(self.ours, 1 << 16)
        self.output += seen

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.theirs)[3] & termios.ECHO)


@contextmanager
def running(before=None):
    program = f"{before}\nfrom hackenbush.cli import main; main()"
    terminal = Terminal([sys.executable, "-P", "-c", program] if before else COMMAND)
    try:
        terminal.sees("147/512")
        yield terminal
    finally:
        terminal.app.kill()
        terminal.app.wait()
        for descriptor in (terminal.ours, terminal.theirs):
            with suppress(OSError):
                os.close(descriptor)


def test_bytes_that_are_not_utf8_do_no_harm():
    with running() as terminal:
        # GBK typing, a Latin-1 paste, and old mouse reports whose columns are `q` and 0xE0.
        terminal.type("你好".encode("gbk") + b"\x1b[200~caf\xe9\x1b[201~\x1b[MCq!\x1b[MC\xe0!j")
        terminal.sees("Take e1")
        terminal.type(b"?")
        terminal.sees("Rules")
        terminal.type(b"\x1b")
        terminal.sees("147/512")
        terminal.type(b"q")
        terminal.sees(*RESTORED)
        assert terminal.app.wait(PATIENCE) == 0


def test_an_input_methods_text_arrives_whole_under_kittys_keys():
    with running() as terminal:
        # With this flag alone, a terminal sends text as it is, and Esc as a sequence.
        assert re.findall(rb"\x1b\[>(\d+)u", terminal.output) == [b"1"]
        terminal.type("\x10选择对手和规则".encode())
        terminal.sees("选择对手和规则")
        terminal.type(KITTY_ESCAPE + b"j")
        terminal.sees("Take e1")


def test_without_kittys_keys_both_kinds_of_escape_work(monkeypatch):
    monkeypatch.setenv("TEXTUAL_DISABLE_KITTY_KEY", "1")
    with running() as terminal:
        assert b"\x1b[>" not in terminal.output
        for escape in (b"\x1b", KITTY_ESCAPE):
            terminal.type(b"?")
            terminal.sees("Rules")
            terminal.type(escape)
            terminal.sees("Undo")


def test_the_terminal_has_the_mouse_while_text_is_shown_to_copy_and_after_quitting_there():
    with running() as terminal:
        terminal.type(b"y")
        terminal.sees("\x1b]52;c;", MOUSE_OFF)
        terminal.type(KITTY_ESCAPE)
        terminal.sees(MOUSE_ON)
        terminal.type(b"yq")
        terminal.sees(*RESTORED)
        assert terminal.app.wait(PATIENCE) == 0
        while select.select([terminal.ours], [], [], 0)[0]:
            terminal.output += os.read(terminal.ours, 1 << 16)
        assert MOUSE_ON.encode() not in terminal.output.rpartition(MOUSE_OFF.encode())[2]


def test_old_mouse_reports_become_new_ones_however_they_are_split():
    from hackenbush.tui.driver import InputDecoder

    data = b"a\x1b[M \xe0!\x1b[M#\xe0!\x1b[M`!!\x1b[M \x00!\x1b[A" + "白".encode()
    for cut in range(len(data)):
        decode = InputDecoder("utf-8").decode
        text = decode(data[:cut]) + decode(data[cut : cut + 1]) + decode(data[cut + 1 :])
        assert text == "a\x1b[<0;192;1M\x1b[<0;192;1m\x1b[<64;1;1M\x1b[<0;224;1M\x1b[A白", cut


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_gives_the_terminal_back(name):
    with running() as terminal:
        assert not terminal.echoes
        terminal.app.send_signal(signal.Signals[name])
        terminal.sees(*RESTORED)
        assert (terminal.app.wait(PATIENCE), terminal.echoes) == (128 + signal.Signals[name], True)


def test_a_closed_terminal_ends_the_app_though_sighup_is_ignored():
    with running("import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)") as terminal:
        os.close(terminal.ours)
        terminal.ours = -1
        assert terminal.app.wait(PATIENCE) == 129


def test_ctrl_z_suspends_and_the_game_comes_back():
    with running() as terminal:
        terminal.type(b"\x1a")
        terminal.sees(*RESTORED)
        assert os.WIFSTOPPED(os.waitpid(terminal.app.pid, os.WUNTRACED)[1])
        assert terminal.echoes
        terminal.app.send_signal(signal.SIGCONT)
        terminal.sees("\x1b[?1049h", "147/512")
        terminal.type(b"j")
        terminal.sees("Take e1")


def test_a_crash_of_the_input_thread_is_no_success():
    before = "from hackenbush.tui.driver import InputDecoder; InputDecoder.decode = None"
    with running(before) as terminal:
        terminal.type(b"j")
        terminal.sees(*RESTORED, "not callable")
        assert terminal.app.wait(PATIENCE) == 1
