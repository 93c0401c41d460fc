import pytest

from hackenbush.arena import terms
from hackenbush.play.saved_game import load_game
from hackenbush.rules import places_of
from tests.support.arena import job_in_this_process  # noqa: F401
from tests.support.command import refusal, run, run_json
from tests.support.sample_plugins import write_plugin

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")

WORDS = "--games", 2, "--jobs", 1


@pytest.mark.parametrize("kind", ["grids", "neutral-grids"])
def test_every_report_says_that_grids_are_not_proved_fair(kind, desk):
    words = "arena", "greedy", "random", "--kind", kind, "--stones", 10, *WORDS
    printed = run(*words, "--report", "page.html").stdout
    report = run_json(*words)
    for text in (printed, (desk / "page.html").read_text(encoding="utf-8"), report["played_on"]):
        assert "balanced by estimate, not proved fair" in text
        assert "fair positions" not in text
    assert (report["kind"], report["balanced_by_estimate"]) == (kind, True)


def test_a_grid_has_64_stones_is_made_once_for_a_pair_and_keeps_its_picture(desk, monkeypatch):
    made = []
    make = terms.fair_position
    monkeypatch.setattr(terms, "fair_position", lambda *how: made.append(how) or make(*how))
    words = "--kind", "grids", "--seed", 64, "--save", "games", *WORDS
    report = run_json("arena", "greedy", "random", *words)
    starts = [load_game(file.read_bytes()).game.start for file in (desk / "games").iterdir()]
    assert (report["stones"], len(made)) == (64, 1)
    assert [len(start.stones) for start in starts] == [64, 64]
    assert all(map(places_of, starts))


@pytest.mark.parametrize("stones", [7, 201])
def test_a_size_that_no_grid_has_is_refused(stones):
    message = refusal("arena", "greedy", "random", "--kind", "grids", "--stones", stones)
    assert f"--stones from 8 to 200, not {stones}" in message


def test_grids_count_as_graphs_and_neutral_grids_as_neutral(desk):
    plugin = write_plugin(desk, "picky", body="plays = {'graphs'}")
    words = "arena", "picky", "greedy", "--plugin", plugin, "--stones", 8, *WORDS
    assert run_json(*words, "--kind", "grids")["games"] == 2
    assert "these games need neutral" in refusal(*words, "--kind", "neutral-grids")
