import io
import json
import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path

import pytest

from hackenbush import Value, evaluate, parse
from hackenbush.cli.root import root
from hackenbush.solver import TimedSolver
from hackenbush.values.value import split
from tests.support.command import COMMAND, needs_pty, posix_only, refusal, run, run_json, spawn
from tests.support.graphs import HARD

LONG = "eoeeox/exoexx/eooe"
TOO_LONG = "eox" * 25
GARDEN = "/".join("e" * height + "oxo"[height % 3] * (height % 5 + 1) for height in range(1, 31))
HOT_WEIGHT = split(Value.parse("{^3|vv}"))[1]


def test_json():
    assert run_json("solve", "oxx/xo", "--moves") == {
        "position": "○●●/●○",
        "stones": 5,
        "eigenvalue": -1,
        "exact": True,
        "value": "-1/4",
        "name": "-1/4",
        "atomic_weight": "0",
        "outcome": "black",
        "moves": {
            "white": [
                {"move": "a1", "value": "-1/2", "wins": False},
                {"move": "b2", "value": "-3/4", "wins": False},
            ],
            "black": [
                {"move": "a2", "value": "1/2", "wins": False},
                {"move": "a3", "value": "0", "wins": True},
                {"move": "b1", "value": "1/4", "wins": False},
            ],
        },
    }


def test_every_way_to_give_a_position(tmp_path):
    file = tmp_path / "half.txt"
    file.write_bytes("A half\r\n○●".encode("utf-16"))
    ways = [["ox"], ["--position", "ox"], ["--file", file], ["-"], ["--file", "-"]]
    ways.append(["1 2 w\n2 3 b", "--ground", "1"])
    assert {run_json("solve", *way, stdin="ox")["value"] for way in ways} == {"1/2"}
    assert "line 1: skipped a title: A half" in run("solve", "--file", file).stderr


def test_every_ground_counts():
    done = run("solve", "1 3 o / 2 3 x", "--ground", "1", "--ground", "2", "--json")
    assert '"value": "0"' in done.stdout
    assert not done.stderr


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        (["solve", "--position", "x", "--position=ox"], "--position"),
        (["--seconds", "5", "solve", "ox", "--seconds", "9"], "--seconds"),
        (["draw", "ox", "-o", "first.svg", "--output", "-", "--values", "--values"], "--output"),
    ],
)
def test_a_repeated_flag_keeps_its_last_value_and_is_mentioned(arguments, flag):
    done = run(*arguments)
    assert "1/2" in done.stdout
    assert done.stderr == f"Note: {flag} was given more than once, and only the last one counts.\n"


def test_a_caret_between_numbers_is_refused_and_the_printed_name_reads_back():
    assert "Write 5/64 if ^ is a power, or 5/2+^6 if it is up" in refusal("solve", "value(5/2^6)")
    answer = run_json("solve", "value(5/2+^6)")
    assert (answer["value"], answer["name"]) == ("5/2^^^^^^", "5/2+^6")


def test_a_superscript_is_a_power():
    texts = ["value(↑²)", "eoo/ex", "value(5/2⁶)"]
    assert [run_json("solve", text)["name"] for text in texts] == ["^<2>", "^<2>", "5/64"]


@pytest.mark.parametrize("on_terminal", [False, True])
def test_a_long_search_tells_the_log_that_it_is_at_work(on_terminal, monkeypatch):
    told = threading.Event()
    assess = TimedSolver.assess

    class Log(io.StringIO):
        def flush(self):
            told.set()

    def slow(solver, position):
        told.wait(30)
        return assess(solver, position)

    results, log = io.StringIO(), Log()
    results.isatty = lambda: on_terminal
    monkeypatch.setattr(TimedSolver, "assess", slow)
    monkeypatch.setattr("hackenbush.cli.progress_bar._SECONDS_BEFORE_LINE", 0.001)
    with redirect_stdout(results), redirect_stderr(log):
        root.main(["solve", "ox"], standalone_mode=False)
    assert log.getvalue().startswith("Solving: still at work")
    assert "Value       1/2" in results.getvalue()


