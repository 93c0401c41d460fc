import os

from tests.support.command import refusal, run, run_json, spawn
from tests.support.graphs import HARD


def test_a_tree_has_both_sides_options_and_marks_the_best_lines():
    assert run("solve", "ox/e", "--tree", 2).stdout.splitlines()[5:] == [
        "Options to depth 2, with ▶ on the best lines:",
        "├── White a1 leaves ◆ = *  loses",
        "│   ├── White b1 leaves empty = 0  wins",
        "│   └── Black b1 leaves empty = 0  wins",
        "├─▶ White b1 leaves ○● = 1/2  wins",
        "│   ├── White a1 leaves empty = 0  wins",
        "│   └─▶ Black a2 leaves ○ = 1  loses",
        "├── Black a2 leaves ○/◆ = 1*  loses",
        "│   ├── White a1 leaves ◆ = *  loses",
        "│   ├── White b1 leaves ○ = 1  wins",
        "│   └── Black b1 leaves ○ = 1  loses",
        "└─▶ Black b1 leaves ○● = 1/2  loses",
        "    ├─▶ White a1 leaves empty = 0  wins",
        "    └── Black a2 leaves ○ = 1  loses",
    ]


def test_a_graphs_options_are_given_by_their_values_alone():
    assert "├─▶ White a1 leaves 0  wins" in run("solve", "o:Ax:A", "--tree", 1).stdout


def test_json_nests_the_moves_down_to_the_last_level():
    last = {"move": "a1", "value": "0", "wins": True, "best": True}
    black = {"move": "a2", "value": "1", "wins": False, "best": True}
    assert run_json("solve", "ox", "--tree", 2)["tree"] == {
        "depth": 2,
        "moves": {
            "white": [last | {"moves": {"white": [], "black": []}}],
            "black": [black | {"moves": {"white": [last], "black": []}}],
        },
    }
    assert "tree" not in run_json("solve", "ox")


def test_it_goes_with_each_and_moves_and_any_depth():
    text = run("solve", "-", "--each", "--moves", "--tree", 10**9, stdin="o\nempty").stdout
    first, second = text.split("Line 2")
    assert first.index("White's moves:") < first.index("└─▶ White a1 leaves empty")
    assert "Options: none" in second
    assert "--tree" in refusal("solve", "o", "--tree", 0)


def test_out_of_time_it_gives_no_level_that_is_not_whole():
    assert run_json("solve", HARD, "--tree", 2, "--seconds", 0.05, status=3)["tree"] == {"depth": 0}


def test_a_huge_tree_stops_short_and_says_so():
    result = run("solve", "/".join(["ox"] * 150), "--tree", 3)
    assert "Options to depth 1," in result.stdout
    assert (result.stdout.count("leaves"), result.exit_code) == (300, 3)
    assert "too large" in result.stderr
    assert "--seconds" not in result.stderr


def test_a_stream_without_unicode_keeps_the_branches_and_the_marks():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    lines = spawn("solve", "oo", "--tree", "2", env=environment).communicate()[0].splitlines()
    assert lines[-3:] == [
        b"+-- White a1 leaves empty = 0  wins",
        b"+-> White a2 leaves o = 1  wins",
        b"    +-- White a1 leaves empty = 0  wins",
    ]
