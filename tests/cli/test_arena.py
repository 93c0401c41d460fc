import json
import signal
import subprocess
from collections import Counter

import pytest

from hackenbush.play.saved_game import load_game
from tests.support import sample_plugins
from tests.support.arena import (
    TINY,
    job_in_this_process,  # noqa: F401
)
from tests.support.command import (
    COMMAND,
    posix_only,
    refusal,
    run,
    run_json,
    spawn,
    words_of,
)
from tests.support.sample_plugins import write_plugin
from tests.support.workers import wait_for

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("greedy", "two strategies"),
        ("greedy gredy", "Did you mean greedy"),
        ("greedy fussy --config bad.toml", "depth"),
        ("greedy picky --kind graphs", "plays only rows, trees"),
        ("greedy random --position ox --stones 3", "not both"),
        ("greedy random --save bad.toml", "not a folder"),
    ],
)
def test_a_bad_request_is_exit_2(words, message, desk):
    (desk / "bad.toml").write_text('[opponents.fussy]\ndepth = "deep"')
    sample_plugins.BAD_OPTION.write(desk)
    write_plugin(desk, "picky", body="plays = {'trees'}")
    plugins = ("--plugin", desk) if "fussy" in words or "picky" in words else ()
    result = run("arena", *words.split(), *plugins, "--jobs", 1)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--resume", "needs the --save folder"),
        ("--resume --save gone", "no folder gone"),
        ("--report result.pdf", ".html or .csv"),
        ("--report set.txt/result.csv", "Cannot write"),
        ("--positions set.txt", "set.txt: line 2"),
        ("--positions set.txt --kind rows", "not both"),
        ("--positions set.txt --position ox", "not both"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(words, message, desk):
    (desk / "set.txt").write_text("ox\noz\n")
    assert message in refusal("arena", "greedy", "random", *words.split())


@pytest.mark.parametrize("flag", ["--positions", "--file"])
def test_a_report_does_not_overwrite_the_positions(flag, desk):
    (desk / "set.csv").write_text("ox\n")
    message = refusal("arena", "greedy", "random", flag, "set.csv", "--report", desk / "set.csv")
    assert ("the file to read" in message, (desk / "set.csv").read_text()) == (True, "ox\n")


def test_each_given_position_is_played_from_both_sides_with_each_colour_first(desk):
    (desk / "set.txt").write_text("ox/x  # easy\n\no(x;o)/e\n", encoding="utf-16")
    report = run_json("arena", "greedy", "random", "--positions", "set.txt", "--save", "games")
    saved = [load_game(file.read_bytes()) for file in (desk / "games").iterdir()]
    played = Counter((s.game.start, s.game.first, s.white) for s in saved)
    assert (len(played), set(played.values())) == (8, {1})
    assert (report["kind"], report["terms"]["positions"]) == ("neutral", ["○●/●", "○(●;○)/◆"])


def test_the_terms_hold_only_the_positions_played_and_the_exact_time(desk):
    (desk / "set.txt").write_text("ox\nxo\noo/x\n")
    (desk / "times.toml").write_text("[game]\nseconds_per_move = 1.23456789")
    flags = "--positions", "set.txt", "--games", 3, "--config", "times.toml", "--jobs", 1
    terms = run_json("arena", "greedy", "random", *flags)["terms"]
    assert terms["positions"] == ["○●", "●○"]
    assert terms["command"].endswith("--seconds 1.23456789")


def test_the_command_in_the_terms_repeats_the_contest():
    report = run_json("arena", "random", "casual", "--games", 3, "--stones", 6, "--jobs", 1)
    _, *words = words_of(report["terms"]["command"])
    assert run_json(*words, "--jobs", 1)["terms"] == report["terms"]
    assert {"--kind", "--stones", "--games", "--seed", "--seconds"} <= set(words)


def test_a_class_contest(desk):
    folder = desk / "class"
    for sample in (
        sample_plugins.NAME_IN_MARKUP,
        sample_plugins.AT_IMPORT[0],
    ):
        sample.write(folder)
    write_plugin(folder, "exact")
    cheat = "try: evaluate(turn.position)\nexcept Exception: pass\nreturn turn.moves[0]"
    write_plugin(folder, "cheat", cheat, top="from hackenbush import evaluate")
    result = run("arena", "exact", "--plugin", folder, "--no-solver", *TINY)
    assert result.exit_code == 0
    assert result.stdout.startswith("6 games")
    assert "typo.py is left out" in result.stderr
    assert "exact is already taken" in result.stderr
    assert sample_plugins.MARKUP_AS_TEXT in result.stdout
    assert "\x1b" not in result.output
    faults = result.stdout.partition("First faults\n")[2].splitlines()
    assert [line.split(":")[0] for line in faults if line[0] != " "] == ["cheat"]
    assert "evaluate()" in faults[0]


def test_no_submission_stands_in_for_a_bundled_opponent_that_is_named(desk):
    write_plugin(desk / "class", "greedy", "1 / 0")
    write_plugin(desk / "class", "zoe")
    report = run_json("arena", "greedy", "zoe", "--plugin", "class", *TINY)
    assert [one["source"] for one in report["terms"]["entrants"]] == ["hackenbush-tui", "zoe.py"]
    # Nor in the command that shows its mistake.
    commands = {one["name"]: one["smallest_throw"]["command"] for one in report["standings"]}
    assert "--plugin" not in commands["greedy"]
    assert "--plugin class" in commands["zoe"]


def test_no_solver_bans_the_class_behind_the_solvers_functions(desk):
    cheat = "return TimedSolver().winning_move(turn.position, turn.player) or turn.moves[0]"
    write_plugin(desk / "class", "cheat", cheat, top="from hackenbush.solver import TimedSolver")
    result = run("arena", "random", "--plugin", desk / "class", "--no-solver", *TINY)
    assert "it called TimedSolver()" in result.stdout


@posix_only
def test_ctrl_c_prints_the_standings_so_far(desk):
    command = "arena greedy random --games 1000000 --jobs 1 --save games --json"
    with subprocess.Popen(
        [*COMMAND, *command.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as arena:
        try:
            wait_for(lambda: any(desk.glob("games/*.json")))
            arena.send_signal(signal.SIGINT)
            out, err = arena.communicate(timeout=60)
        finally:
            arena.kill()
    report = json.loads(out)
    assert (arena.returncode, err, report["interrupted"]) == (130, b"", True)
    assert 0 < report["games"] == sum(standing["wins"] for standing in report["standings"])
    assert report["games"] == len(list((desk / "games").iterdir()))


@posix_only
@pytest.mark.slow
def test_a_terminated_arena_leaves_no_temporary_folder(desk, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(desk))
    with spawn("arena", "greedy", "random", "--games", 10**8, "--jobs", 1, "--save", "g") as arena:
        try:
            wait_for(lambda: any(desk.glob("g/*.json")))
            assert any(desk.glob("hackenbush-*"))
        finally:
            arena.terminate()
    assert (arena.returncode, list(desk.glob("hackenbush-*"))) == (-signal.SIGTERM, [])