def test_the_short_flag_for_help():
    assert "--ground JOINT" in run("solve", "-h").stdout


def test_bad_input(tmp_path):
    file = tmp_path / "slip.txt"
    file.write_text("ox\noq")
    assert "slip.txt: line 2, column 2" in refusal("solve", "--file", file)
    assert "--file" in refusal("solve", file)
    assert "Cannot read" in refusal("solve", "--file", tmp_path / "none.txt")
    assert "Did you mean classic?" in refusal("solve", "clasic")
    assert "Give a position" in refusal("solve")
    assert "not several" in refusal("solve", "ox", "--position", "xo")
    assert "above 0" in refusal("solve", "ox", "--seconds", "nan")
    assert "must not stand before" in refusal("--position", "ox", "solve", "xo")
    assert "--ground must not" in refusal("--ground", "A", "solve", "A 0 w")
    assert "'solve'" in refusal("slove")


def test_each_line_of_a_sheet():
    sheet = "Week three\n\nox # easy\nwbb bw\nclassic\n0 1 / 1 2\nbr"
    answers = run_json("solve", "-", "--each", stdin=sheet)
    assert [(answer["line"], answer["value"]) for answer in answers] == [
        (3, "1/2"),
        (4, "-1/4"),
        (5, "-3/512"),
        (6, "*2"),
        (7, "1/2"),
    ]
    assert "line 2, column 3" in refusal("solve", "-", "--each", stdin="ox\noxq\nxo")


def test_explain():
    text = run("solve", "oxxo/o(x;x)", "--explain").stdout
    assert "a: ○●●○ = 1 − 1/2 − 1/4 + 1/8 = 3/8" in text
    assert "All parts: 3/8 + 1/4 = 5/8." in text
    assert "a4 leaves 1/2 wins" in " ".join(text.split())


@pytest.mark.parametrize("flags", [["solve", "--seconds", ".05"], ["--seconds", ".05", "solve"]])
def test_out_of_time_shows_only_what_is_proved(flags):
    answer = run_json(*flags, HARD, "--moves", status=3)
    assert (answer["exact"], answer["value"], answer["outcome"]) == (False, None, None)
    assert len(answer["bounds"]) == 2
    assert {move["value"] for move in answer["moves"]["white"]} == {None}


def test_a_value_too_long_for_python_to_print():
    assert len(run_json("solve", "ox" * 10_000)["value"]) > 12_000


def test_moves_whose_values_would_take_gigabytes_get_only_their_verdicts():
    result = run("solve", "ox" * 10_001, "--moves", "--json")
    moves = json.loads(result.stdout)["moves"]["white"]
    assert {(move["value"], move["wins"]) for move in moves} == {(None, True)}
    assert result.exit_code == 3
    assert "only their verdicts" in result.stderr
    assert "--seconds" not in result.stderr


def on_a_terminal(*arguments):
    """The standard output, the standard error and the exit status."""
    ours, theirs = os.openpty()
    shown = b""
    with spawn(*arguments, stdout=theirs) as process, os.fdopen(ours, "rb", 0) as terminal:
        os.close(theirs)
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            for block in iter(partial(terminal.read, 4096), b""):
                shown += block
        return shown.decode(), process.stderr.read().decode(), process.wait()


@needs_pty
@pytest.mark.parametrize("flags", [[], ["--each"], ["--explain"]])
@pytest.mark.parametrize("text", [LONG, "ox" * 400], ids=["form", "number"])
def test_a_terminal_gets_long_values_shortened_and_a_pipe_gets_them_whole(text, flags):
    whole = str(evaluate(parse(text)))
    shown, note, status = on_a_terminal("solve", text, *flags)
    assert max(map(len, shown.splitlines())) < 700
    assert (whole in shown, "…" in shown, "--json" in note, status) == (False, True, True, 0)
    piped = run("solve", text, *flags)
    assert (whole in piped.stdout, piped.stderr, piped.exit_code) == (True, "", 0)


