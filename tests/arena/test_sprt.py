import json
from functools import partial
from math import log
from random import Random

import pytest

from hackenbush.arena.jobs import JobPool
from hackenbush.arena.scores import Tally
from hackenbush.arena.sprt import Evidence, Sprt
from tests.support import sample_plugins
from tests.support.arena import by_name, job_in_this_process, repeatable  # noqa: F401
from tests.support.command import refusal, run, run_json, words_of

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")

SMALL = "--stones", 9, "--jobs", 1
CLOSE = "arena", "club", "casual", "--sprt", "0,100", "--stones", 9
slow = partial(pytest.param, marks=pytest.mark.slow)


def score_of(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def test_with_no_pair_split_it_is_walds_test():
    tally = Tally()
    for pair in range(50):
        tally.add(pair, pair < 30)
        tally.add(pair, pair < 30)
    low, high = score_of(-10), score_of(40)
    walds = 30 * log(high / low) + 20 * log((1 - high) / (1 - low))
    assert Sprt(-10, 40).weigh(tally).llr == pytest.approx(walds)


def simulate(sprt, elo, upsets, tests):
    """Yield each test's verdict. The weaker side wins the share `upsets` of the pairs."""
    lead = 2 * score_of(elo) - 1
    upsets = min(upsets, (1 - abs(lead)) / 2)
    won, lost = upsets + max(0, lead), upsets + max(0, -lead)
    rng = Random(0)
    known = {}
    for _ in range(tests):
        tally = Tally()
        counts = [0, 0, 0]
        evidence = Evidence()
        while not evidence.is_decisive:
            (wins,) = rng.choices((0, 1, 2), cum_weights=(lost, 1 - won, 1))
            counts[wins] += 1
            tally.add(sum(counts), wins > 0)
            tally.add(sum(counts), wins > 1)
            evidence = known.get(tuple(counts)) or sprt.weigh(tally)
            known[tuple(counts)] = evidence
        yield evidence.verdict


@pytest.mark.parametrize("upsets", [0, 0.02, 0.15, 0.5])
@pytest.mark.parametrize(
    ("sprt", "tests"),
    [(Sprt(0, 150), 300), slow(Sprt(0, 50), 1000), slow(Sprt(-50, 0), 1000)],
    ids=str,
)
def test_each_wrong_verdict_comes_at_most_5_times_in_100(sprt, tests, upsets):
    chance = 2.5 * (0.05 * 0.95 / tests) ** 0.5
    for elo, wrong in zip(sprt, ("better", "not better"), strict=True):
        verdicts = list(simulate(sprt, elo, upsets, tests))
        assert verdicts.count(wrong) / tests < 0.05 + chance
        if upsets >= 0.15:  # A test that never erred would be playing too many games.
            assert verdicts.count(wrong) / tests > 0.01


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("club random --sprt 0,100", "better"),
        ("random club --sprt -100,0", "not better"),
        ("greedy greedy --sprt 0,100", "not better"),
        ("greedy greedy --sprt -100,0", "better"),
        ("greedy greedy --sprt=-2.5,2.5 --games 10", "undecided"),
    ],
)
def test_it_stops_at_a_verdict_or_at_its_cap(words, verdict):
    report = run_json("arena", *words.split(), *SMALL)
    sprt = report["sprt"]
    assert (sprt["verdict"], report["interrupted"]) == (verdict, False)
    assert (abs(sprt["llr"]) < sprt["bounds"][1]) == (verdict == "undecided")
    assert report["games"] == 2 * sum(report["standings"][0]["pairs"].values()) < 100
    _, *command = words_of(report["terms"]["command"])
    assert run_json(*command, "--jobs", 1)["sprt"] == sprt


def test_the_terminal_and_the_page_give_the_verdict(desk):
    result = run("arena", "club", "random", "--sprt", "0,100", *SMALL, "--report", "page.html")
    for text in (result.stdout, (desk / "page.html").read_text(encoding="utf-8")):
        assert "SPRT of club against random: better, LLR " in text
        assert "(-2.94, 2.94)" in text


