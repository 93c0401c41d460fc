"""A class's submissions, and engines above all, in the arena and the exam."""

import json
import signal
from itertools import islice

import pytest

from hackenbush import Player, parse
from hackenbush.arena import entrants, exam, report
from hackenbush.course.puzzles import all_puzzles
from hackenbush.plugins import BotConfig
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.runner import play_to_end
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import Game
from tests.support.command import posix_only, refusal, run, run_json, spawn
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin
from tests.support.workers import is_running, wait_for

pytestmark = pytest.mark.usefixtures("desk")

TINY = "--position", "o/x", "--games", 2, "--jobs", 1


@pytest.fixture
def short_exam(monkeypatch):
    some = list(islice(all_puzzles(), 4))
    monkeypatch.setattr(exam, "all_puzzles", lambda: some)


def words_heard(folder):
    """The first word of each line that an engine heard, but for those of the positions."""
    words = [line.split()[0] for line in (folder / "heard.txt").read_text().splitlines()]
    return " ".join(word for word in words if word in ("hackenbush", "go", "result", "quit"))


def test_an_engine_ends_when_its_opponent_forfeits(desk):
    start = "open('pid.txt', 'w').write(str(os.getpid())); say('ready')"
    files = write_engine(desk / "a", "a", start=start), write_engine(desk / "b", "b", "say('move')")
    with ProcessGroup() as group:
        runners = {
            player: SubprocessRunner(
                BotConfig(p.name, p.name, {}, 30, plugin=p), desk / "data", group
            )
            for player, (p,) in zip(Player, map(plugins_at, files), strict=True)
        }
        assert play_to_end(Game(parse("oo/xx"), Player.WHITE), runners, seed=0)
        assert not is_running(int((desk / "a/pid.txt").read_text()))


@pytest.mark.slow
def test_an_engine_in_a_contest_under_all_the_rules(desk):
    write_engine(desk / "class/ada", "ada")
    write_engine(desk / "class/bob", "bob", keys='plays = ["rows"]')
    write_engine(desk / "class/cyd", "cyd", start="os._exit(3)")
    (desk / "class/dan.engine.toml").write_text('command = ["./unbuilt"]')
    (desk / "class/eve").mkdir()
    rules = "--strict", "--no-learning", "--no-solver", "--position", "o/x(x;x)", "--games", 2
    flags = "--plugin", "class", "--jobs", 1, "--report", "page.html", "--json"
    result = run("arena", "greedy", *rules, *flags)
    report, html = json.loads(result.stdout), (desk / "page.html").read_text(encoding="utf-8")

    heard = words_heard(desk / "class/ada")
    assert "result" not in heard
    assert heard.count("quit hackenbush") == heard.count("hackenbush") - 1 >= 3
    assert "Not covered: ada." in result.stderr
    assert "Not covered: ada, bob." in html

    left_out = {entry["name"][-3:]: entry["reason"] for entry in report["left_out"]}
    assert list(left_out) == ["oml", "eve", "cyd"]
    assert (left_out["cyd"], result.exit_code) == ("its process exited with status 3.", 1)
    assert ("unbuilt is missing" in html, desk.parent.name in html) == (True, False)
    bob = report["terms"]["entrants"][-1]
    assert (bob["source"], len(bob["sha256"])) == ("bob.engine.toml", 64)


@pytest.mark.slow
def test_an_engine_that_writes_a_file_in_its_command_can_be_resumed(desk):
    file = write_engine(desk, "ada")
    file.write_text(file.read_text().replace('"]', '", "heard.txt"]'))
    command = "arena", "ada", "greedy", "random", "--plugin", file, *TINY, "--save", "games"
    assert run_json(*command)["games"] == run_json(*command, "--resume")["games"] == 6
    assert words_heard(desk).count("result") == 4  # Its games, and none of the trial's.


@pytest.mark.slow
def test_the_trial_passes_over_a_position_with_no_move_for_the_bot(desk):
    file = write_engine(desk, "mute", "print('move', mine[0])")
    (desk / "set.txt").write_text("o\nox\noo/x\n")
    flags = "--plugin", file, "--positions", "set.txt", "--seconds", 0.05, "--jobs", 1
    (left_out,) = run_json("arena", "mute", "greedy", "random", *flags)["left_out"]
    assert left_out["reason"].startswith("in all 4 games of a trial, ")


