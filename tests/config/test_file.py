import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackenbush import HackenbushError
from hackenbush.config import ConfigError, GameSettings, Settings, UiSettings, load_settings, paths
from hackenbush.config.file import default_config, settings_from, to_toml
from hackenbush.config.settings import DEFAULT_KEYS
from hackenbush.messages import sanitize

CONFIGS = Path(__file__).parents[2] / "configs"
UNCOMMENTED = re.sub(r"(?m)^# (\w+ = )", r"\1", default_config())


def of(text):
    return settings_from(text.encode())


def test_the_default_file_has_every_key_and_equals_the_defaults():
    assert (CONFIGS / "default.toml").read_text(encoding="utf-8") == default_config()
    assert of(default_config()) == Settings() == of(UNCOMMENTED)
    assert not of(default_config()).sources
    assert default_config().isascii()
    document = tomllib.loads(UNCOMMENTED)
    assert list(document["game"]) == [field.name for field in fields(GameSettings)]
    assert list(document["ui"]) == [field.name for field in fields(UiSettings)]
    assert list(document["keys"]) == list(DEFAULT_KEYS)


def test_the_ready_set_ups():
    assert load_settings(CONFIGS / "perfect.toml").game.white == "exact"
    assert "human" not in vars(load_settings(CONFIGS / "watch.toml").game).values()


def test_the_flag_comes_before_the_variable_before_the_users_file(tmp_path, monkeypatch):
    files = [tmp_path / "flag.toml", tmp_path / "variable.toml", paths.config_file(None)]
    assert load_settings() == Settings()
    assert not paths.config_folder().exists()
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f'[game]\nwhite = "{file.stem}"')
    assert load_settings().game.white == "config"
    monkeypatch.setenv("HACKENBUSH_CONFIG", str(files[1]))
    assert load_settings().game.white == "variable"
    assert load_settings(files[0]).game.white == "flag"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_as_notepad_saves_it_and_in_any_case(encoding):
    text = '[Game]\r\nWHITE = "Exact"\r\nFirst = "White"\r\nposition = "○●"\r\n'
    game = settings_from(text.encode(encoding)).game
    assert game == GameSettings(position="○●", white="exact", first="white")


def test_presets():
    settings = of(
        "[game]\nseconds_per_move = 2\n[opponents.Club]\nslip = 0.2\n"
        '[opponents.casual]\nstrategy = "random"\n[opponents.slow]\nstrategy = "exact"\nseconds = 9'
    )
    club, casual, slow, other = map(settings.roster.preset, ("CLUB", "casual", "slow", "mine"))
    assert (club.strategy, club.options, club.seconds) == ("exact", {"slip": 0.2}, 2)
    assert (casual.strategy, casual.options) == ("random", {})
    assert (slow.seconds, other.strategy) == (9, "mine")


def test_a_chosen_key_leaves_the_binding_that_had_it():
    keys = of('[keys]\nundo = "h, Shift+Ctrl+Z"\nredo = ","\nhint = ""\nlog = "shift+a"').keys
    assert (keys["undo"], keys["left"]) == (("h", "ctrl+shift+z"), ("left",))
    assert (keys["redo"], keys["hint"], keys["log"]) == (("comma",), (), ("A",))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[game]\nwhite = greedy", "line 2"),
        ("[game]\nwhite = “club”", "line 2: “ is a curly quote"),
        ("[Keys]\nUndoo = 'z'", "line 2: keys.undoo: there is no such key. Did you mean undo?"),
        ("[opponents.X]\nSeconds = 0", "line 2: opponents.x.seconds: give a number of seconds"),
        ("[opponents.x]\nstrategy = 'Human'", "is not a strategy"),
        ("[gaem]", "gaem: there is no such key. Did you mean game?"),
        ("[game]\nwihte = 'x'", "game.wihte: there is no such key. Did you mean white?"),
        ("white = 'x'", "white: this key belongs under [game]"),
        ("game = 3", "game: expected a table, found 3"),
        ("[UI]\nTheme = 'drak'", 'line 2: ui.theme: "drak" is not possible here. Did you mean'),
        ("[game]\nfirst = 'blak'", "Did you mean black?"),
        ("[game]\nwhite = 'a'\nWhite = 'b'", "set twice"),
        ("[game]\nposition = 'oxq'", "game.position: line 1, column 3"),
        ("[game]\nposition = 'clasic'", "Did you mean classic?"),
        ("[game]\nseconds_per_move = nan", "seconds above 0"),
        ("[game]\nseconds_per_move = true", "found true"),
        ("[ui]\nascii = 'yes'", 'ui.ascii: expected true or false, found "yes"'),
        ("[keys]\nundo = 'Ctrl+C'", "reserved"),
        ("[keys]\nundo = 'zz'", '"zz" is not a key'),
        ("[keys]\nundo = 'z'\nredo = 'z'", "also the key for undo"),
        ('[opponents." Human"]', "reserved"),
        ("[opponents.x]\n" + "a." * 30 + "a = 1", "nested too deeply"),
        ("[opponents]\nclub = 1", "opponents.club: expected a table"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, words):
    file = tmp_path / "mine.toml"
    file.write_text(text, encoding="utf-8")
    with pytest.raises(ConfigError, match=r"mine\.toml") as caught:
        load_settings(file)
    assert words in str(caught.value)
    assert file.read_text(encoding="utf-8") == text


def test_what_is_shown_reads_back_the_same():
    text = '[keys]\nundo = ","\n[opponents."a b"]\nx = [1, {y = "\\u007f\\"\\\\"}]\nseconds = 1'
    assert of(to_toml(of(text))) == of(text)


_LINES = st.sampled_from(UNCOMMENTED.splitlines())
_VALUES = st.sampled_from(["1", "-inf", "[]", "{}", '""', '"\\u001b"', "2026-01-01", "9" * 5000])
_SLIPS = st.builds(lambda line, value: f"{line.partition('=')[0]}= {value}", _LINES, _VALUES)
_TABLES = st.sampled_from(["[game]", "[ui]", "[keys]", "[opponents.club]", "[[game]]"])


@given(st.binary() | st.lists(_TABLES | _LINES | _SLIPS, max_size=4).map("\n".join).map(str.encode))
def test_any_bytes_give_settings_or_our_error(data):
    try:
        settings = settings_from(data)
    except HackenbushError as error:
        assert sanitize(str(error)) == str(error)  # noqa: PT017
    else:
        assert settings.game.seconds_per_move > 0
