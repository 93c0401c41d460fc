"""The arena as a contest: fair, resumable, and fit to publish."""

import csv
import json
import sys
from collections import Counter

import pytest

from hackenbush import Player, parse
from hackenbush.arena.mistakes import Mistake
from hackenbush.config import Settings
from hackenbush.play.saved_game import load_game
from hackenbush.plugins.runner import data_folder
from tests.support.browser import chromium
from tests.support.command import refusal, run, run_json, spawn, words_of
from tests.support.engines import write_engine
from tests.support.sample_plugins import plugin_source, write_plugin
from tests.support.workers import wait_for

pytestmark = pytest.mark.usefixtures("desk")

# A fair position, so small that the search for mistakes ends at once.
QUICK = "--position", "o/xo/xo", "--jobs", 1
SCRIPT = "<script>document.title = 'x'</script>"
FORMULA = '=hyperlink("a","b")'


def column(report, key):
    return {standing["name"]: standing[key] for standing in report["standings"]}


def repeatable(report):
    return {key: value for key, value in report.items() if key != "seconds_per_move"}


def test_a_seed_keeps_the_result_of_the_first_release():
    flags = "--games", 6, "--seed", 3, "--kind", "trees", "--stones", 9, "--jobs", 1
    standings = run_json("arena", "greedy", "random", "climber", *flags)["standings"]
    assert [(s["name"], s["wins"], s["moves"], s["thrown"]) for s in standings] == [
        ("climber", 11, 39, 1),
        ("greedy", 5, 30, 4),
        ("random", 2, 33, 7),
    ]


def test_each_given_position_is_played_from_both_sides_with_each_colour_first(desk):
    (desk / "set.txt").write_text("ox/x  # easy\n\no(x;o)/e\n", encoding="utf-16")
    report = run_json("arena", "greedy", "random", "--positions", "set.txt", "--save", "games")
    saved = [load_game(file.read_bytes()) for file in (desk / "games").iterdir()]
    played = Counter((s.game.start, s.game.first, s.white) for s in saved)
    assert (len(played), set(played.values())) == (8, {1})
    assert (report["kind"], report["terms"]["positions"]) == ("neutral", ["○●/●", "○(●;○)/◆"])


def test_an_overrun_is_counted_and_with_strict_it_loses(desk):
    file = write_plugin(desk, "slow", "time.sleep(0.07); return turn.moves[0]")
    (desk / "times.toml").write_text("[opponents.slow]\nseconds = 0.01")
    command = "arena", "slow", "random", "--plugin", file, "--config", "times.toml", "--games", 2
    lenient = run(*command, "--position", "o/x", "--jobs", 1).stdout
    assert "slow: over its time in 2 of 2 moves." in lenient
    assert "First faults" not in lenient
    strict = run_json(*command, "--position", "o/x", "--jobs", 1, "--strict")
    assert column(strict, "faults") == column(strict, "losses") == {"random": 0, "slow": 2}


def learner(desk):
    """A plugin that says how much is in its diary, and adds to it at every chance."""
    body = """\
        results = []

        def write(self, text):
            with open(self.data_dir / "diary", "a") as diary:
                diary.write(text)

        def game_over(self, won):
            self.results.append(won)
            self.write("result ")
    """
    choose = """\
        known = (self.data_dir / "diary").read_text() + str(self.results)
        self.write("move ")
        return Choice(turn.moves[0], known)
    """
    diary = data_folder(Settings().plugin_paths.data, "learner") / "diary"
    diary.parent.mkdir(parents=True)
    diary.write_text("before ")
    return write_plugin(desk, "learner", choose, body=body), diary


def what_the_learner_knew(folder):
    games = (load_game(file.read_bytes()).game for file in sorted(folder.iterdir()))
    return [move.comment for game in games for move in game.moves if move.by == "learner"]


def test_with_no_learning_every_game_starts_from_what_was_known_before(desk):
    file, diary = learner(desk)
    flags = "--plugin", file, "--position", "o/x", "--games", 2, "--jobs", 1, "--save", "games"
    run_json("arena", "learner", "random", *flags, "--no-learning")
    assert what_the_learner_knew(desk / "games") == ["before []"] * 2
    assert diary.read_text() == "before "


def test_a_learner_learns_from_its_games_but_not_from_the_trial(desk):
    file, _ = learner(desk)
    flags = "--plugin", file, "--position", "o/x", "--games", 2, "--jobs", 1, "--save", "games"
    run_json("arena", "learner", "random", "greedy", *flags)
    assert what_the_learner_knew(desk / "games")[:2] == ["before []", "before move result [True]"]


