import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from hackenbush import Player
from hackenbush.arena.archive import Archive
from hackenbush.arena.checksums import describe_entrant
from hackenbush.arena.standings import BotResult, PairingResult
from hackenbush.arena.terms import Rules, Terms
from hackenbush.config import Settings
from hackenbush.play.saved_game import load_game
from hackenbush.plugins.names import bundled_bot
from hackenbush.plugins.runner import data_folder
from tests.support.arena import (
    QUICK,
    TINY,
    job_in_this_process,  # noqa: F401
    repeatable,
    words_heard,
)
from tests.support.command import (
    COMMAND,
    not_on_windows,
    refusal,
    run,
    run_json,
    spawn,
)
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin
from tests.support.workers import wait_for

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")


# The sample's games hold the checksum of these very bytes.
FIRST = b'''\
from pathlib import Path

from hackenbush import Strategy, hookimpl


class First(Strategy):
    """Takes the stone that a file beside it picks."""

    name = "first"

    def choose(self, turn):
        return turn.moves[int(Path(__file__).with_name("pick.txt").read_text())]


@hookimpl
def hackenbush_strategies():
    return [First]
'''


def test_contests_saved_by_version_0_1_are_resumed_and_replayed(desk):
    shutil.copytree(Path(__file__).with_name("saved-by-0.1"), desk / "games")
    (desk / "first.py").write_bytes(FIRST)
    (desk / "pick.txt").write_text("0")
    before = {file: file.read_bytes() for file in (desk / "games").iterdir()}
    assert all(load_game(data).game.winner for data in before.values())

    def figures(report):
        return [(s["name"], s["wins"], s["moves"], s["thrown"]) for s in report["standings"]]

    resume = "--save", "games", "--resume"
    terms = "--plugin", "first.py", "--kind", "trees", "--stones", 6, "--games", 4, "--seed", 2
    result = run("arena", "first", "casual", *terms, *resume, "--jobs", 1, "--json")
    assert figures(json.loads(result.stdout)) == [("casual", 3, 9, 1), ("first", 1, 8, 2)]
    assert "3 of 4 games have been played" in result.stderr
    assert "began under version 0.1.0" in result.stderr
    assert "do not record the data files of first" in result.stderr

    report = run_json("arena", "greedy", "random", *QUICK, "--games", 2, "--no-solver", *resume)
    assert figures(report) == [("greedy", 1, 3, 1), ("random", 1, 3, 1)]
    assert before == {file: file.read_bytes() for file in before}
    assert numbers_in(desk / "games") == [1, 2, 3, 4, 5, 6]


def numbers_in(folder):
    return sorted(int(file.name.partition("-")[0]) for file in folder.iterdir())


def test_contests_that_start_together_in_one_folder_keep_all_their_games(desk):
    bots = bundled_bot("greedy", 1), bundled_bot("random", 1)
    sizes = 5, 5, 5, 2, 3, 8
    all_ready = Barrier(len(sizes))
    results = {Player.WHITE: BotResult(won=True), Player.BLACK: BotResult(won=False)}

    def hold_contest(rounds):
        terms = Terms(bots, 2, desk, Rules(), rounds)
        archive = Archive(desk / "games", [describe_entrant(terms, b, None) for b in (0, 1)], {})
        all_ready.wait()
        archive.begin(terms)
        all_ready.wait()
        for number in range(terms.games):
            archive.save(PairingResult(terms.pairing(number), results, [], "{}"))
        archive.close()

    with ThreadPoolExecutor(len(sizes)) as threads:
        list(threads.map(hold_contest, sizes))
    records = [json.loads(file.read_bytes())["arena"] for file in (desk / "games").iterdir()]
    games = {(record["contest"]["token"], record["game"]) for record in records}
    assert len(games) == len(set(numbers_in(desk / "games"))) == 2 * sum(sizes)


