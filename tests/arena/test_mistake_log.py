import json
import signal
import time
from collections import Counter
from pathlib import Path

import pytest

from hackenbush import OutOfTimeError, Player, parse, winning_moves
from hackenbush.arena.hard_puzzles import hard_puzzles
from hackenbush.arena.mistake_log import entry_at
from hackenbush.positions.notation import to_line
from hackenbush.rules import Game
from hackenbush.solver import TimedSolver
from tests.support.arena import QUICK, TINY, column, job_in_this_process  # noqa: F401
from tests.support.command import posix_only, refusal, run, run_json, spawn
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")

FILE = Path("thrown.jsonl")
LOG = "--mistakes", FILE


def contest(kind="rows"):
    games = "--kind", kind, "--stones", 12, "--games", 12, "--jobs", 1
    return "arena", "random", "greedy", *games


def proved_entries():
    """Read the file, and check each line with the solver."""
    entries = [json.loads(line) for line in FILE.read_text().splitlines()]
    for entry in entries:
        assert list(entry) == ["name", "position", "player", "move", "winning"]
        position = parse(entry["position"])
        player = Player(entry["player"])
        assert entry["winning"] == [stone.name for stone in winning_moves(position, player)] != []
        assert position.stone(entry["move"]) in position.moves(player)
        assert entry["move"] not in entry["winning"]
    return entries


@pytest.mark.parametrize("kind", ["rows", "trees", "neutral", "grids"])
def test_every_thrown_move_is_written_with_the_names_that_its_text_gives(kind):
    FILE.write_text("old\n")
    report = run_json(*contest(kind), *LOG)
    counts = Counter(entry["name"] for entry in proved_entries())
    assert counts == Counter(column(report, "thrown"))
    assert counts.total() > 2


def test_a_resumed_contest_lists_each_mistake_once(desk):
    command = "arena", "greedy", "greedy", "--games", 12, "--jobs", 1, "--save", "games"
    run_json(*command, "--mistakes", "games/all.jsonl")
    games = sorted((desk / "games").glob("*.json"))
    results = [json.loads(game.read_text())["arena"]["results"] for game in games[3:]]
    assert max(own["thrown"] for result in results for own in result.values()) > 1
    for game in games[:3]:
        game.unlink()
    whole = sorted((desk / "games" / "all.jsonl").read_text().splitlines())
    for _ in range(2):
        run_json(*command, "--resume", *LOG)
        assert sorted(FILE.read_text().splitlines()) == whole


def test_the_file_is_not_taken_for_an_entrants_data(desk):
    write_plugin(desk, "mine", top="ENDING = '.jsonl'")
    command = "arena", "mine.py", "greedy", *QUICK, "--games", 4, "--save", "games", *LOG
    FILE.write_text("old\n")
    run_json(*command)
    FILE.write_text("edited\n")
    run_json(*command, "--resume")
    assert proved_entries()


def test_the_exam_writes_each_puzzle_that_was_missed():
    (result,) = run_json("exam", "greedy", "--count", 60, "--jobs", 1, *LOG)
    assert len(proved_entries()) == result["of"] - result["solved"] > 0


def test_the_hard_exam_writes_the_winning_moves_that_its_bank_has():
    run_json("exam", "random", "--hard", "--count", 8, "--jobs", 1, *LOG)
    solutions = {to_line(puzzle.position): puzzle.solutions for puzzle in hard_puzzles()}
    entries = [json.loads(line) for line in FILE.read_text().splitlines()]
    assert entries
    for entry in entries:
        winning = map(parse(entry["position"]).stone, entry["winning"])
        assert set(winning) == set(solutions[entry["position"]])


def test_a_run_without_a_mistake_leaves_an_empty_file():
    FILE.write_text("old\n")
    run_json("arena", "exact", "exact", *TINY, *LOG)
    assert FILE.read_text() == ""


def test_a_list_of_winning_moves_that_was_cut_short_says_so(monkeypatch):
    def run_out(*_arguments):
        raise OutOfTimeError

    game = Game(parse("o/xo/xo/ox"), Player.WHITE)
    game.play(game.position.stone("a1"))
    monkeypatch.setattr(TimedSolver, "winning_moves", run_out)
    entry = json.loads(entry_at(game, 0).to_line("mine"))
    assert entry["winning"] in (["b2"], ["c2"], ["d1"])
    assert entry["partial"] is True


@pytest.mark.parametrize("command", [("arena", "greedy", "random"), ("exam", "greedy")])
@pytest.mark.parametrize("file", ["nowhere/thrown.jsonl", ".", "-", "mine.py"])
def test_a_file_that_cannot_be_written_is_refused_before_any_game(command, file):
    assert file.replace("-", "--mistakes") in refusal(*command, "--mistakes", file)


def test_an_error_before_the_games_leaves_the_old_file(desk):
    run_json("arena", "greedy", "random", *TINY, "--save", "games")
    FILE.write_text("o/x\n")
    refusal("arena", "greedy", "exact:slp=1", *TINY, *LOG)
    refusal("exam", "exact:slp=1", "--jobs", 1, *LOG)
    refusal("arena", "greedy", "exact", *TINY, "--save", "games", "--resume", *LOG)
    refusal("arena", "greedy", "exact", "--positions", FILE, *LOG)
    assert FILE.read_text() == "o/x\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a disk that is always full")
def test_a_full_disk_is_an_error_after_the_result():
    FILE.symlink_to("/dev/full")
    result = run(*contest(), *LOG, "--json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (2, 12)
    assert "Cannot write thrown.jsonl" in result.stderr


@posix_only
def test_ctrl_c_keeps_the_mistakes_of_the_games_that_count():
    flags = "--games", 1_000_000, "--jobs", 1, "--json", *LOG
    with spawn("arena", "random", "greedy", *flags) as arena:
        while arena.poll() is None and not (FILE.exists() and FILE.stat().st_size):
            time.sleep(0.02)
        arena.send_signal(signal.SIGINT)
        report = json.loads(arena.communicate()[0])
    assert len(proved_entries()) == sum(column(report, "thrown").values()) > 0
