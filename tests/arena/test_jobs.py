import json
import subprocess

import pytest

from hackenbush.arena import jobs
from hackenbush.messages import HackenbushError
from tests.support.arena import by_name
from tests.support.command import (
    COMMAND,
    not_on_windows,
    refusal,
    run,
    run_json,
)
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk")


def test_the_result_is_the_same_whatever_the_jobs(desk):
    choose = "import random; return random.choice(list(set(turn.moves)))"
    command = "arena", "greedy", "loose", "--plugin", write_plugin(desk, "loose", choose)
    one = run_json(*command, "--games", 19, "--seed", 4, "--jobs", 1)
    two = run_json(*command, "--games", 19, "--seed", 4, "--jobs", 2)
    assert one["games"] == 20
    assert one["standings"] == two["standings"]
    smallest = by_name(one)["greedy"]["smallest_throw"]
    assert (smallest["position"], smallest["player"], smallest["move"]) == ("○/●○", "white", "a1")


@pytest.mark.parametrize(
    ("cores", "flags", "expected"),
    [(4, "", 4), (4, "--strict", 3), (1, "--strict", 1), (4, "--strict --jobs 2", 2)],
)
def test_a_strict_contest_leaves_a_core_free(cores, flags, expected, monkeypatch):
    def report_size(pool):
        raise HackenbushError("{jobs} jobs", jobs=pool.size)

    monkeypatch.setattr(jobs, "usable_cores", lambda: cores)
    monkeypatch.setattr(jobs.JobPool, "load_bots", report_size)
    assert f"{expected} jobs" in refusal("arena", "greedy", "random", *flags.split())


def killer_of_jobs(desk, times):
    """A plugin that kills the job that runs it, from its 10th move on and so many times."""
    choose = f"""\
        with open("moves", "a") as moves:
            moves.write(".")
        if 10 <= os.path.getsize("moves") < 10 + {times}:
            os.kill(os.getppid(), 9)
            time.sleep(60)
        return turn.moves[-1]
    """
    file = write_plugin(desk, "killer", choose)
    return "arena", "killer", "random", "--plugin", file, "--games", 16, "--stones", 8, "--jobs", 1


def test_a_killed_job_is_replaced_and_changes_no_result(desk):
    result = run(*killer_of_jobs(desk, times=2), "--json")
    assert (result.exit_code, "a job died" in result.stderr) == (0, True)
    undisturbed = run_json(*killer_of_jobs(desk, times=0))
    assert json.loads(result.stdout)["standings"] == undisturbed["standings"]


def test_a_job_that_always_dies_ends_in_a_report_of_what_was_played(desk):
    result = run(*killer_of_jobs(desk, times=1000), "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["interrupted"]) == (2, True)
    assert 0 < report["games"] == sum(s["wins"] for s in report["standings"]) < 16
    assert "a job died 3 times in a row" in result.stderr


@not_on_windows("it needs ulimit")
def test_no_bot_forfeits_for_our_lack_of_open_files(desk):
    # Four workers at once would not fit in 28 files.
    file = write_plugin(desk, "mine")
    words = "arena", *["mine"] * 4, "--plugin", file, "--games", "2", "--position", "o/x", "--json"
    limited = ["sh", "-c", 'ulimit -n 28 && exec "$@"', "sh", *COMMAND, *words, "--jobs", "1"]
    report = json.loads(subprocess.run(limited, capture_output=True, check=True).stdout)
    assert [standing["faults"] for standing in report["standings"]] == [0] * 4
