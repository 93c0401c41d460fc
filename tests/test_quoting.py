import shlex
import sys

import pytest

from hackenbush.quoting import csv_text, shell_command


def test_a_posix_shell_reads_the_words_back(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    words = ["solve", "--position", "o/x(o;o)", "it's $(here)"]
    assert shlex.split(shell_command(*words)) == ["hackenbush-tui", *words]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("--position", "--position"),
        ("ox/xo", "ox/xo"),
        ("12", "12"),
        ("1e3", '"1e3"'),
        ("o/x(o;o)", '"o/x(o;o)"'),
        ("0-1:o,1-2:x", '"0-1:o,1-2:x"'),
        (r"C:\My bots\a.py", r'"C:\My bots\a.py"'),
        ("$(it's)", "'$(it''s)'"),
        ("$a’b", "'$a’’b'"),
    ],
)
def test_powershell_gets_its_own_quotes(word, quoted, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_command(word) == f"hackenbush-tui {quoted}"


def test_a_cell_is_never_a_formula_and_a_number_stays_one():
    cells = ["=1+1", " @x", "-a", -3, None, "a,b", "two\nlines"]
    assert csv_text([cells]) == "'=1+1,' @x,'-a,-3,,\"a,b\",two lines\n"


@pytest.mark.parametrize(
    ("platform", "name", "start"),
    [
        ("win32", "李", "\ufeff"),
        ("win32", "Li", ""),
        ("linux", "李", "\ufeff"),
        ("linux", "Li", ""),
    ],
)
def test_csv_has_a_byte_order_mark_wherever_excel_needs_one(platform, name, start, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert csv_text([[name]]) == f"{start}{name}\n"