def test_the_name_stands_beside_the_value_and_the_weight_leads_where_there_is_none():
    def lines(text):
        return run("solve", text).stdout.splitlines()[1:-2]

    assert lines("eoo") == ["Value       {0,^*|0} = ^[2]*", "Weight      1"]
    assert lines("eo/eo/eo") == ["Value       ^^^* = ^3*", "Weight      3"]
    assert lines("eo") == ["Value       ^*", "Weight      1"]
    assert lines("oxx/e") == ["Value       1/4*"]
    assert lines("eoo/eoo") == ["Value       {0|{0,^*|0}} = ^(2,2)", "Weight      2"]
    assert lines("eox/eox") == ["Weight      2", f"Value       {evaluate(parse('eox/eox'))}"]
    answers = run_json("solve", "-", "--each", stdin="oxoexxx\neox/eox")
    assert [(a["name"], a["atomic_weight"]) for a in answers] == [("3/4v[3]*", "-1"), (None, "2")]


def test_the_weight_is_given_when_the_value_is_out_of_reach():
    answer = run_json("solve", GARDEN, "--seconds", 0.5, status=3)
    assert (answer["value"], answer["name"], answer["atomic_weight"]) == (None, None, "10")


def test_a_hot_weight_is_given(monkeypatch):
    monkeypatch.setattr("hackenbush.solver.jungle._same_weight", lambda *_: HOT_WEIGHT)
    assert run_json("solve", "eoo")["atomic_weight"] == "{1|0}"
    assert "Weight      {1|0}" in run("solve", "eoo").stdout


@needs_pty
def test_a_terminal_gets_the_weight_before_the_value_is_known():
    ours, theirs = os.openpty()
    with spawn("solve", GARDEN, stdout=theirs) as process, os.fdopen(ours, "rb", 0) as terminal:
        os.close(theirs)
        lines = terminal.readline(), terminal.readline()
        still_working = process.poll() is None
        process.kill()
    assert (lines[1].split(), still_working) == ([b"Weight", b"10"], True)


@needs_pty
def test_a_terminal_gets_the_moves_by_name():
    shown, _, _ = on_a_terminal("solve", "eeeeoooo", "--moves")
    assert "… = *4:4" in shown
    assert "a8 leaves *4:3 loses" in " ".join(shown.split())


@needs_pty
def test_json_is_whole_on_a_terminal_too():
    shown, note, _ = on_a_terminal("solve", LONG, "--json")
    assert (json.loads(shown)["value"], note) == (str(evaluate(parse(LONG))), "")


@pytest.mark.parametrize("sheet", ["oo\nempty\n" + LONG, "# Nothing yet\nempty"])
def test_json_is_laid_out_as_python_would(sheet):
    text = run("solve", "-", "--each", "--explain", "--tree", 2, "--json", stdin=sheet).stdout
    assert text == json.dumps(json.loads(text), ensure_ascii=False, indent=2) + "\n"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_long_text_is_never_held_in_memory(flags, tmp_path):
    arguments = ["solve", "eox" * 6 + "eo", "--moves", *flags]
    path = tmp_path / "output"
    with path.open("w", encoding="utf-8") as file, redirect_stdout(file):
        root.main(["solve", "ox"], standalone_mode=False)  # Imports are not to be counted.
        tracemalloc.start()
        try:
            root.main(arguments, standalone_mode=False)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < len(str(evaluate(parse(arguments[1])))) / 2 < path.stat().st_size


def test_a_value_too_long_to_print_is_not_called_unproved():
    result = run("solve", TOO_LONG)
    assert "Value       too long to print: {" in result.stdout
    assert "proved, but too long to print" in result.stderr
    assert "not proved" not in result.stdout
    assert ("--seconds" in result.stderr, result.exit_code) == (False, 3)
    answer = run_json("solve", TOO_LONG, status=3)
    assert (answer["exact"], answer["value"], answer["outcome"]) == (False, None, "first")
    assert answer["bounds"] == ["-1/1024", "1/1024"]


def test_printing_the_moves_has_a_time_limit_too(monkeypatch):
    monkeypatch.setattr(
        "hackenbush.cli.solution_printer.process_time", iter(range(0, 999, 40)).__next__
    )
    moves = run_json("solve", "oo", "--moves", status=3)["moves"]["white"]
    assert [(move["value"], move["wins"]) for move in moves] == [("0", True), (None, True)]


