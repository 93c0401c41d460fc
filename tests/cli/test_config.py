import pytest

from hackenbush.config import paths
from hackenbush.config.showing import default_config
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


def test_show_has_the_flags_over_the_file(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('[game]\nwhite = "club"\nseconds_per_move = 9')
    shown = run("--config", file, "config", "show", "--seconds", "2").stdout
    assert 'white = "club"' in shown
    assert "seconds_per_move = 2.0" in shown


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
