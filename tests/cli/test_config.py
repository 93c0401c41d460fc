import pytest

from hackenbush.config import paths, preferences
from hackenbush.config.file import default_config
from tests.support.command import refusal, run


def test_path_creates_nothing():
    assert run("config", "path").stdout == f"{paths.config_file(None)}\n"
    assert not paths.config_folder().exists()


def test_init_writes_the_defaults_once():
    file = paths.config_file(None)
    assert run("config", "init").exit_code == 0
    assert file.read_text(encoding="utf-8") == default_config()
    file.write_text("mine")
    assert "exists already" in refusal("config", "init")
    assert file.read_text() == "mine"


def test_show_says_what_the_app_will_do_and_why(tmp_path):
    preferences.remember(side="white", opponent="club", colors="textbook", theme="light")
    file = tmp_path / "mine.toml"
    file.write_text(
        '[game]\nseconds_per_move = 9\n[ui]\ncolors = "stones"\n[keys]\nundo = "h"\n'
        "[opponents.club]\nslip = 0.2"
    )
    shown = run("--config", file, "config", "show", "--seconds", "2").stdout
    assert {" ".join(line.split()) for line in shown.splitlines()} >= {
        'position = "classic" # default, with its colours swapped so that you can win as White',
        'black = "club" # remembered',
        "seconds_per_move = 2.0 # --seconds",
        'theme = "light" # remembered',
        'colors = "stones" # config',
        'language = "auto" # default; the locale gives en',
        'left = "left" # default, less what the config gives to another action',
        'undo = "h" # config',
        "slip = 0.4 # default",
        "slip = 0.2 # config",
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[opponents.greedy]\npair_rul = true", ("opponents.greedy", "Did you mean pair_rule?")),
        ("[opponents.club]\nslip = 2", ("opponents.club", "from 0 to 1")),
        ('[game]\nwhite = "gredy"', ("game.white", "Did you mean greedy?")),
    ],
)
def test_show_checks_the_opponents(tmp_path, text, words):
    file = tmp_path / "mine.toml"
    file.write_text(text)
    message = refusal("config", "show", "--config", file)
    assert all(word in message for word in ("mine.toml", *words))


def test_a_named_file_must_exist(tmp_path):
    assert "Cannot read" in refusal("config", "show", "--config", tmp_path / "none.toml")