def test_running_out_of_memory_is_a_message(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("hackenbush.solver.TimedSolver.assess", exhausted)
    result = run("solve", "ox")
    assert (result.exit_code, "ran out of memory" in result.stderr) == (3, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_a_full_disk_is_a_message():
    with Path("/dev/full").open("wb") as full, spawn("solve", "ox", stdout=full) as process:
        assert process.communicate()[1].strip() == b"Error: [Errno 28] No space left on device"


def test_it_never_imports_textual():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", "house", "--explain"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "hackenbush.solver" in imports
    assert "textual" not in imports


def test_a_stream_without_unicode_gets_ascii():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"oxx/xo" in spawn("solve", "wbb/bw", env=environment).communicate()[0]


def test_a_closed_pipe_ends_it_quietly():
    with spawn("solve", "ox" * 1000, "--moves") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_ctrl_c_ends_it_quietly():
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    with spawn("solve", "A title\n" + HARD, env=environment) as process:
        assert b"skipped a title" in process.stderr.readline()
        # The heading is the last thing printed before the search.
        assert process.stdout.readline() == b"Position    120 stones\n"
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == ((b"", b""), 130)


HOT_ARCH = ":Goooxxx:G"


def test_childish_gives_the_value_and_only_the_legal_moves():
    answer = run_json("solve", "oox/e", "--rules", "childish", "--moves")
    assert (answer["rules"], answer["value"], answer["outcome"]) == ("childish", "*", "first")
    assert answer["moves"] == {
        "white": [{"move": "b1", "value": "0", "wins": True}],
        "black": [
            {"move": "a3", "value": "2*", "wins": False},
            {"move": "b1", "value": "0", "wins": True},
        ],
    }


def test_a_hot_value_has_no_weight_and_that_is_no_failure():
    answer = run_json("solve", HOT_ARCH, "--rules", "childish")
    assert (answer["exact"], answer["value"], answer["atomic_weight"]) == (True, "{1|-1}", None)
    assert run("solve", HOT_ARCH + "/eo", "--rules", "childish").stdout.splitlines()[1:] == [
        "Rules       childish",
        "Value       {1^*|-1^*}",
        "Outcome     Whoever starts wins",
    ]


def test_misere_gives_verdicts_and_no_values():
    answer = run_json("solve", "ox/x", "--rules", "misere", "--moves")
    assert (answer["value"], answer["atomic_weight"], answer["outcome"]) == (None, None, "first")
    assert "bounds" not in answer
    assert answer["moves"]["white"] == [{"move": "a1", "value": None, "wins": True}]
    page = run("solve", "ox/x", "--rules", "misere", "--moves").stdout
    assert page.splitlines()[1:3] == ["Rules       misere", "Outcome     Whoever starts wins"]
    assert page.endswith("Black's moves:\n  a2   loses\n  b1   wins\n")
    rows = run("solve", "-", "--each", "--rules", "misere", stdin="e\nx").stdout
    assert rows == "  1  ◆  Whoever starts loses\n  2  ●  White wins, whoever starts\n"


@pytest.mark.parametrize("rules", ["childish", "misere"])
def test_out_of_time_under_other_rules_shows_nothing_of_normal_play(rules):
    arguments = "solve", "eox" * 400 + "/o", "--rules", rules
    answer = run_json(*arguments, "--moves", status=3)
    assert (answer["value"], answer["atomic_weight"], answer["outcome"]) == (None, None, None)
    assert "bounds" not in answer
    assert {move["wins"] for move in answer["moves"]["black"]} == {None}
    lines = run(*arguments).stdout.splitlines()[2:]
    assert {line[12:] for line in lines} == {"not proved"}


@pytest.mark.parametrize("flags", [["--explain"], ["--tree", 1]])
def test_the_flags_of_normal_play_are_refused_under_other_rules(flags):
    assert f"{flags[0]} is only for normal" in refusal("solve", "o", "--rules", "childish", *flags)
