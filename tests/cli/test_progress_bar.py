import io
import sys

import pytest

from hackenbush.cli import progress_bar as module
from hackenbush.cli.progress_bar import progress_bar
from tests.support.workers import wait_for


class Terminal(io.StringIO):
    def isatty(self):
        return True


def use_streams(monkeypatch, out, err):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", out)
    monkeypatch.setattr(sys, "stderr", err)
    return out, err


@pytest.fixture
def impatient(monkeypatch):
    for name in ("_SECONDS_BEFORE_BAR", "_SECONDS_BETWEEN_FRAMES", "_SECONDS_BEFORE_LINE"):
        monkeypatch.setattr(module, name, 0.005)


def test_quick_work_shows_nothing(monkeypatch):
    out, err = use_streams(monkeypatch, io.StringIO(), io.StringIO())
    with progress_bar("Playing", 1) as advance:
        advance()
    assert out.getvalue() == err.getvalue() == ""


@pytest.mark.usefixtures("impatient")
def test_with_errors_in_a_log_the_terminal_has_the_bar_and_the_log_has_plain_lines(monkeypatch):
    terminal, log = use_streams(monkeypatch, Terminal(), io.StringIO())
    with progress_bar("Playing", 2000, done=1233, remark=lambda: "faults: 2") as advance:
        advance()
        print("Note: a job died.", file=sys.stderr)
        wait_for(lambda: "1234/2000" in terminal.getvalue())
        wait_for(lambda: "Playing: 1,234 of 2,000 after 0:00:" in log.getvalue())
    assert "faults: 2" in log.getvalue()
    assert "a job died" in log.getvalue()
    assert "\x1b" not in log.getvalue()


@pytest.mark.usefixtures("impatient")
def test_results_that_go_to_a_file_get_no_progress(monkeypatch):
    results, terminal = use_streams(monkeypatch, io.StringIO(), Terminal())
    with progress_bar("Solving [red]", prints_results=True):
        wait_for(lambda: "Solving [red]" in terminal.getvalue())
        print("1/2")
    assert results.getvalue() == "1/2\n"


@pytest.mark.usefixtures("impatient")
def test_no_bar_is_drawn_over_results(monkeypatch):
    terminal, log = use_streams(monkeypatch, Terminal(), io.StringIO())
    with progress_bar("Solving", prints_results=True):
        wait_for(lambda: log.getvalue().count("Solving: still at work") > 3)
    assert terminal.getvalue() == ""


@pytest.mark.usefixtures("impatient")
def test_a_rare_result_is_printed_whole_on_a_line_from_which_the_bar_is_erased(monkeypatch):
    terminal, _ = use_streams(monkeypatch, Terminal(), io.StringIO())
    result = " / ".join(["0 1 [red]"] * 30)
    with progress_bar("Searching", 7):
        wait_for(lambda: "0/7" in terminal.getvalue())
        print(result)
    assert f"\x1b[2K{result}\n" in terminal.getvalue()
