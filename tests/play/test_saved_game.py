import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackenbush import Player, parse
from hackenbush.messages import sanitize
from hackenbush.play import MatchSetup
from hackenbush.play.saved_game import SavedGameError, dump_game, load_game
from hackenbush.rules import Game, places_of

FORMAT_1 = Path(__file__).with_name("format-1.json").read_text(encoding="utf-8")


def changed(**keys):
    return json.dumps(json.loads(FORMAT_1) | keys).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_format_1_opens_whole(encoding):
    saved = load_game(FORMAT_1.replace("\n", "\r\n").encode(encoding))
    game = saved.game
    assert (saved.white, saved.black, saved.seed) == ("club", "human", 7)
    assert (saved.title, saved.note[:13]) == ("a fork and an arch", "Kept for good")
    assert [(m.player.value, m.stone.name, m.by, m.comment) for m in game.moves] == [
        ("black", "b3", "human", ""),
        ("white", "a3", "club", "好棋"),
        ("black", "a2", "human", ""),
    ]
    assert (game.ply, game.position.key, places_of(game.start)) == (2, "ox/xo", {1: (0, 1.5)})


def test_it_is_written_as_it_was_read():
    with_escapes = json.dumps(json.loads(FORMAT_1), indent=1) + "\n"
    assert dump_game(load_game(FORMAT_1.encode())) == with_escapes


def test_a_live_game_keeps_its_resignation():
    keys = {"resigned": "black", "live": {"id": "5e76", "friend": "white"}}
    saved = load_game(changed(**keys))
    assert (saved.winner, saved.live.friend) == (Player.WHITE, Player.WHITE)
    assert json.loads(dump_game(saved)) == json.loads(changed(**keys))


def test_moves_are_renamed_with_a_start_that_is_not_fresh():
    whole = parse("x/oo")
    game = Game(whole.play(whole.stone("a1")), Player.WHITE)
    game.play(game.position.stone("b2"))
    assert (
        load_game(dump_game(MatchSetup(game, "a", "b")).encode()).game.moves[0].stone.name == "a2"
    )


def test_its_texts_stay_text():
    saved = load_game(changed(white="\x1b[2J", moves=[{"stone": "b3", "comment": "\x07"}]))
    assert (saved.white, saved.game.moves[0].comment) == (r"\x1b[2J", r"\x07")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (FORMAT_1.encode()[:90], "damaged"),
        (b"[" * 100_000, "damaged"),
        (changed(version=2, moves="of a new kind"), "format 2, from a newer release"),
        (changed(format="chess"), "not a saved game"),
        (changed(first="green"), "first"),
        (changed(position="oq"), "position is damaged"),
        (changed(moves=[{"stone": "b3"}, {"stone": "b1"}]), "move 2 is illegal"),
        (changed(position="empty"), "move 1 is illegal"),
        (changed(undone=4), "more moves undone"),
        (changed(resigned="green"), "resigned"),
        (changed(position="o", moves=[], undone=0, resigned="white"), "after the end"),
    ],
    ids=range(11),
)
def test_a_bad_file_says_why(data, words):
    with pytest.raises(SavedGameError, match=words):
        load_game(data)


@given(st.integers(0, len(FORMAT_1)), st.integers(0, 8), st.binary(max_size=8))
def test_any_damage_gives_a_game_or_our_error(at, cut, junk):
    whole = FORMAT_1.encode()
    try:
        game = load_game(whole[:at] + junk + whole[at + cut :]).game
    except SavedGameError as error:
        assert sanitize(str(error)) == str(error)  # noqa: PT017
    else:
        assert 0 <= game.ply <= len(game.moves)


def test_a_saved_game_is_ascii_so_that_no_editor_can_garble_it():
    text = dump_game(load_game(changed(title="好棋")))
    assert text.isascii()
    assert load_game(text.encode()).title == "好棋"
