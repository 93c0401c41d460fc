import errno
import os
import subprocess
import sys

import pytest

from hackenbush import Player, parse
from hackenbush.play import Match, MatchSetup, Person
from hackenbush.play.saved_game import dump_game
from hackenbush.play.storage import Autosave, delete_game, open_game, restore_game, saved_games
from hackenbush.rules import Game


def app(folder, path=None, text="oooo/xxxx", on_failure=pytest.fail):
    """Two people at a match that is saved, new or continued from `path`."""
    fresh = MatchSetup(Game(parse(text), Player.WHITE), "human", "human")
    setup = open_game(path) if path else fresh
    match = Match(setup.game, {player: Person() for player in Player})
    match.listeners.append(Autosave(match, setup, folder, None, on_failure))
    match.start()
    return match


def take(match, *names):
    for name in names:
        match.take(match.game.position.stone(name))
    return match


def games_in(folder):
    games = (open_game(path).game for _, path in saved_games(folder))
    return sorted(" ".join(move.stone.name for move in game.moves) for game in games)


def newest(folder):
    return saved_games(folder)[0][1]


def test_a_game_is_one_file_from_its_first_move_on(tmp_path):
    match = app(tmp_path)
    assert list(tmp_path.iterdir()) == []
    take(match, "a4", "b4").undo()
    assert (games_in(tmp_path), len(list(tmp_path.iterdir()))) == (["a4 b4"], 1)
    assert open_game(newest(tmp_path)).game.ply == 1
    take(app(tmp_path, newest(tmp_path)), "b3")
    assert games_in(tmp_path) == ["a4 b3"]


def test_two_apps_that_continue_one_game_lose_nothing(tmp_path):
    first = take(app(tmp_path), "a4")
    second, third = app(tmp_path, newest(tmp_path)), app(tmp_path, newest(tmp_path))
    take(first, "b4")
    take(second, "b3")
    take(third, "b2")
    assert games_in(tmp_path) == ["a4 b2", "a4 b3", "a4 b4"]


def test_playing_on_from_a_finished_game_keeps_it(tmp_path):
    match = take(app(tmp_path), "a1", "b4")
    match.go_to(0)
    take(match, "a4")
    assert games_in(tmp_path) == ["a1 b4", "a4"]


def test_only_the_last_turn_is_ever_overwritten(tmp_path):
    match = take(app(tmp_path, text="o/x/" * 9), "a1", "b1", "c1", "d1")
    match.go_to(2)
    take(match, "e1", "f1")
    assert games_in(tmp_path) == ["a1 b1 e1 f1"]
    match.go_to(1)
    take(match, "d1")
    assert games_in(tmp_path) == ["a1 b1 e1 f1", "a1 d1"]


def test_a_continued_game_keeps_its_note_and_seed(tmp_path):
    game = Game(parse("oo/xx"), Player.WHITE)
    (tmp_path / "old.json").write_text(
        dump_game(MatchSetup(game, "a", "b", "", 77, "Mind b1.")), "utf-8"
    )
    take(app(tmp_path, tmp_path / "old.json"), "a2")
    saved = open_game(newest(tmp_path))
    assert (saved.seed, saved.note, saved.game.ply) == (77, "Mind b1.", 1)


def test_a_friends_file_is_never_touched(tmp_path):
    take(app(tmp_path / "theirs"), "a4")
    take(app(tmp_path / "mine", newest(tmp_path / "theirs")), "b4")
    assert (games_in(tmp_path / "theirs"), games_in(tmp_path / "mine")) == (["a4"], ["a4 b4"])


def test_a_full_disk_keeps_the_last_save_and_the_game(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    failures = []
    match = take(app(tmp_path, on_failure=failures.append), "a4")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        take(match, "b4")
    assert (games_in(tmp_path), len(list(tmp_path.iterdir())), len(failures)) == (["a4"], 1, 1)
    take(match, "a3")
    assert games_in(tmp_path) == ["a4 b4 a3"]


@pytest.mark.parametrize("moves", [1, 7, 40])
def test_a_kill_loses_at_most_the_move_being_made(tmp_path, moves):
    program = f"""
import pathlib, runpy
match = runpy.run_path({__file__!r})["app"](pathlib.Path({str(tmp_path)!r}), text="o/x/" * 2000)
while True:
    match.take(match.game.position.moves(match.game.to_move)[0])
    print(match.game.ply, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        heard = [process.stdout.readline() for _ in range(moves)]
        process.kill()
        made = int([*heard, *process.stdout][-1])
    (game,) = games_in(tmp_path)
    assert len(game.split()) in (made, made + 1)


def test_bringing_back_a_game_that_was_played_on_keeps_both(tmp_path):
    match = take(app(tmp_path), "a4")
    delete_game(newest(tmp_path))
    assert games_in(tmp_path) == []
    take(match, "b4")
    restore_game(tmp_path)
    assert games_in(tmp_path) == ["a4", "a4 b4"]
    assert restore_game(tmp_path) is None


def test_only_the_last_megabyte_of_deleted_games_is_kept(tmp_path):
    for number in range(12):
        (tmp_path / f"{number}.json").write_bytes(bytes(300_000))
        delete_game(tmp_path / f"{number}.json")
    restored = iter(lambda: restore_game(tmp_path), None)
    assert [path.stem for path in restored] == ["11", "10", "9", "8"]
