import os
from importlib.metadata import version
from pathlib import Path

import pytest

from hackenbush import Player, parse, winning_moves
from hackenbush.config import paths, preferences
from hackenbush.course.campaign import STAGES
from tests.support.command import refusal, run, run_json

FORMAT_1 = Path(__file__).parents[1] / "play" / "format-1.json"


@pytest.fixture
def opened(monkeypatch):
    """What the app would have been opened with."""

    def open_with(*arguments):
        calls = []
        monkeypatch.setattr(
            "hackenbush.cli.play.run_app", lambda *a, **how: calls.append((*a, how))
        )
        assert run(*arguments).exit_code == 0
        return calls[0]

    return open_with


def test_version():
    assert run("--version").stdout == f"hackenbush-tui {version('hackenbush-tui')}\n"


def test_without_a_terminal_it_points_to_solve():
    assert "hackenbush-tui solve" in refusal()


def test_bad_flags_are_refused_before_the_app_opens(tmp_path):
    (tmp_path / "bad.json").write_text("{")
    assert "column 2" in refusal("--position", "oq")
    assert "Did you mean greedy?" in refusal("--white", "gredy")
    assert "bad.json" in refusal("--load", tmp_path / "bad.json")
    assert "no game to resume" in refusal("--resume")
    assert "only one of" in refusal("--resume", "--position", "ox")


def test_flags_come_before_the_config(opened, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('[game]\nposition = "zero"\nwhite = "club"\nblack = "random"')
    flags = ["--black", "human", "--first", "white", "--seed", "3", "--ascii", "--lang", "zh"]
    settings, setup, how = opened("--config", file, *flags)
    assert (setup.title, setup.white, setup.black) == ("zero", "club", "human")
    assert (setup.game.first, how["seed"]) == (Player.WHITE, 3)
    assert (settings.ui.ascii, settings.ui.language) == (True, "zh")


def test_resume_reports_a_damaged_game_and_takes_the_one_before(opened):
    folder = paths.games_folder()
    folder.mkdir(parents=True)
    (folder / "old.json").write_bytes(FORMAT_1.read_bytes().replace(b'"club"', b'"gone"'))
    os.utime(folder / "old.json", (1, 1))
    (folder / "new.json").write_text("{")
    _, setup, how = opened("--resume")
    assert (setup.white, setup.game.ply) == ("gone", 2)
    assert "new.json" in str(*how["warnings"])
    assert (folder / "new.json").read_text() == "{"


def test_a_printed_puzzle_has_its_one_solution():
    puzzle = run_json("puzzle", "--level", "3", "--seed", "4")
    winning = winning_moves(parse(puzzle["position"]), Player(puzzle["player"]))
    assert [stone.name for stone in winning] == [puzzle["solution"]]
    assert run_json("puzzle", "--level", "3", "--seed", "4") == puzzle


def test_what_is_remembered_comes_after_the_flags(opened):
    preferences.remember(side="white", opponent="club", evaluation="hidden", theme="light")
    preferences.remember(colors="textbook")
    settings, setup, _ = opened()
    assert (setup.white, setup.black, setup.game.first) == ("human", "club", Player.WHITE)
    assert (settings.ui.evaluation, settings.ui.theme) == ("hidden", "light")
    assert winning_moves(setup.game.start, Player.WHITE)
    _, setup, _ = opened("--white", "exact")
    assert (setup.white, setup.black, setup.game.first) == ("exact", "human", Player.BLACK)

    assert opened("--colors", "stones")[0].ui.colors == "stones"
    assert run("config", "init").exit_code == 0
    assert opened()[0].ui == settings.ui


@pytest.mark.parametrize(
    ("text", "game", "ui"),
    [
        ("", ("human", "club", "white", "−classic"), ("light", "textbook", "hidden")),
        (
            '[ui]\ntheme = "dark"\ncolors = "stones"\nevaluation = "value"',
            ("human", "club", "white", "−classic"),
            ("dark", "stones", "value"),
        ),
        ('[game]\nwhite = "greedy"', ("greedy", "human", "black", "classic"), None),
        ('[game]\nblack = "human"', ("greedy", "human", "black", "classic"), None),
        ('[game]\nfirst = "black"', ("human", "club", "black", "−classic"), None),
        ('[game]\nposition = "classic"', ("human", "club", "white", "classic"), None),
    ],
)
def test_what_the_config_says_wins_even_if_it_is_the_default(opened, tmp_path, text, game, ui):
    preferences.remember(side="white", opponent="club")
    preferences.remember(theme="light", colors="textbook", evaluation="hidden")
    file = tmp_path / "mine.toml"
    file.write_text(text)
    settings, setup, _ = opened("--config", file)
    assert (setup.white, setup.black, setup.game.first.value, setup.title) == game
    if ui:
        assert (settings.ui.theme, settings.ui.colors, settings.ui.evaluation) == ui


@pytest.mark.parametrize(
    "text",
    ["{", "[]", '{"side": "white", "opponent": "gone", "theme": 3}', '{"side": [], "opponent": 1}'],
)
def test_a_damaged_or_outdated_memory_gives_the_defaults(opened, text):
    paths.data_folder().mkdir(parents=True)
    (paths.data_folder() / "preferences.json").write_text(text)
    settings, setup, _ = opened()
    assert (setup.white, setup.black, settings.ui.theme) == ("greedy", "human", "dark")


@pytest.mark.parametrize("flags", [["--rating", "1700", "--seed", "4"], ["--daily", "2027-03-01"]])
def test_a_rated_puzzle_repeats_and_has_its_one_solution(flags):
    puzzle = run_json("puzzle", *flags)
    winning = winning_moves(parse(puzzle["position"]), Player(puzzle["player"]))
    assert [stone.name for stone in winning] == [puzzle["solution"]]
    assert run_json("puzzle", *flags) == puzzle


def test_puzzle_flags_that_do_not_go_together():
    assert "only one of" in refusal("puzzle", "--level", "2", "--rating", "1500")
    assert "leave --seed out" in refusal("puzzle", "--daily", "--seed", "1")
    assert "2027-02-30 is no date" in refusal("puzzle", "--daily", "2027-02-30")


def test_the_campaigns_list_holds_the_stages_as_they_are_played():
    listed = run_json("campaign")
    assert [parse(stage["position"]).key for stage in listed] == [s.position.key for s in STAGES]