@pytest.mark.slow
def test_a_late_move_counts_as_an_overrun_under_strict(desk):
    file = write_engine(desk, "slow", "time.sleep(0.07); say('move', mine[0])")
    flags = "--plugin", file, "--seconds", 0.0123456789, "--strict"
    report = run_json("arena", "slow", "random", *flags, *TINY)
    assert (report["overruns"]["slow"], report["standings"][1]["faults"]) == (2, 2)
    assert report["seconds_per_move"]["slow"] >= 0.06
    assert report["terms"]["command"].endswith("--seconds 0.0123456789")


def test_the_terms_hold_only_the_positions_played_and_the_exact_time(desk):
    (desk / "set.txt").write_text("ox\nxo\noo/x\n")
    (desk / "times.toml").write_text("[game]\nseconds_per_move = 1.23456789")
    flags = "--positions", "set.txt", "--games", 3, "--config", "times.toml", "--jobs", 1
    terms = run_json("arena", "greedy", "random", *flags)["terms"]
    assert terms["positions"] == ["○●", "●○"]
    assert terms["command"].endswith("--seconds 1.23456789")


def test_a_file_that_cannot_be_read_has_no_checksum(desk):
    for name in ("gone.py", "gone.engine.toml"):
        assert entrants.code_checksum(*plugins_at(desk / name)) is None


@pytest.mark.parametrize("flag", ["--positions", "--file"])
def test_a_report_does_not_overwrite_the_positions(flag, desk):
    (desk / "set.csv").write_text("ox\n")
    message = refusal("arena", "greedy", "random", flag, "set.csv", "--report", desk / "set.csv")
    assert ("the file to read" in message, (desk / "set.csv").read_text()) == (True, "ox\n")


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ("it opened '/srv/ann/class/bob/book.txt'.", "it opened '…/bob/book.txt'."),
        (r"C:\Users\ann\bob\bot.exe is gone", r"…\bob\bot.exe is gone"),
        ("in ○/●/○/● or o/x/o/x", "in ○/●/○/● or o/x/o/x"),
    ],
)
def test_the_page_shortens_a_path_from_anywhere(text, published):
    assert report.shorten_paths(text) == published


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


@pytest.mark.slow
@pytest.mark.usefixtures("short_exam")
def test_the_exam_tells_a_slow_crash_from_a_time_out_and_tries_a_dead_engine_once(desk):
    write_engine(desk / "a", "crash", "os._exit(3)", start="time.sleep(1); say('ready')")
    write_engine(desk / "b", "dead", start="os._exit(3)")
    write_engine(desk / "c", "good")
    write_engine(desk / "d", "mute", "print('move', mine[0])")
    result = run("exam", "--plugin", desk, "--seconds", 0.05, "--jobs", 2, "--json")
    assert [row["of"] for row in json.loads(result.stdout)][:3] == [4, 0, 4]
    (stopped,) = (line for line in result.stderr.splitlines() if "asked no more" in line)
    assert (stopped.startswith("Note: mute "), result.exit_code) == (True, 1)
    assert words_heard(desk / "b") == "hackenbush"
    heard = words_heard(desk / "c")
    assert (heard.count("quit"), "result" in heard) == (5, False)


@pytest.mark.slow
@pytest.mark.usefixtures("short_exam")
def test_the_exam_fails_for_a_broken_submission(desk):
    (desk / "bad.engine.toml").touch()
    alone = run("exam", "--plugin", desk)
    assert (alone.exit_code, "bad.engine.toml is left out" in alone.stderr) == (1, True)
    write_plugin(desk, "good")
    good, bad = run_json("exam", "--plugin", desk, "--jobs", 1, status=1)
    assert (good["of"], bad["of"], bad["name"].endswith("bad.engine.toml")) == (4, 0, True)


@pytest.mark.usefixtures("short_exam")
def test_an_interrupted_exam_says_so_beside_its_json(monkeypatch):
    def interrupt(self, pool):
        raise KeyboardInterrupt

    monkeypatch.setattr(exam.Exam, "_ask_all", interrupt)
    result = run("exam", "greedy", "--json", "--jobs", 1)
    assert (result.exit_code, json.loads(result.stdout)[0]["of"]) == (130, 0)
    assert "Interrupted" in result.stderr
