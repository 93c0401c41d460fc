"""A position on each line, below any titles."""

import pytest

from hackenbush import NotationError, parse
from hackenbush.positions.sheets import read_sheet
from tests.support.command import refusal

MISTYPED = [
    *("value(5/8", "valeu(5/8)", "value 5/8", "Value(1/3)", "ox - value(1"),
    *("house-dog", "House-Dog", "house - dgo", "house - elephant", "hose - xq", "- house", "hose"),
    *("elephant - house", "ox + elephant - dog"),
    *("house/dog", "house dog", "house — dog", "(house - dog)", "val(5/8)", "(value(5/8))"),
    *("0 1 whte / 1 2 black", "1 2 white / 2 3 black", "ground hip whte", "blue rde red"),
    *('Hackenbush("l(r")', '{"root": 1, "edges": [[0, 1]]}', "[Red, Blue, Rde]"),
]
TITLES = [
    *("Week 1", "Week 0", "Week 1 - sums", "Nim - homework", "Homework - nim", "Warm-up"),
    *("Cat-and-mouse games", "Blue and red", "Red-blue Hackenbush", "Houses", "homework"),
    *("Sums of games, 2025", "Problem set 2 / part 1", "Ground rules", "第一周：练习", "Sheet #3"),
    *("halves and quarters", "nim 1", "第一周 nim"),
]


def test_a_sheet_may_mix_formats():
    lines = [
        'Hackenbush("lr")',
        "blue red",
        "0 1 #00f / 1 2 #f00",
        "[Blue, Red]",
        "value(1/2)",
        "ox",
    ]
    for first in lines:
        sheet = read_sheet("\n".join([first, *lines]), None, [])
        assert sheet == ([], dict.fromkeys(range(1, 8), parse("ox")))


@pytest.mark.parametrize("line", MISTYPED)
def test_a_mistyped_position_is_no_title(line):
    for number, above in enumerate(["", "Week 1\n"], 1):
        with pytest.raises(NotationError) as caught:
            read_sheet(f"{above}{line}\nox\nxo", None, [])
        assert caught.value.line == number


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_kept_as_typed_and_mentioned(title):
    notes = []
    sheet = read_sheet(f"{title} # private\n-----\nox", None, notes)
    assert sheet == ([title], {3: parse("ox")})
    assert [str(note)[:23] for note in notes] == [f"line {n}: skipped a title" for n in (1, 2)]


def test_words_in_the_positions_do_not_make_a_title_look_like_a_row():
    assert read_sheet("Week 1\n○●\nhouse\n0 1 white / 1 2 black", None, []).titles == ["Week 1"]


@pytest.mark.parametrize(
    "command",
    [
        ["solve", "--each", "--file"],
        ["arena", "greedy", "random", "--positions"],
        ["worksheet", "-o", "sheet.html", "--file"],
    ],
    ids=lambda command: command[0],
)
def test_no_command_loses_a_mistyped_first_line(command, desk):
    (desk / "week.txt").write_text("value(5/8\nox\nxo\n")
    assert "week.txt: line 1, column 1: in value(5/8" in refusal(*command, "week.txt")


def test_a_few_bytes_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr("hackenbush.positions.sheets.MAX_STONES", 2000)
    assert len(read_sheet(("o" * 50 + "\n") * 50, None, []).positions) == 50
    with pytest.raises(NotationError, match=r"line 2.* too many stones for one file"):
        read_sheet("value(1999)\n" * 10, None, [])