def test_the_result_does_not_depend_on_the_jobs():
    assert repeatable(run_json(*CLOSE, "--jobs", 3)) == repeatable(run_json(*CLOSE, "--jobs", 1))


def test_nor_on_which_games_end_first(desk, monkeypatch):
    in_order = run_json(*CLOSE, "--games", 200, "--jobs", 1)
    assert in_order["sprt"]["verdict"] == "better"
    run_in_order = JobPool.run

    def losses_first(pool, *arguments):
        results = list(run_in_order(pool, *arguments))
        if len(results) == 200:
            results.sort(key=lambda done: [done[1].bots[p].won for p in sides_of_club(done[0])])
        return results

    def sides_of_club(pairing):
        return [player for player, bot in pairing.bots.items() if bot == 0]

    monkeypatch.setattr(JobPool, "run", losses_first)
    shuffled = run_json(*CLOSE, "--games", 200, "--jobs", 1, "--save", "games")
    assert repeatable(shuffled) == repeatable(in_order)
    assert len(list((desk / "games").iterdir())) == in_order["games"]


@pytest.mark.parametrize("missing", [slice(0), slice(5, None), slice(2, 3)])
def test_a_resumed_test_ends_as_an_unbroken_one(missing, desk):
    words = *CLOSE, "--jobs", 1, "--save", "games"
    whole = run_json(*words)
    files = sorted((desk / "games").iterdir())
    for file in files[missing]:
        file.unlink()
    assert repeatable(run_json(*words, "--resume")) == repeatable(whole)
    assert sorted((desk / "games").iterdir()) == files


def test_of_two_tests_in_a_folder_the_undecided_one_is_resumed(desk):
    words = *CLOSE, "--jobs", 1, "--save", "games"
    games = run_json(*words)["games"]
    run_json(*words)
    sorted((desk / "games").iterdir())[-1].unlink()
    result = run(*words, "--resume", "--json")
    assert f"{games - 1} of 100,000 games have been played" in result.stderr
    assert json.loads(result.stdout)["games"] == games


@pytest.mark.parametrize(("other", "now"), [(["--sprt", "0,50"], "0,50"), ([], "off")])
def test_a_test_is_not_resumed_with_other_leads(other, now):
    words = "arena", "greedy", "random", "--games", 2, *SMALL, "--save", "games"
    run_json(*words, "--sprt", "0,100")
    assert f"--sprt was 0,100, and is now {now}" in refusal(*words, *other, "--resume")


def test_playing_a_few_positions_over_and_over_decides_nothing(desk):
    (desk / "set.txt").write_text("o/xo/xo\nx/ox/ox\n")
    words = "--positions", "set.txt", "--games", 200, "--sprt", "0,100", "--jobs", 1
    report = run_json("arena", "exact", "greedy", *words)
    assert by_name(report)["exact"]["pairs"]["won"] >= 50
    assert report["sprt"]["verdict"] == "undecided"


@pytest.mark.parametrize("leads", ["5", "0,5,10", "a,b", "5,0", "5,5", "nan,5", "0,inf", ""])
def test_bad_leads_are_refused(leads):
    assert "'--sprt': give" in refusal("arena", "greedy", "random", "--sprt", leads)


@pytest.mark.parametrize("names", ["greedy", "greedy random exact"])
def test_it_takes_two_entrants(names):
    assert "--sprt takes just two" in refusal("arena", *names.split(), "--sprt", "0,5")


def test_an_entrant_that_does_not_load_gives_no_verdict(desk):
    broken = sample_plugins.AT_IMPORT[0]
    words = "--plugin", broken.write(desk), "--sprt", "0,100", *SMALL, "--json"
    result = run("arena", "greedy", broken.name, *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert broken.name in result.stderr