@pytest.mark.slow
def test_only_one_that_hangs_in_every_game_of_the_trial_is_left_out(desk):
    write_plugin(desk, "hangs", "time.sleep(60)")
    # It hangs in its first game, and then only raises.
    once = "if not os.path.exists('hung'): open('hung', 'w').close(); time.sleep(60)\nreturn 1 / 0"
    write_plugin(desk, "once", once)
    flags = "--plugin", desk, "--position", "o/x", "--games", 2, "--seconds", 0.05, "--jobs", 2
    report = run_json("arena", "hangs", "once", "random", *flags, "--save", "games")
    reason = "in all 4 games of a trial, it gave no move within its time limit of 0.05 s."
    assert report["left_out"] == [{"name": "hangs", "reason": reason}]
    assert report["standings"] == run_json("arena", "once", "random", *flags)["standings"]

    write_plugin(desk, "hangs")  # A contest that is resumed holds no second trial.
    resumed = run_json("arena", "hangs", "once", "random", *flags, "--save", "games", "--resume")
    assert (resumed["left_out"], resumed["games"]) == (report["left_out"], 2)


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_an_engine_has_changed_if_its_program_has(desk):
    file = write_engine(desk, "mine")
    command = "arena", "mine", "random", "--plugin", file, "--games", 2, *QUICK, "--save", "games"
    run_json(*command, "--no-learning")
    assert "result" not in (desk / "heard.txt").read_text()
    write_engine(desk, "mine", "say('move', mine[-1])")
    assert "mine have changed" in refusal(*command, "--no-learning", "--resume")


@pytest.mark.slow
def test_a_contest_survives_being_killed(desk):
    command = "arena", "greedy", "random", "climber", "--games", 400, "--stones", 10
    with spawn(*command, "--save", "games") as arena:
        try:
            wait_for(lambda: any(desk.glob("games/*.json")))
        finally:
            arena.kill()
    assert len(list(desk.glob("games/*.json"))) < 1200
    resumed = run_json(*command, "--save", "games", "--resume", "--jobs", 1)
    assert repeatable(resumed) == repeatable(run_json(*command))
    assert len(list((desk / "games").iterdir())) == 1200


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


def write_class(folder, *names):
    folder.mkdir()
    for number, name in enumerate(names):
        source = plugin_source(name, f"return Choice(turn.moves[0], {SCRIPT!r})")
        (folder / f"student{number}.py").write_text(source, encoding="utf-8")


def test_the_reports_agree_and_keep_names_as_text(desk):
    write_class(desk / "class", SCRIPT, FORMULA, "club")
    (desk / "own.toml").write_text("[opponents.club]\nslip = 0.2")
    reports = "--report", "out/page.html", "--report", "out/table.csv", "--config", "own.toml"
    report = run_json("arena", "exact", "--plugin", "class", "--games", 4, *QUICK, *reports)
    assert column(report, "rank") == {"exact": 1, SCRIPT: 2, FORMULA: 2}
    (left_out,) = report["left_out"]
    assert left_out["reason"] == "the name club is already taken by a preset."

    rows = list(csv.DictReader((desk / "out/table.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["name"] for row in rows] == ["exact", SCRIPT, f"'{FORMULA}"]
    for key in ("rank", "wins", "rating"):
        assert [int(row[key]) for row in rows] == list(column(report, key).values())

    page = (desk / "out/page.html").read_text(encoding="utf-8")
    assert page.count("it takes a1 and loses") == page.count("<svg") == 2
    assert [text for text in ("<script", " id=", str(desk)) if text in page] == []
    assert "<q><bdi>&lt;script&gt;" in page


@pytest.mark.slow
def test_the_command_in_the_terms_repeats_the_contest():
    report = run_json("arena", "random", "casual", "--games", 3, "--stones", 6, "--jobs", 1)
    _, *words = words_of(report["terms"]["command"])
    assert run_json(*words, "--jobs", 1)["terms"] == report["terms"]
    assert {"--kind", "--stones", "--games", "--seed", "--seconds"} <= set(words)


def test_a_printed_command_is_quoted_for_powershell(monkeypatch):
    position = parse("o/x(o;o)")
    mistake = Mistake(position, Player.WHITE, position.stone("a1"), 0)
    monkeypatch.setattr(sys, "platform", "win32")
    command = mistake.command("$me", [])
    assert command.startswith('hackenbush-tui --position "○/●(○;○)" --first white')
    assert "--white '$me'" in command


@pytest.mark.external
def test_the_page_fetches_nothing_and_fits_a_phone_and_a_sheet_of_paper(desk):
    write_class(desk / "class", SCRIPT, "w" * 100, "张伟", "שלום\u202e")
    names = SCRIPT, "w" * 100, "张伟", "שלום\u202e", *["greedy"] * 22
    run_json("arena", *names, "--plugin", "class", "--games", 2, *QUICK, "--report", "page.html")
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((desk / "page.html").as_uri())
        assert (len(requests), page.title()) == (1, "Hackenbush contest")
        assert page.locator(".standings tbody tr").count() == 26
        for media, width in (("screen", 360), ("print", 680)):  # A4 has 680 between its margins.
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width
