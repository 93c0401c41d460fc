import csv
import re
from collections import Counter
from pathlib import Path

import pytest

from hackenbush import Player
from hackenbush.arena.standings import BotResult, PairingResult, Standings
from hackenbush.arena.terms import Rules, Terms
from hackenbush.play.saved_game import load_game
from hackenbush.plugins.names import bundled_bot
from tests.support.arena import by_name, column, job_in_this_process  # noqa: F401
from tests.support.command import run, run_json

pytestmark = pytest.mark.usefixtures("desk", "job_in_this_process")


def test_the_pairs_agree_with_the_saved_games(desk):
    flags = "--stones", 12, "--games", 12, "--save", "games", "--report", "table.csv", "--jobs", 1
    report = run_json("arena", "greedy", "random", "club", *flags)
    wins = Counter()
    for file in (desk / "games").iterdir():
        saved = load_game(file.read_bytes())
        winner = getattr(saved, saved.game.winner.value)
        for name in (saved.white, saved.black):
            wins[name, frozenset((saved.white, saved.black)), saved.game.start] += name == winner
    recount = Counter((name, count) for (name, *_), count in wins.items())
    rows = csv.DictReader((desk / "table.csv").read_text(encoding="utf-8").splitlines())
    for row, (name, pairs) in zip(rows, column(report, "pairs").items(), strict=True):
        assert pairs == {
            "won": recount[name, 2],
            "split": recount[name, 1],
            "lost": recount[name, 0],
        }
        assert pairs == {key: int(row[f"pairs_{key}"]) for key in pairs}


def test_an_unfinished_pair_is_no_pair_but_its_game_counts():
    terms = Terms((bundled_bot("greedy", 1),) * 2, 2, Path(), Rules(), rounds=3)
    standings = Standings(terms)
    white_wins = {Player.WHITE: BotResult(won=True), Player.BLACK: BotResult(won=False)}
    for number in (4, 1, 2, 0):
        standings.add(PairingResult(terms.pairing(number), white_wins, []))
    first = standings.by_bot[0]
    assert (first.wins, first.losses, first.pairs) == (3, 1, (0, 1, 0))


def test_a_strategy_without_chance_splits_every_pair_with_itself():
    report = run_json("arena", "greedy", "greedy", "--stones", 9, "--games", 60, "--jobs", 1)
    for standing in report["standings"]:
        assert standing["pairs"] == {"won": 0, "split": 30, "lost": 0}
        assert (standing["interval"], standing["rating_interval"]) == ([0.4432, 0.5568], [-20, 20])


def first_range(*words):
    """What the terminal shows, and the ends of the best entrant's range there."""
    printed = run("arena", "club", "greedy", *words, "--jobs", 1).stdout
    return printed, [float(end) for end in re.search(r"([\d.]+)-([\d.]+)%", printed).groups()]


@pytest.mark.parametrize("listed", [1, 20])
def test_given_positions_count_once_however_often_they_are_listed_or_played(listed, desk):
    (desk / "set.txt").write_text("o/xo/xo\nx/ox/ox\n" * listed)
    printed, (low, high) = first_range("--positions", "set.txt", "--games", 160)
    assert "each of the 2 positions once" in printed
    assert low < 50 < 80 < high


def test_on_one_position_many_games_say_much_about_that_position_alone():
    printed, (low, high) = first_range("--position", "o/xo/xo", "--games", 160)
    assert "for this position alone" in printed
    assert high - low < 20
