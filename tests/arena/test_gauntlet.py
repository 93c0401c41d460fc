import pytest

from hackenbush.arena import contest
from tests.support.arena import by_name, column, job_in_this_process, repeatable  # noqa: F401
from tests.support.command import refusal, run, run_json, words_of
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")

CONTEST = "arena", "club", "greedy", "exact", "random", "--stones", 9, "--games", 20, "--jobs", 1


def test_the_first_entrant_plays_the_games_that_it_would_in_a_round_robin_and_no_others_do():
    report = run_json(*CONTEST, "--gauntlet")
    against = column(report, "against")
    assert (report["games"], report["terms"]["gauntlet"]) == (60, True)
    assert against.pop("club") == by_name(run_json(*CONTEST))["club"]["against"]
    assert [list(wins) for wins in against.values()] == [["club"]] * 3
    assert "--gauntlet" in words_of(report["terms"]["command"])


def test_whoever_beats_the_first_entrant_ranks_above_it():
    standings = by_name(run_json(*CONTEST, "--gauntlet"))
    assert 0.5 < standings["exact"]["score"] < standings["club"]["score"]
    assert (standings["exact"]["rank"], standings["club"]["rank"]) == (1, 2)


def test_the_terminal_and_the_page_name_it(desk):
    result = run(*CONTEST, "--gauntlet", "--report", "page.html")
    page = (desk / "page.html").read_text(encoding="utf-8")
    assert result.stdout.startswith("60 games of club's gauntlet")
    assert page.count('<td class="unplayed">') == 16 - 6
    assert "they do not meet each other" in page


def test_it_is_resumed_only_as_a_gauntlet(desk):
    words = *CONTEST, "--save", "games"
    whole = run_json(*words, "--gauntlet")
    for file in sorted((desk / "games").iterdir())[3:]:
        file.unlink()
    assert "--gauntlet was on, and is now off" in refusal(*words, "--resume")
    assert repeatable(run_json(*words, "--gauntlet", "--resume")) == repeatable(whole)


def test_one_name_meets_every_submission(desk):
    write_plugin(desk / "class", "ann")
    write_plugin(desk / "class", "bob")
    words = "--plugin", "class", "--gauntlet", "--position", "o/x", "--games", 2, "--jobs", 1
    assert column(run_json("arena", "greedy", *words), "wins") == {"greedy": 2, "ann": 1, "bob": 1}
    assert "--gauntlet needs the name" in refusal("arena", *words)


def test_the_trial_never_hands_the_gauntlet_to_another_entrant(desk, monkeypatch):
    monkeypatch.setattr(contest, "_play_trial", lambda bot: "it hangs." if bot < 2 else None)
    for name in ("ann", "bob", "cy", "di"):
        write_plugin(desk / "class", name)
    words = "--plugin", "class", "--gauntlet", "--position", "o/x", "--games", 2, "--jobs", 1
    report = run_json("arena", "ann", *words)
    assert column(report, "wins") == {"ann": 2, "cy": 1, "di": 1}
