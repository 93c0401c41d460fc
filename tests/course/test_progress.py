from datetime import date, timedelta

import pytest

from hackenbush import Player, parse
from hackenbush.course.campaign import STAGES
from hackenbush.course.progress import Progress
from hackenbush.course.puzzles import START_RATING
from hackenbush.play import Match, MatchEvent, MatchSetup, Person
from hackenbush.play.participants import Friend
from hackenbush.play.saved_game import dump_game
from hackenbush.play.storage import Autosave, open_game, saved_games
from hackenbush.rules import Game

TODAY = date(2027, 3, 10)


@pytest.fixture
def load(tmp_path):
    return lambda: Progress(tmp_path / "progress.jsonl", pytest.fail)


def test_every_kind_of_line_is_read_beside_the_old_and_the_damaged(load, tmp_path):
    (tmp_path / "progress.jsonl").write_text(
        """\
{"version": 1, "lesson": "half"}
{"version": 1, "level": 2, "seed": 17, "solved": true}
{"version": 1, "puzzle": "7", "rating": 1000, "solved": true}
{"version": 1, "puzzle": "7", "rating": 1000, "solved": false}
{"version": 1, "puzzle": "8", "rating": 99999999999, "solved": true}
{"version": 1, "daily": "2027-03-10", "event": "wrong"}
{"version": 1, "daily": "2027-03-10", "event": "solved"}
{"version": 1, "daily": "2027-13-40", "event": "solved"}
{"version": 1, "stage": "tip", "stars": 3}
{"version": 1, "stage": "tip", "stars": 1}
{"version": 1, "stage": "gone", "stars": 2}
{"version": 2, "stage": "topple", "stars": 3}
{"version": 1, "opponent": "club", "won": false}
[1]
{"version": 1, "oppo"""
    )
    progress = load()
    assert (progress.lessons, progress.score(2)) == ({"half": False}, (1, 1))
    assert (progress.rating, list(progress.rated)) == (START_RATING + 80, ["7"])
    assert progress.dailies == {TODAY: ["wrong", "solved"]}
    assert (progress.total_stars, progress.next_stage) == (3, 1)
    assert progress.games == {"club": {False: 1}}
    assert progress.passed_over == 5


def test_a_streak_lasts_until_a_whole_day_is_missed(load):
    progress = load()
    for ago in (1, 2, 4, 5, 6):
        progress.try_daily(TODAY - timedelta(ago), "solved")
    progress.try_daily(TODAY - timedelta(3), "wrong")
    assert [load().streak(TODAY + timedelta(ahead)) for ahead in (-1, 0, 1)] == [2, 2, 0]
    assert load().best_streak == 3


def test_the_campaign_ends(load):
    for stage in STAGES:
        load().win_stage(stage.id, 1)
    assert (load().next_stage, load().total_stars) == (None, len(STAGES))


def test_progress_of_format_1_opens_whole_and_what_is_unknown_stays(tmp_path):
    file = tmp_path / "progress.jsonl"
    before = (
        b'\n{"version": 1, "lesson": "zero"}'
        b'\n{"version": 1, "level": 2, "seed": 1, "solved": true}'
        b'\n{"version": 2, "lesson": "later"}\n\xff[]\n{"version": 1, "lev'
    )
    file.write_bytes(before)
    Progress(file, pytest.fail).try_puzzle(2, 2, solved=False)
    progress = Progress(file, pytest.fail)
    assert (progress.lessons, progress.score(2), progress.level) == ({"zero": False}, (1, 2), 2)
    assert (progress.next_seed(2), progress.next_seed(1)) == (3, 1)
    assert file.read_bytes().startswith(before)


def test_two_apps_keep_each_others_progress_and_only_the_first_try_counts(tmp_path):
    one, other = Progress(tmp_path / "log", pytest.fail), Progress(tmp_path / "log", pytest.fail)
    one.try_puzzle(1, 1, solved=False)
    other.finish_lesson("half")
    one.try_puzzle(1, 1, solved=True)
    both = Progress(tmp_path / "log", pytest.fail)
    assert (both.lessons, both.score(1)) == ({"half": False}, (0, 1))