@not_on_windows("it needs ulimit")
def test_a_full_disk_leaves_no_part_of_a_game(desk, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # The limit would cut .pyc files short.
    words = "arena", "greedy", "random", "--games", "2", "--jobs", "1", "--save", "games"
    limited = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", *COMMAND, *words]
    result = subprocess.run(limited, capture_output=True, text=True, check=False)
    assert "Games cannot be saved in games" in result.stderr
    assert list((desk / "games").iterdir()) == []


def test_saving_again_overwrites_nothing(desk):
    for _ in range(2):
        run_json(
            "arena",
            "greedy",
            "greedy",
            "--position",
            "ox/x",
            "--games",
            1,
            "--jobs",
            1,
            "--save",
            "games",
        )
    assert len(list((desk / "games").iterdir())) == 4


def test_resuming_plays_only_what_is_missing_and_gives_the_same_result(desk):
    command = "arena", "greedy", "random", "climber", "--games", 8, *QUICK, "--save", "games"
    unbroken = run_json(*command)
    files = sorted((desk / "games").iterdir())
    for file in files[1::3]:
        file.unlink()
    files[0].write_text("")
    kept = {file: file.stat().st_mtime_ns for file in files[2::3]}

    result = run(*command, "--resume", "--json")
    assert repeatable(json.loads(result.stdout)) == repeatable(unbroken)
    assert f"{files[0].name} is damaged" in result.stderr
    assert "15 of 24 games" in result.stderr
    assert sorted((desk / "games").iterdir()) == files
    assert kept == {file: file.stat().st_mtime_ns for file in kept}


def test_resuming_an_earlier_contest_overwrites_no_later_game(desk):
    command = "arena", "greedy", "random", "--games", 6, *QUICK, "--save", "games"
    unbroken = run_json(*command)
    for file in sorted((desk / "games").iterdir())[2:]:
        file.unlink()
    run_json(*command, "--seed", 1)
    before = {file: file.read_bytes() for file in (desk / "games").iterdir()}
    assert repeatable(run_json(*command, "--resume")) == repeatable(unbroken)
    assert before == {file: file.read_bytes() for file in before}
    assert len(list((desk / "games").iterdir())) == 12


def test_a_resumed_contest_takes_no_number_of_another(desk):
    command = "arena", "greedy", "random", "--games", 4, *QUICK, "--save", "games"
    run_json(*command)
    for file in sorted((desk / "games").iterdir())[1:]:
        file.unlink()
    run_json("arena", "climber", "random", *command[3:])
    run_json(*command, "--resume")
    assert numbers_in(desk / "games") == [1, 2, 3, 4, 5, 6, 7, 8]


def test_a_game_that_was_tampered_with_does_not_count(desk):
    command = "arena", "greedy", "random", *TINY, "--save", "games"
    run_json(*command)
    one = min((desk / "games").iterdir())
    one.write_text(one.read_text("utf-8").replace('"game": 0', '"game": 1'), "utf-8")
    assert f"{one.name} is damaged" in run(*command, "--resume").stderr

    for file in (desk / "games").iterdir():
        file.write_text("")
    assert f"{one.name} is damaged, and no other" in refusal(*command, "--resume")


def test_other_terms_are_refused_by_name(desk):
    file = write_plugin(desk, "mine")
    flags = "--plugin", file, "--games", 2, *QUICK, "--save", "games"
    run_json("arena", "mine", "random", *flags)
    write_plugin(desk, "mine", "return turn.moves[-1]")
    message = refusal("arena", "mine", "greedy", *flags, "--resume", "--seed", 7, "--strict")
    assert [line.strip() for line in message.splitlines()[1:-1]] == [
        "--seed was 0, and is now 7",
        "--strict was off, and is now on",
        "the code or the options of mine have changed",
        "random no longer enters",
        "greedy did not enter",
    ]
    assert len(list((desk / "games").iterdir())) == 2


def test_a_learner_is_resumed_until_the_weights_that_it_only_reads_change(desk):
    choose = """\
        with open(self.data_dir / "diary", "a") as diary:
            diary.write(open(f"weights-{self.name}.txt").read())
        return turn.moves[0]
    """
    file = write_plugin(desk, "mine", choose)
    diary = data_folder(Settings().roster.paths.data, "mine") / "diary"
    diary.parent.mkdir(parents=True)
    diary.write_text("before")
    (desk / "weights-mine.txt").write_text("1")
    command = "arena", "mine", "random", "--plugin", file, *TINY, "--save", "games"
    run_json(*command)
    max((desk / "games").iterdir()).unlink()
    assert run_json(*command, "--resume")["games"] == 2
    (desk / "weights-mine.txt").write_text("2")
    changes = refusal(*command, "--resume").splitlines()[1:-1]
    assert changes == ["    the file weights-mine.txt of mine has changed"]


def test_the_contests_own_report_is_no_entrants_data(desk):
    file = write_plugin(desk, "mine", top="BOOKS = '*.csv'")
    command = "arena", "mine", "random", "--plugin", file, *TINY, "--save", "games"
    (desk / "table.csv").write_text("an older table")
    run_json(*command, "--report", "table.csv")
    assert run_json(*command, "--report", "table.csv", "--resume")["games"] == 2


@pytest.mark.slow
def test_an_engine_has_changed_if_its_program_has(desk):
    file = write_engine(desk, "mine")
    command = "arena", "mine", "random", "--plugin", file, "--games", 2, *QUICK, "--save", "games"
    run_json(*command, "--no-learning")
    assert "result" not in (desk / "heard.txt").read_text()
    write_engine(desk, "mine", "say('move', mine[-1])")
    assert "mine have changed" in refusal(*command, "--no-learning", "--resume")


@pytest.mark.slow
def test_an_engine_that_writes_a_file_in_its_command_can_be_resumed(desk):
    file = write_engine(desk, "ada")
    file.write_text(file.read_text().replace('"]', '", "heard.txt"]'))
    command = "arena", "ada", "greedy", "random", "--plugin", file, *TINY, "--save", "games"
    assert run_json(*command)["games"] == run_json(*command, "--resume")["games"] == 6
    assert words_heard(desk).count("result") == 4  # Its games, and none of the trial's.


@pytest.mark.slow
def test_a_contest_survives_being_killed(desk):
    command = "arena", "greedy", "random", "climber", "--games", 400, "--stones", 10
    with spawn(*command, "--save", "games") as arena:
        try:
            wait_for(lambda: len(list(desk.glob("games/*.json"))) > 1)
        finally:
            arena.kill()
    assert len(list(desk.glob("games/*.json"))) < 1200
    resumed = run_json(*command, "--save", "games", "--resume", "--jobs", 1)
    assert repeatable(resumed) == repeatable(run_json(*command))
    assert len(list(desk.glob("games/*.json"))) == 1200


@pytest.mark.slow
def test_two_commands_at_once_leave_all_their_games(desk):
    command = "arena", "greedy", "random", "--games", 200, "--jobs", 1, "--save", "games"
    with spawn(*command) as one, spawn(*command) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert len(set(numbers_in(desk / "games"))) == 400
