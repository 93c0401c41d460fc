"""What a link holds, and what it opens."""

from datetime import date

import pytest

from hackenbush import Player, fair_position, parse, random_position
from hackenbush.config import GameSettings, Settings
from hackenbush.course.bookmarks import FriendBookmark, PuzzleBookmark
from hackenbush.messages import HackenbushError
from hackenbush.positions.lookup import look_up
from hackenbush.tui.links import bookmark_link, friend_link, position_link, read_link

POSITIONS = [
    parse("○(●;◆○)/●"),
    parse("empty"),
    look_up("house").position,
    -look_up("house").position,
    random_position("neutral", 12, 1),
    fair_position("grids", 36, seed=1),
]


@pytest.mark.parametrize("position", POSITIONS)
@pytest.mark.parametrize("after", ["", ".", "%E3%80%82", "&utm_source=chat"])
def test_a_position_comes_back_with_the_visitor_to_move(position, after):
    setup = read_link(position_link(position, Player.WHITE) + after, Settings()).setup()
    assert (setup.game.start, setup.game.first) == (position, Player.WHITE)
    assert (setup.white, setup.black) == ("human", "greedy")


def test_a_link_may_be_typed_by_hand():
    settings = Settings(GameSettings(white="human", black="exact", first="black"))
    setup = read_link("position=house%20-%20dog", settings).setup()
    assert (setup.title, setup.white, setup.black) == ("house - dog", "exact", "human")


@pytest.mark.parametrize(
    ("bookmark", "link"),
    [
        (PuzzleBookmark("rated", puzzle="17"), "puzzle=17"),
        (PuzzleBookmark("daily", day=date(2026, 1, 5), events=("hint",)), "daily=2026-01-05"),
        (PuzzleBookmark("practice", level=3, seed=8), "level=3&seed=8"),
    ],
)
def test_a_puzzles_link_names_the_puzzle_and_nothing_of_the_attempt(bookmark, link):
    assert bookmark_link(bookmark) == link
    opened = read_link(link, Settings())
    assert (bookmark_link(opened), opened.events) == (link, ())


def test_a_linked_puzzle_does_not_take_the_place_of_an_unfinished_one():
    practice = PuzzleBookmark("practice", level=3)
    assert read_link("level=3&seed=8", Settings()).subject != practice.subject
    assert read_link("puzzle=17", Settings()).subject != PuzzleBookmark("rated").subject


def test_a_friends_code_may_come_in_capitals():
    assert read_link(friend_link("7K2M") + ".", Settings()) == FriendBookmark("7k2m")


def test_a_position_that_is_too_large_has_no_link():
    assert position_link(parse("o" * 1001), None) == ""
    assert position_link(random_position("graphs", 400, 1), None) == ""


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("position=" + "o/" * 2000, "up to 4000 characters"),
        ("position=value(5000)", "at most 1,000 stones"),
        ("position=value({1|0}%2B*9)", "only a plain value"),
        ("position=o(x", "line 1, column 2"),
        ("position=/etc/hostname", "cannot be opened"),
        ("position=ox&first=purple", "first"),
        ("daily=2026-13-01", "daily"),
        ("level=6", "level"),
        ("level=1&seed=" + "9" * 3000, "seed"),
        ("friend=../../secret", "friend"),
        ("puzzle=99999", "names no position"),
        ("%ff%1b[2J", "names no position"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(HackenbushError, match=cause):
        read_link(link, Settings())


def test_a_link_never_names_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("ox")
    with pytest.raises(HackenbushError):
        read_link("position=mine.txt", Settings())