def test_a_game_that_two_apps_finish_counts_once_and_lines_without_an_id_each_count(load, tmp_path):
    (tmp_path / "progress.jsonl").write_text(
        '{"version": 1, "opponent": "exact", "won": true}\n' * 2
    )
    one, other = load(), load()
    one.finish_game("a1", "exact", won=False)
    other.finish_game("a1", "exact", won=True)
    other.finish_game("b2", "exact", won=False)
    assert load().games == {"exact": {True: 2, False: 2}}


def test_the_text_to_hand_in_has_what_could_not_be_saved(tmp_path):
    failures = []
    (tmp_path / "full").write_text("in the way")
    progress = Progress(tmp_path / "full" / "progress.jsonl", failures.append)
    progress.finish_lesson("half")
    (tmp_path / "handed-in.jsonl").write_text(progress.text())
    assert len(failures) == 1
    assert Progress(tmp_path / "handed-in.jsonl", pytest.fail).lessons == {"half": False}


class Puppet(Friend):
    """An opponent whose moves the test makes."""

    name = "puppet"


class App:
    """A person as White against a puppet, with the game saved and recorded as the app does it."""

    def __init__(self, progress, folder, file=None):
        setup = open_game(file) if file else new_game()
        self.match = Match(setup.game, {Player.WHITE: Person(), Player.BLACK: Puppet()})
        autosave = Autosave(self.match, setup, folder, None, pytest.fail)

        def record(event):
            if event is MatchEvent.MOVED and self.match.winner:
                progress.finish_match(self.match, autosave.setup)

        self.match.listeners += [autosave, record]
        self.match.start()

    def play(self, moves, from_ply=None):
        if from_ply is not None:
            self.match.go_to(from_ply)
        for name in moves.split():
            game = self.match.game
            self.match.participants[game.to_move].take(game.position.stone(name))
        return self


def new_game():
    return MatchSetup(Game(parse("oooo/xxx"), Player.WHITE), "human", "puppet")


def unfinished_files(folder):
    return [file for _, file in saved_games(folder) if not open_game(file).winner]


def test_each_new_game_counts(load, tmp_path):
    for _ in range(2):
        App(load(), tmp_path).play("a1 b3")
    assert load().games == {"puppet": {False: 2}}


def test_a_game_that_is_undone_reloaded_and_finished_again_counts_once(load, tmp_path):
    App(load(), tmp_path).play("a1 b3").play("a4 b3", from_ply=0)
    App(load(), tmp_path, *unfinished_files(tmp_path)).play("a3 b1 a2")
    assert load().games == {"puppet": {False: 1}}


def test_two_branches_of_a_game_count_once(load, tmp_path):
    App(load(), tmp_path).play("a4 b3 a3 b2").play("a3 b1 a2", from_ply=0)
    App(load(), tmp_path, *unfinished_files(tmp_path)).play("a1 b1")
    assert load().games == {"puppet": {True: 1}}


def test_a_game_that_was_saved_without_an_id_counts_once_in_two_apps(load, tmp_path):
    file = tmp_path / "old.json"
    file.write_text(dump_game(new_game()), encoding="utf-8")
    one, other = App(load(), tmp_path, file), App(load(), tmp_path, file)
    one.play("a1 b3")
    other.play("a4 b1 a3")
    assert load().games == {"puppet": {False: 1}}


def test_a_game_that_was_saved_finished_and_without_an_id_has_been_counted(load, tmp_path):
    setup = new_game()
    setup.game.replay([("a1", "human", ""), ("b3", "puppet", "")])
    (tmp_path / "old.json").write_text(dump_game(setup), encoding="utf-8")
    App(load(), tmp_path, tmp_path / "old.json").play("a4 b3", from_ply=0)
    App(load(), tmp_path, *unfinished_files(tmp_path)).play("a3 b1 a2")
    assert load().is_empty
